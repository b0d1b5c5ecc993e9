/** How well an argument suits a parameter, where all types are classes and nothing is boxed. */

import { ParameterFlag } from '../../../core/facts/expr.js';
import type { Linker } from '../../../core/link/linker.js';
import { Fit } from '../../../core/link/overloads.js';
import { parametersOf, typeOfParameter } from '../../../core/link/signatures.js';
import { type Callable, type External, isKnown, sameValue, type Value } from '../../../core/link/values.js';
import { fitSubtype, isOurs, isUntyped, typeArgumentsClash } from '../jvm/fit.js';
import { TypedTrait } from './names.js';

/** The same type from outside the repository may be spelled with its module or without. */
export function simpleNameOf({ path }: External): string {
  return path.slice(path.lastIndexOf('.') + 1);
}

function has(type: Value, trait: number): boolean {
  return type.kind === 'instance' && (type.declaration.traits & trait) !== 0;
}

function fitFunction(given: Callable, wanted: Callable, linker: Linker): number {
  const [ours, theirs] = [parametersOf(given), parametersOf(wanted)];
  if (ours.some(({ flags }) => flags & (ParameterFlag.Rest | ParameterFlag.Optional))) return Fit.Exact;
  // A function of several parameters may take a tuple apart.
  const only = theirs.length === 1 && theirs[0] ? typeOfParameter(linker, wanted, theirs[0]) : undefined;
  if (ours.length === theirs.length) return Fit.Exact;
  return ours.length > 1 && only && only.kind !== 'instance' ? Fit.Converted : Fit.No;
}

function fitForeign(argument: External, parameter: Value): number {
  if (isUntyped(argument)) return isOurs(parameter) && !argument.isOpaque ? Fit.No : Fit.Unsure;
  if (parameter.kind === 'external') return simpleNameOf(argument) === simpleNameOf(parameter) ? Fit.Exact : Fit.Unsure;
  return isOurs(parameter) || has(parameter, TypedTrait.Final) ? Fit.No : Fit.Unsure;
}

export function fitTyped(given: Value, parameter: Value, linker: Linker): number {
  if (has(parameter, TypedTrait.Top)) return Fit.Generic + 1;
  if (parameter.kind === 'variable') {
    if (sameValue(given, parameter)) return Fit.Exact;
    const bound = linker.concrete(parameter);
    return isKnown(bound) ? fitTyped(given, bound, linker) + 1 : Fit.Generic;
  }
  const argument = linker.concrete(given);
  if (given.kind === 'tuple' && parameter.kind === 'tuple') {
    return given.parts.length === parameter.parts.length ? Fit.Converted : Fit.No;
  }
  if (!isKnown(argument) || !isKnown(parameter)) return Fit.Unsure;
  if (argument.kind === 'nothing') return Fit.Converted;
  if (parameter.kind === 'union' || parameter.kind === 'intersection') {
    const costs = parameter.parts.map((part) => fitTyped(argument, part, linker));
    return parameter.kind === 'union' ? Math.min(...costs) : Math.max(...costs);
  }
  switch (argument.kind) {
    case 'union':
      return Math.max(...argument.parts.map((part) => fitTyped(part, parameter, linker)));
    case 'intersection':
      return Math.min(...argument.parts.map((part) => fitTyped(part, parameter, linker)));
    case 'external':
      return fitForeign(argument, parameter);
    case 'type':
      if (parameter.kind === 'type') return fitTyped(argument.of, parameter.of, linker);
      return parameter.kind === 'external' ? Fit.Unsure : Fit.No;
    case 'function': {
      const wanted = parameter.kind === 'function' ? parameter.overloads[0] : undefined;
      if (!wanted) return parameter.kind === 'external' ? Fit.Unsure : Fit.No;
      return Math.min(...argument.overloads.map((one) => fitFunction(one, wanted, linker)));
    }
    case 'instance': {
      if (parameter.kind !== 'instance' && parameter.kind !== 'external') return Fit.No;
      const cost = fitSubtype(argument, parameter, linker);
      return cost < Fit.No && typeArgumentsClash(argument, parameter, linker, fitTyped) ? Fit.No : cost;
    }
    default:
      return Fit.Unsure;
  }
}
