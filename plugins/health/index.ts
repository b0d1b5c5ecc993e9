import { definePlugin, parameter } from 'spangraph/plugin';
import { type Derivation, defineTool } from 'spangraph/tool';
import type { Findings } from './health.js';

const findings: Derivation<Findings> = {
  name: 'health',
  async compute({ graph, root }) {
    const [{ findUnreferenced }, { findHubs }] = await Promise.all([import('./unreferenced.js'), import('./hubs.js')]);
    return { unreferenced: (await findUnreferenced(graph, root)).map(({ key }) => key), hubs: findHubs(graph) };
  },
};

const health = defineTool({
  name: 'health',
  title: 'Find dead code and overloaded files',
  description: 'Unreferenced code, and files that too much depends on.',
  input: { llm: parameter.flag("Add a model's advice") },
  usesNetwork: true,
  run: async (context, { llm }) => (await import('./health.js')).health(context, findings, llm),
});

export default definePlugin({
  name: 'health',
  apiVersion: 1,
  description: 'Finds unreferenced code, and files that too much depends on',
  derivations: [findings],
  tools: [health],
});
