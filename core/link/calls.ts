/** What a call runs, and what it gives. */
import { CALL, CONSTRUCTOR } from '../facts/declaration.js';
import { Space } from '../facts/expr.js';
import { bindingsOf, fallbackOf, Inference, inhabitant } from './generics.js';
import type { Linker } from './linker.js';
import { chooseOverload } from './overloads.js';
import { pairArguments, receiverParameter, returnOf, typeOfParameter, typeParametersOf } from './signatures.js';
import { substitute, withSelf } from './substitution.js';
import {
  type Callable,
  type FunctionValue,
  type Instance,
  instanceOf,
  isKnown,
  type LinkedExpr,
  operand,
  optionsOf,
  sameType,
  sameValue,
  traced,
  UNKNOWN,
  unionOf,
  type Value,
  withOrigin,
} from './values.js';

export interface Argument {
  /** '' for a positional argument. */
  readonly name: string;
  readonly isSpread: boolean;
  /** It stands for the elements of a collection, of which `value` is one, so only a rest parameter takes it. */
  readonly fillsRest?: boolean;
  /** Evaluated only where an overload or a type parameter depends on it. */
  value(): Value;
}

export interface CallChoice {
  readonly callee: Value;
  readonly args: readonly Argument[];
  /** The function or constructor that runs, if one is known. */
  readonly callable?: Callable | undefined;
  /** The value that a construction makes. */
  readonly constructed?: Value | undefined;
  /** Several overloads fit, so the site is only a possible one. */
  readonly isAmbiguous?: boolean;
  /** The others that fit. */
  readonly rivals?: readonly Callable[] | undefined;
  /** Why the arguments do not fit by number or name. */
  readonly problem?: string;
}

const NONE = { callable: undefined, rivals: undefined, isAmbiguous: false, problem: '' };

export function argumentsOf(linker: Linker, call: LinkedExpr): Argument[] {
  return call.args.slice(1).map((arg) => ({
    name: arg.op === 'named' ? arg.name : '',
    isSpread: arg.op === 'spread',
    value: () => linker.evaluate(arg),
  }));
}

export function functionOf(linker: Linker, value: Value, site: LinkedExpr): FunctionValue | undefined {
  const type = linker.concrete(value);
  if (type.kind === 'function') return type;
  if (type.kind === 'intersection') return type.parts.map((part) => functionOf(linker, part, site)).find(Boolean);
  if (type.kind !== 'instance' && type.kind !== 'shape') return undefined;
  const { policy } = site.file;
  const own = type.kind === 'instance' ? policy.functionOf?.(type, linker) : undefined;
  const found = own ?? linker.member(value, policy.callName ?? CALL, site);
  return found.kind === 'function' ? found : undefined;
}

/** The constructors that making `instance` runs. Its own type parameters stay open unless they were given. */
function constructorsOf(linker: Linker, instance: Instance, site: LinkedExpr): readonly Callable[] {
  const { declaration } = instance;
  const { constructorName = CONSTRUCTOR, inheritsConstructors } = declaration.file.policy;
  const open = declaration.typeParameters.map((parameter) => linker.evaluate(parameter));
  const made = instance.args.length > 0 ? instance : instanceOf(declaration, open);
  for (const owner of inheritsConstructors ? linker.lineage(made) : [made]) {
    if (owner.kind !== 'instance') break;
    const declared = linker.lookup(owner.declaration.members, constructorName);
    if (declared.length === 0) continue;
    const found = site.file.policy.visible?.(declared, site, linker) ?? declared;
    const value = linker.valueFrom(found, Space.Value, withSelf(bindingsOf(linker, owner), made), made);
    return value.kind === 'function' ? value.overloads : [];
  }
  return [];
}

/** The value that calling `callee` constructs, if it does. */
function constructedBy(linker: Linker, callee: Value, site: LinkedExpr): Value | undefined {
  if (callee.kind === 'type') return inhabitant(linker, callee);
  if (callee.kind === 'super') {
    const self = linker.concrete(callee.self);
    return self.kind === 'instance' ? (linker.lineage(self)[1] ?? UNKNOWN) : UNKNOWN;
  }
  const isConstructible = callee.kind === 'instance' || callee.kind === 'external';
  return site.op === 'construct' && isConstructible ? withOrigin(callee, undefined) : undefined;
}

/** What calling one option of a callee runs. */
export function chooseFor(linker: Linker, callee: Value, args: readonly Argument[], site: LinkedExpr): CallChoice {
  const constructed = constructedBy(linker, callee, site);
  const type = constructed && linker.concrete(constructed);
  const constructors = type?.kind === 'instance' ? constructorsOf(linker, type, site) : undefined;
  const overloads = type ? constructors : functionOf(linker, callee, site)?.overloads;
  const choice = overloads?.length ? chooseOverload(linker, overloads, args, site) : NONE;
  const { callable, isAmbiguous, rivals, problem } = choice;
  return { callee, args, constructed, callable, isAmbiguous, rivals, problem };
}

export function chooseCall(linker: Linker, call: LinkedExpr): CallChoice[] {
  const args = argumentsOf(linker, call);
  const callee = linker.evaluate(operand(call));
  return optionsOf(callee).map((one) => chooseFor(linker, withOrigin(one, callee.origin ?? one.origin), args, call));
}

