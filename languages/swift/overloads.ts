/** Chooses what a call runs, by argument labels first and then by types. */
import {
  type Argument,
  argumentsOf,
  BUILTIN,
  type Callable,
  type CallChoice,
  CONSTRUCTOR,
  callOfForeign,
  decideOverload,
  Fit,
  fitTyped,
  hidesMembers,
  inhabitant,
  isApplicable,
  isKnown,
  isOurs,
  isPreludeType,
  type LinkedExpr,
  type Linker,
  operand,
  ParameterFlag,
  parametersOf,
  parameterTypes,
  returnOf,
  SELF,
  sameValue,
  Trait,
  TypedTrait,
  typeOfParameter,
  UNKNOWN,
  type Value,
  withOwnParameters,
} from 'spangraph/language';
import { ancestryOf, unwrapped } from './lookup.js';
import { ASYNC, CALLED, RESULT, TRAILING, UNLISTED } from './names.js';

const NUMBER = /^(U?Int\d*|Double|Float|CGFloat)$/;

function writtenArguments(linker: Linker, call: LinkedExpr): Argument[] {
  return argumentsOf(linker, call).filter(({ name }) => name !== RESULT);
}

export function labelOf({ name, flags }: LinkedExpr): string {
  return flags & ParameterFlag.NamedOnly ? name : '';
}

/** Arguments come in the order of their parameters. A trailing closure skips those that can do without it. */
function align(linker: Linker, callable: Callable, args: readonly Argument[]): Argument[] | undefined {
  const aligned: Argument[] = [];
  const parameters = parametersOf(callable);
  for (const [position, parameter] of parameters.entries()) {
    const isRest = (parameter.flags & ParameterFlag.Rest) !== 0;
    const isRequired = (one: LinkedExpr) => !(one.flags & (ParameterFlag.Optional | ParameterFlag.Rest));
    const takesClosure = () => {
      if (isRequired(parameter)) return true;
      const isWantedLater = aligned.length === args.length - 1 && parameters.slice(position + 1).some(isRequired);
      return !isWantedLater && unwrapped(typeOfParameter(linker, callable, parameter)).kind === 'function';
    };
    const next = args[aligned.length];
    if (next && (next.name === TRAILING ? takesClosure() : next.name === labelOf(parameter))) {
      do aligned.push({ ...(args[aligned.length] as Argument), name: parameter.name });
      while (isRest && args[aligned.length]?.name === '');
    } else if (isRequired(parameter)) return undefined;
  }
  return aligned.length === args.length ? aligned : undefined;
}

/** A literal takes any type that can be written so. */
function fitLiteral(type: Value, parameter: Value, linker: Linker): number {
  const cost = fitTyped(type, parameter, linker);
  if (cost < Fit.No || parameter.kind !== 'instance' || type.kind !== 'instance') return cost;
  const { name } = parameter.declaration;
  if (!isOurs(parameter)) return NUMBER.test(name) && NUMBER.test(type.declaration.name) ? Fit.Converted : Fit.No;
  const protocol = `ExpressibleBy${{ Int: 'Integer', Double: 'Float', Bool: 'Boolean' }[type.declaration.name] ?? type.declaration.name}`;
  return ancestryOf(linker, parameter).some((one) => one.kind === 'external' && one.path.startsWith(protocol))
    ? Fit.Converted
    : Fit.No;
}

/** `.name` suits a type that has such a static member. */
function fitImplicitMember(standIn: LinkedExpr, parameter: Value, linker: Linker): number {
  const found = linker.member({ kind: 'type', of: parameter }, operand(standIn).name, standIn);
  if (found.origin || found.kind === 'function' || operand(standIn).name === 'init') return Fit.Exact;
  return isOurs(parameter) || parameter.kind === 'function' ? Fit.No : Fit.Unsure;
}

export function fit(argument: Value, parameter: Value, linker: Linker): number {
  const [given, wanted] = [unwrapped(argument), unwrapped(parameter)];
  const isOptional = wanted !== parameter;
  if (argument.kind === 'nothing' && parameter.kind === 'instance') return isOptional ? Fit.Exact : Fit.Unsure;
  // Being wrapped in an optional costs a little, and seeming to lose one more.
  const wrapping = isOptional === (given !== argument) ? 0 : isOptional ? 0.5 : 2;
  if (given.kind === 'shape') return fitImplicitMember(given.expr, wanted, linker) + wrapping;
  if (given.kind === 'literal') return fitLiteral(given.type, wanted, linker) + wrapping;
  const cost = fitTyped(given, wanted, linker);
  if (cost < Fit.No) return cost + wrapping;
  const bound = linker.concrete(wanted);
  if (given.kind === 'external' && ancestryOf(linker, given).some((one) => sameValue(one, bound))) return Fit.Converted;
  // A dependency's type may inherit a protocol of ours from another, and an array may be a literal.
  const isProtocol = bound.kind === 'instance' && bound.declaration.traits & Trait.Interface;
  if (isProtocol && !isOurs(linker.concrete(given)) && given.kind !== 'function') return Fit.Unsure;
  const isCollection = isPreludeType(given, 'Array') || isPreludeType(given, 'Dictionary');
  const mayBeLiteral = isCollection && given.kind === 'instance' && !given.origin && !given.made;
  return mayBeLiteral && !sameKind(given, bound) && fitLiteral(given, bound, linker) < Fit.No ? Fit.Converted : Fit.No;
}

