/** The places that a bare specifier may stand for, by tsconfig's `paths`, a bundler's aliases or an import map. */
import { type Linker, operand } from 'spangraph/language';
import { folderOf, foldersAbove, isInside, joinPath } from 'spangraph/plugin';
import { ALIAS_SCOPE, Member } from '../names.js';
import { denoConfig, type Json, objectOf, packageAt, packageFolderOf, readJson, stringsOf } from './manifests.js';
import { type CompilerOptions, configuredPath } from './tsconfig.js';

interface Alias {
  /** A name that stands for itself and all below it, or with `$` at its end for itself alone. '' fits any specifier. */
  readonly find: string;
  readonly target: string;
  /** The folder of its config. */
  readonly folder: string;
  /** The folder whose files it holds for. */
  readonly root: string;
}

/** The paths that the most specific pattern of `paths` gives. */
export function mappedPaths(specifier: string, { paths = {}, baseUrl, pathsFolder, configDir }: CompilerOptions) {
  const matches = Object.keys(paths).flatMap((pattern) => {
    const [prefix = '', suffix] = pattern.split('*');
    if (suffix === undefined) return pattern === specifier ? [{ pattern, rank: Infinity, star: '' }] : [];
    const fits = specifier.startsWith(prefix) && specifier.endsWith(suffix);
    const star = specifier.slice(prefix.length, specifier.length - suffix.length);
    return fits ? [{ pattern, rank: prefix.length, star }] : [];
  });
  const [best] = matches.sort((a, b) => b.rank - a.rank);
  const targets = best ? stringsOf(paths[best.pattern]).map((target) => target.replace('*', () => best.star)) : [];
  return {
    paths: targets.map((target) => configuredPath(target, baseUrl ?? pathsFolder ?? '', configDir)),
    isCatchAll: best?.rank === 0,
  };
}

/** The aliases of Babel's module resolver, where its config is JSON. */
function babelAliases(folder: string, linker: Linker): Alias[] {
  const config =
    readJson(joinPath(folder, '.babelrc'), linker) ??
    readJson(joinPath(folder, 'babel.config.json'), linker) ??
    objectOf(packageAt(folder, linker)?.babel);
  const plugin = [config.plugins].flat().find((one) => Array.isArray(one) && /module-resolver$/.test(String(one[0])));
  const { alias, root } = objectOf(objectOf(plugin)[1]);
  const entries = [...Object.entries(objectOf(alias)), ['', root] as const];
  return entries.flatMap(([find, targets]) =>
    stringsOf(targets).map((target) => ({ find, target, folder, root: folder })),
  );
}

/** The aliases that hold in a folder: those of the nearest config first, and among them the longest name. */
function aliasesAround(file: string, linker: Linker): readonly Alias[] {
  const read = () => {
    const declared = linker.lookup(ALIAS_SCOPE, Member.Alias).map(({ file: { path }, type }) => ({
      find: type.name.replace(/\/\*?$/, ''),
      target: operand(type).name.replace(/\*$/, ''),
      folder: folderOf(path),
      root: packageFolderOf(path, linker),
    }));
    const nearness = ({ folder, root }: Alias) => (isInside(file, folder) ? folder : root).length;
    return [...declared, ...babelAliases(packageFolderOf(file, linker), linker)]
      .filter(({ root }) => isInside(file, root))
      .sort((a, b) => nearness(b) - nearness(a) || b.find.length - a.find.length);
  };
  return linker.memo(folderOf(file), 'js aliases', read, []);
}

/** What a specifier adds to an alias's name, if it starts with it. */
function restAfter(find: string, specifier: string): string | undefined {
  if (specifier === find || `${specifier}$` === find) return '';
  if (find === '') return specifier;
  return specifier.startsWith(`${find}/`) ? specifier.slice(find.length + 1) : undefined;
}

/** The paths that bundlers' aliases give. A config may start them from its own folder, or from that of its package. */
export function aliasedPaths(specifier: string, from: string, linker: Linker) {
  return aliasesAround(from, linker).flatMap(({ find, target, folder, root }) => {
    const rest = restAfter(find, specifier);
    if (rest === undefined) return [];
    return [...new Set([folder, root])].map((start) => ({
      path: joinPath(start || '.', target, rest),
      namesFolder: find !== '' && linker.hasFolder(joinPath(start || '.', target)),
    }));
  });
}

function entryOf(imports: Json, specifier: string): string | undefined {
  const [key] = Object.keys(imports)
    .filter((one) => specifier === one || specifier.startsWith(one.endsWith('/') ? one : `${one}/`))
    .sort((a, b) => b.length - a.length);
  const [target] = key === undefined ? [] : stringsOf(imports[key]);
  return target && target + specifier.slice(key?.length);
}

/** What Deno's import map makes of a specifier: a path in the repository, or the specifier of a dependency. */
export function throughImportMap(specifier: string, from: string, linker: Linker) {
  const read = () =>
    foldersAbove(from).flatMap((folder) => {
      const config = denoConfig(folder, linker);
      if (!config) return [];
      const [path] = stringsOf(config.importMap).map((name) => joinPath(folder, name));
      const map = path === undefined ? config : readJson(path, linker);
      return [{ folder: path === undefined ? folder : folderOf(path), imports: objectOf(map?.imports) }];
    });
  for (const { folder, imports } of linker.memo(folderOf(from), 'js import maps', read, [])) {
    const target = entryOf(imports, specifier);
    if (target !== undefined)
      return target.startsWith('.') ? { path: joinPath(folder, target) } : { specifier: target };
  }
  return undefined;
}
