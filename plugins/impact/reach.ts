/** Walks from some symbols to all that depends on them, or that they depend on, hop by hop. */
import {
  dispatchingSites,
  type Graph,
  type GraphSymbol,
  type Reach,
  type Reached,
  type ReachOptions,
  relationsNamed,
  type Site,
  SymbolFlag,
  sortSites,
} from 'spangraph/tool';

/** Past this many symbols a longer list tells nobody anything more. */
const MAX_REACHED = 5000;
/** A method with more overrides than this says little about which of them runs. */
export const MAX_OVERRIDES = 8;

/** The function whose body declares this symbol, and so may run it without naming it. */
export function enclosingFunction(graph: Graph, symbol: GraphSymbol): GraphSymbol | undefined {
  if (!(symbol.flags & SymbolFlag.Local)) return undefined;
  let outer = graph.parent(symbol);
  while (outer && !outer.is('callable')) outer = graph.parent(outer);
  return outer;
}

type Step = Omit<Reached, 'hops'>;

function stepsToDependents(graph: Graph, symbol: GraphSymbol, arrival: Site | undefined, byFile: boolean): Step[] {
  const toSource = (site: Site) => ({ key: site.sourceKey, site });
  if (symbol.isFile && arrival) {
    // A template is a file that something runs.
    const runners = graph.incoming(symbol, graph.vocabulary.relationsThat('runs'));
    return [...runners, ...(byFile ? graph.sitesInto(symbol.file, ['imports']) : [])].map(toSource);
  }
  // A change to a method reaches its overrides. A change to something that the method calls does not.
  const bindsOverrides = !arrival || arrival.is('replaces');
  const outer = enclosingFunction(graph, symbol);
  const direct = [...graph.incoming(symbol), ...(outer && arrival ? graph.incoming(outer) : [])].filter(
    (site) => !site.is('replaces') || bindsOverrides,
  );
  const dispatched = dispatchingSites(graph, symbol);
  return [
    ...sortSites(direct).map(toSource),
    ...sortSites(dispatched).map((site) => ({ ...toSource(site), dispatchesTo: symbol })),
  ];
}

/** A queue that feeds many tasks, or a bus with many listeners, leads on to every sender, and few of them concern this one. */
function isOneOfMany(graph: Graph, { site, dispatchesTo }: Step): boolean {
  return (
    dispatchesTo !== undefined && site.target.is('callable') && overridesOf(graph, site.target).length > MAX_OVERRIDES
  );
}

function overridesOf(graph: Graph, method: GraphSymbol): GraphSymbol[] {
  const found = new Map([[method.key, method]]);
  for (const one of found.values()) {
    for (const site of graph.incoming(one, graph.vocabulary.relationsThat('replaces')))
      found.set(site.sourceKey, site.source);
  }
  return [...found.values()].slice(1);
}

function stepsToDependencies(graph: Graph, symbol: GraphSymbol, arrival: Site | undefined, byFile: boolean): Step[] {
  if (symbol.isFile && arrival && !byFile && !arrival.is('runs')) return [];
  const sites = byFile && arrival ? graph.sitesFrom(symbol.file, ['imports']) : graph.outgoing(symbol);
  return sortSites(sites).flatMap((site) => [
    { key: site.targetKey, site },
    ...(site.is('runs') ? overridesOf(graph, site.target) : [])
      .filter(({ isTest }) => !isTest || symbol.isTest)
      .map((override) => ({ key: override.key, site, dispatchesTo: override })),
  ]);
}

/** A use says more than an import of the name, and a direct use more than one that only may run it. */
function tellsMore(step: Step, known: Step): boolean {
  const rankOf = ({ site, dispatchesTo }: Step) => (site.is('imports') ? 2 : dispatchesTo ? 1 : 0);
  return rankOf(step) < rankOf(known);
}

export function reach(graph: Graph, starts: readonly GraphSymbol[], options: ReachOptions): Reach {
  const { direction, depth, filters = [] } = options;
  const stepsFrom = direction === 'dependents' ? stepsToDependents : stepsToDependencies;
  // Following imports from file to file would drown every other relation, so it is done only when asked for.
  const byFile = filters.includes('imports');
  const followed = filters.map((word) => ({ word, relations: relationsNamed(graph.vocabulary, [word]) }));
  const fits = (site: Site, word: string) => word !== 'types' || !site.is('names') || site.target.is('type');
  const isFollowed = (site: Site) =>
    filters.length === 0
      ? !site.is('restates')
      : followed.some(({ word, relations }) => relations.includes(site.relation) && fits(site, word));
  const seen = new Set(starts.map(({ key }) => key));
  const reached: Reached[] = [];
  const crowded = new Set<number>();
  let frontier: readonly { key: number; site?: Site; isCrowded?: boolean }[] = starts;
  for (let hops = 1; frontier.length > 0; hops++) {
    const found = new Map<number, Reached>();
    for (const { key, site: arrival, isCrowded } of frontier) {
      const symbol = graph.symbol(key);
      for (const step of symbol ? stepsFrom(graph, symbol, arrival, byFile) : []) {
        if (seen.has(step.key) || !isFollowed(step.site)) continue;
        if (isCrowded && step.dispatchesTo && !step.site.target.is('callable')) {
          crowded.add(key);
          continue;
        }
        // A change outdates the docs that name it, not those that name its callers or link to those docs.
        if (hops > 1 && step.site.is('loose')) continue;
        if (hops > depth || reached.length + found.size >= MAX_REACHED)
          return { reached: [...reached, ...found.values()], goesOn: true, stops: [...crowded] };
        const known = found.get(step.key);
        if (!known || tellsMore(step, known)) found.set(step.key, { ...step, hops });
      }
    }
    for (const step of found.values()) {
      seen.add(step.key);
      reached.push(step);
    }
    frontier = [...found.values()].map((step) => ({ ...step, isCrowded: isOneOfMany(graph, step) }));
  }
  return { reached, goesOn: false, stops: [...crowded] };
}
