/** Questions that link hooks ask about what a value inherits and where a member comes from. */
import { declarationOf } from '../../core/link/link-file.js';
import type { Linker } from '../../core/link/linker.js';
import {
  type Instance,
  isKnown,
  type LinkedExpr,
  operand,
  optionsOf,
  unionOf,
  type Value,
} from '../../core/link/values.js';

/** The type behind a class, an instance or `super`, and then its supertypes. One outside the repository stands alone. */
export function ancestryOf(value: Value, linker: Linker): readonly Value[] {
  if (value.kind === 'type' || value.kind === 'super') {
    return ancestryOf(value.kind === 'type' ? value.of : value.self, linker);
  }
  const type = linker.concrete(value);
  if (type.kind === 'intersection') return type.parts.flatMap((part) => ancestryOf(part, linker));
  return type.kind === 'instance' ? linker.lineage(type) : [type];
}

/** A value as an instance of the prelude's type of this name, with that type's arguments. */
export function asPreludeType(value: Value, name: string, linker: Linker): Instance | undefined {
  return ancestryOf(value, linker).find(
    (one): one is Instance =>
      one.kind === 'instance' && one.declaration.file.isPrelude && one.declaration.name === name,
  );
}

/** Whether a lookup found something that the repository or a prelude declares, rather than a guess or nothing. */
export function isDeclared(member: Value): boolean {
  return member.kind === 'union' && !member.origin
    ? member.parts.some(isDeclared)
    : declarationOf(member) !== undefined;
}

/** An operation that changes each option of its operand, and keeps those that come out known. */
export function eachKnown(
  change: (value: Value, linker: Linker, site: LinkedExpr) => Value,
): (expr: LinkedExpr, linker: Linker) => Value {
  return (expr, linker) => {
    const options = optionsOf(linker.evaluate(operand(expr)));
    return unionOf(options.map((option) => change(option, linker, expr)).filter(isKnown));
  };
}
