/** Finds the file that an import specifier names, without node_modules and without a build. */
import { isBuiltin } from 'node:module';
import { exports as resolveExports, imports as resolveImports } from 'resolve.exports';
import { external, type LinkedFile, type Linker, MISSING, scopeOf, UNKNOWN, type Value } from 'spangraph/language';
import { folderOf, foldersAbove, isInside, joinPath } from 'spangraph/plugin';
import { DECLARATION_FILE, exportsOf, PACKAGE_PREFIX } from '../names.js';
import {
  type CompilerOptions,
  compilerOptions,
  type Json,
  localPackage,
  optionsAround,
  packageAt,
  splitSpecifier,
  stringsOf,
} from './manifests.js';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.cts', '.d.ts', '.vue', '.json'];
const COMPILED = /\.(?:d\.([cm]?)ts|([cm]?)jsx?)$/;
const BUILD_FOLDER = /^(?:dist|build|lib|out|esm?|cjs)(?:\/(?:esm?|cjs|types|lib|src))?\//;
/** Paths that a build is likely to make, so that their absence breaks nothing. */
const GENERATED = /\/(dist|build|out|node_modules|_*generated_*|\$types|\+types)([/.]|$)|\.(gen|generated)(\.|$)/;
const CONDITIONS = [['source', 'import'], ['require'], ['browser'], ['types']];
/** Aliases that frameworks set up in generated or executable config, with the folders that they stand for. */
const USUAL_ALIASES: readonly [string, string[]][] = [
  ['$lib/', ['src/lib']],
  ['@/', ['src', 'app', '']],
  ['~/', ['src', 'app', '']],
];

function firstFound<Item>(items: Iterable<Item>, find: (item: Item) => string | undefined): string | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

function fileAt(path: string, linker: Linker): string | undefined {
  const compiled = COMPILED.exec(path);
  const stem = compiled ? path.slice(0, compiled.index) : path;
  const flavour = compiled?.[1] ?? compiled?.[2] ?? '';
  const candidates = compiled
    ? [`${stem}.${flavour}ts`, `${stem}.tsx`, path, `${stem}.d.${flavour}ts`]
    : [path, ...EXTENSIONS.map((extension) => path + extension)];
  return candidates.find((candidate) => linker.hasFile(candidate));
}

function fileOrIndex(path: string, linker: Linker): string | undefined {
  return fileAt(path, linker) ?? fileAt(joinPath(path, 'index'), linker);
}

/** The source of a file that a package names, which is often a build's output and not in the repository. */
function sourceOf(folder: string, target: string, linker: Linker): string | undefined {
  const path = joinPath(folder, target);
  const present = fileOrIndex(path, linker);
  if (present) return present;
  const { outDir, rootDir } = compilerOptions(joinPath(folder, 'tsconfig.json'), linker);
  const relative = joinPath(target);
  const inner = outDir && isInside(path, outDir) ? path.slice(outDir.length + 1) : relative.replace(BUILD_FOLDER, '');
  const roots = [...stringsOf(rootDir), ...['src', 'source', 'lib', ''].map((name) => joinPath(folder, name))];
  return firstFound(roots, (root) => fileOrIndex(joinPath(root, inner.replace(COMPILED, '')), linker));
}

/** The targets of an `exports` or `imports` map, under each likely set of conditions. */
function mapped(resolve: (options: { conditions: string[]; unsafe: boolean }) => unknown): string[] {
  return CONDITIONS.flatMap((conditions) => {
    try {
      return stringsOf(resolve({ conditions: [...conditions, 'node'], unsafe: true }));
    } catch {
      // The library throws where the map has no such entry.
      return [];
    }
  });
}

/** The files that a package may mean by a subpath, the likeliest first. */
function targetsOf(manifest: Json, subpath: string): string[] {
  const { source, module, main, types } = manifest;
  return [
    ...mapped((options) => resolveExports({ name: '', ...manifest }, subpath ? `./${subpath}` : '.', options)),
    ...(subpath ? [subpath] : stringsOf([source, module, main, types, 'index'])),
  ];
}

function relativeTo(folder: string, specifier: string, linker: Linker): string | undefined {
  const path = joinPath(folder, specifier);
  const file = /(^|\/)\.{0,2}$/.test(specifier) ? undefined : fileAt(path, linker);
  if (file) return file;
  const manifest = packageAt(path, linker);
  if (!manifest) return fileAt(joinPath(path, 'index'), linker);
  return firstFound(targetsOf(manifest, ''), (target) => sourceOf(path, target, linker));
}

