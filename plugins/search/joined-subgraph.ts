/** The `query` tool: the best matches of a question, the paths that join them, and what lies around them. */

import { cached } from 'spangraph/plugin';
import {
  type Answer,
  type Graph,
  type Labels,
  line,
  type Site,
  searchService,
  section,
  type ToolContext,
} from 'spangraph/tool';
import { HUB } from './distance.js';

const MAX_SEEDS = 5;
/** A seed scores at least this share of the best. */
const SEED_SHARE = 0.6;
const RELEVANT = 100;
const JOIN_DEPTH = 2;
const MAX_DEPTH = 3;
const FAN = 4;
const MAX_AROUND = 200;

interface Step {
  readonly to: number;
  readonly site: Site;
}

type Neighbours = (key: number) => readonly Step[];

/** One step to each neighbour, best first. */
function neighboursIn(graph: Graph, worthOf: (key: number) => number, withTests: boolean): Neighbours {
  const known = new Map<number, Step[]>();
  return (key) =>
    cached(known, key, () => {
      const steps = new Map<number, Step>();
      const relations = graph.vocabulary.relationsThat('runs', 'subtypes', 'replaces', 'accesses');
      const sites = [...graph.outgoing({ key }, relations), ...graph.incoming({ key }, relations)];
      for (const site of sites) {
        const to = site.sourceKey === key ? site.targetKey : site.sourceKey;
        if (to !== key && !steps.has(to) && (withTests || !site.file.isTest)) steps.set(to, { to, site });
      }
      return [...steps.values()].sort((a, b) => worthOf(b.to) - worthOf(a.to));
    });
}

/** Grows a tree from every seed at once, and keeps the path wherever two groups first meet. */
function joins(seeds: readonly number[], neighbours: Neighbours): Site[] {
  const reached = new Map(seeds.map((seed) => [seed, { seed, path: [] as Site[] }]));
  const groups = new Map(seeds.map((seed) => [seed, seed]));
  const sites = new Set<Site>();
  for (const [key, { seed, path }] of reached) {
    const steps = path.length < JOIN_DEPTH ? neighbours(key) : [];
    if (path.length > 0 && steps.length > HUB) continue;
    for (const [rank, { to, site }] of steps.entries()) {
      const other = reached.get(to);
      if (!other && rank < HUB) reached.set(to, { seed, path: [...path, site] });
      const [own, theirs] = [groups.get(seed) as number, other && groups.get(other.seed)];
      if (!other || own === theirs || (other.path.length > 0 && neighbours(to).length > HUB)) continue;
      for (const [member, group] of groups) if (group === theirs) groups.set(member, own);
      for (const one of [...path, site, ...other.path.toReversed()]) sites.add(one);
    }
  }
  return [...sites];
}

function around(seeds: readonly number[], seen: Set<number>, neighbours: Neighbours, isDepthFirst: boolean): Site[] {
  const open = seeds.map((to) => ({ to, site: undefined as Site | undefined, depth: 0 }));
  const sites: Site[] = [];
  for (let next = open.shift(); next && sites.length < MAX_AROUND; next = open.shift()) {
    const { to, site, depth } = next;
    if (site) sites.push(site);
    const steps = depth < MAX_DEPTH ? neighbours(to) : [];
    if (depth > 0 && steps.length > HUB) continue;
    const fresh = steps.filter((step) => !seen.has(step.to)).slice(0, FAN);
    for (const step of fresh) seen.add(step.to);
    open.splice(isDepthFirst ? 0 : open.length, 0, ...fresh.map((step) => ({ ...step, depth: depth + 1 })));
  }
  return sites;
}

function edgeLine({ source, relation, target, file, line: at }: Site, labels: Labels): string {
  return `${source.isFile ? '' : `${source.qualifiedName} `}${file.path}:${at} ${relation} ${labels.name(target)}`;
}

export async function joinedSubgraph(context: ToolContext, question: string, isDepthFirst: boolean): Promise<Answer> {
  const { project, graph } = context;
  const search = await context.use(searchService);
  const { hits, note } = await search.find({ query: question, limit: RELEVANT, isFocused: true });
  const best = hits[0]?.score ?? 0;
  const seeds = hits.slice(0, MAX_SEEDS).flatMap(({ symbol, score }) => (score >= best * SEED_SHARE ? symbol : []));
  const relevance = new Map(hits.map(({ symbol, score }) => [symbol.key, score / best]));
  const rankOf = await project.ranks(graph);
  // Matching the question comes first, and rank settles the rest.
  const worthOf = (key: number) =>
    relevance.has(key) ? 1 + (relevance.get(key) as number) : 1 - 1 / (1 + rankOf(key));
  const neighbours = neighboursIn(graph, worthOf, seeds[0]?.isTest ?? false);

  const keys = seeds.map(({ key }) => key);
  const joining = joins(keys, neighbours);
  const seen = new Set([...keys, ...joining.flatMap(({ sourceKey, targetKey }) => [sourceKey, targetKey])]);
  return {
    note: line(note),
    seeds: section(seeds, (symbol, labels) => labels.placed(symbol), {
      title: 'seeds',
      weight: 100,
      empty: 'nothing matches; try other words, or overview',
    }),
    joins: section(joining, edgeLine, {
      title: 'joined by',
      weight: 10,
      empty: seeds.length > 1 ? 'no short path joins them' : '',
    }),
    around: section(around(keys, seen, neighbours, isDepthFirst), edgeLine, {
      title: `around them, ${isDepthFirst ? 'depth' : 'breadth'} first`,
    }),
  };
}
