/** Runs a backend in a worker, so that it can neither block the server nor bring it down. */

import type { RunningBackend } from '../../core/plugin/backend.js';
import { messageOf, UserError } from '../../core/util/errors.js';

const CALL_TIMEOUT_SECONDS = 300;

export interface IsolatedBackend {
  readonly url: string;
  /** An object with a backend's methods, or a function or class that makes one from `options`. */
  readonly exportName: string;
  readonly options: Record<string, unknown>;
}

export interface Task extends IsolatedBackend {
  readonly method: 'describe' | 'embed' | 'search' | 'findRelated';
  readonly args: readonly unknown[];
}

export interface Description {
  readonly model: string | undefined;
  readonly methods: readonly Task['method'][];
}

export type Outcome = { readonly value: unknown } | { readonly failure: string };

export async function startIsolated(
  backend: IsolatedBackend,
  runtime: 'worker_threads' | 'child_process',
  signal: AbortSignal,
): Promise<RunningBackend> {
  const { Tinypool } = await import('tinypool');
  const filename = new URL('./isolated-worker.js', import.meta.url).href;
  const pool = new Tinypool({
    filename,
    runtime,
    minThreads: 1,
    maxThreads: 1,
    execArgv: [],
    serialization: 'advanced',
  });
  // A worker that dies while idle is replaced, and the next call finds out whether it still works.
  pool.on('error', () => {});
  let closing: Promise<void> | undefined;
  const close = () => {
    closing ??= pool.destroy().catch(() => {});
    return closing;
  };
  signal.addEventListener('abort', close, { once: true });

  const call = async (method: Task['method'], ...args: unknown[]): Promise<unknown> => {
    const timeout = AbortSignal.timeout(CALL_TIMEOUT_SECONDS * 1000);
    const outcome: Outcome = await pool.run({ ...backend, method, args }, { signal: timeout }).catch((error) => ({
      failure: timeout.aborted ? `no answer in ${CALL_TIMEOUT_SECONDS} s` : `it crashed (${messageOf(error)})`,
    }));
    if ('failure' in outcome) throw new UserError(outcome.failure);
    return outcome.value;
  };
  try {
    const { model, methods } = (await call('describe')) as Description;
    const proxies = methods.map((method) => [method, (...args: unknown[]) => call(method, ...args)]);
    return { model, close, ...Object.fromEntries(proxies) };
  } catch (error) {
    await close();
    throw error;
  }
}
