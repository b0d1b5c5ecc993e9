/** Calls whose target depends on more than their arguments: method references, and generic calls with a target type. */

import { Trait } from '../../../core/facts/declaration.js';
import { SELF } from '../../../core/facts/expr.js';
import { type Argument, type CallChoice, chooseFor, resultOfChoice } from '../../../core/link/calls.js';
import { Inference } from '../../../core/link/generics.js';
import type { Linker } from '../../../core/link/linker.js';
import { Fit } from '../../../core/link/overloads.js';
import {
  pairArguments,
  parametersOf,
  returnOf,
  typeOfParameter,
  typeParametersOf,
} from '../../../core/link/signatures.js';
import {
  BUILTIN,
  type Callable,
  type FunctionValue,
  isKnown,
  type LinkedExpr,
  operand,
  UNKNOWN,
  type Value,
} from '../../../core/link/values.js';
import { groupBy } from '../../../core/util/collections.js';
import { isOurs } from './fit.js';

export function argumentOf(value: Value): Argument {
  return { name: '', isSpread: false, value: () => value };
}

/** A named argument before a positional one must be in its parameter's position, so it is treated as positional. */
export function withLeadingNamesDropped(args: readonly Argument[], count = args.length): Argument[] {
  const last = args.slice(0, count).findLastIndex(({ name }) => !name);
  return args.map((argument, position) => (argument.name && position < last ? { ...argument, name: '' } : argument));
}

/** Whether the chosen function can take the arguments. Core checks their types only when overloads compete. */
export function isApplicable(
  linker: Linker,
  { callable, args, problem }: CallChoice,
  site: LinkedExpr,
  limit: number = Fit.No,
): boolean {
  if (!callable || problem) return false;
  return pairArguments(callable, args).parameters.every((parameter, position) => {
    const argument = args[position];
    if (!parameter || !argument || argument.isSpread) return true;
    return linker.fit(argument.value(), typeOfParameter(linker, callable, parameter), site) < limit;
  });
}

/** Whether a value's type has members that no declaration shows. */
function hasHiddenMembers(linker: Linker, value: Value): boolean {
  const type = linker.concrete(value);
  if (type.kind !== 'instance') return true;
  return linker.lineage(type).some((ancestor) => {
    if (ancestor.kind !== 'instance') return true;
    const { traits, file } = ancestor.declaration;
    return traits & Trait.Open || (file.isPrelude && !(traits & Trait.Complete));
  });
}

/** A method of ours that cannot take the arguments gives way to the overload that a dependency's class must have. */
export function yieldToInherited(linker: Linker, choice: CallChoice, call: LinkedExpr): CallChoice {
  const { callable, constructed, args } = choice;
  const self = callable?.bindings.get(SELF);
  if (!self || callable?.declaration?.file.isPrelude) return choice;
  if (constructed) {
    const isGenerated = constructed.kind === 'instance' && constructed.declaration.traits & Trait.Open;
    return isGenerated && !isApplicable(linker, choice, call) ? { callee: choice.callee, args, constructed } : choice;
  }
  const limit = self.kind === 'external' ? Fit.Unsure : Fit.No;
  if (!hasHiddenMembers(linker, self) || isApplicable(linker, choice, call, limit)) return choice;
  return { callee: { ...BUILTIN, isOpaque: true }, args };
}

/**
 * The extensions that `receiver` suits, bound to it, in groups from the closest fit on. One that may or may not suit
 * is kept only if `isPlausible`, and makes the edge inferred.
 */
export function* boundExtensions(
  linker: Linker,
  extensions: readonly Callable[],
  receiver: Value,
  site: LinkedExpr,
  isPlausible: (extension: Callable) => boolean,
): Generator<FunctionValue> {
  const costs = groupBy(extensions, (extension) => {
    const type = typeOfParameter(linker, extension, operand(extension.signature, 1));
    if (type.kind === 'variable' && !isKnown(linker.concrete(type))) return Fit.Unsure - 1;
    if (receiver.kind === 'external' && isOurs(type)) return Fit.No;
    const cost = linker.fit(receiver, type, site);
    return cost < Fit.Unsure || isPlausible(extension) ? cost : Fit.No;
  });
  for (const [cost, group] of [...costs].sort(([a], [b]) => a - b)) {
    if (cost === Fit.No) return;
    if (cost >= Fit.Unsure) linker.markInferred();
    yield { kind: 'function', overloads: group.map((extension) => ({ ...extension, receiver })) };
  }
}

