/** Chooses what one picture holds. It is never more than the query's limit, whatever the size of the graph. */
import { type Atlas, at, CONTAINS, NONE } from './atlas.js';
import { best, holderOf, type Item, itemAt, type Level, membersOf, type Place, placeOf, trailTo } from './items.js';
import { Filter, type Query } from './query.js';
import { SceneBuilder, type SceneEdge, type SceneNode } from './scene-builder.js';
import { impactOf, pathBetween, type Walk } from './walks.js';

/** The share of the limit that may go to items outside the community or file in view. */
const OUTSIDE_SHARE = 0.15;
/** Expanding a node adds this many, beyond the limit. */
const EXPANSION = 12;
const MAX_EDGES_PER_NODE = 12;

export interface Scene {
  readonly nodes: readonly SceneNode[];
  readonly edges: readonly SceneEdge[];
  /** How many items the view chose, and how many it would without a limit. */
  readonly shown: number;
  readonly total: number;
  /** How many edges join the nodes; `edges` holds the heaviest. */
  readonly totalEdges: number;
  /** The way down to what the view is about. */
  readonly trail: readonly Item[];
  /** What is highlighted, or ''. */
  readonly highlight: string;
  /** How many of the highlighted symbols lie in what is drawn, and how many there are. */
  readonly highlighted: { readonly shown: number; readonly total: number };
  readonly hidesTests: boolean;
  /** What a server knows the picture to lack. */
  readonly notes?: readonly string[];
}

interface Stage {
  readonly atlas: Atlas;
  readonly builder: SceneBuilder;
  readonly filter: Filter;
  readonly limit: number;
  readonly walk: Walk | undefined;
}

const LEVEL_OF_VIEW: Partial<Record<Query['view'], Level>> = { communities: 'community', files: 'file' };

/** Each `choose` function gives how many items there are in all. */
function chooseInside({ atlas, builder, filter, limit, walk }: Stage, level: Level, scope: Place | undefined): number {
  // Among symbols a file stands for its top-level code and its history, which matter only in that file's own view.
  const hasFiles = level !== 'symbol' || scope?.level === 'file';
  const sums = new Float64Array(atlas.size);
  const candidates: number[] = [];
  const count = (node: number) => {
    const index = holderOf(atlas, level, node);
    if (index === NONE || !filter.hasNode(node) || (!hasFiles && atlas.isFile(node) && !walk?.hops.has(node))) return;
    if (sums[index] === 0) candidates.push(index);
    (sums[index] as number) += atlas.importanceOf(node);
  };
  if (scope) membersOf(atlas, scope).forEach(count);
  else for (let node = 0; node < atlas.size; node++) count(node);
  const options = scope?.level === 'community' ? { community: scope.index } : {};
  const room = scope ? limit - Math.floor(limit * OUTSIDE_SHARE) : limit;
  const lit = new Set(Array.from(walk?.hops.keys() ?? [], (node) => holderOf(atlas, level, node)));
  const scoreOf = (one: number) => Number(lit.has(one)) - 1 / (1 + at(sums, one));
  for (const index of best(candidates, room, scoreOf)) {
    const belongs = (node: number) =>
      !scope || holderOf(atlas, scope.level, node) === scope.index || (level === 'file' && node === index);
    builder.add({ level, index }, builder.shownIn({ level, index }).filter(belongs), options);
  }
  return candidates.length;
}

function addSurroundings({ builder, limit }: Stage, scope: Place): void {
  const others = builder.neighbours(builder.drawn(), scope.level).filter(({ index }) => index !== scope.index);
  for (const place of others.slice(0, Math.floor(limit * OUTSIDE_SHARE))) {
    builder.add(place, builder.shownIn(place), { isOutside: true });
  }
}

/** What uses a symbol on the left, and what it uses on the right. A type or a file stands for its members too. */
function chooseNeighbours({ atlas, builder, limit }: Stage, centre: Place): number {
  const members = atlas.withMembers(centre.index);
  builder.add(centre, members, { column: 1 });
  const [users, used] = [builder.neighbours(members, 'symbol', 'in'), builder.neighbours(members, 'symbol', 'out')];
  // Taking from each side in turn keeps a much-used symbol's callers from crowding out its callees.
  for (let turn = 0; turn < Math.max(users.length, used.length); turn++) {
    for (const [place, column] of [[users[turn], 0] as const, [used[turn], 2] as const]) {
      if (place && builder.size < limit) builder.add(place, [place.index], { column });
    }
  }
  return 1 + new Set([...users, ...used].map(({ index }) => index)).size;
}

