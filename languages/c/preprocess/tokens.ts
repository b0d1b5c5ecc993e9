/** Splits text into code tokens, directives and comments, which is all that the preprocessor sees. */
import type { Range } from 'spangraph/language';

export interface Token extends Range {
  readonly kind: 'word' | 'number' | 'string' | 'mark';
  readonly text: string;
  readonly startsLine: boolean;
}

export interface Directive extends Range {
  /** What follows the `#`. */
  readonly tokens: Token[];
  /** How many code tokens come before it. */
  readonly position: number;
  end: number;
}

export interface Lexed {
  readonly tokens: Token[];
  readonly directives: Directive[];
  readonly comments: Range[];
}

export const END: Token = { kind: 'mark', text: '', start: 0, end: 0, startsLine: true };

const Char = { Newline: 10, Space: 32, Quote: 34, Hash: 35, Tick: 39, Star: 42, Dot: 46, Slash: 47, Backslash: 92 };
const RAW_STRING = /(?:u8|[uUL])?R"([^\s()\\]{0,16})\(/y;

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function isWordPart(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95 || isDigit(code) || code > 127;
}

function after(text: string, closer: string, from: number): number {
  const found = text.indexOf(closer, from);
  return found < 0 ? text.length : found + closer.length;
}

/** An unclosed quote, as in `#error don't`, ends with its line. */
function endOfQuoted(text: string, start: number): number {
  const quote = text.charCodeAt(start);
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === quote) return at + 1;
    if (code === Char.Newline) return at;
    if (code === Char.Backslash) at++;
  }
  return text.length;
}

function endOfNumber(text: string, start: number): number {
  for (let at = start + 1; ; at++) {
    const code = text.charCodeAt(at);
    const isSeparator = code === Char.Tick && isWordPart(text.charCodeAt(at + 1));
    if (!isWordPart(code) && code !== Char.Dot && !isSeparator) return at;
  }
}

function readToken(text: string, start: number, startsLine: boolean): Token {
  const code = text.charCodeAt(start);
  let kind: Token['kind'] = 'mark';
  let end = start + 1;
  if (isDigit(code)) {
    kind = 'number';
    end = endOfNumber(text, start);
  } else if (isWordPart(code)) {
    kind = 'word';
    while (isWordPart(text.charCodeAt(end))) end++;
    if (text.charCodeAt(end) === Char.Quote) {
      RAW_STRING.lastIndex = start;
      const raw = RAW_STRING.exec(text);
      if (raw) [kind, end] = ['string', after(text, `)${raw[1]}"`, end)];
    }
  } else if (code === Char.Quote || code === Char.Tick) {
    kind = 'string';
    end = endOfQuoted(text, start);
  } else {
    const [first, second] = [text[start], text[end]];
    const isDoubled = first === second && (first === ':' || first === '&' || first === '|' || first === '#');
    if (isDoubled || (first === '-' && second === '>')) end++;
  }
  return { kind, text: text.slice(start, end), start, end, startsLine };
}

export function lex(text: string): Lexed {
  const lexed: Lexed = { tokens: [], directives: [], comments: [] };
  let directive: Directive | undefined;
  let startsLine = true;
  for (let at = 0; at < text.length; ) {
    const code = text.charCodeAt(at);
    if (code <= Char.Space) {
      at++;
      if (code !== Char.Newline) continue;
      startsLine = true;
      directive = undefined;
      continue;
    }
    const next = text.charCodeAt(at + 1);
    if (code === Char.Backslash && next === Char.Newline) {
      at += 2;
    } else if (code === Char.Slash && (next === Char.Slash || next === Char.Star)) {
      const start = at;
      at = next === Char.Star ? after(text, '*/', at + 2) : after(text, '\n', at);
      if (text.charCodeAt(at - 1) === Char.Newline) at--;
      if (startsLine) lexed.comments.push({ start, end: at });
    } else if (code === Char.Hash && startsLine) {
      directive = { start: at, end: ++at, tokens: [], position: lexed.tokens.length };
      lexed.directives.push(directive);
      startsLine = false;
    } else {
      const token = readToken(text, at, startsLine);
      (directive ?? lexed).tokens.push(token);
      if (directive) directive.end = token.end;
      at = token.end;
      startsLine = false;
    }
  }
  return lexed;
}

/** For the position of each `(`, the position of its `)`, or 0. */
export function matchParentheses(tokens: readonly Token[]): Int32Array {
  const closers = new Int32Array(tokens.length + 1);
  const open: number[] = [];
  tokens.forEach(({ text }, position) => {
    if (text === '(') open.push(position);
    else if (text === ')' && open.length > 0) closers[open.pop() as number] = position;
  });
  return closers;
}

/** The index of the last item that starts at or before `offset`, or -1. */
export function indexAt(items: readonly { readonly start: number }[], offset: number): number {
  let low = -1;
  let high = items.length;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.start ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return low;
}