function sameKind(a: Value, b: Value): boolean {
  return a.kind === 'instance' && b.kind === 'instance' && a.declaration === b.declaration;
}

/** Whether the type that a function was found on may have overloads of it that no declaration shows. */
function hasHiddenOverloads(linker: Linker, { bindings }: Callable): boolean {
  const self = bindings.get(SELF);
  return self !== undefined && ancestryOf(linker, self).some(hidesMembers);
}

/** Of overloads that take the same arguments, those whose result suits its use. A generic one needs a type to infer. */
function withWantedResult(linker: Linker, overloads: readonly Callable[], call: LinkedExpr): readonly Callable[] {
  const last = call.args.at(-1);
  const wanted = last?.op === 'named' && last.name === RESULT ? linker.evaluate(last) : UNKNOWN;
  const isGeneric = (one: Callable) => unwrapped(returnOf(linker, one)).kind === 'variable';
  if (wanted.kind === 'nothing') {
    const isInferable = (one: Callable) =>
      parameterTypes(linker, one).some(({ kind }) => kind !== 'instance' && kind !== 'external');
    return overloads.filter((one) => !isGeneric(one) || isInferable(one));
  }
  return overloads.filter((one) => isGeneric(one) || fit(returnOf(linker, one), wanted, linker) < Fit.No);
}

/** Only an awaited call runs an `async` function, and it takes another only if no such one fits. */
function decide(
  linker: Linker,
  callee: Value,
  all: readonly Callable[],
  call: LinkedExpr,
  hasRival: boolean,
): CallChoice | undefined {
  const args = writtenArguments(linker, call);
  const among = (overloads: readonly Callable[], hasRival: boolean) =>
    decideOverload(linker, { callee, overloads, args, site: call, hasRival, align: (one) => align(linker, one, args) });
  const preferred = all.filter(
    ({ declaration }) => Boolean((declaration?.traits ?? 0) & ASYNC) === Boolean(call.flags),
  );
  const choice = (preferred.length < all.length ? among(preferred, true) : undefined) ?? among(all, hasRival);
  if (!choice?.isAmbiguous) return choice;
  const suitable = withWantedResult(linker, all, call);
  return (suitable.length < all.length ? decide(linker, callee, suitable, call, true) : undefined) ?? choice;
}

function construct(linker: Linker, callee: Value, made: Value, call: LinkedExpr): CallChoice {
  const args = writtenArguments(linker, call);
  const found = linker.member(withOwnParameters(linker, made), CONSTRUCTOR, call, CALLED);
  const isForeign = !isOurs(linker.concrete(made));
  const choice = found.kind === 'function' ? decide(linker, callee, found.overloads, call, isForeign) : undefined;
  if (!choice) return { callee, args, constructed: made };
  if (!isForeign || choice.callable?.declaration?.file.isPrelude) return { ...choice, constructed: made };
  // A dependency's type has initializers of its own, which may take the same arguments if no label tells them apart.
  const isSure = args.some(({ name }) => name) || isApplicable(linker, choice, call, Fit.Unsure);
  if (!isSure || choice.isAmbiguous || !choice.callable) return { callee: { ...BUILTIN, isOpaque: true }, args };
  return made.kind === 'instance' ? { ...choice, constructed: made } : { ...choice, callee: found };
}

function callFunction(linker: Linker, callee: Value, overloads: readonly Callable[], call: LinkedExpr): CallChoice {
  const args = writtenArguments(linker, call);
  const first = overloads[0] as Callable;
  const { declaration } = first;
  if (!declaration || callee.origin)
    return { callee, args: args.map((one) => ({ ...one, name: '' })), callable: first };
  const isHidden = hasHiddenOverloads(linker, first);
  const isGlobal = !first.bindings.has(SELF);
  const mayYield = isHidden && (declaration.traits & TypedTrait.Extension) !== 0;
  const choice = decide(linker, callee, overloads, call, mayYield);
  if (choice) return choice;
  if (declaration.name === UNLISTED) return { callee, args, callable: first };
  if (isHidden || isGlobal) return { callee: { ...BUILTIN, isOpaque: !declaration.file.isPrelude }, args };
  const labels = args.map(({ name }) => `${name === TRAILING ? '_' : name || '_'}:`).join('');
  return {
    callee,
    args,
    callable: first,
    isAmbiguous: overloads.length > 1,
    problem: `passes (${labels}), which no overload takes`,
  };
}

export function choose(call: LinkedExpr, linker: Linker): CallChoice[] {
  const callee = linker.evaluate(operand(call));
  const args = writtenArguments(linker, call);
  if (callee.kind === 'type') {
    const made = inhabitant(linker, callee);
    return [isKnown(made) ? construct(linker, callee, made, call) : { callee: made, args }];
  }
  if (callee.kind === 'external') {
    const choice = callOfForeign(callee, args);
    return [choice.constructed ? construct(linker, callee, choice.constructed, call) : choice];
  }
  const overloads = linker.functionOf(unwrapped(callee), call)?.overloads;
  return [overloads?.length ? callFunction(linker, callee, overloads, call) : { callee, args }];
}
