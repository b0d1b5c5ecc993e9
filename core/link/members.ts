/** Finds a name in a scope, in a type and its supertypes, or in the first of several places. */

import { Trait } from '../facts/declaration.js';
import { bindingsOf } from './generics.js';
import { starsFor } from './lenders.js';
import { lineageOf } from './lineage.js';
import type { Linker } from './linker.js';
import type { MemberQuery } from './policy.js';
import { substitute, withSelf } from './substitution.js';
import {
  BUILTIN,
  type Callable,
  type External,
  external,
  type Instance,
  isFound,
  isGuess,
  type LinkedDeclaration,
  type LinkedExpr,
  MISSING,
  NO_BINDINGS,
  UNKNOWN,
  unionOf,
  type Value,
} from './values.js';

/** Combines lookups in several places. A place outside the repository seems to have any name, so it is only a guess. */
class Search {
  private guess: Value = MISSING;

  /** Whether `value` settles the search. */
  settles(value: Value): boolean {
    if (isFound(value) && !isGuess(value)) return true;
    if (value.kind === 'unknown' || (value.kind !== 'missing' && this.guess.kind === 'missing')) this.guess = value;
    return false;
  }

  get result(): Value {
    return this.guess;
  }
}

function externalMember(owner: External, { name, site }: MemberQuery): External {
  const path = owner.path ? owner.path + (site.file.policy.pathSeparator ?? '.') + name : name;
  return { ...external(owner), path, isOpaque: owner.isOpaque, isGuess: true, isInherited: owner.isInherited };
}

function declarationsIn(linker: Linker, scope: string, { name, space, site }: MemberQuery) {
  let found = linker.lookup(scope, name);
  if (found.length === 0) return found;
  if (found.some((declaration) => !(declaration.space & space))) found = found.filter((d) => d.space & space);
  return (found.length > 0 && site.file.policy.visible?.(found, site, linker)) || found;
}

function valueIn(linker: Linker, found: readonly LinkedDeclaration[], query: MemberQuery): Value {
  const value = linker.valueFrom(found, query.space);
  // An imported name is certain, although the lookup behind the import was a guess.
  return value.kind === 'external' && value.isGuess ? { ...value, isGuess: false } : value;
}

/** Searches the scopes, and then all that their `*` aliases lend them. */
function scopeMember(linker: Linker, keys: readonly string[], query: MemberQuery, visited?: Set<string>): Value {
  for (const key of keys) {
    let found = declarationsIn(linker, key, query);
    if (visited) found = found.filter(({ traits }) => !(traits & Trait.Private));
    if (found.length > 0) return valueIn(linker, found, query);
  }
  const [key = ''] = keys;
  const { language, policy } = query.site.file;
  if (visited || !policy.lendsAlike || keys.length > 1) return starMember(linker, keys, query, visited);
  if (linker.lookup(key, '*').length === 0) return MISSING;
  return linker.memo(key, `${language} ${query.space} ${query.name}`, () => starMember(linker, keys, query), UNKNOWN);
}

/** Finds a name through the scopes' `*` aliases. Those often form cycles, so it keeps a visited set. */
function starMember(linker: Linker, keys: readonly string[], query: MemberQuery, visited?: Set<string>): Value {
  const search = new Search();
  let seen = visited;
  for (const key of keys) {
    for (const star of starsFor(linker, key, query)) {
      if (!(star.space & query.space) || (visited && star.traits & Trait.Private)) continue;
      seen ??= new Set(keys);
      const lent = lentMember(linker, linker.evaluate(star.type), query, seen);
      if (search.settles(lent)) return lent;
    }
  }
  return search.result;
}

function lentMember(linker: Linker, lender: Value, query: MemberQuery, visited: Set<string>): Value {
  if (lender.kind !== 'scope') return memberOf(linker, { ...query, receiver: lender });
  const fresh = lender.keys.filter((key) => !visited.has(key));
  for (const key of fresh) visited.add(key);
  const next = () => scopeMember(linker, fresh, query, visited);
  const { member } = query.site.file.policy;
  return member && fresh.length > 0 ? member({ ...query, receiver: lender }, linker, next) : next();
}

/** Where a static and an instance member share a name, the kind of receiver decides. */
function matchingSide(found: readonly LinkedDeclaration[], isStatic: boolean): readonly LinkedDeclaration[] {
  if (found.length < 2) return found;
  const matching = found.filter(({ traits }) => ((traits & Trait.Static) !== 0) === isStatic);
  return matching.length > 0 ? matching : found;
}

