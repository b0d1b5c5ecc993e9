/** The text of the resources, other than the report and the graph. */

import { groupBy } from 'spangraph/plugin';
import {
  communitiesOf,
  communityMembers,
  communitySize,
  currentIfQuick,
  type Edge,
  edgesOf,
  type Graph,
  markdown,
  noSuchCommunity,
  type Project,
  type Site,
  symbolsOf,
} from 'spangraph/tool';
import { languagesOf, linesOf } from './census.js';
import { doubtsDerivation } from './derivations.js';
import { Survey } from './survey.js';

const { bullets, chapter, code, page, placedCode, plain } = markdown;

const SHOWN = { members: 300, edges: 100 };
const CONFIDENCES = {
  EXTRACTED: 'follows from scopes, imports and declared types',
  INFERRED: 'rests on a type read from a body, on a convention, or on a model',
  AMBIGUOUS: 'a call whose receiver is unknown: only the name matches',
};

export async function communityPage(project: Project, graph: Graph, given: string): Promise<string> {
  const communities = await communitiesOf(project, graph, currentIfQuick(graph));
  const community = /^\d+$/.test(given) ? communities.list[Number(given)] : undefined;
  if (!community) throw noSuchCommunity(given, communities.list.length);
  const { id, name, keyMembers } = community;
  const members = communityMembers(graph, communities, id);
  const files = [...new Map(members.map(({ file }) => [file.id, file])).values()];
  const isInside = (key: number): boolean => communities.of(key) === id;
  const isShown = (site: Site): boolean => !site.is('restates');
  const outward = files
    .flatMap((file) => graph.sitesFrom(file))
    .filter((site) => isInside(site.sourceKey) && isShown(site));
  const inward = files
    .flatMap((file) => graph.sitesInto(file))
    .filter((site) => isInside(site.targetKey) && !isInside(site.sourceKey) && isShown(site));

  const edgeList = (sites: readonly Site[]): string => {
    const end = (key: number) => {
      const elsewhere = isInside(key) ? '' : ` (community ${communities.of(key)})`;
      return code(graph.symbol(key)?.qualifiedName ?? '') + elsewhere;
    };
    const render = ({ site }: Edge) =>
      `${end(site.sourceKey)} ${site.relation} ${end(site.targetKey)}, at ${code(`${site.file.path}:${site.line}`)}`;
    const edges = edgesOf(sites).sort(
      (a, b) => Number(a.site.file.isTest) - Number(b.site.file.isTest) || b.lines.length - a.lines.length,
    );
    return bullets(edges.slice(0, SHOWN.edges).map(render), edges.length);
  };
  const byFile = [...groupBy(members.slice(0, SHOWN.members), ({ path }) => path)].map(([path, symbols]) => {
    const names = symbols.filter(({ isFile }) => !isFile).map(({ qualifiedName }) => code(qualifiedName));
    return [code(path), names.join(', ')].filter(Boolean).join(': ');
  });
  const rest = members.length - SHOWN.members;
  return page(
    `# Community ${id}: ${plain(name)}`,
    `${communitySize(community)}.`,
    chapter('Key members', bullets(symbolsOf(graph, keyMembers).map(placedCode))),
    chapter('Members', bullets([...byFile, ...(rest > 0 ? [`and ${rest} more; the communities tool lists all`] : [])])),
    chapter('Inner edges', edgeList(outward.filter(({ targetKey }) => isInside(targetKey)))),
    chapter('Boundary edges, outward', edgeList(outward.filter(({ targetKey }) => !isInside(targetKey)))),
    chapter('Boundary edges, inward', edgeList(inward)),
  );
}

export function schemaPage(project: Project, graph: Graph): string {
  const schema = {
    id: 'path::Type.member for a symbol, the path for a file',
    kinds: graph.kindCounts().map(([kind]) => kind),
    relations: project.registry.relations,
    confidences: CONFIDENCES,
  };
  return JSON.stringify(schema, null, 1);
}

export async function statsPage(project: Project, graph: Graph): Promise<string> {
  const { shape, communities, edgeCount } = await Survey.of(project, graph, { isCurrent: true });
  const doubts = await project.derive(doubtsDerivation, graph, { isCurrent: true });
  const stats = {
    files: graph.files().length,
    lines: linesOf(graph.files()),
    nodes: graph.nodeCount(),
    edges: edgeCount + doubts.count,
    communities: communities.list.length,
    skipped_files: graph.gaps().length,
    files_by_language: Object.fromEntries(languagesOf(graph.files()).map(({ name, files }) => [name, files])),
    nodes_by_kind: Object.fromEntries(shape.kinds),
    asserted_edges_by_relation: Object.fromEntries(shape.relations),
    edges_by_confidence: { ...shape.confidences, AMBIGUOUS: doubts.count },
  };
  return JSON.stringify(stats, null, 1);
}
