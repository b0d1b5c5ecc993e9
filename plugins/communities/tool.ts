import { compareText, parameter } from 'spangraph/plugin';
import {
  type Answer,
  defineTool,
  type Graph,
  type GraphSymbol,
  type Labels,
  line,
  ownerOfKey,
  section,
} from 'spangraph/tool';
import {
  type Communities,
  type Community,
  communitiesOf,
  currentIfQuick,
  lagNote,
  noSuchCommunity,
} from './communities.js';

const KEY_MEMBERS_SHOWN = 4;

export function symbolsOf(graph: Graph, keys: readonly number[]): GraphSymbol[] {
  return keys.flatMap((key) => graph.symbol(key) ?? []);
}

/** Source before tests, then by path and line. */
export function membersOf(graph: Graph, communities: Communities, id: number): GraphSymbol[] {
  const keys = new Set(communities.members(id));
  const files = new Set([...keys].map(ownerOfKey));
  const inFiles = graph
    .files()
    .filter((file) => files.has(file.id))
    .flatMap(({ path }) => graph.symbolsIn(path).filter(({ file }) => file.path === path));
  return [...inFiles, ...graph.passSymbols().values()]
    .filter(({ key }) => communities.of(key) === id)
    .sort((a, b) => Number(a.file.isTest) - Number(b.file.isTest) || compareText(a.path, b.path));
}

export function sizeText({ size, testSize, fileCount }: Community): string {
  return `${size} nodes${testSize > 0 ? ` (${testSize} in tests)` : ''}, ${fileCount} file${fileCount === 1 ? '' : 's'}`;
}

export function communityJson(graph: Graph, community: Community): object {
  const { id, identity, name, size, testSize, fileCount, keyMembers } = community;
  const leaders = symbolsOf(graph, keyMembers.slice(0, KEY_MEMBERS_SHOWN)).map((symbol) => symbol.id);
  return { id, identity, name, size, test_size: testSize, files: fileCount, key_members: leaders };
}

function communityLine(graph: Graph, community: Community, labels: Labels): string {
  const leaders = symbolsOf(graph, community.keyMembers.slice(0, KEY_MEMBERS_SHOWN)).map(labels.name);
  return `${community.id} ${community.name} · ${sizeText(community)} · ${leaders.join(', ')}`;
}

function oneCommunity(graph: Graph, communities: Communities, id: number, limit: number | undefined): Answer {
  const community = communities.list[id];
  if (!community) throw noSuchCommunity(id, communities.list.length);
  const members = membersOf(graph, communities, id);
  const render = ({ isFile, qualifiedName, line }: GraphSymbol) => (isFile ? '(file)' : `${qualifiedName}:${line}`);
  return {
    community: line((labels) => communityLine(graph, community, labels), communityJson(graph, community)),
    members: section(members.slice(0, limit), render, {
      group: ({ path }) => path,
      total: members.length,
      more: 'raise limit for the rest',
    }),
  };
}

export const communitiesTool = defineTool({
  name: 'communities',
  title: 'List communities',
  description: 'Subsystems found by Leiden clustering, with key members.',
  input: {
    id: parameter.integer("List this one's members"),
    limit: parameter.integer('', { min: 1 }),
  },
  async run({ project, graph }, { id, limit }) {
    const communities = await communitiesOf(project, graph, currentIfQuick(graph));
    const note = line(lagNote(graph, communities.revision));
    if (id !== undefined) return { ...oneCommunity(graph, communities, id, limit), note };
    const { list } = communities;
    return {
      communities: section(list.slice(0, limit), (community, labels) => communityLine(graph, community, labels), {
        title: `${list.length} ${list.length === 1 ? 'community' : 'communities'}, largest first`,
        json: (community) => communityJson(graph, community),
        total: list.length,
        more: 'raise limit for the rest',
        empty: 'no communities: the graph is empty',
      }),
      note,
    };
  },
});
