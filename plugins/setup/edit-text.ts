/** Our lines in a text file, between two markers. */
import { UserError } from 'spangraph/plugin';
import { append, cut, type Edit, lineEndOf, splice } from './edit.js';

export const MARKDOWN_START = '<!-- spangraph:start -->';
const SHEBANG = '#!/bin/sh\n';
const SHELL_SCRIPT = /^#!.*\b(ba|da|k|z|a)?sh\b.*\n/;

function marked(open: string, body: string, close: string, place: (text: string, block: string) => string): Edit {
  const block = [open, body, close].join('\n');
  const spanIn = (text: string): [number, number] | undefined => {
    const [start, end] = [text.indexOf(open), text.indexOf(close)];
    if (start < 0 && end < 0) return undefined;
    const isPair = start >= 0 && end > start && text.lastIndexOf(open) === start;
    if (!isPair) throw new UserError('its spangraph:start and spangraph:end markers are not one pair');
    return [start, end + close.length];
  };
  return {
    add(text) {
      const span = spanIn(text);
      return span ? splice(text, ...span, block.replaceAll('\n', lineEndOf(text))) : place(text, block);
    },
    remove(text) {
      const span = spanIn(text);
      return span ? cut(text, ...span) : text;
    },
  };
}

export function markdownBlock(body: string, place = append): Edit {
  return marked(MARKDOWN_START, body, '<!-- spangraph:end -->', place);
}

/** A Markdown file that is ours alone, from its front matter on. */
export function ownedMarkdown(frontMatter: string, body: string): Edit {
  const head = `---\n${frontMatter}\n---\n`;
  const block = markdownBlock(body, (text, lines) => {
    if (text !== '') throw new UserError('it was not written by spangraph');
    return append(head, lines);
  });
  return {
    add: block.add,
    remove(text) {
      const rest = block.remove(text);
      return rest !== text && /^---\s[\s\S]*?\n---\s*$/.test(rest) ? '' : rest;
    },
  };
}

/** Right after the first line, since a hook that is there already may end with `exit` or `exec`. */
export function shellBlock(body: string): Edit {
  const block = marked('# spangraph:start', body, '# spangraph:end', (text, lines) => {
    const script = text || SHEBANG;
    const first = script.startsWith('#!') ? SHELL_SCRIPT.exec(script)?.[0] : '';
    if (first === undefined) throw new UserError('it is not a shell script');
    return splice(script, first.length, first.length, `${lines}\n`);
  });
  return {
    add: block.add,
    remove(text) {
      const rest = block.remove(text);
      return rest !== text && rest === SHEBANG ? '' : rest;
    },
  };
}
