/** One connection of a scan to the queue. It never waits for a Redis or a worker that is gone: it fails, for good. */
import { randomUUID } from 'node:crypto';
import { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { messageOf, UserError, VERSION } from 'spangraph/plugin';
import {
  addressOf,
  BATCH_SECONDS,
  connect,
  describeBuild,
  liveWorkers,
  names,
  PREFIX,
  type Presence,
  runAll,
} from './redis.js';

const WATCH_INTERVAL_MS = 500;
const FALLBACK = 'or use --executor threads';

export interface SessionOptions {
  readonly target: string;
  readonly fingerprint: string;
  readonly waitSeconds: number;
}

/** The batch outlived several workers, so one of its files may be what ends them. */
export class BatchStalled extends Error {}

export class Session {
  /** Set once it is of no more use. */
  failure: UserError | undefined;
  /** How many threads the fitting workers had at the last look. */
  threads = 0;
  private readonly queue: Queue;
  private readonly events: QueueEvents;
  /** How to end the wait for each job under way. */
  private readonly waiting = new Map<string, (error?: Error) => void>();
  private readonly watchdog: NodeJS.Timeout;
  private staffedAt = Date.now();

  private constructor(
    readonly redis: Redis,
    private readonly options: SessionOptions,
    since: string,
  ) {
    const name = names.queue(options.fingerprint);
    this.queue = new Queue(name, { connection: redis, prefix: PREFIX });
    this.events = new QueueEvents(name, { connection: redis, prefix: PREFIX, lastEventId: since });
    const lose = (error: unknown) => this.lose(error);
    redis.on('end', () => lose('the connection closed'));
    this.queue.on('error', lose);
    this.events.on('error', lose);
    this.events.on('completed', ({ jobId }) => this.waiting.get(jobId)?.());
    this.events.on('failed', ({ jobId, failedReason }) => {
      const hasStalled = /^job stalled/.test(failedReason);
      const error = hasStalled ? new BatchStalled(failedReason) : new UserError(`a worker failed: ${failedReason}`);
      this.waiting.get(jobId)?.(error);
    });
    this.watchdog = setInterval(() => this.watch().catch(lose), WATCH_INTERVAL_MS).unref();
  }

  static async open(options: SessionOptions): Promise<Session> {
    const redis = await connect(options.target);
    // Events are read from an earlier time on, as a job may finish before the first read has reached the server.
    const [seconds] = await redis.time();
    const session = new Session(redis, options, `${(Number(seconds) - 1) * 1000}-0`);
    await session.countWorkers().catch((error: unknown) => {
      throw session.lose(error);
    });
    return session;
  }

  /** Has a worker extract packed sources, and gives what it wrote. */
  async run(sources: readonly Buffer[]): Promise<Buffer[]> {
    if (this.failure) throw this.failure;
    const { redis } = this;
    const jobId = randomUUID();
    const key = names.sources(jobId);
    await runAll(
      redis
        .multi()
        .rpush(key, ...sources)
        .expire(key, BATCH_SECONDS),
    );
    try {
      await new Promise<void>((resolve, reject) => {
        if (this.failure) return reject(this.failure);
        if (this.waiting.size === 0) this.staffedAt = Date.now();
        this.waiting.set(jobId, (error) => (error ? reject(error) : resolve()));
        this.queue.add('extract', {}, { jobId, removeOnComplete: true, removeOnFail: true }).catch(reject);
      });
      return await redis.lrangeBuffer(names.results(jobId), 0, -1);
    } finally {
      this.waiting.delete(jobId);
      redis.del(key, names.results(jobId)).catch(() => {});
    }
  }

  /** Ends the session over an error from Redis, and gives the first reason that it had to end. */
  lose(error: unknown): UserError {
    const address = addressOf(this.options.target);
    return this.fail(`lost Redis at ${address} (${messageOf(error)}); the index is kept: try again, ${FALLBACK}`);
  }

  close(): void {
    this.fail('the queue was closed');
  }

  private fail(message: string): UserError {
    if (this.failure) return this.failure;
    this.failure = new UserError(message);
    clearInterval(this.watchdog);
    const abandoned = [...this.waiting.keys()];
    for (const end of this.waiting.values()) end(this.failure);
    for (const part of [this.events, this.queue]) part.close().catch(() => {});
    // If Redis is still there, it gets these before the connection ends.
    if (abandoned.length > 0) this.redis.del(abandoned.map(names.sources)).catch(() => {});
    this.redis.disconnect();
    return this.failure;
  }

  /** Gives the workers that do not fit. */
  private async countWorkers(): Promise<Presence[]> {
    const workers = await liveWorkers(this.redis);
    const fitting = workers.filter(({ fingerprint }) => fingerprint === this.options.fingerprint);
    this.threads = fitting.reduce((sum, { threads }) => sum + threads, 0);
    return workers.filter((worker) => !fitting.includes(worker));
  }

  private async watch(): Promise<void> {
    const jobs = [...this.waiting.keys()];
    if (jobs.length === 0) return;
    const renewed = await Promise.all(jobs.map((job) => this.redis.expire(names.sources(job), BATCH_SECONDS)));
    if (jobs.some((job, index) => !renewed[index] && this.waiting.has(job))) this.lose('it dropped a batch');
    const refused = await this.countWorkers();
    if (this.threads > 0) this.staffedAt = Date.now();
    else if (Date.now() - this.staffedAt > this.options.waitSeconds * 1000) this.fail(this.whyNoWorker(refused));
  }

  private whyNoWorker(refused: readonly Presence[]): string {
    const { target, fingerprint } = this.options;
    const [other] = refused;
    if (!other) return `no worker is at ${addressOf(target)}; start one with spangraph worker --redis URL, ${FALLBACK}`;
    const others = refused.length > 1 ? ` and ${refused.length - 1} more` : '';
    return (
      `refused the worker on ${other.host}${others}: it runs ${describeBuild(other)}, and this is ` +
      `${describeBuild({ version: VERSION, fingerprint })}; give workers the same release, plugins and plugin options`
    );
  }
}
