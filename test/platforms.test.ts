/** Other platforms, imitated: a module that is loaded first changes what the command sees of the system. */
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, env, scratch, write } from './support.js';

const WITHOUT_LIBSQL = `
  const Module = require('node:module');
  const { require: load } = Module.prototype;
  Module.prototype.require = function (name) {
    if (name === 'libsql') throw new Error("Cannot find module '@libsql/win32-arm64-msvc'");
    return load.call(this, name);
  };`;
const DAMAGED = { '.spangraph/index.db': 'not a database'.repeat(99) };

function hasNodeSqlite() {
  try {
    return 'setReturnArrays' in createRequire(import.meta.url)('node:sqlite').StatementSync.prototype;
  } catch {
    return false;
  }
}

function runAfter(prelude, root, ...args) {
  const file = join(
    scratch({ 'prelude.cjs': `${prelude}\nrequire('node:module').syncBuiltinESMExports();` }),
    'prelude.cjs',
  );
  return spawnSync(process.execPath, ['--require', file, CLI, ...args], { cwd: root, env, encoding: 'utf8' });
}

test("without a build of libsql, Node's own SQLite answers and replaces a damaged index; an older Node is told why not", () => {
  const root = scratch({ 'a.py': 'def f(): pass\nf()\n', ...DAMAGED });
  const { stdout, stderr } = runAfter(WITHOUT_LIBSQL, root, 'callers', 'f');
  if (hasNodeSqlite()) expect(stdout).toContain('a.py  2');
  else expect(stderr).toMatch(/^spangraph: no SQLite library loads .* use Node 22.16 or newer/);
});

test('a damaged index that Windows will not let go of is named, with what to do', () => {
  const root = scratch();
  write(root, DAMAGED);
  const prelude = `require('node:fs').rmSync = (path) => {
    if (/index\\.db(-wal|-shm)?$/.test(path)) throw Object.assign(new Error('busy'), { code: 'EBUSY' });
  };`;
  expect(runAfter(prelude, root, 'index').stderr).toMatch(
    /index\.db is a cache that must be replaced, but it is in use/,
  );
});

test.skipIf(process.platform !== 'linux')('an index on a network mount gets a warning that names --out-dir', () => {
  const { stderr } = runAfter("require('node:fs').statfsSync = () => ({ type: 0x6969 });", scratch(), 'notes');
  expect(stderr).toMatch(/is on a network mount.*--out-dir/);
});
