import { readdirSync } from 'node:fs';
import { CONTRIBUTION_KINDS, definePlugin, defineService, parameter, provide } from 'spangraph/plugin';
import { toolsOn } from 'spangraph/testing';
import { communityService, impactService, line, searchService } from 'spangraph/tool';
import { expect, test } from 'vitest';
import { cli, commit, git, open, repository, scratch, write } from './support.js';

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
      return {
        ...replaced,
        find: (request) => replaced.find({ ...request, query: request.query.replace('Summe', 'total') }),
      };
    }),
    provide(impactService, () => ({
      reach: () => ({ reached: [], goesOn: false }),
      exercisersOf: () => ({ tests: [], routes: [], isCut: false }),
      testCommands: () => ['make check'],
    })),
  ];
  const { json } = await toolsOn(SHOP, { plugins: [plugin('mine', { provides })] });
  expect((await json('search', { query: 'Summe' })).results[0].id).toBe('shop/prices.py::total');
  expect((await json('locate', { query: 'Summe' })).symbol.id).toBe('shop/prices.py::total');
  expect((await json('query', { question: 'Summe' })).seeds[0].id).toBe('shop/prices.py::total');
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
  const askAll = async (tools, disable) => {
    const { project } = await toolsOn(SHOP, { disable });
    const replies = new Map();
    for (const tool of tools.filter((one) => !disable.includes(registry.ownerOf(one)))) {
      const required = Object.keys(tool.input).filter((key) => tool.input[key].spec.isRequired);
      const args = Object.fromEntries(required.map((key) => [key, ARGUMENTS[key] ?? 'total']));
      replies.set(tool, await project.ask(tool.name, args));
    }
    return [...replies];
  };
  // The others need git or the network. Those that need git have the next test.
  const tools = (await askAll(registry.all('tools'), [])).flatMap(([tool, { status }]) =>
    status === 'answered' ? tool : [],
  );
  expect(tools.length).toBeGreaterThan(25);

  // Nothing can require a plugin that only reads files or embeds text, and there are dozens, so they share a turn.
  const isLeaf = ({ manifest }) =>
    CONTRIBUTION_KINDS.every(
      (kind) => !manifest[kind] || /^(languages|readers|frameworks|backends|settings)$/.test(kind),
    );
  const namesOf = (plugins) => plugins.map(({ manifest }) => manifest.name);
  const leaves = namesOf(registry.plugins.filter(isLeaf)).filter((name) => name !== 'python');
  const lost = [];
  for (const disable of [leaves, ...namesOf(registry.plugins.filter((one) => !isLeaf(one))).map((name) => [name])]) {
    for (const [{ name }, { status, text }] of await askAll(tools, disable)) {
      if (status === 'answered') expect(text, `${name} without ${disable}`).not.toMatch(/undefined|NaN/);
      else lost.push(`${disable}: ${text}`);
    }
  }
  const clearLine = /^(\w+): \w+ needs the \1 service, which no plugin provides.*$/;
  expect(lost.filter((text) => !clearLine.test(text))).toEqual([]);
  expect(lost).toContainEqual(expect.stringContaining('set_labels needs the communities service'));
});

test('the tools that read git need no other plugin than impact', async () => {
  const root = repository(SHOP);
  git(root, 'checkout', '-qb', 'work');
  write(root, { 'shop/prices.py': 'def round_price(amount): ...\n' });
  commit(root);
  const { registry } = (await toolsOn(SHOP)).project;
  const needed = ['python', 'changes', 'impact'];
  const disable = registry.plugins.map(({ manifest }) => manifest.name).filter((name) => !needed.includes(name));
  const { text } = await open(root, { settings: { disable } });
  expect(await text('diff_context', { base: 'main' })).toContain('BREAKS');
  expect(await text('diff')).toContain('total removed');
  expect(await text('triage', { branches: 'work' })).toContain('BREAKS');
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

test('a command uses services without a project, and one that lacks a service says so', () => {
  const root = scratch({ 'a.py': 'def f(): ...\n' });
  const { status, stderr } = cli(root, 'review', '--disable', 'impact');
  expect(status).toBe(1);
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/no plugin provides the impact service, which turns off .*diff_context/),
    expect.stringMatching(/review needs the impact service/),
  ]);
  expect(cli(root, 'review', '--llm', '--disable', 'models').stderr).toContain(
    '--llm needs a model; enable the models',
  );
  expect(readdirSync(root)).toEqual(['a.py']);
});
