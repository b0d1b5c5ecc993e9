/** Walks from some symbols to all that depends on them, or that they depend on, hop by hop. */
import { CALLABLE_KINDS, type Graph, type GraphSymbol, type Site, SymbolFlag, sortSites } from 'spangraph/tool';
import { overriddenMethods } from '../navigation/callers.js';

/** Past this many symbols a longer list tells nobody anything more. */
const MAX_REACHED = 5000;
const TYPE_RELATIONS = new Set(['inherits', 'implements', 'overrides', 'references']);
const NOT_CODE = new Set(['mentions', 'co_changes']);
/** The uses of a method that may run an override of it. */
export const DISPATCHING = ['calls', 'references', 'handles'];

export const RELATION_FILTERS = {
  calls: ({ relation }: Site) => relation === 'calls',
  imports: ({ relation }: Site) => relation === 'imports',
  types: (site: Site) => TYPE_RELATIONS.has(site.relation) && (site.relation !== 'references' || isType(site.target)),
  code: ({ relation }: Site) => !NOT_CODE.has(relation),
};
export type RelationFilter = keyof typeof RELATION_FILTERS;

const VALUE_KINDS = new Set([
  'variable',
  'constant',
  'field',
  'property',
  'file',
  'module',
  'namespace',
  'enum_member',
]);

export function isType({ kind }: GraphSymbol): boolean {
  return !CALLABLE_KINDS.has(kind) && !VALUE_KINDS.has(kind);
}

export interface Reached {
  readonly key: number;
  readonly hops: number;
  /** The site that it was reached by. */
  readonly site: Site;
  /** The site names an overridden method, so it only may run this override. */
  readonly dispatchesTo?: GraphSymbol;
}

export interface Reach {
  /** Nearest first. */
  readonly reached: readonly Reached[];
  /** There is more beyond the last hop. */
  readonly goesOn: boolean;
}

export interface ReachOptions {
  readonly direction: 'dependents' | 'dependencies';
  readonly depth: number;
  /** A site is followed if it passes any of them, or if there are none. */
  readonly filters?: readonly RelationFilter[];
}

/** A symbol and all that is declared inside it, since a type or a file is used through its members. */
export function withMembers(graph: Graph, symbol: GraphSymbol): GraphSymbol[] {
  const found = new Map([[symbol.key, symbol]]);
  for (const one of graph.symbolsIn(symbol.file.path)) if (found.has(one.parentKey ?? -1)) found.set(one.key, one);
  return [...found.values()];
}

/** The function whose body declares this symbol, and so may run it without naming it. */
export function enclosingFunction(graph: Graph, symbol: GraphSymbol): GraphSymbol | undefined {
  if (!(symbol.flags & SymbolFlag.Local)) return undefined;
  let outer = graph.parent(symbol);
  while (outer && !CALLABLE_KINDS.has(outer.kind)) outer = graph.parent(outer);
  return outer;
}

type Step = Omit<Reached, 'hops'>;

function stepsToDependents(graph: Graph, symbol: GraphSymbol, arrival: Site | undefined, byFile: boolean): Step[] {
  const toSource = (site: Site) => ({ key: site.sourceKey, site });
  if (symbol.isFile && arrival) return byFile ? graph.sitesInto(symbol.file, ['imports']).map(toSource) : [];
  // An override is bound to the method that it replaces, but not to what that method calls.
  const bindsOverrides = !arrival || arrival.relation === 'overrides';
  const outer = enclosingFunction(graph, symbol);
  const direct = [...graph.incoming(symbol), ...(outer && arrival ? graph.incoming(outer) : [])].filter(
    ({ relation }) => relation !== 'overrides' || bindsOverrides,
  );
  const dispatched = overriddenMethods(graph, symbol).flatMap((base) => graph.incoming(base, DISPATCHING));
  return [
    ...sortSites(direct).map(toSource),
    ...sortSites(dispatched).map((site) => ({ ...toSource(site), dispatchesTo: symbol })),
  ];
}

function overridesOf(graph: Graph, method: GraphSymbol): GraphSymbol[] {
  const found = new Map([[method.key, method]]);
  for (const one of found.values()) {
    for (const site of graph.incoming(one, ['overrides'])) found.set(site.sourceKey, site.source);
  }
  return [...found.values()].slice(1);
}

function stepsToDependencies(graph: Graph, symbol: GraphSymbol, arrival: Site | undefined, byFile: boolean): Step[] {
  if (symbol.isFile && arrival && !byFile) return [];
  const sites = byFile && arrival ? graph.sitesFrom(symbol.file, ['imports']) : graph.outgoing(symbol);
  return sortSites(sites).flatMap((site) => [
    { key: site.targetKey, site },
    ...(site.relation === 'calls' ? overridesOf(graph, site.target) : [])
      .filter(({ isTest }) => !isTest || symbol.isTest)
      .map((override) => ({ key: override.key, site, dispatchesTo: override })),
  ]);
}

export function reach(graph: Graph, starts: readonly GraphSymbol[], options: ReachOptions): Reach {
  const { direction, depth, filters = [] } = options;
  const stepsFrom = direction === 'dependents' ? stepsToDependents : stepsToDependencies;
  // Following imports from file to file would drown every other relation, so it is done only when asked for.
  const byFile = filters.includes('imports');
  const isFollowed = (site: Site) =>
    site.relation !== 'tests' && (filters.length === 0 || filters.some((name) => RELATION_FILTERS[name](site)));
  const seen = new Set(starts.map(({ key }) => key));
  const reached: Reached[] = [];
  let frontier: readonly { key: number; site?: Site }[] = starts;
  for (let hops = 1; frontier.length > 0; hops++) {
    const found = new Map<number, Reached>();
    for (const { key, site: arrival } of frontier) {
      const symbol = graph.symbol(key);
      for (const step of symbol ? stepsFrom(graph, symbol, arrival, byFile) : []) {
        if (seen.has(step.key) || !isFollowed(step.site)) continue;
        // A change outdates the docs that name it, not those that name its callers or link to those docs.
        if (hops > 1 && step.site.relation === 'mentions') continue;
        if (hops > depth || reached.length + found.size >= MAX_REACHED)
          return { reached: [...reached, ...found.values()], goesOn: true };
        const known = found.get(step.key);
        if (!known || (known.dispatchesTo && !step.dispatchesTo)) found.set(step.key, { ...step, hops });
      }
    }
    for (const step of found.values()) {
      seen.add(step.key);
      reached.push(step);
    }
    frontier = [...found.values()];
  }
  return { reached, goesOn: false };
}
