/** An undirected weighted graph in compressed rows. Each edge is in the rows of both its ends. */
import { bucketsOf } from 'spangraph/tool';
export interface Network {
  readonly size: number;
  /** The row of node `n` is `starts[n]..starts[n + 1]`. */
  readonly starts: Int32Array;
  readonly neighbours: Int32Array;
  readonly weights: Float64Array;
  /** The weight at each node, with that of the edges that were folded into it. */
  readonly strengths: Float64Array;
}

/** Sums weights by small whole numbers, and forgets them in the time that it took to add them. */
export class Tally {
  readonly sums: Float64Array;
  readonly touched: Int32Array;
  count = 0;

  constructor(size: number) {
    this.sums = new Float64Array(size);
    this.touched = new Int32Array(size);
  }

  /** `weight` must be positive. */
  add(at: number, weight: number): void {
    if (this.sums[at] === 0) this.touched[this.count++] = at;
    (this.sums[at] as number) += weight;
  }

  /** The number with the greatest sum, the lowest among equals; -1 if there is none. */
  heaviest(): number {
    let best = -1;
    for (const at of this.touched.subarray(0, this.count)) {
      const lead = (this.sums[at] as number) - (this.sums[best] ?? 0);
      if (lead > 0 || (lead === 0 && at < best)) best = at;
    }
    return best;
  }

  clear(): void {
    while (this.count > 0) this.sums[this.touched[--this.count] as number] = 0;
  }
}

export function sequence(size: number): Int32Array {
  const numbers = new Int32Array(size);
  for (let at = 0; at < size; at++) numbers[at] = at;
  return numbers;
}

/** Numbers the groups from 0 in order of appearance, in place, and counts them. */
export function renumber(groups: Int32Array): number {
  const numbers = new Int32Array(groups.reduce((most, group) => Math.max(most, group), 0) + 1).fill(-1);
  let count = 0;
  for (let at = 0; at < groups.length; at++) {
    const group = groups[at] as number;
    if (numbers[group] === -1) numbers[group] = count++;
    groups[at] = numbers[group] as number;
  }
  return count;
}

/** The network whose nodes are the groups of another. */
export function fold(network: Network, groups: Int32Array, count: number): Network {
  const members = bucketsOf(groups, count);
  const starts = new Int32Array(count + 1);
  const neighbours = new Int32Array(network.neighbours.length);
  const weights = new Float64Array(network.neighbours.length);
  const strengths = new Float64Array(count);
  const tally = new Tally(count);
  let end = 0;
  for (let group = 0; group < count; group++) {
    for (let at = members.starts[group] as number; at < (members.starts[group + 1] as number); at++) {
      const node = members.items[at] as number;
      (strengths[group] as number) += network.strengths[node] as number;
      for (let edge = network.starts[node] as number; edge < (network.starts[node + 1] as number); edge++) {
        const other = groups[network.neighbours[edge] as number] as number;
        if (other !== group) tally.add(other, network.weights[edge] as number);
      }
    }
    for (let at = 0; at < tally.count; at++, end++) {
      neighbours[end] = tally.touched[at] as number;
      weights[end] = tally.sums[tally.touched[at] as number] as number;
    }
    tally.clear();
    starts[group + 1] = end;
  }
  return { size: count, starts, neighbours: neighbours.subarray(0, end), weights: weights.subarray(0, end), strengths };
}

/** Collects edges. Parallel ones add up, and loops are dropped. */
export class NetworkBuilder {
  private readonly ends: number[] = [];
  private readonly weights: number[] = [];

  add(a: number, b: number, weight: number): void {
    if (a === b || weight <= 0) return;
    this.ends.push(a, b);
    this.weights.push(weight);
  }

  build(size: number): Network {
    const { starts, items } = bucketsOf(this.ends, size);
    const neighbours = new Int32Array(items.length);
    const weights = new Float64Array(items.length);
    const strengths = new Float64Array(size);
    for (let edge = 0; edge < items.length; edge++) {
      const end = items[edge] as number;
      neighbours[edge] = this.ends[end ^ 1] as number;
      weights[edge] = this.weights[end >> 1] as number;
      (strengths[this.ends[end] as number] as number) += weights[edge] as number;
    }
    return fold({ size, starts, neighbours, weights, strengths }, sequence(size), size);
  }
}

export function forEachNeighbour(network: Network, node: number, visit: (other: number, weight: number) => void): void {
  for (let edge = network.starts[node] as number; edge < (network.starts[node + 1] as number); edge++)
    visit(network.neighbours[edge] as number, network.weights[edge] as number);
}

/** These nodes, numbered by position, with the edges among them. */
export function subnetwork(network: Network, nodes: Int32Array): Network {
  const positions = new Map(Array.from(nodes, (node, position) => [node, position]));
  const builder = new NetworkBuilder();
  nodes.forEach((node, position) => {
    forEachNeighbour(network, node, (other, weight) => {
      const to = positions.get(other) ?? -1;
      if (to > position) builder.add(position, to, weight);
    });
  });
  return builder.build(nodes.length);
}

export function modularity(network: Network, groups: Int32Array): number {
  const { weights, strengths } = fold(network, groups, groups.reduce((most, group) => Math.max(most, group), 0) + 1);
  const total = strengths.reduce((sum, strength) => sum + strength, 0);
  if (total === 0) return 0;
  const crossing = weights.reduce((sum, weight) => sum + weight, 0);
  return 1 - crossing / total - strengths.reduce((sum, strength) => sum + (strength / total) ** 2, 0);
}
