/** A question in, a small map out: the best symbol, why it matched, and what stands around it. */

import { fileNameOf, groupBy } from 'spangraph/plugin';
import {
  type Answer,
  type GraphSymbol,
  gapsNote,
  type Labels,
  line,
  type Site,
  searchService,
  section,
  sortSites,
  type TextMatch,
  type ToolContext,
  termsIn,
  WEAK_COVERAGE,
} from 'spangraph/tool';
import { describeLink, type HiddenLink, hiddenLink, linkFigures } from './distance.js';
import { type Evidence, evidenceFor, sourceOf } from './evidence.js';
import { summariesOf } from './notes.js';
import { isLongText } from './passages.js';
import { Tier, tierOf } from './pasted/lines.js';
import { sessionOf } from './semantic/session.js';
import { similarSymbols } from './similarity.js';

const SHOWN = { lines: 2, callers: 3, callees: 4, testFiles: 2, testLines: 3, runnersUp: 3, hiddenLinks: 2 };
/** How many similar symbols are checked for distance, and how alike their words must be. */
const MAX_SIMILAR = 6;
const SIMILAR = 0.5;

/** Its place makes the name unambiguous, and the path goes without saying in the file of the answer. */
function nameAt(symbol: GraphSymbol, at: number, home: GraphSymbol): string {
  if (symbol.isFile) return `${symbol.path}:${at}`;
  return symbol.path === home.path ? `${symbol.qualifiedName}:${at}` : `${symbol.qualifiedName} ${symbol.path}:${at}`;
}

function firstOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => number): Item[] {
  return [...groupBy(items, keyOf).values()].map((group) => group[0] as Item);
}

function row<Item>(
  title: string,
  items: readonly Item[],
  shown: number,
  render: (item: Item, labels: Labels) => string,
  json: (item: Item) => unknown,
  more: string,
) {
  return section(items.slice(0, shown), render, { title, isInline: true, total: items.length, json, more });
}

/** The tests that use a symbol or, if it lies too deep for any to, the test file that best matches its words. */
async function testsRow({ use }: ToolContext, symbol: GraphSymbol, uses: readonly Site[], query: string) {
  const isTest = ({ file, relation }: Site) => relation === 'tests' || (file.isTest && relation !== 'imports');
  let places = sortSites(uses.filter(isTest)).map((site) => ({ file: site.file.path, at: site.line }));
  const isDirect = places.length > 0;
  if (!isDirect && !symbol.isTest && symbol.file.category === 'code') {
    const request = { query: `${symbol.name} ${query}`, limit: SHOWN.testLines, onlyTestFiles: true };
    const { hits } = await (await use(searchService)).find({ ...request, mode: 'lexical', isFocused: true });
    const tests = hits.filter((hit) => hit.symbol.kind === 'test');
    places = tests.map(({ symbol: test }) => ({ file: test.path, at: test.line }));
  }
  // Of many test files, one that is named after the symbol is likeliest to be about it.
  const own = termsIn(symbol.id);
  const kinship = (path: string) => [...termsIn(fileNameOf(path))].filter((term) => own.has(term)).length;
  const files = [...groupBy(places, ({ file }) => file)]
    .map(([file, group]) => ({ file, lines: [...new Set(group.map(({ at }) => at))], kinship: kinship(file) }))
    .sort((a, b) => b.kinship - a.kinship || b.lines.length - a.lines.length);
  return row(
    isDirect ? 'tests' : 'tests with its words',
    isDirect ? files : files.slice(0, 1),
    SHOWN.testFiles,
    ({ file, lines }) => `${file}:${lines.slice(0, SHOWN.testLines)}${lines.length > SHOWN.testLines ? ',…' : ''}`,
    ({ file, lines }) => ({ file, lines: lines.slice(0, SHOWN.testLines), direct: isDirect }),
    'see impact',
  );
}

async function surroundings(context: ToolContext, symbol: GraphSymbol, query: string): Promise<Answer> {
  const { project, graph } = context;
  const rankOf = await project.ranks(graph);
  const members = symbol.isFile ? [] : graph.children(symbol);
  const inside = new Set([symbol, ...members].map(({ key }) => key));
  // Making an instance of a type is a call of its constructor.
  const entries = [symbol, ...members.filter(({ kind }) => kind === 'constructor')];
  const incoming = entries.flatMap((entry) => graph.incoming(entry)).filter(({ sourceKey }) => !inside.has(sourceKey));
  const uses = sortSites(incoming).filter((site) => site.is('uses') && (symbol.isTest || !site.file.isTest));
  // A type or a constant is used rather than called.
  const calls = uses.filter((site) => site.is('runs'));
  const callers = firstOfEach(calls.length > 0 ? calls : uses, ({ sourceKey }) => sourceKey).sort(
    (a, b) => rankOf(b.sourceKey) - rankOf(a.sourceKey),
  );
  const outgoing = graph.outgoing(symbol, graph.vocabulary.relationsThat('runs')).sort((a, b) => a.line - b.line);
  const callees = firstOfEach(outgoing, ({ targetKey }) => targetKey).filter((site) => site.targetKey !== symbol.key);
  return {
    callers: row(
      calls.length > 0 ? 'called by' : 'used by',
      callers,
      SHOWN.callers,
      (site) => nameAt(site.source, site.line, symbol),
      (site) => ({ caller: site.source.id, file: site.file.path, line: site.line }),
      'see callers',
    ),
    callees: row(
      'calls',
      callees,
      SHOWN.callees,
      ({ target }, labels) => labels.name(target),
      ({ target }) => target,
      'see neighbors',
    ),
    tests: await testsRow(context, symbol, incoming, query),
  };
}

