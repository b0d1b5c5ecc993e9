/** What every format is reduced to: headings, the names and links that it spells, and its prose. */
import { blank } from 'spangraph/language';

export interface Heading {
  readonly title: string;
  /** Lower is outer. */
  readonly level: number;
  readonly start: number;
  /** Where the text below it starts. */
  readonly bodyStart: number;
}

/** How a name is set off from the text around it, which decides how much else must speak for it. */
export const Setting = {
  Prose: 0,
  /** Inside a block of example code. */
  Example: 1,
  CodeSpan: 2,
  /** Markup that can only mean an API, such as `:func:`. */
  Reference: 3,
} as const;

export interface Spelling {
  readonly text: string;
  readonly at: number;
}

/** Text that stands for the source from `at` to `end`, with the same line breaks. It may be shorter. */
export interface Run extends Spelling {
  readonly end: number;
}

export class Markup {
  readonly headings: Heading[] = [];
  readonly names: (Spelling & { setting: number })[] = [];
  /** Paths and URLs, with any `#anchor`. */
  readonly links: Spelling[] = [];
  /** Anchors beside those that headings get from their titles. */
  readonly anchors: Spelling[] = [];
  /** Names for a section that hold in every document, and their uses. */
  readonly labels: Spelling[] = [];
  readonly labelUses: Spelling[] = [];
  /** The text with all but its running prose blanked. */
  prose = '';
  title = '';

  name(text: string, at: number, setting: number): void {
    this.names.push({ text, at, setting });
  }

  /** Example code counts only where it spells a name with its owner. */
  example(code: string, offset: number): void {
    for (const match of code.matchAll(/(?<![\w.:/@$-])[A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w*)+/g)) {
      this.name(match[0], offset + match.index, Setting.Example);
    }
  }
}

/** Blanks all of the source but these runs, which are in order. */
export function withOnly(source: string, runs: readonly Run[]): string {
  let position = 0;
  const pieces = runs.map(({ text, at, end }) => {
    const before = blank(source.slice(position, at));
    position = end;
    return before + text.padEnd(end - at);
  });
  return pieces.join('') + blank(source.slice(position));
}

export function linesOf(text: string): Spelling[] {
  let at = 0;
  return text.split('\n').map((line) => {
    const start = at;
    at += line.length + 1;
    return { text: line, at: start };
  });
}
