import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { open, scratch, write } from './support.js';

const sender = (prefix) => `
    ${prefix}def send_single(self, request: Request):
        """Sends one request over the wire, without following any redirect."""
        transport = self.transport_for(request.url)
        started = monotonic_clock()
        with error_context(request):
            response = ${prefix && 'await '}transport.handle(request)
        response.elapsed = monotonic_clock() - started
        logger.info("finished", response.status_code, response.reason_phrase)
        return response
`;

const checksum = (name) => `
def ${name}(payload, modulus):
    """Folds every byte of a payload into two running sums, as Fletcher described."""
    lower, upper = initial_seed, initial_seed
    for octet in payload.encode("latin"):
        lower = (lower + octet) % modulus
        upper = (upper + lower) % modulus
    return upper << shift_width | lower
`;

const FILES = `
# file: net/models.py
class Request:
    pass

def error_context(request):
    return request

class CookieJar:
    def __init__(self):
        self.cookies = {}

    def extract_cookies(self, response):
        """Loads the Set-Cookie headers of a response."""
        self.cookies.update(response.headers)
# file: net/client.py
from net.models import CookieJar, Request, error_context

def same_origin(a, b):
    return a.host == b.host

class Client:
    def send(self, request: Request):
        CookieJar().extract_cookies(self.send_single(request))
        return self.follow(request)

    def follow(self, request):
        return self.redirect_headers(request, request.url)

    def redirect_headers(self, request, url):
        headers = dict(request.headers)
        if not same_origin(url, request.url):
            # Strip Authorization when leaving the origin.
            headers.pop("Authorization", None)
        return headers
${sender('')}
class AsyncClient:${sender('async ')}
# file: net/sums.py
${checksum('fletcher')}${checksum('fletcher_legacy')}
def either(payload):
    return fletcher(payload, 255) or fletcher_legacy(payload, 251)
# file: tests/test_client.py
from net.client import Client

def test_authorization_is_stripped_on_redirect():
    Client().send(None)
# file: vendor/jar.py
def extract_cookies(response):
    """Loads the Set-Cookie headers of a response."""
// file: web/text.ts
// 解析配置文件
export function load() {}
/** Größe ändern, café. */
export function resize() {}
export function parseHTTPDate() { return 'malformed timestamp'; }
export const g = 1;
`;

const shared = await open(scratch(FILES));
const names = async (query, more = {}, { json } = shared) =>
  (await json('search', { query, ...more })).results.map(({ id }) => id.split('::').at(-1));
const first = async (...args) => (await names(...args))[0];

test('search reads names, docs, comments, strings and paths, in any script', async () => {
  expect(await first('http date')).toBe('parseHTTPDate');
  expect(await first('parse_http_date')).toBe('parseHTTPDate');
  expect(await first('malformed timestamps')).toBe('parseHTTPDate');
  expect(await first('which headers survive a redirect')).toBe('Client.redirect_headers');
  expect(await first('配置')).toBe('load');
  expect(await first('CAFE größe')).toBe('resize');
  expect(await first('g')).toBe('g');
  expect(await first('AsyncClient.send_single')).toBe('AsyncClient.send_single');
  expect(await first('web')).toBe('web/text.ts');
  expect(await names('etcher_leg')).toEqual(['fletcher_legacy']);
});

test('tests, vendored and generated code rank below source unless the query asks for them', async () => {
  const same = 'def parse(text):\n    return "walrus"\n';
  const files = { 'a.py': `# Generated. Do not edit.\n${same}`, 'test_b.py': same, 'vendor/c.py': same, 'z.py': same };
  const { json } = await open(scratch(files));
  const order = async (query) => (await json('search', { query, kind: 'function' })).results.map(({ file }) => file);
  expect((await order('walrus')).slice(0, 2)).toEqual(['z.py', 'test_b.py']);
  expect((await order('walrus in a test'))[0]).toBe('test_b.py');
  expect((await order('walrus, vendor'))[0]).toBe('vendor/c.py');
});

test('documents rank below code, and a changelog below those, unless the query asks for them', async () => {
  const prose = '# Walrus\n\nThe walrus is parsed.\n';
  const { json } = await open(scratch({ 'CHANGES.md': prose, 'notes.md': prose, 'z.py': 'def parse(walrus): pass\n' }));
  const order = async (query) => [...new Set((await json('search', { query })).results.map(({ file }) => file))];
  expect(await order('how is the walrus parsed')).toEqual(['z.py', 'notes.md', 'CHANGES.md']);
  expect((await order('documentation of the walrus'))[0]).toBe('notes.md');
  expect((await order('walrus in the changelog'))[0]).toBe('CHANGES.md');
});

test('search filters, counts what it cut, and names a wrong filter', async () => {
  const { json, text } = shared;
  expect(await names('cookie', { kind: 'class' })).toEqual(['CookieJar']);
  expect(await names('extract cookies', { path: 'vendor/' })).toEqual(['extract_cookies']);
  expect(await names('load', { path: '*.ts' })).toEqual(['load']);
  const { results, truncated } = await json('search', { query: 'CookieJar', limit: 1 });
  expect(results).toMatchObject([
    { id: 'net/models.py::CookieJar', name: 'CookieJar', kind: 'class', file: 'net/models.py', start_line: 7 },
  ]);
  expect(truncated.results.total).toBeGreaterThan(1);
  expect(await text('search', { query: 'cookie', kind: 'klass' })).toMatch(/of kind klass; use one of .*class/);
  expect(await text('search', { query: 'cookie', path: 'nowhere' })).toMatch(/no indexed file matches path nowhere/);
  expect(await text('search', { query: '  ' })).toMatch(/blank/);
  expect(await text('search', { query: 'cookie', mode: 'semantic' })).toMatch(/^text search only: set semanticBackend/);
});

