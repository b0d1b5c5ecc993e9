/** Reads package.json and other JSON manifests. Any of them may be malformed, so every field is checked. */
import { parse } from 'jsonc-parser';
import type { Linker } from 'spangraph/language';
import { fileNameOf, foldersAbove, joinPath } from 'spangraph/plugin';

export type Json = Readonly<Record<string, unknown>>;

export const DENO_CONFIGS = ['deno.json', 'deno.jsonc'];
const DEPENDENCY_LISTS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];
/** All that linking reads of a package.json, but for its dependencies. */
const PACKAGE_FIELDS = ['name', 'source', 'module', 'main', 'types', 'exports', 'imports', 'workspaces', 'babel'];
const LOCAL_RANGE = /^(file|link|portal|workspace):/;

interface PackageParts {
  fields?: Json;
  [dependency: `range ${string}`]: string;
}

export function objectOf(value: unknown): Json {
  return typeof value === 'object' && value !== null ? (value as Json) : {};
}

export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}

function parseJson(text: string): Json {
  return objectOf(parse(text, [], { allowTrailingComma: true }));
}

export function readJson(path: string, linker: Linker): Json | undefined {
  const read = () => {
    const text = linker.readManifest(path);
    return text === undefined ? undefined : parseJson(text);
  };
  return linker.memo(path, 'js json', read, undefined);
}

/** Versions change often and bear on nothing, so a range is `*` unless it leads into the repository. */
export function splitManifest(path: string, text: string): PackageParts {
  if (fileNameOf(path) !== 'package.json') return { fields: {} };
  const manifest = parseJson(text);
  const fields = PACKAGE_FIELDS.filter((field) => field in manifest).map((field) => [field, manifest[field]]);
  const parts: PackageParts = { fields: Object.fromEntries(fields) };
  for (const [name, range] of DEPENDENCY_LISTS.flatMap((list) => Object.entries(objectOf(manifest[list])))) {
    if (typeof range === 'string') parts[`range ${name}`] ??= LOCAL_RANGE.test(range) ? range : '*';
  }
  return parts;
}

/** The `PACKAGE_FIELDS` of a folder's package.json. */
export function packageAt(folder: string, linker: Linker): Json | undefined {
  const read = () => linker.manifestPart(joinPath(folder, 'package.json'), splitManifest, 'fields');
  return linker.memo(folder, 'js package', read, undefined);
}

/** A specifier's package name, and the rest of it. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const parts = specifier.split('/');
  const length = specifier.startsWith('@') ? 2 : 1;
  return [parts.slice(0, length).join('/'), parts.slice(length).join('/')];
}

/** The folder of the nearest package.json above a file, or the root. */
export function packageFolderOf(path: string, linker: Linker): string {
  return foldersAbove(path).find((folder) => packageAt(folder, linker)) ?? '';
}

export function denoConfig(folder: string, linker: Linker): Json | undefined {
  return DENO_CONFIGS.map((name) => readJson(joinPath(folder, name), linker)).find(Boolean);
}

/** The range with which the package in a folder depends on another. */
export function rangeIn(folder: string, name: string, linker: Linker): string | undefined {
  if (!packageAt(folder, linker)) return undefined;
  return linker.manifestPart(joinPath(folder, 'package.json'), splitManifest, `range ${name}`);
}

/** The range that the nearest package above a file gives, of those that depend on a package. */
export function rangeAround(name: string, from: string, linker: Linker): string | undefined {
  return stringsOf(foldersAbove(from).map((folder) => rangeIn(folder, name, linker)))[0];
}
