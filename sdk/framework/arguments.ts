/** Small readers of calls that several frameworks need. */

import { type Expr, x } from '../../core/facts/expr.js';
import type { Call } from './file.js';

export const VERBS: ReadonlySet<string> = new Set([
  'get',
  'post',
  'put',
  'patch',
  'delete',
  'head',
  'options',
  'trace',
]);

/** A field of an object literal, as it is written. */
export function fieldOf(object: Expr | undefined, ...names: string[]): Expr | undefined {
  return object?.op === 'shape' ? object.args.findLast(({ name }) => names.includes(name))?.args[0] : undefined;
}

/** The items of a list literal, or the expression alone. */
export function itemsOf(list: Expr | undefined): readonly Expr[] {
  return list?.op === 'tuple' ? list.args.slice(1) : list ? [list] : [];
}

export function textOf(expr: Expr | undefined): string | undefined {
  return expr?.op === 'literal' ? expr.name : undefined;
}

export function textsOf(list: Expr | undefined): string[] {
  return itemsOf(list).flatMap((item) => textOf(item) ?? []);
}

/** The last call of one of these names in a call's fluent chain. */
export function inChain(call: Call, ...names: string[]): Call | undefined {
  return call.chain.findLast(({ name }) => names.includes(name));
}

/** Whether an argument can be a path or a URL, as a key such as `'name'` or a function cannot. */
export function mayBePath(expr: Expr | undefined): boolean {
  if (expr?.op === 'literal') return expr.name === '' || /[/*]/.test(expr.name);
  return expr !== undefined && !['signature', 'shape', 'nothing'].includes(expr.op);
}

/** Whether an argument is written with a slash, as URLs are and keys of maps are not. */
export function showsSlash(expr: Expr | undefined): boolean {
  return expr?.op === 'concat' ? expr.args.some(showsSlash) : (textOf(expr)?.includes('/') ?? false);
}

/** The `method` of a request's options, which may be written elsewhere. */
export function methodIn(options: Expr | undefined): Expr | undefined {
  return options?.op === 'shape' ? fieldOf(options, 'method') : options && x.member(options, 'method');
}

/** Whether a name is that of an HTTP method in capitals, such as `GET`. */
export function isMethodName(name: string): boolean {
  return name === name.toUpperCase() && VERBS.has(name.toLowerCase());
}
