/** The scopes, traits and operations that Scala's extractor and policy share. */
import { type Expr, Names, packageScope, Space, TypedTrait, x } from 'spangraph/language';

/** The space of everything but types. It takes in Java's fields. */
export const TERM = Names.Method | Names.Field;
/** The index of extension methods, and of the members of implicit classes. */
export const EXTENSIONS = 'scala:extensions';
/** Implicit conversions, under the simple name of the type that they take, and of the one that they give. */
export const CONVERSIONS_FROM = 'scala:conversions from';
export const CONVERSIONS_TO = 'scala:conversions to';
/** Under a file's path, each thing that it imports whole or inherits from. */
export const OPENED = 'scala:opened';
/** Under its full name, each package that a file is in, and those around it. */
export const PACKAGES = 'scala:packages';
/** Under a file's path and a simple name, each package that the file is inside. */
export const ENCLOSING = 'scala:enclosing';
/** The name under which a class lists the types that it leaves abstract. Each has its own name as its tag. */
export const ABSTRACT_TYPES = '<abstract types>';
/** The name under which a package holds its package object. */
export const PACKAGE_OBJECT = 'package';
/** The prelude's stand-in for a dependency's generic type or a type constructor, as in `IO[A]` and `F[A]`. */
export const CONTAINER = 'Container$';
export const APPLY = 'apply';

/** A method without a parameter list, or with only implicit ones. */
export const NO_PARAMETERS = TypedTrait.Custom;
export const CASE_CLASS = TypedTrait.Custom << 1;
/** An opaque type, which is another type where it is defined. */
export const OPAQUE = TypedTrait.Custom << 2;

/** How a call is written. It is the `flags` of its expression. */
export const CallStyle = {
  Arguments: 0,
  /** A name without arguments, which is a call only if it names a method that needs none. */
  Bare: 1,
  /** What the compiler writes, such as the `flatMap` of a `for`. It counts only if the method is found. */
  Implied: 2,
} as const;

export const scala = {
  call: (callee: Expr, args: readonly Expr[], style: number): Expr => x.custom('call', [callee, ...args], '', style),
  /** What a name without arguments refers to, unless it is a call. */
  read: (named: Expr): Expr => x.custom('read', [named], named.name),
  /** A value of a type of the package `scala`. */
  standard: (name: string, args: readonly Expr[] = []): Expr => x.custom('standard', args, name),
  /** The first name of a path: what is in scope, or else a dependency's package. */
  root: (named: Expr, name: string): Expr => x.custom('root', [named], name),
  /** What the cases of a function literal match: its parameter, or a tuple of several. */
  subject: (expected: Expr): Expr => x.custom('subject', [expected]),
  /** `subject` as the case class or the extractor's parameter that a pattern names. */
  matched: (extractor: Expr, subject: Expr): Expr => x.custom('matched', [extractor, subject]),
  /** The tuple of values that a pattern with `count` parts takes out of `subject`. */
  extracted: (extractor: Expr, subject: Expr, count: number): Expr =>
    x.custom('extracted', [extractor, subject], '', count),
};

export const STRING = x.instance(x.name('String', Space.Type, [x.scope(packageScope('java.lang'))]));

export function tupleOf(parts: readonly Expr[]): Expr {
  return x.tuple(parts, scala.standard('Tuple'));
}
