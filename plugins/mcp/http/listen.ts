/** The HTTP server: the guard first, then MCP or the viewer. */

import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import {
  bind,
  failureOf,
  type Guard,
  Refusal,
  readParameter,
  type Settings,
  sendJson,
  UserError,
  VERSION,
} from 'spangraph/plugin';
import { viewerService } from 'spangraph/tool';
import type { Projects } from '../projects.js';
import { DEFAULT_PORT, serverSettings } from '../settings.js';
import { Endpoints } from './endpoints.js';
import { refuse } from './messages.js';

const VIEWER_PATH = /^\/(api\/)?graph(\/|$)/;
/** For receiving a request. Answering it has the `timeout` setting. */
const RECEIVE_LIMIT_MS = 60_000;
/** Longer than the idle limit of common proxies and clients, so that none reuses a connection as we close it. */
const KEEP_ALIVE_MS = 65_000;

export interface Listening {
  readonly url: string;
  /** Stops taking requests, and resolves when those under way are answered. */
  close(): Promise<void>;
}

export async function listen(
  projects: Projects,
  settings: Settings,
  guard: Guard,
  log: (text: string) => void,
): Promise<Listening> {
  const endpoints = new Endpoints(projects, settings);
  let isClosing = false;

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, written = '', search] = /^([^?]*)(.*)$/s.exec(request.url ?? '') ?? [];
    const path = written.replace(/\/$/, '');
    const query = new URLSearchParams(search);
    response.setHeader('x-content-type-options', 'nosniff');
    if (isClosing) throw new Refusal(503, 'the server is shutting down', { connection: 'close' });
    // Probes come by address and without a key, and learn nothing of the projects.
    if (path === '/healthz') return sendJson(response, 200, { status: 'ok', version: VERSION });
    const isPage = VIEWER_PATH.test(path);
    guard.check(request, isPage);
    if (!isPage) return endpoints.handle(path, query, request, response);
    if (!settings.get(serverSettings.graphUi)) throw new Refusal(404, 'the viewer is off; start with --graph-ui');
    const viewer = await (await projects.pick(query.get('project'))).services().use(viewerService);
    const isHandled = await viewer.handle(request, response);
    if (!isHandled) throw new Refusal(404, 'nothing is here; the viewer is at /graph');
  }

  const server = createServer({ requestTimeout: RECEIVE_LIMIT_MS, keepAliveTimeout: KEEP_ALIVE_MS });
  server.on('request', (request, response) => {
    route(request, response).catch((error: unknown) => {
      if (error instanceof Refusal) return refuse(response, error);
      const { text } = failureOf(error, {});
      if (!(error instanceof UserError)) log(`spangraph: ${text}`);
      refuse(response, new Refusal(error instanceof UserError ? 400 : 500, text));
    });
  });
  // A plain PORT is read only here, as it may be meant for another program and must not fail other commands.
  const hosted = () => readParameter(serverSettings.port.parameter, process.env.PORT || DEFAULT_PORT, 'PORT') as number;
  const port = settings.get(serverSettings.port) ?? hosted();

  return {
    url: await bind(server, guard, port),
    async close() {
      isClosing = true;
      server.close();
      await endpoints.close();
      // One turn, for the ends of streams to be written.
      await new Promise(setImmediate);
      server.closeAllConnections();
    },
  };
}
