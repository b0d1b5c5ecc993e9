import { mkdirSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { graphOf } from 'spangraph/testing';
import { describe, expect, test } from 'vitest';
import { commit, git, open, repository, scratch, write } from './support.js';

const caller = (name) => `from lib import target\ndef ${name}():\n    target()\n`;
const BASE = { 'lib.py': 'def target():\n    return 1 + 2\n', 'a.py': caller('first'), 'notes.bin': 'x' };

describe.each([true, false])('with watcher %s', (watcher) => {
  test('a write that finished before the call is in the answer', async () => {
    const root = repository(BASE);
    const { json } = await open(root, { isServer: true, settings: { watcher } });
    const callers = async () => (await json('callers', { symbol: 'target' })).sites.map(({ caller }) => caller);
    expect(await callers()).toEqual(['a.py::first']);

    const { atime, mtime } = statSync(join(root, 'a.py'));
    for (let round = 10; round < 30; round++) {
      // The same size and the same modification time.
      write(root, { 'a.py': caller(`run${round}`) });
      utimesSync(join(root, 'a.py'), atime, mtime);
      expect(await callers()).toEqual([`a.py::run${round}`]);
    }
    const steps = [
      [() => write(root, { 'new/deep/b.py': caller('b') }), ['a.py::run29', 'new/deep/b.py::b']],
      [() => rmSync(join(root, 'a.py')), ['new/deep/b.py::b']],
      [() => renameSync(join(root, 'new'), join(root, 'old')), ['old/deep/b.py::b']],
      [() => write(root, { 'old/deep/b.py': caller('c') }), ['old/deep/b.py::c']],
      [() => mkdirSync(join(root, 'empty')), ['old/deep/b.py::c']],
      [() => write(root, { 'empty/d.py': caller('d'), '.gitignore': 'old/\n' }), ['empty/d.py::d']],
      [() => git(root, 'add', '-f', 'old'), ['empty/d.py::d', 'old/deep/b.py::c']],
      [() => write(root, { 'old/deep/b.py': caller('e'), '.spangraphignore': 'empty\n' }), ['old/deep/b.py::e']],
      [() => git(root, 'reset', '-q', '--hard'), ['a.py::first']],
      [() => rmSync(join(root, '.spangraph'), { recursive: true }), ['a.py::first']],
      [() => write(root, { 'a.py': caller('last') }), ['a.py::last']],
    ];
    for (const [change, expected] of steps) {
      change();
      expect(await callers(), String(change)).toEqual(expected);
    }
  });

  test('watch updates the index without being asked', async () => {
    const root = repository(BASE);
    const { project } = await open(root, { isServer: true, settings: { watcher, watch: true, watchDebounce: 0.05 } });
    await project.sync();
    write(root, { 'a.py': caller('later') });
    await expect
      .poll(() => project.withStoredGraph((graph) => graph?.symbolById('a.py::later')?.name), { timeout: 30_000 })
      .toBe('later');
  });
});

test('freshness reports without updating, and prune drops only what is gone', async () => {
  const root = repository({ ...BASE, 'b.py': caller('b'), 'c.py': caller('c'), 'd.py': '', 'e.py': '' });
  const { json, text } = await open(root);
  expect((await json('freshness')).recommended_action).toBe('rebuild');
  await text('build');
  write(root, { 'a.py': `# a comment\n\n${caller('first')}`, 'more.bin': 'y' });
  commit(root);
  expect(await json('freshness')).toMatchObject({
    recommended_action: 'fresh',
    cosmetic_changes: ['a.py'],
    non_source_changes: ['more.bin'],
    age: expect.stringContaining('built 1 commit ago'),
  });
  write(root, { 'lib.py': 'def target():\n    return 1 - 2\n' });
  rmSync(join(root, 'b.py'));
  const changed = { recommended_action: 'update', structural_changes: ['lib.py'], phantom_files: ['b.py'] };
  expect(await json('freshness')).toMatchObject(changed);
  expect(await json('prune', { dry_run: true })).toMatchObject({ files: ['b.py'], nodes: 2 });
  expect(await json('freshness')).toMatchObject(changed);
  await text('prune');
  expect(await json('freshness')).toMatchObject({ structural_changes: ['lib.py'], phantom_files: [] });
  // The cosmetic edit still moved the span.
  expect((await json('node_details', { symbol: 'first' })).symbol.start_line).toBe(4);
  expect(await json('validate')).toMatchObject({ valid: true, dangling: [], duplicate: [] });
});

test.each([
  [
    'a.py',
    'if a:\n    b()\n    c("x y")\n',
    ['# note\nif a:  # why\n\n  b( )\n  c("x y")\n'],
    ['if a:\n    b()\nc("x y")\n', 'if a:\n    b()\n    c("x  y")\n'],
  ],
  [
    'a.ts',
    'f(a + 1, `x ${y}`);\n',
    ['/** Doc. */\nf(\n  a+1, // one\n  `x ${y}`\n);\n'],
    ['f(a - 1, `x ${y}`);\n', 'f(b + 1, `x ${y}`);\n', 'f(a + 1, `x  ${y}`);\n'],
  ],
  [
    'a.go',
    'package a\nfunc f() { g("a b") }\n',
    ['package a\n\n// Doc.\nfunc f() {\n\tg("a b")\n}\n'],
    ['package a\nfunc f() { g("ab") }\n'],
  ],
  [
    'A.java',
    'class A { int f() { return 1; } }',
    ['class A {\n  /* x */ int f() {\n    return 1;\n  }\n}'],
    ['class A { int f() { return 2; } }'],
  ],
  ['a.rs', 'fn f() { g(" a"); }', ['/// Doc.\nfn f() {\n    g(" a"); // x\n}'], ['fn f() { g("a"); }']],
  [
    'a.c',
    '#define A 1\nint f() { return A; }',
    ['#define A 1\n/* x */\nint f()\n{\n  return A;\n}'],
    ['#define A 2\nint f() { return A; }'],
  ],
  ['a.lua', 'function f() return "a" end', ['-- x\nfunction f()\n  return "a"\nend'], ['function f() return "a " end']],
])(
  'in %s, comments and layout are cosmetic and all else is structural',
  async (path, original, cosmetic, structural) => {
    const structure = async (text) => (await graphOf({ [path]: text })).file(path).structure;
    for (const text of cosmetic) expect(await structure(text), text).toBe(await structure(original));
    for (const text of structural) expect(await structure(text), text).not.toBe(await structure(original));
  },
);

test('files give the same symbols however they were saved', async () => {
  const source = '# café\ndef größe():\n    return "é"\n\ndef user():\n    größe()\n';
  const utf16 = Buffer.from(`\uFEFF${source}`, 'utf16le');
  const forms = {
    'bom.py': `\uFEFF${source}`,
    'crlf.py': source.replaceAll('\n', '\r\n'),
    'cr.py': source.replaceAll('\n', '\r'),
    'le.py': utf16,
    'be.py': Buffer.from(utf16).swap16(),
    'bare.py': utf16.subarray(2),
    'latin.py': Buffer.from(source, 'latin1'),
    '在庫 管理/UPPER.PY': source,
  };
  const { json } = await open(repository(forms));
  for (const path of Object.keys(forms)) {
    expect((await json('callers', { symbol: `${path}::größe` })).sites, path).toMatchObject([{ file: path, line: 6 }]);
    expect((await json('fetch', { symbols: [`${path}::größe`] })).results[0].source).toBe(
      '# café\ndef größe():\n    return "é"',
    );
  }
});

test('a file that is left out is named with its reason, and deep nesting costs only what is deep', async () => {
  const root = scratch({
    ...BASE,
    'binary.py': 'target()\0\0\0',
    'min.js': 'var a=1;'.repeat(4000),
    'large.py': 'x = 1\n'.repeat(60_000),
    'deep.py': `x = ${'(\n'.repeat(50_000)}1${')\n'.repeat(50_000)}\ndef after(): pass\n`,
    'sub/.gitignore': 'ignored.py\n',
    'sub/ignored.py': caller('ignored'),
  });
  symlinkSync(join(scratch({ 'secret.py': caller('secret') }), 'secret.py'), join(root, 'link.py'));
  const { json, text } = await open(root, { settings: { maxFileSize: 300_000 } });
  const { sites, gaps } = await json('callers', { symbol: 'target' });
  expect(sites).toHaveLength(1);
  expect(gaps).toBe('not indexed: binary.py (binary content)');
  const { skipped, partial } = await json('freshness');
  expect(Object.fromEntries(skipped.map(({ file, reason }) => [file, reason.split(/[:;]/)[0]]))).toEqual({
    'binary.py': 'binary content',
    'large.py': 'over 300000 bytes',
    'link.py': 'a symlink',
    'min.js': 'minified',
  });
  expect(partial).toMatchObject([{ file: 'deep.py', reason: expect.stringContaining('nests deeper') }]);
  expect(await text('skeleton', { target: 'deep.py' })).toContain('def after()');
});

test("a new worktree starts from its sibling's facts", async () => {
  const root = repository(BASE);
  await (await open(root)).project.sync();
  const other = join(scratch(), 'tree');
  git(root, 'worktree', 'add', '-q', other);
  write(other, { 'a.py': caller('theirs') });
  const { project, json } = await open(other);
  expect((await project.sync()).extracted).toEqual(['a.py']);
  expect((await json('callers', { symbol: 'target' })).sites).toMatchObject([{ caller: 'a.py::theirs' }]);
});

test('the graph at a git ref leaves the working tree and its index alone', async () => {
  const root = repository(BASE);
  write(root, { 'a.py': caller('second') });
  const { project } = await open(root);
  const names = (graph) => graph.symbolsIn('a.py').map(({ name }) => name);
  expect(await project.withGraph(names)).toEqual(['a.py', 'second']);
  expect(await project.withGraphAt('HEAD', names)).toEqual(['a.py', 'first']);
  expect(await project.withStoredGraph(names)).toEqual(['a.py', 'second']);
});
