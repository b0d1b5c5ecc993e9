/** The one check between a path and the disk: nothing outside the project is read, whatever symlinks say. */
import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { UserError } from '../util/errors.js';

/** The real path, even of something that does not exist yet. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

/** The project-relative form of `path` with symlinks resolved, or undefined if that is outside `root`. */
export function relativeInside(root: string, path: string): string | undefined {
  const inside = relative(root, realPath(resolve(root, path)));
  const isOutside = inside === '..' || inside.startsWith(`..${sep}`) || isAbsolute(inside);
  return isOutside ? undefined : inside.split(sep).join('/');
}

/** The absolute, real path of something in the project. */
export function resolveInside(root: string, path: string): string {
  const inside = relativeInside(root, path);
  if (inside === undefined) throw new UserError(`${path} leads outside the project ${root}; name a path inside it`);
  return join(root, inside);
}
