import type { RelationTrait } from 'spangraph/plugin';
import {
  defineTool,
  type Graph,
  type GraphSymbol,
  gapsNote,
  type Labels,
  line,
  type Site,
  section,
  symbolParameter,
} from 'spangraph/tool';

const MAX_VISITED = 30_000;

/** One edge of a path, as the graph has it. */
interface Hop {
  readonly sourceKey: number;
  readonly targetKey: number;
  readonly relation: string;
  readonly line: number;
}

interface Mode {
  readonly isDirected: boolean;
  readonly note: string;
  /** It takes no relation that has one of these. */
  readonly shuns: readonly RelationTrait[];
}

/** Tried in order, so that a path of calls wins over a shorter one through a type annotation. */
const MODES: readonly Mode[] = [
  {
    isDirected: true,
    note: '',
    shuns: ['names', 'restates', 'loose'],
  },
  { isDirected: true, note: '', shuns: ['restates'] },
  {
    isDirected: false,
    note: ', ignoring direction: no path leads that way',
    shuns: [],
  },
];

function hopsAt(graph: Graph, key: number, isForward: boolean, mode: Mode): Hop[] {
  const isOutward = (site: Site) => (site.sourceKey === key) !== site.is('replaces');
  // A call of a method leads on to its overrides, against the direction of that edge.
  const sites = [...graph.outgoing({ key }), ...graph.incoming({ key })];
  const hops: Hop[] = sites.filter(
    (site) =>
      site.relation !== 'tests' && !site.is(...mode.shuns) && (!mode.isDirected || isOutward(site) === isForward),
  );
  const symbol = mode.isDirected ? undefined : graph.symbol(key);
  if (!symbol) return hops;
  const contained =
    symbol.parentKey === undefined
      ? graph.children(symbol)
      : [symbol, ...(symbol.kind === 'method' || symbol.kind === 'function' ? [] : graph.children(symbol))];
  return [
    ...hops,
    ...contained.map((one) => ({
      sourceKey: one.parentKey as number,
      targetKey: one.key,
      relation: 'contains',
      line: one.line,
    })),
  ];
}

const across = (hop: Hop, key: number): number => (hop.sourceKey === key ? hop.targetKey : hop.sourceKey);

function trace(reachedBy: ReadonlyMap<number, Hop | undefined>, from: number): Hop[] {
  const hops: Hop[] = [];
  for (let key = from, hop = reachedBy.get(key); hop; key = across(hop, key), hop = reachedBy.get(key)) hops.push(hop);
  return hops;
}

/** Breadth-first from both ends, always widening the smaller frontier. */
function shortestPath(graph: Graph, starts: number[], ends: number[], mode: Mode): Hop[] | 'none' | 'too far' {
  const sideOf = (frontier: number[]) => ({
    frontier,
    reachedBy: new Map<number, Hop | undefined>(frontier.map((key) => [key, undefined])),
  });
  const [forward, backward] = [sideOf(starts), sideOf(ends)];
  while (forward.frontier.length > 0 && backward.frontier.length > 0) {
    if (forward.reachedBy.size + backward.reachedBy.size > MAX_VISITED) return 'too far';
    const [side, other] =
      forward.frontier.length <= backward.frontier.length ? [forward, backward] : [backward, forward];
    for (const key of side.frontier.splice(0)) {
      for (const hop of hopsAt(graph, key, side === forward, mode)) {
        const next = across(hop, key);
        if (side.reachedBy.has(next)) continue;
        side.reachedBy.set(next, hop);
        side.frontier.push(next);
        if (other.reachedBy.has(next))
          return [...trace(forward.reachedBy, next).reverse(), ...trace(backward.reachedBy, next)];
      }
    }
  }
  return 'none';
}

/** A file or a type stands for its members too. */
function keysOf(graph: Graph, symbol: GraphSymbol, without: GraphSymbol): number[] {
  const inside = symbol.isFile ? graph.symbolsIn(symbol.path) : [symbol, ...graph.children(symbol)];
  const holdsOther = inside.some(({ key }) => key === without.key);
  return holdsOther ? [symbol.key] : inside.map(({ key }) => key);
}

export const path = defineTool({
  name: 'path',
  title: 'Find how one symbol reaches another',
  description: 'The shortest path between two symbols, with the site of each hop.',
  input: { from: symbolParameter('Symbol'), to: symbolParameter('Symbol') },
  run({ graph }, { from, to }) {
    const symbolOf = (key: number) => graph.symbol(key) as GraphSymbol;
    const render = ({ sourceKey, targetKey, relation, line }: Hop, labels: Labels) => {
      const [source, target] = [symbolOf(sourceKey), symbolOf(targetKey)];
      const step = graph.vocabulary.relationIs(relation, 'replaces')
        ? `${labels.name(target)} may run ${labels.name(source)}`
        : `${labels.name(source)} ${relation} ${labels.name(target)}`;
      return `${step}  ${source.path}:${line}`;
    };
    const json = ({ sourceKey, targetKey, relation, line }: Hop) => ({
      source: symbolOf(sourceKey).id,
      target: symbolOf(targetKey).id,
      relation,
      file: symbolOf(sourceKey).path,
      line,
    });
    let wasCut = false;
    for (const mode of MODES) {
      const hops =
        from.key === to.key ? [] : shortestPath(graph, keysOf(graph, from, to), keysOf(graph, to, from), mode);
      wasCut ||= hops === 'too far';
      if (typeof hops === 'string') continue;
      const summary = `${hops.length} hop${hops.length === 1 ? '' : 's'}${wasCut ? `; a more direct one may lie beyond the ${MAX_VISITED} symbols searched` : mode.note}`;
      return { summary: line(summary), found: true, directed: mode.isDirected, hops: section(hops, render, { json }) };
    }
    const reach = wasCut ? ` among the nearest ${MAX_VISITED} symbols` : '';
    return {
      summary: line(`no path joins ${from.id} and ${to.id}${reach}, in either direction`),
      found: false,
      hops: [],
      gaps: line(gapsNote(graph)),
    };
  },
});
