import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toolsOn } from 'spangraph/testing';
import plugin from './index.js';

const SOURCE = `
# file: prices.py
def round_price(amount): ...
def total(items): return round_price(sum(items))
# file: test_checkout.py
from prices import total
def test_total(): total([1])
# file: test_other.py
def test_other(): ...
`;

test('a topic leads to the tests that reach its code', async () => {
  const { json } = await toolsOn(SOURCE, { plugins: [plugin] });
  const { tests } = await json('tests_for', { topic: 'rounding' });
  assert.deepEqual(tests, ['test_checkout.py']);
});
