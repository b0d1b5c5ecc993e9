/** Finds pairs of similar symbols without comparing all pairs: MinHash puts likely ones in one bucket. */
import type { Graph, Postings } from 'spangraph/tool';
import { type Bag, comparableIn, similarity } from './similarity.js';

export const TWIN_SIMILARITY = 0.6;
/** With these, a pair that shares 60% of its terms meets in some bucket 19 times out of 20. */
const BANDS = 12;
const ROWS = 3;
/** In a bucket, each symbol is compared with this many others, so that a thousand copies are not a million pairs. */
const WINDOW = 6;
const POSITIONS = 2 ** 22;

/** Two keys, and the number of terms that they share. */
export type Twins = readonly [a: number, b: number, shared: number];

function scramble(value: number, seed: number): number {
  const mixed = Math.imul(value ^ Math.imul(seed + 1, 0x9e3779b1), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 2;
}

function bucketOf(bag: Bag, band: number): number {
  let bucket = 0;
  for (let seed = band * ROWS; seed < (band + 1) * ROWS; seed++) {
    let least = 2 ** 30;
    for (let at = 0; at < bag.length; at += 2) least = Math.min(least, scramble(bag[at] as number, seed));
    bucket = scramble(bucket ^ least, seed);
  }
  return bucket;
}

/** Those that share most first. Tests and generated code are left out. */
export function findTwins(graph: Graph): Twins[] {
  const symbols = graph
    .files()
    .filter(({ category, isTest }) => category === 'code' && !isTest)
    .flatMap((file) => {
      const postings = graph.search.postings(file.id) as Postings;
      const own = postings.isGenerated ? [] : comparableIn(file, postings, (symbol) => !postings.isTest(symbol));
      return own.map(({ key, bag }) => ({ key, bag: Int32Array.from(bag) }));
    })
    .slice(0, POSITIONS);
  const found = new Map<number, Twins>();
  const compare = (first: number, second: number) => {
    const [a, b] = [symbols[first], symbols[second]];
    if (!a || !b || found.has(first * POSITIONS + second)) return;
    const score = similarity(a.bag, b.bag);
    const shared = (score * Math.min(a.bag.length, b.bag.length)) / 2;
    if (score >= TWIN_SIMILARITY) found.set(first * POSITIONS + second, [a.key, b.key, Math.round(shared)]);
  };
  for (let band = 0; band < BANDS; band++) {
    const cells = Float64Array.from(symbols, ({ bag }, position) => bucketOf(bag, band) * POSITIONS + position).sort();
    cells.forEach((cell, at) => {
      for (const next of cells.subarray(at + 1, at + 1 + WINDOW)) {
        if (Math.floor(next / POSITIONS) !== Math.floor(cell / POSITIONS)) break;
        compare(cell % POSITIONS, next % POSITIONS);
      }
    });
  }
  return [...found].sort(([a, x], [b, y]) => y[2] - x[2] || a - b).map(([, twins]) => twins);
}
