import MarkdownIt, { type Env, type Token } from 'markdown-it';
import { blank } from 'spangraph/language';
import { readTag } from './html.js';
import { linesOf, Markup, type Run, Setting, withOnly } from './markup.js';

const FRONT_MATTER = /^---[ \t]*\n(?=\S)([\s\S]*?)\n---[ \t]*(?=\n|$)/;
/** The attribute that gives a heading its anchor in MkDocs, Docusaurus and Pandoc. */
const ANCHOR = /\{ ?#([\w-]+) ?\}/g;
/** The directive with which mkdocstrings and mkautodoc pull in an API's own docs. */
const API_DIRECTIVE = /^::: +(\w+(?:\.\w+)+)$/;
/** Indented text counts as prose, since MkDocs indents its notes and tabs. */
const PROSE_BLOCKS = new Set(['paragraph_open', 'heading_open', 'table_open', 'html_block', 'code_block']);

/** Emphasis is off, so that `__init__` keeps its spelling. Unjoined text tokens are as the source has them. */
const parser = new MarkdownIt({ html: true }).disable(['inline', 'emphasis', 'text_join']);
parser.normalizeLink = (link) => link;

function inlineTokens(text: string, env: Env): Token[] {
  const tokens: Token[] = [];
  parser.inline.parse(text, parser, env, tokens);
  return tokens;
}

function plainTitle(text: string, env: Env): string {
  const words = inlineTokens(text.slice(0, 1000), env).map(({ type, content }) => {
    if (type === 'text') return content.replace(ANCHOR, '').replace(/\]\[[^\]]*\]|[[\]*]/g, '');
    return type === 'code_inline' || type === 'text_special' ? content : type.endsWith('break') ? ' ' : '';
  });
  return words.join('').trim();
}

/** Records the names and links of a block, and gives its running text. Tokens have no positions, so each is sought. */
function readInline(markup: Markup, text: string, offset: number, env: Env): Run[] {
  const prose: Run[] = [];
  let cursor = 0;
  const seek = (spelled: string): number => {
    const found = text.indexOf(spelled, cursor);
    if (found >= 0) cursor = found + spelled.length;
    return offset + (found >= 0 ? found : cursor);
  };
  const tokens = inlineTokens(text, env);
  for (const [index, token] of tokens.entries()) {
    // The text of `<https://...>` is a URL, and is not spelled as in the source.
    if (tokens[index - 1]?.markup === 'autolink' && tokens[index - 1]?.nesting === 1) continue;
    const { type, content, markup: delimiter } = token;
    const link = token.attrGet('href') ?? token.attrGet('src');
    if (link) markup.links.push({ text: String(link), at: offset + cursor });
    if (type.endsWith('break')) seek('\n');
    else if (type === 'html_inline') readTag(markup, content, seek(content));
    else if (type === 'code_inline') {
      const at = seek(delimiter);
      const end = seek(delimiter);
      // A fence inside an indented note reads as a long code span.
      if (delimiter.length > 2) markup.example(text.slice(at - offset, end - offset), at);
      else markup.name(content, at, Setting.CodeSpan);
    } else if (type === 'text' || type === 'text_special') {
      const spelled = type === 'text' ? content : delimiter;
      const at = seek(spelled);
      const api = API_DIRECTIVE.exec(content)?.[1];
      if (api) markup.name(api, at, Setting.Reference);
      else if (offset + cursor === at + spelled.length) prose.push({ text: spelled, at, end: at + spelled.length });
    }
  }
  return prose;
}

export function readMarkdown(source: string): Markup {
  const markup = new Markup();
  markup.title = /^title: *["']?(.*?)["']?$/m.exec(FRONT_MATTER.exec(source)?.[1] ?? '')?.[1] ?? '';
  const text = source.replace(FRONT_MATTER, blank).replaceAll('\r', ' ');
  const lines = linesOf(text);
  const startOf = (line: number) => lines[line]?.at ?? text.length + 1;
  const env: Env = {};
  const tokens = parser.parse(text, env);
  let quotes = 0;
  const prose = tokens.flatMap(({ type, tag, map, nesting }, index) => {
    if (type.startsWith('blockquote')) quotes += nesting;
    if (!map) return [];
    const [start, end] = [startOf(map[0]), startOf(map[1]) - 1];
    if (type === 'fence') markup.example(text.slice(startOf(map[0] + 1), end), startOf(map[0] + 1));
    if (type === 'heading_open' && quotes === 0) {
      const title = plainTitle(tokens[index + 1]?.content ?? '', env);
      markup.headings.push({ title, level: Number(tag[1]), start, bodyStart: end });
    }
    return PROSE_BLOCKS.has(type) ? readInline(markup, text.slice(start, end), start, env) : [];
  });
  markup.prose = withOnly(text, prose);
  for (const { 1: anchor = '', index } of markup.prose.matchAll(ANCHOR))
    markup.anchors.push({ text: anchor, at: index });
  return markup;
}