function throughPaths(specifier: string, options: CompilerOptions, linker: Linker): string | undefined {
  const { paths = {}, baseUrl, pathsFolder = '' } = options;
  const matches = Object.keys(paths).flatMap((pattern) => {
    const [prefix = '', suffix] = pattern.split('*');
    if (suffix === undefined) return pattern === specifier ? [{ pattern, rank: Infinity, star: '' }] : [];
    const fits = specifier.startsWith(prefix) && specifier.endsWith(suffix);
    const star = specifier.slice(prefix.length, specifier.length - suffix.length);
    return fits ? [{ pattern, rank: prefix.length, star }] : [];
  });
  const [best] = matches.sort((a, b) => b.rank - a.rank);
  const targets = best ? stringsOf(paths[best.pattern]).map((target) => target.replace('*', () => best.star)) : [];
  const found = firstFound(targets, (target) => relativeTo(baseUrl ?? pathsFolder, target, linker));
  return (
    found ??
    (baseUrl === undefined || isBuiltin(specifier) ? undefined : fileOrIndex(joinPath(baseUrl, specifier), linker))
  );
}

/** `#name` entries of the nearest package, and the usual aliases. */
function withinPackage(specifier: string, from: string, linker: Linker): string | undefined {
  const folder = foldersAbove(from).find((above) => packageAt(above, linker)) ?? '';
  if (specifier.startsWith('#')) {
    const targets = mapped((options) => resolveImports({ name: '', ...packageAt(folder, linker) }, specifier, options));
    return firstFound(targets, (target) => sourceOf(folder, target, linker));
  }
  const [prefix = '', roots = []] = USUAL_ALIASES.find(([alias]) => `${specifier}/`.startsWith(alias)) ?? [];
  const found = firstFound(roots, (root) =>
    fileOrIndex(joinPath(folder, root, specifier.slice(prefix.length)), linker),
  );
  if (found) linker.markInferred();
  return found;
}

/** A JavaScript module's types are in the declaration file beside it, or in the scopes that `more` names. */
function moduleAt(path: string | undefined, otherwise: Value, linker: Linker, more: string[] = []): Value {
  if (path === undefined) return otherwise;
  const declarations = path.replace(/\.([cm]?)js$/, '.d.$1ts');
  const paths = declarations !== path && linker.hasFile(declarations) ? [path, declarations] : [path];
  return scopeOf([...paths.map(exportsOf), ...more], path);
}

function packageModule(folder: string, specifier: string, linker: Linker): Value {
  const [, subpath] = splitSpecifier(specifier);
  const manifest = packageAt(folder, linker) ?? {};
  const [entry, ...others] = new Set(
    targetsOf(manifest, subpath).flatMap((target) => sourceOf(folder, target, linker) ?? []),
  );
  const declarations = others.filter((path) => DECLARATION_FILE.test(path)).map(exportsOf);
  return moduleAt(entry, UNKNOWN, linker, [...declarations, PACKAGE_PREFIX + specifier]);
}

function standardModule(specifier: string): Value {
  const path = specifier.replace(/^node:/, '');
  return external({ package: splitSpecifier(path)[0], path, isStandard: true });
}

export function resolveModule(written: string, from: LinkedFile, linker: Linker): Value {
  // Bundlers take a query, and Deno a registry and a version.
  const specifier = written.replace(/\?.*/, '').replace(/^(?:npm|jsr):(@?[^@]+)(?:@[^/]*)?/, '$1');
  if (/^\.\.?(\/|$)/.test(specifier)) {
    return moduleAt(
      relativeTo(folderOf(from.path), specifier, linker),
      GENERATED.test(specifier) ? UNKNOWN : MISSING,
      linker,
    );
  }
  if (/^(node|bun):/.test(specifier)) return standardModule(specifier);
  const aliased = firstFound(optionsAround(from.path, linker), (options) => throughPaths(specifier, options, linker));
  if (aliased) return moduleAt(aliased, UNKNOWN, linker, [PACKAGE_PREFIX + specifier]);
  if (isBuiltin(specifier)) return standardModule(specifier);
  if (!/^(@[\w-]|\w)/.test(specifier)) return moduleAt(withinPackage(specifier, from.path, linker), UNKNOWN, linker);
  if (specifier.includes('://')) return external({ package: specifier, path: specifier, isStandard: false });

  const [name] = splitSpecifier(specifier);
  const folder = localPackage(name, from.path, linker);
  if (folder !== undefined) return packageModule(folder, specifier, linker);
  return external({ package: name, path: specifier, isStandard: false });
}
