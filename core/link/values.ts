/** What expressions evaluate to. Values are immutable and shared. */

import type { OwnedDeclaration, OwnedExpr } from '../facts/decode.js';
import { NO_SLOT } from '../facts/facts.js';
import type { Memo } from './memo.js';
import type { LinkPolicy } from './policy.js';

export interface LinkedFile {
  readonly id: number;
  readonly path: string;
  readonly language: string;
  readonly policy: LinkPolicy;
  /** Part of a language's prelude, so its declarations are outside the repository. */
  readonly isPrelude: boolean;
}

export type LinkedExpr = OwnedExpr<LinkedFile, Memo>;
export type LinkedDeclaration = OwnedDeclaration<LinkedFile, Memo>;

/** Type variables by id. */
export type Bindings = Pick<ReadonlyMap<string, Value>, 'get' | 'has' | 'size'> & Iterable<[string, Value]>;
export const NO_BINDINGS: ReadonlyMap<string, Value> = new Map();

/** One overload of a function value. */
export interface Callable {
  readonly signature: LinkedExpr;
  /** Absent for a lambda or a function type. */
  readonly declaration: LinkedDeclaration | undefined;
  readonly bindings: Bindings;
  /** What fills its `Receiver` parameter, when it was reached through an instance. */
  readonly receiver: Value | undefined;
}

/** A name outside the repository. */
export interface ExternalName {
  /** The dependency, or the module of the standard library. '' for a builtin, which is no package use. */
  readonly package: string;
  /** The qualified path, such as `os.path.join`. A call along it shows as `()`. */
  readonly path: string;
  readonly isStandard: boolean;
}

interface Traced {
  /** The variable, field or type alias that this value was last read from. */
  readonly origin?: LinkedDeclaration | undefined;
  /** The call or construction that gave it: its identity, for link passes. */
  readonly made?: LinkedExpr | undefined;
}

export interface Instance extends Traced {
  readonly kind: 'instance';
  readonly declaration: LinkedDeclaration;
  readonly args: readonly Value[];
}

export interface FunctionValue extends Traced {
  readonly kind: 'function';
  readonly overloads: readonly Callable[];
}

export interface External extends Traced, ExternalName {
  readonly kind: 'external';
  readonly args: readonly Value[];
  /** It came from a call that was handed something of ours, so it may be ours after all. */
  readonly isOpaque: boolean;
  /** Nothing declares or imports it: its owner is external, and so may have any member. */
  readonly isGuess: boolean;
  /** It was reached through one of our types, whose supertype is a dependency's. */
  readonly isInherited?: boolean | undefined;
}

export interface ScopeValue extends Traced {
  readonly kind: 'scope';
  /** Searched in order. */
  readonly keys: readonly string[];
  /** The file that an import of this scope points at. */
  readonly path?: string | undefined;
  readonly declaration?: LinkedDeclaration | undefined;
}

export type Value =
  | Instance
  | FunctionValue
  | External
  | ScopeValue
  | (Traced &
      (
        | { readonly kind: 'unknown' | 'nothing' }
        /** The owner is wholly known and lacks the name. */
        | { readonly kind: 'missing' }
        /** A type used as a value or a namespace. `parameters` are those of a generic alias, not yet applied. */
        | { readonly kind: 'type'; readonly of: Value; readonly parameters?: readonly LinkedExpr[] }
        | { readonly kind: 'variable'; readonly id: string; readonly expr: LinkedExpr }
        | { readonly kind: 'super'; readonly self: Value }
        | { readonly kind: 'union' | 'intersection'; readonly parts: readonly Value[] }
        | { readonly kind: 'tuple'; readonly parts: readonly Value[]; readonly type: Value }
        | { readonly kind: 'shape'; readonly expr: LinkedExpr; readonly bindings: Bindings }
        | { readonly kind: 'literal'; readonly text: string; readonly type: Value }
      ));

export const UNKNOWN: Value = { kind: 'unknown' };
export const MISSING: Value = { kind: 'missing' };
export const NOTHING: Value = { kind: 'nothing' };
const NONE: readonly Value[] = [];

/** Wider unions say little and cost much. */
const MAX_UNION = 24;

export function instanceOf(declaration: LinkedDeclaration, args: readonly Value[] = NONE): Instance {
  return { kind: 'instance', declaration, args, origin: undefined, made: undefined };
}

export function scopeOf(keys: readonly string[], path?: string): ScopeValue {
  return { kind: 'scope', keys, path };
}

