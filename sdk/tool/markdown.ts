/** Puts a repository's text into Markdown so that it stays text. */
import type { GraphSymbol } from '../../core/graph/symbol.js';

const ENTITIES: Readonly<Record<string, string>> = { '<': '&lt;', '>': '&gt;', '&': '&amp;' };

export function plain(text: string): string {
  return text
    .replace(/\p{Cc}+/gu, ' ')
    .replace(/[\\`*[\]|#~$%=]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
    .replace(/[<>&]/g, (character) => ENTITIES[character] as string);
}

/** A code span where every renderer, a careless one too, would keep it whole; else escaped text. */
export function code(text: string): string {
  return /^$|[`<>|\p{Cc}]|\[\[|\]\(/u.test(text) ? plain(text) : `\`${text}\``;
}

export function placedCode(symbol: GraphSymbol): string {
  return symbol.isFile ? code(symbol.path) : `${code(symbol.qualifiedName)} (${code(symbol.place)})`;
}

export function table(headings: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  if (rows.length === 0) return '';
  return [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function bullets(items: readonly string[], total = items.length): string {
  const rest = total > items.length ? [`and ${total - items.length} more`] : [];
  return [...items, ...rest].map((item) => `- ${item}`).join('\n');
}

export function chapter(title: string, body: string, ifEmpty = 'None.'): string {
  return `## ${title}\n\n${body || ifEmpty}`;
}

export function page(...blocks: string[]): string {
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
