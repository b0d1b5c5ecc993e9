/** A type's supertypes, in the order that members are searched. */
import { Trait } from '../facts/declaration.js';
import { bindingsOf } from './generics.js';
import type { Linker } from './linker.js';
import { substitute } from './substitution.js';
import { type Instance, type LinkedDeclaration, sameType, UNKNOWN, type Value } from './values.js';

const MAX_ANCESTORS = 100;

export function directSupertypes(linker: Linker, declaration: LinkedDeclaration): readonly Value[] {
  // Each part of a partial or reopened type may list supertypes.
  const listed = linker
    .lookup(declaration.scope, declaration.name)
    .filter((part) => part.form === 'type' && sameType(part, declaration))
    .flatMap((part) => part.supertypes.map((supertype) => linker.evaluate(supertype)))
    .flatMap((supertype) => (supertype.kind === 'intersection' ? supertype.parts : [supertype]));
  return declaration.file.policy.supertypes?.(declaration, listed, linker) ?? listed;
}

function isSame(a: Value, b: Value): boolean {
  return a.kind === 'instance' && b.kind === 'instance' ? sameType(a.declaration, b.declaration) : a === b;
}

function breadthFirst(linker: Linker, declaration: LinkedDeclaration): Value[] {
  const found = [...directSupertypes(linker, declaration)];
  for (const ancestor of found) {
    if (ancestor.kind !== 'instance' || found.length > MAX_ANCESTORS) continue;
    const bindings = bindingsOf(linker, ancestor);
    for (const next of directSupertypes(linker, ancestor.declaration)) {
      if (!found.some((known) => isSame(known, next))) found.push(substitute(next, bindings));
    }
  }
  return found;
}

function orderAncestors(linker: Linker, declaration: LinkedDeclaration): readonly Value[] {
  const order = declaration.file.policy.memberOrder;
  if (order === 'breadthFirst') return breadthFirst(linker, declaration);
  const found = directSupertypes(linker, declaration)
    .flatMap((supertype) => (supertype.kind === 'instance' ? lineageOf(linker, supertype) : [supertype]))
    .filter((ancestor, index, all) => all.findLastIndex((other) => isSame(ancestor, other)) === index)
    .slice(0, MAX_ANCESTORS);
  if (order !== 'classesFirst') return found;
  const isInterface = (value: Value) => value.kind === 'instance' && (value.declaration.traits & Trait.Interface) !== 0;
  return [...found.filter((value) => !isInterface(value)), ...found.filter(isInterface)];
}

/** The supertypes of a declaration, in terms of its own type parameters. */
export function ancestorsOf(linker: Linker, declaration: LinkedDeclaration): readonly Value[] {
  return linker.memo(declaration, 'ancestors', () => orderAncestors(linker, declaration), [UNKNOWN]);
}

export function lineageOf(linker: Linker, instance: Instance): readonly Value[] {
  const ancestors = ancestorsOf(linker, instance.declaration);
  if (ancestors.length === 0) return [instance];
  const bindings = bindingsOf(linker, instance);
  return [instance, ...ancestors.map((ancestor) => substitute(ancestor, bindings))];
}

export function upcast(linker: Linker, value: Value, type: LinkedDeclaration): Instance | undefined {
  const concrete = linker.concrete(value);
  if (concrete.kind === 'union' || concrete.kind === 'intersection') {
    return concrete.parts.map((part) => upcast(linker, part, type)).find(Boolean);
  }
  if (concrete.kind !== 'instance') return undefined;
  if (sameType(concrete.declaration, type)) return concrete;
  return lineageOf(linker, concrete).find(
    (ancestor): ancestor is Instance => ancestor.kind === 'instance' && sameType(ancestor.declaration, type),
  );
}