/** `self` is what the member's `Self` means; `skip` leaves out the first types of the lineage. */
function typeMember(linker: Linker, type: Instance, self: Value, query: MemberQuery, skip = 0): Value {
  const isStatic = query.receiver.kind === 'type';
  const merges = type.declaration.file.policy.inheritsOverloads;
  const search = new Search();
  const overloads: Callable[] = [];
  // Most members are the type's own, so the lineage is worked out only when needed.
  let lineage: readonly Value[] | undefined = skip > 0 ? lineageOf(linker, type) : undefined;
  for (let position = skip; position < (lineage?.length ?? 1); position++) {
    const owner = lineage?.[position] ?? type;
    if (owner.kind === 'instance') {
      const found = declarationsIn(linker, owner.declaration.members, query);
      if (found.length > 0) {
        const bindings = withSelf(bindingsOf(linker, owner), self);
        const side = merges ? found : matchingSide(found, isStatic);
        const value = linker.valueFrom(side, query.space, bindings, isStatic ? undefined : self);
        if (merges && value.kind === 'function' && !value.origin) overloads.push(...value.overloads);
        else if (overloads.length === 0) return value;
      } else if (owner.declaration.traits & Trait.Open) search.settles(UNKNOWN);
      else if (owner.declaration.file.isPrelude) search.settles(undeclaredMember(linker, owner.declaration, query));
    } else if (overloads.length === 0) {
      const value = memberOf(linker, { ...query, receiver: owner });
      if (search.settles(value)) return value;
    }
    lineage ??= lineageOf(linker, type);
  }
  if (overloads.length > 0) return { kind: 'function', overloads };
  const { result } = search;
  const isFromDependency = result.kind === 'external' && !result.isStandard && !type.declaration.file.isPrelude;
  return isFromDependency ? { ...result, isInherited: true } : result;
}

/** A prelude lists only the members that matter for types, unless it marks the type as complete. */
function undeclaredMember(linker: Linker, type: LinkedDeclaration, query: MemberQuery): Value {
  if (type.traits & Trait.Complete) return MISSING;
  const name = type.file.policy.externalName?.(type, linker);
  return name ? externalMember(external(name), query) : BUILTIN;
}

function firstMember(linker: Linker, places: Iterable<Value>, query: MemberQuery): Value {
  const search = new Search();
  for (const receiver of places) {
    const value = memberOf(linker, { ...query, receiver });
    if (search.settles(value)) return value;
  }
  return search.result;
}

/** The member of the type behind `self`, which may be a bounded variable or a literal. */
function memberThrough(linker: Linker, self: Value, query: MemberQuery, skip = 0): Value {
  const type = linker.concrete(self);
  if (type.kind === 'instance') return typeMember(linker, type, self.kind === 'variable' ? self : type, query, skip);
  if (skip > 0) return UNKNOWN;
  if (type.kind === 'unknown' && (self.kind === 'literal' || self.kind === 'tuple')) return BUILTIN;
  return memberOf(linker, { ...query, receiver: type });
}

function defaultMember(linker: Linker, query: MemberQuery): Value {
  const { receiver } = query;
  switch (receiver.kind) {
    case 'scope':
      return scopeMember(linker, receiver.keys, query);
    case 'instance':
    case 'variable':
    case 'literal':
    case 'tuple':
      return memberThrough(linker, receiver, query);
    case 'type':
      return memberThrough(linker, receiver.of, query);
    case 'super':
      return memberThrough(linker, receiver.self.kind === 'type' ? receiver.self.of : receiver.self, query, 1);
    case 'external':
      return externalMember(receiver, query);
    case 'intersection':
      return firstMember(linker, receiver.parts, query);
    case 'shape': {
      const field = receiver.expr.args.findLast(({ name }) => name === query.name);
      return field ? substitute(linker.evaluate(field), receiver.bindings) : MISSING;
    }
    case 'function': {
      const members = receiver.overloads[0]?.declaration?.members;
      const found = members ? declarationsIn(linker, members, query) : [];
      return found.length > 0 ? linker.valueFrom(found, query.space, NO_BINDINGS) : BUILTIN;
    }
    default:
      return UNKNOWN;
  }
}

export function memberOf(linker: Linker, query: MemberQuery): Value {
  const { receiver, site } = query;
  if (receiver.kind === 'union') {
    return unionOf(receiver.parts.map((option) => memberOf(linker, { ...query, receiver: option })));
  }
  const { member } = site.file.policy;
  return member ? member(query, linker, () => defaultMember(linker, query)) : defaultMember(linker, query);
}

/** Evaluates an `x.name`. Places are evaluated lazily, so a name found nearby asks nothing of those further out. */
export function nameIn(linker: Linker, site: LinkedExpr, space: number): Value {
  const search = new Search();
  for (const place of site.args) {
    const value = memberOf(linker, { receiver: linker.evaluate(place), name: site.name, space, site });
    if (search.settles(value)) return value;
  }
  return search.result;
}
