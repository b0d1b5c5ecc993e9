/** Finds a member in a type, its supertypes and their extensions, or a name at the top level. */
import {
  BUILTIN,
  bindingsOf,
  type Callable,
  CONSTRUCTOR,
  doubted,
  Fit,
  fitTyped,
  hidesMembers,
  isCapitalized,
  isCertain,
  isKnown,
  isOurs,
  isPreludeType,
  type LinkedDeclaration,
  type Linker,
  type MemberQuery,
  MISSING,
  preludeType,
  SELF,
  Space,
  scopeOf,
  simpleNameOf,
  Trait,
  TypedTrait,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { groupBy } from 'spangraph/plugin';
import { isOwnModule, moduleOf, nearest, visible } from './modules.js';
import { CALLED, CONFORMANCES, EXTENSIONS, GLOBAL, UNLISTED } from './names.js';

/** By convention such a static member of a dependency's type is an instance of it. */
const SINGLETON = /^(shared|default|standard|main|current)$/;

function isForeignType(value: Value): boolean {
  return value.kind === 'external' && !value.origin && isCapitalized(simpleNameOf(value)) && /\w$/.test(value.path);
}

function keyOf(type: Value): string {
  if (type.kind === 'external') return simpleNameOf(type);
  return type.kind === 'instance' ? type.declaration.members : '';
}

/** The entries under a name in an index, by the type that they extend. */
function byExtendedType(linker: Linker, index: string, name: string): ReadonlyMap<string, LinkedDeclaration[]> {
  const group = () => groupBy(linker.lookup(index, name), (entry) => keyOf(linker.evaluate(entry.type)));
  return linker.memo(index, name, group, new Map());
}

/** The protocols that extensions add to a type. */
export function addedProtocols(linker: Linker, type: Value): Value[] {
  const name = type.kind === 'instance' ? type.declaration.name : keyOf(type);
  const entries = byExtendedType(linker, CONFORMANCES, name).get(keyOf(type)) ?? [];
  return entries.flatMap(({ supertypes }) => supertypes.map((protocol) => linker.evaluate(protocol)));
}

export function unwrapped(value: Value): Value {
  const isOptional = value.kind === 'instance' && isPreludeType(value, 'Optional');
  return isOptional ? unwrapped(value.args[0] ?? UNKNOWN) : value;
}

/** A type and all that it inherits from or conforms to, also where it is a dependency's. */
export function ancestryOf(linker: Linker, value: Value): readonly Value[] {
  const type = linker.concrete(value);
  if (type.kind === 'intersection') return type.parts.flatMap((part) => ancestryOf(linker, part));
  const lineage = type.kind === 'instance' ? linker.lineage(type) : [type];
  const added = lineage.flatMap((one) => (one.kind === 'external' ? addedProtocols(linker, one) : []));
  return [...lineage, ...added.flatMap((one) => (one.kind === 'instance' ? linker.lineage(one) : []))];
}

/** Whether nothing known of the receiver goes against an extension's `where` clause. */
function meetsConstraints(linker: Linker, entry: LinkedDeclaration, bindings: ReadonlyMap<string, Value>): boolean {
  return entry.supertypes.every((constraint) => {
    const id = [...bindings.keys()].find((key) => key.endsWith(`.${constraint.name}`));
    const given = bindings.get(id ?? '');
    return !given || isOpenType(linker, given) || fitTyped(given, linker.evaluate(constraint), linker) < Fit.No;
  });
}

function isOpenType(linker: Linker, type: Value): boolean {
  return type.kind === 'variable' || ancestryOf(linker, type).some((one) => !isOurs(one));
}

/** A method and a property may share a name, and so may a static member and one of instances. */
function preferred(
  found: readonly LinkedDeclaration[],
  { space, receiver }: MemberQuery,
): readonly LinkedDeclaration[] {
  const isType = receiver.kind === 'type';
  const narrowed = (list: readonly LinkedDeclaration[], test: (one: LinkedDeclaration) => boolean) =>
    list.some(test) ? list.filter(test) : list;
  const side = narrowed(found, ({ traits }) => ((traits & Trait.Static) !== 0) === isType);
  return narrowed(side, ({ form }) => (form === 'function') === (space === CALLED));
}

/** The declarations of a name along an ancestry, nearest first, each with what its type's variables mean. */
function declarationsIn(linker: Linker, ancestry: readonly Value[], self: Value, query: MemberQuery) {
  const { name, space, site } = query;
  const extensions = byExtendedType(linker, EXTENSIONS, name);
  const found = new Map<LinkedDeclaration, ReadonlyMap<string, Value>>();
  for (const type of ancestry) {
    const own = type.kind === 'instance' ? linker.lookup(type.declaration.members, name) : [];
    const entries = (keyOf(type) && extensions.get(keyOf(type))) || [];
    if (own.length + entries.length === 0) continue;
    const bindings = new Map(type.kind === 'instance' ? bindingsOf(linker, type) : []).set(SELF, self);
    const added = entries
      .filter((entry) => meetsConstraints(linker, entry, bindings))
      .flatMap(({ members }) => linker.lookup(members, name));
    // What a type declares itself is in reach wherever its values are.
    const open = own.filter(({ traits, file }) => file === site.file || !(traits & Trait.Private));
    for (const one of [...open, ...visible(added, site.file, linker)])
      if (one.space & space && !found.has(one)) found.set(one, bindings);
  }
  return found;
}

function declaredMember(
  linker: Linker,
  ancestry: readonly Value[],
  self: Value,
  query: MemberQuery,
): Value | undefined {
  const bindings = declarationsIn(linker, ancestry, self, query);
  const found = preferred([...bindings.keys()], query);
  const values = found.map((one) => linker.valueFrom([one], query.space, bindings.get(one)));
  if (found[0]?.form !== 'function') return values[0];
  const overloads = values.flatMap((value): readonly Callable[] =>
    value.kind === 'function' && !value.origin ? value.overloads : [],
  );
  return { kind: 'function', overloads };
}

/** Whether a dependency's type may lead to another that the repository extends with this name. */
function mayBeExtended(linker: Linker, ancestry: readonly Value[], { name, site }: MemberQuery): boolean {
  if (!ancestry.some(hidesMembers)) return false;
  return linker.lookup(EXTENSIONS, name).some((entry) => {
    const type = linker.evaluate(entry.type);
    const isOut = type.kind === 'instance' && (isOurs(type) || type.declaration.traits & TypedTrait.Final);
    return (
      (!isOut || ancestry[0]?.kind === 'external') &&
      visible(linker.lookup(entry.members, name), site.file, linker).length > 0
    );
  });
}

function topLevelName(linker: Linker, query: MemberQuery, module: string | undefined): Value {
  const { name, space, site } = query;
  const all = linker.lookup(GLOBAL, name).filter((one) => one.space & space);
  const found = nearest(
    module ? all.filter(({ file }) => moduleOf(linker, file).name === module) : all,
    site.file,
    linker,
  );
  const [first] = found;
  // Namesakes in several files belong to targets that the folders do not tell apart.
  if (first && first.form !== 'function' && found.some(({ file }) => file !== first.file)) return UNKNOWN;
  if (first) return linker.valueFrom(found, space);
  if (!module && isCapitalized(name) && isOwnModule(linker, name)) return scopeOf([GLOBAL, name]);
  return { ...BUILTIN, path: name };
}

export function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name, site, space } = query;
  if (receiver.kind === 'scope')
    return receiver.keys[0] === GLOBAL ? topLevelName(linker, query, receiver.keys[1]) : next();
  const holder = receiver.kind === 'super' ? receiver.self : receiver;
  const self = withOrigin(holder.kind === 'type' ? holder.of : holder, undefined);
  const ancestry = ancestryOf(linker, self).slice(receiver.kind === 'super' ? 1 : 0);
  if (name === 'Type' || name === 'Protocol') return { kind: 'type', of: receiver };
  if (name === 'init') return { kind: 'type', of: receiver.kind === 'super' ? (ancestry[0] ?? UNKNOWN) : self };
  const inner = unwrapped(self);
  const found = declaredMember(linker, ancestry, self, query);
  if (found || name === CONSTRUCTOR) return found ?? MISSING;
  if (SINGLETON.test(name) && (receiver.kind === 'type' ? !isOurs(self) : isForeignType(receiver))) {
    linker.markInferred();
    return self.kind === 'external' ? { ...self, isGuess: false } : self;
  }
  // An optional chain is not wrapped again, so an optional and what it holds may stand for each other.
  if (inner !== self) return linker.member(inner, name, site, space);
  if (space === Space.Type || !isKnown(linker.concrete(self))) return next();
  const optional =
    /^(map|flatMap)$/.test(name) &&
    ancestry.every((one) => one.kind === 'instance') &&
    preludeType(linker, GLOBAL, 'Optional', [self]);
  if (optional) return linker.member(optional, name, site, space);
  if (mayBeExtended(linker, ancestry, query)) return UNKNOWN;
  const unlisted =
    space === CALLED && site.op === 'member' && declaredMember(linker, ancestry, self, { ...query, name: UNLISTED });
  const guess = unlisted || doubted(next(), receiver);
  // The compiler adds members, as `rawValue` and `allCases`, only for protocols that the ancestry shows.
  return isCertain(guess) || guess.kind !== 'missing' || !ancestry.some(hidesMembers) ? guess : BUILTIN;
}
