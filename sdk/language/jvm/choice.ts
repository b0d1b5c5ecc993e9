/** Picks among the things that a name may stand for, where a language tries them in turn: Kotlin and C#. */

import { Trait } from '../../../core/facts/declaration.js';
import { ParameterFlag } from '../../../core/facts/expr.js';
import type { Argument, CallChoice } from '../../../core/link/calls.js';
import { applyArguments } from '../../../core/link/generics.js';
import type { Linker } from '../../../core/link/linker.js';
import { Fit, mayYieldTo } from '../../../core/link/overloads.js';
import {
  parametersOf,
  receiverParameter,
  takesArguments,
  typeOfParameter,
  typeParametersOf,
} from '../../../core/link/signatures.js';
import {
  type Callable,
  isKnown,
  type LinkedExpr,
  MISSING,
  operand,
  UNKNOWN,
  type Value,
} from '../../../core/link/values.js';
import { argumentOf, isApplicable } from './calls.js';
import { isCertain } from './lookup.js';

/** Keeps the first guess, but unknown wins over any guess, as the name may then be the repository's own. */
function betterGuess(known: Value, value: Value): Value {
  return value.kind === 'missing' || (known.kind !== 'missing' && value.kind !== 'unknown') ? known : value;
}

/** The first candidate that is declared somewhere, or else the best guess. */
export function firstCandidate(candidates: Iterable<Value>): Value {
  let guess = MISSING;
  for (const value of candidates) {
    if (isCertain(value)) return value;
    guess = betterGuess(guess, value);
  }
  return guess;
}

/** The `select` operation that a call names its callee with, under any type arguments. */
export function selectionOf(call: LinkedExpr): LinkedExpr | undefined {
  const written = operand(call);
  const site = written.op === 'apply' ? operand(written) : written;
  return site.op === 'select' ? site : undefined;
}

/** Written type arguments rule out the overloads that take another number of them. */
function withTypeArguments(linker: Linker, callee: Value, call: LinkedExpr): Value {
  const written = operand(call);
  if (written.op !== 'apply') return callee;
  const args = written.args.slice(1).map((arg) => linker.evaluate(arg));
  if (callee.kind !== 'function') return applyArguments(linker, callee, args);
  const overloads = callee.overloads.filter((one) => typeParametersOf(one).length === args.length);
  return applyArguments(linker, overloads.length > 0 ? { ...callee, overloads } : callee, args);
}

/** A function type has no names and no defaults. Its receiver may be passed first, or be left to the surroundings. */
function takesAsValue(callable: Callable, args: readonly Argument[]): boolean {
  const hasReceiver = (parametersOf(callable)[0]?.flags ?? 0) & ParameterFlag.Receiver;
  const takes = (given: readonly Argument[]) => takesArguments(callable, given);
  return (
    !args.some(({ name }) => name) && (takes(args) || (hasReceiver !== 0 && takes([argumentOf(UNKNOWN), ...args])))
  );
}

function succeeds(linker: Linker, choice: CallChoice, call: LinkedExpr): boolean {
  const { callee, callable, constructed, args } = choice;
  if (callee.kind === 'function' && !callable?.declaration) return !callable || takesAsValue(callable, args);
  const written = operand(call);
  const isOfOtherArity =
    written.op === 'apply' && callable && typeParametersOf(callable).length !== written.args.length - 1;
  if (isOfOtherArity && isOwnFunction(choice)) return false;
  if (callable) return isApplicable(linker, choice, call);
  if (constructed?.kind !== 'instance') return callee.kind === 'external' && !callee.origin && !callee.isGuess;
  return args.length === (constructed.declaration.traits & Trait.Interface ? 1 : 0);
}

/** Whether a function of the repository was chosen, for a receiver or an argument that may not suit it. */
function isDoubtful(linker: Linker, choice: CallChoice, call: LinkedExpr): boolean {
  const { callable, isAmbiguous } = choice;
  if (!callable || isAmbiguous || !isOwnFunction(choice)) return false;
  const self = receiverParameter(callable);
  const fit = self ? linker.fit(callable.receiver ?? UNKNOWN, typeOfParameter(linker, callable, self), call) : 0;
  return fit >= Fit.Unsure || !isApplicable(linker, choice, call, Fit.Unsure);
}

function isOwnFunction({ callable, constructed }: CallChoice): boolean {
  return callable?.declaration?.file.isPrelude === false && !constructed;
}

/** Picks the first candidate that takes the arguments. It is ambiguous if its fit is unsure and a later may fit. */
export function chooseAmong(
  linker: Linker,
  call: LinkedExpr,
  candidates: Iterable<Value>,
  waysToCall: (callee: Value) => Iterable<CallChoice>,
): CallChoice[] {
  let guess = MISSING;
  let mayBeForeign = false;
  let misfit: CallChoice | undefined;
  let doubtful: CallChoice | undefined;
  for (const candidate of candidates) {
    if (!isCertain(candidate)) {
      guess = betterGuess(guess, candidate);
      mayBeForeign ||= candidate.kind === 'external';
      continue;
    }
    for (const choice of waysToCall(withTypeArguments(linker, candidate, call))) {
      if (succeeds(linker, choice, call)) {
        if (!doubtful && !isDoubtful(linker, choice, call)) return [choice];
        if (doubtful && isOwnFunction(choice) && mayYieldTo(linker, doubtful, choice, call))
          return [{ ...doubtful, isAmbiguous: true, rivals: [choice.callable as Callable] }];
        doubtful ??= choice;
      }
      const isCallable = choice.callable || choice.constructed || !isKnown(candidate) || candidate.kind === 'external';
      if (isCallable) misfit ??= choice;
    }
  }
  if (doubtful) return [doubtful];
  // A function that cannot take the arguments is the target only if no dependency may hold a better one.
  if (misfit && !(isOwnFunction(misfit) && mayBeForeign)) return [misfit];
  return [...waysToCall(withTypeArguments(linker, guess, call))].slice(0, 1);
}
