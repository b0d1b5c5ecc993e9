/** Compares a tree with the stored files. */
import { PRELUDE_FOLDER } from '../link/catalog.js';
import type { Entry, Tree } from '../scan/tree.js';
import { type FileRow, PASS_FOLDER } from '../store/index-reader.js';

export interface Suspect {
  readonly path: string;
  readonly entry: Entry;
}

export interface Changes {
  /** New files, and files whose stamp does not prove that they are unchanged. */
  readonly suspects: readonly Suspect[];
  readonly removed: readonly FileRow[];
}

/** Whether a row is a file of the project, rather than a prelude or a link pass. */
export function isProjectFile({ path }: { path: string }): boolean {
  return !path.startsWith(PRELUDE_FOLDER) && !path.startsWith(PASS_FOLDER);
}

/** `paths` is the tree's whole listing if `isComplete`, and otherwise just the known files that may have changed. */
export function findChanges(
  tree: Tree,
  rows: ReadonlyMap<string, FileRow>,
  paths: readonly string[],
  isComplete: boolean,
): Changes {
  const suspects: Suspect[] = [];
  const present = new Set<string>();
  for (const path of paths) {
    const entry = isProjectFile({ path }) ? tree.stat(path) : undefined;
    if (!entry) continue;
    present.add(path);
    if (!entry.stamp || entry.stamp !== rows.get(path)?.stamp) suspects.push({ path, entry });
  }
  const known = isComplete ? [...rows.values()].filter(isProjectFile) : paths.flatMap((path) => rows.get(path) ?? []);
  return { suspects, removed: known.filter(({ path }) => !present.has(path)) };
}
