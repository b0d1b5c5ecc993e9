/** Counts of files: by language, and by folder. */
import { compareText, groupBy } from 'spangraph/plugin';
import type { IndexedFile } from 'spangraph/tool';

export interface Share {
  readonly name: string;
  readonly files: number;
  readonly lines: number;
}

/** A folder with more than this share of the files is shown by its parts. */
const CROWDED = 0.4;

export const linesOf = (files: readonly IndexedFile[]): number => files.reduce((sum, { lines }) => sum + lines, 0);

function sharesOf(groups: ReadonlyMap<string, IndexedFile[]>): Share[] {
  return [...groups].map(([name, files]) => ({ name, files: files.length, lines: linesOf(files) }));
}

/** Code first, then by lines. */
export function languagesOf(files: readonly IndexedFile[]): Share[] {
  const code = new Set(files.filter(({ category }) => category === 'code').map(({ language }) => language));
  return sharesOf(groupBy(files, ({ language }) => language)).sort(
    (a, b) => Number(code.has(b.name)) - Number(code.has(a.name)) || b.lines - a.lines || compareText(a.name, b.name),
  );
}

function foldersBelow(prefix: string, files: readonly IndexedFile[], crowd: number): [string, IndexedFile[]][] {
  const parts = groupBy(files, ({ path }) => path.slice(0, path.indexOf('/', prefix.length) + 1) || prefix);
  return [...parts].flatMap(([folder, inside]) =>
    folder !== prefix && inside.length > crowd && !inside.every(({ isTest }) => isTest)
      ? foldersBelow(folder, inside, crowd)
      : [[folder || './', inside] as [string, IndexedFile[]]],
  );
}

/** Folders that do not overlap, most files first. One that has parts listed counts only the files directly in it. */
export function foldersOf(files: readonly IndexedFile[]): Share[] {
  return sharesOf(new Map(foldersBelow('', files, files.length * CROWDED))).sort(
    (a, b) => b.files - a.files || compareText(a.name, b.name),
  );
}

/** A count in a short form, such as 950, 12.3k or 2.0M. */
export function roundly(count: number): string {
  if (count < 10_000) return String(count);
  return count < 1_000_000 ? `${Math.round(count / 1000)}k` : `${(count / 1_000_000).toFixed(1)}M`;
}
