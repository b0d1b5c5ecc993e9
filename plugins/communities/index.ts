import { definePlugin } from 'spangraph/plugin';
import { type Annotation, line, type ToolExtension } from 'spangraph/tool';
import { communitiesOf, PLUGIN_NAME, partitionDerivation } from './communities.js';
import { communitiesTool, membersOf } from './tool.js';

const community: Annotation = {
  name: 'community',
  async load(project, graph) {
    const communities = await communitiesOf(project, graph);
    return { of: ({ key }) => communities.of(key), symbolsWith: (id) => membersOf(graph, communities, Number(id)) };
  },
};

const clusterOnly: ToolExtension = {
  tools: ['build'],
  async extend({ project: home, host }, input, { root }) {
    if (!input.cluster_only) return {};
    const project = root === home.root || !host.workspace ? home : await host.workspace.add(root as string);
    const { list } = await project.withGraph((graph) => communitiesOf(project, graph, { isCurrent: true }), host);
    return { communities: line(`${list.length} communities, level with the files`, list.length) };
  },
};

export default definePlugin({
  name: PLUGIN_NAME,
  apiVersion: 1,
  description: 'Groups symbols into named subsystems',
  derivations: [partitionDerivation],
  annotations: [community],
  tools: [communitiesTool],
  toolExtensions: [clusterOnly],
});
