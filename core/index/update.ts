/** One update of the index. A full build is the same code, with every file a suspect. */

import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { PRELUDE_FOLDER } from '../link/catalog.js';
import type { Registry } from '../plugin/registry.js';
import { type FileRow, PASS_FOLDER } from '../store/index-reader.js';
import type { KeyValueFile } from '../store/key-value.js';
import type { PackedLinks } from '../store/link-rows.js';
import { compareText } from '../util/collections.js';
import { allSettled, inParallel, shrinkingBatches } from '../util/parallel.js';
import { tuneForLargeBuild } from '../util/tune-engine.js';
import { type Changes, isProjectFile } from './changes.js';
import { EMPTY_ROW, type Ledger } from './ledger.js';
import { LinkSession } from './link-session.js';
import { changedManifestKeys } from './manifests.js';
import { partRows } from './pass-parts.js';
import { type PassOutput, runPass, storePass } from './passes.js';
import { wantedPreludes } from './preludes.js';
import { batchesOf, extractAll, type Outcome, type Reading, readBatch } from './reading.js';

/** Commits are this many files apart: often enough to bound the log, and to lose little in a crash. */
const COMMIT_FILES = 400;
const LARGE_BUILD_FILES = 2000;
/** With fewer dirty files, a worker would spend longer loading summaries than it saves. */
const PARALLEL_LINK_FILES = 600;
/** Neighbouring files ask for the same summaries, so a worker takes long runs of them. */
const LINK_BATCH = { least: 50, most: 1000, weightOf: () => 1 };

export interface Progress {
  readonly phase: 'waiting' | 'extracting' | 'linking';
  readonly done: number;
  readonly total: number;
  /** The process that holds the writer's lock, while this one waits for it. */
  readonly holder?: string;
}

export interface UpdateReport {
  /** The paths whose facts changed, and those that are gone. */
  readonly extracted: string[];
  readonly removed: string[];
  /** How many files were linked. */
  linked: number;
  /** Milliseconds by phase. */
  readonly times: Record<string, number>;
}

/** Tasks with the same token see the same facts. */
export interface LinkWorkers {
  readonly count: number;
  link(files: readonly number[], token: string): Promise<PackedLinks[]>;
  runPass(name: string, token: string): Promise<PassOutput>;
  /** Called after such work, since each worker then holds hundreds of megabytes. */
  release(): void;
}

export interface UpdateContext extends Omit<Reading, 'rows'> {
  readonly registry: Registry;
  readonly ledger: Ledger;
  readonly notes: KeyValueFile;
  /** How many batches may be under way at once. */
  readonly lanes: number;
  /** Absent if there are no workers that can see the store. */
  readonly elsewhere: LinkWorkers | undefined;
  onProgress(progress: Progress): void;
}

/** The passes that have never run, or whose plugin's notes changed since, each with the stamp it should have. */
export function stalePasses({
  registry,
  ledger,
  notes,
}: Pick<UpdateContext, 'registry' | 'ledger' | 'notes'>): [string, string][] {
  return registry
    .all('linkPasses')
    .map((pass): [string, string] => [
      PASS_FOLDER + pass.name,
      String(pass.readsNotes ? notes.of(registry.ownerOf(pass)).revision : 0),
    ])
    .filter(([path, stamp]) => ledger.rows.get(path)?.stamp !== stamp);
}

export class Update {
  readonly report: UpdateReport = { extracted: [], removed: [], linked: 0, times: {} };

  constructor(private readonly context: UpdateContext) {}

  async run(changes: Changes): Promise<UpdateReport> {
    if (changes.suspects.length >= LARGE_BUILD_FILES) tuneForLargeBuild();
    await this.timed('extract', async () => {
      await this.extract(changes);
      await this.syncPreludes();
    });
    const { ledger } = this.context;
    const stale = stalePasses(this.context);
    if (stale.length > 0) {
      ledger.commit(() => {
        for (const [path, stamp] of stale) ledger.markDirty(ledger.putRow({ ...EMPTY_ROW, path, stamp }).id);
      });
    }
    if (ledger.dirty.size === 0) {
      ledger.store.indexNames();
      return this.report;
    }
    const files = this.dirtyFiles();
    const workers = files.length >= PARALLEL_LINK_FILES ? this.context.elsewhere : undefined;
    const linking = workers ?? (await this.linkingHere());
    const token = `${ledger.id}:${ledger.revision}`;
    await this.timed('link', () => this.link(files, linking, token));
    await this.timed('passes', () => this.runPasses(linking, token));
    linking.release();
    return this.report;
  }

  async extractOnly(changes: Changes): Promise<UpdateReport> {
    await this.extract(changes);
    return this.report;
  }

