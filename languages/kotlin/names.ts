/** Builders for the operations that Kotlin's policy evaluates. */
import { type Expr, JvmTrait, x } from 'spangraph/language';

/** The alias, among a class's members, of its companion object. */
export const COMPANION = '<companion>';

/** The traits of what neither language can name. */
export const HIDDEN = JvmTrait.JavaOnly | JvmTrait.KotlinOnly;

/** How a name is used, which decides what it can stand for. */
export const Use = { Read: 0, Write: 1, Call: 2, Reference: 3 } as const;

/** All that may declare a name at one place. */
export interface Surroundings {
  /** A local variable or function of that name, or nothing. */
  readonly local: Expr;
  /** The implicit receivers, innermost first. */
  readonly receivers: Expr;
  readonly topLevel: Expr;
}

export const kotlin = {
  list: (items: readonly Expr[]): Expr => x.custom('list', items),
  /** Where to find top-level declarations called `name`. The first `imported` places come from single imports. */
  topLevel: (name: string, places: readonly Expr[], imported: number): Expr =>
    x.custom('topLevel', places, name, imported),
  /** A name on its own, or after `receiver` and a dot. */
  select: (name: string, use: number, { local, receivers, topLevel }: Surroundings, receiver?: Expr): Expr =>
    x.custom('select', receiver ? [local, receivers, topLevel, receiver] : [local, receivers, topLevel], name, use),
  /** What an import names: `name` in a package or a class. */
  imported: (path: string, place: Expr): Expr => x.custom('imported', [place], path),
  /** The `this` of a lambda of the `expected` type, or nothing if it has none. */
  receiverOf: (expected: Expr): Expr => x.custom('receiverOf', [expected]),
  /** Like `x.parameterOf`, not counting a receiver. */
  lambdaParameter: (expected: Expr, position: number): Expr => x.custom('lambdaParameter', [expected], '', position),
  /** A lambda's `it`, or `outer` if the lambda takes no parameter. */
  it: (expected: Expr, outer: Expr): Expr => x.custom('it', [expected, outer]),
  /** An unlabelled `this`. */
  innermost: (receivers: Expr): Expr => x.custom('innermost', receivers.args),
};
