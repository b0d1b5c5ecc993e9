import {
  jvmPolicy,
  type Linker,
  type LinkPolicy,
  MANY_OVERLOADS,
  type MemberQuery,
  ownPackageOf,
  UNKNOWN,
  type Value,
} from 'spangraph/language';

/** A visitor's thousand overloads are gathered once for each package that calls them, and not once for each call. */
function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name, space, site } = query;
  const type = receiver.kind === 'type' ? receiver.of : receiver;
  const find = () => jvmPolicy.member(query, linker, next);
  if (type.kind !== 'instance' || type.args.length > 0 || type.declaration.file.isPrelude) return find();
  const owners = linker.lineage(type).flatMap((one) => (one.kind === 'instance' ? one.declaration : []));
  if (!owners.some(({ members }) => linker.lookup(members, name).length >= MANY_OVERLOADS)) return find();
  // What is private is seen only in its own file.
  const viewer = owners.some(({ file }) => file === site.file) ? site.file.path : ownPackageOf(site.file, linker);
  return linker.memo(type.declaration, `${receiver.kind} ${name} ${space} ${viewer}`, find, UNKNOWN);
}

export const policy: LinkPolicy = { ...jvmPolicy, member, lacksConversions: true };
