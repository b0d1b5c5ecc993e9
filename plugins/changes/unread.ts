/** Compares working files that no language takes with git's objects. Git itself would run filters. */
import { readFileSync, statSync } from 'node:fs';
import { contentHash, resolveInside } from 'spangraph/plugin';
import type { IndexedFile, Project } from 'spangraph/tool';
import type { SameUnread } from './files.js';

const MAX_BYTES = 1 << 20;
const known = new WeakMap<Project, Map<string, { stamp: string; hashes: readonly string[] }>>();

/** As it is, and as git would store it after converting line ends. None, if it cannot or should not be read. */
function hashesOf(project: Project, file: IndexedFile): string[] {
  // A file that a reader took and did not read is a secret or media.
  if (file.skipped || file.language) return [];
  try {
    const path = resolveInside(project.root, file.path);
    if (statSync(path).size > MAX_BYTES) return [];
    const bytes = readFileSync(path);
    const converted = Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
    return [contentHash(bytes), contentHash(converted)];
  } catch {
    return [];
  }
}

export function sameAsWorking(project: Project): SameUnread {
  const byPath = known.get(project) ?? new Map();
  known.set(project, byPath);
  return (before, after) => {
    // The old one was skipped, and this one read.
    if (before.stamp === after.hash) return true;
    // A file that was just written has no stamp to go by.
    if (!after.stamp || byPath.get(after.path)?.stamp !== after.stamp)
      byPath.set(after.path, { stamp: after.stamp, hashes: hashesOf(project, after) });
    const { hashes } = byPath.get(after.path);
    return hashes.length > 0 ? hashes.includes(before.stamp) : before.hash === after.hash;
  };
}
