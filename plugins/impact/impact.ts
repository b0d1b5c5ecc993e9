import { counted, groupBy } from 'spangraph/plugin';
import {
  type Account,
  type Answer,
  accountFor,
  distinctSites,
  exerciserFields,
  type Graph,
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
  type Reached,
  type ReachOptions,
  reachedJson,
  reachedList,
  siteFields,
  type ToolContext,
  textsOf,
  unreadNote,
  usesOf,
  withMembers,
  writtenFields,
} from 'spangraph/tool';

/** Looking for possible sites costs a query for each member. */
const MAX_MEMBERS_ASKED = 200;

function reachFields(graph: Graph, impact: Impact, starts: readonly GraphSymbol[], options: ReachOptions): Answer {
  const { direction } = options;
  const { reached, goesOn } = impact.reach(starts, options);
  // Dependent tests are summed up by file, unless tests are what is being asked about.
  const isListed = ({ key }: Reached) => direction === 'dependencies' || starts[0]?.isTest || !isInTests(graph, key);
  const listed = reached.filter(isListed);
  const inTests = reached.filter((one) => !isListed(one));
  const files = new Set(listed.map(({ key }) => graph.symbol(key)?.path)).size;
  const size = `${listed.length} in ${counted(files, 'file')}${inTests.length > 0 ? `, and ${inTests.length} in tests` : ''}`;
  const summary = reached.length > 0 ? `${direction}: ${size}` : `no ${direction} are known`;
  const isDoc = ({ site }: Reached) => direction === 'dependents' && site.is('loose');
  const code = listed.filter((one) => !isDoc(one));
  const hops = [...groupBy(code, (one) => one.hops)].map(([hop, group]) => [
    `${direction}_${hop}`,
    onlyText(reachedList(group, `hop ${hop}`, 4 / hop)),
  ]);
  return {
    [`${direction}_summary`]: onlyText(line(`${summary}${goesOn ? '; more lie further out' : ''}`)),
    ...Object.fromEntries(hops),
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
    const possible = [...own.possible, ...ofMembers];
    return {
      ...reachFields(graph, impact, starts, { direction: 'dependents', depth, filters }),
      ...siteFields('possible', distinctSites(possible), 'possible, receiver unknown', 0.4),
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
      reachFields(graph, impact, starts, { direction: 'dependencies', depth, filters })),
  };
}
