/** Chooses what a call runs: a method, an `apply`, or a constructor. */
import {
  applyArguments,
  argumentsOf,
  BUILTIN,
  bindingsOf,
  type Callable,
  type CallChoice,
  CONSTRUCTOR,
  callOfForeign,
  decideOverload,
  Fit,
  haveSameParameters,
  hidesMembers,
  inhabitant,
  isApplicable,
  isCertain,
  isKnown,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  NOTHING,
  operand,
  pairArguments,
  parametersOf,
  parameterTypes,
  resultOfChoice,
  returnOf,
  SELF,
  TypedTrait,
  UNKNOWN,
  type Value,
  withLeadingNamesDropped,
  withOrigin,
  withOwnParameters,
} from 'spangraph/language';
import { addedMember, companionClass } from './lookup.js';
import { APPLY, CASE_CLASS, CallStyle, NO_PARAMETERS, TERM } from './names.js';

function takesNoList({ declaration }: Callable): boolean {
  return ((declaration?.traits ?? 0) & NO_PARAMETERS) !== 0;
}

/** The overloads of a method, as opposed to a function that something holds. */
export function methodsOf(value: Value): readonly Callable[] {
  return value.kind === 'function' && !value.origin ? value.overloads.filter(({ declaration }) => declaration) : [];
}

/** The method that a name without arguments runs. Scala 2 and Java's methods also allow that for an empty list. */
export function bareMethod(value: Value): Callable | undefined {
  const methods = methodsOf(value);
  return methods.find((one) => takesNoList(one) || parametersOf(one).length === 0);
}

/** A method that is passed as a function counts as called, if it has no overloads. */
function passedMethod(linker: Linker, value: Value): Callable | undefined {
  const [method, ...others] = methodsOf(value);
  return method && others.every((other) => haveSameParameters(linker, method, other)) ? method : undefined;
}

function inheritsForeign(linker: Linker, { bindings }: Callable): boolean {
  const self = linker.concrete(bindings.get(SELF) ?? UNKNOWN);
  return self.kind === 'instance' && linker.lineage(self).some(({ kind }) => kind === 'external');
}

/** An overload that needs its defaults is tried only if none fits without. */
function decide(linker: Linker, callee: Value, overloads: readonly Callable[], site: LinkedExpr) {
  const args = withLeadingNamesDropped(argumentsOf(linker, site));
  const full = overloads.filter((one) => parametersOf(one).length <= args.length);
  const isContested = full.length > 0 && full.length < overloads.length;
  const choice = isContested ? decideOverload(linker, { callee, overloads: full, args, site }) : undefined;
  if (choice && isApplicable(linker, choice, site, Fit.Unsure)) return choice;
  // A dependency's class that is inherited may have an overload of its own.
  const hasRival = overloads.some((one) => !one.declaration?.file.isPrelude && inheritsForeign(linker, one));
  return decideOverload(linker, { callee, overloads, args, site, hasRival });
}

/** No overload takes the arguments. That is an error, unless a dependency's class may have one that does. */
function mismatch(linker: Linker, callee: Value, overloads: readonly Callable[], call: LinkedExpr): CallChoice {
  const args = argumentsOf(linker, call);
  const first = overloads[0] as Callable;
  const self = linker.concrete(first.bindings.get(SELF) ?? UNKNOWN);
  const isOpen = self.kind === 'instance' && linker.lineage(self).some(hidesMembers);
  if (first.declaration?.file.isPrelude || !first.declaration) return { callee, args, callable: first };
  const isExtension = first.declaration.traits & TypedTrait.Extension;
  if (isOpen || isExtension) return { callee: { ...BUILTIN, isOpaque: true }, args };
  // Several arguments for one parameter make a tuple.
  const isTupled = args.length > 1 && parameterTypes(linker, first).length === 1;
  const problem = isTupled ? '' : pairArguments(first, args).problem;
  return { callee, args, callable: first, isAmbiguous: overloads.length > 1, problem };
}

function constructorsOf(linker: Linker, made: Value): readonly Callable[] {
  const own = withOwnParameters(linker, linker.concrete(made));
  if (own.kind !== 'instance') return [];
  const declared = linker.lookup(own.declaration.members, CONSTRUCTOR);
  const found = linker.valueFrom(declared, TERM, bindingsOf(linker, own));
  return found.kind === 'function' ? found.overloads : [];
}

function construct(linker: Linker, callee: Value, made: Value, call: LinkedExpr): CallChoice {
  const args = argumentsOf(linker, call);
  if (!isKnown(made)) return { callee: made, args };
  const choice = decide(linker, callee, constructorsOf(linker, made), call);
  return { callee, args, ...choice, constructed: made };
}

/** A value with the type arguments that a call gives its callee. */
function withTypeArguments(linker: Linker, value: Value, call: LinkedExpr): Value {
  const { op, args } = operand(call);
  const types = op === 'apply' ? args.slice(1).map((arg) => linker.evaluate(arg)) : [];
  return types.length > 0 ? applyArguments(linker, value, types) : value;
}

