import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { CLI, cli, env, scratch, write } from '../support.js';
import { connect, PROBE } from './client.js';

const SOURCE = { 'a b.ts': 'export function save() {}\nexport function flush() {\n  save();\n}\n' };
const client = { name: 'test', version: '1' };
const INITIALIZE = {
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: client },
};
const DISCOVER = {
  method: 'server/discover',
  params: {
    _meta: {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientCapabilities': {},
      'io.modelcontextprotocol/clientInfo': client,
    },
  },
};
const lineOf = (id, message) => `${JSON.stringify({ jsonrpc: '2.0', id, ...message })}\n`;

describe.each([
  ['2025', false],
  ['2026', true],
])('a client of %s', (_, modern) => {
  test('is served from its root, with all that a plugin offers', async () => {
    const root = scratch({ ...SOURCE, 'spangraph.config.json': '{ "toolPrefix": "sg_" }' });
    const home = scratch();
    const { client, call, text, json, stderr } = await connect(scratch(), {
      args: ['--plugins', PROBE],
      modern,
      env: { HOME: home, USERPROFILE: home },
      roots: [home, root].map((folder) => pathToFileURL(folder).href),
      sample: ({ messages }) => messages[0].content.text.toUpperCase(),
    });
    expect(client.getInstructions()).toContain('instead of grepping');
    expect((await json('sg_callers', { symbol: 'save' })).sites).toMatchObject([{ file: 'a b.ts', line: 3 }]);
    expect((await client.listTools()).tools.map(({ name }) => name)).toContain('sg_callers');
    write(root, { 'new.ts': "import { save } from './a b';\nsave();\n" });
    expect(await text('sg_callers', { symbol: 'save' })).toContain('new.ts');

    expect(await call('sg_callers', { symbl: 'x' })).toMatchObject({ isError: true });
    expect(await text('sg_callers', { symbl: 'x' })).toBe('unknown argument symbl; did you mean symbol?');
    expect(await text('sg_caller')).toContain('did you mean sg_callers');
    expect(await text('sg_probe_model')).toBe('ONE TWO');
    const picture = await call('sg_probe_picture');
    expect(picture.content[1]).toEqual({ type: 'image', data: 'AQID', mimeType: 'image/png' });
    expect(picture.structuredContent).toBeUndefined();

    const prompt = await client.getPrompt({ name: 'probe', arguments: { topic: 'save' } });
    expect(prompt.messages[0].content.text).toBe('Call sg_callers on save');
    await expect(client.getPrompt({ name: 'probe' })).rejects.toThrow('topic is required');
    const { contents } = await client.readResource({ uri: 'probe://file/a%20b.ts' });
    expect(contents[0].text).toBe('a b.ts a b.ts::save a b.ts::flush');
    await expect(client.readResource({ uri: 'probe://nothing' })).rejects.toThrow('probe://nothing');

    const seen = [];
    const controller = new AbortController();
    const onprogress = ({ progress }) => seen.push(progress) === 2 && controller.abort();
    await expect(call('sg_probe_wait', {}, { signal: controller.signal, onprogress })).rejects.toThrow();
    expect(seen).toEqual([2, 3]);
    await expect.poll(() => existsSync(join(root, 'stopped.txt')), { timeout: 20_000 }).toBe(true);
    expect(existsSync(join(home, '.spangraph'))).toBe(false);
    expect(stderr()).toMatch(/^spangraph \S+, stdio, [\s\S]*must not reach the protocol/);
  });
});

