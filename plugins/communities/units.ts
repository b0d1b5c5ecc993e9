/**
 * Turns the graph into the network that is clustered. Its nodes are units: a type with its members, a function with
 * what is nested in it, a whole document or test file, or a folder. They are numbered by path and slot, so the same
 * files give the same network in any index.
 */

import { cached, folderOf, foldersAbove } from 'spangraph/plugin';
import {
  canonicalOrder,
  type Graph,
  isAttached,
  isShapeEdge,
  nodeKey,
  SymbolFlag,
  type Topology,
} from 'spangraph/tool';
import { type Network, NetworkBuilder } from './network.js';
import { packagesOf } from './packages.js';

/** A symbol that holds more than this, such as a namespace, may be divided. */
const MAX_UNIT = 120;
const BY_SHAPE_HUNDREDTHS = 2;
const CONTAINER_WEIGHT = 1.5;
const FOLDER_WEIGHT = 0.5;
const PARENT_FOLDER_WEIGHT = 0.1;
/** What is tied to no code follows the nearest folder that has some. */
const LAST_RESORT_WEIGHT = 0.001;
/** A unit with more users than this is a hub, whose edges share the weight that this many would have. */
const HUB_USERS = 20;

/** Documents, data and generated files are `attached`. */
export type Role = 'code' | 'test' | 'attached';

export interface Units {
  /** The unit of each position of the topology. */
  readonly unitOf: Int32Array;
  /** The position of each unit's outermost node; -1 for a folder. */
  readonly heads: readonly number[];
  /** Folders have neither a path nor a role. */
  readonly paths: readonly string[];
  readonly roles: readonly Role[];
  /** How many nodes each unit holds. */
  readonly sizes: Int32Array;
  /** 1 for a unit whose outermost node is a file, or stands in none. */
  readonly isOutermost: Int32Array;
  /** How much each unit is used by code other than tests. */
  readonly use: Float64Array;
  /** Code, and its uses within each package. */
  readonly network: Network;
  /** What ties everything else to that code. */
  readonly following: Network;
}

function assignUnits(graph: Graph, topology: Topology, order: readonly number[]) {
  const { size, parents } = topology;
  const held = new Int32Array(size);
  for (let at = 0; at < size; at++) {
    for (let up = parents[at] as number; up >= 0; up = parents[up] as number) (held[up] as number)++;
  }
  const staysWhole = (at: number): boolean => {
    const file = graph.fileById(topology.ownerOf(at));
    if (!file || file.isTest || isAttached(file)) return true;
    return parents[at] !== -1 && (held[at] as number) <= MAX_UNIT;
  };
  const unitOf = new Int32Array(size).fill(-1);
  const heads: number[] = [];
  for (const at of order) {
    let head = at;
    if (parents[at] === -1) head = testFileAround(graph, topology, at) ?? at;
    while (parents[head] !== -1 && staysWhole(parents[head] as number)) head = parents[head] as number;
    if (unitOf[head] === -1) unitOf[head] = heads.push(head) - 1;
    unitOf[at] = unitOf[head] as number;
  }
  return { unitOf, heads };
}

/** The summed weight of the sites from one unit to another, by `source * count + target`, in that order. */
function usesBetween(topology: Topology, unitOf: Int32Array, count: number): [Float64Array, Map<number, number>] {
  const { sources, targets, relations, relationNames, isInferred } = topology;
  // Whole numbers add up the same in any order, and the order of sites differs between indexes.
  const hundredths = relationNames.map((name) => Math.round(100 * topology.vocabulary.weightOf(name)));
  const sums = new Map<number, number>();
  for (let site = 0; site < sources.length; site++) {
    const from = unitOf[sources[site] as number] ?? -1;
    const to = unitOf[targets[site] as number] ?? -1;
    const relation = relations[site] as number;
    const weight = isShapeEdge(relationNames[relation], isInferred[site]) ? BY_SHAPE_HUNDREDTHS : hundredths[relation];
    if (from < 0 || to < 0 || from === to || !weight) continue;
    sums.set(from * count + to, (sums.get(from * count + to) ?? 0) + weight);
  }
  return [Float64Array.from(sums.keys()).sort(), sums];
}

