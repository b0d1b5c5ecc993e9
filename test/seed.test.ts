import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { snapshotOf } from 'spangraph/testing';
import { beforeAll, expect, test } from 'vitest';
import { cli, git, open, repository, scratch, write } from './support.js';

const FILES = {
  'shop/cart.py': 'def total():\n    return 1\n',
  'shop/order.py': 'from shop.cart import total\n\ndef place():\n    return total()\n',
  'shop/old.py': 'def retired():\n    pass\n',
};
const IMPORTED = { nodes: [{ id: 'plan', label: 'zanzibarplan', file_type: 'document' }], links: [] };

const origin = repository(FILES);
const outside = scratch({ 'graph.json': JSON.stringify(IMPORTED) });
const seed = join(outside, 'main.seed');

beforeAll(() => {
  expect(cli(origin, 'import', join(outside, 'graph.json')).status).toBe(0);
  expect(cli(origin, 'export', '--format', 'seed', '--out', seed).status).toBe(0);
});

function clone() {
  const root = scratch();
  git(root, 'clone', '-q', origin, '.');
  return root;
}

test('a clone reads only what differs from the seed, and gets the graph of a rebuild', async () => {
  const root = clone();
  git(root, 'rm', '-q', 'shop/old.py');
  write(root, { 'shop/cart.py': 'def total(tax):\n    return tax\n\ndef empty():\n    return total(0)\n' });
  const { project } = await open(root, { settings: { seed } });
  expect(await project.sync()).toMatchObject({ extracted: ['shop/cart.py'], removed: ['shop/old.py'] });
  const seeded = await project.withGraph(snapshotOf);
  await project.sync({ rebuild: true });
  expect(seeded).toEqual(await project.withGraph(snapshotOf));
});

test('a seed holds no notes and no path of its machine', async () => {
  expect(await (await open(origin)).text('search', { query: 'zanzibarplan' })).toContain('zanzibarplan');
  const bytes = readFileSync(seed);
  const content = gunzipSync(bytes.subarray(bytes.indexOf('\n') + 1));
  expect(['retired', 'zanzibarplan', origin].map((text) => content.includes(text))).toEqual([true, false, false]);
});

test.each([
  ['is cut short', (bytes) => bytes.subarray(0, -20), {}, /damaged or cut short/],
  ['is another kind of file', () => 'hello\n', {}, /not what export --format seed writes/],
  ['was made with other plugins', (bytes) => bytes, { disable: ['ruby'] }, /other plugins/],
])('a seed that %s costs one line', async (_, spoil, settings, cause) => {
  const spoiled = join(scratch(), 'spoiled.seed');
  writeFileSync(spoiled, spoil(readFileSync(seed)));
  const { json } = await open(clone(), { settings: { ...settings, seed: spoiled } });
  const first = await json('callers', { symbol: 'total' });
  expect(first.sites).toMatchObject([{ file: 'shop/order.py', line: 4 }]);
  expect(first.caveats).toMatch(cause);
  expect((await json('callers', { symbol: 'total' })).caveats).toBeUndefined();
});

test("an untrusted project's config cannot name a seed", () => {
  const root = clone();
  write(root, { 'spangraph.config.json': JSON.stringify({ seed }) });
  const { stdout, stderr } = cli(root, 'index');
  expect(stderr).toContain('ignored seed');
  expect(stdout).not.toContain('seed');
  expect(cli(clone(), 'index', '--seed', seed).stdout).toMatch(/up to date[\s\S]*started from the seed of commit/);
});