function chooseReferenced(expr: LinkedExpr, linker: Linker): CallChoice {
  const callee = linker.evaluate(operand(expr));
  const wanted = linker.functionOf(linker.evaluate(operand(expr, 1)), expr)?.overloads[0];
  if (!wanted) {
    const only = callee.kind === 'function' && isOneMethod(callee.overloads) ? callee.overloads[0] : undefined;
    if (only) return { callee, args: [], callable: only };
    return callee.kind === 'type' ? { callee, args: [], constructed: callee.of } : { callee, args: [] };
  }
  const args = parametersOf(wanted).map((parameter) => argumentOf(typeOfParameter(linker, wanted, parameter)));
  if (callee.kind !== 'function' || linker.evaluate(operand(expr, 2)).kind !== 'type') {
    return chooseFor(linker, callee, args, expr);
  }
  // `Type::method` is a static method, or else takes its receiver from the first argument.
  const isStatic = ({ declaration }: Callable) => ((declaration?.traits ?? 0) & Trait.Static) !== 0;
  const direct = chooseFor(linker, { ...callee, overloads: callee.overloads.filter(isStatic) }, args, expr);
  if (isApplicable(linker, direct, expr)) return direct;
  const overloads = callee.overloads.filter((one) => !isStatic(one));
  if (overloads.length === 0) return direct;
  const unbound = chooseFor(linker, { ...callee, overloads }, args.slice(1), expr);
  return withReceiverBindings(linker, unbound, args[0]?.value() ?? UNKNOWN, expr);
}

/** In `Map.Entry::getKey` the type arguments come with the receiver. */
function withReceiverBindings(linker: Linker, choice: CallChoice, receiver: Value, expr: LinkedExpr): CallChoice {
  const { callable } = choice;
  const bound = callable?.declaration && linker.member(receiver, callable.declaration.name, expr);
  const same = bound?.kind === 'function' && bound.overloads.find((one) => one.declaration === callable?.declaration);
  return same ? { ...choice, callable: same } : choice;
}

/** Whether overloads are one method and those that it overrides, as far as their number of parameters tells. */
function isOneMethod(overloads: readonly Callable[]): boolean {
  const first = overloads[0];
  return overloads.every(
    ({ declaration, signature }) =>
      declaration?.slot === first?.declaration?.slot ||
      (declaration?.scope !== first?.declaration?.scope && signature.flags === first?.signature.flags),
  );
}

export function referenced(expr: LinkedExpr, linker: Linker): Value {
  const { callee, callable, isAmbiguous } = chooseReferenced(expr, linker);
  if (callable && !isAmbiguous) return { kind: 'function', overloads: [callable] };
  return callee.kind === 'function' && !callee.origin ? UNKNOWN : callee;
}

export function referencedResult(expr: LinkedExpr, linker: Linker): Value {
  return resultOfChoice(linker, chooseReferenced(expr, linker), expr);
}

/** Type parameters come from the other arguments first, and then from the type wanted of the result. */
export function targeted(expr: LinkedExpr, linker: Linker): Value {
  const call = operand(expr);
  if (call.op !== 'call' && call.op !== 'construct') return UNKNOWN;
  const choice = linker.choose(call)[0];
  if (!choice?.callable) return UNKNOWN;
  const { callable, args, constructed } = choice;
  const { parameters } = pairArguments(callable, args);
  const parameter = parameters[expr.flags];
  if (!parameter) return UNKNOWN;
  const type = typeOfParameter(linker, callable, parameter);
  const isOpen = constructed?.kind === 'instance' && constructed.args.length === 0;
  const open = [...typeParametersOf(callable), ...(isOpen ? constructed.declaration.typeParameters : [])];
  if (open.length === 0) return type;

  const inference = new Inference(linker, new Set(open.map(({ name }) => name)), expr);
  const self = callable.signature.args[1];
  if (self && callable.receiver && parametersOf(callable).length < callable.signature.flags) {
    inference.match(typeOfParameter(linker, callable, self), callable.receiver);
  }
  for (const [position, other] of parameters.entries()) {
    if (!other || position === expr.flags) continue;
    const pattern = typeOfParameter(linker, callable, other);
    if (inference.wants(pattern)) inference.match(pattern, args[position]?.value() ?? UNKNOWN);
  }
  if (inference.wants(type)) {
    const result = (constructed && callable.bindings.get(SELF)) || returnOf(linker, callable);
    const target = linker.evaluate(operand(expr, 1));
    const raised = target.kind === 'instance' ? linker.upcast(result, target.declaration) : undefined;
    if (isKnown(target)) inference.match(raised ?? result, target);
  }
  for (const { name } of open) if (!inference.bindings.has(name)) inference.bindings.set(name, UNKNOWN);
  return linker.substitute(type, inference.bindings);
}
