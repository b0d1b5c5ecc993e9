/** How well an argument suits a parameter: implicit conversions, variance, and the rules that break ties. */
import {
  type Callable,
  functionOf as delegateOf,
  type External,
  Fit,
  type FunctionValue,
  fitLambda,
  fitSubtype,
  type Instance,
  instanceOf,
  isKnown,
  isOurs,
  isType,
  isUntyped,
  type LinkedExpr,
  type Linker,
  parametersOf,
  ROOT_COST,
  returnOf,
  Trait,
  typeOfParameter,
  typeParametersOf,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { ARRAY, COLLECTION, CSharpTrait, namespaceScope, STRUCT } from './names.js';

/** In the order of implicit conversion. */
const NUMBERS = 'SByte Byte Char Int16 UInt16 Int32 UInt32 Int64 UInt64 Single Double Decimal'
  .split(' ')
  .map((name) => `System.${name}`);
/** A type parameter matches exactly, but loses to a parameter that needs no inference. */
const INFERENCE_COST = 0.5;
/** What stands in a type argument counts for less than the type around it. */
const NESTED = 0.25;
const PRIORITY_COST = 1000;
const SPANS = new Set(['System.Span', 'System.ReadOnlySpan']);

/** `new(...)` has no type, so like null it takes no part in inference. */
export const TARGET_TYPED: Value = { kind: 'nothing' };

export function systemType(linker: Linker, namespace: string, name: string, arity = 0): Instance | undefined {
  const found = linker
    .lookup(namespaceScope(namespace), name)
    .filter(({ typeParameters }) => typeParameters.length === arity);
  const declaration = found.find(({ file }) => !file.isPrelude) ?? found[0];
  return declaration && instanceOf(declaration);
}

function hasTrait(value: Value, trait: number): boolean {
  return value.kind === 'instance' && (value.declaration.traits & trait) !== 0;
}

function isNullable(value: Value): boolean {
  return isType(value, 'System.Nullable');
}

function isValueType(value: Value, linker: Linker): boolean {
  const type = linker.concrete(value);
  return (type.kind === 'intersection' ? type.parts : [type]).some((part) => hasTrait(part, CSharpTrait.ValueType));
}

export function nullable(value: Value, linker: Linker): Value {
  const wrapper = isValueType(value, linker) ? systemType(linker, 'System', 'Nullable', 1) : undefined;
  return wrapper ? instanceOf(wrapper.declaration, [value]) : value;
}

export function unwrapped(value: Value): Value {
  return value.kind === 'instance' && isNullable(value) ? (value.args[0] ?? UNKNOWN) : value;
}

/** A lambda passes for an expression tree of its delegate type. */
function unquoted(value: Value): Value {
  const isTree = isType(value, 'System.Linq.Expressions.Expression') && value.kind === 'instance';
  return (isTree && value.args[0]) || value;
}

export function functionOf(instance: Instance, linker: Linker): Value | undefined {
  const type = unquoted(instance);
  return type.kind === 'instance' ? delegateOf(type, linker) : undefined;
}

function mentions(type: LinkedExpr, variable: string): boolean {
  return type.op === 'typeVariable' ? type.name === variable : type.args.some((part) => mentions(part, variable));
}

export function handicap(callable: Callable): number {
  const { declaration, signature, bindings } = callable;
  if (!declaration || declaration.file.isPrelude) return 0;
  // Type arguments that are not written come from the arguments alone, never from the result.
  const isInferable = ({ name }: LinkedExpr) =>
    bindings.has(name) || signature.args.slice(1, signature.flags + 1).some((parameter) => mentions(parameter, name));
  if (!typeParametersOf(callable).every(isInferable)) return Fit.No;
  return (declaration.traits & CSharpTrait.TakesIn ? 0.005 : 0) - Number(declaration.tag) * PRIORITY_COST;
}

/** Counts a sure cost for less. */
function nested(cost: number): number {
  return cost < Fit.Unsure ? Math.min(cost, 3) * NESTED : cost;
}

function worst(costs: readonly number[]): number {
  const most = Math.max(0, ...costs);
  return most < Fit.Unsure ? costs.reduce((sum, cost) => sum + cost, 0) : most;
}

function fitNumber(argument: Value, from: number, to: number): number {
  if (to >= from) return NUMBERS[to] === 'System.Char' && to > from ? Fit.No : to - from;
  const isConstant = argument.kind === 'literal' && NUMBERS[from] === 'System.Int32';
  return isConstant && NUMBERS[to] !== 'System.Char' ? Fit.Converted : Fit.No;
}

/** `Func<bool>` and `Func<Task<bool>>` differ only in what they return, as others do in a written parameter's type. */
function fitSignature(given: Callable, wanted: Callable, linker: Linker): number {
  const wantedParameters = parametersOf(wanted);
  const clashes = parametersOf(given).some((parameter, position) => {
    const [own, other] = [typeOfParameter(linker, given, parameter), wantedParameters[position]];
    const type = other ? typeOfParameter(linker, wanted, other) : UNKNOWN;
    return type.kind === 'instance' && own.kind === 'instance' && fit(type, own, linker) === Fit.No;
  });
  if (clashes) return Fit.No;
  const [returns, result] = [returnOf(linker, given), returnOf(linker, wanted)];
  if (returns.kind === 'nothing') return Fit.Exact;
  const cost = result.kind === 'variable' && !isKnown(returns) ? INFERENCE_COST : fit(returns, result, linker);
  return cost === Fit.No ? Fit.Generic : nested(cost);
}

function fitFunction(argument: FunctionValue, parameter: Value, linker: Linker): number {
  const type = unquoted(parameter);
  if (isType(type, 'System.Object') || isType(type, 'System.Delegate')) return Fit.Generic;
  const delegate = type.kind === 'instance' ? delegateOf(type, linker) : undefined;
  const wanted = delegate?.kind === 'function' ? delegate.overloads[0] : undefined;
  const costs = argument.overloads.map((given) => {
    const cost = fitLambda({ ...argument, overloads: [given] }, type, linker);
    return cost === Fit.Exact && wanted ? fitSignature(given, wanted, linker) : cost;
  });
  // A delegate beats its expression tree.
  return Math.min(...costs) + (type === parameter ? 0 : INFERENCE_COST);
}

/** Nothing converts inside a type argument, except a class to its supertypes where the type around it is variant. */
function fitTypeArgument(given: Value, wanted: Value, isVariant: boolean, linker: Linker): number {
  if (wanted.kind === 'variable' && !isKnown(given)) return INFERENCE_COST;
  const own = given.kind === 'literal' ? given.type : given;
  if (own.kind !== 'instance' || wanted.kind !== 'instance') return fit(own, wanted, linker);
  if (own.declaration.members === wanted.declaration.members) return fitTypeArguments(own, wanted, linker);
  if (!isVariant || isValueType(own, linker) || isValueType(wanted, linker)) return Fit.No;
  const cost = fit(own, wanted, linker);
  return cost < Fit.No ? cost : fit(wanted, own, linker) + Fit.Converted;
}

function fitTypeArguments(argument: Instance, parameter: Instance, linker: Linker): number {
  const given = linker.upcast(argument, parameter.declaration)?.args ?? [];
  const isVariant = hasTrait(parameter, Trait.Interface) || parameter.declaration.name === ARRAY;
  return worst(
    parameter.args.map((wanted, at) => nested(fitTypeArgument(given[at] ?? UNKNOWN, wanted, isVariant, linker))),
  );
}

/** Arrays, strings and spans pass for spans. */
function fitSpan(argument: Instance, span: Instance, linker: Linker): number {
  const isReadOnly = isType(span, 'System.ReadOnlySpan');
  const { name, tag } = argument.declaration;
  const element = tag === 'System.String' ? systemType(linker, 'System', 'Char') : argument.args[0];
  if (name !== ARRAY && !(isReadOnly && (tag === 'System.String' || tag === 'System.Span'))) return Fit.No;
  const cost = nested(fitTypeArgument(element ?? UNKNOWN, span.args[0] ?? UNKNOWN, isReadOnly, linker));
  return cost + (isReadOnly ? 0.75 : 0.8);
}

/** `[a, b]` becomes any collection, and a span before others. */
function fitCollection(parameter: Value, linker: Linker): number {
  if (parameter.kind !== 'instance') return parameter.kind === 'external' ? Fit.Unsure : Fit.No;
  if (SPANS.has(parameter.declaration.tag)) return isType(parameter, 'System.Span') ? 0.1 : Fit.Exact;
  if (isType(parameter, 'System.String')) return Fit.No;
  const lineage = linker.lineage(parameter);
  if (lineage.some((one) => isType(one, 'System.Collections.IEnumerable'))) return 1;
  return lineage.some(({ kind }) => kind !== 'instance') ? Fit.Unsure : Fit.No;
}

function fitInstance(argument: Instance, given: Value, parameter: Value, linker: Linker): number {
  if (parameter.kind !== 'instance' && parameter.kind !== 'external')
    return parameter.kind === 'tuple' ? Fit.No : Fit.Unsure;
  const from = NUMBERS.indexOf(argument.declaration.tag);
  const to = parameter.kind === 'instance' ? NUMBERS.indexOf(parameter.declaration.tag) : -1;
  if (from >= 0 && to >= 0) return fitNumber(given, from, to);
  if (
    parameter.kind === 'instance' &&
    SPANS.has(parameter.declaration.tag) &&
    !isType(argument, parameter.declaration.tag)
  )
    return fitSpan(argument, parameter, linker);
  const cost = fitSubtype(argument, parameter, linker);
  if (cost < Fit.Unsure && parameter.kind === 'instance') return cost + fitTypeArguments(argument, parameter, linker);
  if (cost < Fit.No && !isClosed(parameter)) return cost;
  return hasTrait(argument, CSharpTrait.Convertible) || hasTrait(parameter, CSharpTrait.Convertible)
    ? Fit.Unsure
    : Fit.No;
}

/** Whether no type of a dependency can be a subtype of this one. */
function isClosed(type: Value): boolean {
  return isType(type, 'System.String') || isType(type, `System.${ARRAY}`) || hasTrait(type, CSharpTrait.ValueType);
}

function fitExternal(argument: External, parameter: Value): number {
  if (parameter.kind === 'external') return argument.path === parameter.path ? Fit.Exact : Fit.Unsure;
  // A member of a dependency's value may have any type, and only the name of a type is known to be no other.
  if (isUntyped(argument) || argument.path.includes('.'))
    return isOurs(parameter) && !argument.path.includes('(') ? Fit.No : Fit.Unsure;
  return (isOurs(parameter) || isClosed(parameter)) && !hasTrait(parameter, CSharpTrait.Convertible)
    ? Fit.No
    : Fit.Unsure;
}

function fitTuple(parts: readonly Value[], wanted: readonly Value[], linker: Linker): number {
  if (parts.length !== wanted.length) return Fit.No;
  return worst(parts.map((part, at) => nested(fit(part, wanted[at] as Value, linker))));
}

/** Null, `default` and `new(...)`, which take their type from the parameter. */
function fitTypeless(given: Value, parameter: Value): number {
  if (given !== TARGET_TYPED) {
    if (parameter.kind === 'variable') return Fit.Generic;
    return hasTrait(parameter, CSharpTrait.ValueType) && !isNullable(parameter) ? 1 : Fit.Exact;
  }
  const cannotBeMade = hasTrait(parameter, Trait.Interface) || isType(parameter, `System.${ARRAY}`);
  return parameter.kind === 'variable' || cannotBeMade ? Fit.Generic : Fit.Exact;
}

function fitVariable(given: Value, parameter: Value, linker: Linker): number {
  if (given.kind === 'variable' && parameter.kind === 'variable' && given.id === parameter.id) return INFERENCE_COST;
  // A span lives on the stack, and is no type argument.
  if (given.kind === 'instance' && SPANS.has(given.declaration.tag)) return Fit.No;
  const bound = linker.concrete(parameter);
  if (!isKnown(bound)) return (given.kind === 'function' ? Fit.Generic : 0) + INFERENCE_COST;
  // Constraints admit a type, and do not make it fit more closely.
  const meets = (part: Value) => fit(given, part.kind === 'instance' ? instanceOf(part.declaration) : part, linker);
  const cost = Math.max(...(bound.kind === 'intersection' ? bound.parts : [bound]).map(meets));
  return cost < Fit.Unsure ? INFERENCE_COST : cost;
}

export function fit(given: Value, parameter: Value, linker: Linker): number {
  if (!isKnown(given) || !isKnown(parameter)) return Fit.Unsure;
  if (given.kind === 'nothing') return fitTypeless(given, parameter);
  if (isType(given, `System.${COLLECTION}`)) return fitCollection(parameter, linker);
  if (parameter.kind === 'variable') return fitVariable(given, parameter, linker);
  if (parameter.kind === 'literal') return fit(given, parameter.type, linker);
  if (parameter.kind === 'intersection') return Math.max(...parameter.parts.map((part) => fit(given, part, linker)));
  if (given.kind === 'function') return fitFunction(given, parameter, linker);
  if (isType(parameter, 'System.Object')) {
    if (given.kind === 'instance' && SPANS.has(given.declaration.tag)) return Fit.No;
    return isType(given, 'System.Object') ? Fit.Exact : ROOT_COST;
  }
  if (isType(parameter, `System.${STRUCT}`)) {
    if (given.kind === 'external') return Fit.Unsure;
    return given.kind === 'tuple' || (isValueType(given, linker) && !isNullable(given)) ? Fit.Exact : Fit.No;
  }
  if (isNullable(parameter))
    return fit(unwrapped(given), unwrapped(parameter), linker) + (isNullable(given) ? 0 : 0.75);
  if (isNullable(given) && hasTrait(parameter, CSharpTrait.ValueType))
    return fit(unwrapped(given), parameter, linker) + Fit.Generic;
  if (given.kind === 'tuple' && parameter.kind === 'tuple') return fitTuple(given.parts, parameter.parts, linker);
  const argument = linker.concrete(given);
  if (argument.kind === 'intersection') return Math.min(...argument.parts.map((part) => fit(part, parameter, linker)));
  if (argument.kind === 'instance') return fitInstance(argument, given, parameter, linker);
  // A tuple, an anonymous object and a type variable without constraints are only objects.
  if (argument.kind === 'shape' || !isKnown(argument))
    return hasTrait(parameter, CSharpTrait.Convertible) ? Fit.Unsure : Fit.No;
  return argument.kind === 'external' && !argument.isOpaque ? fitExternal(argument, parameter) : Fit.Unsure;
}
