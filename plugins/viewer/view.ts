/** The `view` command: the viewer alone, behind the same guard as the MCP server. */

import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { bind, type CommandContext, failureOf, Guard, httpSettings, Refusal, sendJson } from 'spangraph/plugin';
import { viewerService } from 'spangraph/tool';
import { loadAtlas } from './load-atlas.js';

const DEFAULT_PORT = 8787;

export async function view({ configuration: { settings }, open, print, log }: CommandContext): Promise<number> {
  const guard = new Guard(settings);
  const project = await open(undefined, { isServer: true });
  const viewer = await project.services().use(viewerService);

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    guard.check(request, true);
    if (request.url === '/') response.writeHead(302, { location: 'graph' }).end();
    else if (!(await viewer.handle(request, response))) throw new Refusal(404, 'the viewer is at /graph');
  }

  const server = createServer((request, response) => {
    route(request, response).catch((error: unknown) => {
      if (error instanceof Refusal) return sendJson(response, error.status, { error: error.message }, error.headers);
      const { text } = failureOf(error, {});
      log(`spangraph: ${text}`);
      sendJson(response, 500, { error: text });
    });
  });
  const stopped = Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
  print(`${await bind(server, guard, settings.get(httpSettings.port) ?? DEFAULT_PORT)}/graph`);
  log(`showing ${project.root}; open that address, and press Ctrl-C to stop`);
  for (const notice of guard.notices) log(`spangraph: ${notice}`);
  // A failure here comes again with the page's first question, which shows it.
  project.withGraph((graph) => loadAtlas(project, graph)).catch(() => {});
  await stopped;
  server.close();
  server.closeAllConnections();
  return 0;
}
