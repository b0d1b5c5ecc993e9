/** Derived data may lag behind the graph. */
import type { Graph } from '../../core/graph/graph.js';

/** Up to this many files, whole-graph data takes too little time to be worth answering from an older copy. */
const QUICK_FILE_COUNT = 1000;

/** The options of `derive` for a tool that is about derived data, and so should wait for it where that is quick. */
export function currentIfQuick(graph: Graph): { isCurrent: boolean } {
  return { isCurrent: graph.files().length <= QUICK_FILE_COUNT };
}

/** A sentence for an answer that rests on data of an earlier revision; else ''. */
export function lagNote(graph: Graph, revision: number): string {
  return revision < graph.meta.revision ? 'computed before the latest edits; build with cluster_only recomputes' : '';
}
