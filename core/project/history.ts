/** The graph at other git refs: temporary copies of the index, in which only the files that differ are redone. */
import { join } from 'node:path';
import type { Graph } from '../graph/graph.js';
import type { Registry } from '../plugin/registry.js';
import type { Revision } from '../scan/git-tree.js';
import { makeTemporaryFolder, removeTemporaryFolder } from '../util/temporary.js';
import type { EngineApi } from './engine.js';
import { type Snapshot, Snapshots } from './snapshots.js';

interface Copy {
  readonly path: string;
  readonly snapshots: Snapshots;
  commit: string;
  isInUse: boolean;
}

export class History {
  private folder: string | undefined;
  private readonly copies: Copy[] = [];

  constructor(
    private readonly engine: EngineApi,
    private readonly registry: Registry,
  ) {}

  async withGraph<Result>(revision: Revision, work: (graph: Graph) => Result | Promise<Result>): Promise<Result> {
    const { commit } = revision;
    const idle = this.copies.filter(({ isInUse }) => !isInUse);
    const copy = idle.find((one) => one.commit === commit) ?? idle[0] ?? this.addCopy();
    copy.isInUse = true;
    copy.commit = commit;
    let snapshot: Snapshot | undefined;
    try {
      await this.engine.syncCommit(copy.path, revision);
      snapshot = copy.snapshots.take() as Snapshot;
      return await work(snapshot.graph);
    } finally {
      snapshot?.release();
      copy.isInUse = false;
    }
  }

  close(): void {
    for (const { snapshots } of this.copies) snapshots.close();
    if (this.folder) removeTemporaryFolder(this.folder);
  }

  private addCopy(): Copy {
    this.folder ??= makeTemporaryFolder();
    const path = join(this.folder, `${this.copies.length}.db`);
    const copy = { path, snapshots: new Snapshots(path, this.registry), commit: '', isInUse: false };
    this.copies.push(copy);
    return copy;
  }
}
