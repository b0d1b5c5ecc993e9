/**
 * What the extractor and the policy agree on.
 *
 * A file's module has the file's path as its scope key; inline modules add `::name`, and blocks `::{name}`.
 * References are transparent: `&T` is `T`. `dyn Trait`, `impl Trait` and bounds are instances of the
 * trait, whose associated types follow its type parameters as further ones.
 */
import { Trait } from 'spangraph/language';

export const Op = {
  /** The module in the first file that exists, of the paths in its name. */
  File: 'rust.file',
  /** The `cfg` condition around a name or a member, as its last operand. */
  Condition: 'rust.cfg',
  /** The type wanted of what a path's function returns, as that member's second operand. */
  Wanted: 'rust.wanted',
  /** Its first operand where the condition in its name holds, and else its second. */
  Twins: 'rust.twins',
  Field: 'rust.field',
  /** A field of its first operand, seen through the struct or variant that a pattern names. */
  Payload: 'rust.payload',
  /** The type that a struct or variant wants for a field. */
  FieldType: 'rust.fieldType',
  /** A type or trait with its arguments, of which `named` ones bind associated types. */
  Applied: 'rust.applied',
  /** An associated type of its first operand, from the trait that is its second. */
  Projection: 'rust.projection',
  /** An item of `<Type as Trait>`. */
  Qualified: 'rust.qualified',
  Try: 'rust.try',
  /** `*value`. With flags, it follows another `*`. */
  Deref: 'rust.deref',
  /** The result of a binary operator, whose trait is its name. */
  Operator: 'rust.operator',
  /** Its first operand, with what is unknown of it taken from its second. */
  Filled: 'rust.filled',
  /** A name in text that may not be Rust, so that its absence proves nothing. */
  Lenient: 'rust.lenient',
  Macro: 'rust.macro',
} as const;

export const Index = {
  /** By file path: the `mod` items that may load it. */
  Parents: 'rust:parents',
  /** By item name: the traits that declare it. */
  TraitItems: 'rust:trait-items',
  /** By trait name: the types that it is implemented for. */
  Implementers: 'rust:implementers',
  /** By type name: other names that it goes by. */
  Spellings: 'rust:spellings',
  /** By file path: its scopes that import anything. */
  Importers: 'rust:importers',
  /** By file path: its imports that may bring extension traits. */
  Extensions: 'rust:extensions',
  Macros: 'rust:macros',
} as const;

/** The preludes' root module: what needs no import, and a module for each crate that they describe. */
export const PRELUDE = 'rust';
export const STANDARD_CRATES: ReadonlySet<string> = new Set(['std', 'core', 'alloc', 'proc_macro', 'test']);

/**
 * Impls are filed under the last name of their type, as written. Each item there, and the `HEADER` that stands for
 * the impl itself, has the impl's type parameters, and its type and trait as `supertypes`.
 */
export function implScope(typeName: string): string {
  return `rust:impl ${typeName}`;
}

export const HEADER = '<impl>';
/** The type name of blanket impls. */
export const ANY_TYPE = '*';
/** The type name of impls for `&T`. They only forward, and references are transparent, so no call is sent there. */
export const ANY_REFERENCE = '&';
export const TUPLE = '()';
export const POINTER = '__Pointer';
export const SLICE = '__Slice';

/** The flags of a call whose first argument, or whose receiver, is written with `&`. */
export const BORROWS = 1;
export const BORROWS_RECEIVER = 2;
/** The flags of `Type::name(..)` and of `self.name(..)`, in a function `name` of a trait's impl for `Type`. */
export const NAMES_ITSELF = 4;
export const ON_ITSELF = 8;

export const RustTrait = {
  /** Takes `self`. */
  Method: Trait.Custom,
  /** A macro with `#[macro_export]`. */
  Exported: Trait.Custom << 1,
  /** In an impl for a reference. */
  ByReference: Trait.Custom << 2,
  /** Has a parameter of a reference type. */
  TakesReference: Trait.Custom << 3,
  /** An inherent item with `pub(super)`. */
  ForParent: Trait.Custom << 4,
} as const;

/** A trait that is imported under another name, or none, is also declared under this one. */
export function anonymousName(name: string): string {
  return `_ ${name}`;
}

export function associatedId(trait: string, name: string): string {
  return `${trait}::${name}`;
}

export function startsUpperCase(name: string): boolean {
  const code = name.charCodeAt(0);
  return code >= 65 && code <= 90;
}
