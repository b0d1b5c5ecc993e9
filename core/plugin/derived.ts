/** Contributions that work on the whole project rather than on one file. */
import type { ExtractedFile, SourceBytes } from '../extract/extracted.js';
import type { Finding, Holding, Reference } from '../facts/facts.js';
import type { Graph } from '../graph/graph.js';
import type { GraphSymbol } from '../graph/symbol.js';
import type { Linker } from '../link/linker.js';
import type { LinkedDeclaration, LinkedExpr, LinkedFile } from '../link/values.js';
import type { Project } from '../project/project.js';
import type { KeyValueStore } from '../store/key-value.js';
import type { RegistrySpec } from './registry.js';
import type { Dependent, ServiceUser } from './service.js';
import type { Settings } from './setting.js';

export interface DerivationContext<Value> extends ServiceUser {
  readonly graph: Graph;
  readonly root: string;
  /** Its last result in this index. */
  readonly previous: Value | undefined;
  readonly cache: KeyValueStore;
  readonly notes: KeyValueStore;
  /** The current value of another derivation, which must not depend on this one. */
  derive<Other>(derivation: Derivation<Other>): Promise<Other>;
}

/**
 * Whole-graph data, computed on first use, off the serving thread, and cached by graph revision. It never takes part
 * in linking. The value must survive `structuredClone`; `GraphSymbol.key`s in it stay valid across edits.
 */
export interface Derivation<Value = unknown> extends Dependent {
  readonly name: string;
  /** Computed by every explicit build, so that no question waits for it. */
  readonly isEager?: boolean;
  compute(context: DerivationContext<Value>): Value | Promise<Value>;
}

/**
 * Where an edge of a link pass starts or ends: a symbol by its file and slot, or an id, of a node of the pass or of a symbol.
 * A declaration, a `GraphSymbol` and a channel's finding are all of the first form.
 */
export type PassEndpoint = PassSymbol | string;

export interface PassSymbol {
  readonly file: { readonly id: number };
  readonly slot: number;
}

export interface PassNode {
  readonly id: string;
  readonly name: string;
  readonly kind: string;
  /** The file that it stands in, or '' if it has none. */
  readonly path: string;
  readonly line: number;
  readonly endLine?: number;
  readonly flags?: number;
  readonly signature?: string;
  /** Searchable, and stored whole. */
  readonly doc?: string;
}

export interface PassEdge {
  readonly from: PassEndpoint;
  readonly to: PassEndpoint;
  readonly relation: string;
  /** In the file of `from`. */
  readonly line: number;
  readonly isInferred?: boolean;
}

/** A site that may lead to any symbol of this name. Answers show it apart, and never assert it. */
export interface PassPossibleSite {
  readonly from: PassEndpoint;
  readonly line: number;
  readonly name: string;
}

/** A site that surely leads nowhere. A change that adds one counts as breaking. */
export interface PassBrokenSite extends PassPossibleSite {
  readonly relation: string;
  /**
   * What is wrong, as in `no task is named send_mial`. Without it, the site may lead outside the repository, as a URL
   * may, and is a break only if its holder has lost an edge of this relation.
   */
  readonly cause?: string;
}

export interface PassResult {
  readonly nodes?: readonly PassNode[];
  readonly edges?: readonly PassEdge[];
  readonly possible?: readonly PassPossibleSite[];
  readonly broken?: readonly PassBrokenSite[];
  /** JSON for the plugin's tools, read with `graph.passData`. */
  readonly data?: unknown;
}

export interface FindingOptions {
  /** If false, each line is 0, and an edit that only moves the findings of a file does not count as a change. */
  readonly hasLines?: boolean;
}

