/** Brings an index level with the working tree before an answer, looking at as little as the watcher allows. */
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Indexer, SyncOptions, SyncResult } from '../index/indexer.js';
import { OWN_IGNORE_FILE } from '../scan/ignore-rules.js';
import type { Watcher } from '../scan/watcher.js';
import { fileNameOf } from '../util/paths.js';

const RULE_FILES = ['.gitignore', OWN_IGNORE_FILE, '.git'];

export class Barrier {
  private listed: Set<string> | undefined;

  constructor(
    private readonly root: string,
    private readonly indexer: Indexer,
    private readonly watcher: Watcher | undefined,
  ) {}

  async pass(options: SyncOptions): Promise<SyncResult> {
    const { indexer, watcher } = this;
    if (!watcher) return indexer.sync(options);
    const only = this.narrow(await watcher.drain());
    if (!only) await watcher.cover();
    let { listed } = this;
    // If this update fails, the events that led to it are gone, so the next must look at everything.
    this.listed = undefined;
    const onListed = (paths: readonly string[]) => {
      watcher.coverFiles(paths);
      listed = new Set(paths);
    };
    const result = await indexer.sync({ ...options, only, onListed });
    if (!options.removalsOnly && !options.codeOnly) this.listed = listed;
    return result;
  }

  /** The listed files among those touched, or undefined if the listing itself may have changed. */
  private narrow(touched: Set<string> | undefined): string[] | undefined {
    const { listed } = this;
    if (!touched || !listed) return undefined;
    const known: string[] = [];
    for (const path of touched) {
      const stats = statOf(join(this.root, path));
      // A file that was made and deleted again, such as an editor's temporary file, changes nothing.
      if (!stats && !listed.has(path) && !RULE_FILES.includes(fileNameOf(path))) continue;
      if (!stats?.isFile() || !listed.has(path) || RULE_FILES.includes(fileNameOf(path))) return undefined;
      known.push(path);
    }
    return known;
  }
}

function statOf(path: string) {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
