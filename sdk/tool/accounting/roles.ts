/** Reads the part that a word plays in code from the punctuation around it, which most languages share. */
import type { Occurrence } from './spellings.js';

/** `key` is a keyword argument, an attribute, a symbol or the key of a record, any of which may name a member. */
export type Role = 'member' | 'key' | 'bare';

const REACH = 80;
const MAX_BRACKET_DISTANCE = 2000;
/** `a.b`, `a->b` and `a::b`, but not `...b` or `a..b`. */
const AFTER_RECEIVER = /((?<!\.)\.|\S->|::)$/;
/** What follows a name that is assigned to, alone or among others, or that is the parameter of a lambda. */
const GETS_A_VALUE = /^(\s*,\s*[\w$]+)*[\s)\]}]*(:?=(?![=~])|->|\||\s(in|of)\s)|^\s*:[^=\n]*=(?!=)/;
/** The rest of a pattern that takes a record apart, as in `{ a, b } = props`. */
const UNPACKS = /^[\w$\s,:=]*\}\s*=(?!=)/;
const DECLARES = /\b(var|let|const|val|as|for|catch)[\s(]+([\w$]+\s+)?\$?$/;

function openBracketBefore(text: string, offset: number): string {
  let depth = 0;
  for (let at = offset - 1; at >= Math.max(0, offset - MAX_BRACKET_DISTANCE); at--) {
    const character = text[at] as string;
    if (')]}'.includes(character)) depth++;
    else if ('([{'.includes(character) && depth-- === 0) return character;
  }
  return '';
}

function around(text: string, { start, end }: Occurrence): [before: string, after: string] {
  return [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
}

export function roleOf(text: string, occurrence: Occurrence): Role {
  const [before, after] = around(text, occurrence);
  if (AFTER_RECEIVER.test(before.slice(-3))) return 'member';
  if (DECLARES.test(before)) return 'bare';
  if (/[:@<]$/.test(before) || /^(\??:(?![:=])|=(?![=>]))/.test(after)) return 'key';
  const startsItem = /[{(,]$/.test(before.trimEnd());
  const follower = startsItem ? /^\s*([,}]|=(?![=>]))/.exec(after)?.[1] : undefined;
  const bracket = follower && openBracketBefore(text, occurrence.start);
  return bracket === '{' || (bracket === '(' && follower === '=') ? 'key' : 'bare';
}

/** Whether a local is given its value here. */
export function isBinding(text: string, occurrence: Occurrence, role: Role): boolean {
  const [before, after] = around(text, occurrence);
  if (role === 'key') return UNPACKS.test(after);
  return role === 'bare' && (DECLARES.test(before) || GETS_A_VALUE.test(after));
}
