/** reStructuredText with Sphinx's roles. Plain text is read the same way, as it underlines headings alike. */

import { blank } from 'spangraph/language';
import { linesOf, Markup, Setting, type Spelling } from './markup.js';

const ADORNMENT = /^([=\-~^"'`#*+_])\1{2,}\s*$/;
const DIRECTIVE = /^\s*\.\. +([\w:-]+):: *(.*)/;
const API_DIRECTIVE =
  /^(auto|py:|c:|cpp:|js:)?(class|function|method|exception|attribute|data|decorator|property|type)$/;
const API_ROLE = /^(\w+:)?(class|func|meth|exc|attr|data|const|obj|type|member|macro|struct|enum)$/;
const CODE_DIRECTIVE = /^(code|code-block|sourcecode|doctest|testcode)$/;
const FILE_DIRECTIVE = /^(include|literalinclude|image|figure)$/;
const INLINE = /``([^`]{1,200})``|(?::([\w:-]{1,30}):)?`([^`]{1,300})`(_{0,2})/g;

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** What `title <target>` points at. */
function targetOf(content: string): string {
  return /<([^<>]+)>$/.exec(content)?.[1] ?? content;
}

function readHeadings(markup: Markup, lines: readonly Spelling[]): void {
  const styles: string[] = [];
  for (const [index, { text, at }] of lines.entries()) {
    const title = lines[index - 1];
    if (!title?.text.trim() || !ADORNMENT.test(text) || ADORNMENT.test(title.text)) continue;
    const above = lines[index - 2];
    const overline = above?.text === text ? above : undefined;
    if (!overline && (above?.text.trim() || indentOf(title.text) > 0) && !above?.text.startsWith('.. ')) continue;
    const style = text.slice(0, overline ? 2 : 1);
    if (!styles.includes(style)) styles.push(style);
    markup.headings.push({
      title: title.text.replace(/:[\w:]{1,30}:`~?|`/g, '').trim(),
      level: styles.indexOf(style),
      start: (overline ?? title).at,
      bodyStart: at + text.length,
    });
  }
}

/** Reads directives and literal blocks, and gives the text without them. */
function readBlocks(markup: Markup, lines: readonly Spelling[]): string {
  let block: { indent: number; isContents: boolean } | undefined;
  const read = ({ text, at }: Spelling): string => {
    if (block && (!text.trim() || indentOf(text) > block.indent)) {
      if (!block.isContents) markup.example(text, at);
      else if (/^\s+[^\s:]/.test(text)) markup.links.push({ text: targetOf(text.trim()), at });
      return blank(text);
    }
    block = undefined;
    const label = /^\.\. _([^:]+):\s*$/.exec(text)?.[1];
    const [, directive, argument = ''] = DIRECTIVE.exec(text) ?? [];
    if (label) markup.labels.push({ text: label, at });
    else if (directive === undefined) {
      if (text.endsWith('::')) block = { indent: indentOf(text), isContents: false };
      return ADORNMENT.test(text) ? blank(text) : text;
    } else if (API_DIRECTIVE.test(directive)) markup.name(argument, at, Setting.Reference);
    else if (FILE_DIRECTIVE.test(directive)) markup.links.push({ text: argument.trim(), at });
    else if (directive === 'toctree' || CODE_DIRECTIVE.test(directive)) {
      block = { indent: indentOf(text), isContents: directive === 'toctree' };
    } else return text.replace(/\.\. +[\w:-]+::/, blank);
    return blank(text);
  };
  return lines.map(read).join('\n');
}

export function readRst(source: string): Markup {
  const markup = new Markup();
  const lines = linesOf(source);
  readHeadings(markup, lines);
  const readInline = (whole: string, literal: string | undefined, role = '', content = '', link = '', at = 0) => {
    const target = targetOf(content);
    if (literal !== undefined) markup.name(literal, at, Setting.CodeSpan);
    else if (API_ROLE.test(role)) markup.name(target.replace(/^[~.!]+/, ''), at, Setting.Reference);
    else if (role === 'ref') markup.labelUses.push({ text: target, at });
    else if (role === 'doc' || role === 'download' || (link && target !== content)) {
      markup.links.push({ text: target, at });
    } else if (!link && (!role || role === 'file')) markup.name(content, at, Setting.CodeSpan);
    return blank(whole);
  };
  markup.prose = readBlocks(markup, lines).replace(INLINE, readInline);
  return markup;
}
