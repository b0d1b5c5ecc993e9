/** Strongly connected groups and shortest loops of a directed graph given as lists of edges. */
import { type Buckets, bucket, bucketsOf } from 'spangraph/tool';

/** Edge visits that the search for one group's shortest loop may take. */
const LOOP_EFFORT = 200_000;

export class Digraph {
  /** The strongly connected group of each node. */
  readonly groups: Int32Array;
  groupCount = 0;
  private readonly edgesOut: Buckets;

  /** An edge whose source is negative is left out. */
  constructor(
    readonly size: number,
    readonly sources: Int32Array,
    readonly targets: Int32Array,
  ) {
    this.edgesOut = bucketsOf(sources, size);
    this.groups = new Int32Array(size).fill(-1);
    this.findGroups();
  }

  isInGroup(edge: number): boolean {
    const group = this.groups[this.sources[edge] as number];
    return group !== undefined && group === this.groups[this.targets[edge] as number];
  }

  /** The edges of the shortest loop through any of a group's members; in a huge group, through the first of them. */
  shortestLoop(members: Int32Array): number[] {
    let shortest: number[] = [];
    const effort = { left: LOOP_EFFORT };
    for (const start of members) {
      const loop = this.loopThrough(start, shortest.length || Number.POSITIVE_INFINITY, effort);
      if (loop) shortest = loop;
      if (shortest.length === 2 || effort.left < 0) break;
    }
    return shortest;
  }

  /** Breadth first, for a loop of fewer than `limit` edges. */
  private loopThrough(start: number, limit: number, effort: { left: number }): number[] | undefined {
    const reachedBy = new Map<number, number>();
    let frontier = [start];
    for (let length = 1; length < limit && frontier.length > 0; length++) {
      const next: number[] = [];
      for (const node of frontier) {
        for (const edge of bucket(this.edgesOut, node)) {
          const target = this.targets[edge] as number;
          effort.left--;
          if (target === node || !this.isInGroup(edge) || reachedBy.has(target)) continue;
          reachedBy.set(target, edge);
          next.push(target);
        }
        if (!reachedBy.has(start)) continue;
        const loop: number[] = [];
        for (let at = start; loop.length < length; at = this.sources[loop.at(-1) as number] as number)
          loop.push(reachedBy.get(at) as number);
        return loop.reverse();
      }
      frontier = next;
    }
    return undefined;
  }

  /** Tarjan's algorithm, with its own stack, since chains of calls may be deeper than the runtime's. */
  private findGroups(): void {
    const { size, groups, targets } = this;
    const { starts, items } = this.edgesOut;
    const [entered, lowest] = [new Int32Array(size), new Int32Array(size)];
    const cursors = starts.slice();
    const open: number[] = [];
    let clock = 0;
    for (let root = 0; root < size; root++) {
      const path = entered[root] ? [] : [root];
      while (path.length > 0) {
        const node = path.at(-1) as number;
        if (!entered[node]) {
          entered[node] = lowest[node] = ++clock;
          open.push(node);
        }
        if (cursors[node] !== starts[node + 1]) {
          const target = targets[items[cursors[node] as number] as number] as number;
          if (!entered[target]) path.push(target);
          else {
            if (groups[target] === -1) lowest[node] = Math.min(lowest[node] as number, lowest[target] as number);
            (cursors[node] as number)++;
          }
          continue;
        }
        path.pop();
        if (lowest[node] !== entered[node]) continue;
        while (groups[node] === -1) groups[open.pop() as number] = this.groupCount;
        this.groupCount++;
      }
    }
  }
}
