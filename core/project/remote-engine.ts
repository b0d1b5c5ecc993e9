/** An engine on another thread, so that the one that speaks to clients never parses, links or writes in bulk. */
import { Worker } from 'node:worker_threads';
import type { Progress } from '../index/update.js';
import type { RegistrySpec } from '../plugin/registry.js';
import type { NotesPlace } from '../store/key-value.js';
import { messageOf, UserError } from '../util/errors.js';
import type { EngineApi } from './engine.js';

const CLOSE_TIMEOUT_MS = 1000;

export interface EngineData {
  readonly spec: RegistrySpec;
  readonly settings: Readonly<Record<string, unknown>>;
  readonly outDir: string;
  readonly notes: NotesPlace;
}

export interface EngineRequest {
  readonly id: number;
  readonly method: keyof EngineApi;
  readonly args: unknown[];
}

export type EngineReply =
  | { progress: Progress }
  | { id: number; result?: unknown; error?: { message: string; code: string; isUserError: boolean } };

export class RemoteEngine implements EngineApi {
  private worker: Worker | undefined;
  private readonly pending = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  private lastId = 0;

  constructor(
    private readonly data: EngineData,
    private readonly onProgress: (progress: Progress) => void,
  ) {}

  readonly sync: EngineApi['sync'] = (...args) => this.call('sync', args);
  readonly differences: EngineApi['differences'] = () => this.call('differences', []);
  readonly syncCommit: EngineApi['syncCommit'] = (...args) => this.call('syncCommit', args);
  readonly hasBeenBuilt: EngineApi['hasBeenBuilt'] = () => this.call('hasBeenBuilt', []);
  readonly syncSample: EngineApi['syncSample'] = (...args) => this.call('syncSample', args);
  readonly makeSeed: EngineApi['makeSeed'] = () => this.call('makeSeed', []);
  readonly derive: EngineApi['derive'] = (...args) => this.call('derive', args);

  /** An update that is cut short here is resumed by the next writer. */
  async close(): Promise<void> {
    const { worker } = this;
    if (!worker) return;
    const timeout = new Promise((resolve) => setTimeout(resolve, CLOSE_TIMEOUT_MS).unref());
    await Promise.race([this.call('close', []).catch(() => {}), timeout]);
    await worker.terminate();
  }

  private call<Result>(method: keyof EngineApi, args: unknown[]): Promise<Result> {
    this.worker ??= this.start();
    const { worker } = this;
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.pending.set(id, { resolve, reject });
      worker.ref();
      worker.postMessage({ id, method, args } satisfies EngineRequest);
    });
  }

  /** A thread that dies fails the calls that it had, and the next call starts another. */
  private start(): Worker {
    const worker = new Worker(new URL('./engine-thread.js', import.meta.url), { workerData: this.data });
    let cause = 'it was stopped';
    worker.on('error', (error) => {
      cause = messageOf(error);
    });
    worker.on('exit', () => {
      this.worker = undefined;
      for (const { reject } of this.pending.values())
        reject(new UserError(`the indexing thread ended (${cause}); ask again`));
      this.pending.clear();
    });
    worker.on('message', (reply: EngineReply) => {
      if ('progress' in reply) return this.onProgress(reply.progress);
      const { id, result, error } = reply;
      const call = this.pending.get(id);
      this.pending.delete(id);
      if (this.pending.size === 0) worker.unref();
      if (!error) call?.resolve(result as never);
      else
        call?.reject(
          error.isUserError
            ? new UserError(error.message)
            : Object.assign(new Error(error.message), { code: error.code }),
        );
    });
    return worker;
  }
}
