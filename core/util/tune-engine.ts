/**
 * V8's flags are the whole process's, so only the command sets them. The V8 of Node 24 has other ones, of which
 * none that we tried saved time.
 */
import { setFlagsFromString } from 'node:v8';

let isTuned = false;

/**
 * Indexing runs much code that is warm but never hot, and on few cores the optimiser takes its time from the workers.
 * Making it wait longer and inline less saves a fifth of a small repository's build.
 */
export function tuneEngine(): void {
  isTuned = process.versions.v8.startsWith('11.');
  if (!isTuned) return;
  setFlagsFromString('--interrupt-budget=400000');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=400');
  setFlagsFromString('--min-semi-space-size=16');
}

/** Keeps heaps near their live size, which costs a small build more than it saves. */
export function tuneForLargeBuild(): void {
  if (!isTuned) return;
  // One place allocates both the expressions that last and those that die with their file.
  setFlagsFromString('--no-allocation-site-pretenuring');
  setFlagsFromString('--heap-growing-percent=60');
}
