/** Finds the folder that an import path names, from the repository's go.mod and go.work files. */
import {
  BUILTIN,
  external,
  type LinkedFile,
  type Linker,
  MISSING,
  scopeOf,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { fileNameOf, folderOf, foldersAbove, joinPath } from 'spangraph/plugin';
import { Scope } from './vocabulary.js';

interface Manifest {
  readonly folder: string;
  /** '' for a go.work. */
  readonly module: string;
  /** Module paths that a `replace` points at folders. */
  readonly replaces: readonly [module: string, folder: string][];
  /** The folders that a go.work uses. */
  readonly uses: readonly string[];
}

interface ManifestParts {
  readonly manifest: Manifest;
  [requirement: `require ${string}`]: true;
}

/** The standard library's module, whose packages are imported without its name. */
const STANDARD_MODULE = 'std';

/** Each directive as its words, with those of a `verb ( … )` block given their verb. */
function* directivesOf(text: string): Generator<string[]> {
  let verb = '';
  for (const line of text.split('\n')) {
    const words = line.replace(/\/\/.*|["`]/g, '').match(/[()]|[^\s()]+/g) ?? [];
    if (words[1] === '(' && words.length === 2) verb = words[0] ?? '';
    else if (words[0] === ')') verb = '';
    else if (words.length > 0) yield verb ? [verb, ...words] : words;
  }
}

/** Versions are left out, and each required module is a part of its own. */
export function splitManifest(path: string, text: string): ManifestParts {
  const folder = folderOf(path);
  const manifest = { folder, module: '', replaces: [] as [string, string][], uses: [] as string[] };
  const parts: ManifestParts = { manifest };
  for (const [verb, subject = '', ...rest] of directivesOf(text)) {
    const target = rest[rest.indexOf('=>') + 1];
    if (verb === 'module') manifest.module = subject;
    else if (verb === 'require') parts[`require ${subject}`] = true;
    else if (verb === 'use') manifest.uses.push(joinPath(folder, subject));
    else if (verb === 'replace' && target?.startsWith('.')) manifest.replaces.push([subject, joinPath(folder, target)]);
  }
  return parts;
}

function manifestAt(path: string, linker: Linker): Manifest | undefined {
  return linker.manifestPart(path, splitManifest, 'manifest');
}

function requires({ folder }: Manifest, module: string, linker: Linker): boolean {
  return linker.manifestPart(joinPath(folder, 'go.mod'), splitManifest, `require ${module}`) ?? false;
}

function nearestManifest(folder: string, fileName: string, linker: Linker): Manifest | undefined {
  for (const above of foldersAbove(joinPath(folder, fileName))) {
    const manifest = manifestAt(joinPath(above, fileName), linker);
    if (manifest) return manifest;
  }
  return undefined;
}

interface Context {
  readonly own: Manifest | undefined;
  /** The folder of each module that the repository holds. */
  readonly roots: ReadonlyMap<string, string>;
}

/** Where several folders claim a module path, the later of these wins: any go.mod, the workspace, a `replace`, its own. */
function contextOf(folder: string, linker: Linker): Context {
  const own = nearestManifest(folder, 'go.mod', linker);
  const build = (): Context => {
    const workspace = own && nearestManifest(own.folder, 'go.work', linker);
    const used = workspace?.uses.map((use) => joinPath(use, 'go.mod')) ?? [];
    const others = linker.filesNamed('go.mod').filter((path) => !/(^|\/)testdata\//.test(path));
    const roots = new Map<string, string>();
    for (const path of [...others.toReversed(), ...used]) {
      const manifest = manifestAt(path, linker);
      if (manifest?.module) roots.set(manifest.module, manifest.folder);
    }
    for (const [module, root] of [...(own?.replaces ?? []), ...(workspace?.replaces ?? [])]) {
      if (!root.startsWith('..')) roots.set(module, root);
    }
    if (own?.module) roots.set(own.module, own.folder);
    return { own, roots };
  };
  return linker.memo(own ?? '', 'go modules', build, { own, roots: new Map() });
}

/** An import's edge points at one file of the package: its namesake, its doc.go, or else the first. */
function packageIn(folder: string, linker: Linker): Value | undefined {
  const conventional = [`${fileNameOf(folder)}.go`, 'doc.go'].map((name) => joinPath(folder, name));
  const path =
    conventional.find((candidate) => linker.hasFile(candidate)) ??
    linker.filesIn(folder).find((file) => file.endsWith('.go') && !file.endsWith('_test.go'));
  return path === undefined ? undefined : scopeOf([Scope.package(folder), `${Scope.package(folder)}main`], path);
}

/** The path and all that it lies under, longest first. */
function prefixesOf(path: string): string[] {
  return [path, ...foldersAbove(path).slice(0, -1)];
}

function dependency(path: string, module: string | undefined): Value {
  const parts = path.split('/');
  if (!module && !parts[0]?.includes('.')) return external({ package: path, path, isStandard: true });
  const guess = parts.slice(0, parts[0] === 'gopkg.in' ? 2 : 3).join('/');
  return external({ package: module ?? guess, path, isStandard: false });
}

/** Without a go.mod the repository may be a GOPATH, or lie anywhere inside one. */
function resolveWithoutModule(path: string, linker: Linker): Value {
  const isStandard = !path.split('/')[0]?.includes('.');
  const found = packageIn(`src/${path}`, linker) ?? packageIn(`vendor/${path}`, linker);
  if (found || isStandard) return found ?? dependency(path, undefined);
  const mayBeOurs = prefixesOf(path).some(
    (prefix) => prefix !== path && packageIn(path.slice(prefix.length + 1), linker),
  );
  return packageIn(path, linker) ?? (mayBeOurs ? UNKNOWN : dependency(path, undefined));
}

function resolveIn({ own, roots }: Context, path: string, linker: Linker): Value {
  let isOurs = false;
  let required: string | undefined;
  for (const prefix of prefixesOf(path)) {
    const root = roots.get(prefix);
    const found = root === undefined ? undefined : packageIn(joinPath(root, `.${path.slice(prefix.length)}`), linker);
    if (found) return found;
    if (root !== undefined) isOurs = true;
    else if (own && requires(own, prefix, linker)) required = prefix;
    if (required) break;
  }
  if (isOurs) return MISSING;
  if (!own) return resolveWithoutModule(path, linker);
  const standardRoot = roots.get(STANDARD_MODULE);
  const standard = standardRoot === undefined ? undefined : packageIn(joinPath(standardRoot, path), linker);
  return standard ?? packageIn(joinPath(own.folder, 'vendor', path), linker) ?? dependency(path, required);
}

export function resolveModule(path: string, from: LinkedFile, linker: Linker): Value {
  // The source of `unsafe` is only documentation: the compiler provides it.
  if (from.isPrelude || path === 'unsafe') return dependency(path, undefined);
  if (path === 'C') return BUILTIN;
  const folder = folderOf(from.path);
  if (path.startsWith('.')) return packageIn(joinPath(folder, path), linker) ?? UNKNOWN;
  const context = linker.memo(folder, 'go context', () => contextOf(folder, linker), undefined) as Context;
  return linker.memo(context, path, () => resolveIn(context, path, linker), UNKNOWN);
}
