/** Finds the specialization of a class template that its arguments select. */
import {
  bindingsOf,
  type Instance,
  instanceOf,
  isKnown,
  type Linker,
  sameType,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { CTrait, specializationsName } from '../model.js';
import { isSameType, pointeeOf } from './conversions.js';

type Verdict = 'yes' | 'no' | 'maybe';

function matchAll(patterns: readonly Value[], args: readonly Value[], bindings: Map<string, Value>): Verdict {
  const verdicts = patterns.map((pattern, position) => match(pattern, args[position] ?? UNKNOWN, bindings));
  return verdicts.includes('no') ? 'no' : verdicts.includes('maybe') ? 'maybe' : 'yes';
}

function match(pattern: Value, argument: Value, bindings: Map<string, Value>): Verdict {
  if (pattern.kind === 'variable') {
    const bound = bindings.get(pattern.id);
    bindings.set(pattern.id, argument);
    return !bound || isSameType(bound, argument) ? 'yes' : 'maybe';
  }
  if (!isKnown(pattern) || !isKnown(argument) || argument.kind === 'variable') return 'maybe';
  if (pattern.kind === 'instance' && argument.kind === 'instance') {
    return sameType(pattern.declaration, argument.declaration) ? matchAll(pattern.args, argument.args, bindings) : 'no';
  }
  const [wanted, given] = [pointeeOf(pattern), pointeeOf(argument)];
  if (wanted && given) return match(wanted, given, bindings);
  if ((pattern.kind === 'literal') !== (argument.kind === 'literal')) return 'maybe';
  return isSameType(pattern, argument) ? 'yes' : 'no';
}

export function isSpecialized({ declaration }: Instance, linker: Linker): boolean {
  const { scope, name, typeParameters } = declaration;
  return typeParameters.length > 0 && linker.lookup(scope, specializationsName(name)).length > 0;
}

/** The class that an instance of a template really is, or UNKNOWN if its arguments do not tell. */
export function specialize(instance: Instance, linker: Linker): Value {
  const { declaration } = instance;
  if (declaration.typeParameters.length === 0 || declaration.file.isPrelude) return instance;
  const specializations = linker.lookup(declaration.scope, specializationsName(declaration.name));
  if (specializations.length === 0) return instance;
  // The arguments are left to deduction guides, or this is the template's name inside itself.
  if (instance.args.length === 0) return declaration.traits & CTrait.Prototype ? UNKNOWN : instance;
  const bound = Array.from(bindingsOf(linker, instance), ([, value]) => value);
  const args = [...bound, ...instance.args.slice(declaration.typeParameters.length)];
  const selected: Instance[] = [];
  let isOpen = false;
  for (const specialization of specializations) {
    const bindings = new Map<string, Value>();
    const patterns = specialization.type.args.slice(1).map((pattern) => linker.evaluate(pattern));
    const verdict = matchAll(patterns, args, bindings);
    isOpen ||= verdict === 'maybe';
    const own = specialization.typeParameters.map(({ name }) => bindings.get(name) ?? UNKNOWN);
    if (verdict === 'yes') selected.push(instanceOf(specialization, own));
  }
  // The one that leaves least open is the most specialized.
  const [best, rival] = selected.sort((a, b) => a.args.length - b.args.length);
  if (best) return rival?.args.length === best.args.length || (isOpen && best.args.length > 0) ? UNKNOWN : best;
  return isOpen || declaration.traits & CTrait.Prototype ? UNKNOWN : instance;
}
