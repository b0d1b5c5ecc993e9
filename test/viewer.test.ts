import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { driverOf, lacksChromium, launchChromium } from './browser.js';
import { CLI, cli, commit, env, open, repository, saveLabels, scratch, write } from './support.js';

const MARKUP = `</script><img src=x onerror="window.ran=1">'$&`;
const ODD_FILE = `shop/<img src=x onerror="window.ran=1">'&#.js`;
const LABEL = `<b onmouseover="window.ran=1">Shop</b> <!-- 'quoted' -->`;
const FILES = {
  'shop/cart.js': `import { price } from './price.js';
export class Cart {
  /** Adds up <i>everything</i>. */
  total() { return price(1) + price(2); }
}
export function checkout() { const cart = new Cart(); return cart.total(); }
export function guess(thing) { return thing.total(); }
`,
  'shop/price.js': 'export function price(item) { return tax(item); }\nexport function tax(item) { return item; }\n',
  [ODD_FILE]: `import { tax } from './price.js';\nexport class Odd {\n  ${JSON.stringify(MARKUP)}() { return tax(1); }\n}\n`,
  'mail/send.js': `import { render } from './render.js';\nexport function send() { return render(); }\n`,
  'mail/render.js': 'export function render() { return quote(); }\nexport function quote() {}\n',
  'test/cart.test.js': `import { checkout } from '../shop/cart.js';\ntest('pays', () => checkout());\n`,
};
const [TOTAL, CHECKOUT, PRICE, TAX] = [
  'cart.js::Cart.total',
  'cart.js::checkout',
  'price.js::price',
  'price.js::tax',
].map((id) => `shop/${id}`);

let root: string;
let server: ChildProcess;
let url: string;

// A command that blocks this thread may outlast an idle connection, so none is kept.
const ask = (question, query = {}) =>
  fetch(new URL(`/api/graph${question}?${new URLSearchParams(query)}`, url), { headers: { connection: 'close' } });
const answer = async (question, query) => (await ask(question, query)).json();
const idsIn = async (query) => (await answer('', query)).nodes.map(({ id }) => id);

beforeAll(async () => {
  root = repository(FILES);
  for (let round = 0; round < 4; round++) {
    const paths = ['shop/price.js', 'mail/send.js'];
    write(root, Object.fromEntries(paths.map((path) => [path, `${FILES[path]}// round ${round}\n`])));
    commit(root);
  }
  server = spawn(process.execPath, [CLI, 'view', root, '--port', '0'], { env, stdio: ['ignore', 'pipe', 'ignore'] });
  url = String((await once(server.stdout, 'data'))[0]).trim();
  const { item } = await answer('/details', { id: TOTAL });
  const { project } = await open(root);
  await project.withGraph((graph) => saveLabels(project, graph, { [item.community]: LABEL }));
});

afterAll(async () => {
  server.kill();
  expect((await once(server, 'exit'))[0]).toBe(0);
});

test('view listens on loopback, and refuses other hosts and bad questions in one line', async () => {
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/graph$/);
  expect((await fetch(new URL('/', url))).url).toBe(url);
  const [foreign] = await once(get(url, { headers: { host: 'rebound.example' } }), 'response');
  expect(foreign.resume().statusCode).toBe(403);
  expect((await fetch(url, { method: 'POST' })).status).toBe(405);
  expect((await ask('/constructor')).status).toBe(404);
  for (const [query, error] of [
    [{ limit: '0' }, 'limit must be a whole number from 1 to 5000'],
    [{ view: 'all' }, 'view must be one of'],
    [{ view: 'path', symbol: TAX }, 'path needs to=ID'],
    [{ within: '../outside.js' }, '../outside.js is not in the graph'],
    [{ within: '/community/99' }, 'that community is not in the graph'],
  ]) {
    const response = await ask('', query);
    expect([response.status, (await response.json()).error]).toEqual([400, expect.stringContaining(error)]);
  }
  expect(cli(root, 'view', '--port', new URL(url).port).stderr).toContain('the port is in use');
});

test('a scene holds what was asked for, within its limit', async () => {
  const limited = await answer('', { limit: 2 });
  expect([limited.nodes.length, limited.shown, limited.total]).toEqual([2, 2, 11]);

  const around = { view: 'neighbours', symbol: TOTAL };
  const { edges } = await answer('', around);
  expect(edges).toContainEqual({ source: TOTAL, target: PRICE, relation: 'calls', confidence: 'EXTRACTED', weight: 2 });
  expect(await idsIn(around)).toEqual([TOTAL, CHECKOUT, PRICE]);
  expect(await idsIn({ ...around, possible: 1 })).toContain('shop/cart.js::guess');
  expect(await idsIn({ ...around, hide: 'confidence:EXTRACTED' })).not.toContain(PRICE);
  expect(await idsIn({ ...around, hide: 'relation:calls' })).toEqual([TOTAL]);
  expect(await idsIn({ ...around, hide: 'kind:function' })).toEqual([TOTAL]);
  expect(await idsIn({ ...around, expand: PRICE })).toContain(TAX);

  const impact = { view: 'impact', symbol: TOTAL };
  expect(await idsIn(impact)).toEqual([TOTAL, CHECKOUT]);
  expect(await idsIn({ ...impact, tests: 1 })).toContain('test/cart.test.js::pays');
  const files = await answer('', { view: 'files', highlight: 'impact', symbol: TOTAL });
  expect(files.nodes.filter(({ highlighted }) => highlighted).map(({ id }) => id)).toEqual(['shop/cart.js']);

  expect(await idsIn({ view: 'path', symbol: CHECKOUT, to: TAX })).toEqual([CHECKOUT, TOTAL, PRICE, TAX]);
  expect((await answer('', { view: 'path', symbol: TAX, to: CHECKOUT })).highlight).toContain('ignoring direction');
  expect((await answer('', { view: 'path', symbol: TAX, to: 'mail/render.js::quote' })).highlight).toContain('no path');
});

