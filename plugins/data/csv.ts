/** Tables as spreadsheets save them: with any separator, a `sep=` line, a title above the header, and empty rows. */
import { type Options, parse } from 'csv-parse/sync';
import { counted, groupBy } from 'spangraph/plugin';
import type { Summary } from './reader.js';
import { listed } from './summaries.js';

const SEPARATORS = [',', '\t', ';', '|'];
const SAMPLED_ROWS = 40;
const FORGIVING: Options = {
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  skip_records_with_error: true,
  skip_records_with_empty_values: true,
};

interface Row {
  readonly cells: readonly string[];
  /** The line on which it ends. */
  readonly line: number;
}

const isComment = (cells: readonly string[]) => /^#\s+\S/.test(cells[0] ?? '') && cells.length < 2;
/** Up to its last cell that is not empty: a spreadsheet pads a title to the table's width. */
const widthOf = ({ cells }: Row) => cells.findLastIndex((cell) => cell !== '') + 1;

function firstRowsOf(text: string, options: Options): Row[] {
  const rows: Row[] = [];
  const keep = (cells: string[], { lines }: { lines: number }) => {
    if (!isComment(cells)) rows.push({ cells, line: lines });
    return cells;
  };
  parse(text, { ...FORGIVING, ...options, to: SAMPLED_ROWS, on_record: keep });
  return rows;
}

/** The one that splits the most rows into equally many cells. Decimal commas split the rows, but not the header. */
function separatorOf(text: string): string {
  const scores = SEPARATORS.map((delimiter) => {
    const split = firstRowsOf(text, { delimiter }).filter(({ cells }) => cells.length > 1);
    const groups = [...groupBy(split, ({ cells }) => cells.length)];
    return Math.max(0, ...groups.map(([width, rows]) => rows.length - 1 / width));
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))] as string;
}

export function csv(text: string): Summary {
  const declared = /^"?sep=(.)"?\s*\n/i.exec(text)?.[1];
  const options = { delimiter: declared ?? separatorOf(text), from_line: declared ? 2 : 1 };
  const rows = firstRowsOf(text, options);
  const widths = rows.map(widthOf);
  const usual = widths.toSorted((a, b) => a - b)[widths.length >> 1] ?? 0;
  const position = widths.findIndex((width) => width > usual / 2);
  const header = rows[position];
  const columns = header?.cells.map((cell) => cell.replace(/\s+/g, ' ').trim()) ?? [];
  const total = parse(text, { ...FORGIVING, ...options }).filter((cells) => !isComment(cells)).length;
  const count = counted(total - position - 1, 'row');
  return { text: `Table of ${count}${listed('columns', columns)}`, searchedLines: header?.line ?? 1 };
}
