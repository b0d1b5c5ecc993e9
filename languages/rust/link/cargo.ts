/** What Cargo manifests say: which crates a file can name, and which features are on. */
import { parse } from 'smol-toml';
import { external, type Linker, MISSING, scopeOf, type Value } from 'spangraph/language';
import { foldersAbove, joinPath } from 'spangraph/plugin';
import { STANDARD_CRATES } from '../vocabulary.js';

type Table = Readonly<Record<string, unknown>>;

interface Manifest {
  readonly folder: string;
  readonly data: Table;
}

const DEPENDENCY_TABLES = ['dependencies', 'dev-dependencies', 'build-dependencies'];
const VERSION = /^[\s^~=<>]*\d+\.\d/;

function table(value: unknown): Table {
  return typeof value === 'object' && value !== null ? (value as Table) : {};
}

function text(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

function texts(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

function crateName(packageName: string): string {
  return packageName.replaceAll('-', '_');
}

/** Versions change often and bear on nothing, so they are blanked. */
function withoutVersions(key: string, value: unknown): unknown {
  const isListed = /^\d+$/.test(key);
  return key !== 'path' && !isListed && typeof value === 'string' && VERSION.test(value) ? '*' : value;
}

export function splitManifest(_path: string, source: string): { data: Table } {
  try {
    return { data: JSON.parse(JSON.stringify(parse(source), withoutVersions)) };
  } catch {
    // A manifest in mid-edit still marks its folder as a package.
    return { data: { package: {} } };
  }
}

function manifestIn(folder: string, linker: Linker): Manifest | undefined {
  const read = () => {
    const data = linker.manifestPart(joinPath(folder, 'Cargo.toml'), splitManifest, 'data');
    return data && { folder, data };
  };
  return linker.memo(folder, 'rust manifest', read, undefined);
}

function nearest(path: string, section: string, linker: Linker): Manifest | undefined {
  for (const folder of foldersAbove(path)) {
    const manifest = manifestIn(folder, linker);
    if (manifest?.data[section]) return manifest;
  }
  return undefined;
}

export function packageOf(path: string, linker: Linker): Manifest | undefined {
  return linker.memo(path, 'rust package', () => nearest(path, 'package', linker), undefined);
}

export function libraryRoot({ folder, data }: Manifest): string {
  return joinPath(folder, text(table(data.lib).path) ?? 'src/lib.rs');
}

function libraryName({ data }: Manifest): string {
  return text(table(data.lib).name) ?? crateName(text(table(data.package).name) ?? '');
}

function libraryOf(manifest: Manifest, linker: Linker): Value | undefined {
  const root = libraryRoot(manifest);
  return linker.hasFile(root) ? scopeOf([root], root) : undefined;
}

function withoutGitSuffix(url: string): string {
  return url.replace(/(\.git)?\/?$/, '');
}

/** The path that the workspace's `patch` or `replace` table puts in the place of a dependency. */
function patchedPath(name: string, dependency: Table, { data }: Manifest): string | undefined {
  const source = withoutGitSuffix(text(dependency.git) ?? text(dependency.registry) ?? 'crates-io');
  const patches = Object.entries(table(data.patch)).flatMap(([key, crates]) =>
    withoutGitSuffix(key) === source ? Object.entries(table(crates)) : [],
  );
  const [, patch] =
    patches.find(([key, one]) => (text(table(one).package) ?? key) === name) ??
    Object.entries(table(data.replace)).find(([key]) => key.split(/[:@]/, 1)[0] === name) ??
    [];
  return text(table(patch).path);
}

/** The package in this repository that a dependency stands for, by its own path, the workspace's, or a patch. */
function localPackage(key: string, entry: Table, owner: Manifest, linker: Linker): Manifest | undefined {
  const own = text(entry.path);
  if (own !== undefined) return manifestIn(joinPath(owner.folder, own), linker);
  const workspace = nearest(joinPath(owner.folder, 'Cargo.toml'), 'workspace', linker) ?? owner;
  const dependency = entry.workspace ? table(table(table(workspace.data.workspace).dependencies)[key]) : entry;
  const path = text(dependency.path) ?? patchedPath(text(dependency.package) ?? key, dependency, workspace);
  return path === undefined ? undefined : manifestIn(joinPath(workspace.folder, path), linker);
}

function gatherCrates(manifest: Manifest, linker: Linker): Map<string, Value> {
  const crates = new Map<string, Value>();
  const sections = [manifest.data, ...Object.values(table(manifest.data.target)).map(table)];
  for (const dependencies of sections.flatMap((section) => DEPENDENCY_TABLES.map((name) => table(section[name])))) {
    for (const [key, value] of Object.entries(dependencies)) {
      const renamed = text(table(value).package);
      const local = localPackage(key, table(value), manifest, linker);
      const library = local && libraryOf(local, linker);
      const published = renamed ?? key;
      crates.set(
        crateName(key),
        library ?? external({ package: published, path: crateName(published), isStandard: false }),
      );
      if (local && library && !renamed) crates.set(libraryName(local), library);
    }
  }
  const own = libraryOf(manifest, linker);
  if (own && !crates.has(libraryName(manifest))) crates.set(libraryName(manifest), own);
  return crates;
}

/** The crates that a file can name, but for the standard ones. Undefined if it is in no package. */
export function cratesOf(path: string, linker: Linker): ReadonlyMap<string, Value> | undefined {
  const manifest = packageOf(path, linker);
  return manifest && linker.memo(manifest.folder, 'rust crates', () => gatherCrates(manifest, linker), undefined);
}

export function crateNamed(name: string, path: string, linker: Linker): Value {
  if (STANDARD_CRATES.has(name)) return external({ package: name, path: name, isStandard: true });
  return cratesOf(path, linker)?.get(name) ?? MISSING;
}

export function defaultFeatures(path: string, linker: Linker): ReadonlySet<string> {
  const features = table(packageOf(path, linker)?.data.features);
  const enabled = new Set(['default']);
  // `crate/feature` also turns on that optional crate's own feature, which `crate?/feature` does not.
  for (const feature of enabled)
    for (const implied of texts(features[feature])) enabled.add(implied.replace(/\/.*/, ''));
  return enabled;
}
