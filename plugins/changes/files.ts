/** Which files differ between two graphs. */
import { compareText, groupBy } from 'spangraph/plugin';
import { type Graph, type IndexedFile, NOT_CHECKED_OUT } from 'spangraph/tool';

export type Status = 'added' | 'removed' | 'renamed' | 'modified';

export interface FileChange {
  readonly status: Status;
  /** Its last path. */
  readonly path: string;
  readonly before?: IndexedFile;
  readonly after?: IndexedFile;
  /** It differs at most in comments and layout. */
  readonly isCosmetic: boolean;
}

/** Whether two versions of a file are the same, although the index has no equal hashes for them. */
export type SameContent = (before: IndexedFile, after: IndexedFile) => boolean;

/** In the graph of a commit, a stamp is the id of the content. */
export const sameBlob: SameContent = (before, after) => before.stamp === after.stamp;

/** The share of symbols that a removed and an added file must have in common to be one file. */
const MIN_SHARED = 0.5;
const MAX_COMPARED_PAIRS = 250_000;

/** Pairs the items that are alone under their key on both sides, and takes them out of the sets. */
export function pairUnique<Item>(
  removed: Set<Item>,
  added: Set<Item>,
  keyOf: (item: Item, side: 'before' | 'after') => string | undefined,
): [Item, Item][] {
  const candidates = groupBy(added, (item) => keyOf(item, 'after'));
  const pairs: [Item, Item][] = [];
  for (const [key, [before, twin]] of groupBy(removed, (item) => keyOf(item, 'before'))) {
    const [after, rival] = candidates.get(key) ?? [];
    if (key === undefined || !before || !after || twin || rival) continue;
    pairs.push([before, after]);
    removed.delete(before);
    added.delete(after);
  }
  return pairs;
}

function pairSimilar(base: Graph, head: Graph, removed: Set<IndexedFile>, added: Set<IndexedFile>) {
  if (removed.size === 0 || removed.size * added.size > MAX_COMPARED_PAIRS) return [];
  const namesIn = (graph: Graph, { path }: IndexedFile) =>
    new Set(graph.symbolsIn(path).flatMap(({ isFile, name }) => (isFile ? [] : name)));
  const candidates = [...added].map((after) => ({ after, names: namesIn(head, after) }));
  const scored = [...removed].flatMap((before) => {
    const own = [...namesIn(base, before)];
    return candidates
      .map(({ after, names }) => {
        const share = own.filter((name) => names.has(name)).length / Math.max(own.length, names.size, 1);
        return { before, after, share };
      })
      .filter(({ after, share }) => share > MIN_SHARED && after.category === before.category);
  });
  const pairs: [IndexedFile, IndexedFile][] = [];
  for (const { before, after } of scored.sort((a, b) => b.share - a.share)) {
    if (!removed.has(before) || !added.has(after)) continue;
    pairs.push([before, after]);
    removed.delete(before);
    added.delete(after);
  }
  return pairs;
}

function changeOf(status: Status, before: IndexedFile, after: IndexedFile): FileChange {
  const isCosmetic = status === 'modified' && after.category === 'code' && before.structure === after.structure;
  return { status, path: after.path, before, after, isCosmetic };
}

export function changedFiles(base: Graph, head: Graph, isSame: SameContent): FileChange[] {
  const removed = new Set(base.allFiles().filter(({ path }) => !head.file(path)));
  const added = new Set<IndexedFile>();
  const changes: FileChange[] = [];
  for (const after of head.allFiles()) {
    if (after.skipped === NOT_CHECKED_OUT) continue;
    const before = base.file(after.path);
    if (!before) added.add(after);
    else if ((!after.hash || before.hash !== after.hash) && !isSame(before, after))
      changes.push(changeOf('modified', before, after));
  }
  const renamed = [
    ...pairUnique(removed, added, ({ hash, stamp }) => hash || stamp || undefined),
    ...pairSimilar(base, head, removed, added),
  ];
  return [
    ...changes,
    ...renamed.map(([before, after]) => changeOf('renamed', before, after)),
    ...[...removed].map((before): FileChange => ({ status: 'removed', path: before.path, before, isCosmetic: false })),
    ...[...added].map((after): FileChange => ({ status: 'added', path: after.path, after, isCosmetic: false })),
  ].sort((a, b) => compareText(a.path, b.path));
}
