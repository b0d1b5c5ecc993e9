/** Finds the member that a key, a keyword or a string names. Libraries do that by reflection, so privacy is no bar. */

import { ANY_CASE, Space } from '../facts/expr.js';
import { bindingsOf } from './generics.js';
import type { Linker } from './linker.js';
import {
  hasSymbol,
  type LinkedDeclaration,
  type LinkedExpr,
  NO_BINDINGS,
  NOTHING,
  operand,
  optionsOf,
  type Value,
} from './values.js';

function folded(name: string): string {
  return name.replace(/[-_]/g, '').toLowerCase();
}

/** Where a field and a method share the name, the field wins. */
function declaredIn(scope: string, { name, flags }: LinkedExpr, linker: Linker): LinkedDeclaration[] {
  const spelled =
    flags & ANY_CASE
      ? linker.lookupAll(scope).filter((one) => folded(one.name) === folded(name))
      : linker.lookup(scope, name);
  const found = spelled.filter((one) => one.space & flags && hasSymbol(one));
  const main = found.find(({ form }) => form === 'variable') ?? found[0];
  return found.filter((one) => one.form === main?.form && one.name === main.name);
}

function ownMember(owner: Value, expr: LinkedExpr, linker: Linker): Value | undefined {
  const type = linker.concrete(owner.kind === 'type' ? owner.of : owner);
  for (const holder of type.kind === 'instance' ? linker.lineage(type) : []) {
    if (holder.kind !== 'instance') continue;
    const found = declaredIn(holder.declaration.members, expr, linker);
    if (found.length > 0) return linker.valueFrom(found, expr.flags & Space.Any, bindingsOf(linker, holder));
  }
  const found = owner.kind === 'scope' ? owner.keys.flatMap((key) => declaredIn(key, expr, linker)) : [];
  return found.length > 0 ? linker.valueFrom(found, expr.flags & Space.Any, NO_BINDINGS) : undefined;
}

export function namedMember(expr: LinkedExpr, linker: Linker): Value {
  linker.markInferred();
  const parts = optionsOf(linker.evaluate(operand(expr))).flatMap((owner) => {
    // The policy goes first, as it knows descriptors and the members that a framework adds.
    const usual = linker.member(owner, expr.name, expr, expr.flags & Space.Any);
    if (hasSymbol(usual.origin)) return usual;
    // A member without a symbol makes no edge, but a path such as `author.name` may continue through it.
    const declaration = usual.origin ?? (usual.kind === 'function' ? usual.overloads[0]?.declaration : undefined);
    return ownMember(owner, expr, linker) ?? (declaration && !declaration.file.isPrelude ? usual : []);
  });
  // Members of one type are still different members, which `unionOf` would merge.
  return parts.length > 1 ? { kind: 'union', parts } : (parts[0] ?? NOTHING);
}
