// Runs one shell command for an agent in a trial, and logs it with the size of what it returned.
//
//   node benchmarks/trial/counted.js LOG DIR COMMAND
import { spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { usage } from '../support.js';

/** Clients cut a tool's result near this length. */
const MAX_CHARACTERS = 30_000;

const [log, cwd, command] = process.argv.slice(2);
if (!command) usage('counted.js LOG DIR COMMAND');
const { stdout, stderr } = spawnSync('bash', ['-c', command], { cwd, encoding: 'utf8', maxBuffer: 1 << 28 });
const output = (stdout + stderr).slice(0, MAX_CHARACTERS);
appendFileSync(log, `${JSON.stringify({ command, characters: output.length })}\n`);
process.stdout.write(output);
