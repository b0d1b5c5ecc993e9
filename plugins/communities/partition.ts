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
import { attachFollowers, cluster } from './cluster.js';
import { continuedGroups, driftOf } from './continuation.js';
import { type Evidence, nameCommunities } from './names.js';
import { renumber } from './network.js';
import { matchSketches, type Sketch, sketchOf } from './sketch.js';
import { type Role, type Units, unitsOf } from './units.js';

const KEY_MEMBERS = 8;
const NAMING_MEMBERS = 24;
const MAX_NAMESAKES = 2;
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
  readonly siteCount: number;
  /** How far the graph has moved since it was last clustered. */
  readonly drift: number;
}

interface Described extends Omit<FoundCommunity, 'identity' | 'seat' | 'defaultName'> {
  readonly members: Int32Array;
  readonly evidence: Evidence;
}

function describe(graph: Graph, units: Units, members: Int32Array): Described {
  const { heads, paths, roles, sizes, isOutermost, use } = units;
  const topology = graph.topology();
  const symbolOf = (unit: number) => graph.symbol(topology.keys[heads[unit] as number] as number) as GraphSymbol;
  const pathOf = (unit: number) => paths[unit] as string;
  const withRole = (role: Role) => [...members].filter((unit) => roles[unit] === role);
  const sizeOf = (some: readonly number[]) => some.reduce((sum, unit) => sum + (sizes[unit] as number), 0);
  const [code, tests] = [withRole('code'), withRole('test')];

  const files = new Map<string, number>();
  for (const unit of code) files.set(pathOf(unit), (files.get(pathOf(unit)) ?? 0) + (sizes[unit] as number));
  const weightOf = (unit: number) => ((use[unit] as number) + 1) ** 0.6 * (sizes[unit] as number);
  const candidates = code
    .map((unit) => ({ unit, isLater: isOutermost[unit] as number, weight: weightOf(unit) }))
    .sort((a, b) => a.isLater - b.isLater || b.weight - a.weight)
    .slice(0, NAMING_MEMBERS * 2)
    .map(({ unit }) => symbolOf(unit));
  // A name that many files declare, such as `Props`, tells nothing of any.
  const isCommon = ({ name }: GraphSymbol) => candidates.filter((other) => other.name === name).length > MAX_NAMESAKES;
  const leaders = [...candidates.filter((one) => !isCommon(one)), ...candidates.filter(isCommon)].slice(
    0,
    NAMING_MEMBERS,
  );
  const hashOf = (unit: number): number => {
    const key = topology.keys[heads[unit] as number] as number;
    // A slot is the hash of an id within its file, so unlike the key it is the same in every index.
    return hashText(`${key - nodeKey(ownerOfKey(key), 0)} ${pathOf(unit)}`);
  };
  return {
    members,
    size: sizeOf(code) + sizeOf(tests),
    testSize: sizeOf(tests),
    attachedSize: sizeOf(withRole('attached')),
    codeSize: sizeOf(code),
    fileCount: new Set([...code, ...tests].map(pathOf)).size,
    keyMembers: leaders.slice(0, KEY_MEMBERS).map(({ key }) => key),
    sketch: sketchOf(code.map(hashOf)),
    evidence: { files, names: leaders.filter(({ isFile }) => !isFile).map(({ name }) => name) },
  };
}

type Known = Pick<FoundCommunity, 'identity' | 'seat' | 'sketch'>;

/** A community keeps the identity and the seat (its colour) of the one that it continues. A new one gets a free seat. */
function recognise({ graph, cache }: DerivationContext<Partition>, found: readonly Described[]): Known[] {
  const earlier = cache.get<Known[]>(KNOWN_IDENTITIES) ?? [];
  const inherited = matchSketches(
    found.map(({ sketch }) => sketch),
    earlier.map(({ sketch }) => sketch),
  ).map((old) => earlier[old]);
  const identities = new Set(inherited.map((one) => one?.identity));
  const seats = new Set(inherited.map((one) => one?.seat));
  return found.map(({ keyMembers: [first = -1], sketch }, id) => {
    let { identity, seat } = inherited[id] ?? {};
    for (let seed = graph.symbol(first)?.id ?? ''; !identity; seed += '+') {
      const fresh = digest(seed).slice(0, 12);
      if (!identities.has(fresh)) identity = fresh;
    }
    for (let free = 0; seat === undefined; free++) if (!seats.has(free)) seat = free;
    identities.add(identity);
    seats.add(seat);
    return { identity, seat, sketch };
  });
}

export function computePartition(context: DerivationContext<Partition>): Partition {
  const { graph, previous } = context;
  const topology = graph.topology();
  const units = unitsOf(graph);
  const continued = previous && continuedGroups(topology, units, previous);
  const groups = continued ?? cluster(units);
  attachFollowers(units, groups);
  const count = continued ? previous.list.length : renumber(groups);
  const members = bucketsOf(groups, count);
  const described = Array.from({ length: count }, (_, group) => describe(graph, units, bucket(members, group)));
  const found = continued ? described : described.filter(({ size }) => size > 0).sort((a, b) => b.size - a.size);
  groups.fill(-1);
  found.forEach((community, id) => {
    for (const unit of community.members) groups[unit] = id;
  });

  const names = nameCommunities(found.map(({ evidence }) => evidence));
  const earlier = continued ? previous.list : recognise(context, found);
  const known = found.map(({ sketch }, id): Known => {
    const { identity, seat } = earlier[id] as Known;
    return { identity, seat, sketch };
  });
  context.cache.set(KNOWN_IDENTITIES, known);
  return {
    revision: graph.meta.revision,
    keys: topology.keys,
    ids: units.unitOf.map((unit) => groups[unit] ?? -1),
    siteCount: topology.sources.length,
    drift: continued ? driftOf(topology, previous) : 0,
    list: found.map(({ members: _, evidence, ...counts }, id) => ({
      ...counts,
      ...(known[id] as Known),
      defaultName: names[id] as string,
    })),
  };
}
