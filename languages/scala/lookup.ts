/** Finds the members of values, also those that extensions and implicit conversions add. */
import {
  argumentOf,
  BUILTIN,
  capitalized,
  doubted,
  extensionMember,
  Fit,
  isApplicable,
  isCertain,
  isKnown,
  isOurs,
  isPreludeType,
  type LinkedDeclaration,
  type LinkedFile,
  type Linker,
  type MemberQuery,
  MISSING,
  markOpaque,
  packageScope,
  preludeType,
  primitiveOf,
  resultOfChoice,
  Space,
  scopeOf,
  simpleNameOf,
  Trait,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { ABSTRACT_TYPES, APPLY, CONTAINER, CONVERSIONS_FROM, EXTENSIONS, OPAQUE, OPENED } from './names.js';
import { isForeignPackage, javaClassIn, packageMember, packageOf } from './packages.js';

export const STANDARD = packageScope('scala');

/** Java's `int` is Scala's `Int`, and its array Scala's. */
export function asScalaType(linker: Linker, type: Value): Value {
  if (type.kind === 'instance' && isPreludeType(type, 'Array$'))
    return preludeType(linker, STANDARD, 'Array', [...type.args]) ?? type;
  const primitive = primitiveOf(type);
  return (primitive && preludeType(linker, STANDARD, capitalized(primitive))) || type;
}

/** The class that an object is the companion of. */
export function companionClass(linker: Linker, object: Value): Value | undefined {
  const type = object.kind === 'instance' ? linker.evaluate(object.declaration.type) : object;
  return type.kind === 'type' ? type.of : undefined;
}

/** The simple names of a type and its ancestors. */
export function namesOf(linker: Linker, value: Value): string[] {
  const type = linker.concrete(value);
  return (type.kind === 'instance' ? linker.lineage(type) : [type]).flatMap((one) => {
    if (one.kind === 'external') return [simpleNameOf(one)];
    return one.kind === 'instance' ? [one.declaration.name] : [];
  });
}

/** Whether a file imports a dependency's names whole or extends its types, either of which may bring extensions. */
function seesForeignExtensions(linker: Linker, file: LinkedFile): boolean {
  const isForeign = (value: Value): boolean => {
    if (value.kind === 'instance') return linker.lineage(value).some(({ kind }) => kind !== 'instance');
    return value.kind !== 'scope' && value.kind !== 'type';
  };
  const find = () => linker.lookup(OPENED, file.path).some(({ type }) => isForeign(linker.evaluate(type)));
  return linker.memo(file, 'foreign extensions', find, true);
}

function convertedMember(linker: Linker, { receiver, name, site, space }: MemberQuery): Value {
  for (const conversion of namesOf(linker, receiver).flatMap((type) => linker.lookup(CONVERSIONS_FROM, type))) {
    const callee = linker.valueFrom([conversion]);
    const choice = { callee, args: [argumentOf(receiver)], callable: linker.functionOf(callee, site)?.overloads[0] };
    const result = isApplicable(linker, choice, site, Fit.Unsure) ? resultOfChoice(linker, choice, site) : UNKNOWN;
    // A conversion to a trait is there to pass arguments, and often wraps a member of the same name.
    const isWrapper = result.kind === 'instance' && !(result.declaration.traits & Trait.Interface);
    const owners = isWrapper ? linker.lineage(result) : [];
    const declares = (owner: Value) =>
      owner.kind === 'instance' && linker.lookup(owner.declaration.members, name).length > 0;
    if (owners.some(declares)) return linker.member(result, name, site, space);
  }
  return MISSING;
}

/** Implicit scope is not worked out: code that compiles has in reach the extension that suits, most likely the nearest. */
export function addedMember(linker: Linker, query: MemberQuery, mayHaveOwn = false): Value {
  const all = linker.lookup(EXTENSIONS, query.name);
  // An extension of any type, as a type class has, proves nothing about a receiver that may have the member itself.
  const entries = mayHaveOwn ? all.filter(({ type }) => isKnown(linker.concrete(linker.evaluate(type)))) : all;
  const isOwn = ({ file }: LinkedDeclaration) => file === query.site.file;
  const own = extensionMember(linker, entries.filter(isOwn), query);
  if (isCertain(own)) return own;
  const extension = extensionMember(linker, entries, query);
  const added = extension.kind === 'missing' ? convertedMember(linker, query) : extension;
  if (isCertain(added)) linker.markInferred();
  return added.kind === 'missing' && entries.length < all.length ? UNKNOWN : added;
}

/** By convention the `map` or `flatMap` of a dependency's generic type hands on its last type argument. */
function containerMember(linker: Linker, { receiver, name, site, space }: MemberQuery): Value | undefined {
  const held = receiver.kind === 'external' ? receiver.args.at(-1) : undefined;
  const container = held && preludeType(linker, STANDARD, CONTAINER, [held]);
  if (!container || linker.lookup(container.declaration.members, name).length === 0) return undefined;
  linker.markInferred();
  return linker.member(container, name, site, space);
}

/** A member as its receiver sees it, whose class may define the types that the member's class leaves abstract. */
function withTypeMembers(linker: Linker, found: Value, { receiver, site }: MemberQuery): Value {
  const type = linker.concrete(receiver);
  if (type.kind !== 'instance' || type.declaration.file.isPrelude) return found;
  const list = () =>
    linker
      .lineage(type)
      .flatMap((one) => (one.kind === 'instance' ? linker.lookup(one.declaration.members, ABSTRACT_TYPES) : []));
  const bindings = new Map<string, Value>();
  for (const abstract of linker.memo(type.declaration, 'abstract types', list, [])) {
    const defined = linker.member(receiver, abstract.tag, site, Space.Type);
    if (defined.kind === 'type') bindings.set(abstract.type.name, defined.of);
  }
  return bindings.size > 0 ? withOrigin(linker.substitute(found, bindings), found.origin) : found;
}

/** Where an opaque type is defined, the members of the type that it hides win over its extensions. */
function hiddenMember(linker: Linker, { receiver, name, site, space }: MemberQuery): Value | undefined {
  const declaration = receiver.kind === 'instance' ? receiver.declaration : undefined;
  if (!declaration || !(declaration.traits & OPAQUE) || declaration.file !== site.file) return undefined;
  const hidden = linker.evaluate(declaration.type);
  // Sought as a bare name is, it finds no extension.
  const found = linker.member(hidden, name, { ...site, op: 'lookup' }, space);
  return isCertain(found) ? found : undefined;
}

/** A member of something that the receiver's class exports whole. */
function exportedMember(linker: Linker, { receiver, name, space }: MemberQuery): Value | undefined {
  const type = linker.concrete(receiver);
  const owners = type.kind === 'instance' ? linker.lineage(type) : [];
  const lend = (star: LinkedDeclaration) => linker.member(linker.evaluate(star.type), name, star.type, space);
  return owners
    .flatMap((owner) => (owner.kind === 'instance' ? linker.lookup(owner.declaration.members, '*') : []))
    .filter(({ form }) => form === 'alias')
    .map((star) => linker.memo(star, name, () => lend(star), UNKNOWN))
    .find(isCertain);
}

function valueMember(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name, site, space } = query;
  const found = markOpaque(doubted(next(), receiver), receiver);
  if (space === Space.Type) return found;
  if (isCertain(found)) return withTypeMembers(linker, found, query);
  if (receiver.kind === 'type') {
    const isClass = receiver.of.kind === 'instance' && receiver.of.declaration.file.language !== 'scala';
    // A class without a companion has one that the compiler writes.
    return isClass ? (javaClassIn(linker, receiver.of.declaration.members, query) ?? found) : BUILTIN;
  }
  const exported = found.kind === 'unknown' ? exportedMember(linker, query) : undefined;
  if (exported) return exported;
  // The compiler gives a companion the `apply` and the `unapply` of its class.
  const companion = /^(un)?apply$/.test(name) ? companionClass(linker, receiver) : undefined;
  if (companion) return found.kind === 'missing' ? { kind: 'type', of: companion } : found;
  // Extensions add nothing to bare names, nor to what the compiler only tries.
  if (site.op === 'lookup' || name.endsWith('_=') || name.startsWith('unapply')) return found;
  const any = preludeType(linker, STANDARD, 'Any');
  if (any && name === 'asInstanceOf') return linker.member(any, name, site, space);
  const hidden = hiddenMember(linker, query);
  if (hidden) return hidden;
  const added = addedMember(linker, query, found.kind !== 'missing');
  if (added.kind !== 'missing') return added;
  const mayBeForeign =
    found.kind === 'missing' && (!isOurs(linker.concrete(receiver)) || seesForeignExtensions(linker, site.file));
  return containerMember(linker, query) ?? (mayBeForeign ? UNKNOWN : found);
}

export function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name, site, space } = query;
  if (receiver.kind === 'scope') {
    const path = packageOf(receiver.keys);
    return path === undefined ? next() : packageMember(linker, path, query, next());
  }
  if (receiver.kind === 'external' && isForeignPackage(receiver)) {
    const declared = linker.lookup(packageScope(receiver.path), name).filter((one) => one.space & space);
    const found =
      declared.length > 0 ? linker.member(scopeOf([packageScope(receiver.path)]), name, site, space) : MISSING;
    return packageMember(linker, receiver.path, query, found);
  }
  // Core asks a dependency's class on its way up a lineage, where the members further up come before extensions.
  if (receiver.kind === 'external' && receiver.isInherited && !receiver.isGuess && !receiver.made) return next();
  if (receiver.kind === 'tuple' && /^_\d+$/.test(name)) return receiver.parts[Number(name.slice(1)) - 1] ?? UNKNOWN;
  if (name === APPLY && (receiver.kind === 'function' || receiver.kind === 'type')) return receiver;
  const type = asScalaType(linker, receiver);
  return type === receiver ? valueMember(query, linker, next) : linker.member(type, name, site, space);
}
