import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { driverOf, lacksChromium, launchChromium, serving } from './browser.js';
import { cli, open, repository, scratch, write } from './support.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('\n');
const STORE = `export function saveOrder(db) {\n  audit();\n  return db.query('INSERT INTO orders (id) VALUES (1)');\n}
export function audit() { return stamp(); }\nexport function stamp() {}\n`;
const FILES = {
  'web/package.json': '{ "name": "web" }',
  'web/checkout.js': `export function submitOrder() {\n  return fetch('/api/orders', { method: 'POST' });\n}\n`,
  'web/cart.js': `import { submitOrder } from './checkout.js';\n${times(8, (n) => `export const step${n} = () => submitOrder();`)}`,
  'api/package.json': '{ "name": "api" }',
  'api/routes/orders.js': `import express from 'express';\nimport { saveOrder } from '../store/orders.js';
const app = express();\nexport function createOrder(request) {\n  return saveOrder(request.db);\n}
app.post('/api/orders', createOrder);\n`,
  'api/store/orders.js': STORE,
  'api/store/reports.js': `import { audit } from './orders.js';
${times(50, (n) => `export function reportOnEverythingThatWasSoldInRegion${n}() { audit(); }`)}
export function long() {\n${times(400, (n) => `  console.log(${n});`)}\n  audit();\n${times(400, () => '  // done')}\n}\n`,
  'api/schema.sql': 'CREATE TABLE orders (id INTEGER);\n',
  'api/test/orders.test.js': `import { audit } from '../store/orders.js';\ntest('audits', () => audit());\n`,
  'CHANGELOG.md': times(300, (n) => `## Release ${n}\n\nSmall mends.\n`),
};
const [SUBMIT, SAVE, AUDIT] = [
  'web/checkout.js::submitOrder',
  'api/store/orders.js::saveOrder',
  'api/store/orders.js::audit',
];
const ORDER_FLOW = ['submitOrder', 'POST /api/orders', 'createOrder', 'saveOrder'];

const root = repository(FILES);

test('a flow is exported as a sequence diagram', () => {
  const { stdout } = cli(root, 'export', '--format', 'mermaid', '--symbol', SUBMIT, '--to', SAVE);
  expect(stdout).toMatch(/^sequenceDiagram\n {2}participant l0 as web\n {2}participant l1 as route\n/);
  expect(stdout).toContain('l2->>l3: saveOrder (orders.js#58;1)');
});

test('overview leads with the parts, the routes and the tables, and documents size no part', async () => {
  const { text, json } = await open(root);
  expect(await text('overview')).toMatch(/subsystems[\s\S]*\n1 route {2}\/api\/orders\n1 table {2}orders\nlines by/);
  const { communities } = await json('communities');
  expect(communities.filter(({ attached_size }) => attached_size > 300)).toMatchObject([
    { name: expect.stringMatching(/^(api|web)/) },
  ]);
  expect(communities.filter(({ size }) => size > 100)).toEqual([]);
});

