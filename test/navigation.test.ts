import { toolsOn } from 'spangraph/testing';
import { beforeAll, expect, test } from 'vitest';
import { open, scratch } from './support.js';

const SHOP = `
# file: shop/store.py
class Store:
    def save(self, item):
        """Keeps an item."""
        raise NotImplementedError

class Disk(Store):
    def __init__(self, path):
        self.path = path

    @staticmethod
    def mount():
        return Disk("/")

    def save(self, item):
        return item

class Draft:
    def save(self): pass
# file: shop/cart.py
from shop.store import Disk, Store

def checkout(store: Store):
    store.save(1)

def direct(disk: Disk, thing):
    disk.save(1)
    thing.save(2)

def main():
    checkout(Disk.mount())
# file: tests/test_cart.py
from shop.store import Disk

def test_save():
${'    Disk("a").save(1)\n'.repeat(3)}
${Array.from({ length: 60 }, (_, n) => `def test_number_${n}():\n    Disk("a").save(${n})\n`).join('')}`;

let shop: Awaited<ReturnType<typeof open>>;
beforeAll(async () => {
  shop = await open(scratch(SHOP));
});

test('callers lists source before tests, then dispatch and possible sites apart', async () => {
  const { symbol, sites, dispatched, possible } = await shop.json('callers', { symbol: 'Disk.save', budget: 5000 });
  expect(symbol).toBe('shop/store.py::Disk.save');
  expect(sites[0]).toEqual({ caller: 'shop/cart.py::direct', file: 'shop/cart.py', line: 7, confidence: 'EXTRACTED' });
  expect(sites).toHaveLength(64);
  expect(dispatched).toMatchObject([{ caller: 'shop/cart.py::checkout', line: 4 }]);
  expect(possible).toEqual([{ caller: 'shop/cart.py::direct', file: 'shop/cart.py', line: 8 }]);
  expect(await shop.text('callers', { symbol: 'Disk' })).toContain('shop/store.py  12 Disk.mount');
});

test.each([50, 80, 200, 400])('an answer stays within a budget of %i and says what it cut', async (budget) => {
  const text = await shop.text('callers', { symbol: 'Disk.save', budget });
  expect(text.length).toBeLessThanOrEqual(budget * 3.5);
  expect(text).toContain('raise budget');
  const json = await shop.text('callers', { symbol: 'Disk.save', budget, as_json: true });
  expect(json.length).toBeLessThanOrEqual(budget * 3.5);
  const parsed = JSON.parse(json);
  if (budget > 50) expect(parsed.truncated.sites).toEqual({ shown: parsed.sites.length, total: 64 });
});

test('a symbol is found by id, name, module, file or line, and never guessed', async () => {
  for (const symbol of [
    'shop/store.py::Disk.save',
    'Disk.save',
    'store.Disk.save',
    'store.py:15',
    './shop/store.py::Disk.save',
  ]) {
    expect((await shop.json('node_details', { symbol })).symbol.id).toBe('shop/store.py::Disk.save');
  }
  const several = await shop.json('callers', { symbol: 'save' });
  expect(several.matches.map(({ id }) => id.split('::')[1])).toEqual(['Store.save', 'Disk.save', 'Draft.save']);
  expect(await shop.text('callers', { symbol: 'chekout' })).toMatch(/no symbol matches "chekout".*near: checkout/);
  expect(await shop.project.ask('callers', { simbol: 'x' })).toMatchObject({
    status: 'misused',
    text: 'unknown argument simbol; did you mean symbol?',
  });
});

test('fetch gives the numbered span, with decorators and context', async () => {
  expect(await shop.text('fetch', { symbols: ['Disk.mount'] })).toBe(
    'Disk.mount  shop/store.py:10-12\n10     @staticmethod\n11     def mount():\n12         return Disk("/")',
  );
  const { results, errors } = await shop.json('fetch', { symbols: ['checkout', 'absent'], context: 1 });
  expect(results).toMatchObject([{ first_line: 2, source: '\ndef checkout(store: Store):\n    store.save(1)\n' }]);
  expect(errors).toHaveLength(1);
  expect(await shop.text('fetch', { symbols: ['tests/test_cart.py'], budget: 100 })).toMatch(
    /fetch tests\/test_cart.py:\d+-127 for the rest/,
  );
  expect((await shop.project.ask('fetch', { symbols: ['../outside.py'] })).status).toBe('failed');
});

test('skeleton shows signatures without bodies', async () => {
  const text = await shop.text('skeleton', { target: 'shop' });
  expect(text).toContain('shop/cart.py\n 3-4 def checkout(store: Store)');
  expect(text).toContain('  10-12 @staticmethod def mount()');
  expect(text).not.toContain('return');
});

