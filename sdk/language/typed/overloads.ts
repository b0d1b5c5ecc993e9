/** Chooses among overloads. Where a type that cannot be known would decide, none is chosen. */

import { ParameterFlag } from '../../../core/facts/expr.js';
import type { Argument, CallChoice } from '../../../core/link/calls.js';
import type { Linker } from '../../../core/link/linker.js';
import { Fit } from '../../../core/link/overloads.js';
import {
  pairArguments,
  parametersOf,
  returnOf,
  takesArguments,
  typeOfParameter,
} from '../../../core/link/signatures.js';
import { type Callable, isKnown, type LinkedExpr, sameValue, UNKNOWN, type Value } from '../../../core/link/values.js';
import { TypedTrait } from './names.js';

export interface OverloadedCall {
  readonly callee: Value;
  /** Those of a type come before those that it inherits. */
  readonly overloads: readonly Callable[];
  readonly args: readonly Argument[];
  readonly site: LinkedExpr;
  /** The arguments as one overload takes them, or undefined if it cannot. Core's rules for number and name by default. */
  readonly align?: (callable: Callable, args: readonly Argument[]) => readonly Argument[] | undefined;
  /** Something else may take the call, so even a lone overload must suit the types of the arguments. */
  readonly hasRival?: boolean;
}

interface Candidate {
  readonly callable: Callable;
  readonly args: readonly Argument[];
  readonly rank: number;
  /** For each argument, the type of its parameter and the cost of passing it. */
  readonly types: Value[];
  readonly costs: number[];
}

export function parameterTypes(linker: Linker, callable: Callable): Value[] {
  return parametersOf(callable).map((parameter) => typeOfParameter(linker, callable, parameter));
}

/** Whether two types are written alike, but for the names of type variables. */
export function isAlike(linker: Linker, a: Value, b: Value | undefined, depth = 0): boolean {
  if (!b || a.kind !== b.kind) return false;
  const all = (ours: readonly Value[], theirs: readonly Value[]) =>
    ours.length === theirs.length && ours.every((part, at) => isAlike(linker, part, theirs[at], depth + 1));
  if (depth > 4 || !isKnown(a)) return true;
  if (a.kind === 'variable') return all([linker.concrete(a)], [linker.concrete(b)]);
  if (a.kind === 'type' && b.kind === 'type') return all([a.of], [b.of]);
  if (a.kind === 'instance' && b.kind === 'instance') {
    return a.declaration.members === b.declaration.members && all(a.args, b.args);
  }
  if (a.kind !== 'function' || b.kind !== 'function') return sameValue(a, b);
  const partsOf = (one: Callable) => [returnOf(linker, one), ...parameterTypes(linker, one)];
  return all(a.overloads.flatMap(partsOf), b.overloads.flatMap(partsOf));
}

function weigh(linker: Linker, candidate: Candidate, site: LinkedExpr): boolean {
  const { callable, args, types, costs } = candidate;
  for (const [position, parameter] of pairArguments(callable, args).parameters.entries()) {
    const argument = args[position] as Argument;
    const type = parameter ? typeOfParameter(linker, callable, parameter) : UNKNOWN;
    const isRest = ((parameter?.flags ?? 0) & ParameterFlag.Rest) !== 0;
    const spreadCost = isRest ? Fit.Exact : Fit.No;
    const cost = argument.isSpread ? spreadCost : linker.fit(argument.value(), type, site);
    if (cost === Fit.No) return false;
    types.push(type);
    costs.push(cost);
  }
  return true;
}

/** How much a call leaves to defaults and rest parameters. */
function slackOf({ callable, args }: Candidate): number {
  const parameters = parametersOf(callable);
  return parameters.some(({ flags }) => flags & ParameterFlag.Rest) ? 1000 : parameters.length - args.length;
}

/** Whether `a` overrides or hides `b`. Two extensions of one type, or two functions of one scope, are equals. */
function isNearer(linker: Linker, a: Candidate, b: Candidate): boolean {
  const [ours, theirs] = [a.callable.declaration, b.callable.declaration];
  if (!ours || !theirs || a.rank > b.rank) return false;
  if (ours.scope === theirs.scope) return ours.file === theirs.file && ours.slot === theirs.slot;
  const [holder, other] = [ours.supertypes[0], theirs.supertypes[0]];
  const areExtensions = ours.traits & theirs.traits & TypedTrait.Extension && holder && other;
  return !areExtensions || !sameValue(linker.evaluate(holder), linker.evaluate(other));
}

