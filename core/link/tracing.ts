/** What a language tells those who follow values, where the linker follows only types. */
import type { Expr } from '../facts/expr.js';

/** An expression whose operands are of the same family: as extracted, or as linked. */
type Operation<E extends Expr> = Omit<Expr, 'args'> & { readonly args: readonly E[] };

/** What one of a language's own operations stands for. */
export type Meaning<E extends Expr> =
  /** The same value as `of`. `variable` is the name that holds it at this point, if any. */
  | { readonly is: 'value'; readonly of: E; readonly variable?: E | undefined }
  /** The member of `of` that has the operation's name. */
  | { readonly is: 'member'; readonly of: E }
  /** One item of the collection `of`. */
  | { readonly is: 'element'; readonly of: E };

/** How a call of the standard library puts a string together. */
export type TextRule =
  /** It gives the text of its receiver, as far as a path or a key goes. */
  | { readonly keeps: 'receiver' }
  /** It gives the argument at this position, as a setting gives its default, without what `drops` matches. */
  | { readonly keeps: number; readonly drops?: RegExp }
  /** It puts this between its arguments. */
  | { readonly joins: string }
  /** It fills these marks in a template, which is its receiver if it is a method, or else its first argument. */
  | { readonly fills: RegExp };

export interface Tracing {
  meaningOf?<E extends Expr>(expr: Operation<E>): Meaning<E> | undefined;
  /** By qualified name, such as `os.getenv`, or by a dot and the name of a method. */
  readonly texts?: Readonly<Record<string, TextRule>>;
  /** A construction may list the fields of a type in their order, without their names. */
  readonly hasPositionalFields?: boolean;
  /** Methods that call their callback with each item of their receiver. */
  readonly loops?: readonly string[];
  /** Methods that list a table, which is their argument or else their receiver: as pairs, or as values alone. */
  readonly lists?: Readonly<Record<string, 'pairs' | 'values'>>;
}

/** The object of `a.b` or `a.b<T>`, however the language writes a member. */
export function objectOf<E extends Expr>(expr: Operation<E>, tracing: Tracing | undefined): E | undefined {
  if (expr.op === 'member') return expr.args[0];
  if (expr.op === 'apply') return objectOf(expr.args[0] as E & Operation<E>, tracing);
  const meaning = tracing?.meaningOf?.(expr);
  return meaning?.is === 'member' ? meaning.of : undefined;
}
