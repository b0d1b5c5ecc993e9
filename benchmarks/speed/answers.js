// Times answers over MCP, edit to fresh answer, and a single command, beside a server's round trip and Node's start.
//
//   node benchmarks/speed/answers.js DIR FILE BODY_TEXT NEW_FUNCTION
//
// FILE is edited and then restored. A body edit adds a blank line after the first BODY_TEXT in it; the other edit
// appends NEW_FUNCTION, with NAME replaced by a fresh name.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openProject } from '../../dist/index.js';
import { percentile, scratch, serve, spangraph, table, timed, usage } from '../support.js';

const [root, file, bodyText, newFunction] = process.argv.slice(2);
if (!newFunction) usage('answers.js DIR FILE BODY_TEXT NEW_FUNCTION');
const SAMPLES = 150;
const EDITS = 15;

const outDir = process.env.SPANGRAPH_OUT_DIR ?? scratch();
spangraph('index', root, '--out-dir', outDir);
const project = await openProject(root, { settings: { outDir } });
const functions = await project.withGraph((graph) => {
  const files = graph.files().filter(({ category, isTest }) => category === 'code' && !isTest);
  const spread = files.filter((_, index) => index % Math.ceil(files.length / SAMPLES / 1.5) === 0);
  return spread
    .flatMap(({ path }) => graph.symbolsIn(path).find(({ kind }) => kind === 'function' || kind === 'method') ?? [])
    .slice(0, SAMPLES);
});
await project.close();

const rows = [];
async function measure(name, items, work) {
  const times = [];
  for (const item of items) times.push(await timed(() => work(item)));
  rows.push([name, times.length, percentile(times, 0.5).toFixed(1), percentile(times, 0.95).toFixed(1)]);
}

const repeat = (count) => Array.from({ length: count }, (_, index) => index);
await measure('node -e 0', repeat(5), () => spawnSync(process.execPath, ['-e', '0']));
await measure('one command: callers', functions.slice(0, 10), ({ id }) =>
  spangraph('callers', id, '--project', root, '--out-dir', outDir),
);

const server = await serve(root, '--out-dir', outDir);
await server.text('build');
await sleep(1000);
const question = ({ name, doc }) => doc.split(' ').slice(1, 9).join(' ').trim() || name;
await measure('callers', functions, ({ id }) => server.text('callers', { symbol: id }));
await measure('fetch', functions, ({ id }) => server.text('fetch', { symbols: [id] }));
await measure('neighbors', functions, ({ id }) => server.text('neighbors', { symbol: id }));
await measure('impact', functions, ({ id }) => server.text('impact', { symbol: id }));
await measure('search', functions, (symbol) => server.text('search', { query: question(symbol) }));
await measure('locate', functions, (symbol) => server.text('locate', { query: question(symbol) }));
await measure('explore, a question', functions, (symbol) => server.text('explore', { query: question(symbol) }));
await measure('explore, a name', functions, ({ id }) => server.text('explore', { query: id }));

const path = join(root, file);
const original = readFileSync(path, 'utf8');
if (!original.includes(bodyText)) usage(`${file} must hold ${bodyText}`);
try {
  await measure('body edit to fresh answer', repeat(EDITS), (round) => {
    writeFileSync(path, original.replace(bodyText, `$&${'\n'.repeat(round + 1)}`));
    return server.text('skeleton', { target: file, budget: 200 });
  });
  await measure('new function to fresh answer', repeat(EDITS), (round) => {
    writeFileSync(path, `${original}\n${newFunction.replace('NAME', `Added${round}`)}\n`);
    return server.text('callers', { symbol: `${file}::Added${round}` });
  });
} finally {
  writeFileSync(path, original);
  await server.close();
}
console.log(table(['what', 'samples', 'median ms', 'p95 ms'], rows));
