/** How Rust links. Core evaluates expressions; impls, traits and inference are Rust's own. */

import {
  external,
  type ImpliedLink,
  instanceOf,
  isFound,
  type LinkedDeclaration,
  type Linker,
  type LinkPolicy,
  scopeOf,
  Trait,
  UNKNOWN,
} from 'spangraph/language';
import { HEADER } from '../vocabulary.js';
import { choose, functionOf } from './calls.js';
import { crateNamed, cratesOf, splitManifest } from './cargo.js';
import { externalNameOf, member } from './members.js';
import { crateRootOf } from './module-tree.js';
import { operations } from './operations.js';
import { tracing } from './tracing.js';
import { implItems, traitOfImpl } from './traits.js';

function ownTraitOf(item: LinkedDeclaration, linker: Linker): LinkedDeclaration | undefined {
  const trait = traitOfImpl(item, linker);
  return trait?.kind === 'instance' && !trait.declaration.file.isPrelude ? trait.declaration : undefined;
}

/** A type implements the traits of its impls, wherever they stand; an impl's item overrides the trait's. */
function impliedLinks(from: LinkedDeclaration, linker: Linker): ImpliedLink[] {
  if (from.form === 'type') {
    if (from.traits & Trait.Interface) return [];
    const headers = implItems(instanceOf(from), HEADER, linker);
    const traits = new Set(headers.flatMap(({ declaration }) => ownTraitOf(declaration, linker) ?? []));
    return [...traits].map((to) => ({ from, to, relation: 'implements' }));
  }
  const trait = from.name === HEADER ? undefined : ownTraitOf(from, linker);
  const [to] = trait ? linker.lookup(trait.members, from.name) : [];
  return to ? [{ from, to, relation: 'overrides' }] : [];
}

export const policy: LinkPolicy = {
  splitManifest,
  tracing,
  resolveModule(specifier, { path }, linker) {
    if (specifier === 'crate') {
      const root = crateRootOf(path, linker);
      return scopeOf([root], root);
    }
    const crate = crateNamed(specifier, path, linker);
    if (isFound(crate)) return crate;
    return cratesOf(path, linker) ? UNKNOWN : external({ package: specifier, path: specifier, isStandard: false });
  },
  operations,
  member,
  choose,
  functionOf,
  impliedLinks,
  externalName: externalNameOf,
  pathSeparator: '::',
};
