/** What the extractor and the link policy agree on. A module's own scope is keyed by its path. */
import { Trait } from 'spangraph/language';

export const Scopes = {
  Builtins: 'python:builtins',
  /** The prelude's declarations that need an import, by their bare names. */
  Library: 'python:library',
  /** The same, by each dotted path that they can be imported from. */
  Importable: 'python:importable',
  /** Every `__init__.py`, by the name of its folder. */
  Packages: 'python:packages',
  /** Attributes that some code gives to an object from outside its class, or tests for. */
  Patched: 'python:patched',
  /** Every protocol, by the name of one of its methods. */
  Protocols: 'python:protocols',
} as const;

export const PythonTrait = {
  /** A decorator may have changed what it takes. */
  Wrapped: Trait.Custom,
  Fixture: Trait.Custom << 1,
  /** Assigned in a class body, so it may be a descriptor or a method. */
  ClassLevel: Trait.Custom << 2,
  /** An attribute without an annotation, which takes its type from a base class that declares one. */
  Untyped: Trait.Custom << 3,
} as const;

/** The names of declarations that go with another one. No identifier can spell them. */
export const companion = {
  /** What a function's decorators make of it. */
  decorated: (name: string): string => `${name}@`,
  setter: (name: string): string => `${name}=`,
};

/** The operations that `link/operations.ts` evaluates, with their operands. */
export const Op = {
  /** (declared type, value): a typed variable after an assignment. */
  Assigned: 'assigned',
  /** (collection): what `async for` gives. */
  AsyncElement: 'asyncElement',
  /** (name, value): a module's variable, read by top-level code that knows its latest value. */
  Current: 'current',
  /** (manager), named `__enter__` or `__aenter__`: what `with` binds. */
  Enter: 'enter',
  /** (value, classes): where `isinstance` failed. */
  Excluded: 'excluded',
  /** (asking function, its class?), named for a parameter: the fixture function that fills it. */
  Fixture: 'fixture',
  /** (fixture function): what it provides. */
  FixtureValue: 'fixtureValue',
  /** (type): the return annotation `TypeGuard[type]`. */
  Guard: 'guard',
  /** (value, call): where a call that may be a type guard held. */
  Guarded: 'guarded',
  /** (value, classes): where `isinstance` held. */
  Narrowed: 'narrowed',
  /** (left, right), named for the special method: the operator's result. */
  Operator: 'operator',
  /** (class), named for a keyword: the class, if constructing it with that keyword fills a field of its body. */
  Record: 'record',
  /** (collection): a slice of it. */
  Slice: 'slice',
  /** (object), named for an attribute: the member that an assignment to it sets. */
  Store: 'store',
  /** (type), named for a type variable that another module may define: that type. */
  TypeParameter: 'typeParameter',
} as const;
