/** Turns a question into weighted terms. Punctuation is only ever a separator. */
import { type Graph, termHash, type Word, wordsOf } from 'spangraph/tool';
import { type Holders, holdersOf } from './lookups.js';
import { regularStemOf, synonymsOf } from './thesaurus.js';
import type { Weights } from './weights.js';

/** A pasted stack trace or issue is cut to this many words. */
const MAX_WORDS = 48;
const MIN_ABBREVIATION = 3;
const MAX_ABBREVIATION = 6;
const MAX_COMPLETIONS = 3;

const STOP_WORDS = new Set(
  `a about an and any are as at be been being but by can could did do does done for from had has have how i if in into
  is it its me my no not of on or our should so such than that the their them then there these they this those to via
  was we were what when where whether which while who why will with would you your`.split(/\s+/),
);

export interface QueryTerm {
  readonly text: string;
  readonly hash: number;
  readonly weight: number;
  /** The terms of one idea are alternatives, and a text scores by the best of them. */
  readonly idea: number;
  /** The query spells it as an identifier, so a symbol of just that name is meant. */
  readonly isName: boolean;
  /** The user wrote it; it is not a variant that we added. */
  readonly isLiteral: boolean;
  readonly holders: Holders;
}

export interface Query {
  readonly text: string;
  /** By hash. */
  readonly terms: readonly QueryTerm[];
  readonly ideaCount: number;
}

export function termsIn(text: string): Set<string> {
  return new Set(wordsOf(text).flatMap(({ whole, parts }) => (whole ? [whole, ...parts] : parts)));
}

function isStopWord({ text }: Word): boolean {
  return STOP_WORDS.has(text.toLowerCase());
}

/** The words that are quoted as code, called, or qualified. */
function wordsInCode(text: string): Set<string> {
  const code = text.match(/`[^`]+`|\b\w+\(\)|\b\w+(?:(?:\.|::|->|#)\w+)+/g) ?? [];
  return new Set(code.flatMap(wordsOf).map((word) => word.text));
}

function abbreviationsOf(graph: Graph, { text, whole = '' }: Word): string[] {
  if (!/^[a-z]+$/.test(whole)) return [];
  const longest = Math.min(MAX_ABBREVIATION, whole.length - 2);
  const shorter = Array.from({ length: Math.max(0, longest - MIN_ABBREVIATION + 1) }, (_, extra) =>
    whole.slice(0, MIN_ABBREVIATION + extra),
  ).filter((prefix) => !STOP_WORDS.has(prefix));
  const mayBeShort = text.length > MIN_ABBREVIATION && text.length <= MAX_ABBREVIATION;
  return [...shorter, ...(mayBeShort ? graph.search.completions(whole, MAX_COMPLETIONS) : [])];
}

export function parseQuery(graph: Graph, text: string, weights: Weights): Query {
  const all = wordsOf(text);
  const inCode = wordsInCode(text);
  const meaningful = all.filter((word) => !isStopWord(word) || inCode.has(word.text));
  const words = (meaningful.length > 0 ? meaningful : all).slice(0, MAX_WORDS);

  const terms = new Map<number, QueryTerm>();
  let ideaCount = 0;
  const add = (term: string, weight: number, traits: Partial<QueryTerm> = {}): QueryTerm | undefined => {
    const hash = termHash(term);
    if (weight === 0 || terms.has(hash) || terms.size >= MAX_WORDS * 3) return undefined;
    const holders = holdersOf(graph, term);
    if (holders.length === 0 && traits.isLiteral === false) return undefined;
    const idea = traits.idea ?? ideaCount++;
    terms.set(hash, { text: term, hash, weight, isName: false, isLiteral: true, holders, ...traits, idea });
    return terms.get(hash);
  };

  const wholes = words.map(({ text: spelling, whole, parts }) =>
    whole ? add(whole, 1, { isName: parts.length > 0 || inCode.has(spelling) || all.length === 1 }) : undefined,
  );
  for (const [index, { parts }] of words.entries()) {
    // Where the code has no such identifier, its parts are all there is to go on.
    for (const part of parts) add(part, wholes[index]?.holders.length ? weights.identifierPart : 1);
  }
  for (const [index, word] of all.slice(1, MAX_WORDS).entries()) {
    const joined = wordsOf(`${all[index]?.text}_${word.text}`)[0]?.whole;
    const isPhrase = !isStopWord(word) && word.whole && all[index]?.whole;
    if (joined && isPhrase) add(joined, weights.joinedWords, { isLiteral: false });
  }
  for (const [index, word] of words.entries()) {
    const own = wholes[index];
    if (!own || (own.isName && own.holders.length > 0)) continue;
    const variant = { idea: own.idea, isLiteral: false };
    const regular = regularStemOf(word.text);
    if (regular) add(regular, 1, variant);
    for (const synonym of synonymsOf(regular ?? own.text)) add(synonym, weights.synonym, variant);
    for (const other of abbreviationsOf(graph, word)) add(other, weights.abbreviation, variant);
  }
  return { text, terms: [...terms.values()].sort((a, b) => a.hash - b.hash), ideaCount };
}
