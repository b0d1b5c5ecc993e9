/** Tables and columns as symbols. They are published in lower case, as SQL compares names that way. */
import {
  columnsOf,
  type FileBuilder,
  type SymbolDraft,
  SymbolFlag,
  type SymbolOptions,
  TABLES,
} from 'spangraph/framework';

/** A database is used from outside the code, so nothing in it is dead for lack of references. */
export const FLAGS = SymbolFlag.Entry;

export function declareTable(file: FileBuilder, options: SymbolOptions): SymbolDraft {
  const symbol = file.symbol({ ...options, flags: FLAGS });
  file.declare({ scope: TABLES, name: options.name.toLowerCase(), form: 'type', symbol });
  return symbol;
}

export function declareColumn(
  file: FileBuilder,
  table: string,
  options: Omit<SymbolOptions, 'kind'>,
  name = options.name,
): SymbolDraft {
  const symbol = file.symbol({ ...options, kind: 'column', flags: FLAGS });
  file.declare({ scope: columnsOf(table), name: name.toLowerCase(), form: 'variable', symbol });
  return symbol;
}

/** Where the comment lines directly above an offset start, and their text. */
export function commentAbove({ text, lines }: FileBuilder, offset: number): { start: number; doc: string } {
  let line = lines.lineAt(offset);
  const above: string[] = [];
  if (text.slice(Math.max(lines.startOf(line), offset - 200), offset).trim()) return { start: offset, doc: '' };
  for (; line > 1; line--) {
    const comment = /^\s*(?:--+|\/\/+) ?(.*)/.exec(text.slice(lines.startOf(line - 1), lines.startOf(line)));
    if (!comment) break;
    above.push(comment[1] as string);
  }
  return { start: above.length > 0 ? lines.startOf(line) : offset, doc: above.reverse().join('\n') };
}
