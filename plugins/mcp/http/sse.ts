/** The transport of revision 2024-11-05: replies flow down one event stream, and the client posts to a URL it names. */
import type { ServerResponse } from 'node:http';
import { type JSONRPCMessage, parseJSONRPCMessage, type Transport } from '@modelcontextprotocol/server';
import { Refusal } from 'spangraph/plugin';
import { Pending } from '../pending.js';

export const MESSAGES_PATH = '/messages';
/** Proxies drop a stream that stays silent. */
const KEEP_ALIVE_MS = 15_000;
/** A client that stops reading must not fill our memory. */
const MAX_UNREAD_BYTES = 2 ** 26;

export class SseTransport implements Transport {
  readonly pending = new Pending();
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;

  constructor(
    readonly sessionId: string,
    private readonly stream: ServerResponse,
  ) {}

  async start(): Promise<void> {
    const { stream } = this;
    const keepAlive = setInterval(() => this.write(': keep-alive\n\n'), KEEP_ALIVE_MS).unref();
    stream.once('close', () => {
      clearInterval(keepAlive);
      this.onclose?.();
    });
    stream.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache, no-transform' });
    this.write(`event: endpoint\ndata: ${MESSAGES_PATH}?sessionId=${this.sessionId}\n\n`);
  }

  receive(body: unknown): void {
    let message: JSONRPCMessage;
    try {
      message = parseJSONRPCMessage(body);
    } catch {
      throw new Refusal(400, 'the body is not one JSON-RPC message');
    }
    this.pending.received(message);
    this.onmessage?.(message);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.write(`event: message\ndata: ${JSON.stringify(message)}\n\n`);
    this.pending.sent(message);
  }

  async close(): Promise<void> {
    this.stream.end();
  }

  private write(event: string): void {
    if (this.stream.writableLength > MAX_UNREAD_BYTES) this.stream.destroy();
    else if (!this.stream.writableEnded) this.stream.write(event);
  }
}