/** The type parameters that a call leaves to inference: the function's, and those of a type that it constructs. */
function openParameters({ callable, constructed }: CallChoice): LinkedExpr[] {
  const isOpen = constructed?.kind === 'instance' && constructed.args.length === 0;
  const own = callable ? typeParametersOf(callable).filter(({ name }) => !callable.bindings.has(name)) : [];
  return isOpen ? [...constructed.declaration.typeParameters, ...own] : own;
}

/** Fills the open type parameters in `type` from the arguments, but for the one at `except`. */
function infer(linker: Linker, choice: CallChoice, type: Value, site: LinkedExpr, except = -1): Value {
  const open = openParameters(choice);
  const { callable, args } = choice;
  if (open.length === 0 || !callable) return type;
  const inference = new Inference(linker, new Set(open.map(({ name }) => name)), site);
  if (!inference.wants(type)) return type;
  const self = receiverParameter(callable);
  if (self && callable.receiver && !choice.constructed) {
    inference.match(typeOfParameter(linker, callable, self), callable.receiver);
  }
  for (const [position, parameter] of pairArguments(callable, args).parameters.entries()) {
    const argument = args[position];
    if (!parameter || !argument || argument.isSpread || position === except || inference.isDone) continue;
    const pattern = typeOfParameter(linker, callable, parameter);
    if (inference.wants(pattern)) inference.match(pattern, argument.value());
  }
  const { bindings } = inference;
  for (const parameter of open) {
    if (!bindings.has(parameter.name))
      bindings.set(parameter.name, substitute(fallbackOf(linker, parameter), bindings));
  }
  return substitute(type, bindings);
}

/** A dependency can hand back whatever it was given, so its result is surely foreign only if it was given literals. */
function externalResult(callee: Value & { kind: 'external' }, site: LinkedExpr): Value {
  const isPlain = (arg: LinkedExpr): boolean => arg.op === 'literal' || (arg.op === 'named' && isPlain(operand(arg)));
  const knowsOurs = callee.isOpaque || callee.isInherited || callee.args.length > 0;
  const isOpaque = knowsOurs || !callee.package || !site.args.slice(1).every(isPlain);
  return { ...callee, path: `${callee.path}()`, args: [], isOpaque, isGuess: false, origin: undefined, made: site };
}

/** What the chosen overload gives, or unknown if a rival gives another type. A prelude's rivals are ignored. */
function agreed(linker: Linker, choice: CallChoice, give: (choice: CallChoice) => Value): Value {
  const value = give(choice);
  if (!choice.rivals?.length || choice.callable?.declaration?.file.isPrelude) return value;
  const type = linker.concrete(value);
  const agrees = (callable: Callable) => {
    const other = linker.concrete(give({ ...choice, callable }));
    const areInstances = type.kind === 'instance' && other.kind === 'instance';
    if (areInstances) return sameType(type.declaration, other.declaration);
    return type.kind === 'function' ? other.kind === 'function' : sameValue(type, other);
  };
  return choice.rivals.every(agrees) ? value : UNKNOWN;
}

export function resultOfChoice(linker: Linker, choice: CallChoice, site: LinkedExpr): Value {
  const { callee, callable, constructed } = choice;
  if (constructed?.kind === 'instance' && constructed.args.length === 0 && callable) {
    const open = constructed.declaration.typeParameters.map((parameter) => linker.evaluate(parameter));
    return traced(infer(linker, choice, instanceOf(constructed.declaration, open), site), undefined, site);
  }
  if (constructed) return traced(constructed, constructed.origin, site);
  if (!callable) return callee.kind === 'external' ? externalResult(callee, site) : UNKNOWN;
  const result = agreed(linker, choice, (one) => infer(linker, one, returnOf(linker, one.callable ?? callable), site));
  if (!isKnown(result)) return UNKNOWN;
  return result.made || result.kind !== 'instance' ? withOrigin(result, undefined) : traced(result, undefined, site);
}

export function resultOfCall(linker: Linker, call: LinkedExpr): Value {
  return unionOf(linker.choose(call).map((choice) => resultOfChoice(linker, choice, call)));
}

export function resultOf(linker: Linker, callee: Value, site: LinkedExpr, values: readonly Value[]): Value {
  const args = values.map((value) => ({ name: '', isSpread: false, value: () => value }));
  return unionOf(optionsOf(callee).map((one) => resultOfChoice(linker, chooseFor(linker, one, args, site), site)));
}

/** The type that a call wants at an argument position, with type parameters inferred from the other arguments. */
export function expectedAt(linker: Linker, call: LinkedExpr, position: number): Value {
  if (call.op !== 'call' && call.op !== 'construct') return UNKNOWN;
  const wantedBy = (choice: CallChoice) => {
    const { callable, args } = choice;
    if (!callable) return UNKNOWN;
    const parameter = pairArguments(callable, args).parameters[position];
    return parameter ? infer(linker, choice, typeOfParameter(linker, callable, parameter), call, position) : UNKNOWN;
  };
  return unionOf(linker.choose(call).map((choice) => agreed(linker, choice, wantedBy)));
}
