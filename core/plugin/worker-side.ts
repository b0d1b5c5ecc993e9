import type { RunningExecutor } from './derived.js';
import { Registry, type RegistrySpec } from './registry.js';

/**
 * For an executor's remote worker: extracts with these plugins, on `threads` guarded worker threads, or on the calling
 * thread if that is 0. Facts are interchangeable between two extractors with the same fingerprint.
 */
export async function startExtractor(
  spec: RegistrySpec,
  threads = 0,
  fileTimeout = 30,
): Promise<RunningExecutor & { fingerprint: string }> {
  const registry = await Registry.load(spec);
  const { fingerprintOf, inlineExecutor } = await import('../index/workers.js');
  const executor =
    threads > 0
      ? new (await import('../index/pool.js')).Pool(registry, threads, fileTimeout)
      : inlineExecutor(registry);
  return Object.assign(executor, { fingerprint: fingerprintOf(registry) });
}
