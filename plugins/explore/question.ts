/** How much a text or a symbol has to do with what was asked. */
import { cached } from 'spangraph/plugin';
import { type GraphSymbol, type SearchResult, type SearchTerm, termsIn } from 'spangraph/tool';
import { TUNING } from './tuning.js';

/** No line or name holds a whole question, so one that holds this many of its best words counts as a full match. */
const FULL_MATCH = 3;
const BEST_HITS = 30;

function sumOf(worths: Iterable<number>): number {
  return [...worths].reduce((sum, worth) => sum + worth, 0);
}

export class Question {
  readonly isLong: boolean;
  /** It asks for tests or documents. */
  readonly isBeyondCode: boolean;
  private readonly terms: ReadonlyMap<string, SearchTerm>;
  private readonly scores: ReadonlyMap<number, number>;
  private readonly relevances = new Map<number, number>();
  private readonly shares = new Map<string, number>();
  private readonly full: number;
  private readonly whole: number;

  constructor({ hits, terms, isLong, isBeyondCode }: SearchResult) {
    this.isLong = isLong;
    this.isBeyondCode = isBeyondCode;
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
    for (const held of termsIn(text)) {
      const term = this.terms.get(held);
      if (term) ideas.set(term.idea, Math.max(term.worth, ideas.get(term.idea) ?? 0));
    }
    return ideas;
  }

  /** From 0 to 1, against the question's best few words. */
  shareIn(text: string): number {
    return cached(this.shares, text, () => Math.min(1, sumOf(this.ideasIn(text).values()) / this.full));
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
