/** Ranks test files by how closely they reach some symbols, and finds the routes, pages and jobs that reach them on the way. */

import { compareText, fileNameOf, folderOf, groupBy } from 'spangraph/plugin';
import {
  dispatchingSites,
  type Exercisers,
  type Graph,
  type GraphSymbol,
  type IndexedFile,
  overriddenMethods,
  type Site,
  SymbolFlag,
} from 'spangraph/tool';
import { enclosingFunction, MAX_OVERRIDES } from './reach.js';

/** What a step costs. A plain call costs 2, and a step that is less sure to run the code costs more. */
const Cost = { Enclosing: 1, Call: 2, Use: 3, Dispatch: 3, Possible: 5, Owner: 5, Import: 7 } as const;
const MAX_COST = 24;
const MAX_VISITED = 6000;
/** With this many symbols and test files in hand, those further out would not change the top of the list. */
const ENOUGH = { visited: 500, testFiles: 10 };
/** A name with more possible sites than this is a common word, and says nothing. */
const MAX_POSSIBLE = 60;
const DECAY = 0.7;
const NAMESAKE_BOOST = 3;
const NEIGHBOUR_BOOST = 1.3;

interface Visit {
  readonly symbol: GraphSymbol;
  readonly cost: number;
  readonly hops: number;
  /** Some step on the way is a guess: a possible site, an import, or the use of a method's type. */
  readonly isGuess: boolean;
  /** Some step on the way is a call of a method that has many overrides. */
  readonly isOneOfMany: boolean;
}

type Pending = Omit<Visit, 'symbol' | 'cost'> & { readonly key: number };

function costOf(site: Site): number {
  return site.is('runs') ? Cost.Call : site.is('imports') ? Cost.Import : Cost.Use;
}

/** The keys of what may run a symbol, each with the cost of that step, and whether it is one of many. */
function* stepsFrom(
  graph: Graph,
  { symbol, hops, isOneOfMany }: Visit,
): Generator<readonly [number, number, boolean?]> {
  if (symbol.isFile) {
    for (const site of graph.sitesInto(symbol.file, ['imports'])) yield [site.sourceKey, Cost.Import];
    return;
  }
  const uses = graph
    .incoming(symbol)
    .filter((site) => !site.is('restates', 'loose') && (!site.is('replaces') || hops === 0));
  for (const site of uses) yield [site.sourceKey, costOf(site)];
  const bases = overriddenMethods(graph, symbol);
  const dispatched = dispatchingSites(graph, symbol, bases);
  const replaces = graph.vocabulary.relationsThat('replaces');
  const choices = new Map(bases.map((base) => [base.key, graph.incoming(base, replaces)]));
  for (const { sourceKey, target } of dispatched) {
    const rivals = choices.get(target.key) ?? [];
    // Where a field may hold several functions, or a queue feeds many tasks, few callers end up running this one.
    const isUnlikely =
      rivals.filter(({ relation }) => relation === 'stored_in').length > 1 || (isOneOfMany && !target.is('callable'));
    yield [
      sourceKey,
      isUnlikely ? Cost.Possible : Cost.Dispatch,
      target.is('callable') && rivals.length > MAX_OVERRIDES,
    ];
  }
  const outer = enclosingFunction(graph, symbol);
  if (outer) yield [outer.key, Cost.Enclosing];
  if (symbol.is('callable') && !symbol.isTest) {
    const possible = graph.possibleSites(symbol);
    if (possible.length <= MAX_POSSIBLE) for (const site of possible) yield [site.sourceKey, Cost.Possible];
  }
  // A runtime or a library may call a method that nothing here names, wherever its type is used.
  const isCalledUnseen =
    uses.length === 0 || dispatched.length > 0 || symbol.flags & (SymbolFlag.Entry | SymbolFlag.Override);
  const owner = isCalledUnseen && symbol.kind !== 'test' ? graph.parent(symbol) : undefined;
  if (!owner?.is('type')) return;
  yield [owner.key, Cost.Owner];
  for (const { key, kind } of graph.children(owner)) if (kind === 'constructor') yield [key, Cost.Owner];
}

