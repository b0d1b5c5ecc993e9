/** How well an argument suits a parameter, in the order of Java's phases: subtyping and widening, then boxing. */

import { Trait } from '../../../core/facts/declaration.js';
import { ParameterFlag } from '../../../core/facts/expr.js';
import { bindingsOf } from '../../../core/link/generics.js';
import type { Linker } from '../../../core/link/linker.js';
import { Fit } from '../../../core/link/overloads.js';
import { parametersOf, returnOf } from '../../../core/link/signatures.js';
import {
  type External,
  type FunctionValue,
  type Instance,
  isKnown,
  sameType,
  type Value,
} from '../../../core/link/values.js';
import { standardType } from './lookup.js';
import { ARRAY, FUNCTION_MEMBER, JvmTrait } from './names.js';

/** Worse than any other supertype. */
export const ROOT_COST = 21;
const BOXING_COST = 40;
/** In the order of widening. */
const NUMBERS = ['byte', 'short', 'char', 'int', 'long', 'float', 'double'];
const BOXES = new Map([
  ['boolean', 'Boolean'],
  ['byte', 'Byte'],
  ['short', 'Short'],
  ['char', 'Character'],
  ['int', 'Integer'],
  ['long', 'Long'],
  ['float', 'Float'],
  ['double', 'Double'],
]);
const UNBOXED = new Map([...BOXES].map(([primitive, box]) => [`java.lang.${box}`, primitive]));

/** A type's declaration has its full name as its tag. */
export function isType(value: Value, fullName: string): boolean {
  return value.kind === 'instance' && value.declaration.tag === fullName;
}

export function primitiveOf(value: Value): string | undefined {
  return value.kind === 'external' && !value.package && BOXES.has(value.path) ? value.path : undefined;
}

export function unboxed(value: Value): string | undefined {
  return value.kind === 'instance' ? UNBOXED.get(value.declaration.tag) : primitiveOf(value);
}

export function boxed(linker: Linker, value: Value): Value {
  const box = BOXES.get(primitiveOf(value) ?? '');
  return (box && standardType(linker, box)) || value;
}

/** The type that numeric promotion gives these operands, if all are numbers or all are booleans. */
export function promoted(operands: readonly Value[]): string | undefined {
  const names = operands.map(unboxed);
  if (names.includes('boolean')) return 'boolean';
  if (names.includes(undefined)) return names.includes('double') ? 'double' : undefined;
  return NUMBERS[Math.max(NUMBERS.indexOf('int'), ...names.map((name) => NUMBERS.indexOf(name ?? '')))];
}

function widening(from: string, to: string): number {
  if (from === to) return Fit.Exact;
  const steps = NUMBERS.indexOf(to) - NUMBERS.indexOf(from);
  return from === 'boolean' || to === 'char' || steps < 0 ? Fit.No : steps;
}

/** The method that a lambda implements when it is passed as this interface or delegate. */
export function functionOf(instance: Instance, linker: Linker): Value | undefined {
  for (const type of linker.lineage(instance)) {
    if (type.kind !== 'instance' || !(type.declaration.traits & Trait.Interface)) return undefined;
    const found = linker.lookup(type.declaration.members, FUNCTION_MEMBER);
    if (found.length > 0) return linker.valueFrom(found, undefined, bindingsOf(linker, type));
  }
  return undefined;
}

/** A dependency's field or result, whose type nothing states; as opposed to a value of a dependency's type. */
export function isUntyped(value: External): boolean {
  return value.isGuess ? !/(^|\.)[A-Z]\w*[a-z]\w*$/.test(value.path) : value.path.endsWith(')');
}

export function isOurs(value: Value): boolean {
  return value.kind === 'instance' && !value.declaration.file.isPrelude;
}

export function fitLambda(lambda: FunctionValue, parameter: Value, linker: Linker): number {
  const type = parameter.kind === 'instance' ? functionOf(parameter, linker) : parameter;
  const wanted = type?.kind === 'function' ? type.overloads[0] : undefined;
  const given = lambda.overloads[0];
  if (!wanted || !given) {
    if (parameter.kind !== 'instance') return primitiveOf(parameter) ? Fit.No : Fit.Unsure;
    const isInterface = parameter.declaration.traits & Trait.Interface;
    return isInterface && linker.lineage(parameter).some(({ kind }) => kind !== 'instance') ? Fit.Unsure : Fit.No;
  }
  const parameters = parametersOf(given);
  const count = parametersOf(wanted).filter(({ flags }) => !(flags & ParameterFlag.Receiver)).length;
  const flags = parameters[0]?.flags ?? 0;
  const fitsArity = flags & ParameterFlag.Rest || (flags & ParameterFlag.Optional && count === 0);
  if (!fitsArity && parameters.filter((one) => !(one.flags & ParameterFlag.Receiver)).length !== count) return Fit.No;
  const isVoid = returnOf(linker, given).kind === 'nothing';
  return isVoid === (returnOf(linker, wanted).kind === 'nothing') ? Fit.Exact : Fit.Converted;
}

