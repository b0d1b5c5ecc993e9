import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, commit, env, git, repository, scratch, write } from './support.js';

const FILES = {
  'lib.py': 'def price(item):\n    return 1\n\ndef unrelated():\n    return "private thought"\n',
  'app.py': 'from lib import price\n\ndef total():\n    return price("a")\n\ndef page():\n    return total()\n',
  'leaf.py': 'def leaf():\n    return 1\n',
};
const BROKEN = { 'lib.py': FILES['lib.py'].replace('item', 'item, tax') };

/** Does not block, so that a server in this process can answer. */
function run(root, args, more = {}) {
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, ...args], { cwd: root, env: { ...env, ...more } }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

test('review fails on breakage, and a model is sent only the blast radius', async () => {
  const prompts = [];
  const server = createServer(async (request, response) => {
    prompts.push((await json(request)).messages.at(-1).content);
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ choices: [{ message: { content: 'Give tax a default. <img src=x>' } }] }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const model = { OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}`, OPENAI_API_KEY: 'test' };

  const root = repository(FILES);
  git(root, 'checkout', '-qb', 'work');
  write(root, { 'leaf.py': 'def leaf():\n    return 2\n' });
  commit(root);
  const sound = await run(root, ['review', '--base', 'main'], model);
  expect(sound).toMatchObject({ status: 0, stdout: expect.stringContaining('nothing found broken') });
  expect(prompts).toEqual([]);

  write(root, BROKEN);
  const { status, stdout } = await run(root, ['review', '--base', 'main', '--llm'], model);
  expect(status).toBe(1);
  expect(stdout).toMatch(/## Breaks\n\n- `price gained \(tax\).*\n.*`app.py:4`/);
  expect(stdout).toContain('Give tax a default. \\<img');
  expect(prompts[0]).toContain('1 def price(item):');
  expect(prompts[0]).toContain('1 def price(item, tax):');
  expect(prompts[0]).toContain('app.py:4 return price("a")');
  expect(prompts[0]).not.toContain('private thought');

  write(root, { 'leaf.py': 'def _dead(): pass\n' });
  expect((await run(root, ['health', '--llm'], model)).stdout).toContain('Give tax a default.');
  expect(prompts[1]).toContain('_dead');
  expect((await run(root, ['review', '--llm'])).stderr).toContain('needs a model; set ANTHROPIC_API_KEY');
});

// The stand-in for gh is a shell script.
test.skipIf(process.platform === 'win32')('triage ranks branches and pull requests, and finds overlaps', async () => {
  const root = repository(FILES);
  const branch = (name, files) => {
    git(root, 'checkout', '-qb', name, 'main');
    write(root, files);
    commit(root);
    return git(root, 'rev-parse', 'HEAD');
  };
  branch('small', { 'leaf.py': 'def leaf():\n    return 2\n' });
  branch('cheaper', { 'lib.py': FILES['lib.py'].replace('return 1', 'return 0') });
  const pulls = [
    { number: 7, title: 'Add tax', headRefOid: branch('tax', BROKEN), files: [{ path: 'lib.py' }] },
    { number: 8, title: 'From a fork', headRefOid: 'f'.repeat(40), files: [{ path: 'leaf.py' }], changedFiles: 140 },
  ];
  git(root, 'checkout', '-q', 'main');
  const triageWith = async (script) => {
    const bin = scratch({ gh: `#!/bin/sh\n${script}\n` });
    chmodSync(join(bin, 'gh'), 0o755);
    return JSON.parse((await run(root, ['triage', '--json'], { PATH: bin + delimiter + env.PATH })).stdout);
  };

  const { branches, overlaps, notes } = await triageWith(`echo '${JSON.stringify(pulls)}'`);
  expect(branches.map(({ name, broken }) => [name, broken])).toEqual([
    ['#7', 1],
    ['cheaper', 0],
    ['#8', undefined],
    ['small', 0],
  ]);
  expect(notes).toBe('gh gave only some of the 140 files of #8, so it may reach more; fetch it');
  expect(branches[0].communities).toHaveLength(1);
  expect(overlaps).toEqual([
    { branches: ['#7', 'cheaper'], symbols: ['lib.py::price'], files: ['lib.py'] },
    { branches: ['#8', 'small'], symbols: [], files: ['leaf.py'] },
  ]);
  const local = await triageWith('echo "not logged in" >&2; exit 4');
  expect(local.branches.map(({ name }) => name)).toEqual(['cheaper', 'tax', 'small']);
  expect(local.notes).toBe('pull requests are left out, as gh failed: not logged in');
});
