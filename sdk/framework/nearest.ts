import type { LinkedDeclaration, LinkedFile } from '../../core/link/values.js';
import { foldersAbove, isInside } from '../../core/util/paths.js';

/** Those in the innermost folder around a file that holds any. Each application in a repository may have its own. */
export function nearestTo({ path }: LinkedFile, found: readonly LinkedDeclaration[]): LinkedDeclaration[] {
  for (const folder of found.length > 0 ? foldersAbove(path) : []) {
    const within = found.filter(({ file }) => isInside(file.path, folder));
    if (within.length > 0) return within;
  }
  return [];
}
