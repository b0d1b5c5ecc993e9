/** Semantic backends find code by meaning. Their results are fused with those of the text search. */
import type { Settings } from './setting.js';

export interface CodeSpan {
  /** Relative to the project. */
  readonly path: string;
  /** From 1, and inclusive. */
  readonly startLine: number;
  readonly endLine: number;
}

/** A backend has either `embed`, from which both kinds of search are derived, or `search` and ideally `findRelated`. */
export interface RunningBackend {
  /** Tags the cached vectors, along with the backend's name and the vectors' size. */
  readonly model?: string;
  /** One vector for each text, in order. */
  embed?(texts: readonly string[], purpose: 'query' | 'code'): Promise<readonly ArrayLike<number>[]>;
  /** Best first. Each span is joined to the symbol around it. */
  search?(query: string, limit: number): Promise<readonly CodeSpan[]>;
  /** Code that does much the same as this span, best first. */
  findRelated?(span: CodeSpan, limit: number): Promise<readonly CodeSpan[]>;
  close?(): unknown;
}

export interface BackendContext {
  readonly root: string;
  /** The value of the setting that chose this backend. */
  readonly choice: string;
  /** The model that the user asked for, if any. */
  readonly model: string | undefined;
  readonly settings: Settings;
  /** Aborted when the project closes. */
  readonly signal: AbortSignal;
  progress(done: number, total: number, message: string): void;
}

export interface SemanticBackend {
  readonly name: string;
  /** Whether another value of the setting chooses it too. Names are tried first. */
  accepts?(choice: string): boolean;
  /** Called on first use, and again some time after a failure. Keep heavy work off the calling thread. */
  start(context: BackendContext): Promise<RunningBackend>;
}
