/** Whether a line of a file could have printed a message. Only words are compared, so quoting and spacing may differ. */
import { isStopWord } from '../english.js';

const WORD = /[\p{L}_][\p{L}\p{M}\p{N}_]*/gu;
/** Escapes and entities stand between words. */
const NOT_WORDS = /\\[nrt]|&#?\w{2,6};/g;
const LITERAL = /"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|`([^`]*)`|>([^<>]+)</g;
const PLACEHOLDER = new RegExp(
  [
    /<%.*?%>|[$#%]?\{\{.*?\}\}|[$#%]?\{[^{}]*\}|\\\([^()]*\)/,
    /%(?:\(\w+\)|\d+\$|\[\d+\])?[-+#0.\d]*[hlz]{0,2}[A-Za-z@]/,
    /\$\w+(?:->\w+)*|(?<![\w:]):[A-Za-z_]+/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
const MAX_LINE = 2000;
/** A format with this many fixed words in a message made it, whatever else the message holds. */
const TELLING = 4;
/** Looking for single words is many times faster than for the whole message, and rules out most files. */
const SCREENED_WORDS = 4;

export interface Fit {
  readonly offset: number;
  /** The positions of the message's words that the file's text supplies. */
  readonly covered: ReadonlySet<number>;
}

function wordsIn(text: string): string[] {
  return text.replace(NOT_WORDS, ' ').toLowerCase().match(WORD) ?? [];
}

export class Message {
  readonly words: readonly string[];
  /** Its words in a row, with anything between them that is no word. Line breaks may stand there too. */
  private readonly verbatim: RegExp;
  private readonly anyWord: RegExp;
  private readonly longestWords: readonly RegExp[];

  constructor(text: string) {
    this.words = wordsIn(text);
    const joint = String.raw`(?:\\[nrt]|&#?\w{2,6};|[^\p{L}_]){1,80}?`;
    this.verbatim = new RegExp(String.raw`(?<![\p{L}_])${this.words.join(joint)}(?![\p{L}_])`, 'giu');
    const telling = this.words.filter((word) => !isStopWord(word)).join('|');
    // A word may follow the letter of an escape or a placeholder, as in `\nDone` and `%dms`.
    this.anyWord = new RegExp(String.raw`(?<![a-z_](?<![\\%)\d].))(?:${telling || '$^'})(?![a-z_])`, 'gi');
    this.longestWords = this.words
      .toSorted((a, b) => b.length - a.length)
      .slice(0, SCREENED_WORDS)
      .map((word) => new RegExp(word, 'i'));
  }

  /** Where a text holds the whole message. */
  copiesIn(text: string): Fit[] {
    if (!this.longestWords.every((word) => word.test(text))) return [];
    const covered = new Set(this.words.keys());
    return [...text.matchAll(this.verbatim)].map(({ index }) => ({ offset: index, covered }));
  }

  /** Where a text holds formats, or strings that are joined to values, that give a part of the message. */
  formatsIn(text: string): Fit[] {
    const fits: Fit[] = [];
    let line = { start: 0, end: -1, held: 0 };
    for (const { index } of text.matchAll(this.anyWord)) {
      if (index > line.end) {
        const end = text.indexOf('\n', index);
        line = { start: text.lastIndexOf('\n', index) + 1, end: end < 0 ? text.length : end, held: 0 };
      }
      // A line is tried once, at its second word.
      const isCandidate = ++line.held === 2 && line.end - line.start <= MAX_LINE;
      const fit = isCandidate && this.fitOfLine(text.slice(line.start, line.end));
      if (fit) fits.push({ offset: line.start + fit.offset, covered: fit.covered });
    }
    return fits;
  }

  private fitOfLine(line: string): Fit | undefined {
    // A line may also be text without quotes, perhaps after its key.
    const bare = /^\s*(?:[\w.-]+\s*[=:]\s*)?/.exec(line)?.[0].length ?? 0;
    const literals = [...line.matchAll(LITERAL)].map((match) => ({
      text: match[0].slice(1, -1),
      offset: match.index + 1,
    }));
    const fits = [...literals, { text: line.slice(bare), offset: bare }]
      .map(({ text, offset }) => ({ offset, ...this.fitOfFormat(text) }))
      .filter(({ positions }) => positions.length > 0);
    const longest = fits.toSorted((a, b) => b.positions.length - a.positions.length)[0];
    if (!longest || longest.positions.length < 2) return undefined;

    const covered = new Set(fits.flatMap(({ positions }) => positions));
    const telling = [...covered].filter((at) => !isStopWord(this.words[at] as string)).length;
    const isMost = covered.size > this.words.length / 2;
    const isEnough =
      isMost || (longest.isWhole && covered.size >= 3) || (longest.positions.length >= TELLING && telling >= 3);
    return telling >= 2 && isEnough ? { offset: longest.offset, covered } : undefined;
  }

  /** All the fixed words of a format must stand in the message, in order. It `isWhole` if its values give the others. */
  private fitOfFormat(format: string): { positions: number[]; isWhole: boolean } {
    const { words } = this;
    const pieces = format.split(PLACEHOLDER).map(wordsIn);
    const positions: number[] = [];
    for (const piece of pieces.filter(({ length }) => length > 0)) {
      const from = (positions.at(-1) ?? -1) + 1;
      const start = words.findIndex((_, at) => at >= from && piece.every((word, step) => words[at + step] === word));
      if (start < 0) return { positions: [], isWhole: false };
      positions.push(...piece.map((_, step) => start + step));
    }
    const reachesEnd = pieces.at(-1)?.length === 0 || positions.at(-1) === words.length - 1;
    return { positions, isWhole: reachesEnd && (pieces[0]?.length === 0 || positions[0] === 0) };
  }
}
