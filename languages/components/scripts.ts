/** Finds the parts of a component that are script. */

import type { Range } from 'spangraph/language';
import { blank } from 'spangraph/language';

export interface Scripts {
  readonly ranges: Range[];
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

export function scriptsOf(text: string, hasFrontMatter: boolean): Scripts {
  const head = hasFrontMatter ? frontMatter(text) : undefined;
  const scripts: Scripts = { ranges: head ? [head] : [], language: hasFrontMatter ? 'typescript' : 'javascript' };
  const opening = new RegExp(OPENING);
  opening.lastIndex = head?.end ?? 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const [, tag, attributes = ''] = match;
    if (attributes.endsWith('/')) continue;
    const start = opening.lastIndex;
    const closing = text.indexOf(tag ? `</${tag}` : '-->', start);
    const end = closing < 0 ? text.length : closing;
    opening.lastIndex = end;
    if (tag !== 'script' || !SCRIPT_TYPE.test(attribute(attributes, 'type') ?? 'module')) continue;
    scripts.ranges.push({ start, end });
    scripts.language = LANGUAGES[attribute(attributes, 'lang') ?? ''] ?? scripts.language;
  }
  return scripts;
}

/** The text with all but the ranges turned to spaces. Every offset and line stays in place. */
export function onlyScripts(text: string, ranges: readonly Range[]): string {
  let result = '';
  for (const { start, end } of ranges) result += blank(text.slice(result.length, start)) + text.slice(start, end);
  return result + blank(text.slice(result.length));
}
