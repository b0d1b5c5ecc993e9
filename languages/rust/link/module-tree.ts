/** Which module loads a file, and so which crate it is in. */

import type { LinkedDeclaration, Linker } from 'spangraph/language';
import { folderOf, joinPath } from 'spangraph/plugin';
import { Index } from '../vocabulary.js';
import { libraryRoot, packageOf } from './cargo.js';

export function firstFile(paths: string, linker: Linker): string | undefined {
  return paths.split('\n').find((path) => linker.hasFile(path));
}

/** The `mod` item that loads a file. */
function loaderOf(path: string, linker: Linker): LinkedDeclaration | undefined {
  return linker
    .lookup(Index.Parents, path)
    .find(({ file, type }) => file.path !== path && firstFile(type.name, linker) === path);
}

/** The `mod` items from a file up to its crate's root. */
export function loadersOf(path: string, linker: Linker): readonly LinkedDeclaration[] {
  const climb = () => {
    const loaders: LinkedDeclaration[] = [];
    let loader = loaderOf(path, linker);
    while (loader && !loaders.includes(loader)) {
      loaders.push(loader);
      loader = loaderOf(loader.file.path, linker);
    }
    return loaders;
  };
  return linker.memo(path, 'rust loaders', climb, []);
}

/** A source file that no visible `mod` loads, perhaps because a macro does, still belongs to its package's crate. */
export function crateRootOf(path: string, linker: Linker): string {
  const top = loadersOf(path, linker).at(-1)?.file.path ?? path;
  const manifest = packageOf(top, linker);
  if (!manifest || /(^|\/)(main|lib|build)\.rs$|\/bin\/[^/]+$/.test(top)) return top;
  const library = libraryRoot(manifest);
  const sources = folderOf(library);
  if (!top.startsWith(`${sources}/`) || linker.lookup(top, 'main').length > 0) return top;
  return [library, joinPath(sources, 'main.rs')].find((root) => linker.hasFile(root)) ?? top;
}

/** The scope key of the module around a module or a block. */
export function parentOf(key: string, linker: Linker): string | undefined {
  const cut = key.lastIndexOf('::');
  if (cut < 0) return loadersOf(key, linker)[0]?.members;
  const parent = key.slice(0, cut);
  return parent.endsWith('}') ? parentOf(parent, linker) : parent;
}

export function isWithin(key: string, ancestor: string, linker: Linker): boolean {
  if (key === ancestor || key.startsWith(`${ancestor}::`)) return true;
  const loaders = loadersOf(key.split('::', 1)[0] ?? key, linker);
  return loaders.some(({ members }) => members === ancestor || members.startsWith(`${ancestor}::`));
}
