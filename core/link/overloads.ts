/** Chooses among overloads by the number and the types of the arguments. */

import { Trait } from '../facts/declaration.js';
import { ParameterFlag } from '../facts/expr.js';
import type { Argument } from './calls.js';
import type { Linker } from './linker.js';
import { MANY_OVERLOADS, overloadsTaking } from './overload-index.js';
import { pairArguments, parametersOf, takesArguments, typeOfParameter } from './signatures.js';
import {
  type Callable,
  type FunctionValue,
  type Instance,
  isKnown,
  type LinkedExpr,
  sameType,
  sameValue,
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

interface Candidate {
  readonly callable: Callable;
  /** For each argument, the type of its parameter. */
  readonly types: readonly Value[];
  readonly cost: number;
  readonly isSure: boolean;
}

function weigh(linker: Linker, callable: Callable, args: readonly Argument[], site: LinkedExpr): Candidate {
  const { parameters } = pairArguments(callable, args);
  const all = parametersOf(callable);
  const types: Value[] = [];
  // Among equals, the overload that leaves no default to fill wins.
  let cost = all.some(({ flags }) => flags & ParameterFlag.Rest) ? REST_COST : (all.length - args.length) / 100;
  let isSure = true;
  for (const [position, parameter] of parameters.entries()) {
    const argument = args[position];
    if (!parameter || !argument || argument.isSpread || cost === Fit.No) continue;
    const type = typeOfParameter(linker, callable, parameter);
    const fit = linker.fit(argument.value(), type, site);
    types.push(type);
    cost += fit;
    isSure &&= fit < Fit.Unsure;
  }
  return { callable, types, cost, isSure };
}

function isSameSymbol({ declaration: a }: Callable, { declaration: b }: Callable): boolean {
  return a?.file === b?.file && a?.slot === b?.slot;
}

/** Whether `a` is an override or a twin of `b`, or surely more specific. */
function beats(linker: Linker, a: Candidate, b: Candidate, site: LinkedExpr): boolean {
  if (isSameSymbol(a.callable, b.callable)) return true;
  return a.types.every((type, position) => {
    const other = b.types[position];
    if (!other || sameValue(type, other)) return true;
    if (type.kind === 'instance' && other.kind === 'instance' && sameType(type.declaration, other.declaration))
      return true;
    return (
      (type.kind === 'variable' && other.kind === 'variable') ||
      (a.isSure && linker.fit(type, other, site) < Fit.Unsure)
    );
  });
}

export interface OverloadChoice {
  readonly callable: Callable;
  /** Others fit as well, for all that is known of the arguments. */
  readonly isAmbiguous: boolean;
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
  const chosen = (callable: Callable, isAmbiguous = false) => ({ callable, isAmbiguous, problem: '' });
  if (fitting.length === 1) return chosen(fitting[0] as Callable);

  if (site.file.policy.overloads === 'first') {
    return chosen(fitting.find((one) => weigh(linker, one, args, site).cost < Fit.No) ?? (fitting[0] as Callable));
  }
  const candidates = fitting.map((callable) => weigh(linker, callable, args, site));
  const least = Math.min(...candidates.map(({ cost }) => cost));
  const tied = candidates.filter(({ cost }) => cost === least);
  const best = tied.find((a) => tied.every((b) => a === b || beats(linker, a, b, site)));
  if (best && (least < Fit.No || isOneSymbol(fitting))) return chosen(best.callable);
  return chosen((tied[0] as Candidate).callable, true);
}
