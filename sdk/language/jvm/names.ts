/** The vocabulary that Java and Kotlin share, so that each sees the other's declarations. C# borrows parts of it. */

import { Trait } from '../../../core/facts/declaration.js';
import { type Expr, ParameterFlag, Space, x } from '../../../core/facts/expr.js';

/** A field, a method and a type may share a name, so fields take the one space that is left. */
export const Names = { Method: Space.Value, Type: Space.Type, Field: Space.Macro } as const;

export const JvmTrait = {
  /** A class that nothing extends, so no type outside the repository can pass for it. */
  Final: Trait.Custom,
  /** A Kotlin object, whose name is also its only instance. */
  Singleton: Trait.Custom << 1,
  /** A function or property whose first parameter is its receiver. */
  Extension: Trait.Custom << 2,
  /** What Kotlin's compiler adds for Java's sake: accessors, file classes and static twins. */
  JavaOnly: Trait.Custom << 3,
  /** What Java cannot name as it is written: a property, or a function that `@JvmName` renames. */
  KotlinOnly: Trait.Custom << 4,
  /** A Java method or constructor without an access modifier. */
  PackagePrivate: Trait.Custom << 5,
} as const;

/** The member of an interface or a delegate that holds the signature which a lambda must have. */
export const FUNCTION_MEMBER = '<function>';
/** Marks a package as the repository's own, so that a class it lacks is missing rather than a dependency's. */
export const PACKAGE_MARKER = '<package>';
/** In the scope of a file's path, the declaration whose tag is that file's package. */
export const OWN_PACKAGE = '<own package>';
/** The prelude's class for `T[]`. */
export const ARRAY = 'Array$';

export function packageScope(name: string): string {
  return `jvm:${name}`;
}

/** Builders for the operations that the shared policy evaluates. */
export const jvm = {
  /** A type, or a member of one, by its full dotted name. */
  qualified: (path: string): Expr => x.custom('qualified', [], path),
  /** A type by its simple name: the first of `places` (package scopes or qualified names) that has it. */
  typeIn: (name: string, places: readonly Expr[]): Expr => x.custom('typeIn', places, name),
  /** A member type that one of `heirs` inherits, else `fallback`. */
  inheritedType: (name: string, heirs: readonly Expr[], fallback: Expr): Expr =>
    heirs.length > 0 ? x.custom('inheritedType', [fallback, ...heirs], name) : fallback,
  /** A static member of any of `owners`, with the overloads of all. */
  staticImport: (name: string, space: number, owners: readonly Expr[]): Expr =>
    x.custom('staticImport', owners, name, space),
  /** The first option that is declared somewhere; failing that, the last guess. */
  firstCertain: (name: string, options: readonly Expr[]): Expr =>
    options.length === 1 ? (options[0] as Expr) : x.custom('firstCertain', options, name),
  /** Marks a dependency's member as certain, because an import spells it. */
  certain: (member: Expr): Expr => x.custom('certain', [member], member.name),
  primitive: (name: string): Expr => x.custom('primitive', [], name),
  /** The result of a numeric operator, or of `+` on operands that may be strings. */
  arithmetic: (operands: readonly Expr[]): Expr => x.custom('arithmetic', operands),
  /** A constant: its literal value where that can be worked out, else its declared type. */
  constant: (type: Expr, value: Expr): Expr => x.custom('constant', [type, value]),
  /** The nearest type that several values share, as the branches of a conditional do. */
  common: (values: readonly Expr[]): Expr =>
    values.length > 1 ? x.custom('common', [...new Set(values)]) : (values[0] ?? x.unknown),
  /** `this` inside a type: an instance whose type arguments are its own type parameters. */
  own: (type: Expr): Expr => x.custom('own', [type]),
  /** Like `x.expected`, with type parameters inferred from `target`, the type that the call's result must have. */
  targeted: (call: Expr, position: number, target: Expr): Expr => x.custom('targeted', [call, target], '', position),
  /** The overload of `callee` that suits the function type `expected`. `owner` stands left of the `::`. */
  referenced: (callee: Expr, expected: Expr, owner: Expr): Expr =>
    x.custom('referenced', [callee, expected, owner], callee.name),
  /** What calling a `referenced` gives. */
  referencedResult: (referenced: Expr): Expr => x.custom('referencedResult', referenced.args),
};

const ANY_PARAMETERS = [x.parameter('', x.unknown, ParameterFlag.Rest)];

/** A function whose parameters are not written down, as with a method reference. */
export function functionOfAnyArity(returns: Expr): Expr {
  return x.signature(ANY_PARAMETERS, returns);
}
