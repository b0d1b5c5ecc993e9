/** The sessions of clients older than revision 2026-07-28, bounded in number and in idle time. */
import type { ServerResponse } from 'node:http';
import type { Transport } from '@modelcontextprotocol/server';
import { Refusal } from 'spangraph/plugin';

/** Many clients leave without a word. In a full table, a session this idle gives way to a new one. */
const EVICTABLE_AFTER_MS = 60_000;

interface Session {
  readonly transport: Transport;
  openResponses: number;
  idleSince: number;
  timer?: NodeJS.Timeout;
}

export class Sessions {
  private readonly byId = new Map<string, Session>();

  constructor(
    private readonly limit: number,
    private readonly idleMs: number,
  ) {}

  get transports(): Transport[] {
    return [...this.byId.values()].map(({ transport }) => transport);
  }

  /** Call it before a server connects to the transport. `response` is that of the request which opens the session. */
  add(id: string, transport: Transport, response: ServerResponse): void {
    if (this.byId.size >= this.limit) this.evict();
    this.byId.set(id, { transport, openResponses: 0, idleSince: Date.now() });
    transport.onclose = () => this.forget(id);
    this.use(id, response);
  }

  /** A session's transport. It does not expire while `response` is open. */
  use(id: string, response: ServerResponse): Transport {
    const session = this.byId.get(id);
    if (!session) throw new Refusal(404, 'that session has ended; initialize a new one');
    clearTimeout(session.timer);
    session.openResponses++;
    const release = () => {
      session.idleSince = Date.now();
      if (--session.openResponses > 0 || !this.byId.has(id)) return;
      session.timer = setTimeout(() => this.end(id), this.idleMs).unref();
    };
    if (response.closed) release();
    else response.once('close', release);
    return session.transport;
  }

  end(id: string): void {
    const session = this.byId.get(id);
    this.forget(id);
    session?.transport.close().catch(() => {});
  }

  private forget(id: string): void {
    clearTimeout(this.byId.get(id)?.timer);
    this.byId.delete(id);
  }

  private evict(): void {
    const [oldest] = [...this.byId]
      .filter(([, { openResponses, idleSince }]) => openResponses === 0 && Date.now() - idleSince > EVICTABLE_AFTER_MS)
      .sort(([, one], [, other]) => one.idleSince - other.idleSince);
    if (oldest) this.end(oldest[0]);
    else {
      const message = `all ${this.limit} sessions are in use; try later, or raise --max-sessions`;
      throw new Refusal(503, message, { 'retry-after': '30' });
    }
  }
}