test('piped requests are all answered, blank lines and junk pass, and the end of input ends the server', () => {
  const root = scratch(SOURCE);
  const pipe = (input) => {
    const options = { cwd: root, env, input, encoding: 'utf8' };
    const { stdout, status } = spawnSync(process.execPath, [CLI, 'serve', '.'], options);
    expect(status).toBe(0);
    return stdout
      .trim()
      .split('\n')
      .map((reply) => JSON.parse(reply));
  };
  const question = { method: 'tools/call', params: { name: 'callers', arguments: { symbol: 'save' } } };
  const replies = pipe(`\n${lineOf(1, INITIALIZE)}\r\n\njunk\n${lineOf(2, INITIALIZE)}${lineOf(3, question).trim()}`);
  expect(replies.map(({ id }) => id)).toEqual([1, 2, 3]);
  expect(replies[2].result.content[0].text).toContain('flush');
  expect(pipe(lineOf(1, DISCOVER))[0].result.instructions).toBe(replies[0].result.instructions);
});

test.skipIf(process.platform === 'win32')(
  'the server ends with its parent, although its input stays open',
  async () => {
    // The server inherits this test's pipes, which therefore close only once it has exited.
    const script = `require('child_process').spawn(process.execPath, process.argv.slice(1), { stdio: [3, 1, 2] })`;
    const stdio = ['ignore', 'pipe', 'ignore', 'pipe'];
    const parent = spawn(process.execPath, ['-e', script, CLI, 'serve'], { cwd: scratch(), env, stdio });
    parent.stdio[3].write(lineOf(1, INITIALIZE));
    const [reply] = await once(parent.stdout, 'data');
    expect(JSON.parse(reply).id).toBe(1);
    parent.kill('SIGKILL');
    await once(parent.stdout.resume(), 'end');
  },
);

test("an untrusted project's plugin does not run, and the agent is told once; calls have a time limit", async () => {
  const root = scratch({
    ...SOURCE,
    'spangraph.config.json': '{ "plugins": ["./plugin.mjs"] }',
    'plugin.mjs': "import { writeFileSync } from 'node:fs';\nwriteFileSync(new URL('./ran', import.meta.url), '');\n",
  });
  const { client, text } = await connect(scratch(), {
    args: ['--plugins', PROBE, '--timeout', '1', '--restrict-paths'],
    env: { CLAUDE_PROJECT_DIR: root, GRAPHLORE_TOOLSET: 'probe_wait,probe_model,build' },
  });
  expect(client.getInstructions()).toContain('spangraph trust');
  expect(await text('probe_model')).toMatch(/^warning: ignored plugins .*spangraph trust .*\nno model$/);
  expect(await text('probe_model')).toBe('no model');
  expect(await text('probe_wait')).toBe('the call took over 1 s; ask for less, or raise --timeout');
  expect(await text('callers', { symbol: 'save' })).toContain('--toolset full');
  expect(await text('build', { path: '..' })).toContain('paths are restricted');
  expect(existsSync(join(root, 'ran'))).toBe(false);
});

test.each([
  ['full', 6000],
  ['lean', 2000],
  ['agent', 900],
])('the %s toolset has flat schemas within %d tokens', async (toolset, limit) => {
  const { client } = await connect(scratch(), { args: ['.', '--toolset', toolset] });
  const { tools } = await client.listTools();
  expect(JSON.stringify(tools).length / 3.5).toBeLessThanOrEqual(limit);
  expect(client.getInstructions().length).toBeLessThan(2000);
  const upFront = tools.filter(({ _meta }) => _meta?.['anthropic/alwaysLoad']).map(({ name }) => name);
  expect(upFront.sort()).toEqual(['callers', 'diff_context', 'explore', 'fetch', 'impact']);
  for (const { title, annotations, inputSchema } of tools) {
    expect(title).toBeTruthy();
    expect(Object.keys(annotations)).toEqual(['readOnlyHint', 'destructiveHint', 'openWorldHint']);
    expect(JSON.stringify(inputSchema)).not.toMatch(/"(anyOf|oneOf|allOf|\$ref)"|"type":\[/);
    for (const { type, items } of Object.values(inputSchema.properties)) expect(type === 'array').toBe(Boolean(items));
  }
});

test('a wrong toolset gets one line', () => {
  const { status, stderr } = cli(scratch(), 'serve', '--toolset', 'laen');
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^spangraph: no toolset or tool is named laen; .*\n$/)]);
});
