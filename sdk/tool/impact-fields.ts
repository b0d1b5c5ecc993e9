/** What the impact service gives, as parts of an answer. */

import { type Answer, type Labels, line, onlyJson, onlyText, type Section, section } from '../../core/answer/answer.js';
import type { Graph } from '../../core/graph/graph.js';
import type { Site } from '../../core/graph/site.js';
import type { GraphSymbol } from '../../core/graph/symbol.js';
import { ownerOfKey } from '../../core/store/node-rows.js';
import { compareText, groupBy } from '../../core/util/collections.js';
import { counted } from '../../core/util/counted.js';
import type { Exercisers, Impact, RankedTest, Reached } from './services/impact.js';

export const FIRST_TESTS = 5;
/** Far tests are rarely worth their tokens, so the list grows with the budget rather than filling it. */
const BUDGET_PER_TEST = 200;

/** Whether a key belongs to a test file, without reading its symbol. */
export function isInTests(graph: Graph, key: number): boolean {
  return graph.fileById(ownerOfKey(key))?.isTest ?? false;
}

function renderReached({ key, site, dispatchesTo }: Reached, labels: Labels): string {
  const { source, target, relation } = site;
  const at = `${site.line}${site.confidence === 'INFERRED' ? '~' : ''}`;
  const holder = source.isFile ? '' : ` ${source.qualifiedName}`;
  const dispatch = dispatchesTo ? `, may run ${dispatchesTo.qualifiedName}` : '';
  const name = key === site.sourceKey ? target.qualifiedName : labels.name(target);
  return `${at}${holder} ${relation} ${name}${dispatch}`;
}

/**
 * A line to a file, each entry being `LINE holder relation target`. An entry with a quote stands alone, above its source.
 * Generated code is left to `generatedNote`.
 */
export function reachedList(
  reached: readonly Reached[],
  title: string,
  weight = 1,
  quotes?: ReadonlyMap<Site, string>,
): Section<Reached> {
  const byPlace = (a: Reached, b: Reached) =>
    compareText(a.site.file.path, b.site.file.path) || a.site.line - b.site.line;
  const written = reached.filter(({ site }) => !site.file.isGenerated);
  written.sort(byPlace);
  const isQuoted = ({ site }: Reached) => quotes?.has(site);
  const render = (one: Reached, labels: Labels) => {
    if (!isQuoted(one)) return renderReached(one, labels);
    const { file } = one.site;
    const path = written[written.indexOf(one) - 1]?.site.file === file ? '' : file.path;
    return `${path}  ${renderReached(one, labels)}\n      ${quotes?.get(one.site)}`;
  };
  return section(written, render, { title, weight, group: (one) => (isQuoted(one) ? undefined : one.site.file.path) });
}

export function reachedJson(graph: Graph, reached: readonly Reached[]): Section<Reached> {
  const json = ({ key, hops, site, dispatchesTo }: Reached) => ({
    id: graph.symbol(key)?.id,
    hops,
    via: site,
    dispatches_to: dispatchesTo?.id,
  });
  return section(reached, String, { json, weight: 3 });
}

export function testLine({ file, hops, isGuess, tests }: RankedTest): string {
  const distance = hops === 0 ? 'itself' : `${counted(hops, 'hop')}${isGuess ? '?' : ''}`;
  return `${file.path} (${tests.length > 0 ? `${counted(tests.length, 'test')}, ` : ''}${distance})`;
}

function testJson({ file, hops, isGuess, tests }: RankedTest): object {
  return {
    file: file.path,
    hops,
    is_guess: isGuess,
    tests: tests.map(({ qualifiedName }) => qualifiedName).slice(0, 5),
    count: tests.length,
  };
}

export async function exerciserFields(
  impact: Impact,
  { tests, routes, entries = [], isCut }: Exercisers,
  budget: number,
): Promise<Answer> {
  const commands = await impact.testCommands(tests.slice(0, FIRST_TESTS));
  const shown = tests.slice(0, Math.max(FIRST_TESTS, budget / BUDGET_PER_TEST));
  const hasGuess = shown.some(({ isGuess }) => isGuess);
  const placed = ({ name, kind, place }: GraphSymbol) => `${name.replace(`${kind} `, '')} ${place}`;
  const byKind = [...groupBy(entries, ({ kind }) => kind)].map(([kind, some]) => [
    `${kind}s`,
    onlyText(section(some, placed, { title: `${kind}s reached`, isInline: true, weight: 0.5 })),
  ]);
  return {
    routes: section(routes, placed, {
      title: 'routes reached',
      isInline: true,
      weight: 2,
    }),
    ...Object.fromEntries(byKind),
    entries: onlyJson(section(entries, String)),
    tests: section(shown, testLine, {
      total: tests.length,
      title: `tests, best first${hasGuess ? ' (? rests on a guess)' : ''}`,
      isInline: true,
      json: testJson,
      weight: 0.7,
      empty: 'no test is known to reach this',
    }),
    more_tests: line(isCut ? 'so much depends on this that only the nearest tests and routes were sought' : '', isCut),
    run: onlyText(line(commands.map((command) => `run first  ${command}`).join('\n'))),
    commands: onlyJson(commands),
  };
}