export function external(name: ExternalName): External {
  const { package: owner, path, isStandard } = name;
  return { kind: 'external', package: owner, path, isStandard, args: NONE, isOpaque: false, isGuess: false };
}

export const BUILTIN: External = { ...external({ package: '', path: '', isStandard: true }), isGuess: true };

export function isKnown(value: Value): boolean {
  return value.kind !== 'unknown' && value.kind !== 'missing';
}

/** Whether a lookup found something, if only a variable of unknown type. */
export function isFound(value: Value): boolean {
  return value.origin !== undefined || isKnown(value);
}

/** The options of a union, or the value itself. */
export function optionsOf(value: Value): readonly Value[] {
  return value.kind === 'union' ? value.parts : [value];
}

/** Whether two declarations are one type: partial types share their members' scope. */
export function sameType(a: LinkedDeclaration, b: LinkedDeclaration): boolean {
  return a.members === b.members;
}

function sameList(a: readonly Value[], b: readonly Value[]): boolean {
  return a.length === b.length && a.every((value, index) => sameValue(value, b[index] as Value));
}

export function sameValue(a: Value, b: Value): boolean {
  if (a === b) return true;
  switch (a.kind) {
    case 'instance':
      return b.kind === a.kind && sameType(a.declaration, b.declaration) && sameList(a.args, b.args);
    case 'type':
      return b.kind === a.kind && sameValue(a.of, b.of);
    case 'external':
      return b.kind === a.kind && a.path === b.path;
    case 'variable':
      return b.kind === a.kind && a.id === b.id;
    case 'literal':
      return b.kind === a.kind && a.text === b.text;
    case 'function':
      return b.kind === a.kind && a.overloads[0]?.signature === b.overloads[0]?.signature;
    case 'shape':
      return b.kind === a.kind && a.expr === b.expr;
    case 'scope':
      return b.kind === a.kind && a.keys[0] === b.keys[0];
    case 'super':
      return false;
    case 'union':
    case 'intersection':
    case 'tuple':
      return b.kind === a.kind && sameList(a.parts, b.parts);
    default:
      return b.kind === a.kind && a.origin === b.origin;
  }
}

/** Flattens, and drops duplicates, `nothing` and `missing` unless only they are left. */
export function unionOf(values: readonly Value[]): Value {
  if (values.length === 1) return values[0] as Value;
  const parts: Value[] = [];
  for (const value of values.some(({ kind }) => kind === 'union') ? values.flatMap(optionsOf) : values) {
    if (value.kind === 'nothing' || value.kind === 'missing' || parts.some((part) => sameValue(part, value))) continue;
    if (parts.push(value) > MAX_UNION) return value.kind === 'literal' ? value.type : UNKNOWN;
  }
  return parts.length > 1 ? { kind: 'union', parts } : (parts[0] ?? values[0] ?? UNKNOWN);
}

export function intersectionOf(values: readonly Value[]): Value {
  const parts = values.flatMap((value) => (value.kind === 'intersection' ? value.parts : [value]));
  return parts.length > 1 ? { kind: 'intersection', parts } : (parts[0] ?? UNKNOWN);
}

export function mapUnion(value: Value, change: (option: Value) => Value): Value {
  return value.kind === 'union' ? unionOf(value.parts.map(change)) : change(value);
}

export function withOrigin(value: Value, origin: LinkedDeclaration | undefined): Value {
  if (value.origin === origin) return value;
  return value.kind === 'missing' ? { kind: 'unknown', origin } : traced(value, origin, value.made);
}

/** A copy with another `origin` and `made`. Instances, the commonest, are copied by field, as a spread is slow. */
export function traced(value: Value, origin: LinkedDeclaration | undefined, made: LinkedExpr | undefined): Value {
  return value.kind === 'instance'
    ? { kind: 'instance', declaration: value.declaration, args: value.args, origin, made }
    : { ...value, origin, made };
}

/** An operand that the builders always supply. */
export function operand(expr: LinkedExpr, position = 0): LinkedExpr {
  return expr.args[position] as LinkedExpr;
}

/** Whether a name was only assumed to exist, because its owner is outside the repository and may have any member. */
export function isGuess(value: Value): boolean {
  return value.kind === 'external' && value.isGuess && !value.origin;
}

/** Whether a declaration has a symbol in the repository, so that an edge can point at it. */
export function hasSymbol(declaration: LinkedDeclaration | undefined): declaration is LinkedDeclaration {
  return declaration !== undefined && declaration.slot !== NO_SLOT && !declaration.file.isPrelude;
}
