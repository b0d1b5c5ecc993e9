/** Gathers all that an answer may hold, each part with its worth. */
import { searchService } from 'spangraph/tool';
import type { Context } from './context.js';
import { Grower, isUser, type Step } from './flow.js';
import type { Material, Weighed } from './layout.js';
import { LineWeigher } from './lines.js';
import { type Link, Links } from './links.js';
import { Mentions } from './mentions.js';
import { Question } from './question.js';
import { type Clues, type Seed, seedsOf } from './seeds.js';
import { Sources } from './sources.js';
import { TUNING } from './tuning.js';
import { Turns } from './turns.js';

const SEARCHED = 200;
const MAX_STEPS = 60;

export interface Findings extends Material {
  /** What the steps lead to next, best first. */
  readonly frontier: readonly Step[];
  readonly clues: Clues;
  readonly seeds: readonly Seed[];
  readonly question: Question;
  readonly sources: Sources;
}

function linksAmong(steps: readonly Step[], links: Links): Link[] {
  const keys = new Set(steps.map(({ symbol }) => symbol.key));
  const all = [...steps.flatMap(({ link }) => link ?? []), ...steps.flatMap(({ symbol }) => links.down(symbol))];
  const inside = all.filter(({ from, to }) => keys.has(from.key) && keys.has(to.key));
  return [...new Map(inside.map((link) => [`${link.from.key} ${link.to.key}`, link])).values()];
}

export async function investigate(context: Context, query: string, budget: number): Promise<Findings> {
  const search = await context.use(searchService);
  const found = await search.find({ query, limit: SEARCHED, isFocused: true });
  const clues = { query: query.trim(), found, texts: await search.findText(query) };
  const question = new Question(query, found);
  const links = Links.of(context.graph);
  const sources = new Sources(context);
  const turns = new Turns(question, links, sources);
  const seeds = await seedsOf(context, clues, question, turns, sources);
  const limit = Math.min(MAX_STEPS, Math.ceil(budget / (question.isLong ? TUNING.longSteps : TUNING.stepTokens)));
  const grower = new Grower(question, links, turns);
  const grown = grower.grow(seeds, limit);
  const among = linksAmong(grown, links);
  const weigher = new LineWeigher(question, links, turns, sources);
  const steps = grown.map((step): Weighed => {
    const { symbol, side } = step;
    const pointed = [
      ...seeds.flatMap((seed) => (seed.symbol.key === symbol.key && seed.line) || []),
      ...(step.link?.to.key === symbol.key ? (step.link.heardAt ?? []) : []),
    ];
    const sites = among.flatMap(({ from, lines }) => (from.key === symbol.key ? lines.slice(0, TUNING.sites) : []));
    const callers = side === 'below' ? undefined : links.usersOf(symbol);
    const isGlimpse = isUser(step, question);
    return { ...step, isGlimpse, pointed, callers, worths: weigher.weigh(step, [...pointed, ...sites]) };
  });
  const mentions = new Mentions(context, question, sources).of(clues, seeds, budget);
  return { steps, links: among, mentions, frontier: grower.frontier, clues, seeds, question, sources };
}
