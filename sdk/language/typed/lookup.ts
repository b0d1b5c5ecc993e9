/** Finds bare names, and tells what is known of values from outside the repository. */

import { Trait } from '../../../core/facts/declaration.js';
import { Space } from '../../../core/facts/expr.js';
import type { Argument, CallChoice } from '../../../core/link/calls.js';
import { Inference } from '../../../core/link/generics.js';
import type { Linker } from '../../../core/link/linker.js';
import type { LinkPolicy } from '../../../core/link/policy.js';
import {
  BUILTIN,
  type Instance,
  instanceOf,
  type LinkedExpr,
  operand,
  UNKNOWN,
  type Value,
  withOrigin,
} from '../../../core/link/values.js';
import { isUntyped } from '../jvm/fit.js';
import { isCertain, mostCertain } from '../jvm/lookup.js';
import { isCapitalized } from '../jvm/lowering.js';
import { commonOperations } from '../jvm/policy.js';
import { parameterTypes } from './overloads.js';

/** Evaluates a `typed.lookup`. A name that only a dependency can hold keeps its spelling, and gets no package. */
export function lookUp(expr: LinkedExpr, linker: Linker, space = expr.flags): Value {
  const { name } = expr;
  const [places, outer] = expr.args as [LinkedExpr, LinkedExpr?];
  const found = mostCertain(places.args, (place) => linker.member(linker.evaluate(place), name, expr, space));
  if (isCertain(found)) return found;
  if (outer) return space === expr.flags ? withoutLocalOrigin(outer, linker) : found;
  const isType = space === Space.Type || isCapitalized(name);
  if (found.kind === 'external' || (isType && found.kind === 'unknown')) {
    return { ...BUILTIN, path: name, isGuess: space !== Space.Type, isOpaque: found.kind === 'unknown' };
  }
  return found;
}

/** A use of an import refers to what it imports. A use of a local does not refer to the field it was read from. */
function withoutLocalOrigin(binding: LinkedExpr, linker: Linker): Value {
  const value = linker.evaluate(binding);
  return binding.name ? value : withOrigin(value, undefined);
}

/** A type that a prelude declares in `scope`. */
export function preludeType(linker: Linker, scope: string, name: string, args?: Value[]): Instance | undefined {
  const found = linker.lookup(scope, name).find(({ file, form }) => file.isPrelude && form === 'type');
  return found && instanceOf(found, args);
}

export function isPreludeType(value: Value, name: string): boolean {
  return value.kind === 'instance' && value.declaration.file.isPrelude && value.declaration.name === name;
}

/** Whether a type in a lineage has members that no declaration shows. */
export function hidesMembers(type: Value): boolean {
  if (type.kind !== 'instance') return true;
  const { traits, file } = type.declaration;
  return (traits & Trait.Open) !== 0 || (file.isPrelude && !(traits & Trait.Complete));
}

/** A dependency's field or result may hold something of ours, so what is found on it may be ours too. */
export function doubted(found: Value, receiver: Value): Value {
  const mayBeOurs = found.kind === 'external' && receiver.kind === 'external' && isUntyped(receiver);
  return mayBeOurs ? { ...found, isOpaque: true } : found;
}

/** Calling something outside the repository. By convention a name with a capital is a type, which the call makes. */
export function callOfForeign(callee: Value, args: readonly Argument[]): CallChoice {
  const isType = callee.kind === 'external' && !callee.origin && /(^|\.)[A-Z]\w*$/.test(callee.path);
  return isType ? { callee, args, constructed: { ...callee, isGuess: false, isOpaque: false } } : { callee, args };
}

/** An operation that gives the prelude's type of its name in `scope`, with its operands as type arguments. */
export function preludeOperation(scope: string): (expr: LinkedExpr, linker: Linker) => Value {
  return ({ name, args }, linker) => {
    const values = args.map((arg) => linker.evaluate(arg));
    return preludeType(linker, scope, name, values) ?? UNKNOWN;
  };
}

/** A value as a `subtype`, which takes the type arguments that it lacks from the value's declared type. */
export function narrowedTo(linker: Linker, subtype: Value, declared: Value, site: LinkedExpr): Value {
  if (subtype.kind !== 'instance' || subtype.args.length > 0 || declared.kind !== 'instance') return subtype;
  const open = subtype.declaration.typeParameters;
  const own = withOwnParameters(linker, subtype);
  const inference = new Inference(linker, new Set(open.map(({ name }) => name)), site);
  inference.match(linker.upcast(own, declared.declaration) ?? UNKNOWN, declared);
  return inference.isDone ? linker.substitute(own, inference.bindings) : subtype;
}

/** A type that was given no arguments, with its own type parameters in their place, for inference to fill. */
export function withOwnParameters(linker: Linker, type: Value): Value {
  if (type.kind !== 'instance' || type.args.length > 0) return type;
  const open = type.declaration.typeParameters.map((parameter) => linker.evaluate(parameter));
  return instanceOf(type.declaration, open);
}

function oneOfParameters(expr: LinkedExpr, linker: Linker): Value {
  const wanted = linker.functionOf(linker.evaluate(operand(expr)), expr)?.overloads[0];
  const types = wanted ? parameterTypes(linker, wanted) : [];
  const [only] = types;
  return (types.length > 1 ? types : only?.kind === 'tuple' ? only.parts : [])[expr.flags] ?? UNKNOWN;
}

export const typedOperations = {
  oneOfParameters,
  ...commonOperations,
  lookup: (expr, linker) => lookUp(expr, linker),
  held: (expr, linker) => withOrigin(linker.evaluate(operand(expr)), undefined),
} satisfies LinkPolicy['operations'];

export const typedTracing = {
  meaningOf: ({ op, args: [of] }) => (op === 'held' && of ? { is: 'value', of } : undefined),
} satisfies LinkPolicy['tracing'];
