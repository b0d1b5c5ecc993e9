import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commit, git, open, repository, scratch, write } from './support.js';

function replace(root, path, from, to) {
  const text = readFileSync(join(root, path), 'utf8');
  expect(text).toContain(from);
  write(root, { [path]: text.replace(from, to) });
}

const places = (breaks) => breaks.map(({ file, line, kind }) => `${file}:${line} ${kind}`).sort();

const LIBRARY = `
# file: lib.py
def peek(stream):
    return stream.tell()

def same(a, b):
    return a == b

def spare():
    return 1
# file: app.py
from lib import peek, same, never_there

def send(stream):
    never_there()
    same(1)
    return peek(stream)

def redirect(a, b):
    return same(a, b)
# file: test_app.py
from app import redirect

def test_redirect():
    redirect(1, 2)
# file: test_spare.py
from lib import spare

def test_spare():
    spare()
# file: settings.unknown
one
`;

test('diff_context reports what an edit broke, and not what was broken before', async () => {
  const root = repository(LIBRARY);
  const { json, text } = await open(root);
  expect(await text('diff_context')).toBe('no changes against HEAD');
  replace(root, 'app.py', 'def send', '# A comment.\ndef send');
  expect(await text('diff_context')).toBe('only comments and layout changed against HEAD, in 1 file');

  replace(root, 'lib.py', 'def peek(', 'def look(');
  git(root, 'add', 'lib.py');
  replace(root, 'lib.py', 'same(a, b)', 'same(a, b, strict)');
  write(root, { 'new.py': 'def fresh(): pass\n', 'settings.unknown': 'two\n' });
  const answer = await json('diff_context');
  expect(places(answer.breaks)).toEqual(
    expect.arrayContaining(['app.py:1 missing', 'app.py:7 missing', 'app.py:10 arguments']),
  );
  expect(JSON.stringify([answer.breaks, answer.may_break])).not.toContain('never_there');
  expect(answer.changed.map(({ id, status }) => `${id} ${status}`)).toEqual([
    'lib.py::look renamed',
    'lib.py::same modified',
    'new.py::fresh added',
  ]);
  expect(answer.commands).toEqual(['pytest test_app.py']);
  expect(answer.not_checked).toContain('uses of settings.unknown');
  expect(await text('diff_context')).toContain(
    'BREAKS  peek, renamed to look  lib.py:1\n  imports  app.py:1\n  calls  app.py:7',
  );
  expect(places((await json('diff_context', { staged: true })).breaks)).toEqual([
    'app.py:1 missing',
    'app.py:6 missing',
  ]);

  git(root, 'reset', '-q', '--hard');
  replace(root, 'lib.py', 'a == b', 'a is b');
  const { broken, users } = await json('diff_context');
  expect([broken, users.map(({ id }) => id)]).toEqual([0, ['app.py::send', 'app.py::redirect']]);
  rmSync(join(root, 'lib.py'));
  const removal = await json('diff_context');
  expect(places(removal.breaks)).toEqual(expect.arrayContaining(['app.py:1 missing', 'test_spare.py:1 missing']));
});

test('it finds implementers, overrides and conversions that a changed interface leaves behind', async () => {
  const root = repository(`
// file: Shape.java
interface Shape {
  int area();
  int sides();
}
// file: Square.java
class Square implements Shape {
  public int area() { return 1; }
  @Override public int sides() { return 4; }
}
// file: Runner.java
class Runner {
  void run(String name) {}
  void run(Square square) {}
  void go() { run("a"); }
}
// file: Partial.java
abstract class Partial implements Shape {}
// file: go.mod
module shop
// file: shop.go
package shop
type Sink interface {
	Put(text string)
}
type File struct{}
func (File) Put(text string) {}
func drain(sink Sink) {}
func report(problem error) {}
func Run(problem error) {
	drain(File{})
	report(problem)
}
// file: port.ts
export interface Port {
  open(): void;
}
export class Serial implements Port { open() {} }
`);
  replace(root, 'Shape.java', 'int sides();', 'String name();\n  default int id() { return 0; }');
  replace(root, 'shop.go', '\tPut(text string)', '\tPut(text string); Close()');
  replace(root, 'shop.go', 'report(problem error)', 'report(level int, problem error)');
  replace(root, 'Runner.java', 'void run(String name) {}', '');
  replace(root, 'port.ts', 'open(): void;', 'open(): void; flush?(): void;');
  const { breaks } = await (await open(root)).json('diff_context');
  expect(places(breaks)).toEqual([
    'Runner.java:4 arguments',
    'Square.java:1 unimplemented',
    'Square.java:3 override',
    'shop.go:10 unimplemented',
    'shop.go:11 arguments',
  ]);
});

