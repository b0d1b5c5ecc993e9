// Holds the accounting of `callers` against `git grep -w`, for 200 random symbols of a repository.
//
//   node benchmarks/accounting/grep.js REPOSITORY [SEED]
//
// It exits 1 if a line is missing or extra, or if the counts of an answer do not add up to grep's.
import { spawnSync } from 'node:child_process';
import { accountFor, textsOf } from '../../dist/sdk/tool/index.js';
import { ask } from '../changes/support.js';
import { percentile, table, usage } from '../support.js';
import { openWithSample } from './support.js';

const [root, seed] = process.argv.slice(2);
if (!root) usage('grep.js REPOSITORY [SEED]');

function grep(name) {
  const args = ['-C', root, 'grep', '--untracked', '-nwzIF', '-e', name];
  const { stdout } = spawnSync('git', args, { encoding: 'utf8', maxBuffer: 1 << 30 });
  return [...stdout.matchAll(/^([^\0\n]+)\0(\d+)\0/gm)].map(([, path, line]) => ({ path, place: `${path}:${line}` }));
}

const without = (places, others) => [...places].filter((place) => !others.has(place));

const { project, sample } = await openWithSample(root, { seed });
const totals = { grep: 0, 'in files never read': 0, missing: 0, extra: 0, 'wrong sums': 0 };
const classes = {};
const writtenCounts = [];
for (const { id, name } of sample) {
  const { total, respelled = 0, unread_files, ...counts } = (await ask(project, 'callers', { symbol: id })).lines;
  await project.withGraph((graph) => {
    const all = grep(name);
    // Secrets, lock files and what the config excludes are left out on purpose.
    const theirs = new Set(all.filter(({ path }) => graph.file(path)?.lines > 0).map(({ place }) => place));
    const { lines } = accountFor(textsOf({ project, graph, budget: Infinity }), graph.symbolById(id));
    const ours = new Set(lines.filter(({ isExact }) => isExact).map(({ file, line }) => `${file.path}:${line}`));
    const faults = { missing: without(theirs, ours), extra: without(ours, theirs) };
    for (const [fault, places] of Object.entries(faults)) {
      totals[fault] += places.length;
      if (places.length > 0) console.log(`${fault}: ${name} at ${places.slice(0, 3).join(' ')}`);
    }
    const sum = Object.values(counts).reduce((a, b) => a + b, 0);
    totals['wrong sums'] += Number(sum !== total || total - respelled !== theirs.size);
    totals.grep += all.length;
    totals['in files never read'] += all.length - theirs.size;
  });
  for (const [name, count] of Object.entries(counts)) classes[name] = (classes[name] ?? 0) + count;
  writtenCounts.push(counts.written ?? 0);
}
await project.close();

const row = { symbols: sample.length, ...totals, 'median written': percentile(writtenCounts, 0.5) };
for (const figures of [row, classes]) console.log(`${table(Object.keys(figures), [Object.values(figures)])}\n`);
process.exitCode = Number(totals.missing + totals.extra + totals['wrong sums'] > 0);
