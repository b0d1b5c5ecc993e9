/** What a question names outright: symbols that it spells as code does, and routes by their URLs. */
import { UserError } from 'spangraph/plugin';
import { type GraphSymbol, type Lookup, lookUpSymbol, matchSymbols, routeService } from 'spangraph/tool';
import type { Context } from './context.js';

/** A name that fits more symbols than this names none. */
const MAX_NAMESAKES = 3;
const MAX_NAMES = 8;
const WORDS = /`([^`\s]+)`|[\w$]+(?:(?:\.|::|->|#|\/)[\w$-]+)*(\(\))?/g;
/** What no English word looks like. */
const SPELLED_AS_CODE = /[a-z][A-Z]|\w(_|\.|::|->|#)\w/;
const MEANS_CONSTRUCTOR = /\bconstruct/i;
const REQUEST = /(?:\b(GET|POST|PUT|PATCH|DELETE)\s+)?(?<![^\s"'`(])((?:https?:\/\/[^\s/]+)?\/[^\s"'`),]{1,300})/g;

function namesIn(query: string): string[] {
  const words = [...query.matchAll(WORDS)];
  const isCode = ([word, quoted, called]: RegExpExecArray) => quoted || called || SPELLED_AS_CODE.test(word);
  const names = words.filter(isCode).map(([word, quoted]) => (quoted ?? word).replace(/\(\)$/, ''));
  return [...new Set(names)].slice(0, MAX_NAMES);
}

function meaningsOf({ project, graph }: Context, name: string): Lookup[] {
  const all = matchSymbols(graph, project.root, name).filter(({ file }) => file.category !== 'document');
  const own = all.filter(({ isTest, file }) => !isTest && !file.isGenerated);
  const meant = own.length > 0 ? own : all;
  if (meant.length > 0 || !/[.:#>]/.test(name))
    return meant.length <= MAX_NAMESAKES ? meant.map((symbol) => ({ symbol })) : [];
  try {
    // The type may only inherit the member.
    return [lookUpSymbol(graph, project.root, name)];
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

export function symbolsNamedIn(context: Context, query: string): Lookup[] {
  const whole = !/\s/.test(query) || context.graph.symbolById(query) ? meaningsOf(context, query) : [];
  const named = whole.length > 0 ? whole : namesIn(query).flatMap((name) => meaningsOf(context, name));
  const types = MEANS_CONSTRUCTOR.test(query) ? named.filter(({ symbol }) => symbol.is('type')) : [];
  const members = types.flatMap(({ symbol }) => context.graph.children(symbol));
  return [...members.filter(({ kind }) => kind === 'constructor').map((symbol) => ({ symbol })), ...named];
}

export async function routesIn(context: Context, query: string): Promise<GraphSymbol[]> {
  const requests = [...query.matchAll(REQUEST)].slice(0, MAX_NAMES);
  const routes = requests.length > 0 ? await context.useIfPresent(routeService) : undefined;
  return requests.flatMap(
    ([, method, url = '']) => routes?.serving(url.replace(/[.?]$/, ''), method).slice(0, MAX_NAMESAKES) ?? [],
  );
}
