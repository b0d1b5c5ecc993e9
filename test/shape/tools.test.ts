import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from '../mcp/client.js';
import { open, saveLabels, scratch, write } from '../support.js';
import { exported, SHOP } from './shop.js';

const root = scratch(SHOP);
const shop = await open(root);

const communityOf = async ({ json }, symbol) => {
  const { community } = await json('node_details', { symbol });
  return (await json('communities')).communities[community];
};

test('communities follow the subsystems, take their tests along, and are listed largest first', async () => {
  const [billing, shipping] = [await communityOf(shop, 'Invoice'), await communityOf(shop, 'Parcel')];
  expect(billing.name).toMatch(/^billing/);
  expect(shipping.name).toMatch(/^shipping/);
  const { members } = await shop.json('communities', { id: billing.id });
  expect(members).toHaveLength(billing.size);
  expect(members.map(({ name }) => name)).toEqual(expect.arrayContaining(['closeInvoice', 'touch', 'closes']));
  const sizes = (await shop.json('communities')).communities.map(({ size }) => size);
  expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
  expect(sizes.at(-1)).toBeGreaterThan(1);
  expect(await shop.text('skeleton', { target: String(shipping.id) })).toContain('closeParcel');
  expect(await shop.text('communities', { id: 99 })).toMatch(/^there is no community 99; the ids are 0 to/);
  expect(await shop.text('build', { cluster_only: true })).toContain(`${sizes.length} communities`);
});

test('the order of indexing does not show, and a label survives edits and a deleted index', async () => {
  const entries = Object.entries(SHOP);
  const other = scratch(Object.fromEntries(entries.slice(3)));
  let session = await open(other);
  await session.text('build');
  write(other, Object.fromEntries(entries.slice(0, 3)));
  expect(await exported(session.project, 'json')).toBe(await exported(shop.project, 'json'));

  const before = await communityOf(session, 'Parcel');
  await session.project.withGraph((graph) => saveLabels(session.project, graph, { [before.id]: 'Delivery' }));
  const tracker = 'export class Tracker { a(p: Parcel) {} b(p: Parcel) {} c(p: Parcel) {} d(p: Parcel) {} }';
  write(other, { 'shipping/model.ts': `${SHOP['shipping/model.ts']}${tracker}\n` });
  expect(await communityOf(session, 'Parcel')).toMatchObject({ identity: before.identity, name: 'Delivery' });

  await session.project.close();
  for (const name of ['index.db', 'cache.db']) rmSync(join(other, '.spangraph', name));
  session = await open(other);
  expect((await communityOf(session, 'Parcel')).name).toBe('Delivery');
  expect((await communityOf(session, 'Invoice')).name).toMatch(/^billing/);
});

test('overview maps the repository within its budget', async () => {
  const overview = await shop.json('overview');
  expect(overview.size).toMatchObject({ files: 9, test_files: 1 });
  expect(overview.languages[0].name).toBe('typescript');
  expect(
    overview.public_api
      .slice(0, 2)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['Invoice', 'closeInvoice']);
  expect(overview.key_symbols.map(({ name }) => name)).toContain('log');
  expect(overview.folders[0]).toMatchObject({ name: 'shipping/', files: 3 });
  expect(await shop.text('overview')).toMatch(/^graph: up to date/m);
  expect((await shop.text('overview', { budget: 150 })).length).toBeLessThanOrEqual(150 * 3.5);
});

test('god nodes and surprises leave tests and possible calls out', async () => {
  const { god_nodes } = await shop.json('god_nodes', { limit: 1 });
  expect(god_nodes).toMatchObject([{ name: 'log', degree: 10, out: 0 }]);
  const { surprises } = await shop.json('surprises');
  expect(surprises[0]).toMatchObject({
    source: 'shipping/fees.ts::charge',
    target: 'billing/steps.ts::openInvoice',
    line: 4,
  });
  expect(surprises[0].reason).toContain('crosses directories, shipping/ to billing/');
  expect(surprises.filter(({ file, confidence }) => file.startsWith('test/') || confidence === 'AMBIGUOUS')).toEqual(
    [],
  );
});

test('cycles come with a loop, and self-loops stand apart', async () => {
  const { cycles, self_loops } = await shop.json('cycles', { relations: ['calls'] });
  expect(cycles.map(({ members }) => members)).toEqual([['parity/even.ts::even', 'parity/odd.ts::odd']]);
  expect(self_loops).toEqual(['parity/even.ts::count']);
  expect(await shop.text('cycles', { level: 'file' })).toContain(
    '2 files: parity/even.ts:1 imports parity/odd.ts:1 imports parity/even.ts',
  );
  expect(await shop.text('cycles', { relations: ['inherits'] })).toBe('no symbol cycles over inherits');
  expect(await shop.text('cycles', { relations: ['cals'] })).toMatch(/unknown relation cals.*calls/);
});

test('an empty project gets plain answers', async () => {
  const { text, project } = await open(scratch());
  expect(await text('overview')).toContain('nothing is indexed');
  expect(await text('communities')).toMatch(/^no communities/);
  expect(await text('surprises')).toMatch(/^no surprises/);
  expect(await text('god_nodes')).toMatch(/^no symbol/);
  expect(await exported(project, 'report')).toContain('0 nodes, 0 edges, 0 communities');
});

test('a client reads the resources and prompts, and sees a cycle go as soon as it is broken', async () => {
  const { client, text } = await connect(root, { args: ['.', '--tool-prefix', 'sg_'] });
  const read = async (name) => (await client.readResource({ uri: `spangraph://${name}` })).contents[0].text;
  const [graph, stats] = [JSON.parse(await read('graph')), JSON.parse(await read('stats'))];
  expect([stats.nodes, stats.edges]).toEqual([graph.nodes.length, graph.links.length]);
  expect(stats.edges_by_confidence.AMBIGUOUS).toBe(2);
  expect(JSON.parse(await read('schema')).kinds).toContain('method');
  expect(await read('report')).toMatch(/## Ambiguous Edges[^#]+`charge`[^#]+## Suggested Questions/);
  const { id } = await communityOf(shop, 'Parcel');
  expect(await read(`community/${id}`)).toMatch(
    /## Inner edges[^#]+`closeParcel`[^#]+## Boundary edges[^#]+`openInvoice`/,
  );
  await expect(read('community/x')).rejects.toThrow('there is no community x');

  const prompt = async (name, args) => (await client.getPrompt({ name, arguments: args })).messages[0].content.text;
  expect(await prompt('onboard')).toContain('sg_overview');
  expect(await prompt('trace_bug', { symptom: 'double charge' })).toContain('double charge');
  expect(await prompt('explain_flow', { flow: 'checkout' })).toContain('sg_path');

  write(root, { 'parity/odd.ts': 'export function odd(n) { return n % 2; }\n' });
  expect(await text('sg_cycles', { level: 'file' })).toMatch(/^no file cycles/);
});
