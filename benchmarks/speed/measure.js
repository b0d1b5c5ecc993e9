// Runs a program and watches its memory and CPU time through /proc, so it needs Linux.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, scratch } from '../support.js';

/** The resident memory of a process and its descendants, in MB. */
function memoryOf(pid) {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1000;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    return children.reduce((sum, child) => sum + memoryOf(child), own);
  } catch {
    return 0;
  }
}

/** The CPU seconds in a `stat` file: those of the task itself, and of its children that have ended. */
function cpuIn(path) {
  const fields = readFileSync(path, 'utf8').split(') ').at(-1).split(' ');
  const [user, system, childrenUser, childrenSystem] = fields.slice(11, 15).map(Number);
  return { own: (user + system) / 100, children: (childrenUser + childrenSystem) / 100 };
}

/** The main thread's part of a process's CPU time so far. */
function serialShareOf(pid) {
  try {
    return cpuIn(`/proc/${pid}/task/${pid}/stat`).own / cpuIn(`/proc/${pid}/stat`).own;
  } catch {
    return undefined;
  }
}

const childrenCpu = () => cpuIn('/proc/self/stat').children;

export async function measure(program, args, env) {
  const start = performance.now();
  const cpuBefore = childrenCpu();
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'ignore'] });
  const output = [];
  child.stdout.on('data', (chunk) => output.push(chunk));
  let memory = 0;
  let serialShare = 0;
  const sampler = setInterval(() => {
    memory = Math.max(memory, memoryOf(child.pid));
    serialShare = serialShareOf(child.pid) ?? serialShare;
  }, 100);
  const [code] = await once(child, 'close');
  clearInterval(sampler);
  if (code !== 0) throw new Error(`${program} ${args.join(' ')} exited with ${code}`);
  const seconds = (performance.now() - start) / 1000;
  return { seconds, cpu: childrenCpu() - cpuBefore, memory, serialShare, output: Buffer.concat(output).toString() };
}

/** In MB. */
export function sizeOf(folder) {
  return readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0) / 1e6;
}

/** A first index of a folder, kept elsewhere. */
export async function measureIndex(folder) {
  const out = scratch();
  const { output, ...run } = await measure(process.execPath, [CLI, 'index', folder, '--out-dir', out, '--json']);
  const { files, times } = JSON.parse(output);
  return { ...run, files, times, size: sizeOf(out) };
}
