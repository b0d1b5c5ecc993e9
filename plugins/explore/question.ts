/** How much a text or a symbol has to do with what was asked. */
import { cached } from 'spangraph/plugin';
import { type GraphSymbol, type SearchResult, type SearchTerm, termsIn } from 'spangraph/tool';
import { TUNING } from './tuning.js';

/** No line or name holds a whole question, so one that holds this many of its best words counts as a full match. */
const FULL_MATCH = 3;

export class Question {
  readonly isLong: boolean;
  private readonly terms: ReadonlyMap<string, SearchTerm>;
  private readonly scores: ReadonlyMap<number, number>;
  private readonly relevances = new Map<number, number>();
  private readonly full: number;

  constructor({ hits, terms, isLong }: SearchResult) {
    this.isLong = isLong;
    this.terms = new Map(terms.map((term) => [term.text, term]));
    const best = hits[0]?.score ?? 1;
    this.scores = new Map(hits.map(({ symbol, score }) => [symbol.key, score / best]));
    // Words that no good match has in its name, such as "happens", would set a standard that nothing meets.
    const named = this.ideasIn(
      hits
        .slice(0, 30)
        .map(({ symbol }) => symbol.id)
        .join(' '),
    );
    const worths = [...(named.size > 0 ? named.values() : terms.map(({ worth }) => worth))].sort((a, b) => b - a);
    this.full = worths.slice(0, FULL_MATCH).reduce((sum, worth) => sum + worth, 0) || 1;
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

  /** From 0 to 1. */
  shareIn(text: string): number {
    let sum = 0;
    for (const worth of this.ideasIn(text).values()) sum += worth;
    return Math.min(1, sum / this.full);
  }

  /** From 0 to 1: by its place in the search, or else by its name and path. */
  relevanceOf(symbol: GraphSymbol): number {
    return cached(this.relevances, symbol.key, () =>
      Math.max(this.scores.get(symbol.key) ?? 0, TUNING.nameRel * this.shareIn(`${symbol.id} ${symbol.name}`)),
    );
  }
}
