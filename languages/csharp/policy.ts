/** How C# links: one root class, overloads across supertypes, extension methods, delegates and tasks. */
import {
  argumentsOf,
  type CallChoice,
  chooseAmong,
  chooseFor,
  commonOperations,
  functionOf as delegateOf,
  external,
  Fit,
  firstCandidate,
  fitLambda,
  fitSubtype,
  type Instance,
  impliedLinks,
  instanceOf,
  isKnown,
  isOurs,
  isType,
  jvmTracing,
  type LinkedExpr,
  type Linker,
  type LinkPolicy,
  markOpaque,
  operand,
  parametersOf,
  ROOT_COST,
  returnOf,
  scopeOf,
  selectionOf,
  typeArgumentsClash,
  UNKNOWN,
  type Value,
  withLeadingNamesDropped,
} from 'spangraph/language';
import { Candidates, isOwnNamespace, isStandard, visible } from './lookup.js';
import { CSharpTrait, namespaceScope } from './names.js';

/** In the order of implicit conversion. */
const NUMBERS = 'SByte Byte Char Int16 UInt16 Int32 UInt32 Int64 UInt64 Single Double Decimal'
  .split(' ')
  .map((name) => `System.${name}`);
/** A type parameter matches exactly, but loses to a parameter that needs no inference. */
const INFERENCE_COST = 0.5;

function systemType(linker: Linker, namespace: string, name: string, arity = 0): Instance | undefined {
  const found = linker
    .lookup(namespaceScope(namespace), name)
    .filter(({ typeParameters }) => typeParameters.length === arity);
  const declaration = found.find(({ file }) => !file.isPrelude) ?? found[0];
  return declaration && instanceOf(declaration);
}

/** A lambda passes for an expression tree of its delegate type. */
function unquoted(value: Value): Value {
  const isTree = isType(value, 'System.Linq.Expressions.Expression') && value.kind === 'instance';
  return (isTree && value.args[0]) || value;
}

function functionOf(instance: Instance, linker: Linker): Value | undefined {
  const type = unquoted(instance);
  return type.kind === 'instance' ? delegateOf(type, linker) : undefined;
}

function fitNumber(argument: Value, from: number, to: number): number {
  if (to >= from) return to - from;
  return argument.kind === 'literal' && NUMBERS[from] === 'System.Int32' ? Fit.Converted : Fit.No;
}

function fitFunction(argument: Value & { kind: 'function' }, parameter: Value, linker: Linker): number {
  const type = unquoted(parameter);
  if (isType(type, 'System.Object') || isType(type, 'System.Delegate')) return Fit.Generic;
  const cost = Math.min(...argument.overloads.map((one) => fitLambda({ ...argument, overloads: [one] }, type, linker)));
  const delegate = type.kind === 'instance' ? delegateOf(type, linker) : undefined;
  const [wanted, given] = [delegate?.kind === 'function' && delegate.overloads[0], argument.overloads[0]];
  if (cost !== Fit.Exact || !wanted || !given || parametersOf(given).length !== parametersOf(wanted).length)
    return cost;
  // `Func<bool>` and `Func<Task<bool>>` differ only in what they return. A delegate beats its expression tree.
  const returns = returnOf(linker, given);
  const isOff =
    isKnown(returns) && returns.kind !== 'nothing' && fit(returns, returnOf(linker, wanted), linker) === Fit.No;
  return (isOff ? Fit.Generic : Fit.Exact) + (type === parameter ? 0 : INFERENCE_COST);
}

function fitInstance(argument: Instance, given: Value, parameter: Value, linker: Linker): number {
  if (parameter.kind !== 'instance' && parameter.kind !== 'external')
    return parameter.kind === 'tuple' ? Fit.No : Fit.Unsure;
  const from = NUMBERS.indexOf(argument.declaration.tag);
  const to = parameter.kind === 'instance' ? NUMBERS.indexOf(parameter.declaration.tag) : -1;
  if (from >= 0 && to >= 0) return fitNumber(given, from, to);
  const cost = fitSubtype(argument, parameter, linker);
  if (cost < Fit.No) return typeArgumentsClash(argument, parameter, linker, fit) ? Fit.No : cost;
  const converts = (type: Value) => type.kind === 'instance' && type.declaration.traits & CSharpTrait.Convertible;
  return converts(argument) || converts(parameter) ? Fit.Unsure : Fit.No;
}

