/** The heavy half of a project: updates and derivations. A server runs it on a thread of its own. */

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { coreSettings } from '../config/core-settings.js';
import { isProjectFile } from '../index/changes.js';
import { Indexer, type IndexerOptions, type SyncOptions, type SyncResult } from '../index/indexer.js';
import type { Progress } from '../index/update.js';
import { Workers } from '../index/workers.js';
import type { Registry } from '../plugin/registry.js';
import type { Settings } from '../plugin/setting.js';
import { relativeInside } from '../scan/boundary.js';
import { GitTree, type Revision } from '../scan/git-tree.js';
import { headCommit } from '../scan/head.js';
import type { ScanOptions } from '../scan/ignore-rules.js';
import type { Sample } from '../scan/sample.js';
import { Watcher } from '../scan/watcher.js';
import { WorkingTree } from '../scan/working-tree.js';
import { explainDiskError, isCorruption } from '../store/database.js';
import { KeyValueFile, type NotesPlace } from '../store/key-value.js';
import { cached } from '../util/collections.js';
import { UserError } from '../util/errors.js';
import { Barrier } from './barrier.js';
import { computeDerived, type Derived } from './compute-derived.js';
import { copyIndex, createOutDir, indexPathIn, seedFromSibling } from './out-dir.js';
import { indexSample, type Sampled } from './sample-index.js';
import type { SeedOutcome } from './seed.js';
import { Snapshots } from './snapshots.js';

export interface EngineOptions {
  readonly registry: Registry;
  readonly settings: Settings;
  readonly outDir: string;
  readonly notes: NotesPlace;
  readonly isServer: boolean;
  onProgress(progress: Progress): void;
}

/** How one file differs from the index. */
export interface Difference {
  readonly path: string;
  readonly change: 'added' | 'removed' | 'cosmetic' | 'structural';
  /** Whether it is code or a manifest, as opposed to documents, data and files that no reader takes. */
  readonly isSource: boolean;
}

export interface WorkingSync extends SyncResult {
  /** What the list of files cannot vouch for, as sentences for answers. */
  readonly caveats: readonly string[];
  /** Only in the update that tried it. */
  readonly seed?: SeedOutcome;
}

/** What a project asks of its engine. Arguments and results survive `structuredClone`. */
export interface EngineApi {
  sync(options: Pick<SyncOptions, 'rebuild' | 'removalsOnly' | 'codeOnly'>): Promise<WorkingSync>;
  /** Undefined if there is no usable index. */
  differences(): Promise<Difference[] | undefined>;
  /** Makes the index at `indexPath` that of a commit. */
  syncCommit(indexPath: string, revision: Revision): Promise<SyncResult>;
  /** Whether a first build with these plugins has ended. It does not wait for one that is under way. */
  hasBeenBuilt(): Promise<boolean>;
  /** Puts the facts of a few files at `indexPath`, beside any update. Undefined if no sample will do. */
  syncSample(indexPath: string, sample: Sample): Promise<Sampled | undefined>;
  makeSeed(): Promise<Uint8Array>;
  /** Undefined if the index is being updated. */
  derive(name: string): Promise<Derived | undefined>;
  close(): Promise<void>;
}

