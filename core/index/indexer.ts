/** Keeps one index up to date with one tree. It holds the writer's lock for the length of each update. */
import { coreSettings } from '../config/core-settings.js';
import { Languages } from '../extract/languages.js';
import type { Registry } from '../plugin/registry.js';
import type { Settings } from '../plugin/setting.js';
import type { Tree } from '../scan/tree.js';
import { Database, IN_MEMORY, isCorruption } from '../store/database.js';
import { IndexWriter } from '../store/index-writer.js';
import { deleteDatabase, type KeyValueFile } from '../store/key-value.js';
import { withLock } from '../store/lock.js';
import { isShortage } from '../util/errors.js';
import { inParallel } from '../util/parallel.js';
import { type Changes, findChanges } from './changes.js';
import { Ledger } from './ledger.js';
import { batchesOf, type Outcome, type Reading, readBatch } from './reading.js';
import { type Progress, stalePasses, Update, type UpdateReport } from './update.js';
import { fingerprintOf, type Workers } from './workers.js';

export interface IndexerOptions {
  readonly indexPath: string;
  readonly tree: Tree;
  readonly registry: Registry;
  readonly settings: Settings;
  readonly workers: Workers;
  readonly notes: KeyValueFile;
  /** The commit to record with an update. */
  head?(): Promise<string>;
  /** May put another index's facts in place of an index that is absent, or was built by other code. */
  seed?(fingerprint: string): Promise<void>;
  /** Awaited before each batch goes to the workers, so that more urgent work gets them first. */
  giveWay?(): Promise<unknown>;
  onProgress?(progress: Progress): void;
}

export interface SyncOptions {
  /** Start from nothing. `damaged` also replaces the file. */
  readonly rebuild?: boolean | 'damaged';
  /** The known files that may have changed. If absent, the tree is listed and every file checked. */
  readonly only?: readonly string[];
  /** Runs between listing the tree and looking at its files. */
  onListed?(paths: readonly string[]): void;
  /** This one update passes over documents and media. */
  readonly codeOnly?: boolean;
  /** Drop files that are gone, and change nothing else. */
  readonly removalsOnly?: boolean;
  /** Link nothing. This is for an index that is thrown away after one answer. */
  readonly factsOnly?: boolean;
}

export interface SyncResult extends UpdateReport {
  readonly indexId: string;
  readonly revision: number;
}

const NO_WORK = (): UpdateReport => ({ extracted: [], removed: [], linked: 0, times: {} });

export class Indexer {
  readonly fingerprint: string;
  readonly languages: Languages;
  private writer: IndexWriter | undefined;
  private ledger: Ledger | undefined;
  /** Files that timed out or crashed a worker, by content. They are tried again in the next process, not every call. */
  private readonly failed = new Map<string, string>();
  /** Whether files failed for lack of memory or descriptors. Those are tried again in the next update. */
  private wasShort = false;

  constructor(private readonly options: IndexerOptions) {
    this.languages = new Languages(options.registry);
    this.fingerprint = `${fingerprintOf(options.registry)}:${options.settings.get(coreSettings.maxFileSize)}`;
  }

  get store(): IndexWriter {
    if (this.writer?.db.isDetached) this.close();
    if (!this.writer) {
      const db = new Database(this.options.indexPath);
      db.exec('PRAGMA page_size = 8192; PRAGMA cache_size = -32000');
      db.useWriteAheadLog('NORMAL');
      this.writer = new IndexWriter(db);
    }
    return this.writer;
  }

  /** Calls must not overlap. */
  async sync(options: SyncOptions = {}): Promise<SyncResult> {
    try {
      return await this.attempt(options);
    } catch (error) {
      this.ledger = undefined;
      if (!isCorruption(error) || options.rebuild === 'damaged') throw error;
      return this.sync({ ...options, rebuild: 'damaged' });
    }
  }

  /** What an update would store and remove, without writing. Undefined if there is no usable index. */
  async preview(): Promise<{ ledger: Ledger; outcomes: Outcome[]; changes: Changes } | undefined> {
    const ledger = this.currentLedger();
    if (!ledger) return undefined;
    const { tree, workers } = this.options;
    const changes = findChanges(tree, ledger.rows, await this.list(), true);
    const outcomes: Outcome[] = [];
    const lanes = await workers.lanes();
    await inParallel(batchesOf(changes.suspects, lanes), lanes, async (batch) => {
      outcomes.push(...(await readBatch({ ...this.reading, rows: ledger.rows }, batch)));
    });
    return { ledger, outcomes, changes };
  }

  /** Those of a tree's paths that the settings ask to index. */
  wanted(paths: string[]): string[] {
    return this.options.settings.get(coreSettings.codeOnly) ? paths.filter((path) => !this.isProse(path)) : paths;
  }

  close(): void {
    this.writer?.db.close();
    this.writer = undefined;
    this.ledger = undefined;
  }

