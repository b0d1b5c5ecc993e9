import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import fc from 'fast-check';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test, vi } from 'vitest';
import { desktopConfigs } from '../dist/plugins/setup/clients.js';
import { jsonEntry } from '../dist/plugins/setup/edit-json.js';
import { markdownBlock } from '../dist/plugins/setup/edit-text.js';
import { claudePage } from '../dist/plugins/setup/instructions.js';
import { connectOver } from './mcp/client.js';
import { CLI, cli, commit, env, git, repository, scratch, write } from './support.js';

const isWindows = process.platform === 'win32';
const ALL = ['--client', 'claude-code,claude-desktop,cursor,vscode,codex,gemini'];

/** Runs `init` as a user whose home is a scratch folder. */
function userWith(home = scratch()) {
  const homes = {
    HOME: home,
    USERPROFILE: home,
    APPDATA: home,
    XDG_CONFIG_HOME: home,
    XDG_STATE_HOME: join(home, 'state'),
  };
  const init = (root, ...args) =>
    spawnSync(process.execPath, [CLI, 'init', ...args], { cwd: root, env: { ...env, ...homes }, encoding: 'utf8' });
  return { home, init };
}

/** Every path under a folder, with its mode and bytes. */
function snapshot(folder, skipped = /^\.git[\\/](?!hooks)/) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => !skipped.test(path));
  const describe = (path) => `${lstatSync(path).mode} ${lstatSync(path).isFile() ? readFileSync(path, 'latin1') : ''}`;
  return Object.fromEntries(paths.map((path) => [path, describe(join(folder, path))]));
}

const read = (root, path) => readFileSync(join(root, path), 'utf8');

const LIVED_IN = {
  'a.ts': 'export function save() {}\nsave();\n',
  '.mcp.json': '{ // ours\r\n\t"mcpServers": {\r\n\t\t/* keep */ "other": {"command": "x"},\r\n\t}\r\n}',
  '.vscode/mcp.json': '\uFEFF{"inputs":[],"servers":{ }}',
  '.gemini/settings.json': '',
  '.codex/config.toml': '# mine\nmodel = "m"\n\n[mcp_servers.other]\ncommand = "x" # why',
  '.claude/settings.json': '{"hooks": {"PostToolUse": [{"matcher": "Bash", "hooks": []}]}}',
  'AGENTS.md': '# Rules\n\nBe kind.',
};

