import { definePlugin, type IndexStep, literally, parameter, provide, UsageError } from 'spangraph/plugin';
import { type Derivation, defineTool, searchService } from 'spangraph/tool';
import { embedBatchSize, embedModel, semanticBackend } from './settings.js';
import type { Twins } from './twins.js';

const RANKED_RESULTS = 10;

const locate = defineTool({
  name: 'locate',
  title: 'Locate code',
  description: 'The one symbol that best answers a question, with callers, callees and tests.',
  input: { query: parameter.longText('A question, a name, or a pasted message or issue').required() },
  toolsets: ['lean', 'locate'],
  run: async (context, { query }) => (await import('./locate.js')).locate(context, query),
});

const search = defineTool({
  name: 'search',
  title: 'Search symbols',
  description: 'Ranks symbols by names, docs, comments, strings and bodies; or greps, by symbol.',
  input: {
    query: parameter.longText('Words, a name or a pattern').required(),
    kind: parameter.text('Such as function or class'),
    path: parameter.text('Folder, file or glob'),
    mode: parameter.choice('text and regex grep; the others rank', ['hybrid', 'lexical', 'semantic', 'text', 'regex']),
    limit: parameter.integer(`How many results; ${RANKED_RESULTS} when ranking`, { min: 1, max: 1000 }),
  },
  toolsets: ['lean'],
  spansProjects: true,
  sample: ({ mode, query, path, kind }) =>
    mode === 'text' && !path && !kind ? { pattern: new RegExp(literally(query), 'i') } : undefined,
  async run(context, { mode, ...request }) {
    if (mode === 'text' || mode === 'regex') return (await import('./grep.js')).grep(context, { ...request, mode });
    return (await import('./search.js')).search(context, { ...request, mode, limit: request.limit ?? RANKED_RESULTS });
  },
});

const query = defineTool({
  name: 'query',
  title: 'Map a topic',
  description: "A question's best matches, and the subgraph that joins them.",
  input: { question: parameter.longText('A question or topic').required(), dfs: parameter.flag('Depth-first') },
  defaultBudget: 800,
  run: async (context, { question, dfs }) =>
    (await import('./joined-subgraph.js')).joinedSubgraph(context, question, dfs),
});

const twins: Derivation<Twins[]> = {
  name: 'twins',
  compute: async ({ graph }) => (await import('./twins.js')).findTwins(graph),
};

const duplicationScan = defineTool({
  name: 'duplication_scan',
  title: 'Find duplication',
  description: 'Pairs of similar symbols that are far apart in the graph.',
  input: {
    path: parameter.text('Folder, file or glob'),
    limit: parameter.integer('How many pairs to list', { min: 1, max: 1000 }).default(15),
  },
  run: async (context, input) => (await import('./duplication-scan.js')).duplicationScan(context, twins, input),
});

const semanticIndex: IndexStep = {
  flag: 'semantic_index',
  description: "Also compute the semantic backend's vectors, and wait for them",
  async run(project, host) {
    const session = (await import('./semantic/session.js')).sessionOf(project);
    if (!session) throw new UsageError('--semantic-index needs a backend; add --semantic-backend static, or another');
    return session.complete(host);
  },
};

export default definePlugin({
  name: 'search',
  apiVersion: 1,
  description: 'Finds code from a question',
  tools: [locate, search, query, duplicationScan],
  provides: [provide(searchService, async (context) => (await import('./service.js')).searchIn(context))],
  derivations: [twins],
  indexSteps: [semanticIndex],
  settings: [semanticBackend, embedModel, embedBatchSize],
});
