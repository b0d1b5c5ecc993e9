/** A question in; out come the steps that answer it, their deciding lines, and what could not be proven. */
import { type Answer, type Flows, line, onlyText, section, type ToolContext } from 'spangraph/tool';
import {
  doubtOf,
  leadsOf,
  legendOf,
  originJson,
  originList,
  originsOf,
  rivalsOf,
  testLine,
  testsOf,
} from './closing.js';
import type { Context } from './context.js';
import { jsonOf, jsonPrices, textOf, textOfLine, textPrices } from './forms.js';
import { investigate } from './investigate.js';
import { layOut } from './layout.js';

const CHARACTERS_A_TOKEN = 3.5;
/** What is kept free for the legend, and for the names of the fields of JSON. */
const MARGIN = 250;
/** The share of the text that is kept free to say where the flow goes on, and what else matches. */
const LEADS_SHARE = 0.05;

export async function explore(context: ToolContext, query: string): Promise<Answer> {
  const { graph, budget } = context;
  const findings = await investigate(context, query, budget);
  const { sources, clues } = findings;
  const note = [doubtOf(graph, findings), clues.found.note].filter(Boolean).join('; ');
  const tests = testsOf(graph, findings);
  const origins = await originsOf(context, findings);
  const closing = JSON.stringify([note, tests.shown, origins?.entries.map(originJson)]);
  const room = budget * CHARACTERS_A_TOKEN - MARGIN - closing.length;
  const page = layOut(findings, room - (findings.frontier.length > 0 ? room * LEADS_SHARE : 0), textPrices(sources));
  return {
    note: line(note),
    ...textOf(page, sources),
    ...jsonOf(layOut(findings, room, jsonPrices(sources)), sources),
    entries: origins && originList(origins),
    leads: onlyText(section(leadsOf(findings, page), String, { title: 'goes on to', isInline: true })),
    rivals: onlyText(section(rivalsOf(findings, page), String, { title: 'other matches', isInline: true })),
    tests: section(tests.shown, testLine, { title: 'tests', isInline: true, total: tests.total, more: 'see callers' }),
    legend: onlyText(line(legendOf(page))),
  };
}

export function flowsIn(context: Context, defaultBudget: number): Flows {
  return {
    async flowOf(query, budget = defaultBudget) {
      const findings = await investigate(context, query, budget);
      const { sources } = findings;
      const { steps } = layOut(findings, budget * CHARACTERS_A_TOKEN, textPrices(sources));
      return steps.map(({ step: { symbol }, arrival, onward, lines }) => ({
        symbol,
        arrival,
        onward,
        lines: lines.map((at) => ({ line: at, text: textOfLine(sources, symbol, at) })),
      }));
    },
  };
}
