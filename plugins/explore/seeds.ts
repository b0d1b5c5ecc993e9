/** Where an answer starts: at what the question names outright, and at the best matches of its words. */
import { type GraphSymbol, matchSymbols, routeService, type SearchResult, type TextMatch } from 'spangraph/tool';
import type { Context } from './context.js';
import type { Links } from './links.js';
import type { Question } from './question.js';
import { TUNING } from './tuning.js';

const MAX_MATCHED = 40;
const MAX_TEXT_MATCHES = 16;
/** A name that fits more symbols than this names none. */
const MAX_NAMESAKES = 3;
const MAX_NAMES = 8;
const WORDS = /`([^`\s]+)`|[\w$]+(?:(?:\.|::|->|#|\/)[\w$-]+)*(\(\))?/g;
/** What no English word looks like. */
const SPELLED_AS_CODE = /[a-z][A-Z]|\w(_|\.|::|->|#)\w/;
const REQUEST = /(?:\b(GET|POST|PUT|PATCH|DELETE)\s+)?(?<![^\s"'`(])((?:https?:\/\/[^\s/]+)?\/[^\s"'`),]{1,300})/g;

export interface Seed {
  readonly symbol: GraphSymbol;
  /** From 0 to 1. */
  readonly worth: number;
  /** `named` is asked about itself, `pointed` holds a pasted text or a frame, and `matched` shares words. */
  readonly why: 'named' | 'pointed' | 'matched';
  readonly lines: readonly number[];
}

/** The symbols that a question spells as code does. */
function namedIn({ project, graph }: Context, query: string): GraphSymbol[] {
  const words = [...query.matchAll(WORDS)];
  const isCode = ([word, quoted, called]: RegExpExecArray) => quoted || called || SPELLED_AS_CODE.test(word);
  const names = words
    .filter((word) => words.length <= 2 || isCode(word))
    .map(([word, quoted]) => (quoted ?? word).replace(/\(\)$/, ''));
  const isOneName = !/\s/.test(query) && matchSymbols(graph, project.root, query).length > 0;
  return [...new Set(isOneName ? [query] : names)].slice(0, MAX_NAMES).flatMap((name) => {
    const all = matchSymbols(graph, project.root, name).filter(({ file }) => file.category !== 'document');
    const own = all.filter(({ isTest, file }) => !isTest && !file.isGenerated);
    const meant = own.length > 0 ? own : all;
    const isWord =
      words.length > 1 && /^[a-z]+$/.test(name) && !query.includes(`\`${name}`) && !query.includes(`${name}(`);
    return meant.length <= MAX_NAMESAKES && !isWord ? meant : [];
  });
}

async function routesIn(context: Context, query: string): Promise<GraphSymbol[]> {
  const requests = [...query.matchAll(REQUEST)].slice(0, MAX_NAMES);
  const routes = requests.length > 0 ? await context.useIfPresent(routeService) : undefined;
  return requests.flatMap(
    ([, method, url = '']) => routes?.serving(url.replace(/[.?]$/, ''), method).slice(0, MAX_NAMESAKES) ?? [],
  );
}

/** A match whose callers and callees match too is part of what is asked about, and a lone one may be chance. */
function supportOf(symbol: GraphSymbol, question: Question, links: Links): number {
  const best = (symbols: readonly GraphSymbol[]) => Math.max(0, ...symbols.map((one) => question.relevanceOf(one)));
  const above = best(links.up(symbol).map(({ from }) => from));
  const below = best(links.down(symbol).flatMap(({ to, way }) => (way === 'names' ? [] : to)));
  return (above ** 2 + below ** 2) / 2;
}

function matchedSeeds({ hits }: SearchResult, question: Question, links: Links): Seed[] {
  const [first] = hits;
  // The search puts a test or a document first only if the question asks for one.
  const isWanted = (symbol: GraphSymbol) =>
    (!symbol.isTest || first?.symbol.isTest) && (!symbol.is('prose') || first?.symbol.is('prose'));
  const symbols = hits.flatMap(({ symbol }) => (isWanted(symbol) ? symbol : [])).slice(0, MAX_MATCHED);
  const support = question.isLong ? 0 : TUNING.support;
  const scores = symbols.map(
    (symbol) => question.relevanceOf(symbol) * (1 + (support && support * supportOf(symbol, question, links))),
  );
  const best = Math.max(...scores);
  return symbols.map((symbol, at) => ({
    symbol,
    worth: ((scores[at] as number) / best) ** TUNING.seedPower,
    why: 'matched',
    lines: [],
  }));
}

/** Best first. */
export async function seedsOf(
  context: Context,
  query: string,
  found: SearchResult & { readonly texts: readonly TextMatch[] },
  question: Question,
  links: Links,
): Promise<Seed[]> {
  // An issue names much that it is not about, and the search has already weighed its names and frames.
  const named = question.isLong ? [] : namedIn(context, query);
  const strength = question.isLong ? 0.6 : 1;
  const pointed = [
    ...found.anchors
      .filter(({ symbol }) => !symbol.isFile)
      .map((anchor, depth) => ({ ...anchor, worth: strength * 0.9 ** depth })),
    ...found.texts
      .slice(0, MAX_TEXT_MATCHES)
      .map((match) => ({ ...match, worth: match.file.category === 'code' ? strength : strength / 2 })),
    ...(await routesIn(context, query)).map((symbol) => ({ symbol, line: 0, worth: strength })),
  ];
  const exact: Seed[] = [
    ...named.map((symbol) => ({ symbol, worth: 1, why: 'named' as const, lines: [] })),
    ...pointed.flatMap(({ symbol, line, worth }) =>
      symbol ? { symbol, worth, why: 'pointed' as const, lines: line ? [line] : [] } : [],
    ),
  ];
  // Where the question says just what it means, code that merely shares its words counts for little.
  const share =
    question.isLong || !exact.some(({ worth }) => worth === 1) ? 1 : query.split(/\s+/).length > 3 ? 0.6 : 0.3;
  const matched = matchedSeeds(found, question, links).map((seed) => ({ ...seed, worth: seed.worth * share }));
  return [...exact, ...matched].sort((a, b) => b.worth - a.worth);
}
