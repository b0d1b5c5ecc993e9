/** MCP over HTTP: `/mcp` for Streamable HTTP of every revision, `/sse` and `/messages` for legacy SSE. */
import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { NodeStreamableHTTPServerTransport, toNodeHandler, toWebRequest } from '@modelcontextprotocol/node';
import {
  createMcpHandler,
  isInitializeRequest,
  isLegacyRequest,
  type McpHttpHandler,
} from '@modelcontextprotocol/server';
import { Refusal, type Settings } from 'spangraph/plugin';
import { LISTEN, Pending } from '../pending.js';
import type { Projects } from '../projects.js';
import { createServer } from '../server.js';
import { serverSettings } from '../settings.js';
import { readJson } from './messages.js';
import { Sessions } from './sessions.js';
import { MESSAGES_PATH, SseTransport } from './sse.js';

function expectMethod({ method = '' }: IncomingMessage, ...allowed: string[]): void {
  if (!allowed.includes(method)) throw new Refusal(405, `use ${allowed.join(' or ')}`, { allow: allowed.join(', ') });
}

export class Endpoints {
  private readonly modern: McpHttpHandler;
  private readonly sessions: Sessions;
  private readonly pending = new Pending();
  private readonly maxBodySize: number;

  constructor(
    private readonly projects: Projects,
    settings: Settings,
  ) {
    const maxSessions = settings.get(serverSettings.maxSessions);
    this.maxBodySize = settings.get(serverSettings.maxBodySize);
    this.sessions = new Sessions(maxSessions, settings.get(serverSettings.sessionTimeout) * 1000);
    // Older clients get sessions instead of the SDK's stateless fallback, where they could not sample or cancel.
    const options = { legacy: 'reject', maxSubscriptions: maxSessions } as const;
    this.modern = createMcpHandler(({ era }) => createServer(projects, era), options);
  }

  async handle(path: string, query: URLSearchParams, request: IncomingMessage, response: ServerResponse) {
    if (path === '/mcp') await this.streamable(request, response);
    else if (path === '/sse') await this.openStream(request, response);
    else if (path === MESSAGES_PATH) await this.post(query.get('sessionId') ?? '', request, response);
    else throw new Refusal(404, 'nothing is here; MCP is at /mcp, and legacy SSE at /sse');
  }

  /** Lets the calls under way finish, then ends every stream. */
  async close(): Promise<void> {
    const streams = this.sessions.transports.filter((transport) => transport instanceof SseTransport);
    await Promise.all([this.pending, ...streams.map(({ pending }) => pending)].map((pending) => pending.drained()));
    await Promise.allSettled([this.modern, ...this.sessions.transports].map((one) => one.close()));
  }

  private async streamable(request: IncomingMessage, response: ServerResponse): Promise<void> {
    expectMethod(request, 'POST', 'GET', 'DELETE');
    const body = request.method === 'POST' ? await readJson(request, this.maxBodySize) : undefined;
    if (body !== undefined && (body as { method?: string } | null)?.method !== LISTEN && !response.closed) {
      this.pending.add(response);
      response.once('close', () => this.pending.delete(response));
    }
    if (body !== undefined && !(await isLegacyRequest(await toWebRequest(request, body), body))) {
      return toNodeHandler(this.modern)(request, response, body);
    }
    const id = request.headers['mcp-session-id'];
    if (typeof id === 'string') {
      const transport = this.sessions.use(id, response);
      if (!(transport instanceof NodeStreamableHTTPServerTransport)) throw new Refusal(404, 'that is an SSE session');
      return transport.handleRequest(request, response, body);
    }
    if (isInitializeRequest(body)) return this.openSession(request, response, body);
    if (request.method === 'GET') expectMethod(request, 'POST');
    throw new Refusal(400, 'Mcp-Session-Id is missing; send initialize first');
  }

  private async openSession(request: IncomingMessage, response: ServerResponse, body: unknown): Promise<void> {
    const id = randomUUID();
    const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    this.sessions.add(id, transport, response);
    await createServer(this.projects, 'legacy').connect(transport);
    await transport.handleRequest(request, response, body);
    // The transport refused the handshake, so nobody knows this id.
    if (!transport.sessionId) this.sessions.end(id);
  }

  private async openStream(request: IncomingMessage, response: ServerResponse): Promise<void> {
    expectMethod(request, 'GET');
    const transport = new SseTransport(randomUUID(), response);
    this.sessions.add(transport.sessionId, transport, response);
    await createServer(this.projects, 'legacy').connect(transport);
  }

  private async post(id: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    expectMethod(request, 'POST');
    const body = await readJson(request, this.maxBodySize);
    const transport = this.sessions.use(id, response);
    if (!(transport instanceof SseTransport)) throw new Refusal(404, 'that session belongs to /mcp');
    transport.receive(body);
    response.writeHead(202).end('Accepted');
  }
}