test('diff reads two refs, with renames and cosmetic changes, whatever the working tree holds', async () => {
  const root = repository(`${LIBRARY}# file: shapes.py\nclass Box:\n    def area(self): return 1\n`);
  git(root, 'mv', 'test_spare.py', 'test_extra.py');
  replace(root, 'app.py', 'def send', '# A comment.\ndef send');
  replace(root, 'shapes.py', 'Box', 'Crate');
  replace(root, 'lib.py', 'def spare():\n    return 1\n', '');
  write(root, { 'extra.py': 'def spare():\n    return 1\n' });
  commit(root);
  write(root, { 'lib.py': 'unsaved = 1\n' });
  const { json } = await open(root);
  const answer = await json('diff');
  expect(answer.files.map(({ file, status }) => `${file} ${status}`)).toEqual([
    'extra.py added',
    'lib.py modified',
    'shapes.py modified',
    'test_extra.py renamed',
  ]);
  expect(answer.symbols.map(({ id, status, was }) => `${was} ${status} ${id}`)).toEqual([
    'lib.py::spare moved extra.py::spare',
    'shapes.py::Box renamed shapes.py::Crate',
  ]);
  expect(answer.cosmetic).toEqual(['app.py']);
  expect(await json('diff', { base: 'HEAD~1..HEAD' })).toEqual(answer);
  expect(readFileSync(join(root, 'lib.py'), 'utf8')).toBe('unsaved = 1\n');
});

test('every state of git works or gets a clear message', async () => {
  const bare = scratch({ 'a.py': 'def f(): pass\n' });
  const outside = await open(bare);
  for (const tool of ['diff_context', 'diff', 'triage'])
    expect(await outside.text(tool)).toContain('not in a git repository');
  git(bare, 'init', '-q');
  for (const tool of ['diff_context', 'diff', 'triage']) expect(await outside.text(tool)).toContain('no commits yet');

  const root = repository({ 'a.py': 'def f(): return 0\n' });
  git(root, 'checkout', '-qb', 'side');
  write(root, { 'a.py': 'def f(): return 1\n' });
  commit(root);
  git(root, 'checkout', '-q', 'main');
  write(root, { 'a.py': 'def f(): return 2\n', 'later.py': 'def g(): pass\n' });
  commit(root);
  const { text, json } = await open(root);
  expect(await text('diff_context', { base: 'nowhere' })).toContain('git does not know "nowhere"');
  expect(await text('diff', { head: '--output=x' })).toContain('is not a git ref');
  expect(await text('triage', { branches: ['-x'] })).toContain('is not a git ref');

  git(root, 'checkout', '-q', '--detach', 'side');
  expect((await json('diff_context', { base: 'main' })).files).toEqual([
    { file: 'a.py', status: 'modified', cosmetic: false },
  ]);
  expect(() => git(root, 'merge', 'main')).toThrow();
  expect(await text('diff_context')).toContain('a merge is in progress');
  expect((await json('diff_context', { staged: true })).files).toMatchObject([{ file: 'later.py' }]);

  const shallow = scratch();
  git(shallow, 'clone', '-q', '--depth=1', '--branch=main', `file://${root}`, '.');
  const clone = await open(shallow);
  expect(await clone.text('diff_context')).toBe('no changes against HEAD');
  expect(await clone.text('diff')).toContain('git fetch --deepen');
  expect(await clone.text('diff_context', { base: 'HEAD~1' })).toContain('git fetch --unshallow');
});

test('it names the routes that a change reaches, and the clients of a route that is gone', async () => {
  const root = repository(`
# file: app.py
from flask import Flask
app = Flask(__name__)
def price(): return 1
@app.get("/price")
def show(): return price()
# file: client.py
import requests
def ask(): return requests.get("/price")
`);
  const { json } = await open(root);
  replace(root, 'app.py', 'return 1', 'return 2');
  expect((await json('diff_context')).routes).toMatchObject([{ name: 'GET /price' }]);
  replace(root, 'app.py', '/price', '/cost');
  expect((await json('diff_context')).breaks).toMatchObject([{ file: 'client.py', line: 2 }]);
});

test('an override that cannot take a new required argument breaks, where extra arguments are an error', async () => {
  const root = repository({
    'a.py': 'class Base:\n    def close(self): ...\nclass File(Base):\n    def close(self): ...\n',
    'a.ts': 'export class Base {\n  close() {}\n}\nexport class File extends Base {\n  close(): void {}\n}\n',
  });
  replace(root, 'a.py', 'close(self)', 'close(self, force)');
  replace(root, 'a.ts', 'close() {}', 'close(force: boolean) {}');
  const answer = await (await open(root)).json('diff_context');
  expect(places(answer.breaks)).toEqual(['a.py:4 override']);
  expect(places(answer.may_break)).toEqual(['a.ts:5 override']);
});

test('an override is judged by its parameters, not by the text of its signature', async () => {
  const root = repository({
    'a.py': `
class Base:
    def join(self, items): pass
    def save(self, *, force): pass
class Csv(Base):
    def join(self, items): pass
    def save(self, *, force): pass
`,
  });
  const { json } = await open(root);
  replace(root, 'a.py', '(Base):\n    def join(self, items)', '(Base):\n    def join(self, items, sep=",", end=")")');
  expect(await json('diff_context')).toMatchObject({ breaks: [], may_break: [] });
  replace(root, 'a.py', '*, force', '*, overwrite');
  expect(places((await json('diff_context')).breaks)).toEqual(['a.py:7 override']);
});
