/** One repository and its index: what commands, servers and tools work with. */
import { readFileSync } from 'node:fs';
import { EventEmitter } from 'eventemitter3';
import { type Reply, runTool } from '../answer/run-tool.js';
import type { Configuration } from '../config/configure.js';
import { coreSettings } from '../config/core-settings.js';
import type { Graph } from '../graph/graph.js';
import { rankDerivation, rankIn } from '../graph/page-rank.js';
import type { SyncResult } from '../index/indexer.js';
import type { Progress } from '../index/update.js';
import type { Derivation, SymbolAnnotations } from '../plugin/derived.js';
import type { Registry } from '../plugin/registry.js';
import type { ServiceUser } from '../plugin/service.js';
import type { Settings } from '../plugin/setting.js';
import type { Host } from '../plugin/tool.js';
import { resolveInside } from '../scan/boundary.js';
import { decodeText } from '../scan/decode.js';
import { resolveCommit } from '../scan/git.js';
import { STAGED } from '../scan/git-tree.js';
import type { Sample } from '../scan/sample.js';
import { explainDiskError, IN_MEMORY, isCorruption } from '../store/database.js';
import { KeyValueFile, type KeyValueStore, type NotesPlace, type OwnedEntry } from '../store/key-value.js';
import { type MergeCounts, mergeNotes, REPLACED_OWNER } from '../store/merge-notes.js';
import { UserError } from '../util/errors.js';
import { contentHash } from '../util/hash.js';
import { DERIVED_OWNER, type Derived, derivationsOf } from './compute-derived.js';
import { Derivations } from './derivations.js';
import { Derivers } from './derivers.js';
import { type Difference, Engine, type EngineApi, type WorkingSync } from './engine.js';
import { History } from './history.js';
import { settleNotes } from './notes-home.js';
import { indexPathIn, prepareOutDir } from './out-dir.js';
import { RemoteEngine } from './remote-engine.js';
import { withSample } from './sample-index.js';
import { servicesFor } from './services.js';
import { Snapshots } from './snapshots.js';

/** Clients give up on a call after about a minute, so a server says how far it is before then. */
const MAX_WAIT_SECONDS = 45;
const MAX_ATTEMPTS = 20;

export interface OpenOptions {
  /** Watch the tree, and keep heavy work off the calling thread. */
  readonly isServer?: boolean;
  /** The user named this folder, so it may be one that is never indexed by default, such as their home. */
  readonly isExplicit?: boolean;
}

export interface ProjectEvents {
  progress: [progress: Progress];
  /** The graph changed in an update that this project asked for. */
  updated: [result: SyncResult];
}

export type Synced = Omit<WorkingSync, 'caveats'>;

/** Takes the place of the disk, for a project that is held in memory. */
export interface Storage {
  readonly engine: EngineApi;
  readonly snapshots: Pick<Snapshots, 'take' | 'close'>;
  readonly notes: KeyValueFile;
  readonly cache: KeyValueFile;
  read(path: string): Uint8Array | undefined;
}

/** A file changed between the update and the read. The call starts again. */
class ChangedMeanwhile extends Error {}

function describeProgress({ phase, done, total, holder }: Progress): string {
  return phase === 'waiting' ? `waiting for ${holder}, which is indexing` : `${phase} ${done} of ${total} files`;
}

export class Project {
  readonly events = new EventEmitter<ProjectEvents>();
  readonly root: string;
  readonly registry: Registry;
  readonly settings: Settings;
  /** What the last update could not vouch for, such as the rest of the repository. Every answer says so. */
  caveats: readonly string[] = [];
  private readonly engine: EngineApi;
  private readonly derivers: Derivers;
  private readonly snapshots: Storage['snapshots'];
  private readonly read: Storage['read'];
  private readonly derivations: Derivations;
  private readonly history: History;
  private readonly notesFile: KeyValueFile;
  private readonly cacheFile: KeyValueFile;
  private readonly closers: (() => unknown)[] = [];
  private progress: Progress | undefined;
  private announced: SyncResult | undefined;

