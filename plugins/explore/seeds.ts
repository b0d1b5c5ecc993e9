/** Where an answer starts: at what the question names outright, and at the best matches of its words. */
import { type GraphSymbol, isThrough, type Lookup, type SearchResult, type TextMatch } from 'spangraph/tool';
import type { Context } from './context.js';
import type { Link } from './links.js';
import { routesIn, symbolsNamedIn } from './named.js';
import { phrasedIn } from './phrases.js';
import type { Question } from './question.js';
import type { Sources } from './sources.js';
import { TUNING } from './tuning.js';
import type { Turns } from './turns.js';

const MAX_TEXT_MATCHES = 16;
/** A query of no more words than this that names something is about nothing else. */
const FEW_WORDS = 3;

export interface Seed {
  readonly symbol: GraphSymbol;
  /** From 0 to 1. */
  readonly worth: number;
  /** `named` is asked about itself, `pointed` holds a pasted text or a frame, and `matched` shares words. */
  readonly why: 'named' | 'pointed' | 'matched';
  /** The line that is pointed at, or 0. */
  readonly line: number;
  /** For a member that was named under a type that inherits it: whether a use goes through that type. */
  isOwnUse?(link: Link): boolean;
}

export interface Clues {
  readonly query: string;
  readonly found: SearchResult;
  readonly texts: readonly TextMatch[];
}

/** A match that stands in a chain of others, which between them hold the question and do something, is no chance. */
function supportOf(symbol: GraphSymbol, question: Question, turns: Turns): number {
  const chain = turns.chainThrough(symbol);
  const company = chain.slice(1).reduce((sum, one) => sum + question.relevanceOf(one), 0);
  const coverage = question.coverageOf(chain.map(({ id, name }) => `${id} ${name}`).join(' '));
  const acts = chain.some((one) => one.is('entry') || turns.effectOf(one, 0) > 0);
  return (
    (1 + (TUNING.company * company) / (company + 2)) * (1 + TUNING.coverage * coverage) * (acts ? 1 + TUNING.acts : 1)
  );
}

function matchedSeeds({ hits }: SearchResult, question: Question, turns: Turns): Seed[] {
  const isCode = ({ isTest, file }: GraphSymbol) =>
    !isTest && !file.isTest && !file.isGenerated && file.category !== 'document';
  const all = hits.map(({ symbol }) => symbol);
  const wanted = all.filter((symbol) => question.isBeyondCode || isCode(symbol));
  const symbols = (wanted.length > 0 ? wanted : all).slice(0, TUNING.matches);
  const scores = symbols.map((symbol) => {
    // A file or a type matches by all that it holds, and its members say more.
    const whole = symbol.is('container', 'type') ? TUNING.whole : 1;
    return question.relevanceOf(symbol) * whole * (question.isLong ? 1 : supportOf(symbol, question, turns));
  });
  const best = Math.max(...scores);
  const worthOf = (at: number) => ((scores[at] as number) / best) ** (question.isLong ? 1 : TUNING.seedPower);
  return symbols.map((symbol, at) => ({ symbol, worth: worthOf(at), why: 'matched', line: 0 }));
}

function namedSeed({ graph }: Context, { symbol, heir, line = 0 }: Lookup): Seed {
  const seed: Seed = { symbol, worth: 1, why: 'named', line };
  if (!heir) return seed;
  const sites = graph.incoming(symbol).filter(isThrough(graph, heir, symbol));
  return { ...seed, isOwnUse: ({ from }) => sites.some(({ sourceKey }) => sourceKey === from.key) };
}

/** A text that a value holds, such as the name of a setting, stands for that value, whose uses are found as such. */
function textSeeds(texts: readonly TextMatch[], worth: number): Seed[] {
  const isHeld = ({ symbol, line }: TextMatch) => symbol?.is('value') && symbol.line === line;
  const holders = new Set(texts.filter(isHeld).map(({ symbol }) => symbol?.name));
  return texts.slice(0, MAX_TEXT_MATCHES).flatMap((match): Seed | [] => {
    const { symbol, file, line, through } = match;
    if (!symbol || file.category !== 'code' || holders.has(through)) return [];
    return { symbol, worth, line, why: isHeld(match) ? 'named' : 'pointed' };
  });
}

/** Best first. */
export async function seedsOf(
  context: Context,
  clues: Clues,
  question: Question,
  turns: Turns,
  sources: Sources,
): Promise<Seed[]> {
  const { query, found, texts } = clues;
  // An issue names much that it is not about, and the search has already weighed its names and frames.
  const named = question.isLong ? [] : symbolsNamedIn(context, query).map((lookup) => namedSeed(context, lookup));
  const worth = question.isLong ? TUNING.longPointed : 1;
  const frames = found.anchors.filter(({ symbol }) => !symbol.isFile);
  const pointed: Seed[] = [
    ...frames.map((frame, depth): Seed => ({ ...frame, worth: worth * TUNING.frame ** depth, why: 'pointed' })),
    ...(named.length > 0 ? [] : textSeeds(texts, worth)),
    ...(await routesIn(context, query)).map((symbol): Seed => ({ symbol, line: 0, worth, why: 'pointed' })),
  ];
  const exact = [...named, ...pointed];
  // Where the question says just what it means, code that merely shares its words counts for little.
  const isSettled = !question.isLong && exact.length > 0;
  const share = !isSettled ? 1 : query.split(/\s+/).length > FEW_WORDS ? TUNING.besideExact : 0;
  const phrased = share > 0 && !question.isLong ? phrasedIn(context, clues, sources, question) : [];
  const matched: Seed[] = [
    ...(share > 0 ? matchedSeeds(found, question, turns) : []),
    ...phrased.map((place): Seed => ({ ...place, worth: TUNING.phrase, why: 'matched' })),
  ];
  return [...exact, ...matched.map((seed) => ({ ...seed, worth: seed.worth * share }))];
}
