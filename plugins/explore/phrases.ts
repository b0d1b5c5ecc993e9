/** A log line or a comment often says a thing just as the question does, in code whose names say nothing of it. */
import type { GraphSymbol } from 'spangraph/tool';
import type { Context } from './context.js';
import type { Question } from './question.js';
import type { Clues } from './seeds.js';
import type { Sources } from './sources.js';

/** Two words that more files hold, or that stand together in more functions, single out nothing. */
const MAX_FILES = 30;
const MAX_HOLDERS = 2;
const MAX_PHRASES = 8;
const PAIRS = /\b(?=([a-z]{4,} [a-z]{4,})\b)/gi;

interface Place {
  readonly symbol: GraphSymbol;
  readonly line: number;
}

/** The matches that hold two neighbouring words of the question, where next to nothing else does. */
export function phrasedIn({ graph }: Context, { query, found }: Clues, sources: Sources, question: Question): Place[] {
  const matches = new Set(found.hits.map(({ symbol }) => symbol.key));
  const pairs = Array.from(query.matchAll(PAIRS), ([, pair = '']) => pair.toLowerCase());
  const telling = pairs.filter((pair) => question.ideasIn(pair).size === 2);
  return telling.slice(0, MAX_PHRASES).flatMap((phrase) => {
    const files = graph.filesHolding(phrase).filter((file) => file.category === 'code' && !file.isTest);
    const pattern = new RegExp(String.raw`\b${phrase}\b`, 'gi');
    const places = (files.length <= MAX_FILES ? files : []).flatMap((file) => {
      const source = sources.ofFile(file);
      return [...source.text.matchAll(pattern)].flatMap(({ index }) => {
        const line = source.lineAt(index);
        const symbol = source.symbolAt(line);
        return symbol ? { symbol, line } : [];
      });
    });
    const isRare = new Set(places.map(({ symbol }) => symbol.key)).size <= MAX_HOLDERS;
    return isRare ? places.filter(({ symbol }) => matches.has(symbol.key) && symbol.is('callable')) : [];
  });
}
