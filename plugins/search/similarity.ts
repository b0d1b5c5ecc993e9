/** How alike two symbols' words are. It needs no model, and reads only the index. */
import {
  FILE_SLOT,
  type Graph,
  type GraphSymbol,
  type IndexedFile,
  nodeKey,
  type Postings,
  termHash,
  termsIn,
} from 'spangraph/tool';
import { isPass, likelyFiles, type Match } from './lexical.js';
import { holdersOf, postingsOf } from './lookups.js';

/** Smaller symbols are alike by chance. */
const MIN_TERMS = 16;
const MAX_PROBES = 16;
const MAX_FILES = 8;

/** A symbol's terms by hash: a hash and a count, alternating. */
export type Bag = ArrayLike<number>;

/** Weighted Jaccard, from 0 to 1. Repeats count less, or `self` would make all methods alike. */
export function similarity(a: Bag, b: Bag): number {
  let shared = 0;
  let all = 0;
  for (let left = 0, right = 0; left < a.length || right < b.length; ) {
    const order = (a[left] ?? Number.POSITIVE_INFINITY) - (b[right] ?? Number.POSITIVE_INFINITY);
    const inA = order <= 0 ? Math.sqrt(a[left + 1] as number) : 0;
    const inB = order >= 0 ? Math.sqrt(b[right + 1] as number) : 0;
    shared += Math.min(inA, inB);
    all += Math.max(inA, inB);
    if (order <= 0) left += 2;
    if (order >= 0) right += 2;
  }
  return all > 0 ? shared / all : 0;
}

interface Comparable {
  readonly key: number;
  readonly words: number;
  readonly bag: Bag;
}

/** The wanted symbols of a file that are large enough to compare. */
export function comparableIn(
  file: IndexedFile,
  postings: Postings,
  isWanted: (symbol: number) => boolean,
): Comparable[] {
  return postings
    .bags((symbol) => postings.slotOf(symbol) !== FILE_SLOT && isWanted(symbol))
    .flatMap((bag, symbol) => {
      if (!bag || bag.length < MIN_TERMS * 2) return [];
      return { key: nodeKey(file.id, postings.slotOf(symbol)), words: postings.wordsOf(symbol), bag };
    });
}

export function comparable(graph: Graph, { file, slot }: GraphSymbol): Comparable | undefined {
  const postings = isPass(file) ? undefined : postingsOf(graph, file);
  return postings && comparableIn(file, postings, (symbol) => postings.slotOf(symbol) === slot)[0];
}

/** Looks in the few files that share a symbol's longest terms, which are its rarest as a rule. */
export function similarSymbols(graph: Graph, symbol: GraphSymbol, source: readonly string[], least: number): Match[] {
  const { bag, words = 0 } = comparable(graph, symbol) ?? {};
  if (!bag) return [];
  const own = new Set(Array.from(bag));
  const probes = [...termsIn(source.join('\n'))]
    .filter((term) => own.has(termHash(term)))
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_PROBES)
    .map((term) => ({ weight: 1, holders: holdersOf(graph, term) }));
  const isPeer = ({ category, isTest }: IndexedFile) =>
    category === symbol.file.category && isTest === symbol.file.isTest;
  return likelyFiles(graph, probes, (file) => Number(isPeer(file)), MAX_FILES)
    .flatMap((file) => {
      const postings = postingsOf(graph, file);
      const isOfLikeSize = (other: number) =>
        postings.wordsOf(other) > words / 3 && postings.wordsOf(other) < words * 3;
      return comparableIn(file, postings, isOfLikeSize);
    })
    .map(({ key, bag: other }) => ({ key, score: similarity(bag, other) }))
    .filter(({ key, score }) => key !== symbol.key && score >= least)
    .sort((a, b) => b.score - a.score);
}
