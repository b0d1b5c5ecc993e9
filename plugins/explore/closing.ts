/** What stands around a flow: the tests that use it, and how far it can be trusted. */
import { groupBy } from 'spangraph/plugin';
import {
  coverageOf,
  type Graph,
  type GraphSymbol,
  gapsNote,
  impactService,
  linkedSites,
  type Section,
  section,
  sortSites,
  usesOf,
  WEAK_COVERAGE,
} from 'spangraph/tool';
import type { Context } from './context.js';
import { MARKS } from './forms.js';
import type { Findings } from './investigate.js';
import type { Page } from './layout.js';
import { TUNING } from './tuning.js';

const MAX_LEADS = 3;
const MAX_ORIGINS = 16;
const MAX_TEST_LINES = 8;
/** The tests of a named symbol may all have to change with it, and for any other a few show how it is used. */
const MAX_TEST_FILES = { named: 6, other: 2 };
const MEANINGS = { INFERRED: 'is inferred', AMBIGUOUS: 'is unproven: the receiver is unknown' } as const;

export interface TestUses {
  readonly file: string;
  readonly lines: readonly number[];
}

export interface Origins {
  readonly subject: GraphSymbol;
  /** Nearest first. */
  readonly entries: readonly GraphSymbol[];
  readonly total: number;
  /** So much leads to the subject that only the nearest were sought. */
  readonly isCut: boolean;
}

/** The tests that use what the question names, or else the best step. */
export function testsOf(graph: Graph, { seeds, steps }: Findings): { shown: TestUses[]; total: number } {
  const named = seeds.filter(({ why }) => why === 'named');
  const subjects = (named.length > 0 ? named : steps.slice(0, 1)).filter(({ symbol }) => !symbol.isTest);
  const sites = subjects.flatMap(({ symbol }) => linkedSites(usesOf(graph, symbol)));
  const inTests = sortSites(sites.filter((site) => site.file.isTest && site.is('uses')));
  const files = Array.from(
    groupBy(inTests, ({ file }) => file.path),
    ([file, group]) => ({ file, lines: [...new Set(group.map(({ line }) => line))] }),
  ).sort((a, b) => b.lines.length - a.lines.length);
  return { shown: files.slice(0, MAX_TEST_FILES[named.length > 0 ? 'named' : 'other']), total: files.length };
}

/** For a question about what leads to its subject: the routes and jobs that can run it, however far away they are. */
export async function originsOf(context: Context, { question, seeds, steps }: Findings): Promise<Origins | undefined> {
  const subject = seeds.find(({ why }) => why === 'named')?.symbol ?? steps[0]?.symbol;
  const impact = question.looksUp && subject ? await context.useIfPresent(impactService) : undefined;
  if (!impact || !subject) return undefined;
  const { routes, entries = [], isCut } = impact.exercisersOf([subject]);
  const all = [...routes, ...entries];
  return { subject, entries: all.slice(0, MAX_ORIGINS), total: all.length, isCut };
}

export function originJson({ name, path, line }: GraphSymbol): object {
  return { name, file: path, line };
}

export function originList({ subject, entries, total, isCut }: Origins): Section<GraphSymbol> {
  return section(entries, ({ name, path, line }) => `${name} ${path}:${line}`, {
    title: `${isCut ? 'the nearest' : 'the linked'} routes and jobs that can run ${subject.qualifiedName}`,
    isInline: true,
    total,
    more: 'see impact',
    json: originJson,
  });
}

export function testLine({ file, lines }: TestUses): string {
  const rest = lines.length - MAX_TEST_LINES;
  return `${file}:${lines.slice(0, MAX_TEST_LINES)}${rest > 0 ? `,+${rest}` : ''}`;
}

/** The likeliest functions that the page's steps lead to and that found no room, with the step that leads to each. */
export function leadsOf({ frontier, steps: grown }: Findings, { steps }: Page): string[] {
  const numbers = new Map(steps.map(({ step }, index) => [step.symbol.key, index + 1]));
  const unshown = [...grown.filter(({ side, symbol }) => side === 'below' && !numbers.has(symbol.key)), ...frontier];
  return unshown
    .flatMap(({ symbol, link }) => {
      const number = link && numbers.get(link.from.key);
      return number ? `#${number} → ${symbol.qualifiedName} ${symbol.place}` : [];
    })
    .slice(0, MAX_LEADS);
}

/** The best match in each of a few files that the page leaves out, in case its chain is not the one that was meant. */
export function rivalsOf({ seeds, question }: Findings, { steps }: Page): string[] {
  if (question.isLong || seeds.some(({ why }) => why !== 'matched')) return [];
  const paths = new Set(steps.map(({ step }) => step.symbol.path));
  return seeds
    .toSorted((a, b) => b.worth - a.worth)
    .filter(({ symbol, worth }) => worth >= TUNING.minStep && !paths.has(symbol.path) && paths.add(symbol.path))
    .slice(0, MAX_LEADS)
    .map(({ symbol }) => (symbol.isFile ? symbol.place : `${symbol.qualifiedName} ${symbol.place}`));
}

/** Says that nothing or little matched, or gives ''. */
export function doubtOf(graph: Graph, { steps, mentions, seeds, clues, question, sources }: Findings): string {
  if (steps.length + mentions.length === 0)
    return ['nothing matches; try other words, or a name', gapsNote(graph)].filter(Boolean).join('; ');
  if (question.isLong || seeds.some(({ why }) => why !== 'matched')) return '';
  const texts = steps.flatMap(({ symbol, worths }) => [
    symbol.id,
    ...Array.from(worths.keys(), (line) => sources.lineOf(symbol, line)),
  ]);
  const held = question.ideasIn(texts.join('\n'));
  // A whole sentence has rare words that no code holds, so the plain count of its words must be low too.
  const { terms } = clues.found;
  const isWeak = [terms, terms.map((term) => ({ ...term, worth: 1 }))].every(
    (all) => coverageOf(all, held) < WEAK_COVERAGE,
  );
  return isWeak
    ? "weak match: this code holds few of the question's words; ask again in the words that code would use"
    : '';
}

/** How to read the marks that a page uses, and how to get what it leaves out. */
export function legendOf({ steps }: Page): string {
  if (steps.length === 0) return '';
  const used = new Set(steps.flatMap(({ onward }) => onward.map(({ confidence }) => confidence)));
  const marks = (['INFERRED', 'AMBIGUOUS'] as const).flatMap((one) =>
    used.has(one) ? `${MARKS[one]} ${MEANINGS[one]}` : [],
  );
  const chains = steps.filter(({ arrival }) => !arrival).length;
  return [
    ...marks,
    ...(chains > 1 ? ['steps that no arrow joins have no known link'] : []),
    'one fetch of several names or file:1-9,20-30 gives the lines left out',
    ...(steps.some(({ otherCallers }) => otherCallers) ? ['callers gives the others'] : []),
  ].join('; ');
}
