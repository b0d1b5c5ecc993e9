/** How much a text or a symbol has to do with what was asked. */
import { cached, groupBy } from 'spangraph/plugin';
import { type GraphSymbol, type SearchResult, type SearchTerm, termsIn } from 'spangraph/tool';
import type { Intent } from './intent.js';
import { TUNING } from './tuning.js';

/** No line or name holds a whole question, so one that holds this many of its best words counts as a full match. */
const FULL_MATCH = 3;
const BEST_HITS = 30;
const WORDS = /[\w\u0080-\uffff]+/g;

function sumOf(worths: Iterable<number>): number {
  return [...worths].reduce((sum, worth) => sum + worth, 0);
}

export class Question {
  readonly isLong: boolean;
  /** It asks for tests or documents. */
  readonly isBeyondCode: boolean;
  /** It asks what leads to its subject. */
  readonly looksUp: boolean;
  /** It asks how something comes to be stored. */
  readonly seeksWrite: boolean;
  /** It describes a setting, and asks where that is tested. */
  readonly seeksSetting: boolean;
  private readonly terms: ReadonlyMap<string, SearchTerm>;
  private readonly scores: ReadonlyMap<number, number>;
  private readonly relevances = new Map<number, number>();
  private readonly shares = new Map<string, number>();
  private readonly termsByWord = new Map<string, readonly SearchTerm[]>();
  private readonly full: number;
  private readonly whole: number;

  constructor(intent: Intent, { hits, terms, isLong, isBeyondCode }: SearchResult) {
    this.isLong = isLong;
    this.isBeyondCode = isBeyondCode;
    this.looksUp = !isLong && intent.looksUp;
    this.seeksWrite = !isLong && intent.seeksWrite;
    this.seeksSetting = !isLong && intent.seeksSetting;
    this.terms = new Map(terms.map((term) => [term.text, term]));
    const best = (hits.find(({ symbol }) => isBeyondCode || !symbol.file.isTest) ?? hits[0])?.score ?? 1;
    this.scores = new Map(hits.map(({ symbol, score }) => [symbol.key, Math.min(1, score / best)]));
    // Words that no good match has in its name, such as "happens", would set a standard that nothing meets.
    const ids = hits.slice(0, BEST_HITS).map(({ symbol }) => symbol.id);
    const named = this.ideasIn(ids.join(' '));
    const worths = [...(named.size > 0 ? named.values() : terms.map(({ worth }) => worth))].sort((a, b) => b - a);
    this.full = sumOf(worths.slice(0, FULL_MATCH)) || 1;
    this.whole = sumOf(worths) || 1;
  }

  /** The question's ideas that a text holds, each with its worth. */
  ideasIn(text: string): Map<number, number> {
    const ideas = new Map<number, number>();
    for (const word of text.match(WORDS) ?? []) {
      for (const { idea, worth } of this.termsOfWord(word)) ideas.set(idea, Math.max(worth, ideas.get(idea) ?? 0));
    }
    return ideas;
  }

  /** Code repeats its words, and stemming them is most of the cost of weighing a line. */
  private termsOfWord(word: string): readonly SearchTerm[] {
    return cached(this.termsByWord, word, () => [...termsIn(word)].flatMap((held) => this.terms.get(held) ?? []));
  }

  /** From 0 to 1, against the question's best few words. */
  shareIn(text: string): number {
    return cached(this.shares, text, () => Math.min(1, sumOf(this.ideasIn(text).values()) / this.full));
  }

  /** The same for each line of a body. A word that is all over it does not single out any line. */
  sharesIn(lines: readonly string[]): number[] {
    const held = lines.map((text) => [...this.ideasIn(text)]);
    const holders = groupBy(held.flat(), ([idea]) => idea);
    const worthOf = ([idea, worth]: [number, number]) => worth / (holders.get(idea)?.length ?? 1) ** TUNING.spread;
    return held.map((ideas) => Math.min(1, sumOf(ideas.map(worthOf)) / this.full));
  }

  /** From 0 to 1, against all its words. */
  coverageOf(text: string): number {
    return Math.min(1, sumOf(this.ideasIn(text).values()) / this.whole);
  }

  /** From 0 to 1: by its place in the search, or else by its name and path. */
  relevanceOf(symbol: GraphSymbol): number {
    return cached(this.relevances, symbol.key, () =>
      Math.max(this.scores.get(symbol.key) ?? 0, TUNING.nameRel * this.shareIn(`${symbol.id} ${symbol.name}`)),
    );
  }
}
