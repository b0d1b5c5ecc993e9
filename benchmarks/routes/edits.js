// Edits files of an application under a running server, times each until `routes` answers, and then compares the
// index with a rebuild. The files are put back.
//
//   node benchmarks/routes/edits.js CLONE FILE...
//
// An edit adds a blank first line, which moves every route and request of the file.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openProject } from '../../dist/index.js';
import { snapshotOf } from '../../dist/testing.js';
import { percentile, table, timed, usage } from '../support.js';

const ROUNDS = 7;
const [root, ...paths] = process.argv.slice(2);
if (paths.length === 0) usage('edits.js CLONE FILE...');

const project = await openProject(root, { isServer: true });
await project.build();
const originals = new Map(paths.map((path) => [path, readFileSync(join(root, path), 'utf8')]));
process.on('exit', () => {
  for (const [path, text] of originals) writeFileSync(join(root, path), text);
});

async function edit(path, text) {
  const before = process.cpuUsage();
  writeFileSync(join(root, path), text);
  const wall = await timed(() => project.ask('routes', { match: '/' }));
  const { user, system } = process.cpuUsage(before);
  return { wall, cpu: (user + system) / 1000 };
}

const rows = [];
for (const [path, text] of originals) {
  const edits = [];
  for (let round = 1; round <= ROUNDS; round++) edits.push(await edit(path, '\n'.repeat(round) + text));
  const median = (measure) =>
    Math.round(
      percentile(
        edits.map((one) => one[measure]),
        0.5,
      ),
    );
  rows.push([path, median('wall'), median('cpu')]);
}
console.log(table(['file', 'median ms', 'median CPU ms, all threads'], rows));

const updated = await project.withGraph(snapshotOf);
await project.build({ rebuild: true });
const [ours, theirs] = [new Set(updated), new Set(await project.withGraph(snapshotOf))];
const differing = [...updated.filter((row) => !theirs.has(row)), ...[...theirs].filter((row) => !ours.has(row))];
console.log([`${differing.length} differences from a rebuild`, ...differing.slice(0, 5)].join('\n'));
await project.close();
process.exitCode = Number(differing.length > 0);