/** Whether `a` wins over `b` whatever the unknown types are. */
function beats(linker: Linker, a: Candidate, b: Candidate, site: LinkedExpr): boolean {
  let isBetter = false;
  for (const [position, type] of a.types.entries()) {
    const other = b.types[position] as Value;
    if (isAlike(linker, type, other)) continue;
    const [ours, theirs] = [a.costs[position] as number, b.costs[position] as number];
    if (ours >= Fit.Unsure || ours > theirs || (theirs >= Fit.Unsure && ours > Fit.Exact)) return false;
    const isNarrower = () => linker.fit(type, other, site) < Fit.Unsure && linker.fit(other, type, site) >= Fit.Unsure;
    if (ours === theirs && !isNarrower()) return false;
    isBetter = true;
  }
  return isBetter || slackOf(a) < slackOf(b) || (slackOf(a) === slackOf(b) && isNearer(linker, a, b));
}

/** Whether the call gives the same type, and hands the same types to its lambdas, whichever of the two runs. */
function agree(linker: Linker, a: Candidate, b: Candidate): boolean {
  const seenAt = ({ types }: Candidate, position: number): Value[] => {
    const type = types[position] as Value;
    return type.kind === 'function' ? type.overloads.flatMap((one) => parameterTypes(linker, one)) : [type];
  };
  const takesItsType = (argument: Argument) => ['function', 'shape'].includes(argument.value().kind);
  const seen = (one: Candidate) => [
    returnOf(linker, one.callable),
    ...a.args.flatMap((argument, position) => (takesItsType(argument) ? seenAt(one, position) : [])),
  ];
  const theirs = seen(b);
  return seen(a).every((type, position) => isAlike(linker, type, theirs[position]));
}

/** What a call runs, or undefined if no overload takes its arguments. */
export function decideOverload(linker: Linker, call: OverloadedCall): CallChoice | undefined {
  const { callee, overloads, site, hasRival } = call;
  const { align = (callable, args) => (takesArguments(callable, args) ? args : undefined) } = call;
  const aligned = overloads.flatMap((callable, rank): Candidate[] => {
    const args = align(callable, call.args);
    return args ? [{ callable, args, rank, types: [], costs: [] }] : [];
  });
  const chosen = ({ callable, args }: Candidate): CallChoice => ({ callee, callable, args });
  if (aligned.length === 1 && !hasRival) return chosen(aligned[0] as Candidate);

  const fitting = aligned.filter((candidate) => weigh(linker, candidate, site));
  const isBeaten = (one: Candidate) => fitting.some((other) => other !== one && beats(linker, other, one, site));
  const unbeaten = fitting.filter((one) => !isBeaten(one));
  const first = unbeaten.find(({ callable }) => !callable.declaration?.file.isPrelude) ?? unbeaten[0];
  if (!first) return hasRival || aligned.length === 0 ? undefined : undecided(linker, call, aligned);
  if (unbeaten.length === 1 || first.callable.declaration?.file.isPrelude) return chosen(first);
  const isTyped = unbeaten.every((other) => agree(linker, first, other));
  return isTyped ? { ...chosen(first), isAmbiguous: true } : { callee, args: call.args, isAmbiguous: true };
}

/** No overload seems to suit the types, as when a conversion applies. That matters only if they are different methods. */
function undecided(linker: Linker, { callee, args }: OverloadedCall, aligned: readonly Candidate[]): CallChoice {
  const [first, ...others] = aligned as [Candidate, ...Candidate[]];
  const types = parameterTypes(linker, first.callable);
  const isOverridden = (other: Candidate) =>
    isNearer(linker, first, other) &&
    parameterTypes(linker, other.callable).every((t, at) => isAlike(linker, t, types[at]));
  return others.every(isOverridden)
    ? { callee, callable: first.callable, args: first.args }
    : { callee, args, isAmbiguous: true };
}
