/** What each builder in `facts/expr.ts` evaluates to. */

import { ParameterFlag } from '../facts/expr.js';
import { expectedAt, resultOfCall } from './calls.js';
import { applyArguments, inhabitant } from './generics.js';
import type { Linker } from './linker.js';
import { nameIn } from './members.js';
import { namedMember } from './named-member.js';
import { parametersOf, returnOf, typeOfParameter } from './signatures.js';
import {
  instanceOf,
  intersectionOf,
  isKnown,
  type LinkedExpr,
  mapUnion,
  NO_BINDINGS,
  NOTHING,
  operand,
  scopeOf,
  UNKNOWN,
  unionOf,
  type Value,
  withOrigin,
} from './values.js';

type Operation = (expr: LinkedExpr, linker: Linker) => Value;

const first: Operation = (expr, linker) => linker.evaluate(operand(expr));

function all(expr: LinkedExpr, linker: Linker, from = 0): Value[] {
  return expr.args.slice(from).map((arg) => linker.evaluate(arg));
}

/** An operation on each option of its first operand. */
function each(change: (value: Value, expr: LinkedExpr, linker: Linker) => Value): Operation {
  return (expr, linker) => mapUnion(first(expr, linker), (value) => change(value, expr, linker));
}

/** Without a policy, a collection's first type argument is what iterating gives, and its last what indexing gives. */
function typeArgument(collection: Value, position: number, linker: Linker): Value {
  if (collection.kind === 'tuple') return unionOf(collection.parts);
  const type = linker.concrete(collection);
  return ((type.kind === 'instance' || type.kind === 'external') && type.args.at(position)) || UNKNOWN;
}

function indexed(collection: Value, expr: LinkedExpr, linker: Linker): Value {
  const key = linker.evaluate(operand(expr, 1));
  if (key.kind === 'literal' && collection.kind === 'tuple') return collection.parts[Number(key.text)] ?? UNKNOWN;
  if (collection.kind !== 'shape') return typeArgument(collection, -1, linker);
  return key.kind === 'literal' ? linker.member(collection, key.text, expr) : UNKNOWN;
}

function declared(expr: LinkedExpr, linker: Linker): Value {
  const found = linker.lookup(operand(expr).name, expr.name);
  const own = found.filter(({ file, space }) => file === expr.file && space & expr.flags);
  return own.length > 0 ? linker.valueFrom(own, expr.flags) : UNKNOWN;
}

/** An instance whose type arguments are its own type parameters. */
function own(type: Value, _: LinkedExpr, linker: Linker): Value {
  const value = inhabitant(linker, type);
  if (value.kind !== 'instance' || value.args.length > 0) return value;
  const args = value.declaration.typeParameters.map((parameter) => linker.evaluate(parameter));
  return instanceOf(value.declaration, args);
}

function parameterOf(value: Value, expr: LinkedExpr, linker: Linker): Value {
  const callable = linker.functionOf(value, expr)?.overloads[0];
  if (!callable) return UNKNOWN;
  const parameters = parametersOf(callable);
  const last = parameters.at(-1);
  const parameter = parameters[expr.flags] ?? (last && last.flags & ParameterFlag.Rest ? last : undefined);
  return parameter ? typeOfParameter(linker, callable, parameter) : UNKNOWN;
}

/** Like `each`, but options that are no function, such as the string in `string | Handler`, drop out. */
function eachFunction(change: (value: Value, expr: LinkedExpr, linker: Linker) => Value): Operation {
  return (expr, linker) => {
    const value = first(expr, linker);
    if (value.kind !== 'union') return change(value, expr, linker);
    return unionOf(value.parts.map((part) => change(part, expr, linker)).filter(isKnown));
  };
}

function firstKnown(expr: LinkedExpr, linker: Linker): Value {
  let fallback = UNKNOWN;
  for (const option of expr.args) {
    const value = linker.evaluate(option);
    if (isKnown(value) && value.kind !== 'nothing') return value;
    if (!fallback.origin && value.kind !== 'nothing') fallback = value;
  }
  return fallback;
}

function concat(expr: LinkedExpr, linker: Linker): Value {
  const type = first(expr, linker);
  let text = '';
  for (const part of expr.args.slice(1)) {
    const value = linker.evaluate(part);
    if (value.kind !== 'literal' || text.length > 1000) return type;
    text += value.text;
  }
  return { kind: 'literal', text, type };
}

const operations: Record<string, Operation> = {
  nothing: () => NOTHING,
  scope: (expr) => scopeOf([expr.name]),
  module: ({ name, file }, linker) =>
    linker.memo(file, `module ${name}`, () => file.policy.resolveModule?.(name, file, linker) ?? UNKNOWN, UNKNOWN),
  name: (expr, linker) => nameIn(linker, expr, expr.flags),
  member: (expr, linker) => linker.member(first(expr, linker), expr.name, expr, expr.flags),
  namedMember,
  declared,
  call: (expr, linker) => resultOfCall(linker, expr),
  construct: (expr, linker) => resultOfCall(linker, expr),
  named: first,
  spread: first,
  parameter: first,
  await: first,
  typed: first,
  argument: (expr, linker) => withOrigin(first(expr, linker), undefined),
  instance: (expr, linker) => inhabitant(linker, first(expr, linker)),
  typeOf: each((value) => ({ kind: 'type', of: value })),
  apply: (expr, linker) => applyArguments(linker, first(expr, linker), all(expr, linker, 1)),
  typeVariable: (expr) => ({ kind: 'variable', id: expr.name, expr }),
  own: each(own),
  super: (expr, linker) => ({ kind: 'super', self: first(expr, linker) }),
  element: each((value, _, linker) => typeArgument(value, 0, linker)),
  index: each(indexed),
  part: each((value, expr, linker) =>
    value.kind === 'tuple' ? (value.parts[expr.flags] ?? UNKNOWN) : typeArgument(value, 0, linker),
  ),
  signature: (signature) => ({
    kind: 'function',
    overloads: [{ signature, declaration: undefined, bindings: NO_BINDINGS, receiver: undefined }],
  }),
  expected: (expr, linker) => expectedAt(linker, operand(expr), expr.flags),
  parameterOf: eachFunction(parameterOf),
  returnOf: eachFunction((value, expr, linker) => {
    const callable = linker.functionOf(value, expr)?.overloads[0];
    return callable ? returnOf(linker, callable) : UNKNOWN;
  }),
  union: (expr, linker) => unionOf(all(expr, linker)),
  intersection: (expr, linker) => intersectionOf(all(expr, linker)),
  firstKnown,
  tuple: (expr, linker) => ({ kind: 'tuple', parts: all(expr, linker, 1), type: first(expr, linker) }),
  shape: (expr) => ({ kind: 'shape', expr, bindings: NO_BINDINGS }),
  literal: (expr, linker) => ({ kind: 'literal', text: expr.name, type: first(expr, linker) }),
  concat,
  inferred: (expr, linker) => {
    linker.markInferred();
    return first(expr, linker);
  },
};

export const OPERATIONS: ReadonlyMap<string, Operation> = new Map(Object.entries(operations));
