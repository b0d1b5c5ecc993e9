/** Joins the graph's columns with what other plugins know: ranks, communities and history. */
import { basename } from 'node:path';
import { digest } from 'spangraph/plugin';
import { type CoChange, type CoChanges, communitiesOf, type Graph, historyService, type Project } from 'spangraph/tool';
import type { Columns } from './columns.js';
import { columnsDerivation } from './derivation.js';
import { Atlas, type AtlasData, CO_CHANGES, CONFIDENCES, type EdgeColumns, NONE } from './model/atlas.js';

/** Up to this size, reading the columns again after an edit is quick enough to wait for. */
const MAX_PROMPT_NODES = 30_000;

export interface LoadedAtlas {
  readonly atlas: Atlas;
  readonly columns: Columns;
}

const latest = new WeakMap<
  Project,
  LoadedAtlas & { readonly history: CoChanges | undefined; readonly stamp: string }
>();

function withHistory(
  { nodes, edges, relationNames }: Columns,
  coChanges: readonly CoChange[],
): Pick<AtlasData, 'edges' | 'relationNames'> {
  const files = new Map(nodes.ids.flatMap((id, node) => (nodes.files[node] === node ? [[id, node]] : [])));
  const pairs = coChanges.filter(({ file, partner }) => files.has(file) && files.has(partner));
  if (pairs.length === 0) return { edges, relationNames };
  const extended = (name: keyof EdgeColumns, cellOf: (pair: CoChange) => number) => {
    const column = new Int32Array(edges[name].length + pairs.length);
    column.set(edges[name]);
    column.set(pairs.map(cellOf), edges[name].length);
    return column;
  };
  return {
    relationNames: [...relationNames, CO_CHANGES],
    edges: {
      sources: extended('sources', ({ file }) => files.get(file) as number),
      targets: extended('targets', ({ partner }) => files.get(partner) as number),
      relations: extended('relations', () => relationNames.length),
      confidences: extended('confidences', () => CONFIDENCES.indexOf('INFERRED')),
      weights: extended('weights', ({ together }) => together),
    },
  };
}

function traitsOf<Traits>(words: ReadonlyMap<string, { traits: Traits }>): Record<string, Traits> {
  return Object.fromEntries([...words].map(([name, { traits }]) => [name, traits]));
}

export async function loadAtlas(project: Project, graph: Graph): Promise<LoadedAtlas> {
  const isCurrent = !project.isServer || graph.nodeCount() <= MAX_PROMPT_NODES;
  const [columns, communities, rankOf, history] = await Promise.all([
    project.derive(columnsDerivation, graph, { isCurrent }),
    communitiesOf(project, graph, { isCurrent }),
    project.ranks(graph),
    project.services().useIfPresent(historyService),
  ]);
  // Labels change without a new revision, and communities may catch up later than the columns.
  const stamp = JSON.stringify(communities.list.map(({ name, size }) => [name, size]));
  const known = latest.get(project);
  if (known?.columns === columns && known.history === history && known.stamp === stamp) return known;
  const { keys, kindNames, nodes } = columns;
  const atlas = new Atlas({
    version: digest(`${graph.meta.id} ${columns.revision} ${stamp}`),
    title: basename(project.root),
    kindNames,
    kindTraits: traitsOf(graph.vocabulary.kinds),
    relationTraits: traitsOf(graph.vocabulary.relations),
    subsystems: communities.list.map(({ id, name, identity, seat = id }) => ({ name, identity, seat })),
    nodes,
    ...withHistory(columns, history?.edges(graph) ?? []),
    communities: Int32Array.from(keys, (key) => communities.of(key) ?? NONE),
    ranks: keys.map((key) => Math.round(rankOf(key) * 100) / 100),
  });
  latest.set(project, { atlas, columns, history, stamp });
  return { atlas, columns };
}
