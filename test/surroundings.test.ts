/** What happens around a running project: its folder moves, rules change outside it, the machine runs short. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs, { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { toolsOn } from 'spangraph/testing';
import { afterEach, expect, test, vi } from 'vitest';
import { withLock } from '../dist/core/store/lock.js';
import { CLI, env, git, open, repository, scratch, write } from './support.js';

const pathsIn = (project) =>
  project.withGraph((graph) =>
    graph
      .allFiles()
      .map(({ path }) => path)
      .sort(),
  );
afterEach(() => vi.restoreAllMocks());

test.skipIf(process.platform === 'win32')(
  'a server follows rules outside its root, and a root that is replaced',
  async () => {
    const top = repository({ 'app/kept.txt': '' });
    const root = join(top, 'app');
    const userIgnore = join(scratch({ ignore: '' }), 'ignore');
    git(top, 'config', 'core.excludesFile', userIgnore);
    write(root, { 'a.txt': '', 'b.txt': '' });
    const { project, text } = await open(root, { isServer: true, settings: { outDir: scratch() } });
    expect(await pathsIn(project)).toEqual(['a.txt', 'b.txt', 'kept.txt']);
    write(top, { '.gitignore': 'a.txt' });
    expect(await pathsIn(project)).toEqual(['b.txt', 'kept.txt']);
    fs.writeFileSync(userIgnore, 'b.txt');
    expect(await pathsIn(project)).toEqual(['kept.txt']);

    renameSync(root, `${root}.old`);
    expect(await text('search', { query: 'a' })).toContain(`${root} was moved or deleted`);
    expect(existsSync(root)).toBe(false);
    write(root, { 'new.txt': '' });
    expect(await pathsIn(project)).toEqual(['new.txt']);
  },
);

test('a shortage of memory or descriptors is not remembered, in extracting or in linking', async () => {
  const shortOnce = (message) => {
    let hasFailed = false;
    return () => {
      if (hasFailed) return;
      hasFailed = true;
      throw new Error(message);
    };
  };
  const link = shortOnce('EMFILE: too many open files');
  const plugin = {
    name: 'hungry',
    apiVersion: 1,
    frameworks: [{ name: 'hungry', languages: ['python'], extract: shortOnce('Array buffer allocation failed') }],
    linkPasses: [{ name: 'hungry', run: () => link() ?? { nodes: [], edges: [] } }],
  };
  const { text, project } = await toolsOn({ 'a.py': 'def f(): pass\nf()\n' }, { plugins: [plugin] });
  expect(await text('callers', { symbol: 'f' })).toContain('too many open files');
  expect(await text('callers', { symbol: 'f' })).toContain('a.py  2');
  expect(await project.withGraph((graph) => [graph.gaps(), graph.file('a.py').diagnostic])).toEqual([[], '']);
});

test('a command says whom it waits for', async () => {
  const root = scratch({ 'a.txt': '', '.spangraph/.gitignore': '*' });
  const child = await withLock(join(root, '.spangraph', 'index.db.lock'), async () => {
    const started = spawn(process.execPath, [CLI, 'index'], { cwd: root, env });
    const [said] = await once(started.stderr, 'data');
    expect(String(said)).toBe(`spangraph: waiting for process ${process.pid}, which is indexing\n`);
    return started;
  });
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('files are found where the disk spells their folder in another case than git does, as on macOS', async () => {
  const { project } = await open(repository({ 'src/a.txt': '' }));
  const { native } = fs.realpathSync;
  vi.spyOn(fs.realpathSync, 'native').mockImplementation((path) => native(path).replace(/src$/, 'Src'));
  expect(await pathsIn(project)).toEqual(['src/a.txt']);
});
