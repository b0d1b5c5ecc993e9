/** Finds the file that a dotted name means, from the layout of the repository and its manifests. */
import {
  external,
  type LinkedFile,
  type Linker,
  MISSING,
  type ScopeValue,
  scopeOf,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { fileNameOf, folderOf, foldersAbove, isInside, joinPath } from 'spangraph/plugin';
import { STANDARD_MODULES } from '../standard-names.js';
import { Scopes } from '../vocabulary.js';
import { PROJECT_FILES, placesOf, projectsOf } from './projects.js';

const SOURCE_FOLDERS = ['src', 'lib'];
/** Starts the scope key of a package that has no `__init__.py`. */
const NAMESPACE = 'python:namespace:';

/** The module or regular package at a path without an extension. A stub only adds what its source lacks. */
function fileModule(linker: Linker, base: string): ScopeValue | undefined {
  for (const stem of [joinPath(base, '__init__'), base]) {
    const paths = [`${stem}.py`, `${stem}.pyi`].filter((path) => linker.hasFile(path));
    if (paths.length > 0) return scopeOf(paths, paths[0]);
  }
  return undefined;
}

function moduleAt(linker: Linker, base: string): ScopeValue | undefined {
  return fileModule(linker, base) ?? (base === '' || linker.hasFolder(base) ? scopeOf([NAMESPACE + base]) : undefined);
}

/** The folder of a package, or undefined for any other scope. */
export function packageFolder({ path, keys: [key] }: ScopeValue): string | undefined {
  if (key?.startsWith(NAMESPACE)) return key.slice(NAMESPACE.length);
  return path && fileNameOf(path).startsWith('__init__.') ? folderOf(path) : undefined;
}

export function submodule(linker: Linker, folder: string, name: string): Value | undefined {
  return moduleAt(linker, joinPath(folder, name)) ?? compiledModule(linker, joinPath(folder, name));
}

/** An extension module is built from a source that we do not read. */
function compiledModule(linker: Linker, base: string): Value | undefined {
  return ['.pyx', '.c', '.cpp'].some((extension) => linker.hasFile(base + extension)) ? UNKNOWN : undefined;
}

function isPackage(linker: Linker, folder: string): boolean {
  return linker.hasFile(joinPath(folder, '__init__.py'));
}

/** The folders that may be on `sys.path` for a file, nearest first. */
function rootsOf(linker: Linker, path: string): { outer: string[]; inner: string[] } {
  const above = foldersAbove(path);
  const topPackage = above.findLastIndex((folder) => folder !== '' && isPackage(linker, folder));
  const sourcesIn = (folder: string) =>
    SOURCE_FOLDERS.map((name) => joinPath(folder, name)).filter(
      (one) => linker.hasFolder(one) && !isPackage(linker, one),
    );
  return {
    outer: above.slice(topPackage + 1).flatMap((folder) => [folder, ...sourcesIn(folder)]),
    // A folder of scripts inside a package. What it holds never hides the standard library.
    inner: above.slice(0, topPackage + 1).filter((folder) => !isPackage(linker, folder)),
  };
}

/** The folders, anywhere in the repository, that hold a top-level package of this name. */
function homesOf(linker: Linker, name: string): string[] {
  const homes = linker.lookup(Scopes.Packages, name).map(({ file }) => folderOf(folderOf(file.path)));
  return homes.filter((home) => !isPackage(linker, home));
}

function isProject(linker: Linker, folder: string): boolean {
  return PROJECT_FILES.some((name) => linker.hasFile(joinPath(folder, name)));
}

/** Whether a project, as in a monorepo, installs the packages in this folder. */
function isProjectRoot(linker: Linker, folder: string): boolean {
  if (isProject(linker, folder)) return true;
  return !/^(tests?|examples?|docs?)$/.test(fileNameOf(folder)) && isProject(linker, folderOf(folder));
}

function holdsModules(linker: Linker, folder: string): boolean {
  return !isProject(linker, folder) && linker.filesIn(folder).some((path) => path.endsWith('.py'));
}

/** A module that one of the repository's projects installs. Several projects may each hold part of a namespace. */
export function installedModule(specifier: string, linker: Linker): Value | undefined {
  const places = placesOf(specifier, linker);
  // A project's loose scripts, such as `setup.py`, are not installed.
  const modules = places.flatMap((base) => fileModule(linker, base) ?? []);
  const installed = modules.filter(
    (one) => packageFolder(one) !== undefined || !isProject(linker, folderOf(one.path ?? '')),
  );
  if (installed.length > 0) return installed.length === 1 ? installed[0] : UNKNOWN;
  const portions = places.filter((base) => specifier.includes('.') && holdsModules(linker, base));
  return portions.length > 0 ? scopeOf(portions.map((base) => NAMESPACE + base)) : undefined;
}

/** A submodule that a namespace package has in another of the repository's projects. */
export function sharedSubmodule(folder: string, name: string, linker: Linker): Value | undefined {
  const holders = projectsOf(linker).flatMap(({ packageFolders }) => packageFolders);
  const roots = holders.filter((one) => !one.name && isInside(folder, one.folder)).map((one) => one.folder);
  const [root] = roots.sort((a, b) => b.length - a.length);
  const dotted = folder.slice(root ? root.length + 1 : 0).replaceAll('/', '.');
  return root === undefined || !dotted ? undefined : installedModule(`${dotted}.${name}`, linker);
}

function resolveAbsolute(specifier: string, from: LinkedFile, linker: Linker): Value {
  const names = specifier.split('.');
  const top = names[0] ?? '';
  const isStandard = STANDARD_MODULES.has(top);
  const { outer, inner } = linker.memo(from, 'roots', () => rootsOf(linker, from.path), { outer: [], inner: [] });
  const homes = isStandard ? [] : homesOf(linker, top);
  const projects = homes.filter((home) => isProjectRoot(linker, home));
  const roots = isStandard ? outer : [...inner, ...outer, ...(projects.length === 1 ? projects : [])];

  for (const root of roots) {
    const first = fileModule(linker, joinPath(root, top));
    // A script that is named after the package that it imports does not mean itself.
    if (!first || (packageFolder(first) === undefined && (first.path === from.path || names.length > 1))) continue;
    return submodule(linker, root, names.join('/')) ?? installedModule(specifier, linker) ?? MISSING;
  }
  // Any folder can be a namespace package, so it counts only if Python files lie where the name leads.
  for (const root of isStandard ? [] : roots) {
    const base = joinPath(root, ...names);
    const found = moduleAt(linker, base);
    if (found?.path === from.path) continue;
    if (found && (found.path || holdsModules(linker, base))) return found;
  }
  if (isStandard) return external({ package: top, path: specifier, isStandard });
  const installed = installedModule(specifier, linker);
  if (installed && !(installed.kind === 'scope' && installed.path === from.path)) return installed;
  // A package that only a changed `sys.path` could reach may or may not be the one meant.
  const isNearby = homes.some((home) => isInside(home, folderOf(from.path)));
  const isOwnName = projectsOf(linker).some(({ name }) => name === top);
  return isNearby || isOwnName || projects.length > 1
    ? UNKNOWN
    : external({ package: top, path: specifier, isStandard });
}

export function resolveModule(specifier: string, from: LinkedFile, linker: Linker): Value {
  const name = specifier.replace(/^\.+/, '');
  const dots = specifier.length - name.length;
  if (dots === 0) return resolveAbsolute(specifier, from, linker);
  const folder = foldersAbove(from.path)[dots - 1];
  if (folder === undefined) return UNKNOWN;
  return submodule(linker, folder, name.replaceAll('.', '/')) ?? MISSING;
}
