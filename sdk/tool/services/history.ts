/** Which files tend to change in the same commit. */
import type { Graph } from '../../../core/graph/graph.js';
import { defineService } from '../../../core/plugin/service.js';

export interface CoChange {
  readonly file: string;
  readonly partner: string;
  /** The commits that touched both. */
  readonly together: number;
  /** The commits that touched `file`. */
  readonly commits: number;
  /** From 0 to 1: the share of those that also touched `partner`, where a wide commit counts for less. */
  readonly weight: number;
}

/** History belongs to no snapshot, so each question takes the graph whose files it may name. */
export interface CoChanges {
  /** Why the history could not be read, or ''. */
  readonly failure: string;
  /** Strongest first. */
  partnersOf(file: string, graph: Graph): CoChange[];
  /** The usual companions of these files that are not among them. */
  leftAlone(files: readonly string[], graph: Graph): CoChange[];
  /** Every `co_changes` edge once, in its stronger direction. */
  edges(graph: Graph): CoChange[];
}

export const historyService = defineService<CoChanges>('history');
