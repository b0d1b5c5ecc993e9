import { defineCommand, definePlugin, httpSettings, parameter, provide } from 'spangraph/plugin';
import { type Exporter, flowChartService, viewerService } from 'spangraph/tool';
import { columnsDerivation } from './derivation.js';

const view = defineCommand({
  name: 'view',
  description: 'Shows the graph in a browser',
  input: { dir: parameter.text("The project's folder") },
  run: async (context) => (await import('./view.js')).view(context),
});

const html: Exporter = {
  format: 'html',
  description: 'The viewer and the graph in one file',
  input: { with_source: parameter.flag('html: put the text of every file in the page') },
  export: async ({ project, graph }, input) =>
    (await import('./html.js')).exportHtml(project, graph, input.with_source === true),
};

export default definePlugin({
  name: 'viewer',
  apiVersion: 1,
  description: 'The graph as a page to explore',
  commands: [view],
  exporters: [html],
  provides: [
    provide(flowChartService, async (context) => (await import('./flow-charts.js')).flowChartsIn(context)),
    provide(viewerService, async ({ project }) => ({ handle: (await import('./handler.js')).viewerHandler(project) })),
  ],
  settings: Object.values(httpSettings),
  derivations: [columnsDerivation],
});
