/** The scopes, traits and operations by which C# files find each other. */
import { type Expr, JvmTrait, x } from 'spangraph/language';

export const CSharpTrait = {
  /** Declares an implicit conversion, so that it may pass for types outside its lineage. */
  Convertible: JvmTrait.PackagePrivate << 1,
  /** Implements an interface's member explicitly, and so is reached only through that interface. */
  Explicit: JvmTrait.PackagePrivate << 2,
  Protected: JvmTrait.PackagePrivate << 3,
  Internal: JvmTrait.PackagePrivate << 4,
  /** A struct or an enum. */
  ValueType: JvmTrait.PackagePrivate << 5,
  /** Has an `in` parameter, and so loses a tie to an overload that takes it by value. */
  TakesIn: JvmTrait.PackagePrivate << 6,
  /** In an extension block, a member that is reached through the type, and a property. */
  ExtendsType: JvmTrait.PackagePrivate << 7,
  Property: JvmTrait.PackagePrivate << 8,
} as const;

/** The prelude's types for `T[,]`, for `[a, b]`, and for the constraint `struct`. */
export const MATRIX = 'Matrix_';
export const COLLECTION = 'Collection_';
export const STRUCT = 'Struct_';
/** Holds each `InternalsVisibleTo` attribute under the name of the assembly that it lets in. */
export const FRIENDS = 'cs-friends';
/** The grammar is shown an extension block as a class of this name, with the receiver as its parameter. */
export const EXTENSION_BLOCK = '_x_';
export const INDEXER = 'this[]';
export const ARRAY = 'Array_';
/** Holds each `global using` under the name `using`, and each global alias under its own. */
export const GLOBAL_USINGS = 'cs-global';

export function namespaceScope(name: string): string {
  return `cs:${name}`;
}

/** A component's markup seldom states its namespace, so it shares its members with its code-behind by their path. */
export function componentMembers(path: string, name: string): string | undefined {
  const markup = path.replace(/\.cs$/, '');
  return `/${markup}`.endsWith(`/${name}.razor`) ? markup : undefined;
}

/** The low bits of a `select`'s flags. The number of type arguments stands above them. */
export const Use = { Value: 0, Type: 1, Attribute: 2 } as const;
export const USE_BITS = 2;

export const csharp = {
  /** One namespace around a place, with the namespaces and static classes that its usings open. */
  level: (namespace: string, usings: readonly Expr[]): Expr => x.custom('level', usings, namespace),
  /** All that surrounds a place: the `this` of each class, and then each `level`, innermost first. */
  surroundings: (parts: readonly Expr[]): Expr => x.custom('surroundings', parts),
  /** The surroundings of a using directive, which global usings do not reach. */
  directiveSurroundings: (parts: readonly Expr[]): Expr => x.custom('surroundings', parts, '', 1),
  /** A name on its own, or after `receiver` and a dot. */
  select: (name: string, use: number, arity: number, surroundings: Expr, receiver?: Expr): Expr =>
    x.custom('select', receiver ? [surroundings, receiver] : [surroundings], name, (arity << USE_BITS) | use),
  /** `T?`, which is another type than `T` only if that is a value type. */
  nullable: (value: Expr): Expr => x.custom('nullable', [value]),
  /** The value inside a `T?`. */
  unwrapped: (value: Expr): Expr => x.custom('unwrapped', [value]),
  /** Stands for `new(...)` among arguments. */
  targetTyped: x.custom('targetTyped', []),
  /** What a using directive names. */
  namespace: (name: string): Expr => x.custom('namespace', [], name),
};
