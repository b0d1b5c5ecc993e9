/** How well an argument suits a parameter. */
import {
  bindingsOf,
  Fit,
  fitTyped,
  type Instance,
  isOurs,
  isPreludeType,
  isType,
  functionOf as javaFunctionOf,
  type Linker,
  operand,
  Trait,
  type Value,
} from 'spangraph/language';
import { asScalaType, namesOf } from './lookup.js';
import { CONTAINER, CONVERSIONS_TO, OPAQUE, TERM } from './names.js';

/** In the order of widening. */
const NUMBERS = ['Byte', 'Short', 'Char', 'Int', 'Long', 'Float', 'Double'];
/** An implicit conversion is tried only where no overload fits without one. */
const CONVERSION_COST = Fit.Unsure - 1;

/** The one abstract method of a trait or an interface, which a function literal may implement. */
export function functionOf(instance: Instance, linker: Linker): Value | undefined {
  if (instance.declaration.file.language !== 'scala') return javaFunctionOf(instance, linker);
  const members = isOurs(instance) ? linker.lookupAll(instance.declaration.members) : [];
  const abstract = members.filter(({ traits, form }) => traits & Trait.Abstract && form === 'function');
  return abstract.length === 1 ? linker.valueFrom(abstract, TERM, bindingsOf(linker, instance)) : undefined;
}

/** The prelude does not keep track of which collection each operation gives, so one may pass for another. */
function areDifferentCollections(linker: Linker, a: Value, b: Value): boolean {
  const [ours, theirs] = [namesOf(linker, a), namesOf(linker, b)];
  const isCollection = (names: string[]) => names.includes('IterableOnce');
  return !isOurs(a) && !isOurs(b) && ours[0] !== theirs[0] && isCollection(ours) && isCollection(theirs);
}

function fitDirectly(argument: Value, parameter: Value, linker: Linker): number {
  const [given, wanted] = [asScalaType(linker, argument), asScalaType(linker, parameter)];
  if (isType(wanted, 'java.lang.Object')) return Fit.Generic + 1;
  const cost = fitTyped(given, wanted, linker);
  if (cost < Fit.No) return cost;
  const type = linker.concrete(given);
  const [from = -1, to = -1] = [type, wanted].map((one) => NUMBERS.findIndex((name) => isPreludeType(one, name)));
  if (from >= 0 && to >= 0) return to > from ? Fit.Converted + to - from : Fit.No;
  if (isPreludeType(type, CONTAINER) || isPreludeType(wanted, CONTAINER)) return Fit.Unsure;
  const isTextAsSequence = isType(type, 'java.lang.String') && namesOf(linker, wanted).includes('IterableOnce');
  if (isTextAsSequence && !isOurs(wanted)) return CONVERSION_COST;
  if (areDifferentCollections(linker, type, wanted)) return Fit.Unsure;
  if (type.kind === 'function' && wanted.kind === 'instance' && functionOf(wanted, linker)) return Fit.Converted;
  const extendsFunction = type.kind === 'instance' && linker.lineage(type).some(({ kind }) => kind === 'function');
  return extendsFunction && wanted.kind === 'function' ? Fit.Converted : Fit.No;
}

/** What an opaque type is where it is defined. */
function hiddenBy(type: Value, linker: Linker): Value[] {
  return type.kind === 'instance' && type.declaration.traits & OPAQUE ? [linker.evaluate(type.declaration.type)] : [];
}

export function fit(argument: Value, parameter: Value, linker: Linker): number {
  const cost = fitDirectly(argument, parameter, linker);
  if (cost < Fit.No || parameter.kind !== 'instance') return cost;
  const conversions = linker.lookup(CONVERSIONS_TO, parameter.declaration.name);
  const sources = [...conversions.map(({ type }) => linker.evaluate(operand(type, 1))), ...hiddenBy(parameter, linker)];
  return Math.max(CONVERSION_COST, Math.min(...sources.map((source) => fitDirectly(argument, source, linker))));
}
