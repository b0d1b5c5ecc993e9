import { definePlugin } from 'spangraph/plugin';
import { toolsOn } from 'spangraph/testing';
import { defineTool, flowService } from 'spangraph/tool';
import { expect, test } from 'vitest';

const SHOP = `
// file: package.json
{ "dependencies": { "express": "5" } }
// file: web/basket.ts
export function removeCoupon(id: string) {
  return fetch(\`/api/coupons/\${id}\`, { method: 'DELETE' });
}
// file: server/routes.ts
import express from 'express';
import { revoke } from './coupons';
const app = express();
export function deleteCoupon(request, response) {
  revoke(request.params.id);
  response.end();
}
app.delete('/api/coupons/:id', deleteCoupon);
// file: server/coupons.ts
const redeemed = new Set<string>();
export function revoke(id: string) {
  if (redeemed.has(id)) throw new Error('This voucher was already spent');
}
// file: server/settings.ts
export const MAX_VOUCHERS = Number(process.env.SHOP_MAX_VOUCHERS);
// file: server/grant.ts
import { MAX_VOUCHERS } from './settings';
export function grant(held: number) {
  const receipt = String(Date.now());
  if (held >= MAX_VOUCHERS) {
    throw new Error('too many');
  }
  return receipt;
}
// file: web/wallet.ts
export function banner(limits, held) {
  if (held < limits.maxVouchers) return 'Get another';
}
// file: test/grant.test.ts
import { MAX_VOUCHERS } from '../server/settings';
test('has a limit', () => { expect(MAX_VOUCHERS).toBe(3); });
// file: server/weather.ts
export function forecast() { return 'rain'; }
`;

const CHAIN = ['removeCoupon', 'DELETE /api/coupons/{id}', 'deleteCoupon', 'revoke'];

test('a question, a URL, a name and a message each give the flow in running order, with its lines', async () => {
  const { json } = await toolsOn(SHOP);
  for (const query of [
    'what happens when a user removes a coupon',
    'DELETE https://shop.example/api/coupons/12',
    'deleteCoupon',
    'Error: This voucher was already spent',
  ]) {
    const { flow, source } = await json('explore', { query });
    const chain = flow.flatMap(({ id }) => CHAIN.filter((name) => id.endsWith(name)));
    expect(chain, query).toEqual(CHAIN);
    expect(JSON.stringify(source), query).toContain('redeemed.has(id)');
    expect(JSON.stringify(flow), query).not.toContain('forecast');
  }
});

test('a setting gives the lines that read it, its other spellings and its tests, and little else', async () => {
  const { text } = await toolsOn(SHOP);
  for (const query of ['where does MAX_VOUCHERS matter', 'SHOP_MAX_VOUCHERS']) {
    const answer = await text('explore', { query });
    expect(answer).toMatch(/#1 grant {2}server\/grant.ts:2-8 .*\n {2}4 if \(held >= MAX_VOUCHERS\) \{ {2}→ #2/);
    expect(answer).toContain('web/wallet.ts:2  if (held < limits.maxVouchers)');
    expect(answer).toContain('tests  test/grant.test.ts:2');
    expect(answer).not.toContain('Date.now');
  }
});

test('an answer keeps to its budget, counts the callers that it leaves out, and admits a miss', async () => {
  const callers = Array.from({ length: 40 }, (_, at) => `def job_${at}():\n    write_audit(${at})\n`);
  const { text, json } = await toolsOn(`// file: a.py\ndef write_audit(entry):\n    pass\n${callers.join('')}`);
  const answer = await text('explore', { query: 'write_audit', budget: 400 });
  const shown = answer.match(/^#\d+ job_/gm).length;
  expect(answer.length).toBeLessThanOrEqual(400 * 3.5);
  expect(answer).toContain(`(+${40 - shown} callers)`);
  expect((await json('explore', { query: 'write_audit', budget: 400 })).flow.length).toBeGreaterThan(1);
  expect(await text('explore', { query: 'zebra crossing' })).toContain('nothing matches');
  expect(await text('explore', { query: 'audit zebra crossing pelican' })).toContain('weak match');
  expect(await text('explore', { query: `write_audit\n${'word '.repeat(5000)}` })).toContain('only the first 20000');
});

test('every receiver of an event is a step, and the flow service gives the steps in order', async () => {
  const chain = defineTool({
    name: 'chain',
    title: 'Chain',
    description: 'Lists a flow',
    input: {},
    async run({ use }) {
      const steps = await (await use(flowService)).flowOf('refund');
      return { steps: steps.map(({ symbol, arrival, lines }) => [arrival?.from.name, symbol.name, lines.length > 0]) };
    },
  });
  const source = `
// file: shop.py
from django.dispatch import Signal, receiver
refunded = Signal()
def refund(order):
    refunded.send(order)
@receiver(refunded)
def apologize(sender):
    print('sorry')
@receiver(refunded)
def restock(sender):
    print('back')
`;
  const { json } = await toolsOn(source, { plugins: [definePlugin({ name: 'mine', apiVersion: 1, tools: [chain] })] });
  expect((await json('chain', {})).steps).toEqual([
    [null, 'refund', true],
    ['refund', 'refunded', true],
    ['refunded', 'apologize', true],
    ['refunded', 'restock', true],
  ]);
});
