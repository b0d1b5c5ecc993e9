import { definePlugin, defineService, parameter, provide } from 'spangraph/plugin';
import { toolsOn } from 'spangraph/testing';
import { communityService, impactService, line, searchService } from 'spangraph/tool';
import { expect, test } from 'vitest';

const SHOP = `
# file: shop/prices.py
def round_price(amount):
    return round(amount, 2)
def total(items):
    return round_price(sum(items))
# file: tests/test_prices.py
from shop.prices import total
def test_total():
    assert total([1]) == 1
`;

const plugin = (name, contributions) => definePlugin({ name, apiVersion: 1, ...contributions });
const tool = (name, run, rest = {}) => ({ name, title: name, description: name, input: {}, run, ...rest });

test('a tool runs on a project in memory, and follows its edits', async () => {
  const { text, json, files } = await toolsOn(SHOP);
  expect((await json('callers', { symbol: 'round_price' })).sites).toMatchObject([{ line: 4 }]);
  expect(await text('impact', { symbol: 'round_price' })).toContain('tests/test_prices.py');
  files.set('shop/prices.py', 'def total(items):\n    return sum(items)\n');
  expect(await text('fetch', { symbols: 'total' })).toContain('return sum(items)');
  expect(await text('callers', { symbol: 'round_price' })).toMatch(/no symbol/);
});

test('a third party wraps one service and replaces another, and built-in tools follow', async () => {
  const provides = [
    provide(searchService, async ({ use }) => {
      const replaced = await use(searchService);
      return { find: (request) => replaced.find({ ...request, query: request.query.replace('Summe', 'total') }) };
    }),
    provide(impactService, () => ({
      reach: () => ({ reached: [], goesOn: false }),
      exercisersOf: () => ({ tests: [], routes: [], isCut: false }),
      testCommands: () => ['make check'],
    })),
  ];
  const { json } = await toolsOn(SHOP, { plugins: [plugin('mine', { provides })] });
  expect((await json('search', { query: 'Summe' })).results[0].id).toBe('shop/prices.py::total');
  expect((await json('impact', { symbol: 'total' })).commands).toEqual(['make check']);
});

test('a service is made on use, on the snapshot of the tool or derivation that asks', async () => {
  const census = defineService('census');
  let made = 0;
  const create = ({ graph }) => {
    made++;
    return { has: (name) => graph.symbolsNamed(name).length > 0 };
  };
  const hasTax = { name: 'has_tax', compute: async ({ use }) => (await use(census)).has('tax') };
  const run = async ({ project, graph, use, useIfPresent }, { name }) => ({
    direct: (await use(census)).has(name),
    derived: await project.derive(hasTax, graph),
    other: line('', (await useIfPresent(defineService('absent'))) ?? 'none'),
  });
  const tools = [tool('has', run, { input: { name: parameter.text('') } })];
  const plugins = [
    plugin('user', { tools, derivations: [hasTax] }),
    plugin('maker', { provides: [provide(census, create)] }),
  ];
  const { json, files } = await toolsOn(SHOP, { plugins });
  await json('callers', { symbol: 'total' });
  expect(made).toBe(0);
  expect(await json('has', { name: 'tax' })).toEqual({ direct: false, derived: false, other: 'none' });
  files.set('shop/tax.py', 'def tax(): pass\n');
  expect(await json('has', { name: 'tax' })).toMatchObject({ direct: true, derived: true });
});

test('a missing service drops only what depends on it, with one warning', async () => {
  const [absent, second] = [defineService('absent'), defineService('second')];
  const fine = () => ({ said: line('fine') });
  const plugins = [
    plugin('partly', { tools: [tool('free', fine), tool('bound', fine, { requires: [absent] })] }),
    plugin('wholly', { requires: [absent], tools: [tool('inside', fine)], provides: [provide(second, () => ({}))] }),
    plugin('further', { tools: [tool('far', fine, { requires: [second] })] }),
    plugin('wrapper', { provides: [provide(searchService, () => ({}), { requires: [absent] })] }),
  ];
  const { project, text } = await toolsOn(SHOP, { plugins });
  expect(project.configuration.warnings).toEqual([
    'no plugin provides the absent service, which turns off bound, plugin wholly, inside, a part of plugin wrapper',
    'no plugin provides the second service, which turns off far',
  ]);
  expect(await text('free')).toBe('fine');
  expect(await text('search', { query: 'total' })).toContain('shop/prices.py');
  for (const name of ['bound', 'inside']) expect(await text(name)).toMatch(/^\w+ needs the absent service[^\n]*$/);
});

const ARGUMENTS = {
  symbol: 'total',
  symbols: 'total',
  target: 'round_price',
  source: 'total',
  from: 'total',
  to: 'round_price',
  query: 'round the price',
  question: 'round the price',
  labels: { 0: 'Prices' },
  summaries: { total: 'Adds up.' },
  url: 'no address',
};

test('with any one plugin disabled, every tool gives an answer or one clear line', async () => {
  const { registry } = (await toolsOn(SHOP)).project;
  const askAll = async (disable) => {
    const { project } = await toolsOn(SHOP, { disable });
    const replies = new Map();
    for (const { name, input } of registry.all('tools').filter((one) => registry.ownerOf(one) !== disable[0])) {
      const required = Object.keys(input).filter((key) => input[key].spec.isRequired);
      replies.set(
        name,
        await project.ask(name, Object.fromEntries(required.map((key) => [key, ARGUMENTS[key] ?? 'total']))),
      );
    }
    return replies;
  };
  const answering = [...(await askAll([]))].filter(([, { status }]) => status === 'answered').map(([name]) => name);
  expect(answering.length).toBeGreaterThan(20);
  const lost = {};
  for (const { manifest } of registry.plugins) {
    for (const [name, { status, text }] of await askAll([manifest.name])) {
      const where = `${name} without ${manifest.name}`;
      if (status === 'answered') expect(text, where).not.toMatch(/undefined|NaN/);
      else expect(text, where).toMatch(/^(?!unknown tool|.* failed: .*SPANGRAPH_DEBUG).+$/);
      if (status !== 'answered' && answering.includes(name) && manifest.name !== 'python')
        lost[manifest.name] = [...(lost[manifest.name] ?? []), name];
    }
  }
  expect(lost).toEqual({ communities: ['label_communities', 'set_labels'] });
});

test('overview says when there are no communities, and shows those of a third party', async () => {
  const { text } = await toolsOn(SHOP, { disable: ['communities'] });
  expect(await text('overview')).toMatch(/subsystems are unknown.*key symbols/s);

  const oneGroup = provide(communityService, ({ graph }) => {
    const keys = [...graph.allSymbols()].map(({ key }) => key);
    const sizes = { size: keys.length, codeSize: keys.length, testSize: 0, fileCount: 2 };
    const list = [{ id: 0, identity: 'all', name: 'Team Money', defaultName: 'all', keyMembers: keys, ...sizes }];
    return { find: async () => ({ revision: graph.meta.revision, list, of: () => 0, members: () => keys }) };
  });
  const replaced = await toolsOn(SHOP, { plugins: [plugin('teams', { provides: [oneGroup] })] });
  for (const name of ['overview', 'communities']) expect(await replaced.text(name)).toContain('0 Team Money');
});
