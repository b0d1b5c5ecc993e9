/** Which file a URI names, and which top-level names a library sees through imports, exports and parts. */
import {
  BUILTIN,
  type External,
  external,
  isCapitalized,
  type LinkedDeclaration,
  type Linker,
  type MemberQuery,
  MISSING,
  scopeOf,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { append, folderOf, foldersAbove, isInside, joinPath } from 'spangraph/plugin';
import { DIRECTIVES, type Directive, GLOBAL, type NameFilter, PARTS } from './names.js';

const ALL: NameFilter = { hide: [] };
/** Exports that form cycles with ever new filters stop here. */
const MAX_ROUTES = 8;

/** What some imports bring: libraries by path, and those outside the repository, each with the names let through. */
interface Namespace {
  readonly libraries: Map<string, NameFilter[]>;
  readonly foreign: { readonly library: Value; readonly filter: NameFilter }[];
}

/** The folders of the repository's packages, by the name in their pubspec. */
function packagesOf(linker: Linker): ReadonlyMap<string, string[]> {
  const read = () => {
    const packages = new Map<string, string[]>();
    for (const path of linker.filesNamed('pubspec.yaml')) {
      const name = /^name:\s*["']?(\w+)/m.exec(linker.readManifest(path) ?? '')?.[1];
      if (name) append(packages, name, folderOf(path));
    }
    return packages;
  };
  return linker.memo(GLOBAL, 'packages', read, new Map());
}

export function resolveUri(uri: string, from: string, linker: Linker): Value {
  if (uri.startsWith('dart:')) return external({ package: uri, path: uri, isStandard: true });
  const [, name, rest = ''] = /^package:(\w+)\/(.*)/.exec(uri) ?? [];
  let paths = [joinPath(folderOf(from), uri)];
  if (name) {
    const folders = packagesOf(linker).get(name);
    if (!folders) return external({ package: name, path: name, isStandard: false });
    // Of packages with one name, a file uses the one that shares the most folders with it.
    const above = foldersAbove(from);
    const distance = (folder: string) => above.findIndex((outer) => isInside(folder, outer));
    paths = folders.toSorted((a, b) => distance(a) - distance(b)).map((folder) => joinPath(folder, 'lib', rest));
  }
  const path = paths.find((one) => linker.hasFile(one));
  // An absent file is most often one that a build generates.
  return path ? scopeOf([], path) : UNKNOWN;
}

/** The path of the library that a file is, or is a part of. */
export function libraryOf(linker: Linker, path: string): string {
  return linker.lookup(PARTS, path)[0]?.file.path ?? path;
}

function directivesOf(linker: Linker, path: string): readonly Directive[] {
  const read = () => linker.lookup(DIRECTIVES, path).map(({ tag }) => JSON.parse(tag) as Directive);
  return linker.memo(path, 'dart directives', read, []);
}

function lets({ show, hide }: NameFilter, name: string): boolean {
  return (show?.includes(name) ?? true) && !hide.includes(name);
}

function both(a: NameFilter, b: NameFilter): NameFilter {
  if (!b.show && b.hide.length === 0) return a;
  return { show: (a.show ?? b.show)?.filter((name) => lets(a, name) && lets(b, name)), hide: [...a.hide, ...b.hide] };
}

function gather(linker: Linker, library: string, prefix: string): Namespace {
  const namespace: Namespace = { libraries: new Map(), foreign: [] };
  const imports = directivesOf(linker, library).filter((one) => !one.isExport && one.prefix === prefix);
  const pending = imports.map((directive) => ({ directive, from: library, outer: ALL }));
  for (const { directive, from, outer } of pending) {
    const filter = both(outer, directive);
    const target = resolveUri(directive.uri, from, linker);
    if (target.kind !== 'scope' || !target.path) {
      namespace.foreign.push({ library: target, filter });
      continue;
    }
    const { path } = target;
    const routes = namespace.libraries.get(path) ?? [];
    if (routes.includes(ALL) || routes.includes(filter) || routes.length >= MAX_ROUTES) continue;
    append(namespace.libraries, path, filter);
    for (const next of directivesOf(linker, path))
      if (next.isExport) pending.push({ directive: next, from: path, outer: filter });
  }
  return namespace;
}

function namespaceOf(linker: Linker, library: string, prefix: string): Namespace {
  const empty = { libraries: new Map(), foreign: [] };
  return linker.memo(library, `dart imports ${prefix}`, () => gather(linker, library, prefix), empty);
}

function isImported(linker: Linker, { libraries }: Namespace, { file }: LinkedDeclaration, name: string): boolean {
  if (name.startsWith('_')) return false;
  return libraries.get(libraryOf(linker, file.path))?.some((filter) => lets(filter, name)) ?? false;
}

/** Whether a file may use the extension that an entry of the index belongs to. An import with a prefix brings it too. */
export function seesExtension(linker: Linker, path: string, entry: LinkedDeclaration): boolean {
  const library = libraryOf(linker, path);
  if (entry.file.isPrelude || libraryOf(linker, entry.file.path) === library) return true;
  const prefixes = new Set(directivesOf(linker, library).map(({ prefix }) => prefix));
  return [...prefixes].some((prefix) => isImported(linker, namespaceOf(linker, library, prefix), entry, entry.tag));
}

/** A name that no file of the repository offers. It is a package's if an import shows it, or if only one may hold it. */
function foreignName({ foreign }: Namespace, name: string, isPrefixed: boolean): Value {
  const offers = foreign.filter(({ filter }) => lets(filter, name));
  const named = offers.find(({ filter }) => filter.show) ?? (isPrefixed && offers.length === 1 ? offers[0] : undefined);
  if (named?.library.kind === 'external') {
    const library: External = named.library;
    return { ...library, path: `${library.path}.${name}` };
  }
  if (offers.some(({ library }) => library.kind === 'unknown') || name.startsWith('_$')) return UNKNOWN;
  // The prelude lists all functions of `dart:core`, but not all its classes.
  const mayBeForeign = !name.startsWith('_') && (offers.length > 0 || isCapitalized(name));
  return mayBeForeign ? { ...BUILTIN, path: name } : MISSING;
}

/** A top-level name as a file sees it, bare or after an import's `prefix`. */
export function topLevelName(linker: Linker, { name, space, site }: MemberQuery, prefix: string): Value {
  const library = libraryOf(linker, site.file.path);
  const all = linker.lookup(GLOBAL, name).filter((declaration) => declaration.space & space);
  const own = prefix ? [] : all.filter(({ file }) => libraryOf(linker, file.path) === library);
  if (own.length > 0) return linker.valueFrom(own, space);
  if (!prefix && directivesOf(linker, library).some((one) => one.prefix === name)) return scopeOf([GLOBAL, name]);
  const namespace = namespaceOf(linker, library, prefix);
  const shown = name.replace(/=$/, '');
  const found = all.find((one) => isImported(linker, namespace, one, shown)) ?? all.find(({ file }) => file.isPrelude);
  return found ? linker.valueFrom([found], space) : foreignName(namespace, name, prefix !== '');
}
