import { definePlugin, parameter, provide } from 'spangraph/plugin';
import { defineTool, impactService, symbolParameter } from 'spangraph/tool';

const impact = defineTool({
  name: 'impact',
  title: 'Find the blast radius',
  description: 'What a change to a symbol reaches, hop by hop, with routes, jobs and tests to run.',
  input: {
    symbol: symbolParameter(),
    direction: parameter.choice('Which way', ['dependents', 'dependencies', 'both']).default('dependents'),
    relations: parameter.list('Such as calls, runs, imports, types, code'),
    depth: parameter.integer('Hops', { min: 1, max: 20 }).default(3),
  },
  toolsets: ['agent', 'lean'],
  defaultBudget: 1500,
  run: async (context, input) => (await import('./impact.js')).impactOf(context, input),
});

export default definePlugin({
  name: 'impact',
  apiVersion: 1,
  description: 'Follows a change to the code, routes and tests that it reaches',
  tools: [impact],
  provides: [
    provide(impactService, async ({ project, graph }) => (await import('./service.js')).impactOn(project, graph)),
  ],
});
