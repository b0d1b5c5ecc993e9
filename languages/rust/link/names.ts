/** Finds names in modules, in what their globs bring, and in crates. */
import {
  BUILTIN,
  declarationOf,
  type External,
  external,
  isFound,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  type MemberQuery,
  MISSING,
  Space,
  sameType,
  scopeOf,
  Trait,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { anonymousName, Index, PRELUDE, RustTrait, startsUpperCase } from '../vocabulary.js';
import { crateNamed, cratesOf } from './cargo.js';
import { activeTwins } from './cfg.js';
import { crateRootOf, isWithin, parentOf } from './module-tree.js';

function isSure(value: Value): boolean {
  return isFound(value) && !(value.kind === 'external' && value.isGuess);
}

/** What a scope itself declares or imports. `asker` is the scope whose glob asks, which may not see private names. */
function ownMember(key: string, { name, space, site }: MemberQuery, linker: Linker, asker?: string): Value {
  const named = linker.lookup(key, name);
  if (named.length === 0) return MISSING;
  const visible = named.filter(
    (one) => one.space & space && !(asker && one.traits & Trait.Private && !isWithin(asker, key, linker)),
  );
  const twins = activeTwins(visible, site, linker);
  // An import is declared in every space, but holds only in those of its target.
  const item = twins.find(({ form }) => form !== 'alias');
  let outcome = MISSING;
  for (const declaration of item ? [item] : twins) {
    const value = linker.valueFrom([declaration], space);
    if (value.kind === 'external') outcome = { ...value, isGuess: false };
    else if (isFound(value)) return value;
    else if (outcome.kind === 'missing') outcome = value;
  }
  return outcome;
}

function lentMember(key: string, query: MemberQuery, linker: Linker, visited: Set<string>, asker?: string): Value {
  let guess = MISSING;
  for (const glob of activeTwins(linker.lookup(key, '*'), query.site, linker)) {
    if (asker && glob.traits & Trait.Private && !isWithin(asker, key, linker)) continue;
    // What stands for derived types lends their constructors too, but no functions.
    if (!(glob.space & query.space) && !startsUpperCase(query.name)) continue;
    const lender = linker.evaluate(glob.type);
    const lent = lender.kind === 'scope' ? lender.keys[0] : undefined;
    let value: Value;
    if (lent !== undefined) {
      if (visited.has(lent)) continue;
      visited.add(lent);
      value = ownMember(lent, query, linker, key);
      if (value.kind === 'missing') value = lentMember(lent, query, linker, visited, key);
    } else if (lender.kind === 'type' && lender.of.kind === 'instance') {
      value = ownMember(lender.of.declaration.members, query, linker);
    } else {
      value = lender.kind === 'external' ? externalItem(lender, query, linker) : UNKNOWN;
    }
    if (isSure(value)) return value;
    if (guess.kind === 'missing' || value.kind === 'external') guess = value;
  }
  return guess;
}

function macrosOfCrate(root: string, name: string, linker: Linker): LinkedDeclaration[] {
  return linker.lookup(Index.Macros, name).filter(({ file }) => crateRootOf(file.path, linker) === root);
}

export function moduleMember(key: string, query: MemberQuery, linker: Linker): Value {
  const { name, space } = query;
  if (name === 'super') {
    const parent = parentOf(key, linker);
    return parent === undefined ? UNKNOWN : scopeOf([parent], parent.includes('::') ? undefined : parent);
  }
  const own = ownMember(key, query, linker);
  if (isFound(own)) return own;
  if (space & Space.Macro) {
    const exported = macrosOfCrate(key, name, linker).filter(({ traits }) => traits & RustTrait.Exported);
    if (exported.length > 0) return linker.valueFrom(activeTwins(exported, query.site, linker).slice(0, 1), space);
  }
  if (linker.lookup(key, '*').length === 0) return own;
  const lent = lentMember(key, query, linker, new Set([key]));
  return lent.kind === 'missing' ? own : lent;
}

/** Evaluates an `x.name`. */
export function resolveName(site: LinkedExpr, linker: Linker): Value {
  const { name, flags: space, file } = site;
  const query = { receiver: UNKNOWN, name, space, site };
  const keys = site.args.filter(({ op }) => op === 'scope').map((scope) => scope.name);
  const mayBeCrate = (space & Space.Type) !== 0 && !startsUpperCase(name);
  if (space === Space.Type && mayBeCrate) {
    // The paths of globs start with modules, so for those globs are asked last, or each would wait for itself.
    for (const key of keys) {
      const own = key === PRELUDE && !file.isPrelude ? MISSING : ownMember(key, query, linker);
      if (isFound(own)) return own;
    }
  }
  const crate = mayBeCrate && !file.isPrelude ? crateNamed(name, file.path, linker) : MISSING;
  if (isFound(crate)) return crate;

  let guess = MISSING;
  for (const key of keys) {
    const value = moduleMember(key, query, linker);
    // The prelude's modules describe crates, which only a manifest brings into reach.
    if (key === PRELUDE && value.kind === 'scope') continue;
    if (isSure(value)) return value;
    if (guess.kind === 'missing') guess = value;
  }
  if (space !== Space.Type || file.isPrelude) return guess;
  // `extern crate` items are in reach everywhere, and before the 2018 edition imports start at the root.
  const rooted = mayBeCrate ? ownMember(crateRootOf(file.path, linker), query, linker) : MISSING;
  if (isFound(rooted)) return rooted;
  const isUnlisted = mayBeCrate && guess.kind === 'missing' && !cratesOf(file.path, linker);
  return isUnlisted ? external({ package: name, path: name, isStandard: false }) : guess;
}

/** A macro that no path leads to: one in textual scope, or brought by `#[macro_use]`. */
export function macroInReach(site: LinkedExpr, linker: Linker): Value {
  const { name, file } = site;
  const all = linker.lookup(Index.Macros, name);
  if (all.length === 0) return BUILTIN;
  let found = all.filter((macro) => macro.file === file);
  if (found.length === 0) found = macrosOfCrate(crateRootOf(file.path, linker), name, linker);
  for (const crate of found.length > 0 ? [] : (cratesOf(file.path, linker)?.values() ?? [])) {
    if (crate.kind !== 'scope' || !crate.path) continue;
    found.push(...macrosOfCrate(crate.path, name, linker).filter(({ traits }) => traits & RustTrait.Exported));
  }
  const active = activeTwins(found, site, linker);
  if (active.length === 0) return BUILTIN;
  return active.length === 1 ? linker.valueFrom(active, Space.Macro) : UNKNOWN;
}

export function externalMember(owner: External, name: string): External {
  const path = owner.path ? `${owner.path}::${name}` : name;
  return { ...owner, path, isGuess: true, origin: undefined, made: undefined };
}

/** An item of a module outside the repository, as the preludes describe it if they do. */
export function externalItem(owner: External, query: MemberQuery, linker: Linker): Value {
  const segments = owner.path.split('::');
  // Many crates re-export `http` whole.
  const [crate = '', module, inner] = segments.slice(Number(segments[1] === 'http'));
  const isModule = !owner.isOpaque && !/[A-Z(]/.test(owner.path);
  const root = `${PRELUDE}::${owner.isStandard ? 'std' : crate}`;
  // The preludes file an item under its crate or its top module, wherever it is re-exported.
  for (const key of isModule ? [`${root}::${module}::${inner}`, `${root}::${module}`, root] : []) {
    const value = ownMember(key, query, linker);
    if (isFound(value) && value.kind !== 'scope') return value;
  }
  return externalMember(owner, query.name);
}

/** Whether a dependency's traits may give methods to any type in a file. */
export function importsForeignExtensions(path: string, linker: Linker): boolean {
  return linker.lookup(Index.Extensions, path).some(({ type }) => {
    const imported = linker.evaluate(type);
    return imported.kind === 'external' && !imported.isStandard;
  });
}

/** Whether a file can call the methods of a trait. It is enough that any of its modules imports it. */
export function isInReach(trait: LinkedDeclaration, site: LinkedExpr, linker: Linker): boolean {
  const { file } = site;
  if (trait.file === file || trait.file.isPrelude) return true;
  const search = () =>
    linker.lookup(Index.Importers, file.path).some(({ tag: key }) =>
      [trait.name, anonymousName(trait.name)].some((name) => {
        const found = declarationOf(moduleMember(key, { receiver: UNKNOWN, name, space: Space.Type, site }, linker));
        return found !== undefined && sameType(found, trait);
      }),
    );
  return linker.memo(file, `rust reaches ${trait.members}`, search, true);
}
