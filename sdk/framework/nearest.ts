import type { LinkedDeclaration, LinkedFile } from '../../core/link/values.js';
import { foldersAbove, isInside } from '../../core/util/paths.js';

/** The declarations in the nearest folder above a file that has any, since each application may have its own. */
export function nearestTo({ path }: LinkedFile, found: readonly LinkedDeclaration[]): LinkedDeclaration[] {
  for (const folder of found.length > 0 ? foldersAbove(path) : []) {
    const within = found.filter(({ file }) => isInside(file.path, folder));
    if (within.length > 0) return within;
  }
  return [];
}
