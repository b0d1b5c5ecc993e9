/** Starts the built command, and talks to it through the SDK's own client. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll } from 'vitest';
import { CLI, env } from '../support.js';

const clients = [];
const servers = [];
afterAll(async () => {
  await Promise.all(clients.map((client) => client.close()));
  await Promise.all(servers.map((server) => server.stop()));
});

/** A plugin whose tools sample, wait and return an image. */
export const PROBE = fileURLToPath(new URL('../fixtures/mcp/plugin.js', import.meta.url));

/**
 * Connects over any transport. `modern` speaks revision 2026-07-28, `sample` is the client's model (a function from
 * the request's parameters to text), and `roots` are file URLs, or a function that gives them.
 */
export async function connectOver(transport, { modern = false, sample, roots } = {}) {
  const client = new Client(
    { name: 'test', version: '1.0.0' },
    {
      capabilities: { ...(sample && { sampling: {} }), ...(roots && { roots: { listChanged: true } }) },
      ...(modern && { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    },
  );
  if (sample) {
    client.setRequestHandler('sampling/createMessage', async ({ params }) => ({
      role: 'assistant',
      model: 'test',
      content: { type: 'text', text: await sample(params) },
    }));
  }
  const listRoots = async () => (Array.isArray(roots) ? roots : await roots()).map((uri) => ({ uri }));
  if (roots) client.setRequestHandler('roots/list', async () => ({ roots: await listRoots() }));
  clients.push(client);
  await client.connect(transport);
  const call = (name, args = {}, options = undefined) => client.callTool({ name, arguments: args }, options);
  const text = async (name, args = {}) => (await call(name, args)).content[0].text;
  return {
    client,
    call,
    text,
    json: async (name, args = {}) => JSON.parse(await text(name, { ...args, as_json: true })),
  };
}

/** Runs `spangraph serve ...args` in `cwd` on stdio, until the test file is done. */
export async function connect(cwd, { args = ['.'], env: more = {}, ...options } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'serve', ...args],
    cwd,
    env: { ...env, ...more },
    stderr: 'pipe',
  });
  let logged = '';
  transport.stderr.on('data', (chunk) => {
    logged += chunk;
  });
  return { ...(await connectOver(transport, options)), stderr: () => logged };
}

/** Runs `spangraph serve ...args` in `cwd` on a free loopback port. `stop` gives its exit code. */
export function listen(cwd, { args = ['.'], env: more = {} } = {}) {
  const child = spawn(process.execPath, [CLI, 'serve', ...args], {
    cwd,
    env: { ...env, SPANGRAPH_TRANSPORT: 'streamable-http', PORT: '0', ...more },
  });
  const exited = once(child, 'exit');
  const stop = async () => {
    child.kill();
    return (await exited)[0];
  };
  servers.push({ stop });
  return new Promise((resolve, reject) => {
    let logged = '';
    exited.then(() => reject(new Error(logged)));
    child.stderr.on('data', (chunk) => {
      logged += chunk;
      const [url] = /http:\/\/127\.0\.0\.1:\d+(?=\/)/.exec(logged) ?? [];
      if (url) resolve({ url, stop });
    });
  });
}