/** Everything read through this is recorded, and the pass runs again when any of it changes. */
export interface PassContext extends ServiceUser {
  /** Wrap each evaluation in `linker.tracker.attempt`. */
  readonly linker: Linker;
  readonly notes: KeyValueStore;
  /**
   * Keeps a result between updates, and computes it again only when something that `compute` read has changed.
   * The result is JSON. `compute` may depend only on `key` and on what it reads through this context while it runs,
   * so it needs a `Tracer` of its own.
   */
  part<Result>(key: string, compute: () => Result): Result;
  /** Throws once the pass has run for too long, which is then reported as a gap. A `Tracer` calls it as it goes. */
  checkTime(): void;
  /** The paths of the files that have findings on a channel, sorted. */
  filesWith(channel: string): string[];
  /** The raw findings behind `Channel.read`, of one file or of all: by path, then in the order recorded. */
  findings(channel: string, path?: string, options?: FindingOptions): (Finding<LinkedExpr> & { file: LinkedFile })[];
  /** The paths of the files that call a symbol, sorted. */
  filesCalling(symbol: PassSymbol): string[];
  /** The calls that were linked to a symbol, in one file or in all. */
  callsTo(symbol: PassSymbol, path?: string): (Reference<LinkedExpr> & { file: LinkedFile })[];
  /** The abstract methods that a method implements, whose calls may run it. */
  contractsOf(symbol: PassSymbol): GraphSymbol[];
  /** The declaration of a symbol, if it has one. */
  declarationOf(symbol: PassSymbol): LinkedDeclaration | undefined;
  /** As `valuesOf`, each with the expression that it is assigned to. With `paths`, only from those files. */
  holdingsOf(declaration: LinkedDeclaration, paths?: readonly string[]): Holding<LinkedExpr>[];
  /** What a variable or a field is given, or what a function returns, where its declared type hides that. */
  valuesOf(declaration: LinkedDeclaration): LinkedExpr[];
  /** The paths of the files that hold one of these symbols or have an edge to one, sorted. */
  filesNear(symbols: readonly PassSymbol[]): string[];
  referencesIn(path: string): readonly Reference<LinkedExpr>[];
  /** Every reference in `filesNear`, by path. */
  referencesNear(symbols: readonly PassSymbol[]): { file: LinkedFile; references: readonly Reference<LinkedExpr>[] }[];
  /** A file's own node and its symbols, or nothing if it is not indexed. */
  symbolsIn(path: string): readonly GraphSymbol[];
}

/** Runs after files are linked, and adds nodes and edges that depend on several files. */
export interface LinkPass extends Dependent {
  readonly name: string;
  /** It runs only if some file has findings on one of these. */
  readonly channels?: readonly (string | { readonly name: string })[];
  /** It also runs whenever its plugin's notes change. */
  readonly readsNotes?: boolean;
  run(context: PassContext): PassResult | Promise<PassResult>;
}

/** A fact about symbols that another plugin knows, such as a summary or a community. Answers and exports show it. */
export interface Annotation extends Dependent {
  readonly name: string;
  /** Searches load it, and match the text that its `searchable` gives. */
  readonly isSearchable?: boolean;
  load(project: Project, graph: Graph): Promise<SymbolAnnotations>;
}

export interface SymbolAnnotations {
  of(symbol: GraphSymbol): string | number | undefined;
  /** The symbols that have this value, if they can be listed. */
  symbolsWith?(value: string | number): readonly GraphSymbol[];
  /** Every symbol that has one, if the text should be searchable. */
  searchable?(): Iterable<readonly [GraphSymbol, string]>;
}

export interface RunningExecutor {
  /** How many batches may be under way at once. */
  readonly concurrency: number;
  /** One result for each file, in order. A `UserError` ends the update; after any other, files are retried alone. */
  extract(batch: readonly SourceBytes[]): Promise<ExtractedFile[]>;
  close(): Promise<void>;
}

/** Runs extraction elsewhere than on worker threads. The `executor` setting names it, or is a URL that it accepts. */
export interface Executor {
  readonly name: string;
  readonly protocols?: readonly string[];
  start(context: {
    target: string;
    spec: RegistrySpec;
    fingerprint: string;
    settings: Settings;
    threads: number;
  }): Promise<RunningExecutor>;
}
