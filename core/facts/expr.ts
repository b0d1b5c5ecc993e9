/**
 * The language-neutral form of a reference or a type. An extractor sees one file, so it records `open().save()` as a
 * chain of pending lookups, which the linker finishes.
 *
 * A type is written as the value that has it: the annotation `Foo` is `x.instance(x.name('Foo', ...))`.
 * Expressions hold no positions, and are shared freely: a local variable is the expression it was bound to.
 */
import type { Declaration } from './declaration.js';

/** Which kinds of names a lookup sees, as a bit mask. An alias of `Any` forwards the space that was asked for. */
export const Space = { Value: 1, Type: 2, Macro: 4, Any: 7 } as const;

/** Added to the space of an `x.namedMember` whose name may differ from the member's in case, `_` and `-`. */
export const ANY_CASE = 8;

export const ParameterFlag = {
  Optional: 1,
  /** Takes the remaining positional arguments. Its type is that of one of them. */
  Rest: 2,
  /** Takes the remaining named arguments. */
  NamedRest: 4,
  NamedOnly: 8,
  /** An explicit `self`: filled by the receiver when called on an instance, else by the first argument. */
  Receiver: 16,
} as const;

/** The id of the type variable that stands for the receiver, so that `return this` keeps a subclass's type. */
export const SELF = 'Self';

/** Deeper expressions become unknown, which bounds every recursion over them. */
const MAX_DEPTH = 300;
const NONE: readonly Expr[] = [];

export interface Expr {
  readonly op: string;
  readonly name: string;
  readonly flags: number;
  readonly args: readonly Expr[];
  readonly depth: number;
  /** Set by the encoder once it has written this expression. Keeping a map instead would double its time. */
  mark?: number;
}

function make(op: string, name: string, flags: number, args: readonly Expr[]): Expr {
  let depth = 0;
  for (const arg of args) if (arg.depth > depth) depth = arg.depth;
  return depth < MAX_DEPTH ? { op, name, flags, args, depth: depth + 1, mark: 0 } : unknown;
}

const unknown: Expr = { op: 'unknown', name: '', flags: 0, args: NONE, depth: 1, mark: 0 };

function combine(op: string, parts: readonly Expr[]): Expr {
  const distinct = parts.length > 1 ? [...new Set(parts)] : parts;
  return distinct.length > 1 ? make(op, '', 0, distinct) : (distinct[0] ?? unknown);
}

/** Whether an expression says more of a value than a type would. */
export function showsValue({ op }: Expr): boolean {
  return op !== 'unknown' && op !== 'nothing' && op !== 'instance';
}

