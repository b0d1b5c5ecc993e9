// Installs the package as users would, outside the checkout, and asks a question through the entry that `init` wrote.
// Usage: npm run check:install [-- tarball git git-global]. The git ways install the last commit.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const checkout = join(import.meta.dirname, '..');
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'spangraph-install-')));
const isWindows = process.platform === 'win32';

// The receiver's type comes through `Array.map`, which only a prelude declares.
const SOURCES = {
  'store.ts': 'export class Store {\n  save() {}\n}\n',
  'main.ts': "import { Store } from './store';\nexport const flush = (all: Store[]) => all.map((one) => one.save());\n",
  'package.json': '{ "name": "scratch", "private": true, "type": "module" }\n',
  '.gitignore': 'node_modules\n',
};

function node(cwd, args, env = process.env) {
  return execFileSync(process.execPath, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function npm(cwd, ...args) {
  assert(process.env.npm_execpath, 'run this as: npm run check:install');
  return node(cwd, [process.env.npm_execpath, ...args, '--no-audit', '--no-fund', '--loglevel=error']);
}

function tarball() {
  // The build is there already, and building again would pull it from under whatever else runs.
  npm(checkout, 'pack', '--ignore-scripts', '--pack-destination', scratch);
  return join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith('.tgz')),
  );
}

// npm 12 fetches from git only when told to, and older ones pass over the flag.
const FROM_GIT = ['--allow-git=root', `git+${pathToFileURL(checkout)}`];

function installLocally(project, ...source) {
  npm(project, 'install', ...source);
  return { cli: join(project, 'node_modules', 'spangraph', 'dist', 'cli.js') };
}

function installGlobally(project, ...source) {
  const prefix = `${project}-prefix`;
  npm(scratch, 'install', '--global', '--prefix', prefix, ...source);
  const modules = join(prefix, isWindows ? '' : 'lib', 'node_modules');
  return { cli: join(modules, 'spangraph', 'dist', 'cli.js'), bin: join(prefix, isWindows ? '' : 'bin') };
}

const WAYS = {
  tarball: (project) => installLocally(project, tarball()),
  git: (project) => installLocally(project, ...FROM_GIT),
  'git-global': (project) => installGlobally(project, ...FROM_GIT),
};

async function askThroughEntry(project, env) {
  const entry = JSON.parse(readFileSync(join(project, '.mcp.json'), 'utf8')).mcpServers.spangraph;
  const client = new Client({ name: 'check-install', version: '1.0.0' });
  await client.connect(new StdioClientTransport({ ...entry, cwd: join(project, 'docs'), env, stderr: 'ignore' }));
  const { content } = await client.callTool({ name: 'callers', arguments: { symbol: 'Store.save', as_json: true } });
  await client.close();
  assert.deepEqual(
    JSON.parse(content[0].text).sites?.map(({ file, line }) => `${file}:${line}`),
    ['main.ts:2'],
    content[0].text,
  );
  return [entry.command, ...entry.args].join(' ');
}

async function check(way) {
  assert(way in WAYS, `the ways are ${Object.keys(WAYS).join(', ')}`);
  const project = join(scratch, way);
  // A client may be started in any folder of the project.
  mkdirSync(join(project, 'docs'), { recursive: true });
  for (const [name, text] of Object.entries(SOURCES)) writeFileSync(join(project, name), text);
  const { cli, bin } = WAYS[way](project);
  const user = { XDG_CONFIG_HOME: join(scratch, 'config'), XDG_STATE_HOME: join(scratch, 'state') };
  const env = { ...process.env, ...user, ...(bin && !isWindows && { PATH: bin + delimiter + process.env.PATH }) };
  node(project, [cli, 'init', '--client', 'claude-code'], env);
  const command = await askThroughEntry(project, env);

  const page = join(scratch, `${way}.html`);
  node(project, [cli, 'export', '--format', 'html', '--out', page], env);
  assert.match(readFileSync(page, 'utf8'), /<script/, 'the viewer was not found');
  if (!bin) {
    cpSync(join(checkout, 'examples', 'library', 'most-called.js'), join(project, 'example.js'));
    assert.match(node(project, ['example.js', '.'], env), /Store\.save/);
  }
  console.log(`${way}: answered through ${command}`);
}

try {
  for (const way of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS)) await check(way);
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
}
