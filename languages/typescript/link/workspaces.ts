/** Finds the repository's own packages: the members of npm, Yarn, pnpm, Lerna and Deno workspaces. */
import { createRequire } from 'node:module';
import type { Linker } from 'spangraph/language';
import { append, fileNameOf, folderOf, foldersAbove, isInside, joinPath } from 'spangraph/plugin';
import { DENO_CONFIGS, denoConfig, objectOf, packageAt, rangeIn, readJson, stringsOf } from './manifests.js';

/** Linking cannot wait for an import, and most repositories need neither library. */
const require = createRequire(import.meta.url);
/** Matching a glob with more wildcards than this may take too long. */
const MAX_STARS = 6;

function pnpmGlobs(folder: string, linker: Linker): string[] {
  const text = linker.readManifest(joinPath(folder, 'pnpm-workspace.yaml'));
  if (text === undefined) return [];
  const { parseDocument, isSeq } = require('yaml') as typeof import('yaml');
  const packages = parseDocument(text).get('packages');
  return isSeq(packages) ? stringsOf(packages.toJSON()) : [];
}

/** Tells whether a folder, relative to `root`, is a member of the workspace there. */
function membership(root: string, linker: Linker): (folder: string) => boolean {
  const isNone = () => false;
  const read = () => {
    const { workspaces } = packageAt(root, linker) ?? {};
    const { workspace } = denoConfig(root, linker) ?? {};
    const globs = [
      ...stringsOf(objectOf(workspaces).packages ?? workspaces),
      ...stringsOf(objectOf(workspace).members ?? workspace),
      ...stringsOf(readJson(joinPath(root, 'lerna.json'), linker)?.packages),
      ...pnpmGlobs(root, linker),
    ].filter((glob) => glob.length < 1000 && glob.split('*').length <= MAX_STARS + 1);
    const listed = (isExcluded: boolean) =>
      globs
        .filter((glob) => glob.startsWith('!') === isExcluded)
        .flatMap((glob) => joinPath(glob.replace(/^!/, '')) || []);
    if (globs.length === 0) return isNone;
    const picomatch = require('picomatch') as typeof import('picomatch');
    return picomatch(listed(false), { ignore: listed(true), noextglob: true });
  };
  return linker.memo<(folder: string) => boolean>(root, 'js workspaces', read, isNone);
}

/** The folders of the repository's packages, by name. */
function packagesByName(linker: Linker): ReadonlyMap<string, string[]> {
  const read = () => {
    const folders = new Map<string, string[]>();
    for (const path of ['package.json', ...DENO_CONFIGS].flatMap((name) => linker.filesNamed(name))) {
      const isPackage = fileNameOf(path) === 'package.json';
      const name = (isPackage ? packageAt(folderOf(path), linker) : readJson(path, linker))?.name;
      if (typeof name === 'string') append(folders, name, folderOf(path));
    }
    return folders;
  };
  return linker.memo('', 'js packages', read, new Map());
}

/** The folder of the repository's own package of this name. A namesake among fixtures does not count. */
export function localPackage(name: string, from: string, linker: Linker): string | undefined {
  let ownName: string | undefined;
  for (const folder of foldersAbove(from)) {
    if (packageAt(folder, linker)?.name === name) return folder;
    const range = rangeIn(folder, name, linker) ?? '';
    const linked = /^(?:file:|link:|portal:|workspace:(?=\.))(.*)/.exec(range)?.[1];
    if (linked !== undefined && packageAt(joinPath(folder, linked), linker)) return joinPath(folder, linked);
    // A member may be given another name, as in `"short": "workspace:@acme/long@*"`.
    ownName ??= /^workspace:(.+)@/.exec(range)?.[1];
  }
  const isMember = (folder: string) =>
    foldersAbove(folder).some(
      (root) => isInside(from, root) && membership(root, linker)(folder.slice(root ? root.length + 1 : 0)),
    );
  return packagesByName(linker)
    .get(ownName ?? name)
    ?.find(isMember);
}
