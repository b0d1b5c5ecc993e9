import { parameter } from 'spangraph/plugin';
import {
  type Answer,
  type Communities,
  type Community,
  communitiesOf,
  communityJson,
  communityMembers,
  communitySize,
  currentIfQuick,
  defineTool,
  type Graph,
  type GraphSymbol,
  type Labels,
  lagNote,
  line,
  noSuchCommunity,
  section,
  symbolsOf,
} from 'spangraph/tool';

const KEY_MEMBERS_SHOWN = 4;

function communityLine(graph: Graph, community: Community, labels: Labels): string {
  const leaders = symbolsOf(graph, community.keyMembers.slice(0, KEY_MEMBERS_SHOWN)).map(labels.name);
  return `${community.id} ${community.name} · ${communitySize(community)} · ${leaders.join(', ')}`;
}

function oneCommunity(graph: Graph, communities: Communities, id: number, limit: number | undefined): Answer {
  const community = communities.list[id];
  if (!community) throw noSuchCommunity(id, communities.list.length);
  const members = communityMembers(graph, communities, id);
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
    limit: parameter.integer('How many communities or members to list', { min: 1 }),
  },
  async run({ project, graph }, { id, limit }) {
    const communities = await communitiesOf(project, graph, currentIfQuick(graph));
    const note = line(lagNote(graph, communities.revision));
    if (id !== undefined) return { ...oneCommunity(graph, communities, id, limit), note };
    const list = communities.list.toSorted((a, b) => b.size - a.size);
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
