/** Chooses among overloads by the number and the types of the arguments. */

import { Trait } from '../facts/declaration.js';
import { ParameterFlag } from '../facts/expr.js';
import type { Argument, CallChoice } from './calls.js';
import type { Linker } from './linker.js';
import { MANY_OVERLOADS, overloadsTaking } from './overload-index.js';
import { pairArguments, parametersOf, receiverParameter, takesArguments, typeOfParameter } from './signatures.js';
import {
  type Callable,
  type FunctionValue,
  type Instance,
  isKnown,
  type LinkedExpr,
  type LinkedFile,
  sameType,
  sameValue,
  UNKNOWN,
  type Value,
} from './values.js';

/** The cost of passing an argument. A subtype costs its distance from the parameter's type. */
export const Fit = { Exact: 0, Converted: 20, Generic: 30, Unsure: 100, No: Number.POSITIVE_INFINITY } as const;
/** Any overload that needs no rest parameter beats one that does. */
const REST_COST = 10_000;

function fitFunction(linker: Linker, argument: FunctionValue, parameter: Value, site: LinkedExpr): number {
  const wanted = linker.functionOf(parameter, site)?.overloads[0];
  if (!wanted) return parameter.kind === 'instance' && !parameter.declaration.file.isPrelude ? Fit.No : Fit.Unsure;
  const count = parametersOf(wanted).length;
  return argument.overloads.some((one) => parametersOf(one).length === count) ? Fit.Exact : Fit.Converted;
}

function fitInstance(linker: Linker, argument: Instance, parameter: Value): number {
  const lineage = linker.lineage(argument);
  const distance = lineage.findIndex((ancestor) =>
    ancestor.kind === 'instance' && parameter.kind === 'instance'
      ? sameType(ancestor.declaration, parameter.declaration)
      : sameValue(ancestor, parameter),
  );
  if (distance >= 0) return Math.min(distance, Fit.Converted - 1);
  const isOurs = parameter.kind === 'instance' && !parameter.declaration.file.isPrelude;
  const hidesSupertypes = (ancestor: Value) => {
    if (ancestor.kind !== 'instance') return !isOurs || ancestor.kind !== 'external';
    const { file, traits } = ancestor.declaration;
    return parameter.kind === 'external' && file.isPrelude && !(traits & Trait.Complete);
  };
  return lineage.some(hidesSupertypes) ? Fit.Unsure : Fit.No;
}

export function fitOf(linker: Linker, argument: Value, parameter: Value, site: LinkedExpr): number {
  if (!isKnown(argument) || !isKnown(parameter)) return Fit.Unsure;
  if (sameValue(argument, parameter) || argument.kind === 'nothing') return Fit.Exact;
  if (argument.kind === 'union' || argument.kind === 'intersection') {
    return Math.min(...argument.parts.map((part) => linker.fit(part, parameter, site)));
  }
  if (parameter.kind === 'union' || parameter.kind === 'intersection') {
    const costs = parameter.parts.map((part) => linker.fit(argument, part, site));
    return parameter.kind === 'union' ? Math.min(...costs) : Math.max(...costs);
  }
  if (parameter.kind === 'variable') {
    const bound = linker.concrete(parameter);
    return isKnown(bound) ? linker.fit(argument, bound, site) + 1 : Fit.Generic;
  }
  if (parameter.kind === 'literal') return argument.kind === 'literal' ? Fit.No : Fit.Unsure;
  if (parameter.kind === 'nothing') return Fit.No;
  const concrete = linker.concrete(argument);
  if (concrete !== argument) return linker.fit(concrete, linker.concrete(parameter), site);
  switch (argument.kind) {
    case 'function':
      return fitFunction(linker, argument, parameter, site);
    case 'instance':
      if (parameter.kind === 'function') return linker.functionOf(argument, site) ? Fit.Converted : Fit.No;
      if (parameter.kind !== 'instance' && parameter.kind !== 'external') return Fit.Unsure;
      return fitInstance(linker, argument, parameter);
    case 'external': {
      const isOurs = parameter.kind === 'instance' && !parameter.declaration.file.isPrelude;
      return isOurs && !argument.isOpaque ? Fit.No : Fit.Unsure;
    }
    case 'shape':
      return parameter.kind === 'function' ? Fit.No : Fit.Unsure;
    default:
      return Fit.Unsure;
  }
}

