/** The vocabulary of statically typed languages with implicit receivers and extensions: Swift, Dart and Scala. */

import { Trait } from '../../../core/facts/declaration.js';
import { type Expr, x } from '../../../core/facts/expr.js';
import { JvmTrait } from '../jvm/names.js';

/** The bits below `Top` are the JVM's, since Scala reads Java's declarations. */
export const TypedTrait = {
  /** A type that nothing extends, so no type outside the repository can pass for it. */
  Final: JvmTrait.Final,
  /** A member that an extension adds to a type. */
  Extension: JvmTrait.Extension,
  /** A type that takes every value. */
  Top: Trait.Custom << 8,
  /** This bit and those above it belong to the language. */
  Custom: Trait.Custom << 9,
} as const;

/** Builders for the operations in `typedOperations`. */
export const typed = {
  /** The receivers, scopes and imports in which a bare name is sought, innermost first. It is never evaluated. */
  places: (places: readonly Expr[]): Expr => x.custom('places', places),
  /** A bare name: the member of the first place that has it, else `outer`, a binding from further out. */
  lookup: (name: string, space: number, places: Expr, outer?: Expr): Expr =>
    x.custom('lookup', outer ? [places, outer] : [places], name, space),
  /** A parameter of a lambda with `count` of them, which is passed as `expected`. Several may take one tuple apart. */
  lambdaParameter: (expected: Expr, position: number, count: number): Expr =>
    x.custom(count > 1 ? 'oneOfParameters' : 'parameterOf', [expected], '', position),
  /** A value without the field that it was read from. Calling an unknown one is a possible site of `callName`. */
  held: (value: Expr, callName = ''): Expr => x.custom('held', [value], callName),
};
