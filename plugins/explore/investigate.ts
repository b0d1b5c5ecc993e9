/** Gathers all that an answer may hold, each part with its worth. */
import { folderOf } from 'spangraph/plugin';
import { type GraphSymbol, type Search, searchService, type TextMatch } from 'spangraph/tool';
import { withoutLines } from './branches.js';
import type { Context } from './context.js';
import { Grower, isUser, type Step } from './flow.js';
import { intentOf } from './intent.js';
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

function linksAmong(steps: readonly Step[], links: Links, turns: Turns): Link[] {
  const keys = new Set(steps.map(({ symbol }) => symbol.key));
  const onward = steps.flatMap(({ symbol, link }) => withoutLines(links.down(symbol), turns.linesNotRun(symbol, link)));
  const all = [...steps.flatMap(({ link }) => link ?? []), ...onward];
  const inside = all.filter(({ from, to }) => keys.has(from.key) && keys.has(to.key));
  return [...new Map(inside.map((link) => [`${link.from.key} ${link.to.key}`, link])).values()];
}

/** A receiver may list the event that the question is about on a line that is no link, and so may those beside it. */
async function linesOfEvent(
  steps: readonly Step[],
  question: Question,
  links: Links,
  search: Search,
): Promise<TextMatch[]> {
  const isEvent = (symbol: GraphSymbol) => !symbol.file.category && !symbol.is('entry') && links.isJunction(symbol);
  const symbols = question.isLong ? [] : steps.map(({ symbol }) => symbol);
  const event = symbols.find((symbol) => isEvent(symbol) && question.ideasIn(symbol.name).size > 1);
  if (!event) return [];
  const folders = new Set(steps.flatMap(({ symbol, link }) => (link?.from === event ? folderOf(symbol.path) : [])));
  return (await search.findText(event.name)).filter(
    ({ file, through }) => !through && folders.has(folderOf(file.path)),
  );
}

export async function investigate(context: Context, query: string, budget: number): Promise<Findings> {
  const search = await context.use(searchService);
  const intent = intentOf(query);
  const found = await search.find({ query: intent.subject, limit: SEARCHED, isFocused: true });
  const clues = { query: query.trim(), found, texts: await search.findText(query) };
  const question = new Question(intent, found);
  const links = Links.of(context.graph);
  const sources = new Sources(context);
  const turns = new Turns(question, links, sources);
  const seeds = await seedsOf(context, clues, question, turns, sources);
  const limit = Math.min(MAX_STEPS, Math.ceil(budget / (question.isLong ? TUNING.longSteps : TUNING.stepTokens)));
  const grower = new Grower(question, links, turns);
  const grown = grower.grow(seeds, limit);
  const among = linksAmong(grown, links, turns);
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
  const texts = [...clues.texts, ...(await linesOfEvent(grown, question, links, search))];
  const mentions = new Mentions(context, question, sources).of(query, texts, seeds, budget);
  return { steps, links: among, mentions, frontier: grower.frontier, clues, seeds, question, sources };
}