  private get reading(): Omit<Reading, 'rows'> {
    const { tree, settings, workers, giveWay } = this.options;
    const maxFileSize = settings.get(coreSettings.maxFileSize);
    const executor = async () => {
      await giveWay?.();
      return workers.executor();
    };
    return { tree, languages: this.languages, maxFileSize, executor };
  }

  /** The ledger of the index as it is now, or undefined if that is absent or was built by other code. */
  private currentLedger(): Ledger | undefined {
    const { store } = this;
    store.db.exec('BEGIN');
    try {
      const meta = store.meta();
      if (meta?.fingerprint !== this.fingerprint) return undefined;
      const isCurrent = this.ledger?.id === meta.id && this.ledger.revision === meta.revision;
      if (!isCurrent) this.ledger = new Ledger(store, meta.id, meta.revision);
      return this.ledger;
    } finally {
      store.db.rollback();
    }
  }

  private isProse(path: string): boolean {
    const category = this.languages.candidates(path)[0]?.category;
    return (category === 'document' || category === 'media') && !this.languages.isManifest(path);
  }

  private async list(): Promise<string[]> {
    return this.wanted(await this.options.tree.list());
  }

  private async findChanges(
    ledger: Ledger,
    only: readonly string[] | undefined,
    options: SyncOptions,
  ): Promise<Changes> {
    const { tree } = this.options;
    const paths = only ?? (await this.list());
    if (!only) options.onListed?.(paths);
    const { suspects, removed } = findChanges(tree, ledger.rows, paths, !only);
    const isNew = ({ path, entry }: Changes['suspects'][number]) =>
      !entry.stamp || this.failed.get(path) !== entry.stamp;
    const wanted = suspects.filter((suspect) => isNew(suspect) && !(options.codeOnly && this.isProse(suspect.path)));
    return { suspects: options.removalsOnly ? [] : wanted, removed };
  }

  private async attempt(options: SyncOptions): Promise<SyncResult> {
    const start = performance.now();
    const known = this.ledger;
    const seen = options.rebuild ? undefined : this.currentLedger();
    // If another process has written, what was touched since our last look says nothing about the stored state.
    const early =
      seen && (await this.findChanges(seen, seen === known && !this.wasShort ? options.only : undefined, options));
    if (seen && early?.suspects.length === 0 && early.removed.length === 0 && this.isSettled(seen)) {
      return { ...NO_WORK(), indexId: seen.id, revision: seen.revision };
    }
    const write = async () => {
      const ledger = await this.ledgerForWriting(options);
      const changes = (ledger === seen && early) || (await this.findChanges(ledger, undefined, options));
      const scan = Math.round(performance.now() - start);
      const report = await this.update(ledger, changes, options);
      return { ...report, times: { scan, ...report.times }, indexId: ledger.id, revision: ledger.revision };
    };
    const { indexPath, onProgress } = this.options;
    if (indexPath === IN_MEMORY) return write();
    return withLock(`${indexPath}.lock`, write, (holder) =>
      onProgress?.({ phase: 'waiting', done: 0, total: 0, holder }),
    );
  }

  private isSettled(ledger: Ledger): boolean {
    const meta = this.store.meta();
    return (
      meta?.isLevel === 1 && meta.revision === ledger.revision && stalePasses({ ...this.options, ledger }).length === 0
    );
  }

  private async ledgerForWriting({ rebuild }: SyncOptions): Promise<Ledger> {
    // An executor that cannot start must fail before the old index is emptied.
    await this.options.workers.lanes();
    if (rebuild === 'damaged') {
      this.close();
      deleteDatabase(this.options.indexPath);
    }
    if (!rebuild && this.store.meta()?.fingerprint !== this.fingerprint && this.options.seed) {
      this.close();
      await this.options.seed(this.fingerprint);
    }
    if (rebuild || !this.currentLedger()) this.store.db.transaction(() => this.store.reset(this.fingerprint));
    return this.currentLedger() as Ledger;
  }

  private async update(ledger: Ledger, changes: Changes, { factsOnly }: SyncOptions): Promise<UpdateReport> {
    const { indexPath, registry, notes, workers, head, onProgress = () => {} } = this.options;
    const { store } = ledger;
    const canShare = indexPath !== IN_MEMORY && workers.count > 1;
    const commit = head?.();
    const update = new Update({
      ...this.reading,
      registry,
      ledger,
      notes,
      lanes: await workers.lanes(),
      elsewhere: canShare ? workers.linking(indexPath, notes.place) : undefined,
      onProgress,
    });
    const report = await (factsOnly ? update.extractOnly(changes) : update.run(changes));
    this.wasShort = false;
    for (const { path, entry } of changes.suspects) {
      const row = ledger.rows.get(path);
      if (!row?.skipped || row.stamp) continue;
      if (isShortage(row.skipped)) this.wasShort = true;
      else this.failed.set(path, entry.stamp);
    }
    if (store.meta()?.isLevel !== 1) {
      const finished = { isLevel: 1, builtAt: Date.now(), commit: (await commit) ?? '' };
      store.db.transaction(() => store.setMeta(finished));
    }
    if (report.linked > 100) store.checkpoint();
    return report;
  }
}