function weakness({ coverage, unknown }: Evidence, isBestByMeaning: boolean): string {
  if (coverage >= WEAK_COVERAGE || (isBestByMeaning && coverage > 0)) return '';
  if (isBestByMeaning) return 'weak match: found by meaning alone';
  const reason =
    unknown.length > 0 ? `no file has ${unknown.slice(0, 4).join(', ')}` : "it holds few of the question's words";
  return `weak match: ${reason}; try other words, or search`;
}

/** Similar code that nothing near the symbol leads to. */
async function hiddenLinks(
  { project, graph }: ToolContext,
  symbol: GraphSymbol,
  source: string[],
): Promise<HiddenLink[]> {
  const byMeaning = (await sessionOf(project)?.related(graph, symbol, MAX_SIMILAR))?.matches ?? [];
  const byWords = similarSymbols(graph, symbol, source, SIMILAR).slice(0, MAX_SIMILAR);
  const links: HiddenLink[] = [];
  for (const { key, score } of firstOfEach([...byWords, ...byMeaning], (match) => match.key)) {
    const other = graph.symbol(key);
    const isPeer =
      other && !other.isFile && other.isTest === symbol.isTest && other.file.category === symbol.file.category;
    const link = isPeer && hiddenLink(graph, symbol, other, score);
    if (link && links.push(link) === SHOWN.hiddenLinks) break;
  }
  return links;
}

function matchList(matches: readonly TextMatch[]) {
  const render = ({ file, line: at, text, symbol, through }: TextMatch) =>
    [`${file.path}:${at}`, symbol?.isFile === false && symbol.qualifiedName, text, through && `(by ${through})`]
      .filter(Boolean)
      .join('  ');
  return section(matches, render, {
    title: 'the text comes from',
    weight: 10,
    json: ({ file, line: at, text, symbol, through }) => ({
      file: file.path,
      line: at,
      text,
      in: symbol?.id,
      through: through || undefined,
    }),
  });
}

/** The code that a pasted text comes from wins over code that shares its words, but not over a symbol of that name. */
function originOf(
  query: string,
  matches: readonly TextMatch[],
  ranked: readonly GraphSymbol[],
): GraphSymbol | undefined {
  const text = query.trim();
  const [first] = matches;
  const isNamed = !/\s/.test(text) && ranked[0] && text.endsWith(ranked[0].name);
  const isMessage = !isLongText(text) && first && tierOf(first.file) === Tier.Source;
  return isMessage && !isNamed ? first.symbol : undefined;
}

export async function locate(context: ToolContext, query: string): Promise<Answer> {
  const { project, graph } = context;
  const search = await context.use(searchService);
  const found = await search.find({ query, limit: 1 + SHOWN.runnersUp + SHOWN.hiddenLinks, isFocused: true });
  const matches = await search.findText(query);
  const ranked = found.hits.map((hit) => hit.symbol);
  const origin = originOf(query, matches, ranked);
  const symbol = origin ?? ranked[0];
  if (!symbol) {
    const advice =
      matches.length > 0 ? [] : ['nothing matches; try other words, or search for part of a name', gapsNote(graph)];
    return {
      symbol: null,
      matches: matchList(matches),
      note: line([...advice, found.note].filter(Boolean).join('; ')),
    };
  }
  const others = ranked.filter(({ key }) => key !== symbol.key);
  const source = sourceOf(project, graph, symbol);
  const summary = (await summariesOf(project, graph))(symbol);
  const evidence = evidenceFor(symbol, source, { text: query, terms: found.terms }, SHOWN.lines, summary);
  const warning = origin ? '' : weakness(evidence, found.byMeaning[0] === symbol.key);
  const links = await hiddenLinks(context, symbol, source);
  const runnersUp = others
    .filter(({ key }) => links.every((link) => link.symbol.key !== key))
    .slice(0, SHOWN.runnersUp);
  const placed = (other: GraphSymbol) => nameAt(other, other.line, symbol);
  return {
    note: line(found.note),
    weak: line(warning, warning !== ''),
    symbol,
    summary: line(summary),
    lines: section(origin ? [] : evidence.lines, (matched) => `  ${matched.line}  ${matched.text}`),
    ...(matches.length > 0 && { matches: matchList(matches) }),
    ...(await surroundings(context, symbol, query)),
    hidden_links: section(links, (link) => `${placed(link.symbol)} (${describeLink(link)})`, {
      title: 'hidden links',
      isInline: true,
      json: (link) => ({ ...link.symbol.toJSON(), ...linkFigures(link) }),
    }),
    also: section(runnersUp, placed, { title: 'also', isInline: true }),
  };
}
