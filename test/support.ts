import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openProject } from 'spangraph';
import { filesOf } from 'spangraph/testing';
import { communityService } from 'spangraph/tool';
import { afterAll } from 'vitest';

export const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

const base = realpathSync(mkdtempSync(join(tmpdir(), 'spangraph-test-')));
const projects = [];
afterAll(async () => {
  await Promise.all(projects.map((project) => project.close()));
  rmSync(base, { recursive: true, force: true, maxRetries: 3 });
});

/** The environment of a user who has no config, keys or settings. */
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(SPANGRAPH|ANTHROPIC|OPENAI|GEMINI|OLLAMA|CLAUDE)_|^PORT$/.test(name),
    ),
  ),
  XDG_CONFIG_HOME: join(base, 'config'),
};

export function write(root, files) {
  for (const [path, content] of Object.entries(filesOf(files))) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** A folder that holds these files, removed when the test file is done. */
export function scratch(files = {}) {
  const root = mkdtempSync(join(base, 'project-'));
  write(root, files);
  return root;
}

export function git(root, ...args) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  return execFileSync('git', [...identity, ...args], { cwd: root, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function commit(root, message = 'change') {
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', message);
}

/** A git repository with these files committed on `main`. */
export function repository(files) {
  const root = scratch(files);
  git(root, 'init', '-qb', 'main');
  commit(root, 'first');
  return root;
}

/** Runs the built command in `root`. */
export function cli(root, ...args) {
  return spawnSync(process.execPath, [CLI, ...args], { cwd: root, env, encoding: 'utf8' });
}

/** Opens a project through the library, which is quicker than a command for each question. */
export async function open(root, options = {}) {
  const project = await openProject(root, { env, ...options });
  projects.push(project);
  const text = async (tool, args = {}) => (await project.ask(tool, args)).text;
  return { project, text, json: async (tool, args = {}) => JSON.parse(await text(tool, { ...args, as_json: true })) };
}

export async function saveLabels(project, graph, labels) {
  await (await project.services(graph).use(communityService)).saveLabels(labels);
}
