import { expect, test } from 'vitest';
import { open, scratch } from './support.js';

const filler = (index) => [`pkg/part${index}.py`, `def common():\n    return "item ${index} is ready"\n`];
const FILES = {
  ...Object.fromEntries(Array.from({ length: 300 }, (_, index) => filler(index))),
  'shop/cart.py': 'class Base:\n    def total(self):\n        return "the cart is empty"\n',
  'shop/gift.py': 'from shop.cart import Base\n\nclass Gift(Base):\n    pass\n',
  '.env': 'TOKEN="the cart is empty"\n',
};

test('before a large project has an index, a few files answer, and the answer says what is missing', async () => {
  const { project, json } = await open(scratch(FILES));
  const outline = await json('skeleton', { target: 'cart.py' });
  expect(outline.symbols.map(({ name }) => name)).toEqual(['cart.py', 'Base', 'total']);
  expect(outline.caveats).toMatch(/no index yet.*only 1 file of 302 parsed.*links are missing/);
  expect((await json('fetch', { symbols: ['Base.total'] })).results).toMatchObject([{ first_line: 2 }]);

  const rare = await json('search', { query: 'cart is empty', mode: 'text' });
  expect(rare).toMatchObject({ results: [{ name: 'total' }], caveats: expect.stringContaining('only 1 file') });
  expect((await json('search', { query: 'is ready', mode: 'text' })).caveats).toContain('incomplete');
  expect(await project.withStoredGraph((graph) => graph)).toBeUndefined();

  // What a sample cannot settle waits for the whole index, and from then on all answers come from that.
  const inherited = await json('fetch', { symbols: ['Gift.total'] });
  expect(inherited.results).toMatchObject([{ file: 'shop/cart.py' }]);
  expect((await json('skeleton', { target: 'cart.py' })).caveats).toBeUndefined();
});
