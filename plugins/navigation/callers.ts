import { groupBy, parameter } from 'spangraph/plugin';
import {
  type Account,
  type Answer,
  accountFor,
  callerJson,
  closingLine,
  defineTool,
  type GraphSymbol,
  gapsNote,
  generatedNote,
  headline,
  isOpen,
  isThrough,
  line,
  lineList,
  linkedSites,
  NO_USES,
  onlyJson,
  onlyText,
  quotesFor,
  type Site,
  section,
  siteList,
  symbolParameter,
  type Tally,
  type Texts,
  type ToolContext,
  tallyOf,
  textsOf,
  type Uses,
  usesOf,
  writtenFields,
} from 'spangraph/tool';
import { keyAt, keyLines, rivalLines } from './keys.js';
import { subtypeSites } from './subtypes.js';

/** JSON cannot be cut, so in a tiny budget the counts would leave no room for an answer. */
const MIN_BUDGET_FOR_COUNTS = 200;
const BUDGET_A_LINE_NUMBER = 50;

/** The lines that an answer only counts, unless it is asked for them. */
const COUNTED: Record<'generated' | 'others' | 'comments', readonly Tally[]> = {
  generated: ['generated'],
  others: ['other'],
  comments: ['comment', 'document'],
};

interface SiteGroup {
  readonly title: string;
  readonly sites: readonly Site[];
  readonly weight: number;
}

const withRelation = (site: Site): object => ({ ...callerJson(site), relation: site.relation });
const isSource = ({ file }: Site): boolean => !file.isTest;

/** What runs it comes first, then what else needs it, then imports, and prose last. */
function rankOf(site: Site): number {
  if (site.is('runs')) return 0;
  if (site.is('loose')) return 3;
  return site.is('imports') ? 2 : 1;
}

function groupsOf({ calls, others, bases, dispatched, possible }: Uses): SiteGroup[] {
  const byRelation = [...groupBy(others, ({ relation }) => relation)]
    .map(([title, sites]) => ({ title, sites, rank: rankOf(sites[0] as Site) }))
    .sort((a, b) => a.rank - b.rank || (a.title < b.title ? -1 : 1))
    .map(({ title, sites, rank }) => ({ title, sites, weight: rank < 2 ? 3 : 0.7 }));
  const through = bases.slice(0, 3).map((base) => base.qualifiedName);
  return [
    { title: 'source', sites: calls.filter(isSource), weight: 4 },
    { title: 'tests', sites: calls.filter((site) => !isSource(site)), weight: 1 },
    { title: `may run it through ${through.join(', ')}`, sites: dispatched, weight: 2 },
    ...byRelation,
    { title: 'possible, receiver unknown', sites: possible, weight: 1 },
  ];
}

/** Takes the sites that reach the member through the type that was asked for out of their groups, and leads with them. */
function heirFirst(
  groups: readonly SiteGroup[],
  heir: GraphSymbol,
  owner: GraphSymbol | undefined,
  own: ReadonlySet<Site>,
): SiteGroup[] {
  const all = groups.flatMap(({ sites }) => sites);
  const isInOwner = ({ file, line, confidence }: Site) =>
    confidence !== 'AMBIGUOUS' && owner?.path === file.path && owner.startLine <= line && line <= owner.endLine;
  const inOwner = all.filter((site) => !own.has(site) && isInOwner(site));
  const rest = groups.map(({ title, sites, weight }) => ({
    title: title === 'source' ? `source, not known to be on ${heir.name}` : title,
    sites: sites.filter((site) => !own.has(site) && !isInOwner(site)),
    weight,
  }));
  return [
    { title: `on ${heir.name}`, sites: all.filter((site) => own.has(site)), weight: 6 },
    { title: `in ${owner?.name}, so on any heir`, sites: inOwner, weight: 5 },
    ...rest,
  ];
}

function siteTexts(groups: readonly SiteGroup[], texts: Texts, budget: number, account: Account): Answer {
  const shown = groups.map((group) => ({ ...group, sites: group.sites.filter(({ file }) => !file.isGenerated) }));
  const all = shown.flatMap(({ sites }) => sites);
  const quotes = quotesFor(texts, budget, {
    wanted: all.filter((site) => isSource(site) && rankOf(site) < 2),
    places: all.length,
    written: account.lines.filter((one) => tallyOf(one) === 'written').length,
  });
  const maxLines = Math.ceil(budget / BUDGET_A_LINE_NUMBER);
  const lists = shown.map(({ title, sites, weight }) => [
    `${title}_text`,
    siteList(sites, title, { weight, quotes, maxLines }),
  ]);
  return Object.fromEntries(lists.map(([name, list]) => [name, onlyText(list)]));
}