function fit(given: Value, parameter: Value, linker: Linker): number {
  if (!isKnown(given) || !isKnown(parameter)) return Fit.Unsure;
  if (given.kind === 'nothing')
    return parameter.kind === 'instance' && NUMBERS.includes(parameter.declaration.tag) ? 1 : 0;
  if (parameter.kind === 'variable' || parameter.kind === 'literal') {
    const bound = linker.concrete(parameter);
    const cost =
      isKnown(bound) && given !== parameter ? fit(given, bound, linker) : given.kind === 'function' ? Fit.Generic : 0;
    return cost + INFERENCE_COST;
  }
  if (parameter.kind === 'intersection') return Math.max(...parameter.parts.map((part) => fit(given, part, linker)));
  if (given.kind === 'function') return fitFunction(given, parameter, linker);
  if (isType(parameter, 'System.Object')) return isType(given, 'System.Object') ? Fit.Exact : ROOT_COST;
  const argument = linker.concrete(given);
  if (argument.kind === 'intersection') return Math.min(...argument.parts.map((part) => fit(part, parameter, linker)));
  if (argument.kind === 'instance') return fitInstance(argument, given, parameter, linker);
  if (given.kind === 'variable' && !isKnown(argument)) return Fit.No;
  if (argument.kind !== 'external' || argument.isOpaque) return Fit.Unsure;
  if (parameter.kind === 'external') return argument.path === parameter.path ? Fit.Exact : Fit.Unsure;
  const isClosed = isOurs(parameter) || isType(parameter, 'System.String');
  const converts = parameter.kind === 'instance' && parameter.declaration.traits & CSharpTrait.Convertible;
  return isClosed && !converts && !argument.path.endsWith(')') ? Fit.No : Fit.Unsure;
}

function choose(call: LinkedExpr, linker: Linker): CallChoice[] {
  const args = withLeadingNamesDropped(argumentsOf(linker, call));
  const site = call.op === 'call' ? selectionOf(call) : undefined;
  if (site) {
    const candidates = new Candidates(linker, site, true).all();
    return chooseAmong(linker, call, candidates, (callee) => [chooseFor(linker, callee, args, call)]);
  }
  const choice = chooseFor(linker, linker.evaluate(operand(call)), args, call);
  // A struct can always be made without arguments.
  const isDefault = choice.constructed && choice.problem && args.length === 0;
  return [isDefault ? { callee: choice.callee, args, constructed: choice.constructed } : choice];
}

function awaited(expr: LinkedExpr, linker: Linker): Value {
  const task = linker.evaluate(operand(expr));
  const isTask = isType(task, 'System.Threading.Tasks.Task') || isType(task, 'System.Threading.Tasks.ValueTask');
  return isTask && task.kind === 'instance' ? (task.args[0] ?? UNKNOWN) : task;
}

export const policy: LinkPolicy = {
  tracing: jvmTracing(1),
  operations: {
    ...commonOperations,
    select: (expr, linker) => firstCandidate(new Candidates(linker, expr).all()),
    namespace: ({ name }, linker) =>
      isOwnNamespace(linker, namespaceScope(name))
        ? scopeOf([namespaceScope(name)])
        : external({ package: name, path: name, isStandard: isStandard(name) }),
    await: awaited,
    element: (expr, linker, next) => {
      const sequence = systemType(linker, 'System.Collections.Generic', 'IEnumerable', 1);
      return (sequence && linker.upcast(linker.evaluate(operand(expr)), sequence.declaration)?.args[0]) ?? next();
    },
  },
  member: ({ receiver, name, site, space }, linker, next) => {
    const found = markOpaque(next(), linker.concrete(receiver));
    const isUniversal = name === 'ToString' && found.kind === 'external' && !found.isOpaque;
    if (found.kind !== 'missing' && !isUniversal) return found;
    // Nullability is dropped, so these may be the members of a nullable struct.
    if (name === 'Value') return { ...receiver, origin: undefined };
    if (name === 'HasValue' || name === 'GetValueOrDefault') return UNKNOWN;
    const root =
      isUniversal || receiver.kind === 'tuple' || receiver.kind === 'shape'
        ? systemType(linker, 'System', 'Object')
        : undefined;
    return root ? linker.member(root, name, site, space) : found;
  },
  visible,
  supertypes: ({ tag }, listed, linker) => {
    const root = tag === 'System.Object' ? undefined : systemType(linker, 'System', 'Object');
    return root ? [...listed, root] : listed;
  },
  inheritsOverloads: true,
  functionOf,
  choose,
  fit,
  // A part that a generator writes may hold the overload.
  checksArity: ({ declaration }) => declaration?.scope.includes('#') ?? true,
  externalName: ({ form, tag, name }) => {
    const path = form === 'type' ? tag : `${tag}.${name}`;
    const namespace = tag.slice(0, tag.lastIndexOf('.'));
    return namespace && !tag.endsWith('_')
      ? { package: namespace, path, isStandard: isStandard(namespace) }
      : undefined;
  },
  impliedLinks,
};
