import { graphOf, outlineOf, toolsOn } from 'spangraph/testing';
import { expect, test } from 'vitest';
import { pdfOf } from './pdf.js';
import { open, scratch, write } from './support.js';

const CODE = {
  'shop/cart.py': `class Base:
    def clear(self): pass
class Cart(Base):
    max_items = 3
    def add_item(self): pass
    def total(self): pass
def checkout(): pass
def load_prices(): pass
`,
  'shop/stock.py': 'def load_prices(): pass\nclass Shop:\n    def checkout(self): pass\n',
  'tests/test_cart.py': 'class Cart: pass\ndef make_cart(): pass\n',
};

/** `line target` for each mention in the first of the files. */
async function mentions(documents: Record<string, string | Uint8Array>): Promise<string[]> {
  const graph = await graphOf({ ...documents, ...CODE });
  expect(graph.brokenReferences()).toEqual([]);
  const file = graph.file(Object.keys(documents)[0] as string);
  const sites = graph.sitesFrom(file as NonNullable<typeof file>, ['mentions']);
  return sites.map(({ line, target }) => `${line} ${target.id}`).sort();
}

test('each format gives sections with spans', async () => {
  const markdown =
    '---\ntitle: T\n---\n# Guide\n\n## The `Cart` [API](a.md)\n```sh\n# comment\n```\n\nSetext\n------\ntext\n# End\n';
  expect(await outlineOf('a.md', markdown)).toEqual([
    'section Guide 4-13',
    'section Guide.The Cart API 6-9',
    'section Guide.Setext 11-13',
    'section End 14-14',
  ]);
  const rst = '=====\nGuide\n=====\n\nUse\n===\n\ntext\n\n----\n\nMore\n====\n';
  for (const path of ['a.rst', 'a.txt']) {
    expect(await outlineOf(path, rst)).toEqual([
      'section Guide 1-13',
      'section Guide.Use 5-10',
      'section Guide.More 12-13',
    ]);
  }
  const html = '<h1>A &amp; <b>B</b></h1>\n<!-- <h2>No</h2> -->\n<h2>C</h2>\n<p>text</p>\n';
  expect(await outlineOf('a.html', html)).toEqual(['section A & B 1-4', 'section A & B.C 3-4']);
  const cue = (number: number, time: string) => `${number}\n${time},000 --> ${time},900\nwords\n\n`;
  const subtitles = cue(1, '00:00:01') + cue(2, '00:01:00') + cue(3, '00:02:30');
  expect(await outlineOf('a.srt', subtitles)).toEqual(['section 00:00:01 1-7', 'section 00:02:30 9-11']);
  expect(await outlineOf('a.pdf', pdfOf(['one', 'two']))).toEqual(['section page 1 1-1', 'section page 2 3-3']);
});

test('Markdown and HTML are read as their standards say', async () => {
  const markdown =
    '# One\n\n1. ```sh\n   # comment\n   ```\n\n<!--\n# Hidden\n-->\n> # Quoted\n\n# `__init__` &amp; more {#x}\n';
  expect(await outlineOf('a.md', markdown)).toEqual(['section One 1-10', 'section __init__ & more 12-12']);
  const html = '<h1 title="a>b">Caf&eacute;&#10;menu</h1>\n<script>"<h2>No</h2>"</script>\n<H2>Last';
  expect(await outlineOf('a.html', html)).toEqual(['section Café menu 1-3', 'section Café menu.Last 3-3']);
  const guide =
    '> See\n> [it][cart] and `Cart`.\n\n!!! note\n\n    `checkout.x` <a\n    href=shop/stock.py>\n\n[cart]: shop/cart.py\n';
  expect(await mentions({ 'a.md': guide })).toEqual(['2 shop/cart.py', '2 shop/cart.py::Cart', '6 shop/stock.py']);
  const graph = await graphOf({ 'deep.html': '<b>'.repeat(300_000) });
  expect(graph.file('deep.html')?.diagnostic).toContain('nests deeper');
});

