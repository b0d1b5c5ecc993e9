import { definePlugin, provide } from 'spangraph/plugin';
import {
  type Annotation,
  builtProject,
  communitiesOf,
  communityMembers,
  communityService,
  line,
  type ToolExtension,
} from 'spangraph/tool';
import { communityFinder, partitionDerivation } from './communities.js';
import { communitiesTool } from './tool.js';

const community: Annotation = {
  name: 'community',
  async load(project, graph) {
    const communities = await communitiesOf(project, graph);
    return {
      of: ({ key }) => communities.of(key),
      symbolsWith: (id) => communityMembers(graph, communities, Number(id)),
    };
  },
};

const clusterOnly: ToolExtension = {
  tools: ['build'],
  async extend(context, input, answer) {
    if (!input.cluster_only) return {};
    const project = await builtProject(context, answer);
    const { list } = await project.withGraph(
      (graph) => communitiesOf(project, graph, { isCurrent: true }),
      context.host,
    );
    return { communities: line(`${list.length} communities, up to date`, list.length) };
  },
};

export default definePlugin({
  name: 'communities',
  apiVersion: 1,
  description: 'Groups symbols into named subsystems',
  sharedNotes: (z) => ({ 'label:': z.object({ label: z.string(), sketch: z.array(z.number()) }) }),
  derivations: [partitionDerivation],
  provides: [provide(communityService, communityFinder)],
  annotations: [community],
  tools: [communitiesTool],
  toolExtensions: [clusterOnly],
});
