/** An account as parts of an answer. */
import {
  type Answer,
  type Line,
  line,
  onlyJson,
  onlyText,
  type Section,
  section,
} from '../../../core/answer/answer.js';
import type { IndexedFile } from '../../../core/graph/symbol.js';
import { withoutSecrets } from '../../../core/scan/secrets.js';
import { groupBy } from '../../../core/util/collections.js';
import { counted } from '../../../core/util/counted.js';
import { extensionOf } from '../../../core/util/paths.js';
import type { Account } from './account.js';
import type { NamedLine } from './file-lines.js';

const MAX_EXCERPT = 120;
const MAX_NUMBERS = 12;
/** When this many neighbouring data files hold the same key, they are usually translations of one catalog. */
const MIN_ALIKE = 6;
const HALF_CHARACTER = /\p{Cs}/gu;

/** A line as it is shown: without a config's secrets, and if it is long, cut to the part around `column`. */
export function excerpt({ file, text, column = 0 }: { file: IndexedFile; text: string; column?: number }): string {
  const safe = file.category === 'code' ? text : withoutSecrets(text);
  const start = safe.trimStart().length > MAX_EXCERPT ? Math.min(column, safe.length) - MAX_EXCERPT / 2 : 0;
  const isCut = start > 0 && safe.slice(0, start).trim() !== '';
  const rest = safe.slice(Math.max(0, start)).trim();
  const whole = rest.slice(0, MAX_EXCERPT).replace(HALF_CHARACTER, '');
  return `${isCut ? '…' : ''}${whole}${rest.length > MAX_EXCERPT ? '…' : ''}`;
}

/** Lines with their text, each path once. */
export function lineList(lines: readonly NamedLine[], title: string, weight = 1): Section<NamedLine> {
  const firsts = new Set(lines.filter(({ file }, index) => lines[index - 1]?.file !== file));
  const render = (one: NamedLine) => `${firsts.has(one) ? one.file.path : '  '}:${one.line}  ${excerpt(one)}`;
  const json = (one: NamedLine) => ({ file: one.file.path, line: one.line, text: excerpt(one) });
  return section(lines, render, { title, weight, json });
}

function placeList(lines: readonly NamedLine[], title: string, weight: number): Section<NamedLine[]> {
  const render = (ofFile: NamedLine[]) => {
    const rest = ofFile.length > MAX_NUMBERS ? `,+${ofFile.length - MAX_NUMBERS}` : '';
    return `${ofFile[0]?.file.path}:${ofFile.slice(0, MAX_NUMBERS).map((one) => one.line)}${rest}`;
  };
  return section([...groupBy(lines, ({ file }) => file).values()], render, {
    title,
    weight,
    isInline: true,
    noun: 'files',
  });
}

/** The classes of the closing line, each with its words for one line and for several. */
const TALLIES = {
  definition: ['definition', 'definitions'],
  use: ['use', 'uses'],
  possible: ['possible', 'possible'],
  written: ['written', 'written'],
  generated: ['in generated code', 'in generated code'],
  other: ['of something else', 'of something else'],
  comment: ['in a comment', 'in comments'],
  document: ['in a document', 'in documents'],
} as const;

export type Tally = keyof typeof TALLIES;

export function tallyOf({ file, class: verdict }: NamedLine): Tally {
  return file.isGenerated && verdict !== 'definition' ? 'generated' : verdict;
}

/** The lines that only repeat a key in further translations of a catalog. The first file's line stands for them. */
function repeatsAmong(lines: readonly NamedLine[]): NamedLine[] {
  const inData = lines.filter(({ file }) => file.category !== 'code');
  // Translations differ in the file's name or in its folder's, and agree up to the end of the key.
  const shapeOf = ({ file: { path }, text, column }: NamedLine) => {
    const key = text.slice(0, column) + /^[\w-]*.?/.exec(text.slice(column));
    return [path.split('/').slice(0, -2).join('/'), extensionOf(path), key.trim()].join('\n');
  };
  return [...groupBy(inData, shapeOf).values()].flatMap((alike) => {
    const files = new Set(alike.map(({ file }) => file));
    const isCatalog = files.size >= MIN_ALIKE && alike.every(({ text, column }) => !/\w/.test(text.slice(0, column)));
    return isCatalog ? alike.filter(({ file }) => file !== alike[0]?.file) : [];
  });
}

/** The lines that hold the name and that nothing explains: with their text, and by place alone in tests. */
export function writtenFields({ lines }: Account, weight = 1): Answer {
  const written = lines.filter((one) => tallyOf(one) === 'written');
  const inSource = written.filter(({ file }) => !file.isTest);
  inSource.sort((a, b) => Number(a.isInSentence) - Number(b.isInSentence));
  const repeats = new Set(repeatsAmong(inSource));
  const distinct = inSource.filter((one) => !repeats.has(one));
  const inTests = written.filter(({ file }) => file.isTest);
  return {
    written_text: onlyText(lineList(distinct, 'also written, not linked', weight)),
    repeats_text: onlyText(placeList([...repeats], 'the same key in like files', weight / 8)),
    written: onlyJson(lineList([...distinct, ...repeats], '', weight)),
    written_in_tests_text: onlyText(placeList(inTests, 'written in tests', weight / 4)),
    written_in_tests: inTests.length > 0 ? onlyJson(lineList(inTests, '', weight / 4)) : undefined,
  };
}

/** Says how many files were left unread, or gives ''. */
export function unreadNote({ unread }: Account): string {
  return unread.length > 0
    ? `${counted(unread.length, 'farther file')} may hold it too; raise budget to read them`
    : '';
}

/** The one line whose counts add up to all the lines that hold the name. */
export function closingLine(account: Account): Line {
  const { name, lines, unread } = account;
  const groups = groupBy(lines, tallyOf);
  const counts = (Object.keys(TALLIES) as Tally[]).flatMap((tally) => {
    const count = groups.get(tally)?.length;
    return count ? [[tally, count] as const] : [];
  });
  const parts = counts.map(([tally, count]) => `${count} ${TALLIES[tally][count === 1 ? 0 : 1]}`);
  const whole = unread.length > 0 ? 'the nearest' : lines.length > 1 ? 'all' : 'the';
  const sum = lines.length > 0 ? `${whole} ${counted(lines.length, 'line')} with ${name}: ${parts.join(', ')}` : '';
  const respelled = lines.filter(({ isExact }) => !isExact).length;
  const json = {
    total: lines.length,
    ...Object.fromEntries(counts),
    ...(respelled > 0 && { respelled }),
    ...(unread.length > 0 && { unread_files: unread.length }),
  };
  return line([sum, unreadNote(account)].filter(Boolean).join('; '), name ? json : undefined);
}
