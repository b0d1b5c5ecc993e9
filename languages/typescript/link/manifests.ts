/** Reads package.json and other JSON manifests. Any of them may be malformed, so every field is checked. */
import { parse } from 'jsonc-parser';
import type { Linker } from 'spangraph/language';
import { foldersAbove, joinPath } from 'spangraph/plugin';

export type Json = Readonly<Record<string, unknown>>;

export const DENO_CONFIGS = ['deno.json', 'deno.jsonc'];
const DEPENDENCY_LISTS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

export function objectOf(value: unknown): Json {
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

/** The folder of the nearest package.json above a file, or the root. */
export function packageFolderOf(path: string, linker: Linker): string {
  return foldersAbove(path).find((folder) => packageAt(folder, linker)) ?? '';
}

export function denoConfig(folder: string, linker: Linker): Json | undefined {
  return DENO_CONFIGS.map((name) => readJson(joinPath(folder, name), linker)).find(Boolean);
}

/** The version range with which a manifest depends on a package. */
export function rangeOf(name: string, manifest: Json | undefined): string | undefined {
  return stringsOf(DEPENDENCY_LISTS.map((list) => objectOf(manifest?.[list])[name]))[0];
}

/** The range that the nearest package above a file gives, of those that depend on a package. */
export function rangeAround(name: string, from: string, linker: Linker): string | undefined {
  return stringsOf(foldersAbove(from).map((folder) => rangeOf(name, packageAt(folder, linker))))[0];
}
