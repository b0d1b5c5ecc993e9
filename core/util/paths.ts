/** Paths inside a project: relative, with forward slashes, and '' for the root folder. */
import { posix } from 'node:path';

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The lower-case extension with its dot, or ''. */
export function extensionOf(path: string): string {
  return posix.extname(path).toLowerCase();
}

export function joinPath(...parts: string[]): string {
  const joined = posix.join(...parts).replace(/\/$/, '');
  return joined === '.' ? '' : joined;
}

/** The folders around `path`, nearest first, ending with the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let folder = folderOf(path); folder !== ''; folders.push(folder)) folder = folderOf(folder);
  return folders;
}

export function isInside(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** How many leading folders two paths share. */
export function sharedDepth(a: string, b: string): number {
  let depth = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === '/') depth++;
  return depth;
}