test('UTF-16 and Windows-1252 give the result of UTF-8', async () => {
  const source = 'def cœur():\r\n    """5 € “net” café"""\r\n';
  const files = {
    'utf8.py': Buffer.from(source),
    'bom.py': Buffer.from(`\ufeff${source}`),
    'little.py': Buffer.from(`\ufeff${source}`, 'utf16le'),
    'big.py': Buffer.from(`\ufeff${source}`, 'utf16le').swap16(),
    'bare.py': Buffer.from(source, 'utf16le'),
    'windows.py': Buffer.from('def c\x9cur():\n    """5 \x80 \x93net\x94 caf\xe9"""\n', 'latin1'),
  };
  const { text } = await toolsOn(files);
  for (const path of Object.keys(files))
    expect(await text('fetch', { symbols: [`${path}::cœur`] })).toContain('5 € “net” café');
});

test('a mention is a name that can mean one thing only', async () => {
  const guide = `A \`Cart\`, and a Cart in prose.
\`Cart.clear()\` is inherited; add_item is no word.
\`shop.checkout\` and \`cart.load_prices\`
\`total\` \`max_items\` \`load_prices\` \`make_cart\` \`Cart.gone\` \`other.Cart\`
\`shop/stock.py\` [a](other.md#second-part) [b](../shop/cart.py#L3) [c](https://example.com/shop/cart.py) [d](no.md)
\`\`\`python
shop.Cart().add_item(); Cart
\`\`\`
`;
  expect(await mentions({ 'docs/guide.md': guide, 'docs/other.md': '# Second part\n' })).toEqual([
    '1 shop/cart.py::Cart',
    '2 shop/cart.py::Base.clear',
    '2 shop/cart.py::Cart.add_item',
    '3 shop/cart.py::checkout',
    '3 shop/cart.py::load_prices',
    '5 docs/other.md::Second part',
    '5 shop/cart.py',
    '5 shop/stock.py',
    '7 shop/cart.py::Cart',
  ]);
  const rst = ':meth:`~shop.Cart.total`\n:func:`checkout`\n:doc:`other`\n:ref:`see <part>`\n\n.. autoclass:: Cart\n';
  expect(await mentions({ 'a.rst': rst, 'other.rst': 'One\n===\n\n.. _part:\n\nTwo\n===\n' })).toEqual([
    '1 shop/cart.py::Cart.total',
    '2 shop/cart.py::checkout',
    '3 other.rst',
    '4 other.rst::Two',
    '6 shop/cart.py::Cart',
  ]);
  expect(await mentions({ 'a.html': '<code>Cart</code>' })).toEqual(['1 shop/cart.py::Cart']);
  expect(await mentions({ 'a.pdf': pdfOf(['Call Cart.total first']) })).toEqual(['1 shop/cart.py::Cart.total']);
});

test('a corrupt, encrypted, empty or huge PDF is skipped with its reason', async () => {
  const key = `<${'ab'.repeat(32)}>`;
  const graph = await graphOf({
    'corrupt.pdf': pdfOf(['text']).subarray(0, 40),
    'encrypted.pdf': pdfOf(
      ['text'],
      `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /O ${key} /U ${key} /P -4 >>`,
    ),
    'heavy.pdf': new Uint8Array(30_000_001),
    'long.pdf': pdfOf(Array(1001).fill('text')),
    'scan.pdf': pdfOf(['']),
  });
  expect(Object.fromEntries(graph.gaps().map(({ file, reason }) => [file.path, reason]))).toEqual({
    'corrupt.pdf': expect.stringContaining('corrupt PDF'),
    'encrypted.pdf': 'encrypted PDF: it needs a password',
    'heavy.pdf': 'over 30000000 bytes',
    'long.pdf': 'huge PDF: 1001 pages, and the limit is 1000',
    'scan.pdf': 'PDF without text, such as a scan',
  });
});

