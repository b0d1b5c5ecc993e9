/** Finds, among very many `*` aliases, those that may lend a name, so that a lookup need not try them all. */
import { Trait } from '../facts/declaration.js';
import { Space } from '../facts/expr.js';
import { keys } from '../facts/keys.js';
import { append } from '../util/collections.js';
import type { Linker } from './linker.js';
import type { LinkPolicy, MemberQuery } from './policy.js';
import type { LinkedDeclaration } from './values.js';

const MIN_INDEXED = 16;

type IsClosed = NonNullable<LinkPolicy['hasOnlyDeclared']>;

/** Positions among the aliases. */
interface Lenders {
  /** Those that may lend any name. */
  readonly open: readonly number[];
  readonly byName: ReadonlyMap<string, readonly number[]>;
}

/** The scopes that an alias leads to and no earlier one did, and whether they are all that it lends. */
function reachOf(linker: Linker, first: LinkedDeclaration, seen: Set<string>, isClosed: IsClosed) {
  const scopes: string[] = [];
  let isOpen = false;
  const stars = [first];
  for (const { type, space, traits } of stars) {
    const lender = linker.evaluate(type);
    if (lender.kind !== 'scope' || space !== Space.Any || traits & Trait.Private) {
      isOpen = true;
      continue;
    }
    isOpen ||= !isClosed(lender, linker);
    for (const key of lender.keys.filter((one) => !seen.has(one))) {
      seen.add(key);
      scopes.push(key);
      for (const star of linker.lookup(key, '*')) stars.push(star);
    }
  }
  return { scopes, isOpen };
}

function lendersOf(linker: Linker, scope: string, isClosed: IsClosed): Lenders {
  const seen = new Set([scope]);
  const reaches = linker.lookup(scope, '*').map((star) => reachOf(linker, star, seen, isClosed));
  // Always try one alias whose names are all known, since a policy may give every module some further names.
  const sample = reaches.findIndex(({ isOpen }) => !isOpen);
  const open = reaches.flatMap(({ isOpen }, position) => (isOpen || position === sample ? position : []));
  const byName = new Map<string, number[]>();
  // Not recorded: each file depends on the name that it asked for, so an edit relinks only the users of that name.
  linker.tracker.unrecorded(() => {
    for (const [position, { scopes }] of reaches.entries())
      for (const key of scopes) for (const { name } of linker.lookupAll(key)) append(byName, name, position);
  });
  return { open, byName };
}

/** The `*` aliases of a scope that are worth trying for a name, in their order. */
export function starsFor(linker: Linker, scope: string, { name, site }: MemberQuery): readonly LinkedDeclaration[] {
  const stars = linker.lookup(scope, '*');
  const { language, policy } = site.file;
  const isClosed = policy.hasOnlyDeclared;
  if (stars.length < MIN_INDEXED || !isClosed) return stars;
  const lenders = linker.sharedMemo(`lenders ${language} ${scope}`, () => lendersOf(linker, scope, isClosed));
  if (!lenders) return stars;
  linker.tracker.ask(keys.declaredAs(name));
  const positions = new Set([...lenders.open, ...(lenders.byName.get(name) ?? [])]);
  return [...positions].sort((a, b) => a - b).map((position) => stars[position] as LinkedDeclaration);
}