  private constructor(
    readonly configuration: Configuration,
    readonly isServer: boolean,
    notes: NotesPlace,
    storage?: Storage,
  ) {
    const { root, registry, settings, outDir } = configuration;
    this.root = root;
    this.registry = registry;
    this.settings = settings;
    const onProgress = (progress: Progress) => {
      this.progress = progress;
      this.events.emit('progress', progress);
    };
    const remote = () =>
      new RemoteEngine({ spec: registry.spec, settings: settings.values, outDir, notes }, onProgress);
    this.engine =
      storage?.engine ??
      (isServer ? remote() : new Engine({ registry, settings, outDir, notes, isServer, onProgress }));
    this.derivers = new Derivers(isServer ? [remote(), remote()] : [this.engine]);
    this.snapshots = storage?.snapshots ?? new Snapshots(indexPathIn(outDir), registry);
    this.read = storage?.read ?? ((path) => readOrUndefined(resolveInside(root, path)));
    this.history = new History(this.engine, registry);
    this.notesFile = storage?.notes ?? KeyValueFile.notes(notes);
    this.cacheFile = storage?.cache ?? KeyValueFile.cache(outDir);
    this.derivations = new Derivations(this.cache(DERIVED_OWNER), (name) => this.computeDerived(name), isServer);
  }

  /** Opening indexes nothing: the first question does. */
  static async open(
    configuration: Configuration,
    { isServer = false, isExplicit = true }: OpenOptions = {},
  ): Promise<Project> {
    await prepareOutDir(configuration.root, configuration.outDir, isExplicit);
    return new Project(configuration, isServer, await settleNotes(configuration));
  }

  /** @internal For `spangraph/testing`. */
  static on(storage: Storage, configuration: Configuration): Project {
    return new Project(configuration, false, { path: IN_MEMORY, isInGit: false }, storage);
  }

  /** Runs a tool by name. It does not throw: a failure is a reply too. */
  ask(tool: string, args: Record<string, unknown> = {}, host: Host = {}): Promise<Reply> {
    return runTool(this, tool, args, host);
  }

  /** Brings the index level with the working tree. */
  async sync(options: Parameters<EngineApi['sync']>[0] = {}, host: Host = {}): Promise<Synced> {
    const report = (progress: Progress) => host.progress?.(progress.done, progress.total, describeProgress(progress));
    this.events.on('progress', report);
    try {
      const { caveats, ...result } = await this.engine.sync(options);
      this.caveats = result.seed?.wasUsed === false ? [...caveats, result.seed.message] : caveats;
      const isNews = result.revision !== this.announced?.revision || result.indexId !== this.announced.indexId;
      this.announced = result;
      if (isNews && result.extracted.length + result.removed.length + result.linked > 0)
        this.events.emit('updated', result);
      return result;
    } finally {
      this.events.off('progress', report);
    }
  }

  /** Updates the index, and computes the derived data that questions should not wait for. */
  async build(options: { rebuild?: boolean; codeOnly?: boolean } = {}, host: Host = {}): Promise<Synced> {
    const result = await this.sync(options, host);
    const start = performance.now();
    // A server ranks in the background. A command leaves that to the first question that needs it.
    const isDue = (one: Derivation) => one.isEager || (this.isServer && one === rankDerivation);
    for (const { name } of derivationsOf(this.registry).filter(isDue)) await this.derivations.refresh(name);
    return { ...result, times: { ...result.times, derive: Math.round(performance.now() - start) } };
  }

  /** How the working tree differs from the index, without updating it. Undefined if there is no usable index. */
  differences(): Promise<Difference[] | undefined> {
    return this.engine.differences();
  }

