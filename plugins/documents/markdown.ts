import { blank } from 'spangraph/language';
import { linesOf, Markup, Setting } from './markup.js';

const FRONT_MATTER = /^---\n([\s\S]{0,4000}?)\n---\n/;
const FENCE = /^[\s>]*(`{3,}(?!.*`)|~{3,})/;
const CODE_SPAN = /(?<!`)(`{1,2})([^`\n]{1,200})\1(?!`)/g;
const LINK = /\]\(<?([^\s()<>]{1,500})>?(?: "[^"\n]{0,200}")?\)|^ {0,3}\[[^\]\n^]{1,200}\]: +(\S+)/gm;
const TAG = /<\/?[a-zA-Z][^<>\n]{0,500}>/g;

function plainTitle(title: string): string {
  return title
    .slice(0, 300)
    .replace(/!\[[^\]]*\]\([^)]*\)|\{ ?#[\w-]+ ?\}| #+\s*$/g, '')
    .replace(/\[([^\]]*)\](\([^)]*\)|\[[^\]]*\])?/g, '$1')
    .replace(/`([^`]*)`|<\/?[a-zA-Z][^<>]*>|\*/g, '$1')
    .trim();
}

/** Finds headings and fenced code, and gives the text without them. */
function readBlocks(markup: Markup, text: string): string {
  const lines = linesOf(text);
  const prose = lines.map((line) => line.text);
  let fence = '';
  for (const [index, { text: line, at }] of lines.entries()) {
    const mark = FENCE.exec(line)?.[1];
    if (fence || mark) {
      if (!fence) fence = mark as string;
      else if (mark?.startsWith(fence) && line.trimEnd().endsWith(mark)) fence = '';
      else markup.example(line, at);
      prose[index] = blank(line);
      continue;
    }
    const bodyStart = at + line.length;
    const [, hashes, title] = /^ {0,3}(#{1,6})[ \t]+(\S.*)/.exec(line) ?? [];
    const above = lines[index - 1];
    if (hashes && title) {
      markup.headings.push({ title: plainTitle(title), level: hashes.length, start: at, bodyStart });
    } else if (above && /^(={2,}|-{2,})\s*$/.test(line) && isLoneLine(prose, index - 1)) {
      const level = line.startsWith('=') ? 1 : 2;
      markup.headings.push({ title: plainTitle(above.text), level, start: above.at, bodyStart });
    }
  }
  return prose.join('\n');
}

function isLoneLine(lines: readonly string[], index: number): boolean {
  return /^(?![-*+] )[^\s#>|<]/.test(lines[index] ?? '') && !lines[index - 1]?.trim();
}

export function readMarkdown(source: string): Markup {
  const markup = new Markup();
  markup.title = /^title: *["']?(.*?)["']?$/m.exec(FRONT_MATTER.exec(source)?.[1] ?? '')?.[1] ?? '';
  const text = readBlocks(markup, source.replace(FRONT_MATTER, blank))
    .replace(CODE_SPAN, (span: string, _ticks: string, code: string, at: number) => {
      markup.name(code, at, Setting.CodeSpan);
      return blank(span);
    })
    .replace(/<!--[\s\S]*?(-->|$)/g, blank)
    // The directive with which mkdocstrings and mkautodoc pull in an API's own docs.
    .replace(/^::: +(\w+(?:\.\w+)+) *$/gm, (directive: string, name: string, at: number) => {
      markup.name(name, at, Setting.Reference);
      return blank(directive);
    });
  for (const match of text.matchAll(/\{ ?#([\w-]+) ?\}|<a (?:name|id)="([^"\n]+)"/g)) {
    markup.anchors.push({ text: match[1] ?? (match[2] as string), at: match.index });
  }
  for (const match of text.matchAll(/ (?:href|src)="([^"\n]{1,500})"/g)) {
    markup.links.push({ text: match[1] as string, at: match.index });
  }
  markup.prose = text
    .replace(LINK, (link: string, inline: string | undefined, defined: string, at: number) => {
      markup.links.push({ text: inline ?? defined, at });
      return blank(link);
    })
    .replace(TAG, blank);
  return markup;
}
