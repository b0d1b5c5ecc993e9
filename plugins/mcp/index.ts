import { defineCommand, definePlugin, parameter, provide } from 'spangraph/plugin';
import { serverService, type ToolExtension } from 'spangraph/tool';
import { serverSettings } from './settings.js';

const serve = defineCommand({
  name: 'serve',
  description: 'Answers agents over MCP, on stdio or HTTP',
  input: { dir: parameter.list("The projects' folders; the first is the default") },
  run: async (context, { dir }) => (await import('./serve.js')).serve(context, dir ?? []),
});

const siblingLinks: ToolExtension = {
  tools: ['callers', 'impact', 'neighbors', 'explain', 'package_apis'],
  async extend(context, input, _, tool) {
    const projects = (await context.host.workspace?.projects()) ?? [];
    return projects.length > 1 ? (await import('./siblings/links.js')).siblingLinks(context, input, tool) : {};
  },
};

const server = provide(serverService, async () => {
  const { Offer } = await import('./offer.js');
  return { offer: (configuration, toolset) => new Offer(configuration, toolset) };
});

export default definePlugin({
  name: 'mcp',
  apiVersion: 1,
  description: 'The MCP server',
  commands: [serve],
  toolExtensions: [siblingLinks],
  provides: [server],
  settings: Object.values(serverSettings),
});
