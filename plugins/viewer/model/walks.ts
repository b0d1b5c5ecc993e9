/** What depends on a symbol, and how one symbol reaches another. */

import type { RelationTrait } from 'spangraph/plugin';
import { type Atlas, NONE } from './atlas.js';
import type { Filter } from './query.js';

export interface Walk {
  /** Each node that was reached, with its distance, nearest first. */
  readonly hops: ReadonlyMap<number, number>;
  readonly note: string;
}

type Direction = 'forward' | 'backward' | 'either';

/** Breadth-first. Gives the node that each was reached from, in the order reached. */
function spread(
  atlas: Atlas,
  starts: readonly number[],
  direction: Direction,
  accepts: (other: number, edge: number) => boolean,
): Map<number, number> {
  const reachedFrom = new Map(starts.map((node) => [node, NONE]));
  for (const node of reachedFrom.keys()) {
    atlas.around(node, (other, edge, isOutgoing) => {
      // A call of a method leads on to its overrides, against the direction of that edge.
      const isForward = isOutgoing !== atlas.edgeIs(edge, ['replaces']);
      if (direction !== 'either' && isForward !== (direction === 'forward')) return;
      if (!reachedFrom.has(other) && accepts(other, edge)) reachedFrom.set(other, node);
    });
  }
  return reachedFrom;
}

export function impactOf(atlas: Atlas, filter: Filter, node: number): Walk {
  const accepts = (other: number, edge: number) =>
    filter.hasEdge(edge) && filter.hasNode(other) && !atlas.edgeIs(edge, ['loose']);
  const starts = atlas.withMembers(node);
  const hops = new Map<number, number>();
  for (const [reached, from] of spread(atlas, starts, 'backward', accepts))
    hops.set(reached, (hops.get(from) ?? -1) + 1);
  const count = hops.size - starts.length;
  return { hops, note: `${count.toLocaleString('en')} ${count === 1 ? 'depends' : 'depend'} on it` };
}

export function pathBetween(atlas: Atlas, filter: Filter, from: number, to: number): Walk {
  // A file or a type stands for its members too, unless one of them is the other end.
  const endsOf = (node: number, other: number) => {
    const members = atlas.withMembers(node);
    return members.includes(other) ? [node] : members;
  };
  const [starts, ends] = [endsOf(from, to), new Set(endsOf(to, from))];
  // A path of calls wins over a shorter one through a type annotation.
  const attempts: [Direction, readonly RelationTrait[]][] = [
    ['forward', ['loose', 'names']],
    ['forward', ['loose']],
    ['either', []],
  ];
  for (const [direction, skipped] of attempts) {
    const reachedFrom = spread(
      atlas,
      starts,
      direction,
      (other, edge) =>
        filter.hasEdge(edge) && (filter.hasNode(other) || ends.has(other)) && !atlas.edgeIs(edge, skipped),
    );
    const path: number[] = [];
    const end = [...reachedFrom.keys()].find((node) => ends.has(node)) ?? NONE;
    for (let node = end; node !== NONE; node = reachedFrom.get(node) as number) path.unshift(node);
    if (path.length === 0) continue;
    const length = `${path.length - 1} ${path.length === 2 ? 'hop' : 'hops'}`;
    const note = direction === 'either' ? `${length}, ignoring direction: no path leads that way` : length;
    return { hops: new Map(path.map((node, hop) => [node, hop])), note };
  }
  return { hops: new Map([from, to].map((node, hop) => [node, hop])), note: 'no path joins them, in either direction' };
}
