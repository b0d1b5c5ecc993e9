/** Where no edge joins two sides, what they have in common may show how one leads to the other. */
import { cached, groupBy } from 'spangraph/plugin';
import type { Graph, GraphSymbol, Site, Texts } from 'spangraph/tool';

export interface Bridge {
  /** A sentence without its places. */
  readonly reason: string;
  readonly from: Spot;
  readonly to: Spot;
}

interface Spot {
  readonly symbol: GraphSymbol;
  readonly line: number;
}

/** Quoted words that are joined as names of events, jobs and paths are. */
const DISTINCTIVE = /["'`]\/?([a-z][\w-]*(?:[.:/][a-z][\w-]*)+|[a-z]+(?:[_-][a-z]+){2,})["'`]/gi;
/** What more files than this hold is too common to join two of them. */
const MAX_FILES = 20;
/** How much less a shared text or value says than a call by name, in places of nearness. */
const Handicap = { Call: 0, Text: 10, Value: 20 } as const;

type Ranked = Bridge & { readonly distance: number };
type Shared = Map<string, Spot & { readonly rank: number }>;

function callsByName(graph: Graph, after: readonly GraphSymbol[], before: readonly GraphSymbol[]): Ranked[] {
  const ranks = new Map(after.map(({ key }, rank) => [key, rank]));
  return before.flatMap((symbol, rank) => {
    const sites = symbol.is('callable') ? graph.possibleSites(symbol) : [];
    const near = sites.filter(
      ({ sourceKey, file }) => ranks.has(sourceKey) && file.linkLanguage === symbol.file.linkLanguage,
    );
    return near.map(({ source, line }) => ({
      reason: `${symbol.name} is called on an unknown receiver`,
      from: { symbol: source, line },
      to: { symbol, line: symbol.line },
      distance: Handicap.Call + rank + (ranks.get(source.key) as number) + sites.length,
    }));
  });
}

/** The nearest place of each thing that `thingsIn` finds. */
function firstPlaces(symbols: readonly GraphSymbol[], thingsIn: (symbol: GraphSymbol) => [string, number][]): Shared {
  const found: Shared = new Map();
  for (const [rank, symbol] of symbols.entries()) {
    for (const [thing, line] of thingsIn(symbol)) if (!found.has(thing)) found.set(thing, { symbol, line, rank });
  }
  return found;
}

function inBoth(after: Shared, before: Shared, handicap: number, reasonOf: (thing: string) => string): Ranked[] {
  return [...after].flatMap(([thing, from]) => {
    const to = before.get(thing);
    const reason = to && reasonOf(thing);
    return reason ? { reason, from, to, distance: handicap + from.rank + to.rank } : [];
  });
}

function sharedTexts({ graph, textOf }: Texts, after: readonly GraphSymbol[], before: readonly GraphSymbol[]) {
  const linesByPath = new Map<string, string[]>();
  const textsIn = ({ path, startLine, endLine, isFile }: GraphSymbol) => {
    const file = isFile ? undefined : graph.file(path);
    const lines = file ? cached(linesByPath, path, () => textOf(file)?.split('\n') ?? []) : [];
    return lines
      .slice(startLine - 1, endLine)
      .flatMap((text, at) =>
        [...text.matchAll(DISTINCTIVE)].map((one): [string, number] => [one[1] ?? '', startLine + at]),
      );
  };
  // A class may list what it reacts to in a field, beside the method that does.
  const owners = before.flatMap((symbol) => (symbol.is('member') ? (graph.parent(symbol) ?? []) : []));
  const fields = [...new Set(owners)].flatMap((owner) => graph.children(owner).filter((one) => one.is('value')));
  const holders = (text: string) =>
    graph.filesHolding(text).filter((file) => !file.isTest && textOf(file)?.includes(text));
  return inBoth(firstPlaces(after, textsIn), firstPlaces([...before, ...fields], textsIn), Handicap.Text, (text) =>
    holders(text).length <= MAX_FILES ? `both write "${text}"` : '',
  );
}

function sharedValues(graph: Graph, after: readonly GraphSymbol[], before: readonly GraphSymbol[]): Ranked[] {
  const isShared = ({ target }: Site) =>
    target.is('storage') || target.kind === 'enum_member' || (target.is('value') && !target.is('member'));
  const valuesIn = (symbol: GraphSymbol) =>
    graph
      .outgoing(symbol, graph.vocabulary.relationsThat('uses'))
      .flatMap((site): [string, number][] => (isShared(site) ? [[site.target.id, site.line]] : []));
  return inBoth(firstPlaces(after, valuesIn), firstPlaces(before, valuesIn), Handicap.Value, (id) => {
    const value = graph.symbolById(id) as GraphSymbol;
    const users = new Set(graph.incoming(value).flatMap(({ file }) => (file.isTest ? [] : file.id)));
    return users.size <= MAX_FILES ? `both use ${value.qualifiedName}` : '';
  });
}

/** `after` is what one end may run and `before` what may run the other, both nearest first. Gives the likeliest first. */
export function bridgesBetween(texts: Texts, after: readonly GraphSymbol[], before: readonly GraphSymbol[]): Bridge[] {
  const { graph } = texts;
  const all = [
    ...callsByName(graph, after, before),
    ...sharedTexts(texts, after, before),
    ...sharedValues(graph, after, before),
  ].sort((a, b) => a.distance - b.distance);
  const byEnds = groupBy(all, ({ from, to }) => `${from.symbol.key} ${to.symbol.key}`);
  return [...byEnds.values()].map(([best]) => best as Bridge);
}