  /** Runs `work` on a snapshot that holds every write finished before this call. It may run more than once. */
  async withGraph<Result>(work: (graph: Graph) => Result | Promise<Result>, host: Host = {}): Promise<Result> {
    let rebuild: 'damaged' | undefined;
    let wasRebuilt = false;
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const { indexId: id, revision } = await this.withinWait(this.sync({ rebuild }, host));
      wasRebuilt ||= rebuild !== undefined;
      rebuild = undefined;
      let snapshot: ReturnType<Snapshots['take']>;
      try {
        snapshot = this.snapshots.take({ id, revision });
        if (snapshot) return await work(snapshot.graph);
      } catch (error) {
        const isRepairable = isCorruption(error) && !wasRebuilt;
        if (!isRepairable && !(error instanceof ChangedMeanwhile))
          throw explainDiskError(error, this.configuration.outDir);
        if (isRepairable) rebuild = 'damaged';
      } finally {
        snapshot?.release();
      }
    }
    throw new UserError('the files keep changing faster than they can be read; ask again once they stop');
  }

  /**
   * During the first build of a large project, runs `work` on a graph of a few files, which has no edges. `caveat` says
   * so. The result is undefined at any other time, and where no sample will do.
   */
  async withSample<Result>(
    sample: Sample,
    work: (graph: Graph, caveat: string) => Promise<Result>,
  ): Promise<Result | undefined> {
    const { engine, registry, isServer } = this;
    return this.announced ? undefined : withSample({ engine, registry, isServer }, sample, work);
  }

  /** The index without notes, as the bytes of a file that the `seed` setting of any machine can start from. */
  seed(): Promise<Uint8Array> {
    return this.engine.makeSeed();
  }

  /** Runs `work` on the index as it is, without updating. The graph is undefined if there is no finished index. */
  async withStoredGraph<Result>(work: (graph: Graph | undefined) => Result | Promise<Result>): Promise<Result> {
    let snapshot: ReturnType<Snapshots['take']>;
    try {
      snapshot = this.snapshots.take();
      return await work(snapshot?.graph);
    } catch (error) {
      if (!isCorruption(error)) throw error;
      return await work(undefined);
    } finally {
      snapshot?.release();
    }
  }

  /**
   * Runs `work` on the graph of a git ref, or of `STAGED`. Its keys and file ids mean nothing in other graphs.
   * `isCheckedOutOnly` leaves out what a sparse checkout does, for a comparison with the working tree.
   */
  async withGraphAt<Result>(
    ref: string,
    work: (graph: Graph) => Result | Promise<Result>,
    { isCheckedOutOnly = false } = {},
  ): Promise<Result> {
    const commit = ref === STAGED ? ref : await resolveCommit(this.root, ref);
    return this.history.withGraph({ commit, isCheckedOutOnly }, work);
  }

  /** The bytes of an indexed file, which are sure to be those that `graph` describes. */
  bytes(graph: Graph, path: string): Uint8Array {
    const file = graph.file(path);
    if (!file) throw new UserError(`${path} is not in the index`);
    const bytes = this.read(path);
    if (!bytes || (file.hash && !this.isUnread(file.language) && contentHash(bytes) !== file.hash))
      throw new ChangedMeanwhile();
    return bytes;
  }

  /** The text that the graph's line numbers count. A file that is never read, such as a secret, has none. */
  text(graph: Graph, path: string): string | undefined {
    const file = graph.file(path);
    if (!file?.hash || file.lines === 0) return undefined;
    return graph.storedText(file) ?? decodeText(this.bytes(graph, path), file.encoding || undefined);
  }

  /** The same as lines. */
  lines(graph: Graph, path: string): string[] {
    return this.text(graph, path)?.split('\n') ?? [];
  }

  /** An indexed file's text as it is on disk now, whatever `graph` describes, or ''. A secret has none. */
  currentText(graph: Graph, path: string): string {
    const file = graph.file(path);
    const bytes = file && !this.isUnread(file.language) && this.read(path);
    return bytes ? decodeText(bytes, file.encoding || undefined) : '';
  }

  /** Derived data for the working tree's graph. It may be some edits old, unless `isCurrent` is asked for. */
  derive<Value>(derivation: Derivation<Value>, graph: Graph, { isCurrent = false } = {}): Promise<Value> {
    return this.derivations.get(derivation.name, graph, isCurrent) as Promise<Value>;
  }

  /** Services that work on `graph`. Tools, resources and exporters get them in their context. */
  services(graph?: Graph, host: Host = {}): ServiceUser {
    return servicesFor({
      registry: this.registry,
      project: this,
      graph,
      host,
      notes: (plugin) => this.notes(plugin),
      cache: (plugin) => this.cache(plugin),
      derive: graph && ((derivation, options) => this.derive(derivation, graph, options)),
    });
  }

  /** PageRank by node key. The mean is 1. */
  async ranks(graph: Graph): Promise<(key: number) => number> {
    const ranks = await this.derive(rankDerivation, graph);
    return (key) => rankIn(ranks, key);
  }

  /** What plugins know about symbols, by annotation name: these, or all. */
  async annotations(graph: Graph, names?: readonly string[]): Promise<Map<string, SymbolAnnotations>> {
    const wanted = this.registry.all('annotations').filter(({ name }) => names?.includes(name) ?? true);
    return new Map(await Promise.all(wanted.map(async (one) => [one.name, await one.load(this, graph)] as const)));
  }

  /** What users and agents wrote. It survives every rebuild. Values are JSON. */
  notes(plugin: string): KeyValueStore {
    return this.notesFile.of(plugin);
  }

  /** The file that holds the notes, once there are any. */
  get notesPath(): string {
    return this.notesFile.path;
  }

  /** The notes of every plugin, loaded or not, and the values that gave way when notes were merged. */
  allNotes(): { current: OwnedEntry[]; replaced: OwnedEntry[] } {
    return {
      current: this.notesFile.all().filter(({ owner }) => !owner.startsWith('core:')),
      replaced: this.notes(REPLACED_OWNER)
        .entries<OwnedEntry>()
        .map(([, entry]) => entry),
    };
  }

  /** All or nothing. A note of ours under the same key gives way, and is kept among the replaced. */
  mergeNotes(entries: readonly OwnedEntry[]): MergeCounts {
    return mergeNotes(this.notesFile, entries);
  }

  /** It survives rebuilds too, but may be deleted at any time. */
  cache(plugin: string): KeyValueStore {
    return this.cacheFile.of(plugin);
  }

  /** For plugins that keep something running for this project. */
  onClose(close: () => unknown): void {
    this.closers.push(close);
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.closers.splice(0).map(async (close) => close()));
    this.derivations.close();
    await Promise.all([...new Set([this.engine, ...this.derivers.engines])].map((engine) => engine.close()));
    for (const resource of [this.history, this.snapshots, this.notesFile, this.cacheFile]) resource.close();
  }

  private isUnread(language: string): boolean {
    return this.registry.all('readers').some(({ name, ignoresContent }) => name === language && ignoresContent);
  }

  private async computeDerived(name: string): Promise<Derived> {
    for (;;) {
      const derived = await this.derivers.derive(name);
      if (derived) return derived;
      await this.sync();
    }
  }

  private async withinWait<Result>(update: Promise<Result>): Promise<Result> {
    if (!this.isServer) return update;
    let timer: NodeJS.Timeout | undefined;
    const tooLong = new Promise<never>((_, reject) => {
      const fail = () => {
        const state = this.progress ? describeProgress(this.progress) : 'listing files';
        reject(new UserError(`the index is still being built (${state}); ask again shortly`));
      };
      timer = setTimeout(fail, Math.min(MAX_WAIT_SECONDS, this.settings.get(coreSettings.timeout) * 0.9) * 1000);
    });
    return Promise.race([update, tooLong]).finally(() => clearTimeout(timer));
  }
}

function readOrUndefined(path: string): Uint8Array | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}
