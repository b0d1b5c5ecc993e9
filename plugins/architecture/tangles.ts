/**
 * The edges that lie on some cycle, among symbols and among files. A cycle over fewer relations is made of these too,
 * so a question never has to read the whole graph.
 */
import { compareText } from 'spangraph/plugin';
import { FILE_SLOT, type Graph, nodeKey } from 'spangraph/tool';
import { Digraph } from './digraph.js';
import { EdgeTable } from './edges.js';

export type Level = 'symbol' | 'file';

export interface Tangle {
  /** The key of each node, by path and slot. */
  readonly keys: Float64Array;
  /** Positions in `keys`. */
  readonly sources: Int32Array;
  readonly targets: Int32Array;
  /** Positions in `relationNames`. */
  readonly relations: Uint8Array;
}

export type Tangles = Record<Level, Tangle> & { readonly relationNames: readonly string[] };

/** `nodeOf` lifts the end of an edge to the level, or gives -1. */
function tangleOf(table: EdgeTable, nodeOf: (node: number) => number, keepsSelfLoops: boolean): Tangle {
  const targets = table.targets.map(nodeOf);
  const sources = table.sources.map((node, edge) => {
    const source = nodeOf(node);
    const isLeftOut = targets[edge] === -1 || (source === targets[edge] && !keepsSelfLoops);
    return isLeftOut || !table.isDependency(edge) ? -1 : source;
  });
  const digraph = new Digraph(table.topology.size, sources, targets);
  const inOrder = (a: number, b: number): number =>
    table.compare(sources[a] as number, sources[b] as number) ||
    table.compare(targets[a] as number, targets[b] as number) ||
    compareText(table.relationOf(a), table.relationOf(b));
  const edges = [...sources.keys()]
    .filter((edge) => digraph.isInGroup(edge))
    .sort(inOrder)
    .filter((edge, at, all) => at === 0 || inOrder(all[at - 1] as number, edge) !== 0);
  const nodes = [...new Set(edges.map((edge) => sources[edge] as number))];
  const positions = new Map(nodes.map((node, position) => [node, position]));
  return {
    keys: Float64Array.from(nodes, (node) => table.keyOf(node)),
    sources: Int32Array.from(edges, (edge) => positions.get(sources[edge] as number) as number),
    targets: Int32Array.from(edges, (edge) => positions.get(targets[edge] as number) as number),
    relations: Uint8Array.from(edges, (edge) => table.relations[edge] as number),
  };
}

export function computeTangles(graph: Graph): Tangles {
  const table = new EdgeTable(graph);
  const { topology } = table;
  const fileNodes = table.order.map((_, node) => topology.positionOf(nodeKey(topology.ownerOf(node), FILE_SLOT)));
  return {
    relationNames: topology.relationNames,
    symbol: tangleOf(table, (node) => node, true),
    file: tangleOf(table, (node) => fileNodes[node] as number, false),
  };
}
