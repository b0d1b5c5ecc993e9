import { defineCommand, definePlugin, parameter, relationsWith, resolveInside } from 'spangraph/plugin';
import { importedPass, keptSchemas, PLUGIN_NAME, RELATIONS } from './notes.js';

const importCommand = defineCommand({
  name: 'import',
  description: 'Keeps the documents, concepts and labels of a graph that Graphify built',
  input: {
    file: parameter.text("Its graph.json; the project's graphify-out/graph.json by default"),
    as_json: parameter.flag('Answer in JSON'),
  },
  async run({ configuration, open, host, print }, { file, as_json }) {
    const [{ readTheirGraph }, { importGraph, summaryText }] = await Promise.all([
      import('./read.js'),
      import('./import.js'),
    ]);
    const theirs = readTheirGraph(
      file ?? resolveInside(configuration.root, 'graphify-out/graph.json'),
      configuration.root,
    );
    const summary = await importGraph(await open(), theirs, host);
    print(as_json ? JSON.stringify(summary) : summaryText(summary));
    return 0;
  },
});

export default definePlugin({
  name: PLUGIN_NAME,
  apiVersion: 1,
  description: "Imports Graphify's graphs, and exports ours in its form",
  sharedNotes: keptSchemas,
  relations: relationsWith(['loose'], RELATIONS),
  excludes: ['graphify-out/'],
  commands: [importCommand],
  linkPasses: [importedPass],
  exporters: [
    {
      format: 'graphify',
      description: 'graph.json, GRAPH_REPORT.md and graph.html in graphify-out/',
      export: async (context, { out }) => (await import('./export.js')).exportGraphify(context, out),
    },
  ],
  toolExtensions: [
    {
      tools: ['prune'],
      extend: async ({ project }, { dry_run }) => (await import('./prune.js')).pruneImported(project, dry_run === true),
    },
  ],
});
