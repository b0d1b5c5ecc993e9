/** Brings notes in from another file. Nothing is lost on the way: a value that gives way is kept aside. */
import { digest } from '../util/hash.js';
import type { KeyValueFile, OwnedEntry } from './key-value.js';

/** Holds, for each value that gave way, the whole entry. */
export const REPLACED_OWNER = 'core:replaced';
/** Holds a digest of each entry that was adopted, and the stamp of each file that they came from. */
const ADOPTED_OWNER = 'core:adopted';

export interface MergeCounts {
  readonly added: number;
  readonly replaced: number;
}

const digestOf = ({ owner, key, value }: OwnedEntry): string => digest(JSON.stringify([owner, key, value]));

/** All or nothing. Where both have a key, the incoming value wins. */
export function mergeNotes(notes: KeyValueFile, incoming: readonly OwnedEntry[]): MergeCounts {
  return notes.atomically(() => {
    const counts = { added: 0, replaced: 0 };
    for (const { owner, key, value } of incoming) {
      const old: OwnedEntry = { owner, key, value: notes.of(owner).get(key) };
      if (JSON.stringify(old.value) === JSON.stringify(value)) continue;
      if (old.value !== undefined) notes.of(REPLACED_OWNER).set(digestOf(old), old);
      notes.of(owner).set(key, value);
      counts[old.value === undefined ? 'added' : 'replaced']++;
    }
    return counts;
  });
}

export function hasAdopted(notes: KeyValueFile, path: string, stamp: string): boolean {
  return notes.of(ADOPTED_OWNER).get(path) === stamp;
}

/**
 * Takes over the entries of a file that held the notes before. That file is only read, and this is one transaction, so
 * a kill loses nothing. Each entry comes over once: what an older release writes there later follows, and what was
 * changed or deleted here stays so.
 */
export function adoptNotes(notes: KeyValueFile, former: KeyValueFile, stamp: string): void {
  const entries = former.all();
  const adopted = notes.of(ADOPTED_OWNER);
  if (entries.length === 0) return;
  notes.atomically(() => {
    const unseen = entries.filter((entry) => !adopted.get(digestOf(entry)));
    mergeNotes(notes, unseen);
    adopted.setMany([...unseen.map((entry) => [digestOf(entry), true] as const), [former.path, stamp]]);
  });
}
