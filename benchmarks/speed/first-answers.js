// Times what needs no finished index, from the start of a server or a command, and then one command on a finished one.
//
//   node benchmarks/speed/first-answers.js DIR FILE SYMBOL TEXT
import { percentile, scratch, serve, spangraph, table, timed, usage } from '../support.js';

const [root, file, symbol, text] = process.argv.slice(2);
if (!text) usage('first-answers.js DIR FILE SYMBOL TEXT');
const COMMANDS = 7;

const QUESTIONS = [
  ['skeleton', { target: file }, [file]],
  ['fetch', { symbols: [symbol] }, [symbol]],
  ['search', { query: text, mode: 'text' }, [text, '--mode', 'text']],
];
const seconds = (milliseconds) => (milliseconds / 1000).toFixed(2);

async function overMcp(tool, input) {
  const start = performance.now();
  const server = await serve(root, '--out-dir', scratch());
  await server.text(tool, input);
  const time = performance.now() - start;
  await server.close();
  return time;
}

const rows = [];
for (const [tool, input, args] of QUESTIONS) {
  const command = await timed(() => spangraph(tool, ...args, '--project', root, '--out-dir', scratch()));
  rows.push([tool, seconds(command), seconds(await overMcp(tool, input))]);
}
console.log(table(['with no index', 'command s', 'server s'], rows));

const where = ['--project', root, '--out-dir', process.env.SPANGRAPH_OUT_DIR ?? scratch()];
spangraph('index', ...where);
const times = [];
for (let round = 0; round < COMMANDS; round++) times.push(await timed(() => spangraph('callers', symbol, ...where)));
console.log(`With an index, callers as one command takes ${seconds(percentile(times, 0.5))} s.`);
