/** What tracing gives, and small readers of the expressions that it ends at. */
import { objectOf } from '../../../core/link/tracing.js';
import { type LinkedDeclaration, type LinkedExpr, operand } from '../../../core/link/values.js';

/** In a traced text, a part that is not known. No source text holds it. */
export const HOLE = '\uFFFF';
/** In a traced text, a part that the callers of an open function decide. See `OpenTracing`. */
export const OPEN = '\uFFFE';

/** Operations at which tracing may end, besides those of the source. */
export const End = {
  /** An argument that is not passed, or a field that its object lacks. */
  Absent: 'absent',
  /** A value that callers decide. */
  Open: 'open',
} as const;

/** For a function, the call that runs it; for a list, the item in hand. */
export type Choices = ReadonlyMap<LinkedDeclaration | LinkedExpr, LinkedExpr>;
export const NO_CHOICES: Choices = new Map();

/** One value that an expression may have, as it is written. */
export interface Term {
  readonly expr: LinkedExpr;
  readonly choices: Choices;
  /** The last variable that held it. */
  readonly variable?: LinkedDeclaration | undefined;
}

/** One string that an expression may be. */
export interface Traced {
  /** With `HOLE` for each part that is not known. */
  readonly text: string;
  readonly choices: Choices;
}

export function isCall({ op }: Pick<LinkedExpr, 'op'>): boolean {
  return op === 'call' || op === 'construct';
}

/** `a` in `a.b`, in any language. */
export function receiverOf(callee: LinkedExpr): LinkedExpr | undefined {
  return objectOf(callee, callee.file.policy.tracing);
}

/** An argument by its position among the unnamed ones, or by its name. */
export function argumentOf(call: LinkedExpr, key: number | string): LinkedExpr | undefined {
  const args = call.args.slice(1);
  if (typeof key === 'number') return args.filter(({ op }) => op !== 'named').at(key);
  return args.find(({ op, name }) => op === 'named' && name === key);
}

/** An expression that the source does not spell out, in the file of one that it does. */
export function derive(like: LinkedExpr, op: string, args: readonly LinkedExpr[], name = like.name): LinkedExpr {
  return { ...like, op, name, args, memo: undefined };
}

export function endAt({ expr, choices }: Term, end: (typeof End)[keyof typeof End]): Term {
  return { expr: derive(expr, end, []), choices };
}

/** A field of an object literal, or a named argument of a construction. */
export function writtenField(object: LinkedExpr, name: string): LinkedExpr | undefined {
  if (object.op === 'shape') return object.args.findLast((field) => field.name === name);
  return isCall(object) ? argumentOf(object, name) : undefined;
}

/** The items of a list literal, also where a language kept it as a list of the union of its items. */
export function writtenItems(list: LinkedExpr): readonly LinkedExpr[] | undefined {
  if (list.op === 'tuple') return list.args.slice(1);
  const item = list.op === 'instance' && operand(list).op === 'apply' ? operand(list).args[1] : undefined;
  if (item?.op !== 'inferred') return undefined;
  return operand(item).op === 'union' ? operand(item).args : [operand(item)];
}

/** Another expression under the choices of a term, if there is one. */
export function at(term: Term, expr: LinkedExpr | undefined): Term[] {
  return expr ? [{ expr, choices: term.choices }] : [];
}
