/** Finds the parts of a component that are script, and those that are markup. */
import type { Range } from 'spangraph/language';

export interface Sections {
  readonly scripts: Range[];
  /** Scripts, styles and comments: all that is not markup. */
  readonly hidden: Range[];
  language: string;
}

const OPENING = /<!--|<(script|style)(?=[\s>])((?:"[^"]*"|'[^']*'|[^<>"']){0,1000})>/g;
const SCRIPT_TYPE = /^(module|ts|(text|application)\/(java|type)script)$/;
const LANGUAGES: Readonly<Record<string, string>> = { ts: 'typescript', typescript: 'typescript', tsx: 'tsx' };

function attribute(attributes: string, name: string): string | undefined {
  return new RegExp(`\\s${name}=["']?([^"'\\s>]+)`).exec(attributes)?.[1];
}

function frontMatter(text: string): Range | undefined {
  const start = /^\s*---[ \t]*(?=\n)/.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const end = text.indexOf('\n---', start);
  return { start, end: end < 0 ? text.length : end };
}

export function sectionsOf(text: string, isAstro: boolean): Sections {
  const head = isAstro ? frontMatter(text) : undefined;
  const first = head ? [head] : [];
  const sections: Sections = { scripts: [...first], hidden: first, language: isAstro ? 'typescript' : 'javascript' };
  const opening = new RegExp(OPENING);
  opening.lastIndex = head?.end ?? 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const [, tag, attributes = ''] = match;
    if (attributes.endsWith('/')) continue;
    const start = opening.lastIndex;
    const closing = text.indexOf(tag ? `</${tag}` : '-->', start);
    const end = closing < 0 ? text.length : closing;
    opening.lastIndex = end;
    sections.hidden.push({ start: match.index, end });
    if (tag !== 'script' || !SCRIPT_TYPE.test(attribute(attributes, 'type') ?? 'module')) continue;
    sections.scripts.push({ start, end });
    sections.language = LANGUAGES[attribute(attributes, 'lang') ?? ''] ?? sections.language;
  }
  return sections;
}

function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
}

/** The text with the ranges, or all but the ranges, turned to spaces. Every offset and line stays in place. */
export function masked(text: string, ranges: readonly Range[], keep: 'inside' | 'outside'): string {
  const [inside, outside] = keep === 'inside' ? [String, blank] : [blank, String];
  let result = '';
  for (const { start, end } of ranges)
    result += outside(text.slice(result.length, start)) + inside(text.slice(start, end));
  return result + outside(text.slice(result.length));
}
