import { definePlugin, parameter } from 'spangraph/plugin';
import { defineTool } from 'spangraph/tool';

export default definePlugin({
  name: 'package-apis',
  apiVersion: 1,
  description: 'Lists the names that the code uses from each external package',
  tools: [
    defineTool({
      name: 'package_apis',
      title: 'List the APIs used from packages',
      description: 'Names used from each external package, with sites. Use to audit an upgrade.',
      input: { package: parameter.text('Package or qualified name') },
      run: async ({ graph }, input) => (await import('./tool.js')).packageApis(graph, input.package),
    }),
  ],
});
