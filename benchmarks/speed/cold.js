// Times a first index of each folder, beside the parse-only floor and CodeGraph if it is on PATH. Linux only.
//
//   node benchmarks/speed/cold.js DIR...
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { scratch, table, usage } from '../support.js';
import { measure, measureIndex, sizeOf } from './measure.js';

const folders = process.argv.slice(2);
if (folders.length === 0) usage('cold.js DIR...');

const OFFLINE = {
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CODEGRAPH_NO_DOWNLOAD: '1',
  CODEGRAPH_NO_DAEMON: '1',
};
const hasPeer = spawnSync('which', ['codegraph']).status === 0;

/** CodeGraph writes into the folder that it indexes, so it gets a copy. */
async function measurePeer(folder) {
  const copy = scratch();
  cpSync(folder, copy, { recursive: true, verbatimSymlinks: true });
  const run = await measure('codegraph', ['init', '-y', copy], { ...OFFLINE, HOME: scratch() });
  return { ...run, size: sizeOf(join(copy, '.codegraph')) };
}

const describe = ({ seconds, cpu, memory, size }) =>
  `${seconds.toFixed(1)} s, ${cpu.toFixed(1)} s, ${Math.round(memory)} MB, ${Math.round(size)} MB`;
const rows = [];
for (const folder of folders) {
  const floor = await measure(process.execPath, [join(import.meta.dirname, 'parse-only.js'), folder]);
  const { files, times, ...ours } = await measureIndex(folder);
  const peer = hasPeer && (await measurePeer(folder));
  const phases = Object.entries(times).map(([phase, milliseconds]) => `${phase} ${(milliseconds / 1000).toFixed(1)}`);
  const versus = peer ? [describe(peer), `${(peer.seconds / ours.seconds).toFixed(1)}×`] : ['', ''];
  rows.push([
    basename(resolve(folder)),
    files,
    describe(ours),
    phases.join(', '),
    `${(ours.seconds / floor.seconds).toFixed(1)}×`,
    `${Math.round(ours.serialShare * 100)}%`,
    ...versus,
  ]);
  console.error(rows.at(-1).join(' | '));
}
console.log(
  table(
    [
      'corpus',
      'files',
      'time, CPU, memory, index',
      'seconds by phase',
      'of the floor',
      'serial',
      'CodeGraph',
      'faster',
    ],
    rows,
  ),
);