/** Shortest paths with a bucket for each cost. */
function visitDependents(graph: Graph, starts: readonly GraphSymbol[]): { visits: Visit[]; isCut: boolean } {
  const buckets = Array.from({ length: MAX_COST + 1 }, (): Pending[] => []);
  buckets[0] = starts.map(({ key }) => ({ key, hops: 0, isGuess: false, isOneOfMany: false }));
  const visits = new Map<number, Visit>();
  const testFiles = new Set<IndexedFile>();
  for (const [cost, bucket] of buckets.entries()) {
    for (const { key, hops, isGuess, isOneOfMany } of bucket.sort((a, b) => Number(a.isGuess) - Number(b.isGuess))) {
      const symbol = visits.has(key) ? undefined : graph.symbol(key);
      if (!symbol) continue;
      const visit = { symbol, cost, hops, isGuess, isOneOfMany };
      visits.set(key, visit);
      if (symbol.kind === 'test') testFiles.add(symbol.file);
      const limit = testFiles.size >= ENOUGH.testFiles && cost > Cost.Use ? ENOUGH.visited : MAX_VISITED;
      if (visits.size >= limit + starts.length) return { visits: [...visits.values()], isCut: true };
      for (const [next, step, isCrowded = false] of stepsFrom(graph, visit)) {
        if (visits.has(next)) continue;
        buckets[cost + step]?.push({
          key: next,
          hops: hops + Number(step > Cost.Enclosing),
          isGuess: isGuess || step >= Cost.Possible,
          isOneOfMany: isOneOfMany || isCrowded,
        });
      }
    }
  }
  return { visits: [...visits.values()], isCut: false };
}

/** `url` for `_urls.py`, `test_url.py`, `url.spec.ts` and `UrlTest.java`. */
function subjectOf(path: string): string {
  const [stem = ''] = fileNameOf(path).split('.');
  return stem
    .toLowerCase()
    .replace(/^tests?|(tests?|spec)$|[_-]/g, '')
    .replace(/s$/, '');
}

/** Languages that share a base, as TSX and JavaScript share TypeScript, are tested together. */
function familyOf(graph: Graph, { linkLanguage }: IndexedFile): string {
  return graph.language(linkLanguage)?.uses?.[0] ?? linkLanguage;
}

export function exercisersOf(graph: Graph, starts: readonly GraphSymbol[]): Exercisers {
  const { visits, isCut } = visitDependents(graph, starts);
  const subjects = new Set(starts.map(({ path }) => subjectOf(path)));
  const folders = new Set(starts.map(({ path }) => folderOf(path)));
  const inTests = visits.filter(({ symbol }) => symbol.isTest || symbol.kind === 'test');
  const ranked = [...groupBy(inTests, ({ symbol }) => symbol.file.id).values()].flatMap((group) => {
    const reached = group.filter(({ symbol }) => symbol.kind === 'test');
    const { symbol, hops, cost, isGuess } = reached[0] ?? (group[0] as Visit);
    const { file } = symbol;
    if (reached.length === 0 && !graph.holdsKind(file, 'test')) return [];
    // The nearest test counts most, and each further one a little.
    const breadth = reached.reduce((sum, visit) => sum + DECAY ** (visit.cost - cost), 0);
    const boost =
      (subjects.has(subjectOf(file.path)) ? NAMESAKE_BOOST : 1) *
      (folders.has(folderOf(file.path)) ? NEIGHBOUR_BOOST : 1);
    const score = DECAY ** cost * (0.5 + Math.log1p(breadth)) * boost;
    return { file, hops, isGuess, tests: reached.map((visit) => visit.symbol), score };
  });
  const families = new Set(starts.map(({ file }) => familyOf(graph, file)));
  const isForeign = ({ file }: { file: IndexedFile }) => Number(!families.has(familyOf(graph, file)));
  // A job leads to its handler as a method does to an override, so it is no step of the walk.
  const sure = visits.flatMap(({ symbol, isGuess }) => (isGuess ? [] : [symbol, ...overriddenMethods(graph, symbol)]));
  const entries = [...new Map(sure.flatMap((symbol) => (symbol.is('entry') ? [[symbol.key, symbol]] : []))).values()];
  return {
    tests: ranked.sort(
      (a, b) => isForeign(a) - isForeign(b) || b.score - a.score || compareText(a.file.path, b.file.path),
    ),
    routes: entries.filter(({ kind }) => kind === 'route'),
    entries: entries.filter(({ kind }) => kind !== 'route'),
    isCut,
  };
}
