/**
 * Keys for the words that ranked search does not see: those of files without facts, of text that a reader left out,
 * and names that are spelled with hyphens or inside `a__b`. A key ignores case, `_` and `-`. It is a hash, so that no
 * password in a config file reaches the index, and only ASCII counts, which needs no knowledge of any script.
 */
import { HASH_SEED } from '../util/hash.js';

const WORDS = /\w+/g;
/** These patterns start at the `-` or `__` and look behind, which is far quicker than trying every word. */
const HYPHENATED = /-(?<=(\w+)-)(\w+(?:-\w+)*)/g;
const DOUBLE_UNDERSCORED = /__(?<=(\w*)__)(\w*)/g;

function hashOf(word: string): number {
  let hash = HASH_SEED;
  for (let at = 0; at < word.length; at++) {
    const code = word.charCodeAt(at);
    if (code !== 45 && code !== 95) hash = Math.imul(hash ^ (code | 32), 0x01000193);
  }
  return hash;
}

const keyOf = (hash: number): string => (hash >>> 0).toString(36);
/** Tables and drawings hold numbers by the million. */
const isWord = (run: string): boolean => run.charCodeAt(0) > 57;

/** The keys that a file which holds this text is sure to have, unless ranked search knows those words. */
export function keysToFind(text: string): string[] {
  return (text.match(WORDS) ?? []).filter(isWord).map((word) => keyOf(hashOf(word)));
}

/** A file's keys, space-separated. If ranked search has all of its text, only the joined spellings need any. */
export function wordKeysOf(text: string, isSearched: boolean): string {
  const hashes = new Set<number>();
  const add = (word: string) => isWord(word) && hashes.add(hashOf(word));
  if (!isSearched) for (const word of text.match(WORDS) ?? []) add(word);
  for (const [, first, rest] of text.matchAll(HYPHENATED)) add(`${first}${rest}`);
  for (const [, first, rest] of text.matchAll(DOUBLE_UNDERSCORED)) `${first}__${rest}`.split('__').forEach(add);
  return Array.from(hashes, keyOf).join(' ');
}
