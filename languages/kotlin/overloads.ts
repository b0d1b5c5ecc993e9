/** Chooses what a call runs, with trailing lambdas, arrays for a `vararg`, and the defaults that overrides inherit. */
import {
  type Argument,
  argumentsOf,
  type Callable,
  type CallChoice,
  chooseAmong,
  chooseFor,
  instanceOf,
  isApplicable,
  isCapitalized,
  isType,
  type LinkedExpr,
  type Linker,
  operand,
  parametersOf,
  SELF,
  sameType,
  selectionOf,
  typeOfParameter,
  UNKNOWN,
  type Value,
  withLeadingNamesDropped,
} from 'spangraph/language';
import { asValue, Candidates, companionsOf } from './candidates.js';

function isArray(value: Value): boolean {
  return isType(value, 'java.lang.Array$');
}

/** An array that is spread, or passed to a `vararg` by name. */
function asElements({ name, value }: Argument): Argument {
  const element = () => {
    const array = value();
    return (array.kind === 'instance' && isArray(array) && array.args[0]) || UNKNOWN;
  };
  return { name, isSpread: false, fillsRest: true, value: element };
}

function overrides(linker: Linker, heir: Callable, base: Callable): boolean {
  const [own, inherited] = [parametersOf(heir), parametersOf(base)];
  if (heir.declaration?.scope === base.declaration?.scope || own.length !== inherited.length) return false;
  return own.every((parameter, position) => {
    const a = typeOfParameter(linker, heir, parameter);
    const b = typeOfParameter(linker, base, inherited[position] as LinkedExpr);
    if (a.kind === 'instance' && b.kind === 'instance') return sameType(a.declaration, b.declaration);
    return a.kind === 'external' && b.kind === 'external' ? a.path === b.path : a.kind === b.kind;
  });
}

/** An override writes no defaults, so a call that leaves some out fits only the method that it overrides. */
function atOverride(linker: Linker, choice: CallChoice): CallChoice {
  const { callee, callable, args } = choice;
  if (callee.kind !== 'function' || !callable || callable.receiver === undefined) return choice;
  if (parametersOf(callable).length <= args.length || !callable.bindings.has(SELF)) return choice;
  const nearer = callee.overloads.slice(0, Math.max(callee.overloads.indexOf(callable), 0));
  return { ...choice, callable: nearer.find((one) => overrides(linker, one, callable)) ?? callable };
}

/** A last lambda fills the last parameter, past any that have defaults. */
function chooseWithLambda(linker: Linker, callee: Value, args: readonly Argument[], call: LinkedExpr): CallChoice {
  const positional = chooseFor(linker, callee, args, call);
  const last = args.at(-1);
  if (!last || call.args.at(-1)?.op !== 'signature' || !positional.callable) return positional;
  const overloads = callee.kind === 'function' ? callee.overloads : [positional.callable];
  const skips = (choice: CallChoice) => choice.callable && parametersOf(choice.callable).length > args.length;
  if (!skips(positional) && isApplicable(linker, positional, call)) return positional;
  for (const name of new Set(overloads.map((callable) => parametersOf(callable).at(-1)?.name ?? ''))) {
    const named = chooseFor(linker, callee, [...args.slice(0, -1), { ...last, name }], call);
    if (isApplicable(linker, named, call)) return named;
  }
  return positional;
}

function chooseOne(linker: Linker, callee: Value, args: readonly Argument[], call: LinkedExpr): CallChoice {
  const plain = chooseWithLambda(linker, callee, args, call);
  const isNamedArray = (one: Argument) => one.name !== '' && isArray(one.value());
  if (!args.some(isNamedArray) || isApplicable(linker, plain, call)) return atOverride(linker, plain);
  const elements = args.map((one) => (isNamedArray(one) ? asElements(one) : one));
  const spread = chooseWithLambda(linker, callee, elements, call);
  return atOverride(linker, isApplicable(linker, spread, call) ? spread : plain);
}

/** A generic alias that is called without type arguments leaves them to inference, as its class would. */
function unaliased(callee: Value): Value {
  if (callee.kind !== 'type' || !callee.parameters?.length || callee.of.kind !== 'instance') return callee;
  return { kind: 'type', of: instanceOf(callee.of.declaration) };
}

/** The ways to call one candidate: a class has its constructors, and then its companion's `invoke`. */
function* waysToCall(
  linker: Linker,
  callee: Value,
  args: readonly Argument[],
  call: LinkedExpr,
): Generator<CallChoice> {
  if (callee.kind === 'external' && !callee.origin) {
    const isClass = isCapitalized(callee.path.slice(callee.path.lastIndexOf('.') + 1));
    yield isClass ? { callee, args, constructed: { ...callee, isGuess: false } } : { callee, args };
    return;
  }
  yield chooseOne(linker, asValue(unaliased(callee)), args, call);
  for (const companion of companionsOf(linker, callee)) yield chooseOne(linker, companion, args, call);
}

export function choose(call: LinkedExpr, linker: Linker): CallChoice[] {
  const given = argumentsOf(linker, call).map((one) => (one.isSpread ? asElements(one) : one));
  const args = withLeadingNamesDropped(given, given.length - (call.args.at(-1)?.op === 'signature' ? 1 : 0));
  const site = selectionOf(call);
  if (!site) return [chooseWithLambda(linker, linker.evaluate(operand(call)), args, call)];
  return chooseAmong(linker, call, new Candidates(linker, site).all(), (callee) =>
    waysToCall(linker, callee, args, call),
  );
}
