/** The `overrides` edges of methods and properties, found by the language's own member lookup. */

import { CONSTRUCTOR, Trait } from '../../../core/facts/declaration.js';
import { directSupertypes } from '../../../core/link/lineage.js';
import type { Linker } from '../../../core/link/linker.js';
import type { ImpliedLink } from '../../../core/link/policy.js';
import { type Callable, isKnown, type LinkedDeclaration, NO_BINDINGS, type Value } from '../../../core/link/values.js';
import { TypedTrait } from './names.js';
import { isAlike, parameterTypes } from './overloads.js';

export interface OverrideRules {
  /** The types whose members those of `holder` may replace. Its direct supertypes by default. */
  supertypesOf?(holder: Value): readonly Value[];
  /** Whether a method replaces an inherited namesake. Any, by default. */
  replaces?(own: Callable, inherited: Callable): boolean;
  /** The space that finds methods. */
  readonly space?: number;
}

/** Whether two methods may have the same parameters. A type variable or an unknown type may be anything. */
export function haveSameParameters(linker: Linker, own: Callable, inherited: Callable): boolean {
  const [ours, theirs] = [parameterTypes(linker, own), parameterTypes(linker, inherited)];
  const isOpen = (type: Value) => type.kind === 'variable' || !isKnown(type);
  const mayBeSame = (a: Value, b: Value) => {
    if (isOpen(a) || isOpen(b)) return true;
    if (a.kind === 'instance' && b.kind === 'instance') return a.declaration.members === b.declaration.members;
    return a.kind === 'function' ? b.kind === a.kind : isAlike(linker, a, b);
  };
  return ours.length === theirs.length && ours.every((type, at) => mayBeSame(type, theirs[at] as Value));
}

export function overrideLinks(linker: Linker, member: LinkedDeclaration, rules: OverrideRules = {}): ImpliedLink[] {
  const [site] = member.supertypes;
  const isMember = member.form === 'function' || member.form === 'variable';
  if (!site || !isMember || member.name === CONSTRUCTOR || member.traits & Trait.Private) return [];
  const holder = linker.concrete(linker.evaluate(site));
  const listed = () => (holder.kind === 'instance' ? directSupertypes(linker, holder.declaration) : []);
  const own = { signature: member.type, declaration: member, bindings: NO_BINDINGS, receiver: undefined };
  const targets = (rules.supertypesOf?.(holder) ?? listed()).map((supertype) => {
    const found = linker.member(supertype, member.name, site, rules.space);
    if (found.origin || found.kind !== 'function') return found.origin;
    return found.overloads.find((inherited) => rules.replaces?.(own, inherited) ?? true)?.declaration;
  });
  return [...new Set(targets)].flatMap((to) =>
    to && to !== member && !(to.traits & TypedTrait.Extension) ? [{ from: member, to, relation: 'overrides' }] : [],
  );
}
