/** A loopback server that answers as each provider's API does, and a command that runs while it listens. */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';
import { CLI, env } from '../support.js';

const servers = [];
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

/** `respond` gets `{ path, headers, body, raw }` and gives `{ status, headers, body }` or `{ drop }`. Text is sent as it is. */
export async function serve(respond) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const raw = Buffer.concat(await incoming.toArray()).toString();
    const isJson = incoming.headers['content-type'] === 'application/json';
    const request = { path: incoming.url, headers: incoming.headers, raw, body: isJson ? JSON.parse(raw) : undefined };
    requests.push(request);
    const { status = 200, headers = {}, body, drop } = await respond(request, requests.length);
    if (drop) return response.destroy();
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

export const chatReply = (content) => ({ body: { choices: [{ message: { role: 'assistant', content } }] } });

/** A reply to a prompt of numbered items, with `answer(text)` for each. */
export function answerItems(prompt, answer) {
  const items = [...prompt.matchAll(/<item number="(\d+)">\n(.*?)\n<\/item>/gs)];
  return JSON.stringify(Object.fromEntries(items.map(([, number, text]) => [number, answer(text)])));
}

/** Starts the built command without blocking this thread's servers. `done` gives its status and output. */
export function start(root, args, variables = {}) {
  const running = promisify(execFile)(process.execPath, [CLI, ...args], { cwd: root, env: { ...env, ...variables } });
  const { child } = running;
  const done = running
    .catch((failure) => failure)
    .then(({ stdout, stderr }) => ({ status: child.exitCode, stdout, stderr }));
  return { child, done };
}
