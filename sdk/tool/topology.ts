/** Helpers for algorithms on a graph's topology. */
import type { Graph } from '../../core/graph/graph.js';
import type { Topology } from '../../core/graph/topology.js';
import { nodeKey } from '../../core/store/node-rows.js';

/** Positions sorted by their group: those of group `g` are `items[starts[g]..starts[g + 1]]`. */
export interface Buckets {
  readonly starts: Int32Array;
  readonly items: Int32Array;
}

/** Leaves out the positions whose group is negative. */
export function bucketsOf(groups: ArrayLike<number>, count: number): Buckets {
  const starts = new Int32Array(count + 1);
  for (let at = 0; at < groups.length; at++) {
    if ((groups[at] as number) >= 0) (starts[(groups[at] as number) + 1] as number)++;
  }
  for (let group = 0; group < count; group++) (starts[group + 1] as number) += starts[group] as number;
  const next = starts.slice();
  const items = new Int32Array(starts[count] as number);
  for (let at = 0; at < groups.length; at++) {
    if ((groups[at] as number) >= 0) items[(next[groups[at] as number] as number)++] = at;
  }
  return { starts, items };
}

export function bucket({ starts, items }: Buckets, group: number): Int32Array {
  return items.subarray(starts[group] ?? 0, starts[group + 1] ?? 0);
}

/** Positions by path and slot. The slots of one owner are already in order. */
export function canonicalOrder(graph: Graph, topology: Topology): number[] {
  const order: number[] = [];
  for (const { id } of graph.files()) {
    const first = topology.positionOf(nodeKey(id, 0));
    for (let at = first; at >= 0 && at < topology.size && topology.ownerOf(at) === id; at++) order.push(at);
  }
  for (const { key } of graph.passSymbols().values()) order.push(topology.positionOf(key));
  return order;
}

/** Where types fit an interface by their shape alone, the edge is inferred, and neither end knows of the other. */
export function isShapeEdge(relation: string | undefined, isInferred: number | undefined): boolean {
  return isInferred === 1 && (relation === 'implements' || relation === 'overrides');
}
