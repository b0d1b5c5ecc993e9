/** Compares working files with git's objects where the index's hashes do not settle it. Git itself would run filters. */
import { readFileSync, statSync } from 'node:fs';
import { contentHash, resolveInside } from 'spangraph/plugin';
import type { IndexedFile, Project } from 'spangraph/tool';
import type { SameContent } from './files.js';

const MAX_UNREAD_BYTES = 1 << 20;
const SHA256_LENGTH = 64;
const known = new WeakMap<Project, Map<string, { stamp: string; ids: readonly string[] }>>();

/** As it is, and as git would store it after converting line ends. None, if it cannot or should not be read. */
function blobIdsOf(project: Project, file: IndexedFile, algorithm: 'sha1' | 'sha256'): string[] {
  // A file that a reader took and did not read is a secret or media.
  if (!file.hash && (file.skipped || file.language)) return [];
  try {
    const path = resolveInside(project.root, file.path);
    if (!file.hash && statSync(path).size > MAX_UNREAD_BYTES) return [];
    const bytes = readFileSync(path);
    const converted = Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
    return [contentHash(bytes, algorithm), contentHash(converted, algorithm)];
  } catch {
    return [];
  }
}

export function sameAsWorking(project: Project): SameContent {
  const byPath = known.get(project) ?? new Map();
  known.set(project, byPath);
  return (before, after) => {
    // A file that was just written has no stamp to go by.
    if (!after.stamp || byPath.get(after.path)?.stamp !== after.stamp) {
      const ids = blobIdsOf(project, after, before.stamp.length === SHA256_LENGTH ? 'sha256' : 'sha1');
      byPath.set(after.path, { stamp: after.stamp, ids });
    }
    const { ids } = byPath.get(after.path);
    return ids.length === 0 ? !before.hash && !after.hash : ids.includes(before.stamp);
  };
}
