import { expect, test } from 'vitest';
import { open, scratch } from './support.js';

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
// file: server/weather.ts
export function forecast() { return 'rain'; }
`;

const CHAIN = ['removeCoupon', 'DELETE /api/coupons/{id}', 'deleteCoupon', 'revoke'];

test('a question, a URL, a name and a message each give the flow in running order, with its lines', async () => {
  const { json } = await open(scratch(SHOP));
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
