/** Chooses the sites that show their source line: the first ones, as far as the budget leaves room beside the places. */
import type { Site } from '../../core/graph/site.js';
import type { Texts } from './accounting/account.js';
import { excerpt } from './accounting/fields.js';

const CHARACTERS_A_TOKEN = 3.5;
/** What a site and a line with its text take, on average, and what the lines around the lists do. */
const PLACE = 30;
const WRITTEN_LINE = 130;
const FRAME = 600;
const MAX_ARGUMENT_LINES = 6;

interface Demand {
  /** In the order in which they deserve it. */
  readonly wanted: readonly Site[];
  /** How many sites, and how many lines with their text, the answer holds in any case. */
  readonly places: number;
  readonly written: number;
}

/** A line, and those with its arguments if it only opens a call. */
function statementAt(lines: readonly string[], line: number): string {
  const [first = '', ...rest] = lines.slice(line - 1, line + MAX_ARGUMENT_LINES);
  if (!/\([{[]?\s*$/.test(first)) return first;
  const indent = first.search(/\S/);
  const end = rest.findIndex((text) => text.search(/\S/) <= indent);
  const inside = rest.slice(0, end < 0 ? undefined : end + 1).map((text) => text.trim());
  return `${first.trimEnd()}${inside.join(' ').replace(/,? ([)\]}]+;?)$/, '$1')}${end < 0 ? '…' : ''}`;
}

export function quotesFor({ textOf }: Texts, budget: number, { wanted, places, written }: Demand): Map<Site, string> {
  const total = budget * CHARACTERS_A_TOKEN;
  let room = total - FRAME - places * PLACE - Math.min(written * WRITTEN_LINE, total / 4);
  const linesByPath = new Map<string, string[]>();
  const quotes = new Map<Site, string>();
  for (const site of room > 0 ? wanted : []) {
    const { file, line, target } = site;
    if (!linesByPath.has(file.path)) linesByPath.set(file.path, textOf(file)?.split('\n') ?? []);
    const lines = linesByPath.get(file.path) ?? [];
    const text = file.category === 'code' ? statementAt(lines, line) : (lines[line - 1] ?? '');
    const quote = excerpt({ file, text, column: text.indexOf(target.name) });
    room -= quote.length + PLACE;
    if (room < 0) break;
    if (quote) quotes.set(site, quote);
  }
  return quotes;
}
