import { expect, test } from 'vitest';
import { commit, git, open, repository, scratch, write } from './support.js';

const SHOP = `
// file: package.json
{ "devDependencies": { "vitest": "4" } }
// file: src/store.ts
export interface Store { save(item: string): void }
export function encode(item: string) { return item; }
export class DiskStore implements Store { save(item: string) { encode(item); } }
export class NullStore implements Store { save(item: string) {} }
// file: src/cart.ts
import type { Store } from './store';
export function checkout(store: Store) { store.save('cart'); }
// file: src/app.ts
import { checkout } from './cart';
export function run(store) { checkout(store); }
// file: test/store.test.ts
import { encode } from '../src/store';
test('encodes', () => { encode('a'); });
// file: test/it's $(odd).test.ts
import { run } from '../src/app';
test('runs', () => { run(undefined); });
// file: test/other.test.ts
test('adds', () => {});
`;

test('impact follows dispatch, filters relations, and ranks only the tests that reach a symbol', async () => {
  const { json, text } = await open(scratch(SHOP));
  const answer = await json('impact', { symbol: 'encode' });
  const source = ({ id }) => id.startsWith('src/');
  expect(answer.dependents.filter(source).map(({ id, hops, dispatches_to }) => [id, hops, dispatches_to])).toEqual([
    ['src/store.ts::DiskStore.save', 1, undefined],
    ['src/cart.ts::checkout', 2, 'src/store.ts::DiskStore.save'],
    ['src/app.ts', 3, undefined],
    ['src/app.ts::run', 3, undefined],
  ]);
  expect(answer.tests.map(({ file, hops }) => [file, hops])).toEqual([
    ['test/store.test.ts', 1],
    ["test/it's $(odd).test.ts", 4],
  ]);
  expect(answer.commands).toEqual([`npx vitest run test/store.test.ts 'test/it'\\''s $(odd).test.ts'`]);
  expect(await text('impact', { symbol: 'encode', depth: 2 })).toMatch(
    /more lie further out[\s\S]*may run DiskStore.save/,
  );

  const ids = async (args) => {
    const { dependents, dependencies } = await json('impact', args);
    return (dependents ?? dependencies).filter(source).map(({ id }) => id);
  };
  expect(await ids({ symbol: 'src/store.ts', relations: ['imports'] })).toEqual(['src/cart.ts', 'src/app.ts']);
  expect(await ids({ symbol: 'Store', relations: ['types'] })).not.toContain('src/app.ts::run');
  expect(await ids({ symbol: 'checkout', direction: 'dependencies', relations: ['calls'] })).toEqual([
    'src/store.ts::Store.save',
    'src/store.ts::DiskStore.save',
    'src/store.ts::NullStore.save',
    'src/store.ts::encode',
  ]);
});

test('co-change drops bulk commits, follows renames, and is extended as HEAD moves', async () => {
  const body = Array.from({ length: 20 }, (_, index) => `def f${index}(): pass\n`).join('');
  const version = (n) => ({ 'model.py': `${body}V = ${n}\n`, 'schema.py': `S = ${n}\n` });
  const bulk = (n) => Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`data/${index}.py`, `N = ${n}\n`]));
  const root = repository(version(0));
  for (const n of [1, 2, 3]) {
    write(root, version(n));
    commit(root);
    write(root, { ...version(n + 10), ...bulk(n) });
    commit(root);
  }
  const { json, text } = await open(root);
  expect((await json('impact', { symbol: 'model.py' })).co_changes).toEqual([
    { file: 'model.py', partner: 'schema.py', together: 3, commits: 3, weight: 1 },
  ]);
  expect((await json('impact', { symbol: 'model.py', relations: ['code'] })).co_changes).toBeUndefined();

  git(root, 'mv', 'model.py', 'entity.py');
  commit(root);
  expect(await text('subgraph', { symbol: 'schema.py' })).toContain('entity.py (3 of 3 commits)');
  const fresh = await open(root, { env: { SPANGRAPH_OUT_DIR: scratch() } });
  expect(await fresh.text('subgraph', { symbol: 'schema.py' })).toContain('entity.py (3 of 3 commits)');

  write(root, { 'schema.py': 'S = 99\n' });
  expect(await text('diff_context')).toContain('usually changed too  entity.py');
  write(root, { 'entity.py': body });
  expect((await json('diff_context')).left_alone).toEqual([]);
});

