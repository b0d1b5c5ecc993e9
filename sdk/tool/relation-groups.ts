/** The `relations` parameter of tools: names of relations, and words for groups of them. */
import type { RelationTrait, Vocabulary } from '../../core/plugin/vocabulary.js';
import { UsageError } from '../../core/util/errors.js';
import { suggest } from '../../core/util/near.js';

const GROUPS = new Map<string, (is: (...traits: RelationTrait[]) => boolean) => boolean>([
  ['runs', (is) => is('runs')],
  ['types', (is) => is('subtypes', 'replaces') || (is('names') && is('uses'))],
  ['code', (is) => !is('loose', 'restates')],
]);

/** The relations that a user means by these words. An unknown word is refused. */
export function relationsNamed(vocabulary: Vocabulary, words: readonly string[]): string[] {
  const known = [...vocabulary.relations.keys()];
  return words.flatMap((word) => {
    if (vocabulary.relations.has(word)) return word;
    const isInGroup = GROUPS.get(word);
    if (isInGroup) return known.filter((name) => isInGroup((...traits) => vocabulary.relationIs(name, ...traits)));
    const shown = word.slice(0, 60);
    throw new UsageError(`unknown relation ${shown}; ${suggest(shown, [...GROUPS.keys(), ...known])}`);
  });
}
