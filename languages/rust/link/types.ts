/** Small questions about values as Rust types. */
import {
  type Bindings,
  type Instance,
  instanceOf,
  isKnown,
  type LinkedDeclaration,
  type Linker,
  sameType,
  Trait,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { PRELUDE } from '../vocabulary.js';

/** A type or trait of the prelude, in its root or in a module of `std`. */
export function preludeType(name: string, linker: Linker, module?: string): LinkedDeclaration | undefined {
  return linker.lookup(module ? `${PRELUDE}::std::${module}` : PRELUDE, name).find(({ form }) => form === 'type');
}

export function isTrait(value: Value): value is Instance & { readonly isTrait?: true } {
  return value.kind === 'instance' && (value.declaration.traits & Trait.Interface) !== 0;
}

/** The type of a literal or a list, or the value itself. */
export function plain(value: Value): Value {
  const isList = value.kind === 'tuple' && isKnown(value.type);
  return value.kind === 'literal' || isList ? value.type : value;
}

export function argumentsOfType(value: Value): readonly Value[] {
  return value.kind === 'instance' || value.kind === 'external' ? value.args : [];
}

/** What an owning pointer or a guard holds, or the value itself. */
export function pointee(value: Value): Value {
  const isPointer =
    value.kind === 'instance' &&
    value.declaration.file.isPrelude &&
    /^(Box|A?[Rr]c|Ref|RefMut|\w+Guard)$/.test(value.declaration.name);
  return isPointer ? (value.args[0] ?? UNKNOWN) : value;
}

const CONTAINER = /^(str|String|Vec|VecDeque|__Slice|\w+Map|\w+Set)$/;
const CONTAINER_METHODS = new Set(
  `len is_empty clear push push_str insert contains contains_key starts_with ends_with find truncate reserve capacity
  extend_from_slice as_ptr as_mut_ptr copy_from_slice sort reverse append`.split(/\s+/),
);

/** The prelude leaves out these inherent methods, which still win over an extension trait's. */
export function hasUnlistedMethod(type: Value, name: string): boolean {
  if (type.kind !== 'instance' || !type.declaration.file.isPrelude) return false;
  return CONTAINER_METHODS.has(name) && CONTAINER.test(type.declaration.name);
}

export function lastName(path: string): string {
  return path.slice(path.lastIndexOf(':') + 1);
}

/** Whether an external value names a type, rather than being the result of a call or a field, whose type is unknown. */
export function isNamedType(value: Value): boolean {
  return value.kind === 'external' && !value.isOpaque && /^[^A-Z(]*[A-Z]\w*$/.test(value.path);
}

/** Whether a value is of a type that the repository may declare, or holds one. */
export function mayHoldOurs(value: Value): boolean {
  const type = plain(value);
  if (type.kind === 'external') return type.isOpaque || type.args.some(mayHoldOurs);
  if (type.kind === 'instance') return !type.declaration.file.isPrelude || type.args.some(mayHoldOurs);
  return type.kind === 'tuple' ? type.parts.some(mayHoldOurs) : type.kind !== 'nothing';
}

export function bindArguments({ declaration, args }: Instance): Bindings {
  return new Map(declaration.typeParameters.map(({ name }, position) => [name, args[position] ?? UNKNOWN]));
}

export function hasHoles(value: Value): boolean {
  const type = plain(value);
  if (type.kind === 'tuple') return type.parts.some(hasHoles);
  if (type.kind !== 'instance') return !isKnown(type) || type.kind === 'nothing' || isUntyped(type);
  return type.args.length < type.declaration.typeParameters.length || type.args.some(hasHoles);
}

function isUntyped(value: Value): boolean {
  return value.kind === 'external' && !isNamedType(value);
}

/** `value`, with what is unknown of its type taken from `other`. */
export function fill(value: Value, other: Value): Value {
  if (!isKnown(other) || other.kind === 'nothing') return value;
  if (!isKnown(value) || value.kind === 'nothing' || (isUntyped(value) && other.kind !== 'external')) return other;
  const [own, given] = [plain(value), plain(other)];
  if (own.kind === 'tuple' && given.kind === 'tuple') {
    return { ...own, parts: own.parts.map((part, position) => fill(part, given.parts[position] ?? UNKNOWN)) };
  }
  if (own.kind !== 'instance' || given.kind !== 'instance' || !sameType(own.declaration, given.declaration)) return own;
  const args = own.declaration.typeParameters.map((_, at) => fill(own.args[at] ?? UNKNOWN, given.args[at] ?? UNKNOWN));
  return instanceOf(own.declaration, args);
}

/** A collection of the prelude that is known to hold `item`, as after `collect` or `push`. */
export function holding(collection: Value, item: Value): Value {
  if (collection.kind !== 'instance' || !collection.declaration.file.isPrelude) return collection;
  const { declaration, args } = collection;
  let contents: readonly Value[] = [item];
  if (declaration.name.endsWith('Map')) contents = item.kind === 'tuple' ? item.parts : [];
  if (declaration.name === 'Result' || declaration.name === 'Option') {
    return instanceOf(declaration, [
      holding(args[0] ?? UNKNOWN, argumentsOfType(item)[0] ?? UNKNOWN),
      ...args.slice(1),
    ]);
  }
  return declaration.name === 'Box' ? collection : fill(collection, instanceOf(declaration, contents));
}
