/** The worker threads. A worker that traps or hangs is replaced, and costs the one file that it was on. */
import { setImmediate } from 'node:timers/promises';
import { Piscina } from 'piscina';
import type { ExtractedFile, SourceBytes } from '../extract/extracted.js';
import type { RunningExecutor } from '../plugin/derived.js';
import type { Registry } from '../plugin/registry.js';
import type { PackedLinks } from '../store/link-rows.js';
import { messageOf, UserError } from '../util/errors.js';
import { Heartbeat } from './heartbeat.js';
import type { PassOutput } from './passes.js';
import type { LinkTask, PassTask } from './worker.js';
import { BATCHES_PER_THREAD } from './worker-count.js';

/** Workers beyond the first end after this long without work, and give their memory back. */
const IDLE_MS = 20_000;

export class Pool implements RunningExecutor {
  readonly concurrency: number;
  private readonly piscina: Piscina;
  private lostWorkers = 0;

  constructor(
    private readonly registry: Registry,
    threads: number,
    private readonly fileTimeoutSeconds: number,
  ) {
    this.concurrency = threads * BATCHES_PER_THREAD;
    this.piscina = new Piscina({
      filename: new URL('./worker.js', import.meta.url).href,
      workerData: registry.spec,
      minThreads: 1,
      maxThreads: threads,
      idleTimeout: IDLE_MS,
      concurrentTasksPerWorker: BATCHES_PER_THREAD,
      // A thread that waits on atomics never runs its event loop, and so never frees what SQLite gave it.
      atomics: 'disabled',
      recordTiming: false,
      // A file's tree and drafts should die young, and a lower ceiling makes V8 collect before it grows the heap.
      resourceLimits: { stackSizeMb: 16, maxYoungGenerationSizeMb: 96, maxOldGenerationSizeMb: 1500 },
    });
    // A worker that dies between tasks is replaced, and the next task reports whatever persists.
    this.piscina.on('error', () => {});
  }

  async extract(batch: readonly SourceBytes[]): Promise<ExtractedFile[]> {
    if (batch.length === 0) return [];
    const heartbeat = new Heartbeat();
    const { lostWorkers } = this;
    let hasHung = false;
    const watchdog = this.watch(heartbeat, () => {
      hasHung = true;
      this.piscina.threads.find(({ threadId }) => threadId === heartbeat.thread)?.terminate();
    });
    try {
      return await this.piscina.run({ batch, heartbeat: heartbeat.buffer }, { name: 'extract' });
    } catch (error) {
      clearInterval(watchdog);
      const culprit = batch[heartbeat.file];
      if (!culprit) {
        // A batch that only shared a worker with the one at fault is tried again, once that one has been counted.
        await setImmediate();
        if (this.lostWorkers > lostWorkers) return await this.extract(batch);
        throw new UserError(`a worker could not start: ${messageOf(error)}`);
      }
      this.lostWorkers++;
      const plugin =
        this.registry.plugins.find(({ manifest }) => heartbeat.isIn(manifest.name))?.manifest.name ?? 'core';
      const cause = hasHung ? `hung for over ${this.fileTimeoutSeconds} s` : `crashed: ${messageOf(error)}`;
      const failed = { path: culprit.path, language: '', skipped: `plugin ${plugin} ${cause}`, isTransient: true };
      const others = await this.extract(batch.filter((source) => source !== culprit));
      return others.toSpliced(heartbeat.file, 0, failed);
    } finally {
      clearInterval(watchdog);
    }
  }

  link(task: LinkTask): Promise<PackedLinks[]> {
    return this.piscina.run(task, { name: 'link' });
  }

  runPass(task: PassTask): Promise<PassOutput> {
    return this.piscina.run(task, { name: 'pass' });
  }

  close(): Promise<void> {
    return this.piscina.destroy();
  }

  private watch(heartbeat: Heartbeat, onHang: () => void): NodeJS.Timeout {
    let file = -1;
    let since = Date.now();
    return setInterval(() => {
      if (heartbeat.file !== file || file < 0) since = Date.now();
      file = heartbeat.file;
      if (Date.now() - since > this.fileTimeoutSeconds * 1000) onHang();
    }, 250);
  }
}
