/** Finds the file that an import specifier names, without node_modules and without a build. */
import { isBuiltin } from 'node:module';
import { exports as resolveExports, imports as resolveImports } from 'resolve.exports';
import {
  external,
  type LinkedFile,
  type Linker,
  MISSING,
  scopeOf,
  UNKNOWN,
  unionOf,
  type Value,
} from 'spangraph/language';
import { folderOf, isInside, joinPath } from 'spangraph/plugin';
import { DECLARATION_FILE, exportsOf, PACKAGE_PREFIX } from '../names.js';
import { aliasedPaths, mappedPaths, throughImportMap } from './aliases.js';
import {
  denoConfig,
  type Json,
  packageAt,
  packageFolderOf,
  rangeAround,
  splitSpecifier,
  stringsOf,
} from './manifests.js';
import { type CompilerOptions, compilerOptions, optionsAround } from './tsconfig.js';
import { localPackage } from './workspaces.js';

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
  ['@@/', ['']],
  ['~~/', ['']],
];
/** React Native builds each platform with the file that has its suffix, where there is one. */
const PLATFORMS = ['.ios', '.android', '.native', '.web'];

function firstFound<Item, Found>(items: Iterable<Item>, find: (item: Item) => Found | undefined): Found | undefined {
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
function mapped(
  custom: readonly string[],
  resolve: (options: { conditions: string[]; unsafe: boolean }) => unknown,
): string[] {
  return CONDITIONS.flatMap((conditions) => {
    try {
      return stringsOf(resolve({ conditions: [...custom, ...conditions, 'node'], unsafe: true }));
    } catch {
      // The library throws where the map has no such entry.
      return [];
    }
  });
}

/** The files that a package may mean by a subpath, the likeliest first. */
function targetsOf(manifest: Json, subpath: string, conditions: readonly string[] = []): string[] {
  const { source, module, main, types } = manifest;
  return [
    ...mapped(conditions, (options) =>
      resolveExports({ name: '', ...manifest }, subpath ? `./${subpath}` : '.', options),
    ),
    ...(subpath ? [subpath] : stringsOf([source, module, main, types, 'index'])),
  ];
}

function entryOf(folder: string, linker: Linker): string | undefined {
  const manifest = packageAt(folder, linker);
  if (!manifest) return fileAt(joinPath(folder, 'index'), linker);
  return firstFound(targetsOf(manifest, ''), (target) => sourceOf(folder, target, linker));
}

/** A JavaScript module's types are in the declaration file beside it, or in the scopes that `more` names. */
function moduleOf(path: string, linker: Linker, more: readonly string[] = []): Value {
  const declarations = path.replace(/\.([cm]?)js$/, '.d.$1ts');
  const paths = declarations !== path && linker.hasFile(declarations) ? [path, declarations] : [path];
  return scopeOf([...paths.map(exportsOf), ...more], path);
}

function standardModule(specifier: string): Value {
  const path = specifier.replace(/^node:/, '');
  return external({ package: splitSpecifier(path)[0], path, isStandard: true });
}

/** Deno's specifiers may name a registry and a version. */
function withoutRegistry(specifier: string): string {
  return specifier.replace(/^(?:npm|jsr):\/?(@?[^@]+)(?:@[^/]*)?/, '$1');
}

/** Resolves the specifiers of one file. */
class Resolver {
  private readonly options: readonly CompilerOptions[];

  constructor(
    private readonly from: string,
    private readonly linker: Linker,
  ) {
    this.options = optionsAround(from, linker);
  }

  relative(specifier: string): Value {
    const path = joinPath(folderOf(this.from), specifier);
    const isFolder = /(^|\/)\.{0,2}$/.test(specifier);
    const found = firstFound([path, ...this.mergedWith(path)], (one) => this.moduleAt(one, [], isFolder));
    return found ?? (GENERATED.test(specifier) ? UNKNOWN : MISSING);
  }

  bare(specifier: string): Value {
    const { from, linker } = this;
    const target = throughImportMap(specifier, from, linker);
    if (target?.path !== undefined) return this.moduleAt(target.path) ?? UNKNOWN;
    if (target) return this.package(withoutRegistry(target.specifier));
    return this.aliased(specifier) ?? this.package(specifier);
  }

  /** The module at a path, with its twins for other platforms. */
  private moduleAt(path: string, more: readonly string[] = [], isFolder = false): Value | undefined {
    const { linker } = this;
    const suffixes = this.suffixes();
    const twinsAt = (stem: string) => suffixes.flatMap((suffix) => fileAt(stem + suffix, linker) ?? []);
    const named = isFolder ? [] : stringsOf([fileAt(path, linker), ...twinsAt(path)]);
    const files = named.length > 0 ? named : stringsOf([entryOf(path, linker), ...twinsAt(joinPath(path, 'index'))]);
    return files.length > 0 ? unionOf(files.map((file) => moduleOf(file, linker, more))) : undefined;
  }

  private suffixes(): readonly string[] {
    const read = () => {
      const isNative = ['react-native', 'expo'].some((name) => rangeAround(name, this.from, this.linker));
      const listed = this.options.flatMap(({ moduleSuffixes }) => moduleSuffixes).filter(Boolean);
      return [...new Set([...listed, ...(isNative ? PLATFORMS : [])])];
    };
    return this.linker.memo(folderOf(this.from), 'js suffixes', read, []);
  }

  /** The same path in the other folders that `rootDirs` merges. */
  private mergedWith(path: string): string[] {
    return this.options.flatMap(({ rootDirs }) => {
      const [own] = rootDirs.filter((root) => isInside(path, root)).sort((a, b) => b.length - a.length);
      return own === undefined ? [] : rootDirs.map((root) => joinPath(root || '.', path.slice(own.length)));
    });
  }

  private aliased(specifier: string): Value | undefined {
    const bases = isBuiltin(specifier) ? [] : this.options.flatMap(({ baseUrl }) => baseUrl ?? []);
    const paths = [
      ...this.options.flatMap((options) => mappedPaths(specifier, options).paths),
      ...bases.map((base) => joinPath(base, specifier)),
      ...(isBuiltin(specifier) ? [] : aliasedPaths(specifier, this.from, this.linker).map(({ path }) => path)),
    ];
    return firstFound(paths, (path) => this.moduleAt(path, [PACKAGE_PREFIX + specifier]));
  }

  private package(specifier: string): Value {
    if (/^(node|bun):/.test(specifier) || isBuiltin(specifier)) return standardModule(specifier);
    if (!/^(@[\w-]|\w)/.test(specifier)) return this.withinPackage(specifier) ?? UNKNOWN;
    if (specifier.includes('://')) return external({ package: specifier, path: specifier, isStandard: false });
    const [name] = splitSpecifier(specifier);
    const folder = localPackage(name, this.from, this.linker);
    if (folder !== undefined) return this.packageModule(folder, specifier);
    return this.looksOurs(specifier) ? UNKNOWN : external({ package: name, path: specifier, isStandard: false });
  }

  /** `#name` entries of the nearest package, and the usual aliases. */
  private withinPackage(specifier: string): Value | undefined {
    const { linker } = this;
    const folder = packageFolderOf(this.from, linker);
    if (specifier.startsWith('#')) {
      const manifest = { name: '', ...packageAt(folder, linker) };
      const targets = mapped(this.conditions, (options) => resolveImports(manifest, specifier, options));
      const path = firstFound(targets, (target) => sourceOf(folder, target, linker));
      return path === undefined ? undefined : moduleOf(path, linker);
    }
    const [prefix = '', roots = []] = USUAL_ALIASES.find(([alias]) => `${specifier}/`.startsWith(alias)) ?? [];
    const found = firstFound(roots, (root) => this.moduleAt(joinPath(folder, root, specifier.slice(prefix.length))));
    if (found) linker.markInferred();
    return found;
  }

  private packageModule(folder: string, specifier: string): Value {
    const { linker } = this;
    const manifest = packageAt(folder, linker) ?? denoConfig(folder, linker) ?? {};
    const targets = targetsOf(manifest, splitSpecifier(specifier)[1], this.conditions);
    const [entry, ...others] = new Set(targets.flatMap((target) => sourceOf(folder, target, linker) ?? []));
    const declarations = others.filter((path) => DECLARATION_FILE.test(path)).map(exportsOf);
    return entry === undefined ? UNKNOWN : moduleOf(entry, linker, [...declarations, PACKAGE_PREFIX + specifier]);
  }

  /** Whether a specifier that was not found is more likely an alias that cannot be read than a dependency. */
  private looksOurs(specifier: string): boolean {
    const { from, linker } = this;
    const range = rangeAround(splitSpecifier(specifier)[0], from, linker);
    if (range !== undefined) return range.startsWith('workspace:');
    const isMapped = this.options
      .map((options) => mappedPaths(specifier, options))
      .some(({ paths, isCatchAll }) => !isCatchAll && paths.some((path) => !path.includes('node_modules')));
    if (isMapped || aliasedPaths(specifier, from, linker).some(({ namesFolder }) => namesFolder)) return true;
    // A single word, such as `redis`, is as often a dependency beside a file that wraps it.
    if (!specifier.includes('/')) return false;
    const folder = packageFolderOf(from, linker);
    return ['', 'src', 'app'].some((root) => fileOrIndex(joinPath(folder, root, specifier.replace(/^@/, '')), linker));
  }

  private get conditions(): string[] {
    return this.options.flatMap(({ customConditions }) => customConditions);
  }
}

export function resolveModule(written: string, from: LinkedFile, linker: Linker): Value {
  // Bundlers take a query.
  const specifier = withoutRegistry(written.replace(/\?.*/, ''));
  if (/^(node|bun):/.test(specifier)) return standardModule(specifier);
  const resolver = new Resolver(from.path, linker);
  return /^\.\.?(\/|$)/.test(specifier) ? resolver.relative(specifier) : resolver.bare(specifier);
}
