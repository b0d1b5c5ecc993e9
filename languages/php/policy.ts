import {
  BUILTIN,
  type ExternalName,
  external,
  isKnown,
  type LinkedDeclaration,
  type Linker,
  type LinkPolicy,
  type MemberQuery,
  MISSING,
  NO_SLOT,
  scopeOf,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { foldersAbove, joinPath } from 'spangraph/plugin';
import { NAMESPACE, NameSpace, OWN_NAMESPACES } from './names.js';
import { operations } from './operations.js';

/** A name that no file declares is missing if its namespace is ours, and else belongs to a dependency or to PHP. */
function undeclared(namespace: string, { name, site }: MemberQuery, linker: Linker): Value {
  if (!namespace) return external({ package: '', path: name, isStandard: true });
  const hasFallback = site.args.length > 1;
  if (hasFallback) return MISSING;
  const path = `${namespace}\\${name}`;
  // `use` may name a whole namespace.
  if (linker.lookup(OWN_NAMESPACES, path).length > 0) return UNKNOWN;
  if (linker.lookup(OWN_NAMESPACES, namespace).length > 0) return MISSING;
  return external({ package: namespace.split('\\', 1)[0] ?? '', path, isStandard: false });
}

/** An assignment to a property that a parent class declares adds to what it may hold, and is no new property. */
function inheritedProperty(value: Value, { receiver, name, site }: MemberQuery, linker: Linker): Value {
  const owner = linker.concrete(receiver);
  for (const base of owner.kind === 'instance' ? linker.lineage(owner).slice(1) : []) {
    if (base.kind !== 'instance' || !linker.lookup(base.declaration.members, name).some(hasSymbol)) continue;
    const inherited = linker.member(base, name, site);
    return isKnown(inherited) && inherited.kind !== 'nothing' ? inherited : { ...value, origin: inherited.origin };
  }
  return value;
}

function hasSymbol({ slot }: LinkedDeclaration): boolean {
  return slot !== NO_SLOT;
}

function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, space } = query;
  // An array's keys are no members, and a string is no class.
  if (receiver.kind === 'literal' || receiver.kind === 'function')
    return receiver.kind === 'literal' ? UNKNOWN : BUILTIN;
  const value = next();
  const key = receiver.kind === 'scope' ? receiver.keys[0] : undefined;
  if (key?.startsWith(NAMESPACE) && value.kind === 'missing')
    return undeclared(key.slice(NAMESPACE.length), query, linker);
  const isAssignedOnly = space === NameSpace.Function && value.origin && !hasSymbol(value.origin);
  return isAssignedOnly ? inheritedProperty(value, query, linker) : value;
}

/** A prelude's class, or a member of one. What stands in the global namespace belongs to no package. */
function externalName({ scope, name, form }: LinkedDeclaration): ExternalName | undefined {
  const owner = scope.slice(NAMESPACE.length).replace('.', '\\');
  if (!owner.includes('\\') || owner.startsWith('\\')) return undefined;
  const path = `${owner}${form === 'type' ? '\\' : '::'}${name}`;
  return { package: owner.split('\\', 1)[0] ?? '', path, isStandard: false };
}

export const policy: LinkPolicy = {
  /** The path in a `require`, from the file's own folder or, without a leading dot, from one above it. */
  resolveModule(specifier, from, linker) {
    const folders = foldersAbove(from.path).slice(0, specifier.startsWith('.') ? 1 : undefined);
    const path = folders.map((folder) => joinPath(folder, specifier)).find((one) => linker.hasFile(one));
    return path ? scopeOf([path], path) : UNKNOWN;
  },
  operations,
  member,
  externalName,
  memberOrder: 'classesFirst',
  inheritsConstructors: true,
  callName: '__invoke',
  overloads: 'first',
  pathSeparator: '::',
  // Surplus arguments are legal, and `func_get_args` reads them.
  checksArity: ({ signature }, args) => args.length <= signature.flags,
};
