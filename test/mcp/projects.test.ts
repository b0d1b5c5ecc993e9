import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { repository, scratch, write } from '../support.js';
import { connect } from './client.js';

const FILES = {
  'app/main.ts': "import { Store } from '@shop/store';\nexport function flush() {\n  new Store().save();\n}\n",
  'app/other.ts': "import { Store } from 'unrelated';\nnew Store().save();\n",
  'app/job.py': 'import ledger\n\ndef run():\n    ledger.Book().post()\n    ledger.open_book().post()\n',
  'app/go.mod': 'module example.com/app\nrequire example.com/kit v1.0.0\n',
  'app/main.go': 'package main\n\nimport "example.com/kit/text"\n\nfunc main() { text.Trim() }\n',
  'app/App.java': 'import shop.core.Cart;\nclass App { void run(Cart cart) { cart.total(); } }\n',
  'lib/package.json': '{ "name": "@shop/store", "main": "dist/index.js" }',
  'lib/src/index.ts': "export { Store } from './store';\n",
  'lib/src/store.ts': 'class Base {\n  save() {}\n}\nexport class Store extends Base {}\n',
  'lib/src/legacy.ts': 'export class Store {\n  save() {}\n}\n',
  'lib/ledger/__init__.py': 'class Book:\n    def post(self): ...\n\ndef open_book(): ...\n',
  'lib/go.mod': 'module example.com/kit\n',
  'lib/text/trim.go': 'package text\n\nfunc Trim() {}\n',
  'lib/bytes/trim.go': 'package bytes\n\nfunc Trim() {}\n',
  'lib/src/main/java/shop/core/Cart.java':
    'package shop.core;\npublic class Cart { public int total() { return 0; } }\n',
};

test('one server answers for several projects, and links an import to the sibling that publishes it', async () => {
  const folder = scratch(FILES);
  const { client, text, json } = await connect(folder, { args: ['app'] });
  const projectsOf = async (tool) =>
    (await client.listTools()).tools.find(({ name }) => name === tool).inputSchema.properties.project?.enum;
  expect(await projectsOf('callers')).toBeUndefined();
  await text('build', { path: '../lib' });
  expect(await projectsOf('callers')).toEqual(['app', 'lib', '*']);
  expect(await projectsOf('fetch')).toEqual(['app', 'lib']);

  const usersOf = async (symbol) =>
    (await json('callers', { symbol, project: 'lib' })).used_from.map(
      ({ project, file, line, confidence }) => `${project} ${file}:${line} ${confidence}`,
    );
  expect(await usersOf('Base.save')).toEqual(['app main.ts:3 INFERRED']);
  expect(await usersOf('src/legacy.ts::Store.save')).toEqual([]);
  expect(await usersOf('Book.post')).toEqual(['app job.py:4 INFERRED', 'app job.py:5 AMBIGUOUS']);
  expect(await usersOf('text/trim.go::Trim')).toEqual(['app main.go:5 INFERRED']);
  expect(await usersOf('bytes/trim.go::Trim')).toEqual([]);
  expect(await usersOf('Cart.total')).toEqual(['app App.java:2 INFERRED']);
  expect(await text('neighbors', { symbol: 'flush' })).toContain('is [lib] Base.save  src/store.ts:2');

  write(join(folder, 'app'), { 'main.ts': "import { Store } from '@shop/store';\nnew Store().save();\n" });
  const everywhere = await text('callers', { symbol: 'Base.save', project: '*' });
  expect(everywhere).toMatch(/^\[lib\]\n[\s\S]*\[app\] main.ts {2}2\nno such symbol in app$/);
  expect(everywhere).not.toContain('no call is known');
  const { projects } = await json('search', { query: 'trim', project: '*' });
  expect(projects.map(({ project }) => project)).toEqual(['app', 'lib']);
  expect(projects[1].results[0].file).toMatch(/trim\.go$/);
  expect((await text('search', { query: 'store', project: '*', budget: 150 })).length / 3.5).toBeLessThanOrEqual(150);

  expect(await text('fetch', { symbols: ['Book'], project: '*' })).toContain('one project at a time');
  expect(await text('callers', { symbol: 'x', project: 'lbi' })).toMatch(/^unknown project lbi; .*lib/);
});

test('a server follows roots that come late or change, and walks up from a subfolder', async () => {
  const [start, first] = [scratch({ 'start.md': '# Start' }), scratch({ 'first.md': '# First' })];
  const second = repository({ 'second.md': '# Second', 'deep/a.txt': '' });
  let answer = (_roots) => {};
  let roots = new Promise((resolve) => {
    answer = resolve;
  });
  const { client, text } = await connect(start, { args: ['--toolset', 'skeleton,build'], roots: () => roots });
  expect(await text('skeleton', { target: 'start.md' })).toContain('Start');
  answer([pathToFileURL(first).href]);
  await expect.poll(() => text('skeleton', { target: 'first.md' }), { timeout: 20_000 }).toContain('First');
  roots = [pathToFileURL(join(second, 'deep')).href];
  await client.sendRootsListChanged();
  expect(await text('skeleton', { target: 'second.md' })).toContain('Second');

  const { annotations, inputSchema } = (await client.listTools()).tools.find(({ name }) => name === 'build');
  expect(inputSchema.properties.project).toBeUndefined();
  expect(client.getInstructions()).toContain('clients cut');
  expect(annotations.openWorldHint).toBe(true);
});