function rolesOf(graph: Graph, heads: readonly number[], paths: readonly string[]): Role[] {
  const { flags } = graph.topology();
  const roles = heads.map((head, unit): Role => {
    const file = graph.file(paths[unit] as string);
    if (!file || isAttached(file)) return 'attached';
    return file.isTest || (flags[head] as number) & SymbolFlag.Test ? 'test' : 'code';
  });
  // With no code to follow, as in a folder of documents, everything counts as code.
  return roles.includes('code') ? roles : roles.fill('code');
}

export function unitsOf(graph: Graph): Units {
  const topology = graph.topology();
  const { unitOf, heads } = assignUnits(graph, topology, canonicalOrder(graph, topology));
  const count = heads.length;
  const places = heads.map((head) => containerOf(graph, topology, head));
  const paths = places.map(({ path }) => path);
  const roles = rolesOf(graph, heads, paths);
  const isCode = (unit: number): boolean => roles[unit] === 'code';
  const packageOf = packagesOf(graph);
  const packagesByPath = new Map<string, string>();
  const packages = paths.map((path) => cached(packagesByPath, path, () => packageOf(path)));

  const [pairs, sums] = usesBetween(topology, unitOf, count);
  const users = new Int32Array(count);
  for (const pair of pairs) if (isCode(Math.floor(pair / count))) (users[pair % count] as number)++;
  const edges = new NetworkBuilder();
  const following = new NetworkBuilder();
  const use = new Float64Array(count);
  for (const pair of pairs) {
    const [from, to] = [Math.floor(pair / count), pair % count];
    const sum = (sums.get(pair) as number) / 100;
    const weight = sum > 1 ? 1 + Math.log(sum) : sum;
    const shared = weight * Math.min(1, HUB_USERS / (users[to] as number));
    if (isCode(from)) (use[to] as number) += weight;
    if (isCode(from) !== isCode(to)) following.add(from, to, shared);
    else if (isCode(from) && packages[from] === packages[to]) edges.add(from, to, shared);
  }

  const folders = new Map<string, number>();
  const folderUnit = (path: string): number =>
    cached(folders, path, () => {
      const unit = heads.push(-1) - 1;
      if (path !== '') edges.add(unit, folderUnit(folderOf(path)), PARENT_FOLDER_WEIGHT);
      return unit;
    });
  for (const [unit, { container, path }] of places.entries()) {
    if (!isCode(unit)) continue;
    const around = unitOf[container] ?? -1;
    if (isCode(around)) edges.add(unit, around, CONTAINER_WEIGHT);
    else edges.add(unit, folderUnit(folderOf(path)), FOLDER_WEIGHT);
  }
  for (const [unit, path] of paths.entries()) {
    const nearest = isCode(unit) ? undefined : (foldersAbove(path).find((folder) => folders.has(folder)) ?? '');
    if (nearest !== undefined) following.add(unit, folderUnit(nearest), LAST_RESORT_WEIGHT);
  }

  const sizes = new Int32Array(heads.length);
  for (const unit of unitOf) if (unit >= 0) (sizes[unit] as number)++;
  const isOutermost = Int32Array.from(heads, (head) => Number(topology.parents[head] === -1));
  const networks = { network: edges.build(heads.length), following: following.build(heads.length) };
  return { unitOf, heads, paths, roles, sizes, isOutermost, use, ...networks };
}

/** Whether a unit is outside the network: it joins a community afterwards, and has no effect on the clustering. */
export function isFollower({ roles }: Units, unit: number): boolean {
  return (roles[unit] ?? 'code') !== 'code';
}

/** The position of the node around a node, or -1. That of a link pass's node is the file that it stands in. */
function containerOf(graph: Graph, topology: Topology, at: number): { container: number; path: string } {
  const owner = graph.fileById(topology.ownerOf(at));
  if (owner?.category) return { container: topology.parents[at] as number, path: owner.path };
  const path = graph.symbol(topology.keys[at] as number)?.path ?? '';
  const file = graph.file(path);
  return { container: file ? topology.positionOf(nodeKey(file.id, 0)) : -1, path };
}

/** The position of the test file that a link pass's node stands in, such as a route that a test declares. */
function testFileAround(graph: Graph, topology: Topology, at: number): number | undefined {
  const { container, path } = containerOf(graph, topology, at);
  return container >= 0 && graph.file(path)?.isTest ? container : undefined;
}