function chooseWalked({ atlas, builder, limit }: Stage, { hops }: Walk, start: Place | undefined): number {
  const rest = [...hops.keys()].filter((node) => !start || hops.get(node) !== 0);
  // Nearest first, and of those equally near the most important.
  const scoreOf = (node: number) => -(hops.get(node) as number) - 1 / (1 + atlas.importanceOf(node));
  if (start) builder.add(start, atlas.withMembers(start.index), { column: 0 });
  for (const index of best(rest, limit - builder.size, scoreOf)) {
    builder.add({ level: 'symbol', index }, [index], { column: hops.get(index) });
  }
  return rest.length + (start ? 1 : 0);
}

/** In columns, users go on the side where the view has them: to the left, or in an impact to the right. */
function expand({ atlas, builder }: Stage, id: string, level: Level, sideOfUsers: number): void {
  const place = placeOf(atlas, id);
  const members = place.level === 'symbol' ? atlas.withMembers(place.index) : membersOf(atlas, place);
  const nearLevel = place.level === 'community' ? place.level : level;
  const users = new Set(builder.neighbours(members, nearLevel, 'in').map(({ index }) => index));
  const column = builder.columnOf(id);
  const others = builder.neighbours(members, nearLevel).filter(({ index }) => index !== place.index);
  for (const other of others.slice(0, EXPANSION)) {
    const side = users.has(other.index) ? sideOfUsers : -sideOfUsers;
    builder.add(other, builder.shownIn(other), column === undefined ? {} : { column: column + side });
  }
}

function walkOf(atlas: Atlas, filter: Filter, { highlight, symbol, to }: Query): Walk | undefined {
  if (!highlight) return undefined;
  const start = atlas.find(symbol);
  const label = (node: number) => atlas.nodes.labels[node] as string;
  if (highlight === 'impact') {
    const { hops, note } = impactOf(atlas, filter, start);
    return { hops, note: `Impact of ${label(start)}: ${note}` };
  }
  const { hops, note } = pathBetween(atlas, filter, start, atlas.find(to));
  return { hops, note: `Path from ${label(start)} to ${label(atlas.find(to))}: ${note}` };
}

export function sceneOf(atlas: Atlas, query: Query): Scene {
  const { view, limit } = query;
  const isAboutSymbol = view === 'neighbours' || view === 'impact' || view === 'path';
  const scope = !isAboutSymbol && query.within ? placeOf(atlas, query.within) : undefined;
  const centre: Place | undefined = isAboutSymbol ? { level: 'symbol', index: atlas.find(query.symbol) } : undefined;
  const subject = isAboutSymbol ? placeOf(atlas, query.symbol) : scope;
  const filter = Filter.about(atlas, query, subject);
  const builder = new SceneBuilder(atlas, filter);
  const level = LEVEL_OF_VIEW[view] ?? 'symbol';
  const walk = walkOf(atlas, new Filter(atlas, { ...filter.query, code: false }), query);
  const stage = { atlas, builder, filter, limit, walk };

  let total: number;
  if (!centre) total = chooseInside(stage, level, scope);
  else if (walk && view !== 'neighbours') total = chooseWalked(stage, walk, view === 'impact' ? centre : undefined);
  else total = chooseNeighbours(stage, centre);
  const shown = builder.size;
  for (const id of query.expand) expand(stage, id, level, view === 'impact' ? 1 : -1);
  if (scope) addSurroundings(stage, scope);

  const hasNesting = view === 'symbols' && !query.hide.includes(`relation:${CONTAINS}`);
  const edges = [...builder.edges(), ...(hasNesting ? builder.nesting() : [])];
  const nodes = builder.nodes(walk?.hops);
  return {
    nodes,
    edges: edges.slice(0, builder.size * MAX_EDGES_PER_NODE),
    shown,
    total,
    totalEdges: edges.length,
    trail: subject ? trailTo(atlas, subject).map((place) => itemAt(atlas, place)) : [],
    highlight: walk?.note ?? '',
    highlighted: { shown: nodes.reduce((sum, node) => sum + node.highlighted, 0), total: walk?.hops.size ?? 0 },
    hidesTests: !filter.query.tests,
  };
}
