/** Ranks symbols for a question with no model: by its words, and by the places that it points at. */

import { compareText, isInside } from 'spangraph/plugin';
import {
  type Anchor,
  type Graph,
  type GraphSymbol,
  type Hit,
  type IndexedFile,
  kindCode,
  matcherOf,
  matchSymbols,
  ownerOfKey,
  type Project,
  projectPath,
  type SearchRequest,
  type ToolContext,
} from 'spangraph/tool';
import { anchorsIn } from './anchors.js';
import { liftHelpers, liftMembers } from './helpers.js';
import { isPass, LexicalSearch, type Match } from './lexical.js';
import { addNoteMatches, searchableNotes } from './notes.js';
import { isLongText } from './passages.js';
import { sharedRuns } from './phrases.js';
import { Priors } from './priors.js';
import { parseQuery, type Query } from './query.js';
import { LONG_TEXT, WEIGHTS, type Weights } from './weights.js';

/** How many of the best files are read for a long text's phrases. */
const FILES_FOR_PHRASES = 10;
const MIN_PER_FILE = 10;
const MIN_POOL = 400;

export interface Ranking {
  readonly hits: readonly Hit[];
  /** How many symbols matched, in the files that were read. */
  readonly total: number;
  readonly query: Query;
  /** What each of the query's terms is worth. */
  readonly worth: readonly number[];
  readonly anchors: readonly Anchor[];
}

export function pathFilter(root: string, pattern: string | undefined): (path: string) => boolean {
  if (!pattern) return () => true;
  const place = projectPath(root, pattern);
  const matcher = matcherOf([place]);
  return (path) => isInside(path, place) || (path !== '' && matcher.ignores(path));
}

/** Keys differ between indexes of the same files, so ties go by path and slot. */
export function bestFirst(graph: Graph, matches: Match[]): Match[] {
  const pathOf = ({ key }: Match) => graph.fileById(ownerOfKey(key))?.path ?? '';
  return matches.sort((a, b) => b.score - a.score || compareText(pathOf(a), pathOf(b)) || a.key - b.key);
}

/** Adds to the symbols that the text points at, by path, by frame or by phrase. The matches must be best first. */
function liftAnchored(
  context: Pick<ToolContext, 'project' | 'graph'>,
  matches: Match[],
  { anchors, query }: Pick<Ranking, 'anchors' | 'query'>,
  priors: Priors,
  weights: Weights,
): void {
  const fileOf = (key: number) => context.graph.fileById(ownerOfKey(key)) as IndexedFile;
  const frames = anchors.filter(({ symbol }) => !symbol.isFile);
  const shares = new Map(frames.map(({ symbol }, depth) => [symbol.key, weights.frame / (1 + depth / 3)]));
  if (weights.phrase > 0) {
    const files = [...new Set(matches.map(({ key }) => fileOf(key)))].filter((file) => !isPass(file));
    for (const [key, runs] of sharedRuns(context, query.passages, files.slice(0, FILES_FOR_PHRASES))) {
      shares.set(key, (shares.get(key) ?? 0) + (weights.phrase * runs) / (runs + 2));
    }
  }
  const best = matches[0]?.score ?? 1;
  const namedFiles = new Set(anchors.map(({ symbol }) => symbol.file.id));
  for (const match of matches) {
    if (namedFiles.has(ownerOfKey(match.key))) match.score *= 1 + weights.namedFile * priors.ofFile(fileOf(match.key));
  }
  for (const [key, share] of shares) {
    const gain = best * share * priors.ofFile(fileOf(key));
    const match = matches.find((one) => one.key === key);
    if (match) match.score += gain;
    else if (gain > 0) matches.push({ key, score: gain });
  }
}

