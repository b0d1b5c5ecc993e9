/** Finds methods, associated items and fields, through impls, traits and `Deref`. */
import {
  type Bindings,
  BUILTIN,
  type ExternalName,
  external,
  type Instance,
  inhabitant,
  isFound,
  isKnown,
  isPreludeType,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  type MemberQuery,
  MISSING,
  operand,
  Space,
  Trait,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { HEADER, Index, Op, PRELUDE, RustTrait, startsUpperCase } from '../vocabulary.js';
import { activeTwins } from './cfg.js';
import { isWithin, parentOf } from './module-tree.js';
import { externalItem, externalMember, importsForeignExtensions, isInReach, moduleMember } from './names.js';
import {
  bindTrait,
  blanketItems,
  boundsOf,
  implementedTrait,
  implItems,
  implsOf,
  isOfTrait,
  type Match,
  normalize,
  project,
  projectStandard,
  traitOfImpl,
} from './traits.js';
import {
  argumentsOfType,
  bindArguments,
  hasUnlistedMethod,
  isNamedType,
  isTrait,
  lastName,
  mayHoldOurs,
  plain,
} from './types.js';

const MAX_DEREFS = 6;
/** The prelude lists only some methods of these traits. */
const LARGE_TRAITS = new Set(['Iterator', 'Read', 'Write', 'BufRead', 'Future', 'Error']);

interface Candidate {
  readonly declaration: LinkedDeclaration;
  readonly bindings: Bindings;
}

/** A lookup of one name. `isMethod` tells `value.name()` from `Type::name`. */
interface Probe extends MemberQuery {
  readonly isMethod: boolean;
}

export function externalNameOf(
  { scope, name, supertypes }: LinkedDeclaration,
  linker: Linker,
): ExternalName | undefined {
  const self = scope.startsWith(`${PRELUDE}::`) || !supertypes[0] ? undefined : linker.evaluate(supertypes[0]);
  const owner = self?.kind === 'instance' ? self.declaration.members : scope;
  const path = `${owner}::${name}`.replaceAll('.', '::').slice(PRELUDE.length + 2);
  const [crate = ''] = path.split('::', 1);
  const isMadeUp = !owner.startsWith(`${PRELUDE}::`) || path.includes('::__');
  return !isMadeUp ? { package: crate, path, isStandard: crate === 'std' } : undefined;
}

function fits({ traits, space }: LinkedDeclaration, probe: Probe): boolean {
  return probe.isMethod ? (traits & RustTrait.Method) !== 0 : (space & probe.space) !== 0;
}

function ofImpl({ declaration, unifier }: Match): Candidate {
  unifier.meetsBounds();
  return { declaration, bindings: unifier.bindings };
}

function ofTrait(trait: Value, self: Value, probe: Probe, linker: Linker): Candidate[] {
  if (trait.kind !== 'instance') return [];
  const found = linker.lookup(trait.declaration.members, probe.name).filter((one) => fits(one, probe));
  return found.map((declaration) => ({ declaration, bindings: bindTrait(trait, self, linker) }));
}

/** What an impl that fits gives for a name: its own item, or else the trait's. */
function throughImpl(impl: Match, type: Value, probe: Probe, linker: Linker): Candidate[] {
  const trait = implementedTrait(impl, linker);
  if (trait.kind !== 'instance') return [];
  const own = blanketItems(type, trait.declaration, probe.name, linker).filter(
    ({ declaration }) => declaration.supertypes[0] === impl.declaration.supertypes[0],
  );
  return own.length > 0 ? own.map(ofImpl) : ofTrait(trait, type, probe, linker);
}

function traitsDeclaring({ name, site }: Probe, linker: Linker): LinkedDeclaration[] {
  return linker.lookup(Index.TraitItems, name).flatMap(({ type }) => {
    const trait = linker.evaluate(type);
    const declaration = trait.kind === 'type' && trait.of.kind === 'instance' ? trait.of.declaration : undefined;
    return declaration && isInReach(declaration, site, linker) ? [declaration] : [];
  });
}

/** An inherent item without `pub` is seen in its own module and below. Elsewhere, a trait's namesake is meant. */
function isVisible({ traits, file }: LinkedDeclaration, site: LinkedExpr, linker: Linker): boolean {
  if (!(traits & (Trait.Private | RustTrait.ForParent))) return true;
  const module = traits & RustTrait.ForParent ? parentOf(file.path, linker) : file.path;
  return module === undefined || isWithin(site.file.path, module.split('::', 1)[0] ?? module, linker);
}

/** The items that a type has itself. Blanket impls whose bounds could not be proven go to `unproven`. */
function candidatesOn(type: Value, probe: Probe, linker: Linker, unproven: Candidate[]): Candidate[] {
  const all = implItems(type, probe.name, linker).filter(({ declaration }) => fits(declaration, probe));
  const items = all.length > 1 ? all.filter(({ declaration }) => isVisible(declaration, probe.site, linker)) : all;
  const inherent = items.filter(({ declaration }) => declaration.supertypes.length < 2);
  // A trait's method of the same name is kept in reserve, for calls whose arguments do not fit the inherent one.
  if (inherent.length > 0) return [...inherent, ...items.filter((item) => !inherent.includes(item))].map(ofImpl);
  if (hasUnlistedMethod(type, probe.name)) return [];
  for (const bound of boundsOf(type, linker) ?? []) {
    const found = ofTrait(bound, type, probe, linker);
    if (found.length > 0) return found.slice(0, 1);
  }
  const met = items.filter(({ unifier }) => unifier.meetsBounds());
  const reachable = met.filter(({ declaration }) => {
    const trait = traitOfImpl(declaration, linker);
    return trait?.kind !== 'instance' || isInReach(trait.declaration, probe.site, linker);
  });
  if (reachable.length > 0) return reachable.map(ofImpl);
  for (const trait of traitsDeclaring(probe, linker)) {
    const [impl] = implsOf(type, trait, linker);
    const found = impl ? throughImpl(impl, type, probe, linker) : [];
    const isBlanket = impl?.declaration.supertypes[0]?.op === 'typeVariable';
    // What the prelude gives to every type, such as `clone`, must not hide what a pointer's target has.
    if (isBlanket && (!impl.unifier.isProven || trait.file.isPrelude)) unproven.push(...found);
    else if (found.length > 0) return found;
  }
  // A trait may come into reach in ways that are not seen, such as through a macro.
  if (type.kind === 'instance' && !type.declaration.file.isPrelude) unproven.push(...met.map(ofImpl));
  return [];
}

function valueOfCandidates(
  all: readonly Candidate[],
  receiver: Value | undefined,
  site: LinkedExpr,
  linker: Linker,
): Value {
  const active = activeTwins(
    all.map(({ declaration }) => declaration),
    site,
    linker,
  );
  const found = all.filter(({ declaration }) => active.includes(declaration));
  const [first] = found;
  if (!first) return MISSING;
  if (first.declaration.form !== 'function') return linker.valueFrom([first.declaration], Space.Value, first.bindings);
  const overloads = found.map((candidate) => ({ ...candidate, signature: candidate.declaration.type, receiver }));
  return { kind: 'function', overloads };
}

export function derefTarget(type: Value, linker: Linker): Value {
  return plain(projectStandard(type, 'ops', 'Deref', 'Target', linker));
}

/** A type, and what it dereferences to, step by step. */
function* derefChain(receiver: Value, linker: Linker): Generator<Value> {
  let type = plain(receiver);
  for (let step = 0; step < MAX_DEREFS && isKnown(type); step++) {
    yield type;
    const target = derefTarget(type, linker);
    // The target of a pointer may be unknown, which is not the same as being no pointer.
    if (!isKnown(target) && isPointer(type, linker)) yield UNKNOWN;
    if (boundsOf(type, linker) && !isPointer(type, linker)) return;
    type = target;
  }
}

function isPointer(type: Value, linker: Linker): boolean {
  const traits =
    boundsOf(type, linker) ?? implItems(type, HEADER, linker).map((impl) => traitOfImpl(impl.declaration, linker));
  return traits.some((trait) => trait?.kind === 'instance' && trait.declaration.name === 'Deref');
}

/** Whether a type of the repository may have methods that no declaration shows. */
function isOpenEnded(type: Value, linker: Linker): boolean {
  const headers = implItems(type, HEADER, linker).map(({ declaration }) => declaration);
  if (headers.some(({ traits }) => traits & Trait.Open)) return true;
  const traits = boundsOf(type, linker) ?? headers.map((header) => traitOfImpl(header, linker));
  return traits.some((trait) => {
    if (trait?.kind !== 'instance')
      return trait?.kind !== 'external' || !(trait.isStandard || trait.package === 'serde');
    const { file, name, traits: flags } = trait.declaration;
    return file.isPrelude ? LARGE_TRAITS.has(name) : (flags & Trait.Open) !== 0;
  });
}

/** The outcome for a name that no declaration gives to `type`. */
function undeclared(type: Value, name: string, linker: Linker): Value {
  if (type.kind === 'external') {
    // A dependency's wrapper may dereference to what it holds.
    const isOpaque = type.isOpaque || (!type.isStandard && isNamedType(type) && type.args.some(mayHoldOurs));
    return { ...externalMember(type, name), isOpaque };
  }
  if (type.kind === 'tuple' || type.kind === 'function') return BUILTIN;
  const bounds = boundsOf(type, linker);
  if (bounds?.length && bounds.every((bound) => bound.kind !== 'instance' || bound.declaration.file.isPrelude)) {
    return { ...BUILTIN, args: [UNKNOWN] };
  }
  if (!bounds && type.kind === 'instance' && type.declaration.file.isPrelude) {
    const owner = externalNameOf(type.declaration, linker);
    return { ...(owner ? externalMember(external(owner), name) : BUILTIN), args: type.args };
  }
  const isWhollyKnown = bounds ? bounds.length > 0 : type.kind === 'instance';
  return isWhollyKnown && !isOpenEnded(type, linker) ? MISSING : UNKNOWN;
}

function extendsForeignTypes(probe: Probe, linker: Linker): boolean {
  const traits = traitsDeclaring(probe, linker).filter(({ file }) => !file.isPrelude);
  return traits.some((trait) =>
    linker.lookup(Index.Implementers, trait.name).some(({ type }) => {
      const self = plain(linker.evaluate(type));
      return self.kind !== 'instance' || self.declaration.file.isPrelude;
    }),
  );
}

function methodOf(probe: Probe, linker: Linker): Value {
  const unproven: Candidate[] = [];
  const types: Value[] = [];
  for (const type of derefChain(probe.receiver, linker)) {
    types.push(type);
    const found = isKnown(type) ? candidatesOn(type, probe, linker, unproven) : [];
    if (found.length > 0) return valueOfCandidates(found, type, probe.site, linker);
  }
  const last = types.at(-1) ?? UNKNOWN;
  // What a dependency returned is of no known type, so an extension trait of ours may apply to it.
  const isUntyped = last.kind === 'external' && !isNamedType(last);
  if (isUntyped && extendsForeignTypes(probe, linker)) return UNKNOWN;
  const [guess] = unproven;
  if (!guess || !isKnown(last) || (last.kind === 'external' && last.isOpaque)) {
    const outcome = undeclared(last, probe.name, linker);
    return outcome.kind === 'missing' && importsForeignExtensions(probe.site.file.path, linker) ? UNKNOWN : outcome;
  }
  if (!guess.declaration.file.isPrelude) linker.markInferred();
  return valueOfCandidates([guess], types[0], probe.site, linker);
}

/** `Trait::name`, whose `Self` the arguments decide. */
function traitItem(trait: Instance, probe: Probe, linker: Linker): Value {
  for (const owner of linker.lineage(trait)) {
    const found = owner.kind === 'instance' ? linker.lookup(owner.declaration.members, probe.name) : [];
    if (found.length > 0) return linker.valueFrom(found.slice(0, 1));
  }
  return MISSING;
}

function associatedItem(type: Value, probe: Probe, linker: Linker): Value {
  const { name, space, site } = probe;
  if (type.kind === 'instance' && startsUpperCase(name)) {
    const variants = linker.lookup(type.declaration.members, name);
    if (variants.length > 0) return linker.valueFrom(activeTwins(variants, site, linker).slice(0, 1));
  }
  if (space === Space.Type) return { kind: 'type', of: project(type, name, undefined, linker) };
  const declared = isTrait(type) ? traitItem(type, probe, linker) : MISSING;
  if (isFound(declared)) return declared;
  const unproven: Candidate[] = [];
  const found = isKnown(type) ? candidatesOn(type, probe, linker, unproven) : [];
  if (found.length + unproven.length === 0) return undeclared(type, name, linker);
  return valueOfCandidates(found.length > 0 ? found : unproven.slice(0, 1), undefined, site, linker);
}

/** A dependency may export a trait under several paths, so its last name stands for it. */
function itemsOfTrait(type: Value, trait: Value, name: string, linker: Linker): Match[] {
  return implItems(type, name, linker).filter(({ declaration }) => {
    const implemented = traitOfImpl(declaration, linker);
    if (trait.kind === 'instance') return isOfTrait(implemented, trait.declaration);
    if (trait.kind !== 'external' || implemented?.kind !== 'external') return implemented?.kind === trait.kind;
    return lastName(trait.path) === lastName(implemented.path);
  });
}

/** What `Trait::name(first)` runs, where a dependency declares the trait and the repository implements it. */
export function foreignTraitMethod(path: LinkedExpr, first: () => Value, linker: Linker): Value | undefined {
  const trait = isPathItem(path) ? linker.evaluate(operand(path)) : UNKNOWN;
  if (trait.kind !== 'external' || !isNamedType(trait)) return undefined;
  const found = itemsOfTrait(plain(first()), trait, path.name, linker).filter(
    ({ declaration }) => declaration.traits & RustTrait.Method,
  );
  return found.length > 0 ? valueOfCandidates(found.map(ofImpl), undefined, path, linker) : undefined;
}

/** What `Trait::name()` runs if it takes no `self`: the impl for the type that is wanted, or that a `Result` holds. */
function wantedItem({ receiver, name, site }: MemberQuery, linker: Linker): Value | undefined {
  const hint = site.args[1];
  if (hint?.op !== Op.Wanted) return undefined;
  const trait = inhabitant(linker, receiver);
  if (!isTrait(trait) && !isNamedType(trait)) return undefined;
  const wanted = plain(linker.evaluate(operand(hint)));
  const isWrapper = isPreludeType(wanted, 'Result') || isPreludeType(wanted, 'Option');
  const self = isWrapper ? (argumentsOfType(wanted)[0] ?? UNKNOWN) : wanted;
  const makesWanted = ({ declaration, unifier }: Match) =>
    declaration.form === 'function' &&
    !(declaration.traits & RustTrait.Method) &&
    unifier.unify(linker.evaluate(operand(declaration.type)), wanted);
  const found = itemsOfTrait(self, trait, name, linker).filter(makesWanted);
  return found.length > 0 ? valueOfCandidates(found.map(ofImpl), undefined, site, linker) : undefined;
}

function isPathItem({ op, args: [owner] }: LinkedExpr): boolean {
  return op === 'member' && owner?.flags === Space.Type && (owner.op === 'name' || owner.op === 'member');
}

/** `<type as trait>::name`. */
export function qualifiedItem(type: Value, trait: Value, name: string, site: LinkedExpr, linker: Linker): Value {
  const probe = { receiver: type, name, space: Space.Value, site, isMethod: false };
  const own = itemsOfTrait(type, trait, name, linker);
  if (own.length > 0) return valueOfCandidates(own.map(ofImpl), undefined, site, linker);
  if (trait.kind !== 'instance') return undeclared(trait, name, linker);
  const [impl] = isKnown(type) && !boundsOf(type, linker) ? implsOf(type, trait.declaration, linker) : [];
  const found = impl ? throughImpl(impl, type, probe, linker) : ofTrait(trait, type, probe, linker);
  // Of a foreign trait, the impl that runs may still be one of ours.
  if (!isKnown(type) && trait.declaration.file.isPrelude) return UNKNOWN;
  return found.length > 0 ? valueOfCandidates(found, undefined, site, linker) : undeclared(trait, name, linker);
}

export function member(query: MemberQuery, linker: Linker): Value {
  const { receiver } = query;
  if (receiver.kind === 'scope') return moduleMember(receiver.keys[0] ?? '', query, linker);
  const wanted = wantedItem(query, linker);
  if (wanted) return wanted;
  if (receiver.kind === 'type')
    return associatedItem(plain(inhabitant(linker, receiver)), { ...query, isMethod: false }, linker);
  if (receiver.kind !== 'external') return methodOf({ ...query, isMethod: true }, linker);
  // An external type and a value of it look alike, so either kind of item may be meant.
  if (!/[A-Z(]/.test(receiver.path) && receiver.path) return externalItem(receiver, query, linker);
  const isMethod = query.site.args[0]?.flags !== Space.Type || !['name', 'member'].includes(query.site.args[0].op);
  const probe = { ...query, isMethod };
  return isMethod ? methodOf(probe, linker) : associatedItem(receiver, { ...probe, space: Space.Value }, linker);
}

export function fieldOf(receiver: Value, site: LinkedExpr, linker: Linker): Value {
  let last = UNKNOWN;
  for (const type of derefChain(receiver, linker)) {
    last = type;
    if (type.kind === 'tuple') return type.parts[Number(site.name)] ?? UNKNOWN;
    if (type.kind !== 'instance') continue;
    const found = activeTwins(linker.lookup(type.declaration.members, site.name), site, linker).slice(0, 1);
    if (found[0]?.form !== 'variable') continue;
    const value = linker.valueFrom(found, Space.Value, bindArguments(type));
    return { ...normalize(value, linker), origin: value.origin };
  }
  if (last.kind === 'external') return { ...BUILTIN, path: '()', isOpaque: mayHoldOurs(last) };
  return last.kind === 'instance' && !last.declaration.file.isPrelude && !isTrait(last) ? MISSING : UNKNOWN;
}
