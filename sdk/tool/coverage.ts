/** How much of a query some code holds. */
import type { SearchTerm } from './services/search.js';

/** Code that holds less of a query than this is a weak match. */
export const WEAK_COVERAGE = 0.4;

/** From 0 to 1: the worth of the query's own words that are among these ideas, against that of them all. */
export function coverageOf(terms: readonly SearchTerm[], ideas: { has(idea: number): boolean }): number {
  const literal = terms.filter(({ isLiteral }) => isLiteral);
  const sum = (some: readonly SearchTerm[]) => some.reduce((total, { worth }) => total + worth, 0);
  return literal.length > 0 ? sum(literal.filter(({ idea }) => ideas.has(idea))) / sum(literal) : 1;
}
