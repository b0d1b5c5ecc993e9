/** Takes apart the small languages of directives and blocks, around code that is left to a parser. */
import { endOfNext, type Islands, partOf } from './markup.js';
import type { Word } from './written.js';

const STRING_OR_COMMENT =
  /'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`(?:\\.|[^`\\])*`|(?<=\s)\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/y;

/** The offset of the first of the `stops` that stands outside brackets, strings and comments, or the text's length. */
export function indexOutside(text: string, stops: string, from = 0): number {
  let depth = 0;
  for (let at = from; at < text.length; at++) {
    const character = text[at] as string;
    if (depth === 0 && stops.includes(character)) return at;
    if ('([{'.includes(character)) depth++;
    else if (')]}'.includes(character)) depth = Math.max(0, depth - 1);
    else if ('\'"`/'.includes(character)) {
      STRING_OR_COMMENT.lastIndex = at;
      if (STRING_OR_COMMENT.test(text)) at = STRING_OR_COMMENT.lastIndex - 1;
    }
  }
  return text.length;
}

export function trimmed(word: Word): Word {
  const from = word.text.length - word.text.trimStart().length;
  return partOf(word, from, Math.max(from, word.text.trimEnd().length));
}

/** The trimmed parts between the separators that stand outside brackets and strings. There is at least one. */
export function splitOutside(word: Word, separator: string): [Word, ...Word[]] {
  const parts: Word[] = [];
  for (let from = 0; from <= word.text.length; ) {
    const to = indexOutside(word.text, separator, from);
    parts.push(trimmed(partOf(word, from, to)));
    from = to + 1;
  }
  return parts as [Word, ...Word[]];
}

/** The groups of a pattern that has the `d` flag, with their places. Empty if it does not match. */
export function groupsOf(word: Word, pattern: RegExp): (Word | undefined)[] {
  return (pattern.exec(word.text)?.indices?.slice(1) ?? []).map((range) => range && partOf(word, ...range));
}

/** An island without its delimiters, each of which has this many characters. */
export function inside(island: Word, delimiter = 1): Word {
  return partOf(island, delimiter, island.text.length - delimiter);
}

/** `{{ code }}` */
export const DOUBLE_BRACES: Islands = { opening: /\{\{/, end: (text, start) => endOfNext(text, '}}', start) };

/** `{code}`, where the code may hold braces of its own. */
export const BRACES: Islands = {
  opening: /\{/,
  end: (text, start) => Math.min(indexOutside(text, '}', start + 1) + 1, text.length),
};

export function wholeOf(text: string): Word {
  return { text, start: 0, end: text.length };
}
