/** Accounts for every line of the repository on which a symbol's name stands, so that an answer is never less than grep. */
import { blindGaps, describeGaps } from '../../../core/answer/gaps.js';
import type { Graph } from '../../../core/graph/graph.js';
import { Site, sortSites } from '../../../core/graph/site.js';
import type { GraphSymbol, IndexedFile } from '../../../core/graph/symbol.js';
import type { ToolContext } from '../../../core/plugin/tool.js';
import { compareText } from '../../../core/util/collections.js';
import { folderOf } from '../../../core/util/paths.js';
import { linkedSites, NO_USES, type Uses } from '../uses.js';
import { FileLines, isOpen, type LineClass, type NamedLine, type Sought } from './file-lines.js';
import { Spellings, writtenName } from './spellings.js';

/** How much text is read for each token of an answer's budget, and what opening a file counts as. */
const CHARACTERS_A_TOKEN = 1000;
const MIN_CHARACTERS = 1_000_000;
const CHARACTERS_A_FILE = 8000;
/** Text that is no code and has more lines than this is a catalog or a dump, as a rule. */
const LONG_FILE = 1000;

/** Where the text of a graph's files comes from. */
export interface Texts {
  readonly graph: Graph;
  textOf(file: IndexedFile): string | undefined;
  /** About how many characters may be read for one name. */
  readonly limit: number;
}

export interface Account {
  /** What was sought, or '' if no name stands for the symbol. */
  readonly name: string;
  /** Those of the nearest files first. */
  readonly lines: readonly NamedLine[];
  /** The possible sites that were given, and those that only the text shows, such as reads of a field. */
  readonly possible: readonly Site[];
  /** The files that may hold the name, and that the limit left no room to read. */
  readonly unread: readonly IndexedFile[];
  /** A sentence on the skipped or partly indexed files that bear on this name, or ''. */
  readonly gaps: string;
}

/** The working tree's files, each read once, with a limit that grows with the budget. */
export function textsOf({ project, graph, budget }: Pick<ToolContext, 'project' | 'graph' | 'budget'>): Texts {
  const texts = new Map<string, string | undefined>();
  const textOf = ({ path }: IndexedFile) => {
    if (!texts.has(path)) texts.set(path, project.text(graph, path));
    return texts.get(path);
  };
  return { graph, textOf, limit: Math.max(MIN_CHARACTERS, budget * CHARACTERS_A_TOKEN) };
}

/** The files that may hold a symbol's name in any spelling. */
export function filesNaming(graph: Graph, symbol: GraphSymbol, name = writtenName(symbol)): IndexedFile[] {
  const { words } = new Spellings(symbol, name);
  return name ? [...new Set(words.flatMap((word) => graph.filesHolding(word)))] : [];
}

/** Whether a file is likely to know of a symbol: it stands beside it, or names its owner or its module. */
export function nearnessTo(graph: Graph, symbol: GraphSymbol): (file: IndexedFile) => boolean {
  const [owner] = symbol.qualifiedName.replace(/\(.*/, '').split('.').slice(-2, -1);
  const home = (!symbol.isFile && owner) || /([^/.]*)[^/]*$/.exec(symbol.path)?.[1];
  const holders = new Set(home ? graph.filesHolding(home) : []);
  return (file) => holders.has(file) || folderOf(file.path) === folderOf(symbol.path);
}

function nearestFirst(graph: Graph, symbol: GraphSymbol, files: readonly IndexedFile[], used: Set<string>) {
  const isNear = files.length > 1 ? nearnessTo(graph, symbol) : () => true;
  const distanceOf = (file: IndexedFile) => {
    if (file.path === symbol.path) return 0;
    if (file.isGenerated || (file.category !== 'code' && file.lines > LONG_FILE)) return 7;
    return (used.has(file.path) ? 1 : isNear(file) ? 2 : 3) + (file.isTest ? 3 : 0);
  };
  return files
    .map((file) => ({ file, distance: distanceOf(file) }))
    .sort((a, b) => a.distance - b.distance || compareText(a.file.path, b.file.path))
    .map(({ file }) => file);
}

function knownLines(uses: Uses, defined: GraphSymbol | undefined): Sought['known'] {
  const classes = new Map<string, LineClass>();
  for (const { file, line } of uses.possible) classes.set(`${line} ${file.path}`, 'possible');
  for (const site of linkedSites(uses)) if (!site.is('loose')) classes.set(`${site.line} ${site.file.path}`, 'use');
  if (defined) classes.set(`${defined.line} ${defined.path}`, 'definition');
  return (file, line) => classes.get(`${line} ${file.path}`);
}

function gapsAmong(graph: Graph, sought: readonly GraphSymbol[], lines: readonly NamedLine[]): string {
  const reasons = new Map(graph.gaps().flatMap(({ file, reason, targets }) => (targets ? [] : [[file, reason]])));
  const unsure = new Set(lines.flatMap((one) => (isOpen(one) && !one.isInSentence ? one.file : [])));
  const skipped = [...unsure].flatMap((file) => (reasons.has(file) ? { file, reason: reasons.get(file) ?? '' } : []));
  const partial = [...unsure].flatMap((file) => (file.diagnostic ? { file, reason: file.diagnostic } : []));
  const lost = graph
    .gaps()
    .filter(({ targets }) => sought.some(({ key, name }) => targets?.includes(key) || targets?.includes(name)));
  const notes = [
    describeGaps([...skipped, ...blindGaps(graph).filter(({ targets }) => !targets)]),
    describeGaps([...lost, ...partial], 'partly indexed'),
  ];
  return notes.filter(Boolean).join('; ');
}

/**
 * `uses` are the sites that the answer shows. The symbol may be one of another graph, such as one that a change removed,
 * and `name` may be one that no symbol has, which is then sought as if it stood in the symbol's place.
 */
export function accountFor(texts: Texts, symbol: GraphSymbol, uses = NO_USES, name = writtenName(symbol)): Account {
  const { graph, textOf, limit } = texts;
  const isDefined = !symbol.isFile && name === writtenName(symbol) && graph.file(symbol.path) === symbol.file;
  const known = knownLines(uses, isDefined ? symbol : undefined);
  const sought: Sought = { symbol, spellings: new Spellings(symbol, name), known };
  const used = new Set(linkedSites(uses).map(({ file }) => file.path));
  const files = nearestFirst(graph, symbol, filesNaming(graph, symbol, name), used);
  const byFile: NamedLine[][] = [];
  const morePossible: Site[] = [];
  for (let left = limit; left > 0 && byFile.length < files.length; ) {
    const file = files[byFile.length] as IndexedFile;
    const text = textOf(file) ?? '';
    const reader = new FileLines(graph, sought, file, text);
    const found = reader.lines();
    for (const { line, class: verdict } of found) {
      const holder = verdict === 'possible' && !known(file, line) && reader.holderOf(line);
      if (holder) morePossible.push(new Site(graph, holder.key, symbol.key, 'references', 'AMBIGUOUS', line));
    }
    byFile.push(found);
    left -= text.length + CHARACTERS_A_FILE;
  }
  const lines = byFile.flat();
  const unread = files.slice(byFile.length);
  return {
    name,
    lines,
    possible: sortSites([...uses.possible, ...morePossible]),
    unread,
    gaps: gapsAmong(graph, [symbol, ...uses.bases], lines),
  };
}