test('init twice equals init once, its entry answers, and --remove restores every byte', async () => {
  const { home, init } = userWith();
  const root = repository(LIVED_IN);
  write(root, { '.git/hooks/post-commit': '#!/bin/sh\nexit 0\n' });
  chmodSync(join(root, '.git/hooks/post-commit'), 0o750);
  const before = [snapshot(root), snapshot(home)];
  const withoutIndex = () => [snapshot(root, /^\.git[\\/](?!hooks)|^\.spangraph/), snapshot(home)];

  expect(init(root, ...ALL, '--hooks', '--agent-hooks', '--dry-run').stdout).toContain('would update .mcp.json');
  expect([snapshot(root), snapshot(home)]).toEqual(before);
  expect(init(root, ...ALL, '--hooks', '--agent-hooks')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\d+ symbols/),
  });
  const once = withoutIndex();
  expect(init(root, ...ALL, '--hooks', '--agent-hooks', '--no-index').stdout).toMatch(/^(unchanged .*\n){12}$/);
  expect(withoutIndex()).toEqual(once);

  const { other, spangraph: entry } = parseJson(read(root, '.mcp.json')).mcpServers;
  expect(other).toEqual({ command: 'x' });
  expect(read(root, '.mcp.json')).toMatch(/^{ \/\/ ours\r\n[\s\S]*\/\* keep \*\//);
  expect(read(root, '.mcp.json')).not.toMatch(/[^\r]\n/);
  expect(parseToml(read(root, '.codex/config.toml')).mcp_servers).toEqual({ other, spangraph: entry });
  expect(JSON.parse(read(root, '.vscode/mcp.json').slice(1)).servers.spangraph).toEqual({ type: 'stdio', ...entry });
  expect(read(root, 'AGENTS.md')).toMatch(/^# Rules\n\nBe kind.\n\n<!-- spangraph:start -->[\s\S]*`callers`/);
  expect(read(root, 'CLAUDE.md')).toBe('@AGENTS.md\n');
  expect(read(root, '.git/hooks/post-commit')).toMatch(
    /^#!\/bin\/sh\n# spangraph:start\n.*\n# spangraph:end\nexit 0\n$/,
  );

  const { client, text } = await connectOver(new StdioClientTransport({ ...entry, cwd: root, env, stderr: 'ignore' }));
  expect(await text('callers', { symbol: 'save' })).toContain('a.ts');
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain('validate');
  await client.close();

  expect(init(root, '--remove').status).toBe(0);
  expect([snapshot(root), snapshot(home)]).toEqual(before);
});

test("later edits and the entry's own extra keys survive an update and a removal", () => {
  const { init } = userWith();
  const root = scratch({ '.codex/config.toml': 'model = "m"\n', '.cursor/rules': '', 'CLAUDE.md': '@AGENTS.md\n' });
  expect(init(root, '--no-index').stdout).toMatch(/\.mcp\.json\n.*cursor.*\n.*codex.*\n.*AGENTS\.md\n.*SKILL\.md\n/);
  const later = '\n# next\n[profiles.fast]\nmodel = "f"\n';
  write(root, {
    '.codex/config.toml': `${read(root, '.codex/config.toml')}[mcp_servers.spangraph.env]\nA = "1"\n${later}`,
    '.mcp.json': read(root, '.mcp.json').replace('"spangraph": {', '"mine": {}, "spangraph": { "env": { "A": "1" },'),
    'AGENTS.md': `# Mine\n\n${read(root, 'AGENTS.md')}\nMore.\n`,
  });
  init(root, '--no-index', '--toolset', 'locate');
  const updated = { env: { A: '1' }, args: expect.arrayContaining(['locate']) };
  expect(parseToml(read(root, '.codex/config.toml')).mcp_servers.spangraph).toMatchObject(updated);
  expect(JSON.parse(read(root, '.mcp.json')).mcpServers.spangraph).toMatchObject(updated);
  expect(read(root, 'AGENTS.md')).not.toContain('`callers` for');

  // Another user, who has no journal of this project.
  expect(userWith().init(root, '--remove').status).toBe(0);
  expect(read(root, '.codex/config.toml')).toBe(`model = "m"\n${later}`);
  expect(JSON.parse(read(root, '.mcp.json'))).toEqual({ mcpServers: { mine: {} } });
  expect(read(root, 'AGENTS.md')).toBe('# Mine\n\nMore.\n');
  expect(existsSync(join(root, '.cursor/mcp.json'))).toBe(false);
});

test('what cannot be edited safely is left alone with a message, and the rest is still done', () => {
  const outside = scratch({ 'settings.json': '{}' });
  const files = {
    '.mcp.json': '{\n"mcpServers": {,}',
    '.vscode/mcp.json': '{ "servers": [] }',
    '.codex/config.toml': 'mcp_servers = { other = { command = "x" } }\n',
    'AGENTS.md': '<!-- spangraph:start -->\nmine\n',
    'CLAUDE.md': Buffer.from('\uFEFFmine', 'utf16le'),
  };
  const root = scratch();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  symlinkSync(outside, join(root, '.gemini'), 'junction');
  const { status, stderr } = userWith().init(root, ...ALL, '--no-index');
  expect(status).toBe(1);
  expect(stderr).toContain('left .mcp.json alone: line 2 is not valid JSON');
  expect(stderr.trim().split('\n')).toHaveLength(6);
  for (const [path, content] of Object.entries(files))
    expect(readFileSync(join(root, path))).toEqual(Buffer.from(content));
  expect(read(outside, 'settings.json')).toBe('{}');
  expect(existsSync(join(root, '.cursor/mcp.json'))).toBe(true);
});

test.skipIf(isWindows)(
  'the hook indexes after a commit, and --print and --no-instructions write no more than asked',
  async () => {
    const { init } = userWith();
    const root = repository({ "it's here/a.ts": 'export const a = 1;\n' });
    const project = join(root, "it's here");
    expect(JSON.parse(init(project, '--print').stdout).mcpServers.spangraph.args).toContain(project);
    expect(readdirSync(project)).toEqual(['a.ts']);
    init(project, '--hooks', '--no-instructions', '--no-index');
    expect(readdirSync(project)).toEqual(['.mcp.json', '.spangraph', 'a.ts']);
    rmSync(join(project, '.spangraph'), { recursive: true });
    commit(root);
    await expect.poll(() => existsSync(join(project, '.spangraph', 'index.db')), { timeout: 30_000 }).toBe(true);
    // This waits for the hook's build, so that its files are not removed under it.
    expect(cli(project, 'index').status).toBe(0);
  },
);

test("a CLAUDE.md that an earlier init made comes to import AGENTS.md, and the user's own gets the block", () => {
  const block = markdownBlock('Ours.');
  const { add } = claudePage(block);
  expect(add(block.add(''))).toBe('@AGENTS.md\n');
  expect(add(`${block.add('')}\nAdded since.\n`)).toBe('@AGENTS.md\n\nAdded since.\n');
  expect(add('# Mine\n')).toBe(block.add('# Mine\n'));
});

test.skipIf(isWindows)(
  'installed in the project: the entry starts in any folder, and husky gets a hook to commit',
  async () => {
    const root = repository({
      '.gitignore': 'node_modules\n',
      'a.ts': LIVED_IN['a.ts'],
      'deep/b.txt': '',
      '.husky/post-commit': 'echo mine\n',
    });
    mkdirSync(join(root, 'node_modules'));
    symlinkSync(join(CLI, '..', '..'), join(root, 'node_modules', 'spangraph'));
    write(root, { '.husky/_/post-commit': '#!/bin/sh\n# spangraph:start\nold\n# spangraph:end\n. h\n' });
    git(root, 'config', 'core.hooksPath', '.husky/_');
    expect(userWith().init(root, '--hooks', '--no-index').status).toBe(0);
    expect(read(root, '.husky/_/post-commit')).toBe('#!/bin/sh\n. h\n');
    expect(read(root, '.husky/post-commit')).toMatch(/'node' '\.\/node_modules\/spangraph.*\n.*\necho mine\n$/);

    const entry = JSON.parse(read(root, '.mcp.json')).mcpServers.spangraph;
    const { text } = await connectOver(
      new StdioClientTransport({ ...entry, cwd: join(root, 'deep'), env, stderr: 'ignore' }),
    );
    expect(await text('callers', { symbol: 'save' })).toContain('a.ts');
  },
);

test("on Windows, the config of Claude Desktop's MSIX package comes first", () => {
  const data = 'Packages/Claude_abc/LocalCache/Roaming/Claude';
  const local = scratch({ [`${data}/logs`]: '', 'Packages/Other_abc/LocalCache/Roaming/Claude/logs': '' });
  vi.stubEnv('LOCALAPPDATA', local).stubEnv('APPDATA', join(local, 'Roaming'));
  expect(desktopConfigs('win32').map((path) => dirname(path))).toEqual([
    join(local, data),
    join(local, 'Roaming', 'Claude'),
  ]);
  vi.unstubAllEnvs();
});

test('adding an entry to any JSON config changes nothing else, and removing it restores the value', () => {
  const gap = fc.constantFrom('', ' ', '\n', '\r\n\t', ' // a, "b" }\n', '/* } */');
  const object = (member) =>
    fc
      .tuple(gap, fc.uniqueArray(member, { selector: ([key]) => key }), gap, fc.boolean())
      .map(([open, members, close, hasComma]) => {
        const body = members.map(([key, space, value]) => `${space}"${key}":${value}${space}`).join(',');
        return `{${open}${body}${hasComma && body ? ',' : ''}${close}}`;
      });
  const servers = object(fc.tuple(fc.constantFrom('a', 'b'), gap, fc.constantFrom('{}', '{"url":"http://x"}')));
  const config = object(fc.tuple(fc.constantFrom('servers', 'other'), gap, servers));
  const edit = jsonEntry('servers', 'spangraph', { command: 'x' });
  const commentsIn = (text) => text.match(/\/\/ a|\/\* /g)?.length;
  const property = fc.property(config, (text) => {
    const value = { servers: {}, ...parseJson(text) };
    const added = edit.add(text);
    expect(parseJson(added)).toEqual({ ...value, servers: { ...value.servers, spangraph: { command: 'x' } } });
    expect(edit.add(added)).toBe(added);
    expect({ servers: {}, ...parseJson(edit.remove(added) || '{}') }).toEqual(value);
    expect([commentsIn(added), commentsIn(edit.remove(added))]).toEqual([commentsIn(text), commentsIn(text)]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.skipIf(isWindows)('the agent hook tells of each break once, and is silent otherwise', () => {
  const root = repository({ 'a.py': 'def save():\n    pass\n', 'b.py': 'from a import save\nsave()\n' });
  const { init } = userWith();
  init(root, '--client', 'claude-code', '--agent-hooks');
  const [{ command }] = JSON.parse(read(root, '.claude/settings.json')).hooks.PostToolUse[0].hooks;
  const input = JSON.stringify({ session_id: 'one', tool_input: { file_path: join(root, 'a.py') } });
  const run = () =>
    spawnSync('sh', ['-c', command], { env: { ...env, CLAUDE_PROJECT_DIR: root }, input, encoding: 'utf8' });
  write(root, { 'a.py': 'def save(where):\n    pass\n' });
  expect(JSON.parse(run().stdout).hookSpecificOutput).toEqual({
    hookEventName: 'PostToolUse',
    additionalContext: expect.stringMatching(/\nb.py:2 .*save/),
  });
  expect(run()).toMatchObject({ status: 0, stdout: '', stderr: '' });
  init(root, '--remove');
  expect(existsSync(join(root, '.claude'))).toBe(false);
});
