/** The scope keys, made-up member names and operations that the extractor and the policy agree on. */
import { Space } from 'spangraph/language';

export const DECLARATION_FILE = /\.d\.[cm]?ts$/;

export const GLOBAL_SCOPE = 'js:global';

/** With a specifier, the scope of a `declare module`. */
export const PACKAGE_PREFIX = 'js:package:';
/** The same in the prelude, whose sketch of a package must not hide a repository that is that package. */
export const DEPENDENCY_PREFIX = 'js:dependency:';
/** Holds the import aliases of all bundlers' configs, each under `Member.Alias`. */
export const ALIAS_SCOPE = 'js:aliases';
export const EXPORTS_PREFIX = 'js:exports:';

export function exportsOf(path: string): string {
  return EXPORTS_PREFIX + path;
}

/** What qualifies a type, as `A` does in `A.B`. It is a space of its own, since a type may also be named `A`. */
export const NAMESPACE = Space.Macro;

export const Member = {
  /** What `module.exports =` or `export =` was given. */
  Assigned: 'export=',
  /** Present in a module whose exports are all known. */
  Closed: '<closed>',
  Alias: '<alias>',
  Index: '[]',
  Construct: 'new()',
  Prototype: 'prototype',
} as const;

/** The tag of a function whose parameters no compiler checks. */
export const UNCHECKED = 'js';

export const Op = {
  /** (module): what `require` gives. */
  Require: 'js.require',
  /** (value): its type alone, so that calling a `typeof f` is no call of `f`. */
  TypeOnly: 'js.typeOnly',
  /** (annotation, signature): a function literal under a declared type. */
  Annotated: 'js.annotated',
  /** (function): its parameters, as a tuple. */
  Parameters: 'js.parameters',
  /** (checked, pattern): what the `infer` variable of this name is in `checked extends pattern`. */
  Infer: 'js.infer',
  /** (type): the return type `p is T`, with the position of `p` as flags. */
  Predicate: 'js.predicate',
  /** (value, type): the value where it is known to have, or to lack, a type. */
  Narrow: 'js.narrow',
  /** (call): the type that a call proves of its argument at the position in flags. */
  Proven: 'js.proven',
  /** (value, literal): the options whose named property may, or may not, be the literal. */
  Discriminate: 'js.discriminate',
  /** (value): a value that the compiler no longer checks, so that it may have any other member too. */
  Loose: 'js.loose',
  /** (class): an instance of a class, of a constructor function or of a type with a construct signature. */
  Instance: 'js.instance',
  /** (function, type): the function, with the type parameters that follow from its result having that type. */
  Returning: 'js.returning',
  /** (props, component): the named prop, as an attribute uses it. */
  Prop: 'js.prop',
  /** (type): the named member, as a key of an object literal or a string in a type uses it. */
  Key: 'js.key',
  /** (callee): the member that a string names, when it is the argument at the position in flags. */
  KeyArgument: 'js.keyArgument',
  /** (callee): the same for a string that is a type argument. */
  KeyTypeArgument: 'js.keyTypeArgument',
  /** (type, string): `keyof` a type, which is a string. */
  KeyOf: 'js.keyOf',
  /** (value, scope): `this` in an object literal, which is the value unless a framework declares another in the scope. */
  This: 'js.this',
} as const;

/** The flags of a narrowing operation. */
export const Holds = { No: 0, Yes: 1 } as const;
