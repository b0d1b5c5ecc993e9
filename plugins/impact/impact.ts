import { counted, groupBy } from 'spangraph/plugin';
import {
  type Account,
  type Answer,
  accountFor,
  distinctSites,
  exerciserFields,
  type GraphSymbol,
  gapsNote,
  generatedNote,
  headline,
  type Impact,
  impactService,
  isInTests,
  line,
  onlyJson,
  onlyText,
  quotesFor,
  type Reached,
  type ReachOptions,
  reachedJson,
  reachedList,
  type Site,
  section,
  siteFields,
  siteList,
  type ToolContext,
  textsOf,
  unreadNote,
  usesOf,
  withMembers,
  writtenFields,
} from 'spangraph/tool';

/** Looking for possible sites costs a query for each member. */
const MAX_MEMBERS_ASKED = 200;
const MAX_POSSIBLE_QUOTED = 3;
const POSSIBLE = 'possible, receiver unknown';
/** The share of the budget that the nearest hops may take with their source. */
const QUOTED_SHARE = 0.7;
/** An entry of a hop names both of its ends, so it takes the room of this many places. */
const PLACES_AN_ENTRY = 3;

/** An import says nothing more where its file's use of the name is listed, or is one hop further. */
function withoutIdleImports(reached: readonly Reached[]): Reached[] {
  const using = new Set(reached.flatMap(({ site }) => (site.is('imports') ? [] : site.file.path)));
  return reached.filter(({ site }) => !site.is('imports') || !using.has(site.file.path));
}

/** The source of the nearest sites, which would otherwise each be read. An entry point's name says as much as its line. */
function quotesOf(context: ToolContext, reached: readonly Reached[]): Map<Site, string> {
  const telling = reached.filter(
    ({ site }) => !site.is('imports') && !site.source.is('entry') && !site.file.isGenerated,
  );
  const texts = textsOf(context);
  const quotesWithin = (depth: number) => {
    const isWithin = ({ hops }: Reached) => hops <= depth;
    const wanted = telling.filter(isWithin).map(({ site }) => site);
    const places = PLACES_AN_ENTRY * reached.filter(isWithin).length;
    return quotesFor(texts, context.budget * QUOTED_SHARE, { wanted, places, written: 0 });
  };
  // Only the source of the first hop is worth more than the places of later ones.
  return new Map([...quotesWithin(1), ...quotesWithin(Infinity)]);
}

function reachFields(
  context: ToolContext,
  impact: Impact,
  starts: readonly GraphSymbol[],
  options: ReachOptions,
): Answer {
  const { graph } = context;
  const { direction } = options;
  const { reached, goesOn, stops = [] } = impact.reach(starts, options);
  // Dependent tests are summed up by file, unless tests are what is being asked about.
  const isListed = ({ key }: Reached) => direction === 'dependencies' || starts[0]?.isTest || !isInTests(graph, key);
  const listed = reached.filter(isListed);
  const inTests = reached.filter((one) => !isListed(one));
  const files = new Set(listed.map(({ key }) => graph.symbol(key)?.path)).size;
  const size = `${listed.length} in ${counted(files, 'file')}${inTests.length > 0 ? `, and ${inTests.length} in tests` : ''}`;
  const summary = reached.length > 0 ? `${direction}: ${size}` : `no ${direction} are known`;
  const ending = reached.length > 0 && stops.length === 0 ? '; nothing is linked beyond these' : '';
  const isDoc = ({ site }: Reached) => direction === 'dependents' && site.is('loose');
  const code = withoutIdleImports(listed.filter((one) => !isDoc(one)));
  const quotes = direction === 'dependents' ? quotesOf(context, code) : undefined;
  const hops = [...groupBy(code, (one) => one.hops)].map(([hop, group]) => [
    `${direction}_${hop}`,
    onlyText(reachedList(group, `hop ${hop}`, 4 / hop, quotes)),
  ]);
  return {
    [`${direction}_summary`]: onlyText(line(`${summary}${goesOn ? '; more lie further out' : ending}`)),
    ...Object.fromEntries(hops),
    [`${direction}_stops`]:
      stops.length > 0
        ? section(
            stops.flatMap((key) => graph.symbol(key) ?? []),
            ({ qualifiedName }) => qualifiedName,
            { title: 'not followed to their senders, since they serve many others too', isInline: true },
          )
        : undefined,
    [`${direction}_docs`]: onlyText(reachedList(listed.filter(isDoc), 'docs that may be outdated', 0.7)),
    [`${direction}_generated`]: onlyText(line(generatedNote(listed.map(({ site }) => site)))),
    [direction]: onlyJson(reachedJson(graph, [...listed, ...inTests])),
    [`more_${direction}`]: goesOn,
  };
}

export interface ImpactInput {
  readonly symbol: GraphSymbol;
  readonly direction: ReachOptions['direction'] | 'both';
  readonly relations: readonly string[] | undefined;
  readonly depth: number;
}

export async function impactOf(
  context: ToolContext,
  { symbol, direction, relations, depth }: ImpactInput,
): Promise<Answer> {
  const { graph, budget, use } = context;
  const impact = await use(impactService);
  const starts = withMembers(graph, symbol);
  const filters = relations;
  const account =
    direction === 'dependencies' ? undefined : accountFor(textsOf(context), symbol, usesOf(graph, symbol));
  const dependents = async (own: Account) => {
    const ofMembers = starts.slice(1, MAX_MEMBERS_ASKED).flatMap((member) => graph.possibleSites(member));
    const possible = distinctSites([...own.possible, ...ofMembers]);
    const wanted = possible.filter(({ file }) => !file.isTest).slice(0, MAX_POSSIBLE_QUOTED);
    const quotes = quotesFor(textsOf(context), budget, { wanted, places: possible.length, written: 0 });
    return {
      ...reachFields(context, impact, starts, { direction: 'dependents', depth, filters }),
      ...siteFields('possible', possible, POSSIBLE, 0.4),
      possible_text: onlyText(siteList(possible, POSSIBLE, { weight: 0.4, quotes })),
      ...writtenFields(own, 0.6),
      unread: line(unreadNote(own)),
      ...(await exerciserFields(impact, impact.exercisersOf(starts), budget)),
    };
  };
  return {
    symbol: line(headline(symbol), symbol.id),
    gaps: line(
      account?.name && starts.length === 1
        ? account.gaps
        : gapsNote(
            graph,
            starts.slice(0, MAX_MEMBERS_ASKED).map(({ name }) => name),
          ),
    ),
    ...(account && (await dependents(account))),
    ...(direction !== 'dependents' &&
      reachFields(context, impact, starts, { direction: 'dependencies', depth, filters })),
  };
}
