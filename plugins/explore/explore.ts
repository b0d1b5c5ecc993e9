/** A question in; out come the steps that answer it, their deciding lines, and what could not be proven. */
import { type Answer, type Flows, line, searchService, type ToolContext } from 'spangraph/tool';
import type { Context } from './context.js';
import { Grower, type Step } from './flow.js';
import { jsonOf, jsonPrices, textOf, textOfLine, textPrices } from './forms.js';
import { layOut, type Prices, type Weighed } from './layout.js';
import { completeStatements, weighLines } from './lines.js';
import { type Link, Links } from './links.js';
import { Question } from './question.js';
import { type Seed, seedsOf } from './seeds.js';
import { Sources } from './sources.js';
import { TUNING } from './tuning.js';

const SEARCHED = 200;
const CHARACTERS_A_TOKEN = 3.5;
const MAX_STEPS = 60;
const MAX_SITES_OF_LINK = 3;

function linksAmong(steps: readonly Step[], links: Links): Link[] {
  const keys = new Set(steps.map(({ symbol }) => symbol.key));
  const all = [...steps.flatMap(({ symbol }) => links.down(symbol)), ...steps.flatMap(({ link }) => link ?? [])];
  const inside = all.filter(({ from, to }) => keys.has(from.key) && keys.has(to.key));
  return [...new Map(inside.map((link) => [`${link.from.key} ${link.to.key}`, link])).values()];
}

async function investigate(context: Context, query: string, budget: number) {
  const search = await context.use(searchService);
  const found = { ...(await search.find({ query, limit: SEARCHED })), texts: await search.findText(query) };
  const question = new Question(found);
  const links = new Links(context.graph);
  const sources = new Sources(context);
  const seeds = await seedsOf(context, query.slice(0, 20000).trim(), found, question, links);
  const limit = Math.min(MAX_STEPS, Math.ceil(budget / (question.isLong ? TUNING.longSteps : TUNING.stepTokens)));
  const { steps } = new Grower(question, links, sources).grow(seeds, limit);
  const among = linksAmong(steps, links);
  const weighed = steps.map((step): Weighed => {
    const { symbol } = step;
    const worths = weighLines(step, question, links, sources);
    const needed = [
      ...seeds.flatMap((seed: Seed) => (seed.symbol.key === symbol.key ? seed.lines : [])),
      ...among.flatMap(({ from, lines }) => (from.key === symbol.key ? lines.slice(0, MAX_SITES_OF_LINK) : [])),
    ];
    for (const line of needed) worths.set(line, 1);
    completeStatements(worths, (line) => sources.lineOf(symbol, line));
    return { ...step, worths, needed };
  });
  const room = budget * CHARACTERS_A_TOKEN - 500;
  return { note: found.note, sources, fit: (prices: Prices) => layOut(weighed, among, room, prices) };
}

export async function explore(context: ToolContext, query: string): Promise<Answer> {
  const { note, sources, fit } = await investigate(context, query, context.budget);
  return {
    note: line(note),
    steps: textOf(fit(textPrices(sources)), sources),
    ...jsonOf(fit(jsonPrices(sources)), sources),
  };
}

export function flowsIn(context: Context, defaultBudget: number): Flows {
  return {
    async flowOf(query, budget = defaultBudget) {
      const { sources, fit } = await investigate(context, query, budget);
      return fit(textPrices(sources)).map(({ step: { symbol }, arrival, onward, lines }) => ({
        symbol,
        arrival,
        onward,
        lines: lines.map((line) => ({ line, text: textOfLine(sources, symbol, line) })),
      }));
    },
  };
}