export class Engine implements EngineApi {
  private readonly workers: Workers;
  private readonly notes: KeyValueFile;
  private readonly cache: KeyValueFile;
  private readonly scan: ScanOptions;
  private readonly tree: WorkingTree;
  private readonly indexer: Indexer;
  private readonly watcher: Watcher | undefined;
  private readonly barrier: Barrier;
  private readonly snapshots: Snapshots;
  private readonly commits = new Map<string, { tree: GitTree; indexer: Indexer }>();
  private queue: Promise<unknown> = Promise.resolve();
  /** Settles when the samples that somebody waits for are done. */
  private sampling: Promise<unknown> = Promise.resolve();
  private waiting: Promise<WorkingSync> | undefined;
  private seedOutcome: SeedOutcome | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly options: EngineOptions) {
    const { registry, settings, outDir, isServer, onProgress } = options;
    const { root } = registry;
    const indexPath = indexPathIn(outDir);
    this.workers = new Workers(registry, settings);
    this.notes = KeyValueFile.notes(options.notes);
    this.cache = KeyValueFile.cache(outDir);
    this.snapshots = new Snapshots(indexPath, registry);
    this.scan = {
      include: settings.get(coreSettings.include),
      exclude: [
        ...registry.plugins.flatMap(({ manifest }) => manifest.excludes ?? []),
        ...settings.get(coreSettings.exclude),
      ],
      submodules: settings.get(coreSettings.submodules),
      outFolder: relativeInside(root, outDir),
    };
    this.tree = new WorkingTree(root, this.scan);
    this.indexer = new Indexer({
      ...this.working,
      seed: (fingerprint) => this.seed(fingerprint),
      giveWay: () => this.sampling,
      onProgress,
    });
    const canWatch = isServer && settings.get(coreSettings.watcher) && Watcher.isReliable(root);
    this.watcher = canWatch ? new Watcher(root, outDir, () => this.syncSoon()) : undefined;
    this.barrier = new Barrier(root, this.indexer, this.watcher);
  }

  sync(options: Pick<SyncOptions, 'rebuild' | 'removalsOnly' | 'codeOnly'>): Promise<WorkingSync> {
    if (options.rebuild || options.removalsOnly || options.codeOnly) return this.inTurn(() => this.pass(options));
    // Callers share an update that has not started yet, since it will see all their writes.
    this.waiting ??= this.inTurn(() => {
      this.waiting = undefined;
      return this.pass({});
    }).finally(() => this.watcher ?? this.syncSoon());
    return this.waiting;
  }

  differences(): Promise<Difference[] | undefined> {
    return this.inTurn(async () => {
      const preview = await this.indexer.preview().catch((error: unknown) => {
        if (!isCorruption(error)) throw error;
      });
      if (!preview) return undefined;
      const { ledger, outcomes, changes } = preview;
      const removed = changes.removed.filter(isProjectFile).map(
        ({ path, category }): Difference => ({
          path,
          change: 'removed',
          isSource: category === 'code' || this.indexer.languages.isManifest(path),
        }),
      );
      const changed = outcomes.flatMap(({ path, stamp, hash, extracted }): Difference[] => {
        const row = ledger.rows.get(path);
        const isSource = (extracted?.facts ?? row)?.category === 'code' || this.indexer.languages.isManifest(path);
        // A file that is never read has changed if its stamp has.
        if (!extracted)
          return !hash && row?.stamp && row.stamp !== stamp ? [{ path, change: 'structural', isSource }] : [];
        const isCosmetic = row?.category && extracted.facts?.structure === row.structure;
        return [{ path, change: row ? (isCosmetic ? 'cosmetic' : 'structural') : 'added', isSource }];
      });
      return [...removed, ...changed];
    });
  }

  syncCommit(indexPath: string, revision: Revision): Promise<SyncResult> {
    return this.inTurn(() => {
      const { tree, indexer } = cached(this.commits, indexPath, () => {
        const tree = new GitTree(this.options.registry.root, revision, this.scan);
        const seed = async (fingerprint: string) =>
          void copyIndex(indexPathIn(this.options.outDir), indexPath, fingerprint);
        return { tree, indexer: new Indexer({ ...this.shared, indexPath, tree, seed }) };
      });
      tree.revision = revision;
      return indexer.sync();
    });
  }

  async hasBeenBuilt(): Promise<boolean> {
    try {
      const meta = this.indexer.store.meta();
      return meta?.fingerprint === this.indexer.fingerprint && meta.builtAt > 0;
    } catch {
      // Let the caller go on to an update, which repairs the index or says why it cannot.
      return true;
    }
  }

  async syncSample(indexPath: string, sample: Sample): Promise<Sampled | undefined> {
    const tree = new WorkingTree(this.options.registry.root, this.scan);
    const sampled = indexSample({ ...this.shared, indexPath, tree }, sample);
    this.sampling = Promise.allSettled([this.sampling, sampled]);
    return sampled;
  }

  makeSeed(): Promise<Uint8Array> {
    return this.inTurn(async () => (await import('./seed.js')).makeSeed(this.working));
  }

  async derive(name: string): Promise<Derived | undefined> {
    const snapshot = this.snapshots.take();
    if (!snapshot) return undefined;
    try {
      return await computeDerived(name, snapshot.graph, { ...this.shared, cache: this.cache });
    } finally {
      snapshot.release();
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    this.watcher?.close();
    await this.workers.close();
    for (const { indexer } of this.commits.values()) indexer.close();
    for (const resource of [this.snapshots, this.indexer, this.notes, this.cache]) resource.close();
  }

  private async pass(options: SyncOptions): Promise<WorkingSync> {
    const result = await this.barrier.pass(options);
    const seed = this.seedOutcome;
    this.seedOutcome = undefined;
    return { ...result, caveats: this.tree.caveats, ...(seed && { seed }) };
  }

  private async seed(fingerprint: string): Promise<void> {
    const { registry, settings, outDir } = this.options;
    const seed = settings.get(coreSettings.seed);
    if (!seed) return seedFromSibling(registry.root, outDir, fingerprint);
    const { plantSeed } = await import('./seed.js');
    this.seedOutcome = await plantSeed(resolve(registry.root, seed), indexPathIn(outDir), fingerprint);
  }

  private get working(): IndexerOptions {
    const { registry, outDir } = this.options;
    return { ...this.shared, indexPath: indexPathIn(outDir), tree: this.tree, head: () => headCommit(registry.root) };
  }

  private get shared() {
    return {
      registry: this.options.registry,
      settings: this.options.settings,
      workers: this.workers,
      notes: this.notes,
    };
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const { outDir, registry } = this.options;
    const result = this.queue
      .then(() => {
        if (!existsSync(registry.root))
          throw new UserError(
            `${registry.root} was moved or deleted; put it back, or start spangraph in its new place`,
          );
        // `git clean` may have removed it under a running server.
        createOutDir(outDir);
        return work();
      })
      .catch((error: unknown) => {
        this.waiting = undefined;
        throw explainDiskError(error, outDir);
      });
    this.queue = result.catch(() => {});
    return result;
  }

  /** For the `watch` setting: updates shortly after a change, or at intervals if there is no watcher. */
  private syncSoon(): void {
    const { settings, isServer } = this.options;
    if (!isServer || !settings.get(coreSettings.watch)) return;
    const seconds = Math.max(settings.get(coreSettings.watchDebounce), this.watcher ? 0 : 1);
    clearTimeout(this.timer);
    // The next call meets the same error, and can report it.
    this.timer = setTimeout(() => this.sync({}).catch(() => {}), seconds * 1000).unref();
  }
}
