/** What `isinstance`, type guards and assignments prove about a value. */
import {
  inhabitant,
  intersectionOf,
  isKnown,
  type LinkedExpr,
  type Linker,
  operand,
  optionsOf,
  sameType,
  sameValue,
  UNKNOWN,
  unionOf,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { Op } from '../vocabulary.js';

/** An instance of each class in the second argument of `isinstance`. */
function instancesOf(classes: Value, linker: Linker): Value[] {
  return optionsOf(classes).flatMap((option) =>
    option.kind === 'tuple'
      ? option.parts.flatMap((part) => instancesOf(part, linker))
      : optionsOf(option.kind === 'instance' ? UNKNOWN : inhabitant(linker, option)),
  );
}

function isA(value: Value, type: Value, linker: Linker): boolean {
  const wanted = linker.concrete(type);
  if (wanted.kind === 'instance') return linker.upcast(value, wanted.declaration) !== undefined;
  const concrete = linker.concrete(value);
  const lineage = concrete.kind === 'instance' ? linker.lineage(concrete) : [concrete];
  return wanted.kind === 'external' && lineage.some((ancestor) => sameValue(ancestor, wanted));
}

export function narrowed(expr: LinkedExpr, linker: Linker): Value {
  const options = optionsOf(linker.evaluate(operand(expr)));
  const results = instancesOf(linker.evaluate(operand(expr, 1)), linker).flatMap((type) => {
    if (!isKnown(type)) return options;
    const fitting = options.filter((option) => isA(option, type, linker));
    if (fitting.length > 0) return fitting;
    // A value of one class that turns out to be of an unrelated one is of both.
    const [only] = options;
    const isUnrelated = options.length === 1 && only && isKnown(only) && !isA(type, only, linker);
    return [isUnrelated ? intersectionOf([only, type]) : type];
  });
  return unionOf(results);
}

export function excluded(expr: LinkedExpr, linker: Linker): Value {
  const value = linker.evaluate(operand(expr));
  if (value.kind !== 'union') return value;
  const types = instancesOf(linker.evaluate(operand(expr, 1)), linker);
  return unionOf(value.parts.filter((part) => !types.some((type) => isA(part, type, linker))));
}

export function guarded(expr: LinkedExpr, linker: Linker): Value {
  const call = operand(expr, 1);
  const returns = call.op === 'call' ? linker.choose(call)[0]?.callable?.signature.args[0] : undefined;
  const proven = returns?.op === Op.Guard ? linker.evaluate(operand(returns)) : UNKNOWN;
  return isKnown(proven) && proven.kind !== 'variable' ? proven : linker.evaluate(operand(expr));
}

/** The assigned value is the more exact, but the declared type knows the type arguments that `[]` lacks. */
export function assigned(expr: LinkedExpr, linker: Linker): Value {
  const declared = linker.evaluate(operand(expr));
  const value = linker.evaluate(operand(expr, 1));
  if (!isKnown(declared) || declared.kind === 'nothing') return value;
  const results = optionsOf(value).map((option) => {
    const type = linker.concrete(option);
    if (option.kind === 'type' || option.kind === 'function') return option;
    if (type.kind === 'external' && declared.kind === 'external') return option;
    if (type.kind !== 'instance') return type.kind === 'nothing' && value.kind === 'union' ? type : declared;
    if (option.kind === 'literal' || (!type.declaration.file.isPrelude && type.args.length === 0)) return option;
    const isSameClass = (one: Value) => one.kind === 'instance' && sameType(one.declaration, type.declaration);
    const same = optionsOf(declared).find(isSameClass);
    if (same) return { ...same, made: option.made };
    return type.declaration.file.isPrelude && !type.args.every(isKnown) ? declared : option;
  });
  return withOrigin(unionOf(results), undefined);
}
