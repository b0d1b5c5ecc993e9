import { parameter, type RelationTrait } from 'spangraph/plugin';
import {
  defineTool,
  type Graph,
  type GraphSymbol,
  graphAge,
  type Labels,
  line,
  ownerOfKey,
  passive,
  type Site,
  section,
  symbolParameter,
} from 'spangraph/tool';
import { recordUse, usageBoosts } from './usage.js';

/** How near an edge brings its other end. The first trait that it has decides. */
const NEARNESS: readonly (readonly [RelationTrait, number])[] = [
  ['restates', 0],
  ['runs', 1],
  ['subtypes', 1],
  ['replaces', 0.9],
  ['imports', 0.15],
  ['names', 0.4],
];
const OTHER_NEARNESS = 0.6;
const HOP_DECAY = 0.35;
const TEST_WEIGHT = 0.2;
const TOKENS_PER_ROW = 18;

interface Reached {
  readonly key: number;
  readonly hops: number;
  /** How close it is by its path alone. */
  readonly closeness: number;
  readonly score: number;
  /** The site that it was reached by. */
  readonly site?: Site;
}

/** Takes the best of the frontier, again and again. */
function explore(graph: Graph, start: GraphSymbol, depth: number, limit: number, interest: (key: number) => number) {
  const frontier = new Map<number, Reached>();
  const taken = new Map<number, Reached>();
  let next: Reached | undefined = { key: start.key, hops: 0, closeness: 1, score: 1 };
  while (next && taken.size <= limit) {
    const { key: from, hops, closeness } = next;
    taken.set(from, next);
    frontier.delete(from);
    // A type is used through its members.
    const origins =
      from === start.key
        ? [start, ...graph.children(start).filter(({ kind }) => start.isFile || kind !== 'function')]
        : [next];
    const sites =
      hops < depth ? origins.flatMap((origin) => [...graph.outgoing(origin), ...graph.incoming(origin)]) : [];
    const own = new Set(origins.map(({ key }) => key));
    // A hub says little about what stands around it.
    const step = (closeness * HOP_DECAY) / (hops === 0 ? 1 : Math.log2(2 + sites.length / 8));
    for (const site of sites) {
      const key = own.has(site.sourceKey) ? site.targetKey : site.sourceKey;
      const isTest = graph.fileById(ownerOfKey(key))?.isTest && !start.isTest;
      const near =
        step * (NEARNESS.find(([trait]) => site.is(trait))?.[1] ?? OTHER_NEARNESS) * (isTest ? TEST_WEIGHT : 1);
      if (taken.has(key) || own.has(key) || near <= (frontier.get(key)?.closeness ?? 0)) continue;
      frontier.set(key, { key, hops: hops + 1, closeness: near, score: near * interest(key), site });
    }
    next = undefined;
    for (const candidate of frontier.values()) if (candidate.score > (next?.score ?? 0)) next = candidate;
  }
  return { reached: [...taken.values()].slice(1), total: taken.size - 1 + frontier.size };
}

function render({ key, site }: Reached, labels: Labels): string {
  const { source, target, relation, line, sourceKey } = site as Site;
  const other = sourceKey === key ? source : target;
  const how =
    sourceKey === key ? `${relation} ${labels.name(target)} at ${line}` : `${passive(relation)} ${labels.name(source)}`;
  return `${labels.placed(other)}  ${how}`;
}

export const subgraph = defineTool({
  name: 'subgraph',
  title: 'Map the code around a symbol',
  description: 'The most relevant symbols around one, best first, up to the budget.',
  input: { symbol: symbolParameter(), depth: parameter.integer('Hops', { min: 1, max: 6 }).default(2) },
  toolsets: ['lean'],
  defaultBudget: 800,
  async run({ project, graph, budget }, { symbol, depth }) {
    const rankOf = await project.ranks(graph);
    const boosts = new Map([...usageBoosts(project)].map(([id, boost]) => [graph.symbolById(id)?.key, boost]));
    const interest = (key: number) => (1 + Math.log1p(rankOf(key)) / 4) * (boosts.get(key) ?? 1);
    const { reached, total } = explore(graph, symbol, depth, Math.min(budget / TOKENS_PER_ROW, 2000), interest);
    recordUse(project, symbol);
    const json = ({ key, hops, site }: Reached) => ({ ...graph.symbol(key)?.toJSON(), hops, via: site });
    return {
      symbol,
      nodes: section(reached, render, { json, total, empty: 'no uses to or from it are known' }),
      age: line(`graph ${graphAge(graph)}`),
    };
  },
});
