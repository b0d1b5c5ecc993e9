// Times `callers` in a server's process, for 200 random symbols and for the bearers of some common names.
//
//   node benchmarks/accounting/time.js DIR [NAME...]
import { percentile, table, timed, usage } from '../support.js';
import { openWithSample } from './support.js';

const [root, ...names] = process.argv.slice(2);
if (!root) usage('time.js DIR [NAME...]');
const BEARERS = 40;

const { project, sample } = await openWithSample(root, { isServer: true });
const sets = [['random', sample.map(({ id }) => id)]];
for (const name of names) {
  const ids = await project.withGraph((graph) =>
    graph.symbolsNamed(name).flatMap((one) => (one.name === name ? one.id : [])),
  );
  sets.push([name, ids.filter((_, index) => index % Math.ceil(ids.length / BEARERS) === 0)]);
}

const rows = [];
for (const [name, ids] of sets) {
  const wall = [];
  const cpu = [];
  for (const symbol of ids) {
    const before = process.cpuUsage();
    wall.push(await timed(() => project.ask('callers', { symbol })));
    const { user, system } = process.cpuUsage(before);
    cpu.push((user + system) / 1000);
  }
  const figures = [wall, cpu].flatMap((times) => [0.5, 0.95].map((share) => percentile(times, share).toFixed(1)));
  rows.push([name, ids.length, ...figures]);
}
await project.close();
console.log(table(['symbols', 'calls', 'median ms', 'p95 ms', 'median CPU ms', 'p95 CPU ms'], rows));