describe.skipIf(lacksChromium)('in Chromium, which must be on PATH', () => {
  let browser: Browser;
  let server: Awaited<ReturnType<typeof serving>>;

  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(), serving(['view', root])]);
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  describe.each([390, 800, 1280])('%i pixels wide', (width) => {
    let page: Page;
    let ui: ReturnType<typeof driverOf>;
    const problems = [];

    const visit = (state) => page.goto(`${server.url}#${new URLSearchParams(state)}`).then(ui.settled);
    const texts = (selector) => page.locator(selector).allTextContents();
    async function expectOnScreen(selector) {
      const { x, width: own } = await page.locator(selector).first().boundingBox();
      expect([x >= 0, x + own <= width]).toEqual([true, true]);
    }

    beforeAll(async () => {
      page = await browser.newPage({ viewport: { width, height: 700 } });
      page.on('pageerror', (error) => problems.push(error.message));
      ui = driverOf(page);
    });
    afterAll(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });

    test('subsystems are code, and keep their links, colours and places while the picture follows an edit', async () => {
      await visit({});
      const before = (await ui.drawn()).nodes;
      expect(before.map(({ label }) => label.split(/[/:]/)[0])).toEqual(expect.arrayContaining(['api', 'web']));
      expect(before.reduce((sum, { size }) => sum + size, 0)).toBeLessThan(100);

      write(root, { 'api/store/orders.js': `${STORE}export function probe() { return stamp(); }\n` });
      const sizeOf = (nodes) => nodes.reduce((sum, { size }) => sum + size, 0);
      await expect.poll(async () => sizeOf((await ui.drawn()).nodes), { timeout: 60_000 }).toBe(sizeOf(before) + 1);
      const looks = (nodes) => nodes.map(({ id, community, fill, place }) => [id, community, fill, place]).sort();
      expect(looks((await ui.drawn()).nodes)).toEqual(looks(before));
      write(root, { 'api/store/orders.js': STORE });
      await page.reload();
      await visit({ view: 'files', within: before[0].id });
      expect(await page.textContent('#trail > :last-child')).toBe(before[0].label);
    });

    test('a flow starts from a route, a question or a path, in lanes, with its lines', async () => {
      await ui.click('#levels >> text=Flows');
      await ui.click('#panel >> text=POST /api/orders');
      expect(await texts('#steps .name')).toEqual(expect.arrayContaining(ORDER_FLOW));
      await page.fill('#question', 'what happens when an order is submitted');
      await ui.press('Enter');
      expect(await page.textContent('#steps')).toContain("fetch('/api/orders'");

      await visit({ view: 'path', symbol: SUBMIT, to: SAVE });
      await ui.click('#banner >> text=As a flow');
      expect(await texts('#steps .name')).toEqual(ORDER_FLOW);
      expect(await page.locator('.lane').evaluateAll((all) => all.map(({ title }) => title))).toEqual([
        'web',
        'route',
        'api/routes',
        'api/store',
      ]);
      await expectOnScreen('#steps pre');
      await ui.click('#steps .name >> text=createOrder');
      expect(await texts('#panel mark')).toEqual(['  return saveOrder(request.db);\n']);
    });

    test("lists and source open in full, a caller's source opens at the call, and arrows scroll it", async () => {
      await visit({ view: 'neighbours', symbol: AUDIT, selected: AUDIT });
      expect(await texts('#panel h2')).toEqual(['Used by · 12 of 53', 'Uses · 1']);
      expect(await page.textContent('#status')).toContain('29 of 54 neighbours');
      await ui.click('text=Show all 53');
      await ui.click('#panel .row >> text=long');
      expect(await texts('#panel mark')).toEqual(['audit();\n']);
      const [box, mark] = await Promise.all(['pre', 'mark'].map((tag) => page.locator(`#panel ${tag}`).boundingBox()));
      expect([mark.y > box.y, mark.y < box.y + box.height]).toEqual([true, true]);
      await ui.click('text=Show 503 more lines');
      expect(await page.locator('#panel [data-line]').count()).toBe(803);

      const scrolled = () => page.locator('#panel pre').evaluate(({ scrollTop }) => scrollTop);
      const [top, { selected }] = [await scrolled(), ui.state()];
      await page.focus('#panel pre');
      await ui.press('ArrowDown');
      await expect.poll(scrolled, { timeout: 20_000 }).toBeGreaterThan(top);
      expect(ui.state().selected).toBe(selected);
    });

    test('counts agree, and highlighted nodes are drawn first or counted', async () => {
      await visit({});
      const [{ id, size }] = (await ui.drawn()).nodes.toSorted((a, b) => b.size - a.size);
      await visit({ view: 'symbols', within: id, selected: id, limit: 200 });
      expect(await page.textContent('#status')).toMatch(new RegExp(`^${size} symbols`));
      expect(await texts('#panel h2')).toContain(`Symbols · 12 of ${size}`);
      await ui.press('Escape');
      expect(await texts('#panel h2')).toContain(`In view · ${size}`);

      const path = { view: 'symbols', highlight: 'path', symbol: SUBMIT, to: SAVE };
      await visit({ ...path, limit: 5 });
      expect((await ui.drawn()).nodes.filter(({ highlighted }) => highlighted)).toHaveLength(4);
      await visit({ ...path, limit: 2 });
      expect(await page.textContent('#status')).toContain('2 of 4 highlighted');
    });

    test('menus and results stay on the screen, and labels legible', async () => {
      await visit({ view: 'impact', symbol: AUDIT });
      expect((await ui.drawn()).labelHeight).toBeGreaterThanOrEqual(10);
      await page.click('#filters summary');
      await expectOnScreen('#facets');
      await ui.press('Escape');
      await ui.type('reports.js region7');
      expect(await texts('#results .name')).toEqual(['reportOnEverythingThatWasSoldInRegion7']);
      await expectOnScreen('#results');
      expect(await page.locator('#results .name').evaluate((name) => name.scrollWidth <= name.clientWidth)).toBe(true);
      await ui.press('Enter');
    });

    test('search takes an id, Expand keeps callers left and callees right, and Back keeps the theme', async () => {
      await ui.searchFor(SAVE);
      expect(ui.state().symbol).toBe(SAVE);
      await visit({ view: 'neighbours', symbol: SAVE, selected: AUDIT });
      await ui.press('e', 't');
      const { nodes } = await ui.drawn();
      const across = (name) => nodes.find(({ label }) => label.startsWith(name)).x;
      const order = ['createOrder', 'report', 'audit', 'stamp'];
      expect(order.toSorted((a, b) => across(a) - across(b))).toEqual(order);
      await page.goBack();
      expect((await ui.drawn()).nodes.map(({ label }) => label)).not.toContain('stamp');
      expect(await page.getAttribute('html', 'data-theme')).toBe('dark');
    });
  });

  test('serve --graph-ui takes its key as a password, and a large graph catches up by itself', async () => {
    const constants = (file) => [`pkg/values${file}.py`, times(1000, (n) => `V${n} = 1`)];
    const large = scratch({
      ...Object.fromEntries(Array.from({ length: 31 }, (_, file) => constants(file))),
      'pkg/core.py': 'def first():\n    pass\n',
    });
    const args = ['serve', large, '--transport', 'streamable-http', '--graph-ui'];
    const { url, stop } = await serving(args, { SPANGRAPH_API_KEY: 'open sesame' });
    const page = await browser.newPage({ httpCredentials: { username: 'any', password: 'open sesame' } });
    try {
      expect((await fetch(url)).status).toBe(401);
      const ui = driverOf(page);
      await page.goto(`${url}#view=neighbours&symbol=pkg/core.py::first`);
      expect((await ui.drawn()).ids).toEqual(['pkg/core.py::first']);
      write(large, { 'pkg/core.py': 'def first():\n    pass\ndef second():\n    first()\n' });
      await page.waitForSelector('#status >> text=catching up');
      await expect.poll(async () => (await ui.drawn()).ids, { timeout: 90_000 }).toContain('pkg/core.py::second');
    } finally {
      await Promise.all([page.close(), stop()]);
    }
  });
});
