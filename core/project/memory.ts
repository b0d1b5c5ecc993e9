/** A project held in memory and indexed on the calling thread, by the same code as one on disk. */

import type { Configuration } from '../config/configure.js';
import { Graph } from '../graph/graph.js';
import { Indexer, type SyncResult } from '../index/indexer.js';
import { inlineExecutor, Workers } from '../index/workers.js';
import type { Registry } from '../plugin/registry.js';
import { Settings } from '../plugin/setting.js';
import { MemoryTree } from '../scan/tree.js';
import { IN_MEMORY } from '../store/database.js';
import { KeyValueFile } from '../store/key-value.js';
import { UserError } from '../util/errors.js';
import { computeDerived } from './compute-derived.js';
import type { EngineApi } from './engine.js';
import { Project } from './project.js';

export class MemoryProject {
  /** Change these, then `sync`. */
  readonly files: Map<string, string | Uint8Array>;
  private readonly indexer: Indexer;
  private readonly notes = KeyValueFile.notes(undefined);

  constructor(
    readonly registry: Registry,
    files: Iterable<readonly [string, string | Uint8Array]>,
  ) {
    this.files = new Map(files);
    const settings = new Settings({ workers: 1 });
    const workers = new Workers(registry, settings, inlineExecutor(registry));
    this.indexer = new Indexer({
      indexPath: IN_MEMORY,
      tree: new MemoryTree(this.files),
      registry,
      settings,
      workers,
      notes: this.notes,
    });
  }

  async sync(): Promise<SyncResult & { graph: Graph }> {
    const result = await this.indexer.sync();
    return { ...result, graph: new Graph(this.indexer.store, this.registry) };
  }

  /** A project that answers from these files. It has no git history. */
  open(configuration: Configuration): Project {
    const { registry, notes, indexer, files } = this;
    const cache = KeyValueFile.cache(undefined);
    let graph: Graph | undefined;
    const engine: EngineApi = {
      async sync(options) {
        const result = await indexer.sync(options);
        graph = new Graph(indexer.store, registry);
        return { ...result, caveats: [] };
      },
      differences: async () => undefined,
      syncCommit: () => Promise.reject(new UserError('a project in memory has no git history')),
      hasBeenBuilt: async () => true,
      syncSample: async () => undefined,
      makeSeed: () => Promise.reject(new UserError('a project in memory has no seed')),
      derive: async (name) => graph && computeDerived(name, graph, { registry, notes, cache }),
      close: async () => indexer.close(),
    };
    const snapshots = { take: () => graph && { graph, release() {} }, close() {} };
    const read = (path: string): Uint8Array | undefined => {
      const content = files.get(path);
      return typeof content === 'string' ? Buffer.from(content) : content;
    };
    return Project.on({ engine, snapshots, notes, cache, read }, configuration);
  }
}
