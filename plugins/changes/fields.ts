/** Changes and breaks as parts of an answer. All is read now, as the graph of a ref is gone when core renders. */

import { groupBy } from 'spangraph/plugin';
import { type Answer, onlyJson, onlyText, type Section, section } from 'spangraph/tool';
import type { Doubt } from './break.js';
import { changesSignature, type SymbolChange } from './comparison.js';
import type { FileChange } from './files.js';

const MAX_LINES = 10;
const MAX_PLACES_A_ROW = 6;
const MAX_QUOTED = 12;

export function symbolChangeText(change: SymbolChange): string {
  const { status, symbol, before } = change;
  const place = `${symbol.qualifiedName}${status === 'removed' ? '' : `:${symbol.line}`}`;
  if (status === 'renamed') return `${place} renamed from ${before?.name}`;
  if (status === 'moved') return `${place} moved from ${before?.path}`;
  return `${place} ${changesSignature(change) ? 'new signature' : status}`;
}

export function symbolChangeList(
  changes: readonly SymbolChange[],
  title: string,
  weight: number,
): Section<SymbolChange> {
  const json = (change: SymbolChange) => ({
    ...change.symbol.toJSON(),
    status: change.status,
    ...(change.before && change.before.id !== change.symbol.id && { was: change.before.id }),
    ...(changesSignature(change) && { signature: change.symbol.signature, old_signature: change.before?.signature }),
  });
  const sourceFirst = changes.toSorted((a, b) => rankOf(a) - rankOf(b));
  return section(sourceFirst, symbolChangeText, { title, weight, json, group: ({ symbol }) => symbol.path });
}

function rankOf({ symbol: { file } }: SymbolChange): number {
  return file.category === 'document' || file.isGenerated ? 2 : Number(file.isTest);
}

export function fileChangeText({ status, path, before }: FileChange): string {
  return status === 'renamed' ? `${path} renamed from ${before?.path}` : `${path} ${status}`;
}

export function fileChangeJson({ status, path, before, isCosmetic }: FileChange): object {
  return { file: path, status, ...(status === 'renamed' && { was: before?.path }), cosmetic: isCosmetic };
}

export interface BreakRow {
  readonly cause: string;
  readonly problem: string;
  /** Each as `path:1,2`. */
  readonly places: readonly string[];
  /** Whether each place is one line, with its text. */
  readonly isQuoted: boolean;
}

/** By cause, then by what is wrong. */
export function breakRows(breaks: readonly Doubt[]): BreakRow[] {
  const causeOf = ({ cause, subject }: Doubt) =>
    subject && !subject.isFile ? `${cause}  ${subject.path}:${subject.line}` : cause;
  return [...groupBy(breaks, causeOf)].flatMap(([cause, ofCause]) =>
    [...groupBy(ofCause, ({ problem }) => problem)].map(([problem, group]) => {
      if (group.length <= MAX_QUOTED && group.every(({ text }) => text))
        return {
          cause,
          problem,
          places: group.map(({ holder, line, text }) => `${holder.path}:${line}  ${text}`),
          isQuoted: true,
        };
      const places = [...groupBy(group, ({ holder }) => holder.path)].map(([path, inFile]) => {
        const lines = inFile.map(({ line }) => line);
        return `${path}:${lines.slice(0, MAX_LINES)}${lines.length > MAX_LINES ? `,+${lines.length - MAX_LINES}` : ''}`;
      });
      return { cause, problem, places, isQuoted: false };
    }),
  );
}

function breakJson({ kind, cause, subject, holder, line, problem, text }: Doubt): object {
  return { kind, cause, symbol: subject?.id, holder: holder.id, file: holder.path, line, problem, text };
}

export function breakFields(name: string, breaks: readonly Doubt[], label: string, weight: number): Answer {
  const lines = breakRows(breaks).flatMap(({ cause, problem, places, isQuoted }, index, rows) => {
    const perRow = isQuoted ? 1 : MAX_PLACES_A_ROW;
    const rowCount = Math.ceil(places.length / perRow);
    return Array.from({ length: rowCount }, (_, row) => {
      const heading = row === 0 && rows[index - 1]?.cause !== cause ? `${label}  ${cause}\n` : '';
      return `${heading}  ${problem}  ${places.slice(row * perRow, (row + 1) * perRow).join(' ')}`;
    });
  });
  return {
    [`${name}_text`]: onlyText(section(lines, String, { weight, noun: `rows of ${label}` })),
    [name]: onlyJson(section(breaks.map(breakJson), String, { weight })),
  };
}

interface SettledRow {
  readonly text: string;
  readonly json: unknown;
  readonly group: string;
}

/** Renders a section's items now, for one whose items still read from a graph that is about to close. */
export function settled<Item>({ items, render, options }: Section<Item>): Section<SettledRow> {
  const labels = { name: ({ id }: { id: string }) => id, placed: ({ id }: { id: string }) => id };
  const rows = items.map(
    (item): SettledRow => ({
      text: render(item, labels),
      json: JSON.parse(JSON.stringify(options.json ? options.json(item) : item)),
      group: options.group?.(item) ?? '',
    }),
  );
  const group = options.group && ((row: SettledRow) => row.group);
  return section(rows, ({ text }) => text, { ...options, json: ({ json }) => json, group });
}