test('any query is just text', async () => {
  const syntax = fc.constantFrom('"', '*', 'NEAR(', 'AND', '-', ':', '^', '%', '\\', '\0', '\ud800', 'cookie', ' ');
  const piece = fc.oneof(syntax, fc.string({ unit: 'grapheme', maxLength: 3 }));
  const queries = fc.array(piece, { maxLength: 6 }).map((pieces) => `${pieces.join('')}?`);
  const isAnswered = async (query) => {
    for (const tool of ['search', 'locate'])
      expect(await shared.project.ask(tool, { query })).toMatchObject({ status: 'answered' });
  };
  await fc.assert(fc.asyncProperty(queries, isAnswered), { seed: 5, numRuns: 40 });
});

test('locate maps the best symbol, and admits a weak match', async () => {
  const { text, json } = shared;
  const answer = await text('locate', { query: 'where is authorization stripped' });
  expect(answer.split('\n').slice(0, 6)).toEqual([
    'Client.redirect_headers  net/client.py:14-19',
    '  17  # Strip Authorization when leaving the origin.',
    '  18  headers.pop("Authorization", None)',
    'called by  Client.follow:12',
    'calls  same_origin',
    'tests with its words  tests/test_client.py:3',
  ]);
  expect((await json('locate', { query: 'CookieJar' })).callers).toMatchObject([
    { caller: 'net/client.py::Client.send' },
  ]);
  expect(await text('locate', { query: 'kubernetes pod origin' })).toMatch(/^weak match: no file has kubernetes, pod;/);
  expect(await json('locate', { query: 'kubernetes' })).toMatchObject({ symbol: null });
});

test('twins are hidden links though they use the same things, but not if one caller leads to both', async () => {
  const { json } = shared;
  expect((await json('locate', { query: 'Client.send_single' })).hidden_links).toMatchObject([
    { id: 'net/client.py::AsyncClient.send_single', hops: null },
  ]);
  expect((await json('locate', { query: 'fletcher_legacy' })).hidden_links).toEqual([]);
  const { pairs } = await json('duplication_scan');
  expect(pairs.map(({ a, b }) => [a.id, b.id])).toEqual([
    ['net/client.py::Client.send_single', 'net/client.py::AsyncClient.send_single'],
  ]);
  expect((await json('duplication_scan', { path: 'web' })).pairs).toEqual([]);
});

test('query joins its seeds, and walks breadth or depth first', async () => {
  const edges = (sites) =>
    sites.map(({ source, target }) => [source, target].map((id) => id.split(/\.|::/).at(-1)).join(' '));
  const joined = await shared.json('query', { question: 'extract_cookies redirect_headers' });
  expect(edges(joined.joins)).toEqual(expect.arrayContaining(['send follow', 'follow redirect_headers']));

  const chain = 'def zebra():\n  a()\n  b()\ndef a():\n  c()\ndef b():\n  d()\ndef c(): pass\ndef d(): pass\n';
  const { json } = await open(scratch({ 'm.py': chain }));
  const walk = async (dfs) => edges((await json('query', { question: 'zebra', dfs })).around);
  expect(await walk(false)).toEqual(['zebra a', 'zebra b', 'a c', 'b d']);
  expect(await walk(true)).toEqual(['zebra a', 'a c', 'zebra b', 'b d']);
});

test("search follows edits, and finds link passes' nodes and summaries", async () => {
  const root = scratch({
    'a.py': 'def alpha():\n    return "walrus"\n',
    'b.py': 'def beta():\n    return "walrus"\n',
    'plugin.mjs': `export default { name: 'extra', apiVersion: 1,
      linkPasses: [{ name: 'ideas', run: () => ({ edges: [], nodes: [
        { id: 'idea:1', name: 'Backpressure', kind: 'concept', path: '', line: 0, doc: 'Slows a producer down' }] }) }],
      annotations: [{ name: 'summary', isSearchable: true, load: async (_, graph) => {
        const summary = 'Rings the ' + 'doorbel' + 'l';
        return { of: ({ name }) => (name === 'alpha' ? summary : undefined),
          searchable: () => graph.symbolsNamed('alpha').map((symbol) => [symbol, summary]) };
      } }] };`,
    '.spangraphignore': 'plugin.mjs\n',
  });
  const opened = await open(root, { settings: { plugins: [join(root, 'plugin.mjs')] } });
  expect(await names('walrus', {}, opened)).toEqual(['alpha', 'beta']);
  expect(await names('slow producers', {}, opened)).toEqual(['idea:1']);
  expect(await opened.text('locate', { query: 'doorbell' })).toBe('alpha  a.py:1-2\nRings the doorbell');
  write(root, { 'a.py': 'def alpha():\n    return "narwhal"\n' });
  rmSync(join(root, 'b.py'));
  expect(await names('walrus', {}, opened)).toEqual([]);
  expect(await names('narwhal', {}, opened)).toEqual(['alpha']);
});

test('a pasted issue finds the helper of the function that it names, and the methods of the type that it names', async () => {
  const opened = await open(
    scratch({
      'units.py':
        'def convert_to(amount):\n    return _scale(amount)\ndef _scale(x):\n    return x\ndef _idle(x):\n    return x\n',
      'boxes.py': 'class Bin:\n    def weigh(self): return "crate"\nclass Crate:\n    def weigh(self): return "bin"\n',
    }),
  );
  const found = await names('convert_to gives a wrong amount\nIt is off by one.', {}, opened);
  expect(found).toContain('_scale');
  expect(found).not.toContain('_idle');
  const { results } = await opened.json('search', { query: 'Crate does not weigh\nThe bin does.', kind: 'method' });
  expect(results[0].id).toBe('boxes.py::Crate.weigh');
});
