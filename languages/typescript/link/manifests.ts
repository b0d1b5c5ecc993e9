/** Reads package.json, tsconfig.json and workspace lists. Any of them may be malformed, so every field is checked. */
import { parse } from 'jsonc-parser';
import type { Linker } from 'spangraph/language';
import { append, folderOf, foldersAbove, isInside, joinPath } from 'spangraph/plugin';

export type Json = Readonly<Record<string, unknown>>;

export interface CompilerOptions {
  readonly baseUrl?: string;
  readonly outDir?: string;
  readonly rootDir?: string;
  readonly paths?: Json;
  /** The folder of the config that gave `paths`. */
  readonly pathsFolder?: string;
}

function objectOf(value: unknown): Json {
  return typeof value === 'object' && value !== null ? (value as Json) : {};
}

export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}

export function readJson(path: string, linker: Linker): Json | undefined {
  const read = () => {
    const text = linker.readManifest(path);
    return text === undefined ? undefined : objectOf(parse(text, [], { allowTrailingComma: true }));
  };
  return linker.memo(path, 'js json', read, undefined);
}

export function packageAt(folder: string, linker: Linker): Json | undefined {
  return readJson(joinPath(folder, 'package.json'), linker);
}

/** A specifier's package name, and the rest of it. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const parts = specifier.split('/');
  const length = specifier.startsWith('@') ? 2 : 1;
  return [parts.slice(0, length).join('/'), parts.slice(length).join('/')];
}

function globPattern(glob: string): RegExp {
  const escaped = glob.replace(/[.+?^${}()|[\]\\]/g, '\\$&');
  return new RegExp(`^${escaped.replace(/\*+/g, (stars) => (stars.length > 1 ? '.*' : '[^/]*'))}$`);
}

function workspaceGlobs(folder: string, linker: Linker): RegExp[] {
  const read = () => {
    const { workspaces } = packageAt(folder, linker) ?? {};
    const pnpm = linker.readManifest(joinPath(folder, 'pnpm-workspace.yaml')) ?? '';
    return [
      ...stringsOf(objectOf(workspaces).packages ?? workspaces),
      ...stringsOf(readJson(joinPath(folder, 'lerna.json'), linker)?.packages),
      ...Array.from(pnpm.matchAll(/^[ \t]*-[ \t]*['"]?([^'"\s#]+)/gm), (match) => match[1] ?? ''),
    ]
      .filter((glob) => glob.split('*').length < 8)
      .map((glob) => globPattern(joinPath(folder, glob)));
  };
  return linker.memo(folder, 'js workspaces', read, []);
}

/** The folders of the repository's packages, by name. */
function packagesByName(linker: Linker): ReadonlyMap<string, string[]> {
  const read = () => {
    const folders = new Map<string, string[]>();
    for (const path of linker.filesNamed('package.json')) {
      const name = readJson(path, linker)?.name;
      if (typeof name === 'string') append(folders, name, folderOf(path));
    }
    return folders;
  };
  return linker.memo('', 'js packages', read, new Map());
}

/** The folder of the repository's own package of this name. A namesake among fixtures does not count. */
export function localPackage(name: string, from: string, linker: Linker): string | undefined {
  for (const folder of foldersAbove(from)) {
    const manifest = packageAt(folder, linker);
    if (manifest?.name === name) return folder;
    const [range = ''] = stringsOf(objectOf(manifest?.dependencies)[name] ?? objectOf(manifest?.devDependencies)[name]);
    const linked = /^(?:file|link|portal):(.*)/.exec(range)?.[1];
    if (linked !== undefined && packageAt(joinPath(folder, linked), linker)) return joinPath(folder, linked);
  }
  const isMember = (folder: string) =>
    foldersAbove(folder).some(
      (root) => isInside(from, root) && workspaceGlobs(root, linker).some((glob) => glob.test(folder)),
    );
  return packagesByName(linker).get(name)?.find(isMember);
}

function configPath(specifier: string, from: string, linker: Linker): string | undefined {
  const [name, subpath] = splitSpecifier(specifier);
  const isRelative = specifier.startsWith('.');
  const folder = isRelative ? folderOf(from) : localPackage(name, from, linker);
  if (folder === undefined) return undefined;
  const path = joinPath(folder, isRelative ? specifier : subpath);
  return [path, `${path}.json`, joinPath(path, 'tsconfig.json')].find((candidate) => readJson(candidate, linker));
}

/** A config's options, with those that it extends. Folders are relative to the repository. */
export function compilerOptions(path: string, linker: Linker): CompilerOptions {
  const read = (): CompilerOptions => {
    const config = readJson(path, linker) ?? {};
    const folder = folderOf(path);
    const options: Record<string, unknown> = {};
    for (const specifier of stringsOf(config.extends)) {
      const base = configPath(specifier, path, linker);
      if (base) Object.assign(options, compilerOptions(base, linker));
    }
    const own = objectOf(config.compilerOptions);
    for (const key of ['baseUrl', 'outDir', 'rootDir']) {
      for (const value of stringsOf(own[key])) options[key] = joinPath(folder, value);
    }
    return own.paths ? { ...options, paths: objectOf(own.paths), pathsFolder: folder } : options;
  };
  return linker.memo(path, 'js options', read, {});
}

/** The options that may govern a file: those of the nearest config, and of the configs beside it that it refers to. */
export function optionsAround(file: string, linker: Linker): CompilerOptions[] {
  const read = () => {
    const path = foldersAbove(file)
      .flatMap((folder) => [joinPath(folder, 'tsconfig.json'), joinPath(folder, 'jsconfig.json')])
      .find((candidate) => readJson(candidate, linker));
    if (!path) return [];
    const referenced = [readJson(path, linker)?.references]
      .flat()
      .flatMap((reference) => stringsOf(objectOf(reference).path))
      .map((target) => joinPath(folderOf(path), target))
      .filter((target) => folderOf(target) === folderOf(path) && target.endsWith('.json'));
    return [path, ...referenced].map((config) => compilerOptions(config, linker));
  };
  return linker.memo(folderOf(file), 'js configs', read, []);
}
