/** An assessment as Markdown. Whatever comes from the repository stands in code spans, so it stays text. */

import { counted, groupBy } from 'spangraph/plugin';
import { type CoChange, FIRST_TESTS, generatedNote, type Impact, testLine } from 'spangraph/tool';
import { type Assessment, summaryOf } from './assessment.js';
import type { Doubt } from './break.js';
import { type BreakRow, breakRows, fileChangeText, symbolChangeText } from './fields.js';
import type { FileChange } from './files.js';
import type { Base } from './revisions.js';

/** Keeps a report within what a pull request comment may hold. */
const MAX_ITEMS = 30;

function code(text: string): string {
  const flat = text.replace(/\p{Cc}+/gu, ' ');
  const fence = '`'.repeat(Math.max(0, ...(flat.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return fence.length > 1 ? `${fence} ${flat} ${fence}` : `\`${flat}\``;
}

/** For sentences that hold names, and for a model's words: no HTML, link, image or mention survives. */
export function prose(text: string): string {
  const inert = text.replace(/[^\P{Cc}\n]/gu, ' ').replace(/[\\<[\]]/g, '\\$&');
  return inert.replace(/@(?=\w)/g, '@\u200b');
}

function part(title: string, items: readonly string[]): string {
  if (items.length === 0) return '';
  const rest = items.length > MAX_ITEMS ? [`and ${items.length - MAX_ITEMS} more`] : [];
  return `## ${title}\n\n${[...items.slice(0, MAX_ITEMS), ...rest].map((item) => `- ${item}`).join('\n')}`;
}

function some(items: readonly string[]): string {
  const rest = items.length - MAX_ITEMS;
  return `${items.slice(0, MAX_ITEMS).map(code).join(', ')}${rest > 0 ? ` and ${rest} more` : ''}`;
}

function rowItems({ problem, places, isQuoted }: BreakRow): string[] {
  return (isQuoted ? places.map(code) : [some(places)]).map((place) => `${code(problem)} at ${place}`);
}

function breakItems(breaks: readonly Doubt[]): string[] {
  return [...groupBy(breakRows(breaks), ({ cause }) => cause)].map(([cause, rows]) =>
    [code(cause), ...rows.flatMap(rowItems)].join('\n  - '),
  );
}

export async function markdownOf(
  assessment: Assessment,
  impact: Impact,
  base: Base,
  leftAlone: readonly CoChange[],
): Promise<string> {
  const { comparison, breaks, mayBreak, users, routes, entries = [], tests, unchecked } = assessment;
  const symbolsByPath = groupBy(comparison.outermost(), ({ symbol }) => symbol.path);
  const edited = comparison.files.filter(({ isCosmetic }) => !isCosmetic);
  const isGenerated = ({ before, after = before }: FileChange) => after?.isGenerated;
  const generated = edited.filter(isGenerated).length;
  const changed = edited
    .filter((file) => !isGenerated(file))
    .map((file) => {
      const symbols = symbolsByPath.get(file.path) ?? [];
      return `${code(fileChangeText(file))}${symbols.length > 0 ? `: ${some(symbols.map(symbolChangeText))}` : ''}`;
    });
  const used = [
    ...groupBy(
      users.filter(({ site }) => !site.file.isGenerated),
      ({ site }) => site.target.qualifiedName,
    ),
  ].map(([name, group]) => `${code(name)}: ${some(group.map(({ site }) => `${site.file.path}:${site.line}`))}`);
  const first = tests.slice(0, FIRST_TESTS);
  const testItems = [
    ...first.map((test) => code(testLine(test))),
    ...(tests.length > first.length ? [`${counted(tests.length - first.length, 'file')} further away`] : []),
    ...(await impact.testCommands(first)).map((command) => `Run first: ${code(command)}`),
  ];
  const companions = leftAlone.map(
    ({ file, partner, together, commits }) => `${code(partner)}, in ${together} of ${commits} commits to ${code(file)}`,
  );
  const details = [
    part('Breaks', breakItems(breaks)),
    part('May break', breakItems(mayBreak)),
    part('Changed', [...changed, ...(generated > 0 ? [counted(generated, 'generated file')] : [])]),
    part('Used by', [...used, prose(generatedNote(users.map(({ site }) => site)))].filter(Boolean)),
    part(
      'Routes reached',
      routes.map(({ name }) => code(name)),
    ),
    part(
      'Other entry points reached',
      entries.map(({ name }) => code(name)),
    ),
    part('Tests', testItems.length > 0 ? testItems : ['No test is known to reach this change.']),
    part('Usually changed too', companions),
    part('Not checked', unchecked.map(prose)),
  ];
  const opening = ['# Change review', prose(summaryOf(assessment, base))];
  return [...opening, ...(edited.length > 0 ? details : [])].filter(Boolean).join('\n\n');
}