test('health reports only what is surely unused, and the file that most depends on', async () => {
  const users = Array.from({ length: 6 }, (_, index) => `# file: user${index}.py\nfrom core import shared\nshared()\n`);
  const { json } = await open(
    scratch(`${users.join('')}# file: core.py
import threading
def shared(): _used()
def _used(): pass
def _dead(): _dead()
def _by_string(): pass
def public(thing): return getattr(thing, "_by_string"), thing._maybe(), thing._attribute
@register
def _decorated(): pass
class Base:
    def _hook(self): pass
    def _maybe(self): pass
    def _attribute(self): pass
    def _lonely(self): pass
    def go(self): self._hook()
class Child(Base):
    def _hook(self): pass
class Worker(threading.Thread):
    def _bootstrap(self): pass
class _Unused:
    def _inner(self): pass
# file: test_core.py
def _helper(): pass
# file: tool.lua
local function unused() end
`),
  );
  const { unreferenced, hubs, not_checked } = await json('health');
  expect(unreferenced.map(({ id }) => id)).toEqual(['core.py::_Unused', 'core.py::Base._lonely', 'core.py::_dead']);
  expect(hubs).toMatchObject([{ file: 'core.py', dependents: 6 }]);
  expect(not_checked).toContain('lua');
});

test('impact stops looking for tests where very much depends on a symbol, and says so', async () => {
  const names = Array.from({ length: 60 }, (_, n) => n);
  const tests = (file) => names.map((n) => `def test_${file}_${n}():\n    wrapper()\n`).join('');
  const { json, text } = await open(
    scratch({
      'lib.py': 'def core(): ...\ndef wrapper():\n    core()\ndef lonely(): ...\n',
      ...Object.fromEntries(names.slice(0, 20).map((n) => [`test_${n}.py`, `from lib import wrapper\n${tests(n)}`])),
    }),
  );
  expect((await json('impact', { symbol: 'core' })).more_tests).toBe(true);
  expect(await text('impact', { symbol: 'core' })).toContain('only the nearest tests');
  expect((await json('impact', { symbol: 'lonely' })).more_tests).toBe(false);
});

test('impact quotes its hops with their arguments, leaves out idle imports, and says where the walk ends', async () => {
  const { text } = await open(
    scratch(`${SHOP}// file: src/main.ts\nimport { run } from './app';\nrun(\n  'disk',\n);\n`),
  );
  const answer = await text('impact', { symbol: 'checkout', depth: 9 });
  expect(answer).toContain('nothing is linked beyond these');
  expect(answer).toContain('2 run calls checkout\n      export function run(store) { checkout(store); }');
  expect(answer).toContain("run('disk');");
  expect(answer).not.toContain('imports');
});

test('impact does not take every sender of a queue for a dependent of one of its many tasks', async () => {
  const tasks = Array.from({ length: 9 }, (_, at) => `class Task${at} extends Task { perform() { step${at}(); } }`);
  const { text } = await open(
    scratch(`
// file: package.json
{ "dependencies": { "bullmq": "5" } }
// file: jobs.ts
import { Queue, Worker } from 'bullmq';
class Task { perform() {} }
function step0() {}
${tasks.join('\n')}
function work(task: Task) { task.perform(); }
new Worker('chores', work);
const queue = new Queue('chores');
export function enqueueOther() { queue.add('other', {}); }
`),
  );
  const answer = await text('impact', { symbol: 'step0', depth: 9 });
  expect(answer).toContain('serve many others too  work');
  expect(answer).not.toMatch(/enqueueOther|nothing is linked/);
  expect(await text('impact', { symbol: 'work' })).toContain('enqueueOther');
});