test('data files get a summary of their keys, and media are nodes', async () => {
  const expected = {
    'a.json': ['{ // why\n "name": "x", "scripts": {} }', 'JSON with keys name, scripts'],
    'b.json': ['[{"id": 1}]', 'JSON array of 1 item with keys id'],
    'a.yml': ['on: push\njobs:\n  test: {}\n', 'YAML with keys on, jobs'],
    'a.toml': ['a = 1\n[tool.x]\nb = 2\n', 'TOML with keys a, tool.x'],
    'a.xml': ['<project><a><b/></a><c/></project>', 'XML <project> with elements a, c'],
    'a.csv': ['id;"name; full"\n1;"x\ny"\n2;z\n', 'Table of 2 rows with columns id, name; full'],
    'b.yml': ['---\n{ "a b": 1 }\n---\nnote: "text\n  no: key"\nclé: 2\n', 'YAML with keys a b, note, clé'],
    'c.yml': [`a: 1\nb:\n${'- '.repeat(40_000)}`, 'YAML that starts with keys a, b'],
    'a.jsonl': ['# exported\n{"a": NaN, "b": 1}\n{}\n', 'JSON Lines of 2 records with keys a, b'],
    'b.toml': ['"a b" = """\n[no]\n"""\n  [real]\n', 'TOML with keys a b, real'],
    'c.toml': ['a = 1\nb = \n', 'TOML with an error in line 2'],
    'b.csv': ['sep=;\nid;name\n1;Al\n', 'Table of 1 row with columns id, name'],
    'c.csv': ['Sales;;\n;;\nid;net;tax\n1;3,5;0,5\n\n2;4,5;1,5\n;;\n', 'Table of 2 rows with columns id, net, tax'],
    'd.csv': ['', 'Table of 0 rows'],
    'a.png': ['', 'image/png'],
    'a.mp4': ['', 'video/mp4'],
  };
  const graph = await graphOf(Object.fromEntries(Object.entries(expected).map(([path, [text = '']]) => [path, text])));
  for (const [path, [, summary]] of Object.entries(expected)) expect(graph.symbolById(path)?.doc).toBe(summary);
  expect(graph.symbolById('a.csv')?.endLine).toBe(4);
});

test('secrets, lock files and rows stay out of search', async () => {
  const hidden = [
    '.env',
    '.env.local',
    'tls/server.key',
    'config/secrets.yml',
    'credentials.json',
    'package-lock.json',
  ];
  const { json, text } = await open(
    scratch({
      ...Object.fromEntries(hidden.map((path) => [path, 'zanzibar'])),
      'app.yml': 'db_password: zanzibar\nurl: postgres://me:zanzibar@db\nregion: timbuktu\n',
      'rows.csv': 'city\nzanzibar\n',
      'secrets.py': 'def rotate(): pass\n',
    }),
  );
  expect((await json('search', { query: 'zanzibar' })).results).toEqual([]);
  expect((await json('search', { query: 'timbuktu' })).results[0].file).toBe('app.yml');
  expect(await text('fetch', { symbols: [...hidden, 'rotate'] })).toMatch(/^(?!.*zanzibar).*def rotate/s);
});

test('explain and impact show docs and rationale, and follow edits', async () => {
  const root = scratch({
    'README.md': '# Paying\nCall `settle_up`.\n',
    'pay.py': `def settle_up():
    # WHY: the bank rounds down,
    # so we do too.
    note = " # NOTE: not a comment"
    return 1  # HACK(cents): until floats go
`,
  });
  const { json, text, project } = await open(root);
  await text('build', { code_only: true });
  expect(await project.withStoredGraph((graph) => graph?.files().map(({ path }) => path))).toEqual(['pay.py']);
  expect((await json('explain', { symbol: 'settle_up' })).rationale).toEqual([
    { line: 2, tag: 'WHY', text: 'the bank rounds down, so we do too.' },
    { line: 5, tag: 'HACK', text: 'until floats go' },
  ]);
  for (const tool of ['explain', 'impact'])
    expect(await text(tool, { symbol: 'settle_up' })).toMatch(/README\.md.*Paying/);
  write(root, { 'twin.py': 'def settle_up(): pass\n' });
  expect(await text('explain', { symbol: 'pay.py::settle_up' })).not.toContain('README');
});
