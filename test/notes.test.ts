import { spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { findProject } from 'spangraph/plugin';
import { expect, test } from 'vitest';
import { cli, commit, env, git, open, repository, scratch, write } from './support.js';

const RELEASED = new URL('fixtures/released/', import.meta.url);
const keysIn = (project) => project.allNotes().current.map(({ owner, key }) => `${owner} ${key.split('\n')[0]}`);
const projectAt = async (root, settings) => (await open(root, { settings })).project;
/** It keeps notes where release 0.1.0 did. */
const besideIndex = (root) => projectAt(root, { outDir: '.spangraph' });

/** A repository with the notes.db and log that release 0.1.0 wrote for it. All of the notes are in the log. */
function releasedProject() {
  const root = repository({ '.gitignore': '' });
  cpSync(new URL('project', RELEASED), root, { recursive: true });
  commit(root);
  for (const name of ['notes.db', 'notes.db-wal'])
    write(root, { [`.spangraph/${name}`]: gunzipSync(readFileSync(new URL(`${name}.gz`, RELEASED))) });
  return root;
}

test('notes of release 0.1.0 move over whole though the move is killed, and outlive git clean', async () => {
  const root = releasedProject();
  // By the second summary, the last of the notes, all others are written and nothing is committed.
  const script = `
    const { stringify } = JSON;
    JSON.stringify = (value) => value?.value === 'Adds up a basket' ? process.kill(process.pid, 'SIGKILL') : stringify(value);
    const { openProject } = await import(${JSON.stringify(new URL('../dist/index.js', import.meta.url))});
    await openProject('.');`;
  expect(spawnSync(process.execPath, ['--input-type=module', '-e', script], { cwd: root, env }).status).not.toBe(0);
  expect(readdirSync(join(root, '.git/spangraph'))).toContain('notes.db-journal');

  await (await projectAt(root)).close();
  git(root, 'clean', '-xfdq');
  const { project, text } = await open(root);
  expect(keysIn(project)).toHaveLength(8);
  expect(await text('node_details', { symbol: 'price' })).toContain('summary What one item costs');
  expect(await text('node_details', { symbol: 'total' })).toContain('summary Adds up a basket');
  expect(await text('communities')).toContain('Money matters');
  expect(await text('search', { query: 'bankers' })).toContain('Bankers round a half');
  expect(await text('neighbors', { symbol: 'total' })).toMatch(/rationale_for[\s\S]*cents/);
});

test('worktrees that each had notes share them all; what gives way is kept, and what is deleted stays so', async () => {
  const root = repository({ 'a.txt': '' });
  const other = join(scratch(), 'other');
  git(root, 'worktree', 'add', '-q', other);
  const [early, late] = [await besideIndex(root), await besideIndex(other)];
  early.notes('test').setMany(Object.entries({ both: 'early', first: 1, dropped: 1 }));
  late.notes('test').setMany(Object.entries({ both: 'late', second: 2 }));

  const project = await projectAt(root);
  const notes = project.notes('test');
  expect(Object.fromEntries(notes.entries())).toEqual({ both: 'late', first: 1, second: 2, dropped: 1 });
  expect(project.allNotes().replaced).toEqual([{ owner: 'test', key: 'both', value: 'early' }]);

  notes.setMany(Object.entries({ dropped: undefined, first: 'changed' }));
  early.notes('test').set('since', 'by the older release');
  expect(Object.fromEntries((await projectAt(other)).notes('test').entries())).toEqual({
    both: 'late',
    first: 'changed',
    second: 2,
    since: 'by the older release',
  });
});

test('notes follow a folder into git and through a move, and each folder has its own', async () => {
  const top = scratch({ 'one/a.txt': '', 'two/b.txt': '' });
  (await projectAt(join(top, 'one'))).notes('test').set('before git', 1);
  git(top, 'init', '-q');
  commit(top);
  const tracked = await projectAt(join(top, 'one'));
  tracked.notes('test').set('in git', 1);
  expect(dirname(tracked.notesPath)).toBe(join(top, '.git', 'spangraph'));
  await tracked.close();
  renameSync(join(top, 'one'), join(top, 'moved'));
  commit(top);
  const moved = await projectAt(join(top, 'moved'));
  expect(keysIn(moved)).toEqual(['test before git', 'test in git']);
  await moved.close();
  git(top, 'clean', '-xfdq');
  expect(await findProject(join(top, 'moved'))).toBe(join(top, 'moved'));
  expect(keysIn(await projectAt(join(top, 'two')))).toEqual([]);
});

test.each([undefined, 'out'])('reading makes no file, and a copy of notes.db is whole (outDir %s)', async (outDir) => {
  const project = await projectAt(repository({ 'a.txt': '' }), { outDir });
  expect([keysIn(project), existsSync(project.notesPath)]).toEqual([[], false]);
  project.notes('test').set('kept', 1);
  const restored = scratch();
  copyFileSync(project.notesPath, join(restored, 'notes.db'));
  expect(keysIn(await projectAt(scratch(), { outDir: restored }))).toEqual(['test kept']);
});

test('export and import carry what a team shares, and a bad file changes nothing', async () => {
  const source = releasedProject();
  expect(cli(source, 'notes', 'export', 'notes.jsonl').stdout).toBe('wrote 7 notes to notes.jsonl\n');
  const file = join(source, 'notes.jsonl');
  const text = readFileSync(file, 'utf8');
  expect(text).not.toContain('navigation');
  expect(cli(source, 'notes', 'export', 'cart.py').stderr).toContain('holds something other than notes');

  const root = repository({ 'a.txt': '' });
  const project = await projectAt(root);
  project.notes('labels').set('chosen:Money matters', false);
  for (const [line, cause] of [
    ['<<<<<<< HEAD', ':8 is the marker of a merge conflict'],
    ['{"plugin":"sources","key":"https://example.com/","value":{"kind":"page"}}', ':8 has a wrong value.title'],
  ]) {
    writeFileSync(join(root, 'bad.jsonl'), text + line);
    expect(cli(root, 'notes', 'import', 'bad.jsonl').stderr).toContain(cause);
  }
  expect(keysIn(project)).toHaveLength(1);
  expect(cli(root, 'notes', 'import', file).stdout).toContain('6 new, 1 in place of yours');
  expect(cli(root, 'notes', 'export').stdout).toBe(text);
  expect(project.allNotes().replaced).toEqual([{ owner: 'labels', key: 'chosen:Money matters', value: false }]);
});

test('a config and a trust record of release 0.1.0 still hold', async () => {
  const config = '{"outDir":"cache/graph","workers":1,"exclude":["shop.py"],"toolset":["full"]}';
  const root = scratch({ 'spangraph.config.json': config });
  const record = JSON.stringify({ trusted: { [root]: '31323aba22d36babd4c5abdf207530ce' } });
  const { project } = await open(root, { env: { XDG_CONFIG_HOME: scratch({ 'spangraph/config.json': record }) } });
  expect(project.configuration).toMatchObject({ isTrusted: true, warnings: [] });
  expect(project.notesPath).toBe(join(root, 'cache', 'graph', 'notes.db'));
});
