import { Parser } from 'htmlparser2';
import { blank } from 'spangraph/language';
import { Markup, Setting, type Spelling, withOnly } from './markup.js';

const HIDDEN = new Set(['script', 'style', 'svg', 'nav']);
const HEADING = /^h[1-6]$/;
/** The parser's time grows with the square of the depth, and no page for readers comes near this. */
export const MAX_DEPTH = 2000;

export interface Page {
  readonly markup: Markup;
  /** Its text, code included, with each run at its own offset. */
  readonly words: string;
  /** It nests deeper than `MAX_DEPTH`, and the rest was not read. */
  readonly isCut: boolean;
}

interface OpenElement {
  readonly start: number;
  /** The number of runs of text before it. */
  readonly firstRun: number;
}

function recordTag(markup: Markup, name: string, attributes: Record<string, string>, at: number): void {
  const link = attributes.href ?? attributes.src;
  const anchor = attributes.id ?? attributes.name;
  if (link) markup.links.push({ text: link, at });
  if (anchor && /^(h\d|a|section)$/.test(name)) markup.anchors.push({ text: anchor, at });
}

/** Records the link or the anchor of one tag in another format's text. */
export function readTag(markup: Markup, tag: string, at: number): void {
  new Parser({ onopentag: (name, attributes) => recordTag(markup, name, attributes, at) }).end(tag);
}

class PageReader {
  readonly markup = new Markup();
  /** A run is the text between two tags. Its entities are decoded, so it may be shorter than its source. */
  readonly runs: { text: string; at: number; end: number; isCode: boolean }[] = [];
  isCut = false;
  private readonly open: OpenElement[] = [];
  private readonly depths = { hidden: 0, pre: 0, code: 0 };
  private readonly parser: Parser = new Parser(this, { recognizeSelfClosing: true });

  constructor(private readonly source: string) {
    this.parser.end(source);
  }

  onopentag(name: string, attributes: Record<string, string>): void {
    const start = this.parser.startIndex;
    this.count(name, 1);
    if (!this.depths.hidden) recordTag(this.markup, name, attributes, start);
    if (this.open.push({ start, firstRun: this.runs.length }) <= MAX_DEPTH) return;
    this.isCut = true;
    this.parser.pause();
  }

  ontext(decoded: string): void {
    if (this.depths.hidden) return;
    const [at, end] = [this.parser.startIndex, this.parser.endIndex + 1];
    // An entity for a line break starts no line of the file.
    const text = decoded === '\n' && this.source[at] === '&' ? ' ' : decoded;
    const last = this.runs.at(-1);
    if (last?.end === at) Object.assign(last, { text: last.text + text, end });
    else this.runs.push({ text, at, end, isCode: this.depths.pre + this.depths.code > 0 });
  }

  onclosetag(name: string): void {
    const element = this.open.pop();
    if (element && !this.depths.hidden) this.record(name, element);
    if (element) this.count(name, -1);
  }

  private count(name: string, step: number): void {
    if (HIDDEN.has(name)) this.depths.hidden += step;
    else if (name === 'pre' || name === 'code') this.depths[name] += step;
  }

  private record(name: string, { start, firstRun }: OpenElement): void {
    const { markup, runs, depths } = this;
    if (name === 'title') markup.title ||= inlineText(runs.slice(firstRun));
    else if (HEADING.test(name)) {
      const title = inlineText(runs.slice(firstRun, firstRun + 100));
      markup.headings.push({ title, level: Number(name[1]), start, bodyStart: this.parser.endIndex + 1 });
    } else if (name === 'pre' && depths.pre === 1) {
      for (const { text, at } of runs.slice(firstRun)) markup.example(text, at);
    } else if (name === 'code' && depths.code === 1 && !depths.pre) {
      markup.name(inlineText(runs.slice(firstRun)), start, Setting.CodeSpan);
    }
  }
}

function inlineText(runs: readonly Spelling[]): string {
  const joined = runs.map(({ text }) => text).join('');
  return joined.replace(/[\s¶]+/g, ' ').trim();
}

export function readHtml(source: string): Page {
  const { markup, runs, isCut } = new PageReader(source);
  const words = withOnly(source, runs);
  const proseRuns = runs.map((run) => (run.isCode ? { ...run, text: blank(run.text) } : run));
  markup.prose = withOnly(source, proseRuns);
  markup.headings.sort((a, b) => a.start - b.start);
  return { markup, words, isCut };
}
