/** The scopes, traits and operations that Swift's extractor and policy share. */
import { type Expr, Space, TypedTrait, x } from 'spangraph/language';

/** Every top-level name of every module. Imports and access control decide which of them a file sees. */
export const GLOBAL = 'swift:';
/** The index of extensions' members. An entry's supertypes are its `where` clause, as `x.named` types. */
export const EXTENSIONS = 'swift:extensions';
/** Under a type's simple name, the extensions that add protocols to it. */
export const CONFORMANCES = 'swift:conformances';
/** Under a module's name, each import of it. The tag holds its attributes. */
export const IMPORTS = 'swift:imports';
/** Under a folder, the target of a `Package.swift` that it holds; and under that target's name, the same. */
export const TARGETS = 'swift:targets';

/** The space of a name that is called, where a method wins over a property of that name. */
export const CALLED = Space.Value | Space.Macro;
export const SUBSCRIPT = 'subscript';
export const CALL_NAME = 'callAsFunction';
/** The member of a prelude's type that stands for all that it does not list, as a view's modifiers. */
export const UNLISTED = 'unlisted';
/** The label of a trailing closure that has none. */
export const TRAILING = '{';
/** The label of a last argument that is none: the type wanted of the result, or nothing if any will do. */
export const RESULT = '->';

/** A declaration that other modules see only through `@testable import`. */
export const INTERNAL = TypedTrait.Custom;

export const ASYNC = TypedTrait.Custom << 1;

export const swift = {
  /** A call. Its flags say whether an `await` covers it, which chooses between a function and its `async` twin. */
  call: (callee: Expr, args: readonly Expr[], isAwaited: boolean): Expr =>
    x.custom('call', [callee, ...args], '', Number(isAwaited)),
  /** A value of a type of the standard library. */
  standard: (name: string, args: readonly Expr[] = []): Expr => x.custom('standard', args, name),
  /** What an optional holds. Any other value stays as it is. */
  unwrapped: (value: Expr): Expr => x.custom('unwrapped', [value]),
  /** The type that `.name` is a member of, where a value of `expected` is wanted. */
  implied: (expected: Expr): Expr => x.custom('implied', [expected]),
  /** The receiver inside an extension of `type`, as its `where` clause narrows it. */
  extended: (type: Expr, constraints: readonly Expr[]): Expr => x.custom('extended', [type, ...constraints]),
};