/** Calling an object runs its `apply`. A case class adds its constructor to those, and any class if there are none. */
function applyOf(linker: Linker, object: Value, call: LinkedExpr): CallChoice {
  const args = argumentsOf(linker, call);
  const found = linker.member(object, APPLY, call, TERM);
  const methods = methodsOf(withTypeArguments(linker, found, call));
  const companion = companionClass(linker, object);
  const traits = companion?.kind === 'instance' ? companion.declaration.traits : 0;
  const isMade = companion && (traits & CASE_CLASS || found.kind === 'type');
  const made = isMade
    ? inhabitant(linker, withTypeArguments(linker, { kind: 'type', of: companion }, call))
    : undefined;
  const constructors = made ? constructorsOf(linker, made).slice(0, methods.length > 0 ? 1 : undefined) : [];
  const choice = decide(linker, object, [...methods, ...constructors], call);
  const isConstructor = choice?.callable && constructors.includes(choice.callable) && !choice.isAmbiguous;
  if (choice) return isConstructor ? { ...choice, constructed: made } : choice;
  if (methods.length > 0) return mismatch(linker, object, methods, call);
  return made ? { callee: object, args, constructed: made } : { callee: withOrigin(found, object.origin), args };
}

/** A method may share the name of a value, which hides it until arguments follow. */
function methodBeside(linker: Linker, { origin }: Value, call: LinkedExpr): CallChoice | undefined {
  const isBeside = ({ form, file }: LinkedDeclaration) => form === 'function' && file === origin?.file;
  const methods = origin ? linker.lookup(origin.scope, origin.name).filter(isBeside) : [];
  if (methods.length === 0) return undefined;
  const callee = linker.valueFrom(methods);
  return decide(linker, callee, methodsOf(callee), call);
}

function callValue(linker: Linker, callee: Value, call: LinkedExpr): CallChoice {
  const args = argumentsOf(linker, call);
  if (callee.kind === 'type') return construct(linker, callee, inhabitant(linker, callee), call);
  if (callee.kind === 'function') return { callee, args, callable: callee.overloads[0] };
  if (callee.kind === 'external') return callOfForeign(callee, args);
  return isKnown(callee) ? applyOf(linker, callee, call) : { callee, args };
}

/** The first choice gives the call's value. There is a second where `items(1)` runs `items` and then an `apply`. */
function callMethod(linker: Linker, callee: Value, call: LinkedExpr): CallChoice[] {
  const methods = methodsOf(callee);
  const listed = methods.filter((one) => !takesNoList(one));
  const bare = methods.find(takesNoList);
  const choice = decide(linker, callee, call.args.length === 1 ? methods : listed, call);
  const isApplied =
    choice?.callable && takesNoList(choice.callable) && returnOf(linker, choice.callable).kind === 'function';
  if (choice && !isApplied) return [choice];
  if (bare) {
    const first = { callee, args: [], callable: bare };
    const then = callValue(linker, resultOfChoice(linker, first, call), call);
    return then.callable || then.constructed ? [then, first] : [{ callee: NOTHING, args: [] }, first];
  }
  const named = operand(call);
  if (named.op === 'member' && !methods[0]?.declaration?.file.isPrelude) {
    const receiver = linker.evaluate(operand(named));
    const added = addedMember(linker, { receiver, name: named.name, space: TERM, site: named });
    const other = decide(linker, added, methodsOf(added), call);
    if (other) return [other];
  }
  return [mismatch(linker, callee, methods, call)];
}

/** The object whose `apply` is named, before a dot or from inside it. */
function ownerOfApply(linker: Linker, named: LinkedExpr, callee: Value): Value {
  const owner = named.op === 'member' ? linker.evaluate(operand(named)) : methodsOf(callee)[0]?.bindings.get(SELF);
  return linker.concrete(owner ?? UNKNOWN);
}

export function choose(call: LinkedExpr, linker: Linker): CallChoice[] {
  const named = operand(call);
  const callee = linker.evaluate(named);
  if (call.op === 'construct') return [construct(linker, callee, inhabitant(linker, callee), call)];
  if (call.flags === CallStyle.Bare) {
    const callable = bareMethod(callee) ?? passedMethod(linker, callee);
    if (callable) return [{ callee, args: [], callable }];
    if (methodsOf(callee).length > 0) return [{ callee, args: [], isAmbiguous: true }];
    // What is not found may be a method, or a package.
    const isOpen = !isCertain(callee) && (callee.kind !== 'missing' || named.op === 'member');
    return isOpen ? [{ callee, args: [] }] : [];
  }
  const object = named.name === APPLY ? ownerOfApply(linker, named, callee) : undefined;
  if (object?.kind === 'instance' && companionClass(linker, object)) return [applyOf(linker, object, call)];
  if (methodsOf(callee).length > 0) return callMethod(linker, callee, call);
  return call.flags === CallStyle.Implied
    ? []
    : [methodBeside(linker, callee, call) ?? callValue(linker, callee, call)];
}
