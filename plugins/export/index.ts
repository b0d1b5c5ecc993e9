import { definePlugin, parameter } from 'spangraph/plugin';
import { communityService, reportService } from 'spangraph/tool';
import { exportCommand } from './command.js';

export default definePlugin({
  name: 'export',
  apiVersion: 1,
  description: 'Writes the graph in other formats',
  commands: [exportCommand],
  resources: [
    {
      name: 'graph',
      uri: 'spangraph://graph',
      description: 'The whole graph as node-link JSON',
      mimeType: 'application/json',
      read: async (context) => (await import('./json.js')).graphResource(context),
    },
  ],
  exporters: [
    {
      format: 'json',
      description: 'Node-link JSON, as NetworkX reads it',
      export: async (context) => (await import('./json.js')).nodeLinkJson(context),
    },
    {
      format: 'report',
      description: 'A Markdown report on the shape of the repository',
      requires: [reportService],
      export: async ({ project, graph }) => [
        await (await project.services(graph).use(reportService)).markdown({ isCurrent: true }),
      ],
    },
    {
      format: 'mermaid',
      description: 'A flowchart of the communities or of the calls from a symbol, or a flow as a sequence diagram',
      input: {
        symbol: parameter.text('mermaid: draw the calls that follow from this symbol'),
        flow: parameter.text('mermaid: draw what explore answers to this, as a sequence diagram'),
        to: parameter.text('mermaid: draw the path from flow or symbol to this symbol'),
        depth: parameter.integer('mermaid: how many calls deep', { min: 1, max: 20 }).default(3),
        limit: parameter.integer('mermaid: the most boxes to draw', { min: 1, max: 500 }),
      },
      export: async (context, input) => (await import('./mermaid.js')).mermaid(context, input),
    },
    {
      format: 'cypher',
      description: 'Statements that load the graph into Neo4j',
      export: async (context) => (await import('./cypher.js')).cypher(context),
    },
    {
      format: 'graphml',
      description: 'GraphML, for Gephi, yEd and Cytoscape',
      export: async (context) => (await import('./graphml.js')).graphml(context),
    },
    {
      format: 'seed',
      description: 'The index without notes, compressed, for other machines to start from',
      export: async (context, input) => (await import('./seed.js')).seed(context, input),
    },
    {
      format: 'obsidian',
      description: 'A folder of linked notes',
      input: { community: parameter.integer('obsidian: only this community') },
      requires: [communityService],
      export: async (context, input) => (await import('./obsidian.js')).obsidian(context, input),
    },
  ],
});
