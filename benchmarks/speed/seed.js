// Times the first answer in a fresh clone, from a seed and from nothing, and checks that both give the same graph.
//
//   node benchmarks/speed/seed.js REPOSITORY SYMBOL [--commits N | --files N]
//
// The seed is N commits old (50 by default). With --files, it is current, and N files of the clone get a comment.
import { deepStrictEqual } from 'node:assert';
import { appendFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { openProject } from '../../dist/index.js';
import { snapshotOf } from '../../dist/testing.js';
import { git, scratch, spangraph, table, timed, usage } from '../support.js';

const options = { commits: { type: 'string', default: '50' }, files: { type: 'string' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [repository, symbol] = positionals;
if (!symbol) usage('seed.js REPOSITORY SYMBOL [--commits N | --files N]');

function cloneAt(revision) {
  const root = scratch();
  git(root, 'clone', '-q', '--shared', '--no-checkout', repository, '.');
  git(root, 'checkout', '-q', '--detach', git(repository, 'rev-parse', revision));
  return root;
}

/** Edits files from all over the tree that have the symbol's own extension. */
function edit(root, count) {
  const paths = git(root, 'ls-files', `*.${symbol.split('::')[0].split('.').at(-1)}`).split('\n');
  const step = Math.floor(paths.length / count);
  for (let index = 0; index < count; index++) appendFileSync(join(root, paths[index * step]), '\n// edited\n');
}

async function graphIn(root, outDir) {
  const project = await openProject(root, { settings: { outDir } });
  return project.withGraph(snapshotOf).finally(() => project.close());
}

const seed = join(scratch(), 'main.seed');
const origin = cloneAt(values.files ? 'HEAD' : `HEAD~${values.commits}`);
spangraph('export', '--format', 'seed', '--out', seed, '--project', origin);
const root = cloneAt('HEAD');
if (values.files) edit(root, Number(values.files));
const changed = git(root, 'diff', '--name-only', git(origin, 'rev-parse', 'HEAD')).split('\n').length;

const [coldDir, seededDir] = [scratch(), scratch()];
const ask = (...flags) => timed(() => spangraph('callers', symbol, '--project', root, '--out-dir', ...flags));
const [cold, seeded] = [await ask(coldDir), await ask(seededDir, '--seed', seed)];
const row = [changed, (statSync(seed).size / 1e6).toFixed(0), (cold / 1000).toFixed(1), (seeded / 1000).toFixed(1)];
console.log(table(['files changed', 'seed MB', 'cold s', 'seeded s', 'share'], [[...row, (seeded / cold).toFixed(2)]]));
deepStrictEqual(await graphIn(root, seededDir), await graphIn(root, coldDir));
console.log('The graph equals a rebuild.');
