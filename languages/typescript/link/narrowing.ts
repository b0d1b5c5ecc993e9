/** Evaluates what conditions prove. */
import {
  isKnown,
  type LinkedExpr,
  type Linker,
  NOTHING,
  operand,
  optionsOf,
  sameValue,
  UNKNOWN,
  unionOf,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { Holds, Op } from '../names.js';
import { isPrimitive } from './types.js';

function hasType(value: Value, type: Value, linker: Linker): boolean {
  return optionsOf(type).some((option) =>
    option.kind === 'instance' ? linker.upcast(value, option.declaration) !== undefined : sameValue(value, option),
  );
}

export function narrow(expr: LinkedExpr, linker: Linker): Value {
  const value = linker.evaluate(operand(expr));
  if (expr.flags === Holds.No && value.kind !== 'union') return value;
  const type = linker.evaluate(operand(expr, 1));
  if (type.kind === 'nothing') return value;
  // An unknown type may have any member, so what the value's own type lacks is not missing.
  if (!isKnown(type)) return expr.flags === Holds.Yes ? { kind: 'intersection', parts: [value, UNKNOWN] } : value;
  const kept = optionsOf(value).filter((option) => hasType(option, type, linker) === (expr.flags === Holds.Yes));
  if (kept.length > 0) return unionOf(kept);
  if (expr.flags === Holds.No) return value;
  const keepsMembers = isKnown(value) && value.kind !== 'union' && !isPrimitive(type) && !isPrimitive(value);
  return keepsMembers && type.kind !== 'union'
    ? { kind: 'intersection', parts: [type, withOrigin(value, undefined)] }
    : type;
}

/** The type that a call proves of its first argument, or nothing if the callee is no type predicate. */
export function proven(expr: LinkedExpr, linker: Linker): Value {
  const callable = linker.choose(operand(expr))[0]?.callable;
  const returns = callable?.signature.args[0];
  if (!callable || returns?.op !== Op.Predicate || returns.flags !== 0) return NOTHING;
  const type = linker.substitute(linker.evaluate(operand(returns)), callable.bindings);
  return type.kind === 'variable' ? linker.concrete(type) : type;
}

export function discriminate(expr: LinkedExpr, linker: Linker): Value {
  const value = linker.evaluate(operand(expr));
  if (value.kind !== 'union') return value;
  const labels = optionsOf(linker.evaluate(operand(expr, 1)));
  if (labels.some(({ kind }) => kind !== 'literal')) return value;
  const isLabel = (tag: Value) => labels.some((label) => sameValue(label, tag));
  const kept = value.parts.filter((option) => {
    const tags = optionsOf(linker.member(option, expr.name, expr));
    return expr.flags === Holds.Yes ? tags.some((tag) => tag.kind !== 'literal' || isLabel(tag)) : !tags.every(isLabel);
  });
  return kept.length > 0 ? unionOf(kept) : value;
}
