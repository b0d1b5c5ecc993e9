import { definePlugin, parameter } from 'spangraph/plugin';
import { defineTool } from 'spangraph/tool';
import { PLUGIN, sourceHosts } from './source.js';

const add = defineTool({
  name: 'add',
  title: 'Add a source from the web',
  description: 'Adds a page, paper, PDF or post to the graph and to search.',
  input: { url: parameter.text('http or https').required(), remove: parameter.flag('Forget it instead') },
  effect: 'writes',
  usesNetwork: true,
  index: 'none',
  run: async (context, input) => (await import('./add.js')).add(context, input),
});

export default definePlugin({
  name: PLUGIN,
  apiVersion: 1,
  description: 'Pages, papers and posts from the web, kept in the notes',
  sharedNotes: (z) => ({ http: z.object({ kind: z.string(), title: z.string(), text: z.string() }) }),
  settings: [sourceHosts],
  tools: [add],
  linkPasses: [
    {
      name: 'sources',
      channels: [],
      readsNotes: true,
      run: async (context) => (await import('./pass.js')).linkSources(context),
    },
  ],
});
