/** Starts the pool, or the executor that the settings name, when the first file needs it. */
import { coreSettings } from '../config/core-settings.js';
import { Extractor } from '../extract/extractor.js';
import type { RunningExecutor } from '../plugin/derived.js';
import type { Registry } from '../plugin/registry.js';
import type { Settings } from '../plugin/setting.js';
import type { NotesPlace } from '../store/key-value.js';
import { UsageError } from '../util/errors.js';
import { digest } from '../util/hash.js';
import { buildFingerprint } from '../util/version.js';
import type { Pool } from './pool.js';
import type { LinkWorkers } from './update.js';
import { BATCHES_PER_THREAD, defaultWorkerCount } from './worker-count.js';

/** Everything but a file's path and bytes that its facts depend on. It is the same on any machine. */
export function fingerprintOf(registry: Registry): string {
  const needed = new Set(registry.spec.plugins);
  const plugins = registry.plugins.filter(({ spec }) => needed.has(spec));
  return digest(
    JSON.stringify([
      buildFingerprint(),
      plugins.map(({ manifest, spec }) => [manifest.name, spec.version, spec.options]),
      registry.all('frameworks').map(({ name }) => name),
    ]),
  );
}

/** Extracts on the calling thread, with no guard against hangs. */
export function inlineExecutor(registry: Registry): RunningExecutor {
  const extractor = new Extractor(registry);
  return {
    concurrency: 1,
    extract: async (batch) => {
      const results = [];
      for (const source of batch) results.push(await extractor.extract(source));
      return results;
    },
    close: async () => {},
  };
}

export class Workers {
  readonly count: number;
  private startedPool: Promise<Pool> | undefined;
  private ending: Promise<unknown> | undefined;
  private startedExecutor: Promise<RunningExecutor> | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly settings: Settings,
    executor?: RunningExecutor,
  ) {
    this.count = settings.get(coreSettings.workers) ?? defaultWorkerCount();
    this.startedExecutor = executor && Promise.resolve(executor);
  }

  /** How many batches to keep under way. Only a plugin's executor must be started to tell. */
  async lanes(): Promise<number> {
    return this.target === 'threads' ? this.count * BATCHES_PER_THREAD : (await this.executor()).concurrency;
  }

  pool(): Promise<Pool> {
    const fileTimeout = this.settings.get(coreSettings.fileTimeout);
    this.startedPool ??= import('./pool.js').then(({ Pool }) => new Pool(this.registry, this.count, fileTimeout));
    return this.startedPool;
  }

  executor(): Promise<RunningExecutor> {
    if (!this.startedExecutor && this.target === 'threads') return this.pool();
    this.startedExecutor ??= this.startExecutor().catch((error: unknown) => {
      this.startedExecutor = undefined;
      throw error;
    });
    return this.startedExecutor;
  }

  /** Links, and runs link passes, on the threads. */
  linking(indexPath: string, notes: NotesPlace): LinkWorkers {
    return {
      count: this.count,
      link: async (files, token) => (await this.pool()).link({ indexPath, token, files }),
      runPass: async (name, token) => (await this.pool()).runPass({ indexPath, token, name, notes }),
      release: () => this.releasePool(),
    };
  }

  /** Ends the threads in the background. The next file starts new ones. */
  releasePool(): void {
    this.ending = Promise.allSettled([this.ending, this.startedPool?.then((pool) => pool.close())]);
    this.startedPool = undefined;
  }

  async close(): Promise<void> {
    const executor = this.startedExecutor;
    this.startedExecutor = undefined;
    this.releasePool();
    await Promise.allSettled([this.ending, executor?.then((one) => one.close())]);
  }

  private get target(): string {
    return this.settings.get(coreSettings.executor);
  }

  private async startExecutor(): Promise<RunningExecutor> {
    const { registry, settings, target } = this;
    const executors = registry.all('executors');
    const executor = executors.find(
      ({ name, protocols }) => name === target || protocols?.some((one) => target.startsWith(one)),
    );
    if (!executor) {
      const known = ['threads', ...executors.map(({ name, protocols }) => (protocols ? `${protocols[0]}//...` : name))];
      throw new UsageError(`no executor takes "${target.replace(/\/\/.*@/, '//')}"; use one of: ${known.join(', ')}`);
    }
    return executor.start({
      target,
      spec: registry.spec,
      fingerprint: fingerprintOf(registry),
      settings,
      threads: this.count,
    });
  }
}
