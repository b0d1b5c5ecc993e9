import { routesChannel } from 'spangraph/framework';
import { definePlugin, parameter, provide } from 'spangraph/plugin';
import { defineTool, routeService } from 'spangraph/tool';
import { PASS } from './table.js';

export default definePlugin({
  name: 'routes',
  apiVersion: 1,
  description: 'Composes full HTTP routes from what frameworks found, and links clients to them',
  relations: {
    handles: { meaning: 'a route runs this handler', traits: ['runs', 'implied'] },
    requests: { meaning: 'a client asks for this route', traits: ['runs'] },
  },
  kinds: { route: { meaning: 'an HTTP method and path', traits: ['entry'] } },
  linkPasses: [
    { name: PASS, channels: [routesChannel], run: async (context) => (await import('./pass.js')).linkRoutes(context) },
  ],
  provides: [provide(routeService, async ({ graph }) => (await import('./service.js')).routesIn(graph))],
  tools: [
    defineTool({
      name: 'routes',
      title: 'List HTTP routes',
      description: 'HTTP routes with full path, handler and the clients that request them.',
      input: { match: parameter.text('A URL path, or part of one'), method: parameter.text('Such as GET') },
      toolsets: ['lean'],
      run: async ({ graph }, input) => (await import('./tool.js')).listRoutes(graph, input),
    }),
  ],
});