function openingOf(linked: readonly Site[], { name, lines, unread, gaps }: Account, isKey: boolean): string {
  if (isKey) return `${name} is not a symbol of the graph, so no use of it is linked`;
  if (linked.some((site) => !site.is('loose'))) return '';
  const mayHaveUses = lines.some(isOpen) || unread.length > 0 || gaps;
  return mayHaveUses || !name
    ? 'no use is linked'
    : 'no use is known; one by a name built at run time, or outside this repository, would not show';
}

function callersOf(context: ToolContext, symbol: GraphSymbol, only: keyof typeof COUNTED | undefined): Answer {
  const { graph, budget } = context;
  const lookup = context.lookups?.symbol ?? { symbol };
  const texts = textsOf(context);
  const written = keyAt(texts, lookup);
  // A line inside a function means that function, so its key is only an addition.
  const [key, innerKey] = symbol.is('callable') ? [undefined, written] : [written, undefined];
  const known = key ? NO_USES : usesOf(graph, symbol);
  const linked = linkedSites(known);
  const account = accountFor(texts, symbol, known, key);
  const opening = {
    symbol: line(key ? `${key}  ${symbol.path}:${lookup.line}` : headline(symbol), symbol.id),
    gaps: line(account.name ? account.gaps : gapsNote(graph, symbol)),
  };
  if (only) {
    const lines = account.lines.filter((one) => COUNTED[only].includes(tallyOf(one)));
    return { ...opening, [only]: lineList(lines, only), lines: closingLine(account) };
  }

  const uses = { ...known, possible: account.possible };
  const { heir } = lookup;
  const own = new Set(heir ? linked.filter(isThrough(graph, heir, symbol)) : []);
  const groups = heir ? heirFirst(groupsOf(uses), heir, graph.parent(symbol), own) : groupsOf(uses);
  const jsonList = (sites: readonly Site[], weight: number, json = callerJson) => {
    const placeOf = (site: Site) => (site.file.isGenerated ? 2 : own.has(site) ? 0 : 1);
    const sorted = sites.toSorted((a, b) => placeOf(a) - placeOf(b));
    return onlyJson(section(sorted, String, { json, weight }));
  };
  const generated = [...linked, ...uses.possible, ...account.lines.filter((one) => one.class === 'written')];
  return {
    ...opening,
    none: onlyText(line(openingOf(linked, account, key !== undefined))),
    ...siteTexts(groups, texts, budget, account),
    sites: jsonList(uses.calls, 5),
    dispatched: jsonList(uses.dispatched, 2),
    uses: jsonList(uses.others, 3, withRelation),
    possible: jsonList(uses.possible, 1),
    ...writtenFields(account, 1.5),
    key: innerKey && keyLines(texts, symbol, innerKey),
    same_line: rivalLines(texts, lookup.rivals),
    generated: onlyText(line(generatedNote(generated, 'only: generated lists them'))),
    legend: onlyText(line(linked.some(({ confidence }) => confidence === 'INFERRED') ? '~ is inferred' : '')),
    lines: budget < MIN_BUDGET_FOR_COUNTS ? onlyText(closingLine(account)) : closingLine(account),
  };
}

function subtypesOf({ graph }: ToolContext, symbol: GraphSymbol): Answer {
  const sites = subtypeSites(graph, symbol);
  const what = symbol.is('callable', 'member') ? 'implementations' : 'subtypes';
  const render = ({ source, target }: Site) =>
    `${source.qualifiedName}:${source.line}${target.key === symbol.key ? '' : ` through ${target.qualifiedName}`}`;
  return {
    symbol: line(headline(symbol), symbol.id),
    gaps: line(gapsNote(graph, symbol)),
    subtypes: section(sites, render, {
      title: `${what}, ${sites.length}`,
      empty: `no ${what} are known`,
      group: ({ file }) => file.path,
      json: ({ source, target, relation }) => ({ ...source.toJSON(), relation, of: target.id }),
    }),
  };
}

export const callers = defineTool({
  name: 'callers',
  title: 'List callers',
  description: 'Every use of a symbol, and every other line that holds its name. Replaces grep.',
  input: {
    symbol: symbolParameter(undefined, { takesAnyLine: true }),
    only: parameter.choice('List just these', ['subtypes', 'generated', 'others', 'comments']),
  },
  toolsets: ['agent', 'lean'],
  spansProjects: true,
  run: (context, { symbol, only }) =>
    only === 'subtypes' ? subtypesOf(context, symbol) : callersOf(context, symbol, only),
});
