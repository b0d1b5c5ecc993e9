/** MCP on stdin and stdout, for as long as the client that started it lives. */
import { PassThrough, Writable } from 'node:stream';
import type { JSONRPCMessage, Server } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { Pending } from './pending.js';
import type { Projects } from './projects.js';
import { createServer } from './server.js';

const PARENT_CHECK_MS = 1000;

/** Knows which requests are still unanswered, so that a script may pipe its requests in and read every reply. */
class DrainingTransport extends StdioServerTransport {
  readonly pending = new Pending();

  override start(): Promise<void> {
    const deliver = this.onmessage;
    this.onmessage = (message) => {
      this.pending.received(message);
      deliver?.(message);
    };
    return super.start();
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    await super.send(message);
    this.pending.sent(message);
  }
}

/** A killed client's children may keep our input open, so its end alone is not enough. */
function parentDeath(parent: number): Promise<void> {
  const isAlive = () => {
    try {
      // Windows never changes the parent's id, so there it is probed.
      return process.platform === 'win32' ? process.kill(parent, 0) : process.ppid === parent;
    } catch {
      return false;
    }
  };
  return new Promise((resolve) => setInterval(() => isAlive() || resolve(), PARENT_CHECK_MS).unref());
}

/** Keeps stdout for the protocol. Whatever a plugin prints, on any thread, goes to stderr from now on. */
function takeStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ write: (chunk, _, done) => write(chunk, done) }).setMaxListeners(0);
}

interface Connection {
  readonly stopped: Promise<void>;
  /** The client's process id. */
  readonly parent: number;
}

export async function runStdio(projects: Projects, { stopped, parent }: Connection): Promise<void> {
  let current: Server | undefined;
  const input = new PassThrough();
  const transport = new DrainingTransport(input, takeStdout());
  const handle = serveStdio(
    ({ era }) => {
      current = createServer(projects, era);
      return current;
    },
    { transport },
  );
  const offered = () => JSON.stringify(projects.offer.list(projects.names));
  let announced = offered();
  projects.events.on('changed', () => {
    if (offered() !== announced) current?.sendToolListChanged().catch(() => {});
    announced = offered();
  });

  const ended = new Promise<void>((resolve) => {
    const finish = () => input.write('\n', () => setImmediate(() => resolve(transport.pending.drained())));
    if (process.stdin.readableEnded) finish();
    process.stdin.on('end', finish).on('error', finish).pipe(input, { end: false });
    // The transport gives up on a line of over 10 MB.
    const { onclose } = transport;
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
  });
  await Promise.race([ended, stopped, parentDeath(parent)]);
  await handle.close();
}
