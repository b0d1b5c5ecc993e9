/** Finds the inherited method that a method replaces. */

import { CONSTRUCTOR, Trait } from '../facts/declaration.js';
import { Space } from '../facts/expr.js';
import { bindingsOf } from './generics.js';
import { ancestorsOf } from './lineage.js';
import type { Linker } from './linker.js';
import { MANY_OVERLOADS, methodsWith } from './overload-index.js';
import type { ImpliedLink } from './policy.js';
import { parametersOf, typeOfParameter } from './signatures.js';
import {
  type Bindings,
  isKnown,
  type LinkedDeclaration,
  NO_BINDINGS,
  sameType,
  sameValue,
  type Value,
} from './values.js';

function parameterTypes(linker: Linker, method: LinkedDeclaration, bindings: Bindings): Value[] {
  const callable = { signature: method.type, declaration: method, bindings, receiver: undefined };
  return parametersOf(callable).map((parameter) => typeOfParameter(linker, callable, parameter));
}

function mayBeSame(a: Value, b: Value | undefined): boolean {
  if (!b || !isKnown(a) || !isKnown(b) || a.kind === 'variable' || b.kind === 'variable') return true;
  return a.kind === 'instance' && b.kind === 'instance' ? sameType(a.declaration, b.declaration) : sameValue(a, b);
}

/** The `overrides` edges of a member of `owner`: to the nearest such method along each line of supertypes. */
export function overriddenBy(linker: Linker, method: LinkedDeclaration, owner: LinkedDeclaration): ImpliedLink[] {
  const { constructorName = CONSTRUCTOR, overloads } = method.file.policy;
  if (method.form !== 'function' || method.name === constructorName || method.traits & Trait.Private) return [];
  const links: ImpliedLink[] = [];
  const reached: Value[] = [];
  for (const ancestor of ancestorsOf(linker, owner)) {
    if (ancestor.kind !== 'instance' || reached.some((nearer) => linker.upcast(nearer, ancestor.declaration))) continue;
    const hasSameParameters = (other: LinkedDeclaration) => {
      const own = parameterTypes(linker, method, NO_BINDINGS);
      const inherited = parameterTypes(linker, other, bindingsOf(linker, ancestor));
      return own.length === inherited.length && own.every((type, position) => mayBeSame(type, inherited[position]));
    };
    const found = linker.lookup(ancestor.declaration.members, method.name);
    const isCrowded = found.length >= MANY_OVERLOADS && overloads !== 'first';
    const to = (isCrowded ? methodsWith(linker, found, parameterTypes(linker, method, NO_BINDINGS)) : found)
      .filter(({ form, space, traits }) => form === 'function' && space & Space.Value && !(traits & Trait.Private))
      .find((other) => overloads === 'first' || hasSameParameters(other));
    if (!to) continue;
    links.push({ from: method, to, relation: 'overrides' });
    reached.push(ancestor);
  }
  return links;
}
