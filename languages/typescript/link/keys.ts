/** The members that the keys of an object literal set, and those that strings name. */
import {
  type Callable,
  declarationOf,
  type LinkedExpr,
  type Linker,
  NOTHING,
  operand,
  optionsOf,
  parametersOf,
  typeParametersOf,
  type Value,
} from 'spangraph/language';
import { Op } from '../names.js';

const STANDS_FOR_OPERAND = new Set(['parameter', 'instance', 'typeVariable']);

/** The one member of this name that the repository declares. Where several types of a union have it, none is meant. */
function ownMember(owner: Value, site: LinkedExpr, linker: Linker): Value {
  const found = optionsOf(owner)
    .filter(({ kind }) => kind === 'instance' || kind === 'shape' || kind === 'intersection')
    .map((option) => linker.member(option, site.name, site))
    .filter((member) => member.origin ?? member.kind === 'function')
    .filter((member) => declarationOf(member)?.name === site.name && !declarationOf(member)?.file.isPrelude);
  return new Set(found.map(declarationOf)).size === 1 ? (found[0] as Value) : NOTHING;
}

export function key(expr: LinkedExpr, linker: Linker): Value {
  return ownMember(linker.evaluate(operand(expr)), expr, linker);
}

/** The `T` of a parameter or a type parameter that is `keyof T`, or extends it. */
function keyedType(parameter: LinkedExpr | undefined, { bindings }: Callable, linker: Linker): Value | undefined {
  let type = parameter;
  while (type && STANDS_FOR_OPERAND.has(type.op)) type = operand(type);
  if (type?.op !== Op.KeyOf) return undefined;
  const keyed = linker.substitute(linker.evaluate(operand(type)), bindings);
  return keyed.kind === 'variable' ? undefined : keyed;
}

function keyFor(listOf: (callable: Callable) => readonly LinkedExpr[], expr: LinkedExpr, linker: Linker): Value {
  const callee = linker.evaluate(operand(expr));
  const overloads = callee.kind === 'function' ? callee.overloads : [];
  const keyed = overloads.map((callable) => keyedType(listOf(callable)[expr.flags], callable, linker)).find(Boolean);
  return keyed ? ownMember(keyed, expr, linker) : NOTHING;
}

/**
 * A dependency's signatures are not known. But where its object is given one of our types, as an emitter is given its
 * events and a form its values, a first argument that spells a member of that type means it.
 */
function keyOfDependency(expr: LinkedExpr, linker: Linker): Value {
  let callee = operand(expr);
  // In a chain such as `bus.on(…).on(…)`, the first receiver is the one that has the type.
  const earlier = () => (operand(callee).op === 'call' ? operand(operand(callee)) : undefined);
  for (let one = earlier(); one?.op === 'member' && one.name === callee.name; one = earlier()) callee = one;
  const receiver = linker.evaluate(operand(callee));
  const types = receiver.kind === 'instance' ? linker.lineage(receiver) : [receiver];
  const [given] = types.flatMap((type) => (type.kind === 'external' ? type.args : []));
  if (!given) return NOTHING;
  linker.markInferred();
  return ownMember(given, expr, linker);
}

export function keyArgument(expr: LinkedExpr, linker: Linker): Value {
  const { kind } = linker.evaluate(operand(expr));
  if (kind !== 'external' && kind !== 'unknown') return keyFor(parametersOf, expr, linker);
  return expr.flags === 0 && operand(expr).op === 'member' ? keyOfDependency(expr, linker) : NOTHING;
}

export function keyTypeArgument(expr: LinkedExpr, linker: Linker): Value {
  return keyFor(typeParametersOf, expr, linker);
}
