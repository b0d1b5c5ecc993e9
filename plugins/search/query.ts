/** Turns a question into weighted terms. Punctuation is only ever a separator. */
import { groupBy } from 'spangraph/plugin';
import { type Graph, termHash, type Word, wordsOf } from 'spangraph/tool';
import { isStopWord, kindredOf, phrasalVerbsIn, regularStemOf } from './english.js';
import { type Holders, holdersOf, rarity, totalsOf } from './lookups.js';
import { type Passage, passagesOf } from './passages.js';
import type { Weights } from './weights.js';

/** Of a long text's terms, this many count: the weightiest and rarest. */
const MAX_TERMS = 200;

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
  readonly passages: readonly Passage[];
  /** By hash. */
  readonly terms: readonly QueryTerm[];
  readonly ideaCount: number;
}

/** The words that are quoted as code, called, or qualified. */
function wordsInCode(text: string): Set<string> {
  const code = text.match(/`[^`]+`|\b\w+\(\)|\b\w+(?:(?:\.|::|->|#)\w+)+/g) ?? [];
  return new Set(code.flatMap(wordsOf).map((word) => word.text));
}

/** A word of the query, with all its mentions. */
interface Said extends Word {
  readonly weight: number;
  readonly isName: boolean;
}

function wordsSaid(passages: readonly Passage[], weights: Weights): Said[] {
  const mentions = passages.flatMap(({ text, role }) => {
    const all = wordsOf(weights.kindred > 0 ? [text, ...phrasalVerbsIn(text)].join(' ') : text);
    const inCode = wordsInCode(text);
    const meaningful = all.filter((word) => !isStopWord(word.text) || inCode.has(word.text));
    const isAlone = passages.length === 1;
    const distinct = new Map((meaningful.length > 0 || !isAlone ? meaningful : all).map((word) => [word.text, word]));
    return [...distinct.values()].map((word) => {
      const isName = word.parts.length > 0 || inCode.has(word.text) || (isAlone && all.length === 1);
      return { ...word, isName, weight: weights[role] * (isName ? weights.quoted : 1) };
    });
  });
  return [...groupBy(mentions, ({ whole, text }) => whole ?? text).values()].map((group) => {
    const most = Math.max(...group.map(({ weight }) => weight));
    const sum = group.reduce((total, { weight }) => total + weight, 0);
    const weight = most && most * (1 + weights.repetition * Math.log(sum / most));
    return { ...(group.find(({ isName }) => isName) ?? (group[0] as Said)), weight };
  });
}

/** Neighbouring words as the one identifier that code would make of them. */
function joinedWords({ text }: Passage): string[] {
  const words = wordsOf(text);
  return words.slice(1).flatMap((word, at) => {
    const isPhrase = !isStopWord(word.text) && word.whole && words[at]?.whole;
    return (isPhrase && wordsOf(`${words[at]?.text}_${word.text}`)[0]?.whole) || [];
  });
}

export function parseQuery(graph: Graph, text: string, weights: Weights): Query {
  const passages = passagesOf(text);
  const words = wordsSaid(passages, weights);

  const terms = new Map<number, QueryTerm>();
  let ideaCount = 0;
  const add = (term: string, weight: number, traits: Partial<QueryTerm> = {}): QueryTerm | undefined => {
    const hash = termHash(term);
    const known = terms.get(hash);
    // A word of the title may also be a part of an identifier, and the other way round.
    if (known?.isLiteral && traits.isLiteral !== false && known.weight < weight) terms.set(hash, { ...known, weight });
    if (weight === 0 || known) return undefined;
    const holders = holdersOf(graph, term);
    if (holders.length === 0 && traits.isLiteral === false) return undefined;
    const idea = traits.idea ?? ideaCount++;
    terms.set(hash, { text: term, hash, weight, isName: false, isLiteral: true, holders, ...traits, idea });
    return terms.get(hash);
  };

  const wholes = words.map(({ whole, weight, isName }) => (whole ? add(whole, weight, { isName }) : undefined));
  for (const [index, { parts, weight }] of words.entries()) {
    // Where the code has no such identifier, its parts are all there is to go on.
    for (const part of parts) add(part, weight * (wholes[index]?.holders.length ? weights.identifierPart : 1));
  }
  for (const passage of passages.filter(({ role }) => role === 'title' || role === 'prose')) {
    for (const joined of joinedWords(passage))
      add(joined, weights[passage.role] * weights.joinedWords, { isLiteral: false });
  }
  for (const [index, word] of words.entries()) {
    const own = wholes[index];
    if (!own || (own.isName && own.holders.length > 0)) continue;
    const regular = regularStemOf(word.text);
    const variant = { idea: own.idea, isLiteral: false };
    if (regular) add(regular, word.weight, variant);
    for (const other of kindredOf(regular ?? own.text)) add(other, word.weight * weights.kindred, variant);
  }
  const worthOf = ({ weight, holders }: QueryTerm) =>
    holders.length && weight * rarity(holders.length, totalsOf(graph).files);
  const kept = [...terms.values()].sort((a, b) => worthOf(b) - worthOf(a)).slice(0, MAX_TERMS);
  return { text, passages, terms: kept.sort((a, b) => a.hash - b.hash), ideaCount };
}
