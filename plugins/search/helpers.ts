/** An issue names what its reporter used, but the fix is often in a helper or a member that does the work. */
import { cached } from 'spangraph/plugin';
import type { Graph, GraphSymbol } from 'spangraph/tool';
import type { Match } from './lexical.js';

/** The helpers of this many of the best matches are lifted, to this depth of calls. */
const MAX_CALLERS = 8;
const MAX_DEPTH = 2;
const DEEPER = 0.8;
const MAX_MEMBERS = 200;

/** For each function that the best matches call in their own files, a share from 0 to 1. Much used ones get less. */
function helperShares(graph: Graph, matches: readonly Match[]): Map<number, number> {
  const runs = graph.vocabulary.relationsThat('runs');
  const shares = new Map<number, number>();
  const users = new Map<number, number>();
  const usersOf = (helper: GraphSymbol) =>
    new Set(graph.incoming(helper, runs).flatMap(({ file, sourceKey }) => (file.isTest ? [] : sourceKey))).size;
  const visit = (caller: GraphSymbol, share: number, depth: number): void => {
    const sites = graph.outgoing(caller, runs).filter(({ targetKey }) => targetKey !== caller.key);
    for (const helper of new Set(sites.map(({ target }) => target))) {
      if (helper.path !== caller.path || !helper.is('callable')) continue;
      const own = share / Math.sqrt(cached(users, helper.key, () => usersOf(helper) || 1));
      shares.set(helper.key, Math.max(own, shares.get(helper.key) ?? 0));
      if (depth < MAX_DEPTH) visit(helper, own * DEEPER, depth + 1);
    }
  };
  for (const { key, score } of matches.slice(0, MAX_CALLERS)) {
    const symbol = graph.symbol(key);
    if (symbol?.is('callable')) visit(symbol, (score / (matches[0] as Match).score) ** 3, 1);
  }
  return shares;
}

/** Moves each helper part of the way up to the best match. The matches must be best first. */
export function liftHelpers(graph: Graph, matches: Match[], weight: number): void {
  const best = matches[0]?.score ?? 1;
  const byKey = new Map(matches.map((match) => [match.key, match]));
  for (const [key, share] of helperShares(graph, matches)) {
    const match = byKey.get(key);
    if (match) match.score += (best - match.score) * share * weight;
    else matches.push({ key, score: best * share * weight });
  }
}

/** Lifts the functions inside a type or a function that the text names. The matches must be best first. */
export function liftMembers(graph: Graph, matches: readonly Match[], text: string, weight: number): void {
  const words = new Set(text.match(/\w+/g));
  for (const match of matches.slice(0, MAX_MEMBERS)) {
    const symbol = graph.symbol(match.key);
    const owner = symbol?.is('callable') ? graph.parent(symbol) : undefined;
    if (owner && !owner.isFile && words.has(owner.name)) match.score *= 1 + weight;
  }
}
