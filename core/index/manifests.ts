/** Tells which parts of a manifest an edit changed, so that a new version of one dependency relinks nothing. */
import type { Languages } from '../extract/languages.js';
import { keys } from '../facts/keys.js';
import type { ManifestSplitter } from '../link/policy.js';
import { isShortage } from '../util/errors.js';

/** A splitter that throws has no parts. Linking meets the same error, and reports it. */
function partsAsJson(split: ManifestSplitter, path: string, text: string | undefined): Map<string, string> {
  try {
    const parts = text === undefined ? {} : split(path, text);
    return new Map(Object.entries(parts).map(([name, part]) => [name, JSON.stringify(part)]));
  } catch {
    return new Map();
  }
}

async function splittersOf(languages: Languages, path: string): Promise<Set<ManifestSplitter>> {
  const splitters = new Set<ManifestSplitter>();
  for (const { name } of languages.withManifest(path)) {
    const implementation = await languages.load(name).catch((error: unknown) => {
      if (isShortage(error)) throw error;
    });
    if (implementation?.policy?.splitManifest) splitters.add(implementation.policy.splitManifest);
  }
  return splitters;
}

/** A text is undefined where the file could not be read as a manifest. */
export async function changedManifestKeys(
  languages: Languages,
  path: string,
  before: string | undefined,
  after: string | undefined,
): Promise<number[]> {
  return [...(await splittersOf(languages, path))].flatMap((split) => {
    const [old, current] = [partsAsJson(split, path, before), partsAsJson(split, path, after)];
    // A manifest that gains its first parts or loses them all is as good as new to those who found it broken.
    if (old.size === 0 || current.size === 0) return keys.file(path);
    const names = [...new Set([...old.keys(), ...current.keys()])];
    return names.filter((name) => old.get(name) !== current.get(name)).map((name) => keys.manifestPart(path, name));
  });
}