test('users of a field are not users of the method that assigns it', async () => {
  write(root, {
    'door.py': 'class Door:\n  def open(self):\n    self.state = 1\n  def peek(self):\n    return self.state\n',
  });
  expect(await idsIn({ view: 'impact', symbol: 'door.py::Door.open' })).toEqual(['door.py::Door.open']);
});

test('an edit is in the next answer', async () => {
  write(root, { 'mail/render.js': `export function sign() { return quote(); }\n${FILES['mail/render.js']}` });
  const { text, lists } = await answer('/details', { id: 'mail/render.js::quote' });
  expect([text.startLine, text.source]).toEqual([3, ['export function quote() {}']]);
  expect(lists[0].items.map(({ label }) => label).sort()).toEqual(['render', 'sign']);
});

describe.skipIf(lacksChromium)('in Chromium, which must be on PATH', () => {
  let browser: Browser;
  let page: Page;
  let ui: ReturnType<typeof driverOf>;
  const problems = [];
  const requests = [];

  /** Goes down from the communities to the symbol that is named like markup, which must be text all the way. */
  async function drillDown() {
    expect((await ui.drawn()).nodes.map(({ level }) => level)).toContain('community');
    expect(await page.textContent('#panel')).toContain(LABEL);
    await ui.doubleClick(LABEL);
    await ui.doubleClick('shop/cart.js');
    expect((await ui.drawn()).ids).toContain(TOTAL);
    await ui.searchFor('odd onerror');
    expect(await page.textContent('h1')).toContain(MARKUP);
    expect(await page.textContent('#trail')).toContain(ODD_FILE);
    expect(await page.textContent('pre')).toContain(`${JSON.stringify(MARKUP)}() { return tax(1); }`);
    expect(await page.evaluate(() => [window.ran, document.querySelectorAll('img, b, i').length])).toEqual([
      undefined,
      0,
    ]);
  }

  beforeAll(async () => {
    browser = await launchChromium();
    page = await browser.newPage({ viewport: { width: 1100, height: 640 } });
    ui = driverOf(page);
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => ['error', 'warning'].includes(message.type()) && problems.push(message.text()));
    page.on('request', (request) => requests.push(request.url()));
  });
  afterAll(() => browser?.close());

  test('the page drills down, and names like markup stay text', async () => {
    await page.goto(url);
    await drillDown();
    expect(problems).toEqual([]);
    expect(requests.filter((one) => !one.startsWith(new URL(url).origin))).toEqual([]);
  });

  test('keys and filters change the view, and the URL brings it back', async () => {
    await ui.searchFor('cart.total');
    expect(await page.textContent('#panel')).toContain('Adds up <i>everything</i>.');
    await ui.press('ArrowRight', 'e');
    expect(ui.state()).toMatchObject({ selected: PRICE, expand: PRICE });
    const before = await ui.drawn();
    expect(before.ids).toContain(TAX);
    await ui.press('c', 't');
    const after = await ui.drawn();
    expect(after.nodes[0].fill).not.toBe(before.nodes[0].fill);
    await page.reload();
    expect((await ui.drawn()).nodes.map(({ id, fill }) => [id, fill])).toEqual(
      after.nodes.map(({ id, fill }) => [id, fill]),
    );
    expect(await page.getAttribute('html', 'data-theme')).toBe('dark');

    await ui.press('i');
    expect(await page.textContent('#banner')).toContain('Impact of price');
    await page.goBack();
    await ui.press('p');
    await ui.searchFor('tax');
    expect((await ui.drawn()).ids).toEqual([PRICE, TAX]);

    await page.click('#levels >> text=Files');
    expect((await ui.drawn()).dashed).toEqual([['mail/send.js', 'shop/price.js', 'dashed']]);
    await page.click('#filters summary');
    await page.uncheck('text=co_changes');
    expect((await ui.drawn()).dashed).toEqual([]);
    expect(problems).toEqual([]);
  });

  test('the html export is one file that does the same, with source only if asked', async () => {
    const [out, bare] = ['graph.html', 'bare.html'].map((name) => join(scratch(), name));
    expect(cli(root, 'export', '--format', 'html', '--out', bare).status).toBe(0);
    expect(readFileSync(bare, 'utf8')).not.toContain('return cart.total()');
    expect(cli(root, 'export', '--format', 'html', '--with-source', '--out', out).status).toBe(0);
    expect(readFileSync(out, 'utf8')).not.toContain('<img');
    await page.goto('about:blank');
    requests.length = 0;
    await page.goto(pathToFileURL(out).href);
    await drillDown();
    await ui.searchFor('checkout');
    await ui.press('w');
    expect(await page.locator('#steps .name').allTextContents()).toEqual(expect.arrayContaining(['checkout', 'tax']));
    expect(await page.textContent('#steps')).toContain('return price(1) + price(2)');
    expect(problems).toEqual([]);
    expect(requests).toEqual([pathToFileURL(out).href]);

    await page.goto(`${pathToFileURL(bare).href}#selected=${TOTAL}`);
    await ui.settled();
    expect(await page.textContent('#panel')).toContain('exported without source');
  });
});