test('path follows calls and dispatch, and says when it ignored direction', async () => {
  expect((await shop.text('path', { from: 'main', to: 'Disk.save' })).split('\n')).toEqual([
    '3 hops',
    'main calls checkout  shop/cart.py:11',
    'checkout calls Store.save  shop/cart.py:4',
    'Store.save may run Disk.save  shop/store.py:14',
  ]);
  expect(await shop.json('path', { from: 'checkout', to: 'main' })).toMatchObject({ found: true, directed: false });
});

test('neighbors, explain and subgraph show what stands around a symbol', async () => {
  const { outgoing, incoming } = await shop.json('neighbors', { symbol: 'checkout', relations: ['calls'] });
  expect([outgoing[0].target, incoming[0].source]).toEqual(['shop/store.py::Store.save', 'shop/cart.py::main']);
  expect(await shop.text('neighbors', { symbol: 'main', relations: ['cals'] })).toContain('did you mean calls?');
  expect(await shop.text('explain', { symbol: 'Store.save' })).toMatch(/Keeps an item\..*overridden by.*Disk\.save/s);
  const { nodes } = await shop.json('subgraph', { symbol: 'checkout', depth: 2 });
  expect(
    nodes
      .slice(0, 2)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['main', 'save']);
  expect(nodes.map(({ id }) => id)).toContain('shop/store.py::Disk.mount');
});

test('subgraph lifts a symbol that is asked about often', async () => {
  const { json, text } = await open(
    scratch({ 'a.py': 'def one(): pass\ndef two(): pass\ndef hub():\n    one()\n    two()\n' }),
  );
  const order = async () => (await json('subgraph', { symbol: 'hub' })).nodes.map(({ name }) => name);
  const [, last] = await order();
  await text('fetch', { symbols: [last] });
  expect((await order())[0]).toBe(last);
});

test('callers keeps the calls of a base class apart from those on other heirs, and fetch takes ranges of one file', async () => {
  const { text } = await toolsOn(`
// file: a.py
class Shelf:
    def put(self): pass
    def restock(self): self.put()
class Books(Shelf): pass
class Toys(Shelf): pass
def read(books: Books): books.put()
def play(toys: Toys): toys.put()
`);
  expect(await text('callers', { symbol: 'Books.put' })).toMatch(
    /on Books, 1 site\n.* read\n.*\nin Shelf, so on any heir, 1 site\n.*restock\n.*\n.*not known to be on Books, 1 site\n.* play/,
  );
  expect(await text('fetch', { symbols: ['a.py:1-1', '7-7'] })).toMatch(/1 class Shelf:\n.*\n7 def play/);
});

test('fetch heads a range with what holds all of it, takes a bare line, and says where a file ends', async () => {
  const { text } = await toolsOn(`
// file: lib/a.py
class Shelf:
    def put(self): pass
    def take(self): pass
def read(): pass
`);
  const fetched = (...symbols) => text('fetch', { symbols });
  expect(await fetched('a.py:2-2')).toMatch(/^Shelf.put /);
  expect(await fetched('a.py:2-3')).toMatch(/^Shelf {2}lib\/a.py:1-3\n2 /);
  expect(await fetched('a.py:3-90')).toMatch(/^lib\/a.py\n3 .*\n4 def read/);
  expect(await fetched('a.py:1-1', '4')).toContain('4 def read');
  expect(await fetched('Shelf.put', 'a.py:1-1,3-3,4')).toMatch(/\n2 .*\n1 .*\n3 .*\n4 def read/s);
  expect(await fetched('read', `a.py:1${',2'.repeat(60)}`)).toContain('1 to 50 names, not 62');
  expect(await fetched('a.py:1-1', '80-90')).toContain('"a.py:80-90": lib/a.py has lines 1 to 4');
});

test('fetch reads a file that has no symbols, but no secret', async () => {
  const { text } = await open(
    scratch({ 'a.py': 'def run(): pass\n', 'deploy/site.tmpl': 'one\ntwo\nthree\n', '.env': 'KEY=hunter2\n' }),
  );
  const fetched = (...symbols) => text('fetch', { symbols });
  expect(await fetched('deploy/site.tmpl')).toBe('deploy/site.tmpl\n1 one\n2 two\n3 three');
  expect(await fetched('deploy/site.tmpl:2-2')).toBe('deploy/site.tmpl\n2 two');
  expect(await fetched('run', 'deploy/site.tmpl:9-12')).toMatch(/deploy\/site.tmpl has lines 1 to \d/);
  expect(await fetched('run', '.env')).not.toContain('hunter2');
});
