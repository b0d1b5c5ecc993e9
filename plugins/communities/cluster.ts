/** Leiden's communities, made fit to read: none oversized and none tiny. */

import { bucket, bucketsOf } from 'spangraph/tool';
import { leiden } from './leiden.js';
import { fold, forEachNeighbour, type Network, renumber, subnetwork, Tally } from './network.js';
import { isFollower, type Units } from './units.js';

const MAX_SPLIT_ROUNDS = 3;
const PIECES_FACTOR = 8;

/** The sizes, in nodes, that suit a graph of this many: 9 to 180 for a thousand, 130 to 9,500 for 200,000. */
function limitsFor(nodes: number): { least: number; most: number } {
  return { least: Math.max(3, 0.3 * Math.sqrt(nodes)), most: Math.max(60, nodes ** 0.75) };
}

function sizesOf(groups: Int32Array, count: number, sizes: Int32Array): Int32Array {
  const totals = new Int32Array(count);
  groups.forEach((group, unit) => {
    (totals[group] as number) += sizes[unit] as number;
  });
  return totals;
}

/** Clusters each oversized community again on its own, where finer structure shows. */
function splitLarge(network: Network, groups: Int32Array, sizes: Int32Array, most: number): void {
  for (let round = 0; round < MAX_SPLIT_ROUNDS; round++) {
    const count = renumber(groups);
    const members = bucketsOf(groups, count);
    let next = count;
    sizesOf(groups, count, sizes).forEach((size, group) => {
      if (size <= most) return;
      const units = bucket(members, group);
      leiden(subnetwork(network, units)).forEach((part, at) => {
        groups[units[at] as number] = next + part;
      });
      next += units.length;
    });
    if (next === count) return;
  }
}

/**
 * Joins each small community to the neighbour that it is tied to most, smallest first. One that is only pieces of
 * other communities' files counts as small up to a greater size.
 */
function mergeSmall({ network, isOutermost }: Units, groups: Int32Array, sizes: Int32Array, least: number): void {
  for (let hasMerged = true; hasMerged; ) {
    hasMerged = false;
    const count = renumber(groups);
    const totals = sizesOf(groups, count, sizes);
    const folded = fold(network, groups, count);
    const joined = new Int32Array(count).fill(-1);
    const final = (group: number): number => (joined[group] === -1 ? group : final(joined[group] as number));
    const files = sizesOf(groups, count, isOutermost);
    const isSmall = (group: number) => (totals[group] as number) < least * (files[group] ? 1 : PIECES_FACTOR);
    const small = [...totals.keys()].filter(isSmall);
    const tally = new Tally(count);
    for (const group of small.sort((a, b) => (totals[a] as number) - (totals[b] as number))) {
      if (!isSmall(group)) continue;
      forEachNeighbour(folded, group, (other, weight) => {
        if (final(other) !== group) tally.add(final(other), weight);
      });
      const best = tally.heaviest();
      tally.clear();
      if (best < 0) continue;
      joined[group] = best;
      (totals[best] as number) += totals[group] as number;
      (files[best] as number) += files[group] as number;
      hasMerged = true;
    }
    groups.set(groups.map(final));
  }
}

/** The community of each unit in the network. */
export function cluster(units: Units): Int32Array {
  const sizes = units.sizes.map((size, unit) => (isFollower(units, unit) ? 0 : size));
  const { least, most } = limitsFor(sizes.reduce((sum, size) => sum + size, 0));
  const groups = leiden(units.network);
  splitLarge(units.network, groups, sizes, most);
  mergeSmall(units, groups, sizes, least);
  return groups;
}

/** Puts each test, document and generated file with the code that it is tied to most. */
export function attachFollowers(units: Units, groups: Int32Array): void {
  const tally = new Tally(groups.length);
  for (const unit of groups.keys()) {
    if (!isFollower(units, unit)) continue;
    forEachNeighbour(units.following, unit, (other, weight) => tally.add(groups[other] as number, weight));
    groups[unit] = tally.heaviest();
    tally.clear();
  }
}
