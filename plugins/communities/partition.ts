/** Computes the communities of a graph, with their names, key members and identities. */

import { digest, hashText } from 'spangraph/plugin';
import {
  bucket,
  bucketsOf,
  type Community,
  type DerivationContext,
  type Graph,
  type GraphSymbol,
  nodeKey,
  ownerOfKey,
} from 'spangraph/tool';
import { cluster } from './cluster.js';
import { type Evidence, nameCommunities } from './names.js';
import { matchSketches, type Sketch, sketchOf } from './sketch.js';
import { type Units, unitsOf } from './units.js';

const KEY_MEMBERS = 8;
const NAMING_MEMBERS = 24;
/** With this much code in it, a community is named and led by its code alone. */
const MIN_CODE_SHARE = 0.2;
const KNOWN_IDENTITIES = 'identities';

export interface FoundCommunity extends Omit<Community, 'id' | 'name'> {
  readonly sketch: Sketch;
}

export interface Partition {
  readonly revision: number;
  /** Sorted node keys, and the community of each. */
  readonly keys: Float64Array;
  readonly ids: Int32Array;
  readonly list: readonly FoundCommunity[];
}

interface Described extends Omit<FoundCommunity, 'identity' | 'defaultName'> {
  readonly members: Int32Array;
  readonly evidence: Evidence;
}

function describe(graph: Graph, { heads, sizes, isOutermost, use, network }: Units, members: Int32Array): Described {
  const topology = graph.topology();
  const symbolOf = (unit: number) => graph.symbol(topology.keys[heads[unit] as number] as number) as GraphSymbol;
  const ownerOf = (unit: number) => graph.fileById(topology.ownerOf(heads[unit] as number));
  const pathOf = (unit: number): string => {
    const owner = ownerOf(unit);
    return owner?.category ? owner.path : symbolOf(unit).path;
  };
  const real = [...members].filter((unit) => heads[unit] !== -1);
  const own = real.filter((unit) => network.strengths[unit] !== 0);
  const sizeOf = (units: readonly number[]) => units.reduce((sum, unit) => sum + (sizes[unit] as number), 0);

  const code = own.filter((unit) => ownerOf(unit)?.category === 'code' && !ownerOf(unit)?.isTest);
  const telling = sizeOf(code) >= sizeOf(own) * MIN_CODE_SHARE ? code : own;

  const files = new Map<string, number>();
  for (const unit of telling) files.set(pathOf(unit), (files.get(pathOf(unit)) ?? 0) + (sizes[unit] as number));
  const isLater = (unit: number) => (telling === code ? (isOutermost[unit] as number) : 0);
  const weightOf = (unit: number) => ((use[unit] as number) + 1) ** 0.6 * (sizes[unit] as number);
  const leaders = telling
    .map((unit) => ({ unit, isLater: isLater(unit), weight: weightOf(unit) }))
    .sort((a, b) => a.isLater - b.isLater || b.weight - a.weight)
    .slice(0, NAMING_MEMBERS)
    .map(({ unit }) => symbolOf(unit));
  const hashOf = (unit: number): number => {
    const key = topology.keys[heads[unit] as number] as number;
    // A slot is the hash of an id within its file, so unlike the key it is the same in every index.
    return hashText(`${key - nodeKey(ownerOfKey(key), 0)} ${pathOf(unit)}`);
  };
  return {
    members,
    size: sizeOf(real),
    testSize: sizeOf(real) - sizeOf(own),
    codeSize: sizeOf(code),
    fileCount: new Set(real.map(pathOf)).size,
    keyMembers: leaders.slice(0, KEY_MEMBERS).map(({ key }) => key),
    sketch: sketchOf(own.map(hashOf)),
    evidence: { files, names: leaders.filter(({ isFile }) => !isFile).map(({ name }) => name) },
  };
}

/** A community keeps the identity of the one that it continues. A new one takes its own from its first key member. */
function identitiesOf({ graph, cache }: DerivationContext<Partition>, found: readonly Described[]): string[] {
  const known = cache.get<{ identity: string; sketch: Sketch }[]>(KNOWN_IDENTITIES) ?? [];
  const inherited = matchSketches(
    found.map(({ sketch }) => sketch),
    known.map(({ sketch }) => sketch),
  ).map((old) => known[old]?.identity);
  const taken = new Set(inherited);
  const identities = found.map(({ keyMembers: [first = -1] }, id) => {
    let identity = inherited[id];
    for (let seed = graph.symbol(first)?.id ?? ''; !identity; seed += '+') {
      const fresh = digest(seed).slice(0, 12);
      if (!taken.has(fresh)) identity = fresh;
    }
    taken.add(identity);
    return identity;
  });
  cache.set(
    KNOWN_IDENTITIES,
    found.map(({ sketch }, id) => ({ identity: identities[id], sketch })),
  );
  return identities;
}

export function computePartition(context: DerivationContext<Partition>): Partition {
  const { graph } = context;
  const units = unitsOf(graph);
  const groups = cluster(units);
  const count = groups.reduce((most, group) => Math.max(most, group + 1), 0);
  const members = bucketsOf(groups, count);
  const found = Array.from({ length: count }, (_, group) => describe(graph, units, bucket(members, group)))
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size);
  found.forEach((community, id) => {
    for (const unit of community.members) groups[unit] = id;
  });

  const names = nameCommunities(found.map(({ evidence }) => evidence));
  const identities = identitiesOf(context, found);
  return {
    revision: graph.meta.revision,
    keys: graph.topology().keys,
    ids: units.unitOf.map((unit) => groups[unit] ?? -1),
    list: found.map(({ size, testSize, codeSize, fileCount, keyMembers, sketch }, id) => ({
      identity: identities[id] as string,
      defaultName: names[id] as string,
      size,
      testSize,
      codeSize,
      fileCount,
      keyMembers,
      sketch,
    })),
  };
}
