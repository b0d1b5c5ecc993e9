/** What extraction leaves of one file for the linker. */
import type { Declaration } from './declaration.js';
import type { Expr } from './expr.js';

/**
 * A slot numbers a symbol within its file. It is a hash of the symbol's id, so it survives edits, and edges into a
 * file stay valid when that file is extracted again.
 */
export const FILE_SLOT = 0;
export const NO_SLOT = -1;

export interface SlottedDeclaration extends Declaration {
  /** The symbol that an edge to this declaration points at, or `NO_SLOT`. */
  readonly slot: number;
}

export interface Reference<E extends Expr = Expr> {
  readonly relation: string;
  readonly expr: E;
  readonly line: number;
  /** The slot of the symbol that holds the reference. */
  readonly from: number;
  /** The slot of the test around it, or `NO_SLOT`. */
  readonly test: number;
}

/** Something that a framework noticed, kept for the link pass that reads its channel. */
export interface Finding<E extends Expr = Expr> {
  readonly channel: string;
  readonly line: number;
  readonly from: number;
  /** JSON. */
  readonly data: string;
  readonly exprs: readonly E[];
}

/** A variable or a field holds a value, or a function returns it, although its declared type hides that. */
export interface Holding<E extends Expr = Expr> {
  readonly target: E;
  readonly value: E;
}

export interface LinkFacts {
  readonly declarations: readonly SlottedDeclaration[];
  readonly references: readonly Reference[];
  readonly findings: readonly Finding[];
  readonly holdings: readonly Holding[];
}

export const SymbolFlag = {
  /** Visible outside its module or package. */
  Exported: 1,
  /** A test, or code that only tests use. */
  Test: 2,
  Abstract: 4,
  /** Run from outside the repository's code: a `main`, or something that a runtime or framework calls. */
  Entry: 8,
  /** Declared inside a function. */
  Local: 16,
  Decorated: 32,
  /** Marked as overriding, or overriding something outside the repository. */
  Override: 64,
} as const;

/** A symbol as it is stored. */
export interface SymbolRecord {
  readonly slot: number;
  /** The id after `path::`. */
  readonly localId: string;
  readonly name: string;
  readonly kind: string;
  readonly startLine: number;
  readonly endLine: number;
  /** The line that holds its name, below any decorators and docs. */
  readonly line: number;
  readonly parent: number;
  readonly flags: number;
  readonly signature: string;
  readonly doc: string;
  /** A hash of its own tokens, without its name, comments, layout and nested symbols. */
  readonly structure: number;
}
