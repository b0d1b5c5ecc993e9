/** Which impls fit a type, which traits it has, and what their associated types are. */
import {
  type Bindings,
  type Instance,
  instanceOf,
  isKnown,
  isPreludeType,
  type LinkedDeclaration,
  type Linker,
  operand,
  SELF,
  sameType,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { ANY_TYPE, associatedId, HEADER, Index, implScope, TUPLE } from '../vocabulary.js';
import { holding, isNamedType, isTrait, lastName, plain, preludeType } from './types.js';
import { Unifier } from './unifier.js';

/** Blanket impls may lean on each other without end. */
export const MAX_DEPTH = 4;
/** Stands for an associated type until its owner is known: its arguments are the owner, the name and the trait. */
const PROJECTION = '__Projection';
/** Stands for the result of `collect`: its arguments are the collection and the item. */
const COLLECTED = '__Collected';

export interface Match {
  readonly declaration: LinkedDeclaration;
  readonly unifier: Unifier;
}

function scopesOf(type: Value, linker: Linker): readonly string[] {
  if (type.kind === 'tuple') return [implScope(TUPLE)];
  if (type.kind === 'intersection') return type.parts.flatMap((part) => scopesOf(part, linker));
  const path = type.kind === 'external' && isNamedType(type) ? type.path : '';
  const name = type.kind === 'instance' ? type.declaration.name : lastName(path);
  const spell = () => {
    const names = new Set([name]);
    for (const known of names) for (const { tag } of linker.lookup(Index.Spellings, known)) names.add(tag);
    return [...names].map(implScope);
  };
  return name ? linker.memo(name, 'rust spellings', spell, []) : [];
}

function matching(found: readonly LinkedDeclaration[], type: Value, linker: Linker, depth: number): Match[] {
  return found.flatMap((declaration) => {
    const unifier = new Unifier(linker, declaration.typeParameters, depth);
    const [self] = declaration.supertypes;
    return self && unifier.unifySelf(linker.evaluate(self), type) ? [{ declaration, unifier }] : [];
  });
}

/** The items of this name in the impls that name a type. */
export function implItems(type: Value, name: string, linker: Linker, depth = 0): Match[] {
  const found = scopesOf(type, linker).flatMap((scope) => linker.lookup(scope, name));
  return matching(found, type, linker, depth);
}

/** The trait of the impl that a header or an item belongs to. Undefined for an inherent impl. */
export function traitOfImpl({ supertypes }: LinkedDeclaration, linker: Linker): Value | undefined {
  return supertypes[1] && linker.evaluate(supertypes[1]);
}

export function isOfTrait(value: Value | undefined, trait: LinkedDeclaration): boolean {
  return value?.kind === 'instance' && sameType(value.declaration, trait);
}

export function blanketItems(type: Value, trait: LinkedDeclaration, name: string, linker: Linker, depth = 0): Match[] {
  const pick = () =>
    linker.lookup(implScope(ANY_TYPE), name).filter((one) => isOfTrait(traitOfImpl(one, linker), trait));
  const found = linker.memo(trait, `rust blanket ${name}`, pick, []);
  return matching(found, type, linker, depth).filter(({ unifier }) => unifier.meetsBounds());
}

/** The impls of a trait for a type: those that name it, else blanket ones. */
export function implsOf(type: Value, trait: LinkedDeclaration, linker: Linker, depth = 0): Match[] {
  if (depth > MAX_DEPTH) return [];
  const headers = scopesOf(type, linker).flatMap((scope) => {
    const pick = () => linker.lookup(scope, HEADER).filter((one) => isOfTrait(traitOfImpl(one, linker), trait));
    return linker.memo(trait, scope, pick, []);
  });
  const named = matching(headers, type, linker, depth).filter(({ unifier }) => unifier.meetsBounds());
  return named.length > 0 ? named : blanketItems(type, trait, HEADER, linker, depth);
}

export function implementedTrait({ declaration, unifier }: Match, linker: Linker): Value {
  return unifier.resolve(traitOfImpl(declaration, linker) ?? UNKNOWN);
}

function withSupertraits(bound: Value, linker: Linker): readonly Value[] {
  if (bound.kind === 'intersection') return bound.parts.flatMap((part) => withSupertraits(part, linker));
  if (bound.kind === 'instance') return linker.lineage(bound);
  return isKnown(bound) ? [bound] : [];
}

/** The traits that a type parameter, an associated type or a trait object is known by. Undefined for other types. */
export function boundsOf(type: Value, linker: Linker): readonly Value[] | undefined {
  if (type.kind === 'variable') return withSupertraits(linker.evaluate(operand(type.expr)), linker);
  if (type.kind === 'intersection' || isTrait(type)) return withSupertraits(type, linker);
  if (type.kind !== 'instance' || !isPreludeType(type, PROJECTION)) return undefined;
  const [, name, trait] = type.args;
  if (name?.kind !== 'literal' || trait?.kind !== 'instance') return [];
  const parameter = trait.declaration.typeParameters[associatedPosition(trait.declaration, name.text)];
  return parameter ? withSupertraits(linker.evaluate(operand(parameter)), linker) : [];
}

/** A trait as a type has it, with its arguments and associated types. */
export function asTrait(type: Value, trait: LinkedDeclaration, linker: Linker, depth = 0): Instance | undefined {
  if (!isKnown(type)) return undefined;
  const bound = boundsOf(type, linker)?.find((one) => isOfTrait(one, trait));
  const impl = bound ? undefined : implsOf(plain(type), trait, linker, depth)[0];
  const found = bound ?? (impl && implementedTrait(impl, linker));
  return found?.kind === 'instance' ? found : undefined;
}

export function associatedPosition(trait: LinkedDeclaration, name: string): number {
  const id = associatedId(trait.name, name);
  return trait.typeParameters.findIndex((parameter) => parameter.name === id);
}

function deferred(owner: Value, name: string, trait: LinkedDeclaration, linker: Linker): Value {
  const declaration = preludeType(PROJECTION, linker);
  const args: Value[] = [owner, { kind: 'literal', text: name, type: UNKNOWN }, instanceOf(trait)];
  return declaration ? instanceOf(declaration, args) : UNKNOWN;
}

/** An associated type of `owner`, from the trait given or from the first that has one of this name. */
export function project(
  owner: Value,
  name: string,
  trait: LinkedDeclaration | undefined,
  linker: Linker,
  depth = 0,
): Value {
  const bounds = boundsOf(owner, linker);
  const hasName = (one: Value): one is Instance =>
    one.kind === 'instance' && associatedPosition(one.declaration, name) >= 0;
  const found = trait
    ? asTrait(owner, trait, linker, depth)
    : (bounds ?? implItems(owner, HEADER, linker).map((impl) => implementedTrait(impl, linker))).find(hasName);
  const declaration = found?.declaration ?? trait;
  if (!declaration) return UNKNOWN;
  const given = found?.args[associatedPosition(declaration, name)] ?? UNKNOWN;
  return isKnown(given) || !bounds ? given : deferred(owner, name, declaration, linker);
}

/** An associated type of a trait in a module of `std`. */
export function projectStandard(owner: Value, module: string, trait: string, name: string, linker: Linker): Value {
  const declaration = preludeType(trait, linker, module);
  return declaration ? project(owner, name, declaration, linker) : UNKNOWN;
}

/** What the type variables in a trait's own items mean for `self`. */
export function bindTrait({ declaration, args }: Instance, self: Value, linker: Linker): Bindings {
  const bindings = new Map([[SELF, self]]);
  for (const [position, { name }] of declaration.typeParameters.entries()) {
    const given = args[position] ?? UNKNOWN;
    if (isKnown(given)) bindings.set(name, given);
    else if (name.includes('::')) bindings.set(name, deferred(self, lastName(name), declaration, linker));
  }
  return bindings;
}

/** Works out the associated types in a value whose owners have become known. */
export function normalize(value: Value, linker: Linker, depth = 0): Value {
  const inside = (part: Value) => normalize(part, linker, depth);
  if (value.kind === 'tuple' || value.kind === 'intersection') return { ...value, parts: value.parts.map(inside) };
  if (value.kind !== 'instance' || value.args.length === 0) return value;
  const args = value.args.map(inside);
  const [first = UNKNOWN, second = UNKNOWN, third] = args;
  if (isPreludeType(value, COLLECTED)) return holding(first, second);
  if (!isPreludeType(value, PROJECTION)) return { ...value, args };
  const isWellFormed = second.kind === 'literal' && third?.kind === 'instance' && depth <= MAX_DEPTH;
  return isWellFormed ? project(first, second.text, third.declaration, linker, depth + 1) : UNKNOWN;
}