/** An argument, or the receiver, beside its parameter. */
interface Match {
  readonly type: Value;
  readonly fit: number;
}

interface Candidate {
  readonly callable: Callable;
  /** By argument position, and then the receiver. A spread has none. */
  readonly matches: readonly (Match | undefined)[];
  readonly cost: number;
  readonly isSure: boolean;
}

/** Among equals, the overload that leaves no default to fill wins. */
function overheadOf(callable: Callable, args: readonly Argument[], { policy }: LinkedFile): number {
  const all = parametersOf(callable);
  const hasRest = all.some(({ flags }) => flags & ParameterFlag.Rest);
  const cost = hasRest ? (policy.restCost ?? REST_COST) : (all.length - args.length) / 1000;
  return cost + (policy.handicap?.(callable) ?? 0);
}

function weigh(linker: Linker, callable: Callable, args: readonly Argument[], site: LinkedExpr): Candidate {
  let cost = overheadOf(callable, args, site.file);
  const match = (parameter: LinkedExpr | undefined, argument: Pick<Argument, 'value'> | undefined) => {
    if (!parameter || !argument || cost === Fit.No) return undefined;
    const type = typeOfParameter(linker, callable, parameter);
    const fit = linker.fit(argument.value(), type, site);
    cost += fit;
    return { type, fit };
  };
  const matches = pairArguments(callable, args).parameters.map((parameter, position) =>
    match(parameter, args[position]?.isSpread ? undefined : args[position]),
  );
  const self = site.file.policy.overloads === 'first' ? undefined : receiverParameter(callable);
  if (self) matches.push(match(self, { value: () => callable.receiver ?? UNKNOWN }));
  return { callable, matches, cost, isSure: matches.every((one) => !one || one.fit < Fit.Unsure) };
}

function isSameSymbol({ declaration: a }: Callable, { declaration: b }: Callable): boolean {
  return a?.file === b?.file && a?.slot === b?.slot;
}

/** Whether two parameters have one type, as far as an override or a twin shows it. */
function isAlike(a: Value, b: Value): boolean {
  if (a.kind === 'variable' && b.kind === 'variable') return true;
  if (a.kind === 'function' && b.kind === 'function')
    return a.overloads[0]?.signature.flags === b.overloads[0]?.signature.flags;
  if (a.kind !== 'instance' || b.kind !== 'instance') return sameValue(a, b);
  const isOpen = (type: Value | undefined) => !type || type.kind === 'variable' || !isKnown(type);
  const agrees = (arg: Value, at: number) => isOpen(arg) || isOpen(b.args[at]) || isAlike(arg, b.args[at] as Value);
  return sameType(a.declaration, b.declaration) && a.args.every(agrees);
}

/** The matches of two overloads, where their parameters differ. */
function differences(a: Candidate, b: Candidate): [Match, Match][] {
  return a.matches.flatMap((own, position) => {
    const other = b.matches[position];
    return own && other && !isAlike(own.type, other.type) ? [[own, other]] : [];
  });
}

/** Whether `a` is an override or a twin of `b`, or surely more specific. */
function beats(linker: Linker, a: Candidate, b: Candidate, site: LinkedExpr): boolean {
  if (isSameSymbol(a.callable, b.callable)) return true;
  return differences(a, b).every(
    ([own, other]) => own.fit < Fit.Unsure && linker.fit(own.type, other.type, site) < Fit.Unsure,
  );
}