  private async timed(phase: string, work: () => Promise<void>): Promise<void> {
    const start = performance.now();
    await work();
    this.report.times[phase] = Math.round(performance.now() - start);
  }

  private async extract({ suspects, removed }: Changes): Promise<void> {
    const { ledger, lanes, onProgress } = this.context;
    const reading = { ...this.context, rows: ledger.rows };
    let pending: Outcome[] = [];
    let done = 0;
    await inParallel(batchesOf(suspects, lanes), lanes, async (batch) => {
      const outcomes = await Promise.all((await readBatch(reading, batch)).map((one) => this.withChangedParts(one)));
      pending.push(...outcomes);
      for (const { path, extracted } of outcomes) if (extracted) this.report.extracted.push(path);
      if (pending.length >= COMMIT_FILES) {
        ledger.commitFiles(pending);
        pending = [];
      }
      done += batch.length;
      onProgress({ phase: 'extracting', done, total: suspects.length });
    });
    ledger.commitFiles(pending, removed);
    for (const { path } of removed) this.report.removed.push(path);
  }

  private async withChangedParts(outcome: Outcome): Promise<Outcome> {
    const { ledger, languages } = this.context;
    const { path, extracted } = outcome;
    const old = ledger.rows.get(path);
    if (!old || !extracted || !languages.isManifest(path)) return outcome;
    const changedParts = await changedManifestKeys(languages, path, ledger.store.text(old.id), extracted.text);
    return { ...outcome, changedParts };
  }

  private async syncPreludes(): Promise<void> {
    const { ledger, languages } = this.context;
    const { preludes, policies } = wantedPreludes(ledger.facts, languages);
    const isWanted = (path: string) => preludes.has(path) || policies.includes(path);
    const unwanted = [...ledger.rows.values()].filter(({ path }) => path.startsWith(PRELUDE_FOLDER) && !isWanted(path));
    const marks = policies
      .filter((path) => !ledger.rows.has(path))
      .map((path) => ({ path, language: '', skipped: '' }));
    const sources = [...preludes]
      .filter(([path]) => !ledger.rows.get(path)?.hash)
      .map(([path, { url, language }]) => ({ path, language, bytes: readFileSync(url) }));
    const extracted = sources.length > 0 ? await extractAll(await this.context.executor(), sources) : [];
    ledger.commitFiles(
      [...extracted, ...marks].map((one) => ({ path: one.path, stamp: 'prelude', hash: 'prelude', extracted: one })),
      unwanted,
    );
  }

  private dirtyFiles(): number[] {
    const { ledger } = this.context;
    return [...ledger.rows.values()]
      .filter((row) => ledger.dirty.has(row.id) && isProjectFile(row))
      .sort((a, b) => compareText(a.path, b.path))
      .map(({ id }) => id);
  }

  private async linkingHere(): Promise<LinkWorkers> {
    const { ledger, languages, registry, notes } = this.context;
    const { store, facts, dirty } = ledger;
    const session = await LinkSession.start(facts, languages);
    return {
      count: 1,
      link: async (files) => files.map((file) => session.link(file)),
      runPass: (name) => runPass({ registry, store, facts, dirty, notes, linker: session.linker }, name),
      release() {},
    };
  }

  private async link(files: readonly number[], workers: LinkWorkers, token: string): Promise<void> {
    const { ledger, lanes, onProgress } = this.context;
    const batches = shrinkingBatches(files, lanes, LINK_BATCH);
    const linking = inParallel(batches, workers.count > 1 ? lanes : 1, async (batch) => {
      ledger.commitLinks(await workers.link(batch, token));
      this.report.linked += batch.length;
      onProgress({ phase: 'linking', done: this.report.linked, total: files.length });
    });
    // A turn later the workers have their first batches, and need not wait for the sort.
    const sorting = setImmediate().then(() => ledger.store.indexNames());
    await allSettled([linking, sorting]);
  }

  /** No pass reads what another gives, so they may run side by side. */
  private async runPasses(workers: LinkWorkers, token: string): Promise<void> {
    const { ledger, registry } = this.context;
    const isDirty = (row: FileRow | undefined) => row !== undefined && ledger.dirty.has(row.id);
    const due = registry
      .all('linkPasses')
      .filter(({ name }) => isDirty(ledger.rows.get(PASS_FOLDER + name)) || partRows(ledger, name).some(isDirty));
    await inParallel(due, workers.count, async ({ name }) => {
      // A worker has less memory than this thread, and a pass cannot be divided.
      const again = async (error: unknown) => {
        if (workers !== this.context.elsewhere) throw error;
        return (await this.linkingHere()).runPass(name, token);
      };
      storePass(ledger, await workers.runPass(name, token).catch(again));
    });
  }
}
