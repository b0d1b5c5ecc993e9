import { execFileSync, execSync } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineFramework, route } from 'spangraph/plugin';
import { graphOf } from 'spangraph/testing';
import { expect, test } from 'vitest';
import { cli, repository, scratch, write } from '../support.js';

const HOME = fileURLToPath(new URL('../..', import.meta.url));

test('the example plugins work when installed from their tarballs', { timeout: 120_000 }, () => {
  const root = repository({
    'jobs.py': 'from taskqueue import enqueue, task\n@task("mail")\ndef send(): ...\ndef later(name): enqueue(name)\n',
    'signup.py': 'from jobs import later\nlater("mail")\n',
    'package.json': '{}',
    '.gitignore': 'node_modules\n',
    'app.py': 'from bottle import Bottle\napp = Bottle()\n@app.get("/items/<id>")\ndef show_inventory(id): ...\n',
    'test_app.py': 'from app import show_inventory\ndef test_show(): show_inventory(1)\n',
    'tea.recipe': 'step boil\nstep brew\n  needs boil\n',
  });
  const examples = ['framework', 'language', 'backend', 'tool', 'pass'].map((kind) =>
    join(HOME, 'examples', `${kind}-plugin`),
  );
  // npm is a script on Windows, which only a shell runs.
  const npm = (args: string) => execSync(`npm ${args} --offline --silent`, { cwd: root, encoding: 'utf8' });
  const tarballs = npm(`pack ${examples.map((path) => `"${path}"`).join(' ')}`)
    .trim()
    .split(/\s+/);
  npm(`install --legacy-peer-deps --no-audit ${tarballs.map((name) => `./${name}`).join(' ')}`);
  symlinkSync(HOME, join(root, 'node_modules', 'spangraph'), 'junction');

  const { undeclared } = JSON.parse(cli(root, 'plugins', '--json').stdout);
  expect(undeclared).toEqual(
    ['bottle', 'recipe', 'task-queue', 'tests-for', 'trigrams'].map((name) => `spangraph-plugin-${name}`),
  );
  write(root, { 'spangraph.config.json': JSON.stringify({ plugins: undeclared, semanticBackend: 'trigrams' }) });
  const ask = (...args: string[]) => JSON.parse(cli(root, ...args, '--trust', '--json').stdout);
  expect(ask('routes').routes).toMatchObject([
    { path: '/items/{id}', handler: 'app.py::show_inventory', framework: 'bottle' },
  ]);
  expect(ask('callers', 'boil').sites).toMatchObject([{ caller: 'tea.recipe::brew' }]);
  expect(ask('search', 'inventorry', '--mode', 'semantic').results[0].name).toBe('show_inventory');
  expect(ask('tests_for', 'inventory').tests).toEqual(['test_app.py']);
  write(root, { 'signup.py': 'from jobs import later\nlater("mial")\n' });
  expect(cli(root, 'diff_context', '--trust').stdout).toMatch(/BREAKS {2}no task is named mial[\s\S]*signup\.py:2/);

  for (const [name, kind] of Object.entries({
    bottle: 'framework',
    recipe: 'language',
    'tests-for': 'tool',
    'task-queue': 'pass',
  })) {
    const folder = join(root, 'node_modules', `spangraph-plugin-${name}`);
    cpSync(join(HOME, 'examples', `${kind}-plugin`, 'check.js'), join(folder, 'check.js'));
    expect(execFileSync(process.execPath, ['check.js'], { cwd: folder, encoding: 'utf8' })).toMatch(/pass 1/);
  }
});

test.each([
  [() => [{ path: '/x' }], 'extract must yield what route(), mount() or group() gives'],
  [() => undefined, 'extract must be a generator, or return a list'],
  [() => [route({ path: '/x' })], 'route() needs at: the call that it was read from'],
  [({ calls }) => [route({ at: calls[0], path: 5 })], 'path of route() must be text or an expression'],
  [() => JSON.parse('{'), 'JSON'],
])('a framework that gives a bad shape is named, and the rest is indexed: %#', async (extract, message) => {
  const plugin = { name: 'faulty', apiVersion: 1, frameworks: [defineFramework({ name: 'faulty', extract })] };
  const source = 'from flask import Flask\napp = Flask("a")\n@app.get("/ok")\ndef ok(): ...\n';
  const graph = await graphOf({ 'a.py': source }, { plugins: [plugin] });
  expect(graph.file('a.py')?.diagnostic).toMatch(/^plugin faulty failed: /);
  expect(graph.file('a.py')?.diagnostic).toContain(message);
  expect([...graph.passSymbols().keys()]).toEqual(['a.py::GET /ok']);
});

test('a plugin for another API version is named, and the rest is indexed', () => {
  const root = scratch({
    'old.mjs': "export default { name: 'old', apiVersion: 0 };",
    'spangraph.config.json': '{"plugins": ["./old.mjs"]}',
    'a.py': 'def ok(): ...\n',
  });
  const { stdout, stderr } = cli(root, 'callers', 'ok', '--trust');
  expect(stderr).toContain('plugin old is written for API version 0');
  expect(stdout).toContain('a.py:1');
});