/** Whether `rival` would be chosen over `best` if the types that are not known suited it. */
function mayWin(linker: Linker, rival: Candidate, best: Candidate, site: LinkedExpr): boolean {
  if (rival.cost === Fit.No || (best.isSure && rival.isSure) || isSameSymbol(rival.callable, best.callable))
    return false;
  const pairs = differences(best, rival);
  const takesAll = (wide: Match, narrow: Match) => linker.fit(narrow.type, wide.type, site) < Fit.Unsure;
  if (pairs.some(([own, other]) => own.fit >= Fit.Unsure && !takesAll(own, other))) return true;
  // `best` applies wherever `rival` does, so `rival` must be the closer fit, and nowhere the worse.
  if (pairs.some(([own, other]) => other.fit < Fit.Unsure && own.fit < other.fit)) return false;
  const isLoose = (own: Match, other: Match) =>
    own.fit >= Fit.Converted || own.type.kind === 'variable' || (own.fit >= 1 && takesAll(own, other));
  const hopes = pairs.filter(([own, other]) => other.fit >= Fit.Unsure && isLoose(own, other));
  return hopes.length > 0 && hopes.reduce((cost, [, other]) => cost - other.fit, rival.cost) < best.cost;
}

/** Whether either of the two may run: an argument may not fit `chosen`, where `fallback` takes another type. */
export function mayYieldTo(linker: Linker, chosen: CallChoice, fallback: CallChoice, site: LinkedExpr): boolean {
  if (!chosen.callable || !fallback.callable || isSameSymbol(chosen.callable, fallback.callable)) return false;
  const own = weigh(linker, chosen.callable, chosen.args, site);
  return differences(own, weigh(linker, fallback.callable, fallback.args, site)).some(([{ fit }]) => fit >= Fit.Unsure);
}

export interface OverloadChoice {
  readonly callable: Callable;
  /** Other overloads fit as well, as far as the arguments are known. */
  readonly isAmbiguous: boolean;
  /** Those others, if the arguments' types were weighed. */
  readonly rivals?: readonly Callable[];
  /** Why no overload takes these arguments by number or name, or ''. */
  readonly problem: string;
}

export function chooseOverload(
  linker: Linker,
  overloads: readonly Callable[],
  args: readonly Argument[],
  site: LinkedExpr,
): OverloadChoice {
  const first = overloads[0] as Callable;
  if (overloads.length === 1 && takesArguments(first, args))
    return { callable: first, isAmbiguous: false, problem: '' };
  if (overloads.length >= MANY_OVERLOADS && site.file.policy.lacksConversions) {
    const likely = overloadsTaking(linker, overloads, args);
    const fits = (one: Callable) => takesArguments(one, args) && weigh(linker, one, args, site).cost < Fit.No;
    if (likely.length < overloads.length && likely.some(fits)) return chooseOverload(linker, likely, args, site);
  }
  const fitting = overloads.filter((callable) => takesArguments(callable, args));
  const isOneSymbol = (callables: readonly Callable[]) =>
    callables.every((one) => isSameSymbol(one, callables[0] ?? one));
  if (fitting.length === 0) {
    return { callable: first, isAmbiguous: !isOneSymbol(overloads), problem: pairArguments(first, args).problem };
  }
  const chosen = (callable: Callable) => ({ callable, isAmbiguous: false, problem: '' });
  if (fitting.length === 1) return chosen(fitting[0] as Callable);

  if (site.file.policy.overloads === 'first') {
    return chosen(fitting.find((one) => weigh(linker, one, args, site).cost < Fit.No) ?? (fitting[0] as Callable));
  }
  const candidates = fitting.map((callable) => weigh(linker, callable, args, site));
  const least = Math.min(...candidates.map(({ cost }) => cost));
  const tied = candidates.filter(({ cost }) => cost === least);
  const best = tied.find((a) => tied.every((b) => a === b || beats(linker, a, b, site)));
  if (least === Fit.No) return { ...chosen(fitting[0] as Callable), isAmbiguous: !isOneSymbol(fitting) };
  const leader = best ?? (tied[0] as Candidate);
  const isRival = (one: Candidate) => (!best && one.cost === least) || mayWin(linker, one, leader, site);
  const rivals = candidates.filter((one) => one !== leader && isRival(one)).map(({ callable }) => callable);
  return { ...chosen(leader.callable), isAmbiguous: rivals.length > 0, rivals };
}