/** Builders for every expression that core evaluates. */
export const x = {
  unknown,
  /** Null, void or never. It drops out of unions. */
  nothing: make('nothing', '', 0, NONE),
  /** The scope with this key, whose members are the declarations that any file puts in it. */
  scope: (key: string): Expr => make('scope', key, 0, NONE),
  /** What an import specifier names, by `LinkPolicy.resolveModule`. */
  module: (specifier: string): Expr => make('module', specifier, 0, NONE),
  /** A name that is not local: the member of the first of `within` (scopes, modules, receivers) that has it. */
  name: (name: string, space: number, within: readonly Expr[]): Expr => make('name', name, space, within),
  member: (object: Expr, name: string, space: number = Space.Value): Expr => make('member', name, space, [object]),
  /** The member that a key, a keyword or a string names, private or not. Nothing, unless the repository declares it. */
  namedMember: (owner: Expr, name: string, space: number = Space.Value): Expr =>
    owner === unknown ? unknown : make('namedMember', name, space, [owner]),
  /** A declaration of this file, with the overloads that share its scope and name. */
  declared: ({ scope, name, space }: Declaration): Expr => make('declared', name, space, [x.scope(scope)]),
  /** Calling a type constructs it. Arguments may be `named` or `spread`. */
  call: (callee: Expr, args: readonly Expr[] = NONE): Expr => make('call', '', 0, [callee, ...args]),
  construct: (type: Expr, args: readonly Expr[] = NONE): Expr => make('construct', '', 0, [type, ...args]),
  /** A named argument, or a field of a shape. */
  named: (name: string, value: Expr): Expr => make('named', name, 0, [value]),
  spread: (value: Expr): Expr => make('spread', '', 0, [value]),
  /** A value of the type that `type` names. */
  instance: (type: Expr): Expr => make('instance', '', 0, [type]),
  /** The type of a value, as a value: the reverse of `instance`. */
  typeOf: (value: Expr): Expr => make('typeOf', '', 0, [value]),
  /** Gives a type or a function its type arguments. */
  apply: (generic: Expr, args: readonly Expr[]): Expr =>
    args.length > 0 ? make('apply', '', 0, [generic, ...args]) : generic,
  /** `id` must differ from those of other variables in reach, as `Owner.T` does. */
  typeVariable: (id: string, bound: Expr = unknown, fallback: Expr = unknown): Expr =>
    make('typeVariable', id, 0, [bound, fallback]),
  /** The receiver inside the type that `type` names. */
  self: (type: Expr): Expr => x.typeVariable(SELF, make('own', '', 0, [type])),
  /** `super`: the receiver, without the members of its own type. Calling it runs the inherited constructor. */
  super: (self: Expr): Expr => make('super', '', 0, [self]),
  /** What iterating gives. */
  element: (collection: Expr): Expr => make('element', '', 0, [collection]),
  index: (collection: Expr, key: Expr = unknown): Expr => make('index', '', 0, [collection, key]),
  /** One part of a tuple or of several results; an element of anything else. */
  part: (tuple: Expr, position: number): Expr => make('part', '', position, [tuple]),
  await: (value: Expr): Expr => make('await', '', 0, [value]),
  /** A function type, a lambda, or the `type` of a function's declaration. */
  signature: (parameters: readonly Expr[], returns: Expr, typeParameters: readonly Expr[] = NONE): Expr =>
    make('signature', '', parameters.length, [returns, ...parameters, ...typeParameters]),
  parameter: (name: string, type: Expr = unknown, flags = 0): Expr => make('parameter', name, flags, [type]),
  /** A parameter as its function's body sees it. It evaluates to `type`; link passes can ask who passes what. */
  argument: (owner: Declaration, position: number, name: string, type: Expr): Expr =>
    make('argument', name, position, [type, x.declared(owner)]),
  /** The type that `call` wants at an argument position. Build `call` with body-less stand-ins for its lambdas. */
  expected: (call: Expr, position: number): Expr => make('expected', '', position, [call]),
  /** A parameter's type in a function type: with `expected`, the type of a callback's parameter. */
  parameterOf: (callable: Expr, position: number): Expr => make('parameterOf', '', position, [callable]),
  returnOf: (callable: Expr): Expr => make('returnOf', '', 0, [callable]),
  union: (options: readonly Expr[]): Expr => combine('union', options),
  intersection: (parts: readonly Expr[]): Expr => combine('intersection', parts),
  /** The first of these that the linker knows anything about. */
  firstKnown: (options: readonly Expr[]): Expr => combine('firstKnown', options),
  /** A tuple or a list literal. `type` gives it members and stands for it in inference. */
  tuple: (items: readonly Expr[], type: Expr = unknown): Expr => make('tuple', '', 0, [type, ...items]),
  /** An object literal or an anonymous record type, of `named` fields. */
  shape: (fields: readonly Expr[]): Expr => make('shape', '', 0, fields),
  /** `text` is a string's content without quotes, or a number or boolean as written. */
  literal: (text: string, type: Expr = unknown): Expr => make('literal', text, 0, [type]),
  /** A template or joined strings: a literal when every part is one, else a value of `type`. */
  concat: (parts: readonly Expr[], type: Expr = unknown): Expr => make('concat', '', 0, [type, ...parts]),
  /** For link passes, as the value of `typed`: a text to which more is added under a condition. */
  appended: (text: Expr, added: Expr): Expr => make('appended', '', 0, [text, added]),
  /** A local under a type annotation. It evaluates to `type`; link passes can see the value. */
  typed: (type: Expr, value: Expr): Expr =>
    showsValue(value) && value !== type
      ? make('typed', '', 0, [type.op === 'typed' ? (type.args[0] as Expr) : type, value])
      : type,
  /** Marks a type read from a body or a convention. Edges that rest on it are INFERRED. */
  inferred: (value: Expr): Expr =>
    value === unknown || value.op === 'inferred' ? value : make('inferred', '', 0, [value]),
  /** An operation of one language, evaluated by its `LinkPolicy.operations`. `flags` is a non-negative integer. */
  custom: (op: string, args: readonly Expr[], name = '', flags = 0): Expr => make(op, name, flags, args),
};
