import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, git, repository, scratch, write } from './support.js';

const FILES = { 'a.py': 'def f():\n    g()\n    g()\n\ndef g(): pass\n', 'gen/b.py': 'def h(): pass\n' };

test('index and export give node-link JSON, and leave git clean', () => {
  const root = repository({
    ...FILES,
    'spangraph.config.json': '{ // generated code\n "exclude": ["gen", "*.json"], }',
  });
  expect(cli(root, 'index').stdout).toMatch(/1 files, 2 symbols/);
  expect(cli(root, 'index').stdout).toContain('up to date');
  expect(git(root, 'status', '--porcelain')).toBe('');
  const out = join(scratch(), 'graph.json');
  expect(cli(scratch(), 'export', '--project', root, '--format', 'json', '--out', out).status).toBe(0);
  const { nodes, links, directed } = JSON.parse(readFileSync(out, 'utf8'));
  expect(directed).toBe(true);
  expect(nodes[1]).toMatchObject({
    id: 'a.py::f',
    label: 'f',
    kind: 'function',
    source_file: 'a.py',
    source_location: 'L1',
    end_line: 3,
  });
  expect(links.filter(({ relation }) => relation === 'calls')).toMatchObject([
    { source: 'a.py::f', target: 'a.py::g', lines: [2, 3] },
  ]);
  expect(cli(root, 'path', 'f', 'g').stdout).toBe('1 hop\nf calls g  a.py:2\n');
});

test.each([
  [['index', 'absent'], {}, 2, /absent does not exist; name the project's folder/],
  [['calers', 'f'], {}, 2, /unknown command calers; did you mean callers\?/],
  [['callers', 'f', '--budjet', '9'], {}, 2, /unknown flag --budjet; did you mean --budget\?/],
  [['callers', 'f', '--budget', 'lots'], {}, 2, /--budget must be a whole number from 50 to \d+, not "lots"/],
  [['callers'], {}, 2, /symbol is required/],
  [['search', 'f', '-n'], {}, 2, /unknown flag -n; .*put -- before it/],
  [['callers', 'absent'], {}, 1, /no symbol matches "absent"/],
  [['index'], { 'spangraph.config.json': '{"exclued": []}' }, 2, /unknown key "exclued"; did you mean exclude\?/],
  [['index'], { 'spangraph.config.json': '{\n"exclude" []}' }, 2, /spangraph.config.json:2 is not valid JSON/],
])('%j gets one clear line', (args, files, status, message) => {
  const result = cli(scratch({ ...FILES, ...files }), ...args);
  expect(result.stderr).toMatch(message);
  expect(result.stderr.trim().split('\n')).toHaveLength(1);
  expect([result.status, result.stdout]).toEqual([status, '']);
});

test('an index folder that the repository ships is not opened', () => {
  expect(cli(repository({ ...FILES, '.spangraph/index.db': 'crafted' }), 'index').stderr).toContain('is not trusted');
  const linked = scratch(FILES);
  symlinkSync(scratch(), join(linked, '.spangraph'), 'junction');
  expect(cli(linked, 'index').stderr).toContain('is not trusted');
});

const PLUGIN = `
import { isMainThread } from 'node:worker_threads';
import { definePlugin, line, parameter, Space, x } from ${JSON.stringify(new URL('../dist/sdk/plugin/index.js', import.meta.url))};

async function extract(file) {
  if (file.text.includes('throw')) throw new Error('bad step');
  if (file.text.includes('trap')) throw new WebAssembly.RuntimeError('unreachable');
  while (file.text.includes('hang'));
  for (const { 0: text, 1: name, 2: needs, index } of file.text.matchAll(/^step (\\w+)(?: needs (\\w+))?/gm)) {
    const node = { start: index, end: index + text.length };
    const symbol = file.symbol({ name, kind: 'function', node, doc: isMainThread ? 'main thread' : 'worker' });
    file.declare({ scope: 'steps', name, form: 'function', symbol, type: x.signature([], x.unknown) });
    if (needs) file.call(x.call(x.name(needs, Space.Value, [x.scope('steps')])), node);
  }
}

export default definePlugin({
  name: 'recipes',
  apiVersion: 1,
  options: (z) => z.strictObject({ extension: z.string() }),
  configure: ({ extension }) => ({ languages: [{ name: 'recipe', extensions: [extension], load: async () => ({ extract }) }] }),
  tools: [{
    name: 'where_parsed', title: '', description: '', input: { name: parameter.text('').required() },
    run: ({ graph }, { name }) => ({ where: line(graph.symbolsNamed(name)[0].doc) }),
  }],
});`;

function withPlugin(files, settings = {}) {
  const plugins = [join(scratch({ 'recipes.mjs': PLUGIN }), 'recipes.mjs')];
  const config = { plugins, options: { recipes: { extension: '.recipe' } }, ...settings };
  return scratch({ ...files, 'spangraph.config.json': JSON.stringify(config) });
}

test('an outside plugin adds a language and a tool, runs in a worker, and only once trusted', () => {
  const root = withPlugin({ 'a.recipe': 'step boil\n', 'b.recipe': 'step serve needs boil\n' });
  const untrusted = cli(root, 'callers', 'boil');
  expect(untrusted.stderr).toMatch(/ignored plugins, options .* run: spangraph trust /);
  expect(untrusted.status).toBe(1);
  expect(JSON.parse(cli(root, 'plugins', '--json').stdout).untrusted).toHaveLength(1);

  cli(root, 'trust');
  expect(cli(root, 'callers', 'boil').stdout).toContain('b.recipe  1 serve');
  expect(cli(root, 'where_parsed', 'boil').stdout).toBe('worker\n');

  const config = JSON.parse(readFileSync(join(root, 'spangraph.config.json'), 'utf8'));
  write(root, { 'spangraph.config.json': JSON.stringify({ ...config, outDir: '../elsewhere' }) });
  expect(cli(root, 'where_parsed', 'boil').stderr).toMatch(/ignored plugins, options, outDir/);
});

test('a plugin that throws, traps or hangs costs one file each', () => {
  const files = {
    'a.recipe': 'step boil',
    'b.recipe': 'throw',
    'c.recipe': 'trap',
    'd.recipe': 'hang',
    'e.recipe': 'step serve needs boil',
  };
  const root = withPlugin(files, { fileTimeout: 3, exclude: ['*.json'] });
  expect(JSON.parse(cli(root, 'callers', 'boil', '--trust', '--json').stdout).sites).toHaveLength(1);
  expect(JSON.parse(cli(root, 'freshness', '--trust', '--json').stdout).skipped).toEqual([
    { file: 'c.recipe', reason: 'plugin recipes crashed: unreachable' },
    { file: 'b.recipe', reason: 'plugin recipes failed: bad step' },
    { file: 'd.recipe', reason: 'plugin recipes hung for over 3 s' },
  ]);
});
