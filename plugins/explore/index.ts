import { definePlugin, parameter, provide } from 'spangraph/plugin';
import { defineTool, flowService, searchService } from 'spangraph/tool';

const DEFAULT_BUDGET = 3000;

const explore = defineTool({
  name: 'explore',
  title: 'Explore code',
  description: 'Start here, instead of grep and reads: the code that answers a question, in running order.',
  input: {
    query: parameter.longText('A question, names, a URL, an error or a whole issue').required(),
  },
  toolsets: ['agent', 'lean'],
  defaultBudget: DEFAULT_BUDGET,
  run: async (context, { query }) => (await import('./explore.js')).explore(context, query),
});

export default definePlugin({
  name: 'explore',
  apiVersion: 1,
  description: 'Answers a question with a flow and the lines that decide it',
  requires: [searchService],
  tools: [explore],
  provides: [provide(flowService, async (context) => (await import('./explore.js')).flowsIn(context, DEFAULT_BUDGET))],
});
