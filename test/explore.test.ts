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

const stepsIn = (answer) => [...answer.matchAll(/^#\d+ (\S+)/gm)].map(([, name]) => name);

test('a flow runs through the functions of a value, starts at its farthest caller, and shows a short body whole', async () => {
  const { text } = await toolsOn(`
// file: menu.ts
import { action } from 'actions';
export function archiveNote(note) {
  const before = note.state;
  note.state = 2;
  note.history = [before, note.state, 'what the note went through until now'];
  note.owner = undefined;
}
export const archiveAction = action({
  perform: (note) => archiveNote(note),
});
`);
  const answer = await text('explore', { query: 'what happens when a note is archived' });
  expect(stepsIn(answer)).toEqual(['archiveAction', 'archiveAction.perform', 'archiveNote']);
  for (const line of ['const before', 'note.history', 'note.owner']) expect(answer).toContain(line);
});

test('two words of the question that stand together in one function find it behind better matches', async () => {
  const rivals = Array.from(
    { length: 35 },
    (_, at) => `def invoice_reminder_${at}():\n    return 'invoice reminder'\n`,
  );
  const { text } = await toolsOn(`
// file: invoice_reminders.py
${rivals.join('')}
// file: post.py
def deliver(letter):
    if letter.done:
        return print('skipped, as it is fully settled')
${'    letter.fold()\n'.repeat(30)}
// file: NOTES.md
${'# Accounts\nOnce settled, they close fully.\n'.repeat(80)}
`);
  expect(await text('explore', { query: 'invoice reminder when fully settled' })).toContain('as it is fully settled');
});

test('the way to the best step comes before the other branches of its callers, and a rival match is named', async () => {
  const { text } = await toolsOn(`
// file: bin.py
def bin_page():
    peek_bin()
    purge_bin()
def peek_bin():
    send_order('peek')
def purge_bin():
    send_order('purge')
def send_order(kind):
    purge_bin_contents()
def purge_bin_contents():
    print('purge the contents of the bin')
// file: other.py
def purge_bin_contents_later():
    print('purge the contents of the bin')
`);
  const steps = stepsIn(await text('explore', { query: 'purge bin contents' }));
  expect(steps.slice(0, 4)).toEqual(['bin_page', 'purge_bin', 'send_order', 'purge_bin_contents']);
  expect(await text('explore', { query: 'purge bin contents', budget: 160 })).toContain(
    'other matches  purge_bin_contents_later other.py',
  );
});

test('a condition in a long body comes with what is done under it', async () => {
  const { text } = await toolsOn(`
// file: a.py
def sweep(path, stale_cache):
${'    path = path.parent\n'.repeat(40)}
    if stale_cache:
        try:
            path.unlink()
        except OSError:
            pass
`);
  const answer = await text('explore', { query: 'when is a stale cache dropped' });
  expect(answer).toContain('path.unlink()');
  expect(answer).not.toContain('path.parent');
});

test('a flow that runs out of room says where it goes on', async () => {
  const body = '    a = 1\n    b = 2\n    c = 3\n';
  const chain = Array.from({ length: 9 }, (_, at) => `def relay_${at}():\n${body}    relay_${at + 1}()\n`);
  const { text } = await toolsOn(`// file: a.py\n${chain.join('')}def send_parcel():\n${body}    relay_0()\n`);
  const answer = await text('explore', { query: 'how is a parcel sent', budget: 340 });
  expect(answer).toContain('goes on to  #3 → relay_2 a.py:11-15');
});

const BUS = `
// file: bus.ts
declare const outbox: any;
export function ship() { outbox.publish({ name: 'parcel.shipped' }); }
export function lose() { outbox.publish({ name: 'parcel.lost' }); }
// file: clerk.ts
function thank() { console.log('thanks'); }
function compensate() { console.log('sorry'); }
export function onParcel(event: { name: string }) {
  switch (event.name) {
    case 'parcel.shipped':
      return thank();
    case 'parcel.lost':
      return compensate();
  }
}
`;

test('a receiver of many events shows the branch of the one that is asked about', async () => {
  const { text } = await toolsOn(BUS);
  const answer = await text('explore', { query: 'what reacts when a parcel is lost' });
  expect(answer).toMatch(/event parcel.lost .*return compensate\(\)/s);
  expect(stepsIn(answer)).not.toContain('thank');
});

test('a question about origins searches for its subject alone, and lists the routes that can run it', async () => {
  const decoy = '// file: server/background.ts\nexport function backgroundJobsEndpoints() { return 1; }\n';
  const { text, json } = await toolsOn(SHOP + decoy);
  const query = 'Which endpoints or background jobs can end up revoking a voucher?';
  expect(await text('explore', { query })).not.toContain('backgroundJobsEndpoints');
  expect((await json('explore', { query })).entries).toEqual([
    { name: 'DELETE /api/coupons/{id}', file: 'server/routes.ts', line: 8 },
  ]);
  expect(await text('explore', { query: 'Which routes for coupons can fail?' })).toContain('deleteCoupon');
});

test('a switch that is only described is found under the word that code uses for it', async () => {
  const others = Array.from({ length: 30 }, (_, at) => `// file: room${at}.py\ndef seat(guests):\n    return guests\n`);
  const { text } = await toolsOn(`
// file: gate.py
def admit(config, guest):
    if config.disable_guests:
        raise PermissionError()
// file: page.py
def banner(config):
    return dict(closed=config.disable_guests)
${others.join('')}`);
  const answer = await text('explore', { query: 'Where does the option that turns off guests take effect?' });
  expect(stepsIn(answer).slice(0, 2).sort()).toEqual(['admit', 'banner']);
  expect(answer).toContain('if config.disable_guests:');
});

test('the function that sets up a route is no step of its flow', async () => {
  const { text } = await toolsOn(`
// file: package.json
{ "dependencies": { "express": "5" } }
// file: app.ts
import express from 'express';
function archiveOrder(request, response) { response.end(); }
export function start() {
  const app = express();
  app.post('/orders/archive', archiveOrder);
}
`);
  expect(stepsIn(await text('explore', { query: 'archiveOrder' }))).toEqual(['route', 'archiveOrder']);
});

test('a question about a constructor shows it, though it names the type', async () => {
  const { text } = await toolsOn(`
// file: a.rb
class TicketStub
  def print; end
  def initialize(seat)
    @seat = seat
  end
end
def sell() TicketStub.new(1) end
`);
  expect(await text('explore', { query: "add a parameter to TicketStub's constructor" })).toContain('def initialize');
});

test('a question may use another verb than the code does', async () => {
  const { text } = await toolsOn(`
// file: a.py
def show_invoice(invoice):
    return invoice
def destroy_invoice(invoice):
    del invoice
def register(form):
    return form
`);
  expect(stepsIn(await text('explore', { query: 'how is an invoice deleted' }))[0]).toBe('destroy_invoice');
  expect(stepsIn(await text('explore', { query: 'what happens when someone signs up' }))).toContain('register');
});

test('a variable leads to the field that it is read into, and to few of its translations', async () => {
  const locales = ['de', 'es', 'fr', 'it', 'nl'].map(
    (code) => `// file: locales/${code}.json\n{ "quietHours": "…" }\n`,
  );
  const { text } = await toolsOn(`
// file: config.js
export function load(env) {
  return { quietHours: env.SHOP_MAIL_QUIETHOURS };
}
export const quietHours = 8;
// file: mail.js
export function send(options) {
  if (options.quietHours) return;
}
${locales.join('')}`);
  expect(await text('explore', { query: 'SHOP_MAIL_QUIETHOURS' })).toContain('if (options.quietHours) return;');
  expect((await text('explore', { query: 'config.js::quietHours' })).match(/locales\//g)).toHaveLength(3);
});

test('a method that does the work itself leads on only to an override that the question points to', async () => {
  const { text } = await toolsOn(`
// file: a.py
def wipe(row): pass
class Shelf:
    def clear(self):
        wipe(self)
class Freezer(Shelf):
    def clear(self):
        print('thaw')
def clear_pantry(shelf: Shelf):
    shelf.clear()
`);
  expect(stepsIn(await text('explore', { query: 'clear_pantry' }))).not.toContain('Freezer.clear');
});
