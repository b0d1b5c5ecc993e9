/**
 * After a few edits, code stays in the communities that it was in. Clustering afresh would move much of it, since one
 * more edge changes the order of every later choice.
 */
import { positionOf, type Topology } from 'spangraph/tool';
import { forEachNeighbour, Tally } from './network.js';
import type { Partition } from './partition.js';
import { isFollower, type Units } from './units.js';

/** Once this share of the nodes has come or gone, the graph is clustered again. */
const MAX_DRIFT = 0.03;
const MIN_DRIFT = 5;
/** This many sites count as much as one node. */
const SITES_PER_NODE = 5;

/** How far the graph has moved since it was last clustered, in nodes. */
export function driftOf({ keys, sources }: Topology, previous: Partition): number {
  const kept = keys.reduce((sum, key) => sum + Number(positionOf(previous.keys, key) >= 0), 0);
  const sites = Math.abs(sources.length - previous.siteCount) / SITES_PER_NODE;
  return previous.drift + keys.length + previous.keys.length - 2 * kept + sites;
}

/** The earlier community of each unit, with each new one beside its neighbours. Undefined if too much has changed. */
export function continuedGroups(topology: Topology, units: Units, previous: Partition): Int32Array | undefined {
  if (driftOf(topology, previous) > Math.max(MIN_DRIFT, topology.size * MAX_DRIFT)) return undefined;
  const groups = Int32Array.from(units.heads, (head, unit) =>
    isFollower(units, unit) ? -1 : (previous.ids[positionOf(previous.keys, topology.keys[head] ?? -1)] ?? -1),
  );
  if (new Set(groups.filter((group) => group >= 0)).size < previous.list.length) return undefined;

  const tally = new Tally(previous.list.length);
  const joinsNeighbours = (unit: number): boolean => {
    forEachNeighbour(units.network, unit, (other, weight) => {
      if (groups[other] !== -1) tally.add(groups[other] as number, weight);
    });
    groups[unit] = tally.heaviest();
    tally.clear();
    return groups[unit] !== -1;
  };
  let open = [...groups.keys()].filter((unit) => groups[unit] === -1 && !isFollower(units, unit));
  while (open.length > 0) {
    const left = open.filter((unit) => !joinsNeighbours(unit));
    if (left.length === open.length) return undefined;
    open = left;
  }
  return groups;
}
