/** What an extractor hands to a `FileBuilder`. */
import type { Declaration, DeclarationForm } from '../facts/declaration.js';
import type { Expr } from '../facts/expr.js';
import type { SyntaxNode } from '../syntax/tree.js';

/** Offsets into the file's text. Every syntax node is one. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface SymbolOptions {
  readonly name: string;
  /** Callables are `function`, `method`, `constructor` or `test`. Others: `class`, `interface`, `field`... */
  readonly kind: string;
  /** The whole definition, with its decorators. The comments directly above a syntax node join its span as its doc. */
  readonly node: Range;
  /** Where its name stands. The start of `node`, if absent. */
  readonly nameNode?: Range | undefined;
  /** The signature is the text from the start of `node` up to this, unless `signature` is given. */
  readonly body?: Range | undefined;
  readonly signature?: string | undefined;
  readonly doc?: string | undefined;
  /** Qualifies the name of a member that is written outside its type, as `Type` or `outer.Type`. */
  readonly owner?: string | undefined;
  /** Its parameter types, such as `(int,String)`. They join the id if another symbol has the same one. */
  readonly overload?: string | undefined;
  /** A `SymbolFlag` mask. `Test` passes down to the symbols inside; core works out `Local` and `Decorated`. */
  readonly flags?: number | undefined;
  /** Its name is left out of the ids of the symbols inside it, as suits a name that the source does not spell. */
  readonly isTransparent?: boolean | undefined;
}

/** A node of the graph. Its parent is the innermost symbol around it. An extractor may amend it until it returns. */
export interface SymbolDraft {
  name: string;
  kind: string;
  start: number;
  end: number;
  nameStart: number;
  signature: string;
  /** The decorators that `signature` does not show. They are stored in front of it. */
  decorators: string;
  doc: string;
  owner: string;
  overload: string;
  flags: number;
  isTransparent?: boolean | undefined;
}

export interface DeclarationOptions extends Partial<Declaration> {
  readonly scope: string;
  readonly name: string;
  readonly form: DeclarationForm;
  /** The symbol that edges point at. Several declarations may share one, as overload signatures do. */
  readonly symbol?: SymbolDraft | undefined;
}

/** An extractor may amend it until it returns, as with a return type that is known only after the body. */
export interface DeclarationDraft extends Declaration {
  symbol: SymbolDraft | undefined;
}

export interface ReferenceDraft {
  readonly relation: string;
  readonly expr: Expr;
  /** Where the referring name stands. */
  readonly at: Range;
  /** The whole call, for frameworks. */
  readonly node: SyntaxNode | undefined;
  /** The symbol that the edge starts at. The innermost one around `at`, if absent. */
  readonly from: SymbolDraft | undefined;
}

/** A decorator, annotation or attribute: an `x.call` if it has arguments, else just its name. */
export interface Decoration {
  readonly symbol: SymbolDraft;
  readonly expr: Expr;
  readonly node: SyntaxNode;
}

export interface FindingDraft {
  readonly channel: string;
  readonly at: Range;
  /** Anything that JSON can hold. */
  readonly data?: unknown;
  readonly exprs?: readonly Expr[];
  /** The innermost symbol around `at`, if absent. */
  readonly from?: SymbolDraft | undefined;
}

/** Tells a symbol from the expressions and calls that a field may hold in its place. */
export function isSymbolDraft(value: unknown): value is SymbolDraft {
  return typeof value === 'object' && value !== null && 'nameStart' in value;
}
