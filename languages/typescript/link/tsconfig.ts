/** Reads tsconfig.json and jsconfig.json, with the configs that they extend and refer to. */
import type { Linker } from 'spangraph/language';
import { folderOf, foldersAbove, isInside, joinPath } from 'spangraph/plugin';
import { type Json, objectOf, readJson, splitSpecifier, stringsOf } from './manifests.js';
import { localPackage } from './workspaces.js';

/** Folders are relative to the repository. */
export interface CompilerOptions {
  /** The folder of the config itself, not of one that it extends. */
  readonly configDir: string;
  readonly baseUrl: string | undefined;
  readonly outDir: string | undefined;
  readonly rootDir: string | undefined;
  readonly rootDirs: readonly string[];
  readonly paths: Json | undefined;
  /** The folder of the config that gave `paths`. */
  readonly pathsFolder: string | undefined;
  readonly customConditions: readonly string[];
  readonly moduleSuffixes: readonly string[];
  /** The folders and files that `include` and `files` start from. */
  readonly covers: readonly string[];
}

/** Each setting, with the folder of the config that gave it. */
type Settings = ReadonlyMap<string, { readonly value: unknown; readonly folder: string }>;

const CONFIG_DIR = /^\$\{configDir\}/;

export function configuredPath(written: string, folder: string, configDir: string): string {
  return CONFIG_DIR.test(written) ? joinPath(configDir, written.replace(CONFIG_DIR, '.')) : joinPath(folder, written);
}

function configAt(path: string, linker: Linker): string | undefined {
  return [path, `${path}.json`, joinPath(path, 'tsconfig.json')].find((candidate) => readJson(candidate, linker));
}

function extendedPath(specifier: string, from: string, linker: Linker): string | undefined {
  if (specifier.startsWith('.')) return configAt(joinPath(folderOf(from), specifier), linker);
  const [name, subpath] = splitSpecifier(specifier);
  const folder = localPackage(name, from, linker);
  return folder === undefined ? undefined : configAt(joinPath(folder, subpath), linker);
}

function settingsOf(path: string, linker: Linker): Settings {
  const read = (): Settings => {
    const { extends: bases, compilerOptions: own, include, files } = readJson(path, linker) ?? {};
    const inherited = stringsOf(bases)
      .flatMap((specifier) => extendedPath(specifier, path, linker) ?? [])
      .flatMap((base) => [...settingsOf(base, linker)]);
    const given = Object.entries({ ...objectOf(own), include, files }).filter(([, value]) => value !== undefined);
    return new Map([...inherited, ...given.map(([key, value]) => [key, { value, folder: folderOf(path) }] as const)]);
  };
  return linker.memo(path, 'js settings', read, new Map());
}

export function compilerOptions(path: string, linker: Linker): CompilerOptions {
  const settings = settingsOf(path, linker);
  const configDir = folderOf(path);
  const texts = (key: string) => stringsOf(settings.get(key)?.value);
  const places = (key: string) =>
    texts(key).map((text) => configuredPath(text, settings.get(key)?.folder ?? '', configDir));
  const paths = settings.get('paths');
  const listsFiles = settings.has('include') || settings.has('files');
  return {
    configDir,
    baseUrl: places('baseUrl')[0],
    outDir: places('outDir')[0],
    rootDir: places('rootDir')[0],
    rootDirs: places('rootDirs'),
    paths: paths && objectOf(paths.value),
    pathsFolder: paths?.folder,
    customConditions: texts('customConditions'),
    moduleSuffixes: texts('moduleSuffixes'),
    covers: listsFiles
      ? [...places('include'), ...places('files')].map((glob) => glob.replace(/(^|\/)[^/]*[*?].*/, ''))
      : [configDir],
  };
}

/** The options that may govern a file: those of the nearest config, and of the configs that it refers to for that file. */
export function optionsAround(file: string, linker: Linker): readonly CompilerOptions[] {
  const read = () => {
    const path = foldersAbove(file)
      .flatMap((folder) => [joinPath(folder, 'tsconfig.json'), joinPath(folder, 'jsconfig.json')])
      .find((candidate) => readJson(candidate, linker));
    if (!path) return [];
    const referenced = [readJson(path, linker)?.references]
      .flat()
      .flatMap((reference) => stringsOf(objectOf(reference).path))
      .flatMap((target) => configAt(joinPath(folderOf(path), target), linker) ?? [])
      .map((config) => compilerOptions(config, linker))
      .filter(
        ({ configDir, covers }) => configDir === folderOf(path) || covers.some((top) => isInside(folderOf(file), top)),
      );
    return [compilerOptions(path, linker), ...referenced];
  };
  return linker.memo(folderOf(file), 'js configs', read, []);
}
