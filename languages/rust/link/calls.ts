/** Which impl a call runs, and the type that it gives. */
import {
  type Argument,
  argumentsOf,
  BUILTIN,
  type Callable,
  type CallChoice,
  chooseFor,
  type External,
  type Instance,
  inhabitant,
  instanceOf,
  isKnown,
  type LinkedExpr,
  type Linker,
  operand,
  pairArguments,
  parametersOf,
  receiverParameter,
  returnOf,
  SELF,
  sameValue,
  typeOfParameter,
  typeParametersOf,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { BORROWS, BORROWS_RECEIVER, Index, NAMES_ITSELF, ON_ITSELF, RustTrait } from '../vocabulary.js';
import { foreignTraitMethod, qualifiedItem } from './members.js';
import { traitOfImpl } from './traits.js';
import { fill, hasHoles, lastName, mayHoldOurs, plain, pointee } from './types.js';
import { Unifier } from './unifier.js';

const MAKES_OWNED = new Set(['new', 'from', 'default', 'clone', 'to_owned', 'to_string', 'to_vec']);

/** The type parameters that a call leaves to inference: the function's, and those of its impl that are not bound. */
function unifierFor(callable: Callable, site: LinkedExpr, linker: Linker, depth = 0): [Unifier, Callable] {
  const open = [...typeParametersOf(callable), ...(callable.declaration?.typeParameters ?? [])];
  const unifier = new Unifier(linker, open, depth, site);
  const bindings = new Map(callable.bindings);
  // What is bound may still have holes for the arguments to fill.
  for (const { name } of open) {
    const known = bindings.get(name);
    if (known && isKnown(known)) unifier.bindings.set(name, known);
    bindings.delete(name);
  }
  unifier.outer = bindings;
  return [unifier, { ...callable, bindings }];
}

/** Matches the arguments against the parameters, and tells whether all may fit. */
function matchArguments(
  unifier: Unifier,
  callable: Callable,
  args: readonly Argument[],
  linker: Linker,
  isStrict = false,
) {
  let isFit = true;
  for (const [position, parameter] of pairArguments(callable, args).parameters.entries()) {
    const argument = args[position];
    if (!parameter || !argument || argument.isSpread) continue;
    const pattern = typeOfParameter(linker, callable, parameter);
    if (isStrict || unifier.wants(pattern)) isFit = unifier.unify(pattern, argument.value()) && isFit;
  }
  return unifier.meetsBounds() && isFit;
}

function given(values: readonly Value[]): Argument[] {
  return values.map((value) => ({ name: '', isSpread: false, value: () => value }));
}

function infer(chosen: Callable, args: readonly Argument[], site: LinkedExpr, linker: Linker, depth = 0): Value {
  const [unifier, callable] = unifierFor(chosen, site, linker, depth);
  const returns = returnOf(linker, callable);
  if (unifier.wants(returns)) matchArguments(unifier, callable, args, linker);
  return unifier.resolve(returns);
}

export function resultOfCallable(
  callable: Callable,
  values: readonly Value[],
  site: LinkedExpr,
  linker: Linker,
  depth: number,
) {
  return depth > 3
    ? UNKNOWN
    : infer(dispatch(callable, given(values), site, linker)[0] ?? callable, given(values), site, linker, depth);
}

/** `Trait::method(value)` runs the impl for the type of `value`. */
function dispatch(
  callable: Callable,
  args: readonly Argument[],
  site: LinkedExpr,
  linker: Linker,
): readonly Callable[] {
  const { declaration, bindings } = callable;
  if (!declaration || bindings.has(SELF) || declaration.supertypes.length > 0) return [callable];
  const trait = linker
    .lookup(Index.TraitItems, declaration.name)
    .filter(({ file }) => file === declaration.file)
    .map(({ type }) => inhabitant(linker, linker.evaluate(type)))
    .find((one) => one.kind === 'instance' && one.declaration.members === declaration.scope);
  if (!trait) return [callable];
  const self = declaration.traits & RustTrait.Method ? plain(args[0]?.value() ?? UNKNOWN) : UNKNOWN;
  const found = qualifiedItem(self, trait, declaration.name, site, linker);
  return found.kind === 'function' ? found.overloads : [];
}

/** References are transparent, so only its form can show that an argument is none. */
function isOwned(argument: LinkedExpr | undefined): boolean {
  return argument?.op === 'call'
    ? MAKES_OWNED.has(operand(argument).name)
    : argument?.op === 'concat' || argument?.op === 'construct';
}

function traitNameOf({ declaration }: Callable, linker: Linker): string {
  const trait = declaration && traitOfImpl(declaration, linker);
  return trait?.kind === 'instance' ? trait.declaration.name : trait?.kind === 'external' ? lastName(trait.path) : '';
}

/** Whether a function is in a trait's impl for a foreign type, whose inherent functions no declaration shows. */
function extendsForeignType({ declaration }: Callable, linker: Linker): boolean {
  const [written, trait] = declaration?.supertypes ?? [];
  const self = written && trait && !declaration?.file.isPrelude ? linker.evaluate(written) : UNKNOWN;
  return self.kind === 'external' || (self.kind === 'instance' && self.declaration.file.isPrelude);
}

/** Among impls of one generic trait, such as `From`, the arguments decide. */
function narrow(overloads: readonly Callable[], args: readonly Argument[], call: LinkedExpr, linker: Linker) {
  let fitting = overloads.filter((one) => {
    const [unifier, callable] = unifierFor(one, call, linker);
    return !pairArguments(callable, args).problem && matchArguments(unifier, callable, args, linker, true);
  });
  const prefer = (isBetter: (one: Callable) => boolean) => {
    const better = fitting.length > 1 ? fitting.filter(isBetter) : [];
    if (better.length > 0) fitting = better;
  };
  const has = ({ declaration }: Callable, trait: number) => ((declaration?.traits ?? 0) & trait) !== 0;
  prefer((one) =>
    parametersOf(one).every((parameter, at) =>
      sameValue(typeOfParameter(linker, one, parameter), plain(args[at]?.value() ?? UNKNOWN)),
    ),
  );
  if (call.name) prefer((one) => traitNameOf(one, linker) === call.name);
  if (call.flags & BORROWS) prefer((one) => has(one, RustTrait.TakesReference));
  else if (isOwned(call.args[1])) prefer((one) => !has(one, RustTrait.TakesReference));
  if (call.flags & BORROWS_RECEIVER) prefer((one) => has(one, RustTrait.ByReference));
  // `into_iter` is the one method commonly written for both `T` and `&T`, and which is meant is not known.
  if (operand(call).name !== 'into_iter') prefer((one) => !has(one, RustTrait.ByReference));
  return fitting;
}

/** Where the impl cannot be singled out, the static target is the method of the trait that they share. */
function sharedTraitMethod(overloads: readonly Callable[], linker: Linker): Callable | undefined {
  const methods = overloads.map(({ declaration }) => {
    const trait = declaration && traitOfImpl(declaration, linker);
    return declaration && trait?.kind === 'instance'
      ? linker.lookup(trait.declaration.members, declaration.name)[0]
      : undefined;
  });
  const [declaration] = methods;
  const isShared = declaration && !declaration.file.isPrelude && methods.every((one) => one === declaration);
  return isShared && overloads[0] ? { ...overloads[0], declaration } : undefined;
}

export function choose(call: LinkedExpr, linker: Linker): CallChoice[] {
  const args = argumentsOf(linker, call);
  const named = linker.evaluate(operand(call));
  const [subject] = args;
  const callee =
    (named.kind === 'external' && subject && foreignTraitMethod(operand(call), subject.value, linker)) || named;
  if (callee.kind === 'type') return [{ callee, args, constructed: inhabitant(linker, callee) }];
  if (callee.kind !== 'function') return [chooseFor(linker, callee, args, call)];
  let overloads = callee.overloads.flatMap((one) => dispatch(one, args, call, linker));
  const [first] = overloads;
  if (!first) return [{ callee: UNKNOWN, args }];
  // In `impl Bits for f32`, `f32::from_bits` is the type's own function. `self.walk()` may be that, or recursion.
  if (call.flags & (NAMES_ITSELF | ON_ITSELF) && overloads.length === 1 && extendsForeignType(first, linker)) {
    return [{ callee: call.flags & NAMES_ITSELF ? BUILTIN : UNKNOWN, args }];
  }
  const isInherent = first.declaration?.supertypes.length === 1;
  const takesArguments = (one: Callable) => !pairArguments(one, args).problem;
  if (isInherent && (takesArguments(first) || !overloads.some(takesArguments))) {
    overloads = overloads.filter(({ declaration }) => declaration?.supertypes.length === 1);
  }
  const isConversion = first.declaration?.supertypes.length === 2 && /^(try_)?from$/.test(first.declaration.name);
  const fitting = overloads.length > 1 || isConversion ? narrow(overloads, args, call, linker) : overloads;
  const [callable = first] = fitting;
  if (fitting.length === 1) {
    // A struct variant's fields may be under `cfg`.
    const problem = call.op === 'construct' ? '' : pairArguments(callable, args).problem;
    return [{ callee, args, callable, problem }];
  }
  const shared = sharedTraitMethod(fitting.length > 0 ? fitting : overloads, linker);
  return [{ callee, args, callable: shared ?? callable, isAmbiguous: !shared }];
}

/** A struct literal's type arguments follow from its fields. */
function inferFields(type: Instance, args: readonly Argument[], site: LinkedExpr, linker: Linker): Value {
  const { declaration } = type;
  if (!hasHoles(type)) return type;
  const unifier = new Unifier(linker, declaration.typeParameters, 0, site);
  for (const [position, { name, value }] of args.entries()) {
    const [field] = linker.lookup(declaration.members, name || String(position));
    const pattern = field ? linker.evaluate(field.type) : UNKNOWN;
    if (unifier.wants(pattern)) unifier.unify(pattern, value());
  }
  return fill(
    type,
    instanceOf(
      declaration,
      declaration.typeParameters.map(({ name }) => unifier.bindings.get(name) ?? UNKNOWN),
    ),
  );
}

/** A dependency can hand back only what it was given. The standard types that could do so are in the prelude. */
function externalResult(callee: External, args: readonly Argument[]): Value {
  const isOfStandardType = callee.isStandard && /[A-Z]\w*::|^[a-z_]*$/.test(callee.path);
  const passesOurs = (argument: Argument) => {
    const value = argument.value();
    return isOfStandardType ? value.kind === 'function' : mayHoldOurs(value);
  };
  const isOpaque = mayHoldOurs(callee) || args.some(passesOurs);
  return { ...callee, path: `${callee.path}()`, args: [], isOpaque, isGuess: false };
}

export function resultOfCall(call: LinkedExpr, linker: Linker): Value {
  const [choice] = linker.choose(call);
  if (!choice) return UNKNOWN;
  const { callee, callable, constructed, args } = choice;
  let result = constructed ?? UNKNOWN;
  if (callable) result = infer(callable, args, call, linker);
  else if (constructed?.kind === 'instance') result = inferFields(constructed, args, call, linker);
  else if (!constructed && callee.kind === 'external') result = externalResult(callee, args);
  if (!isKnown(result)) return UNKNOWN;
  return { ...result, origin: undefined, made: result.made ?? call };
}

/** The type wanted of an argument; for a closure, the function type that bounds its parameter. */
export function expectedType(expr: LinkedExpr, linker: Linker): Value {
  const call = operand(expr);
  const [choice] = linker.choose(call);
  if (choice?.callee.kind === 'external') {
    return externalResult(choice.callee, choice.args.toSpliced(expr.flags, 1));
  }
  if (!choice?.callable) return UNKNOWN;
  const [unifier, callable] = unifierFor(choice.callable, call, linker);
  const parameter = pairArguments(callable, choice.args).parameters[expr.flags];
  if (!parameter) return UNKNOWN;
  const written = typeOfParameter(linker, callable, parameter);
  const self = receiverParameter(callable);
  if (self && callable.receiver) unifier.unify(typeOfParameter(linker, callable, self), callable.receiver);
  matchArguments(unifier, callable, choice.args, linker);
  const wanted = linker.functionOf(written, call);
  return unifier.resolve(wanted ? linker.substitute(wanted, callable.bindings) : written);
}

/** A boxed or shared closure is called like the closure. */
export function functionOf(instance: Instance): Value {
  const target = pointee(instance);
  return target.kind === 'intersection' ? (target.parts.find(({ kind }) => kind === 'function') ?? UNKNOWN) : target;
}
