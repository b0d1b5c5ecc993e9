/** Repositories as git leaves them, and answers that agree with what git says of them. */
import { chmodSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findProgram, findProject } from 'spangraph/plugin';
import { afterEach, expect, test, vi } from 'vitest';
import { commit, git, open, repository, scratch, write } from './support.js';

const LIB = 'def target():\n    return 1\n';
const caller = (name) => `from lib import target\ndef ${name}():\n    target()\n`;
const pathsIn = (project) =>
  project.withGraph((graph) =>
    graph
      .allFiles()
      .map(({ path }) => path)
      .sort(),
  );
const onPosix = test.skipIf(process.platform === 'win32');
afterEach(() => vi.unstubAllEnvs());

function program(folder, name, script) {
  writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`);
  chmodSync(join(folder, name), 0o755);
}

test('a clean tree has no changes with SHA-256, CRLF, a submodule and a sparse checkout; a staged break shows', async () => {
  const start = (files) => {
    const root = scratch(files);
    git(root, 'init', '-qb', 'main', '--object-format=sha256');
    git(root, 'config', 'core.autocrlf', 'true');
    commit(root);
    return root;
  };
  const root = start({
    'lib.py': LIB.replaceAll('\n', '\r\n'),
    'in/a.py': caller('a'),
    'in/notes.md': '# Notes\r\n\r\nText.\r\n',
    'in/blob.bin': '\0\x01',
    'out/b.py': caller('b'),
  });
  git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', start({ 'c.py': caller('c') }), 'in/sub');
  commit(root);
  git(root, 'sparse-checkout', 'set', 'in');
  expect(git(root, 'status', '--porcelain')).toBe('');
  const { text } = await open(root, { settings: { submodules: true } });
  expect(await text('diff_context')).toMatch(
    /^no changes .*1 tracked file outside this sparse checkout went unchecked$/,
  );

  write(root, { 'in/sub/c.py': caller('renamed') });
  expect(await text('diff_context')).toContain('renamed');

  // As under the pre-commit hook of `git commit -a`.
  vi.stubEnv('GIT_INDEX_FILE', join(root, '.git', 'next-index'));
  git(root, 'read-tree', 'HEAD');
  write(root, { 'lib.py': LIB.replace('target', 'other') });
  git(root, 'add', 'lib.py');
  expect(await text('diff_context', { staged: true })).toContain('in/a.py');
  vi.unstubAllEnvs();
  expect(await text('diff_context', { staged: true })).toMatch(/^no changes/);
});

test('a partial clone that lacks a file says so, and the fix that it names works', async () => {
  const origin = repository({ 'a.txt': 'one' });
  write(origin, { 'a.txt': 'two' });
  commit(origin);
  git(origin, 'config', 'uploadpack.allowFilter', 'true');
  const root = scratch();
  git(root, 'clone', '-q', '--filter=blob:none', pathToFileURL(origin).href, '.');
  const { text } = await open(root);
  expect(await text('diff_context', { base: 'HEAD~1' })).toMatch(/^this partial clone lacks .* git diff --stat BASE/);
  git(root, 'diff', '--stat', 'HEAD~1');
  expect(await text('diff_context', { base: 'HEAD~1' })).toContain('1 file');
});

test('where git refuses a repository of another owner, answers name the cause and the fix', async () => {
  const root = repository({ 'a.txt': '' });
  vi.stubEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1');
  // A CI runner may call every folder safe.
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(root, 'none'));
  vi.stubEnv('GIT_CONFIG_NOSYSTEM', '1');
  const { text } = await open(root);
  for (const answer of [await text('search', { query: 'a' }), await text('diff_context')])
    expect(answer).toContain('git config --global --add safe.directory');
});

test('an unnamed project is the nearest folder with an index, a config or a repository; a part says that it is one', async () => {
  const root = repository({
    '.gitignore': 'ignored/\n',
    'plain/deep/a.txt': '',
    'configured/spangraph.config.json': '{}',
    'configured/deep/a.txt': '',
    'ignored/a.txt': '',
  });
  const found = (folder) => findProject(join(root, folder));
  expect(await found('plain/deep')).toBe(root);
  expect(await found('configured/deep')).toBe(join(root, 'configured'));
  expect(await found('ignored')).toBe(join(root, 'ignored'));
  vi.stubEnv(process.platform === 'win32' ? 'USERPROFILE' : 'HOME', root);
  expect(await found('plain/deep')).toBe(join(root, 'plain/deep'));
  vi.unstubAllEnvs();

  const { json } = await open(join(root, 'plain'));
  expect((await json('search', { query: 'a' })).caveats).toContain(`only part of the repository ${root}`);
  expect(await found('plain/deep')).toBe(join(root, 'plain'));
});

onPosix('a home folder is refused though HOME names it through a symlink', async () => {
  const [home, link] = [scratch(), join(scratch(), 'link')];
  symlinkSync(home, link);
  vi.stubEnv('HOME', link);
  await expect(open(home, { isExplicit: false })).rejects.toThrow('is a home folder');
});

test("a folder of repositories honours each one's excludes, and its tracked files", async () => {
  const root = scratch({ 'loose.txt': '', 'one/.gitignore': '*.gen', 'one/forced.gen': '', 'one/private.txt': '' });
  git(join(root, 'one'), 'init', '-q');
  git(join(root, 'one'), 'add', '-f', 'forced.gen');
  write(root, { 'one/.git/info/exclude': 'private.txt' });
  expect(await pathsIn((await open(root)).project)).toEqual(['loose.txt', 'one/.gitignore', 'one/forced.gen']);
});

onPosix("a repository's own git is never run, and a git that is interrupted changes no listing", async () => {
  const root = repository({ 'a.txt': '' });
  program(root, 'git', 'echo > was-run');
  vi.stubEnv('PATH', ['.', '', process.env.PATH].join(delimiter));
  const { project, text } = await open(root);
  expect(await pathsIn(project)).toEqual(['a.txt', 'git']);
  expect(existsSync(join(root, 'was-run'))).toBe(false);

  const bin = join(scratch(), 'bin');
  mkdirSync(bin);
  program(bin, 'git', 'echo "fatal: Out of memory, malloc failed" >&2; exit 128');
  vi.stubEnv('PATH', bin);
  expect(findProgram('git')).toBe(join(bin, 'git'));
  expect(await text('search', { query: 'a' })).toContain('git ls-files failed: fatal: Out of memory');
  rmSync(bin, { recursive: true });
  expect(await pathsIn(project)).toEqual(['a.txt', 'git']);
});
