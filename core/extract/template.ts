/** The contract by which code that stands in markup is lowered, piece by piece, in the scope of its component or view. */
import type { Expr } from '../facts/expr.js';
import type { Range } from './drafts.js';

/** Code in markup. `text` may be a patched copy of the file's, if every offset stays in place. */
export interface Snippet extends Range {
  readonly text: string;
}

export interface TemplateOptions {
  /** What `this` is. */
  readonly self?: Expr;
  /**
   * What a name refers to, if the markup does not bind it. `outer` is what it would mean in the file's own code, which
   * is the default; `isDeclared` says whether that code declares it.
   */
  lookup?(name: string, outer: Expr, isDeclared: boolean): Expr;
  /** What reading such a name gives, where a framework unwraps it. */
  read?(target: Expr): Expr;
}

/** A block of a template. A snippet that does not parse costs only its own references. */
export interface TemplateScope {
  /** A block inside this one, such as a loop's. */
  child(): TemplateScope;
  /** What a name refers to here. No use is recorded. */
  name(name: string): Expr;
  /** Whether the file's own code declares a name. */
  declares(name: string): boolean;
  bind(name: string, value: Expr): void;
  /** Binds a list of parameters or patterns, such as `{ id }, index`, to one value each. */
  bindAll(patterns: Snippet, values: readonly Expr[]): void;
  /** Records the references of an expression, and gives its value. `expected` gives callbacks their types. */
  lower(expression: Snippet, expected?: Expr): Expr;
  /** Records what an event runs: statements, a function, or the bare name of one, which counts as a call. */
  run(handler: Snippet, expected?: Expr): void;
}
