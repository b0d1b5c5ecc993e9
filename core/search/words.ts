/** Splits text into search terms. Files and queries go through the same code, so they always agree. */
import { stemmer } from 'stemmer';
import { cached } from '../util/collections.js';

/** Longer runs of ASCII are hashes or encoded data. */
const MAX_WORD = 80;
const MAX_DIGITS = 5;
/** A longer slice would keep its whole file in memory. */
const MAX_CACHED_PART = 12;
const MAX_CACHED_PARTS = 30_000;
const LAST_DIGIT = '9'.charCodeAt(0);
const ASCII_PARTS = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const PARTS = /\p{Lu}+(?![\p{Ll}\p{M}])|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\p{Lu}|\p{N}+/gu;
/** Scripts that put no spaces between words. */
const UNSPACED = /([\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]+)/u;
const RUNS = /[\p{L}\p{M}\p{N}_]+/gu;
const ACCENTS = /[\u0300-\u036f]/g;

/** One identifier or word. */
export interface Word {
  readonly text: string;
  /** Its stem, or for `readFiles` and `read_file` alike, `readfil`. Absent where no word boundaries are known. */
  readonly whole: string | undefined;
  /** The stems of its parts, if it has several. */
  readonly parts: readonly string[];
}

function stemOf(part: string): string {
  const lower = part.toLowerCase();
  return lower.length > 3 ? stemmer(lower) : lower;
}

const stemsOfParts = new Map<string, string>();

/** Many identifiers are made of few parts. */
function stemOfPart(part: string): string {
  if (part.length > MAX_CACHED_PART) return stemOf(part);
  if (stemsOfParts.size > MAX_CACHED_PARTS) stemsOfParts.clear();
  return cached(stemsOfParts, part, () => stemOf(part));
}

function isWorthIndexing(term: string): boolean {
  return term.length > 1 && (term.length <= MAX_DIGITS || !/^\d/.test(term));
}

/** Whether `text[start..end)` is a constant too long to be asked for. Tables hold them by the million. */
export function isLongNumber(text: string, start: number, end: number): boolean {
  return end - start > MAX_DIGITS && text.charCodeAt(start) <= LAST_DIGIT;
}

function identifier(text: string, pattern: RegExp): Word[] {
  if (text.length > MAX_WORD || isLongNumber(text, 0, text.length)) return [];
  const parts = text.match(pattern) ?? [];
  const whole = stemOf(parts.join(''));
  if (!isWorthIndexing(whole)) return [];
  const hasParts = parts.length > 1 && !/^\d/.test(text);
  return [{ text, whole, parts: hasParts ? parts.map(stemOfPart).filter(isWorthIndexing) : [] }];
}

/** Each character and each pair of neighbours, which finds words without a dictionary. */
function unspaced(text: string): Word {
  const characters = [...text];
  const pairs = characters.slice(1).map((character, index) => characters[index] + character);
  return { text, whole: undefined, parts: [...characters, ...pairs] };
}

export function wordsOf(text: string): Word[] {
  if (/^\w*$/.test(text)) return identifier(text, ASCII_PARTS);
  const plain = text.normalize('NFKD').replace(ACCENTS, '').normalize('NFC');
  return (plain.match(RUNS) ?? []).flatMap((run) =>
    /^\w+$/.test(run)
      ? identifier(run, ASCII_PARTS)
      : run.split(UNSPACED).flatMap((piece, index) => (index % 2 === 1 ? unspaced(piece) : identifier(piece, PARTS))),
  );
}

/** The terms of a text: each word's, and its parts'. */
export function termsIn(text: string): Set<string> {
  return new Set(wordsOf(text).flatMap(({ whole, parts }) => (whole ? [whole, ...parts] : parts)));
}
