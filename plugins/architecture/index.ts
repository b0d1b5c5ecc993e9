import { definePlugin, parameter, provide } from 'spangraph/plugin';
import { defineTool, reportService } from 'spangraph/tool';
import { doubtsDerivation, shapeDerivation, tanglesDerivation } from './derivations.js';
import { prompts } from './prompts.js';
import { resources } from './resources.js';

const limit = parameter.integer('How many to list', { min: 1, max: 500 }).default(10);

const overview = defineTool({
  name: 'overview',
  title: 'Map the repository',
  description: 'Start here: size, subsystems, entry points, public API and key symbols.',
  input: {},
  toolsets: ['lean'],
  defaultBudget: 900,
  run: async (context) => (await import('./overview.js')).overviewOf(context),
});

const godNodes = defineTool({
  name: 'god_nodes',
  title: 'List the most connected symbols',
  description: 'The most connected symbols.',
  input: { limit },
  run: async (context, input) => (await import('./findings.js')).godNodesOf(context, input.limit),
});

const surprises = defineTool({
  name: 'surprises',
  title: 'List unexpected edges',
  description: 'Unexpected cross-file edges, each with its reason.',
  input: { limit },
  run: async (context, input) => (await import('./findings.js')).surprisesOf(context, input.limit),
});

const cycles = defineTool({
  name: 'cycles',
  title: 'Find circular dependencies',
  description: 'Circular dependencies, each with a shortest loop.',
  input: {
    level: parameter.choice('Find circles of symbols, or of files', ['symbol', 'file']).default('symbol'),
    relations: parameter.list('Such as imports, calls'),
  },
  run: async (context, input) => (await import('./cycles.js')).cyclesOf(context, input.level, input.relations),
});

const report = provide(reportService, ({ project, graph, derive }) => ({
  markdown: async (options) => (await import('./report.js')).reportOf(project, graph, options),
  communityLinks: async () => (await derive(shapeDerivation, { isCurrent: true })).links,
}));

export default definePlugin({
  name: 'architecture',
  apiVersion: 1,
  description: 'Shows the shape of a repository',
  tools: [overview, godNodes, surprises, cycles],
  derivations: [shapeDerivation, tanglesDerivation, doubtsDerivation],
  provides: [report],
  resources,
  prompts,
});