/** The cost of passing an instance as a class or an interface: how far up its lineage that stands. */
export function fitSubtype(argument: Instance, parameter: Instance | External, linker: Linker): number {
  const lineage = linker.lineage(argument);
  const distance = lineage.findIndex((ancestor) =>
    parameter.kind === 'instance'
      ? ancestor.kind === 'instance' && sameType(ancestor.declaration, parameter.declaration)
      : ancestor.kind === 'external' && ancestor.path === parameter.path,
  );
  if (distance >= 0) return Math.min(distance, ROOT_COST - 1);
  if (parameter.kind === 'instance' && parameter.declaration.traits & JvmTrait.Final) return Fit.No;
  const mayLeadThere = (ancestor: Value) => {
    if (ancestor.kind !== 'instance') return ancestor.kind !== 'external' || !isOurs(parameter);
    const { file, traits } = ancestor.declaration;
    const isSketch = file.isPrelude && !(traits & (Trait.Complete | JvmTrait.Final));
    return isSketch && parameter.kind === 'external' && parameter.isStandard;
  };
  return lineage.some(mayLeadThere) ? Fit.Unsure : Fit.No;
}

/** Whether a `List<A>` is passed as a `List<B>`, which matters where overloads are not told apart by erasure. */
export function typeArgumentsClash(argument: Value, parameter: Value, linker: Linker, fitOf: typeof fit): boolean {
  if (parameter.kind !== 'instance' || parameter.args.length === 0) return false;
  const given = linker.upcast(argument, parameter.declaration)?.args ?? [];
  return parameter.args.some((wanted, position) => {
    const one = given[position] && linker.concrete(given[position]);
    if (wanted.kind !== 'instance' || one?.kind !== 'instance') return false;
    return fitOf(one, wanted, linker) === Fit.No && fitOf(wanted, one, linker) === Fit.No;
  });
}

function fitArray(argument: Instance, parameter: Instance, linker: Linker): number {
  const [element, wanted] = [argument.args[0], parameter.args[0]];
  if (!element || !wanted || !isKnown(element)) return Fit.Unsure;
  if (primitiveOf(element) || primitiveOf(wanted)) return primitiveOf(element) === primitiveOf(wanted) ? 0 : Fit.No;
  // Any array type is nearer than Object.
  const cost = fit(element, wanted, linker);
  return cost < Fit.Unsure ? cost / 2 : cost;
}

/** By convention `Duration.ofMillis(1)` gives a `Duration`. */
const FACTORY_CALL = /^\.(of\w*|from\w*|valueOf|parse|compile|forName|create|getInstance|newInstance|now)\(\)$/;

function fitExternal(argument: External, parameter: Value, linker: Linker): number {
  const isOfClass = parameter.kind === 'external' && argument.path.startsWith(parameter.path);
  if (isOfClass && FACTORY_CALL.test(argument.path.slice(parameter.path.length))) {
    linker.markInferred();
    return Fit.Converted;
  }
  if (isUntyped(argument)) return isOurs(parameter) && !argument.isOpaque ? Fit.No : Fit.Unsure;
  if (parameter.kind === 'external') {
    if (primitiveOf(parameter) || (argument.isStandard && parameter.package && !parameter.isStandard)) return Fit.No;
    return argument.path === parameter.path ? Fit.Exact : Fit.Unsure;
  }
  if (parameter.kind !== 'instance') return Fit.Unsure;
  if (isType(parameter, 'java.lang.Object')) return ROOT_COST;
  return isOurs(parameter) || parameter.declaration.traits & JvmTrait.Final ? Fit.No : Fit.Unsure;
}

export function fit(given: Value, parameter: Value, linker: Linker): number {
  if (!isKnown(given) || !isKnown(parameter)) return Fit.Unsure;
  if (given.kind === 'nothing') return primitiveOf(parameter) ? Fit.No : Fit.Exact;
  if (given.kind === 'variable' && parameter.kind === 'variable' && given.id === parameter.id) return Fit.Exact;
  const erased = (value: Value) => {
    const type = linker.concrete(value);
    return value.kind === 'variable' && !isKnown(type) ? (standardType(linker, 'Object') ?? type) : type;
  };
  if (parameter.kind === 'variable' || parameter.kind === 'literal') {
    return given.kind === 'function' ? Fit.Unsure : fit(given, boxed(linker, erased(parameter)), linker);
  }
  const argument = erased(given);
  if (argument.kind === 'union' || argument.kind === 'intersection') {
    const costs = argument.parts.map((part) => fit(part, parameter, linker));
    return argument.kind === 'union' ? Math.max(...costs) : Math.min(...costs);
  }
  if (parameter.kind === 'intersection') return Math.max(...parameter.parts.map((part) => fit(argument, part, linker)));
  if (argument.kind === 'function') return fitLambda(argument, parameter, linker);

  const [from, to] = [unboxed(argument), primitiveOf(parameter)];
  if (from && to) return widening(from, to) + (primitiveOf(argument) ? 0 : BOXING_COST);
  if (primitiveOf(argument)) {
    const box = boxed(linker, argument);
    const cost = box === argument ? Fit.Unsure : fit(box, parameter, linker);
    return cost < Fit.Unsure ? cost + BOXING_COST : cost;
  }
  if (argument.kind === 'external') return fitExternal(argument, parameter, linker);
  if (argument.kind !== 'instance') return Fit.Unsure;
  if (to) return Fit.No;
  if (parameter.kind === 'function') return functionOf(argument, linker) ? Fit.Converted : Fit.No;
  if (parameter.kind !== 'instance' && parameter.kind !== 'external') return Fit.Unsure;
  if (isType(parameter, 'java.lang.Object')) return isType(argument, 'java.lang.Object') ? Fit.Exact : ROOT_COST;
  if (parameter.kind === 'instance' && parameter.declaration.name === ARRAY && argument.declaration.name === ARRAY) {
    return fitArray(argument, parameter, linker);
  }
  return fitSubtype(argument, parameter, linker);
}
