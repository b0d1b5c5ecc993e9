/** Member lookup: globals, CommonJS interop, index signatures and what every object has. */
import {
  BUILTIN,
  CALL,
  declarationOf,
  type External,
  external,
  type Instance,
  inhabitant,
  isFound,
  type Linker,
  type MemberQuery,
  mapUnion,
  type ScopeValue,
  SELF,
  Space,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { FUNCTION_MEMBERS, GLOBAL_OBJECTS, isGlobal, OBJECT_MEMBERS } from '../globals.js';
import { EXPORTS_PREFIX, GLOBAL_SCOPE, Member } from '../names.js';
import { declaredByPrelude, undeclaredStatic } from './packages.js';
import { builtin } from './types.js';

const MADE_UP = new Set<string>([CALL, Member.Index, Member.Construct]);

/** What a module assigned to `module.exports`, if it did. */
export function assignedExport(module: ScopeValue, space: number, linker: Linker): Value | undefined {
  const assigned = linker.lookup(module.keys[0] ?? '', Member.Assigned);
  return assigned.length > 0 ? linker.valueFrom(assigned, space) : undefined;
}

export function hasOnlyDeclared({ keys: [key = '', other] }: ScopeValue, linker: Linker): boolean {
  const has = (name: string) => linker.lookup(key, name).length > 0;
  return !other && key.startsWith(EXPORTS_PREFIX) && has(Member.Closed) && !has(Member.Assigned);
}

/** A name that no statement of a module exports. */
function unlistedExport(module: ScopeValue, query: MemberQuery, missing: Value, linker: Linker): Value {
  const { name, space, site } = query;
  const key = module.keys[0] ?? '';
  const isClosed = linker.lookup(key, Member.Closed).length > 0;
  const find = () => {
    const assigned = assignedExport(module, name === 'default' ? space : Space.Any, linker);
    if (name === 'default') return assigned ?? withOrigin(module, undefined);
    const found = assigned ? linker.member(assigned, name, site, space) : missing;
    return found.kind === 'missing' && !isClosed ? UNKNOWN : found;
  };
  // Modules that spread each other's exports form cycles.
  return linker.memo(key, `js export ${space} ${name}`, find, UNKNOWN);
}

function undeclaredGlobal({ name, space }: MemberQuery, missing: Value): Value {
  if (isGlobal(name)) return external({ package: '', path: name, isStandard: true });
  // The platform's types are too many to list.
  return space & Space.Value ? missing : UNKNOWN;
}

/** What the repository adds to the global object, by declaring it or by extending `Window`. */
function addedGlobal(owner: External, { name, space }: MemberQuery, linker: Linker): Value | undefined {
  if (owner.package || !GLOBAL_OBJECTS.has(owner.path) || isGlobal(name)) return undefined;
  const found = [`${GLOBAL_SCOPE}.Window`, GLOBAL_SCOPE]
    .flatMap((scope) => linker.lookup(scope, name))
    .filter((declaration) => declaration.space & space);
  return found.length > 0 ? linker.valueFrom(found, space) : undefined;
}

function absentMember(query: MemberQuery, missing: Value, linker: Linker): Value {
  const { receiver, name, site } = query;
  if (receiver.kind === 'scope') {
    if (receiver.keys[0] === GLOBAL_SCOPE) return undeclaredGlobal(query, missing);
    return receiver.keys[0]?.startsWith(EXPORTS_PREFIX) ? unlistedExport(receiver, query, missing, linker) : missing;
  }
  if (OBJECT_MEMBERS.has(name) || (receiver.kind === 'type' && FUNCTION_MEMBERS.has(name))) return BUILTIN;
  if (MADE_UP.has(name)) return missing;
  if (FUNCTION_MEMBERS.has(name) && linker.functionOf(receiver, site)) return BUILTIN;
  const indexed = linker.member(receiver, Member.Index, site);
  return indexed.kind === 'missing' ? missing : withOrigin(indexed, undefined);
}

/** Properties that any part declares come before what another part's index signature allows. */
function intersectionMember(parts: readonly Value[], query: MemberQuery, linker: Linker): Value | undefined {
  const isRecord = (part: Value) => part.kind === 'shape' && part.expr.args[0]?.name === Member.Index;
  if (!parts.some(isRecord)) return undefined;
  return parts
    .filter((part) => !isRecord(part))
    .map((part) => linker.member(part, query.name, query.site, query.space))
    .find((value) => isFound(value) && (value.kind !== 'external' || value.origin));
}

/** A method that returns `this` gives back the whole intersection, not just the part that declares it. */
function withSelf(value: Value, self: Value): Value {
  if (value.kind !== 'function' || !value.overloads.some(({ signature }) => signature.args[0]?.name === SELF))
    return value;
  const overloads = value.overloads.map((one) => ({ ...one, bindings: new Map(one.bindings).set(SELF, self) }));
  return { ...value, overloads };
}

/** A member of the prelude's `__MappedBy`. It has a new type, and is still a use of the member that it was made from. */
function mappedMember({ args: [source, change] }: Instance, query: MemberQuery, linker: Linker): Value {
  const { name, site, space } = query;
  if (!source || !change) return UNKNOWN;
  return mapUnion(linker.member(source, name, site, space), (found) => {
    if (found.kind === 'missing' || (found.kind === 'external' && found.isGuess)) return found;
    const origin = found.origin ?? (found.kind === 'function' ? declarationOf(found) : undefined);
    return withOrigin(linker.call(change, site, [found]), origin);
  });
}

export function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name, site, space } = query;
  if (name === Member.Construct && (receiver.kind === 'type' || receiver.kind === 'external')) {
    return linker.member(builtin('__Constructor', [inhabitant(linker, receiver)], linker), name, site);
  }
  if (receiver.kind === 'instance' && receiver.declaration.name === '__MappedBy') {
    return mappedMember(receiver, query, linker);
  }
  // With interop, a package's default export is the package.
  if (receiver.kind === 'external' && name === 'default') return receiver;
  if (receiver.kind === 'external') {
    return addedGlobal(receiver, query, linker) ?? declaredByPrelude(receiver, name, space, linker) ?? next();
  }
  if (receiver.kind === 'type' && name === Member.Prototype) return receiver.of;
  if (receiver.kind === 'intersection') {
    return withSelf(intersectionMember(receiver.parts, query, linker) ?? next(), receiver);
  }
  const value = next();
  if (value.kind === 'missing') return absentMember(query, value, linker);
  if (receiver.kind === 'function' && value === BUILTIN) {
    const isBuiltIn = name !== Member.Prototype && (FUNCTION_MEMBERS.has(name) || OBJECT_MEMBERS.has(name));
    return isBuiltIn ? value : (undeclaredStatic(receiver, name) ?? UNKNOWN);
  }
  return value;
}
