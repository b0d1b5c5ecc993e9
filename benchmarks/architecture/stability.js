// Replays a repository's last commits in a clone, and measures how well communities keep their identities and members.
// Usage: node benchmarks/architecture/stability.js REPOSITORY [COMMITS]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { openProject } from 'spangraph';
import { communitiesOf } from '../../dist/sdk/tool/index.js';

const [repository = '.', count = 20] = process.argv.slice(2);
const clone = mkdtempSync(join(tmpdir(), 'spangraph-stability-'));
const git = (...args) => execFileSync('git', args, { cwd: clone, encoding: 'utf8' }).trim();
execFileSync('git', ['-c', 'advice.detachedHead=false', 'clone', '-q', repository, clone]);
const commits = git('rev-list', '--first-parent', '--reverse', `--max-count=${Number(count) + 1}`, 'HEAD').split('\n');
const project = await openProject(clone);

async function identitiesAt(commit) {
  git('checkout', '-q', commit);
  return project.withGraph(async (graph) => {
    const { list, of } = await communitiesOf(project, graph, { isCurrent: true });
    return new Map([...graph.allSymbols()].map(({ id, key }) => [id, list[of(key)].identity]));
  });
}

const share = (items, holds) => items.filter(holds).length / items.length;
const [identities, members] = [[], []];
let before = await identitiesAt(commits[0]);
for (const commit of commits.slice(1)) {
  const after = await identitiesAt(commit);
  const present = new Set(after.values());
  identities.push(share([...new Set(before.values())], (identity) => present.has(identity)));
  const survivors = [...before].filter(([id]) => after.has(id));
  members.push(share(survivors, ([id, identity]) => after.get(id) === identity));
  before = after;
}
const percent = (value) => `${(100 * value).toFixed(1)}%`;
const summary = (values) =>
  `mean ${percent(values.reduce((a, b) => a + b) / values.length)}, worst ${percent(Math.min(...values))}`;
console.log(
  `${basename(repository)}, ${members.length} commits: identities kept ${summary(identities)}; nodes that stay ${summary(members)}`,
);
await project.close();
rmSync(clone, { recursive: true });
