/** What the communities service gives, as parts of an answer. */

import type { Graph } from '../../core/graph/graph.js';
import type { GraphSymbol, IndexedFile } from '../../core/graph/symbol.js';
import { ownerOfKey } from '../../core/store/node-rows.js';
import { compareText } from '../../core/util/collections.js';
import { UserError } from '../../core/util/errors.js';
import type { Communities, Community } from './services/communities.js';

const KEY_MEMBERS_SHOWN = 4;

export function symbolsOf(graph: Graph, keys: readonly number[]): GraphSymbol[] {
  return keys.flatMap((key) => graph.symbol(key) ?? []);
}

/** Documents, data and generated code belong to a community without forming it. */
export function isAttached({ category, isGenerated }: IndexedFile): boolean {
  return category !== 'code' || isGenerated;
}

/** Source, then tests, then what is attached; within those by path and line. */
export function communityMembers(graph: Graph, communities: Communities, id: number): GraphSymbol[] {
  const keys = new Set(communities.members(id));
  const files = new Set([...keys].map(ownerOfKey));
  const inFiles = graph
    .files()
    .filter((file) => files.has(file.id))
    .flatMap(({ path }) => graph.symbolsIn(path).filter(({ file }) => file.path === path));
  const rankOf = ({ file, path }: GraphSymbol) => (isAttached(graph.file(path) ?? file) ? 2 : Number(file.isTest));
  return [...inFiles, ...graph.passSymbols().values()]
    .filter(({ key }) => communities.of(key) === id)
    .sort((a, b) => rankOf(a) - rankOf(b) || compareText(a.path, b.path));
}

export function communitySize({ size, testSize, fileCount }: Community): string {
  return `${size} nodes${testSize > 0 ? ` (${testSize} in tests)` : ''}, ${fileCount} file${fileCount === 1 ? '' : 's'}`;
}

export function communityJson(graph: Graph, community: Community): object {
  const { id, identity, name, size, testSize, attachedSize, fileCount, keyMembers } = community;
  const leaders = symbolsOf(graph, keyMembers.slice(0, KEY_MEMBERS_SHOWN)).map((symbol) => symbol.id);
  const sizes = { size, test_size: testSize, attached_size: attachedSize, files: fileCount };
  return { id, identity, name, ...sizes, key_members: leaders };
}

export function noSuchCommunity(id: number | string, count: number): UserError {
  const known = count === 0 ? 'the graph is empty' : `the ids are 0 to ${count - 1}, and communities lists them`;
  return new UserError(`there is no community ${String(id).slice(0, 40)}; ${known}`);
}