/** Prose that rivals the best code may be the answer; any other would only push code off the list. */
function putProseBehind(graph: Graph, matches: readonly Match[], priors: Priors, weights: Weights): void {
  const isProse = ({ key }: Match) => priors.isUnaskedProse(graph.fileById(ownerOfKey(key)) as IndexedFile);
  const bestCode = matches.reduce((best, match) => (isProse(match) ? best : Math.max(best, match.score)), 0);
  for (const match of matches.filter(isProse)) {
    if (match.score < bestCode * weights.nearCode) match.score *= weights.behindCode;
  }
}

/** Keeps one file from filling the list. */
export function spreadOverFiles(graph: Graph, matches: readonly Match[], decay: number): void {
  const factors = new Map<number, number>();
  for (const match of matches) {
    const owner = ownerOfKey(match.key);
    const factor = factors.get(owner) ?? 1;
    match.score *= factor;
    const file = graph.fileById(owner);
    if (file && !isPass(file)) factors.set(owner, factor * decay);
  }
}

/** A query that is just a symbol's name, id or place means that symbol, whatever the text says. */
export function putNamedFirst(project: Project, graph: Graph, text: string, matches: Match[]): void {
  if (/\s/.test(text)) return;
  const named = matchSymbols(graph, project.root, text);
  const meant = named.some(({ isTest }) => !isTest) ? named.filter(({ isTest }) => !isTest) : named;
  const lift = matches[0]?.score ?? 1;
  const unmatched = new Set(meant.map(({ key }) => key));
  for (const match of matches) if (unmatched.delete(match.key)) match.score += lift;
  for (const key of unmatched) matches.push({ key, score: lift });
}

/** The best matches that pass the request's filters. */
export function hitsOf(project: Project, graph: Graph, matches: Match[], { path, kind, limit }: SearchRequest): Hit[] {
  const acceptsPath = pathFilter(project.root, path);
  const hits: Hit[] = [];
  for (const { key, score } of bestFirst(graph, matches)) {
    const symbol = graph.symbol(key);
    if (symbol && acceptsPath(symbol.path) && (!kind || symbol.kind === kind)) hits.push({ symbol, score });
    if (hits.length === limit) break;
  }
  return hits;
}

export async function rankLexically(
  project: Project,
  graph: Graph,
  request: SearchRequest,
  changes: Partial<Weights> = {},
): Promise<Ranking> {
  const { limit, kind } = request;
  const text = request.query.trim();
  const weights = { ...WEIGHTS, ...(isLongText(text) && LONG_TEXT), ...changes };
  const query = parseQuery(graph, text, weights);
  const acceptsPath = pathFilter(project.root, request.path);
  const priors = new Priors(graph, text, weights);
  const search = new LexicalSearch(
    graph,
    query,
    {
      acceptsFile: (file) => (request.onlyTestFiles ? file.isTest : isPass(file) || acceptsPath(file.path)),
      kind: kind ? kindCode(kind) : undefined,
    },
    priors,
    weights,
  );
  const { matches: all, total: matched } = search.matches(Math.max(limit, MIN_PER_FILE));
  const worth = search.worthInSymbol;
  const noteFactor = ({ file, path }: GraphSymbol) => (acceptsPath(path) ? weights.notes * priors.ofFile(file) : 0);
  addNoteMatches(all, await searchableNotes(project, graph), { query, worth }, noteFactor);
  const anchors = anchorsIn(graph, text);
  liftAnchored({ project, graph }, bestFirst(graph, all), { anchors, query }, priors, weights);
  if (weights.member > 0) liftMembers(graph, bestFirst(graph, all), text, weights.member);
  if (weights.helper > 0) liftHelpers(graph, bestFirst(graph, all), weights.helper);
  spreadOverFiles(graph, bestFirst(graph, all), weights.sameFile);
  const matches = bestFirst(graph, all).slice(0, Math.max(MIN_POOL, limit * 2));
  putProseBehind(graph, matches, priors, weights);
  putNamedFirst(project, graph, text, bestFirst(graph, matches));

  const hits = hitsOf(project, graph, matches, request);
  const total = hits.length < limit ? hits.length : Math.max(matched, all.length, limit);
  return { hits, total, query, worth, anchors };
}
