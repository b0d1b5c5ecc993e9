/** Decides which of the declarations that share a name a file means, and where a prototype is defined. */

import {
  type LinkedDeclaration,
  type LinkedExpr,
  type LinkedFile,
  type Linker,
  operand,
  Space,
  type Value,
} from 'spangraph/language';
import { fileNameOf, folderOf, sharedDepth } from 'spangraph/plugin';
import {
  CTrait,
  definitionsScope,
  GLOBAL_SCOPE,
  INCLUDES_SCOPE,
  isSourceFile,
  targetBits,
  UNDER_OPTION,
} from '../model.js';
import { ALL_TARGETS, preferredTarget } from '../targets.js';
import { haveSameParameters } from './conversions.js';
import { bestBy, isPublicTo, placementOf, reachOf, suitsArchitecture } from './includes.js';
import { isStandardName } from './standard.js';

type Declarations = readonly LinkedDeclaration[];

const STAND_IN = /(?:^|[-_])(?:no|stubs?|dummy|fallback|generic|mock|fake)[-_.]/;

export function isPrototype({ traits }: LinkedDeclaration): boolean {
  return (traits & CTrait.Prototype) !== 0;
}

function isNamespaceKey(key: string): boolean {
  return key === GLOBAL_SCOPE || key.startsWith(`${GLOBAL_SCOPE}::`);
}

function targetsOf(declaration: LinkedDeclaration, linker: Linker): number {
  const conditional = targetBits.fromTraits(declaration.traits);
  return conditional & placementOf(declaration.file.path, linker).targets || conditional;
}

/** The targets that the code at a site is built for. */
export function targetsAt(site: LinkedExpr, linker: Linker): number {
  let named = site;
  while (named.op === 'call' || named.op === 'apply' || named.op === 'tentative') named = operand(named);
  const conditional = named.op === 'name' ? targetBits.fromSpace(named.flags) : ALL_TARGETS;
  return conditional & placementOf(site.file.path, linker).targets || conditional;
}

/** How well a declaration suits a build of `from` for `targets`, most weighty first. */
function platformScores(declaration: LinkedDeclaration, from: LinkedFile, targets: number, linker: Linker): number[] {
  const own = targetsOf(declaration, linker);
  const suits = suitsArchitecture(placementOf(declaration.file.path, linker), placementOf(from.path, linker));
  return [Number((own & preferredTarget(targets)) !== 0), Number((own & targets) !== 0), Number(suits)];
}

/** The twin that `from` is linked with, or nothing if the repository does not show which. */
function chooseDefinition(twins: Declarations, from: LinkedFile, targets: number, linker: Linker) {
  if (twins.length < 2) return twins[0];
  const fitting = bestBy(twins, (twin) => [
    Number(twin.file === from),
    ...platformScores(twin, from, targets, linker),
    Number(!(twin.traits & CTrait.Secondary)),
  ]);
  if (fitting.every(({ file }) => file === fitting[0]?.file)) return fitting[0];
  linker.markInferred();
  const [best, ...rivals] = bestBy(fitting, (twin) => {
    const { path } = twin.file;
    const own = targetsOf(twin, linker);
    const isTailored = own === preferredTarget(targets) || placementOf(path, linker).architecture !== '';
    const isStandIn = STAND_IN.test(fileNameOf(path));
    return [
      sharedDepth(path, from.path),
      Number(!isStandIn),
      Number(isTailored),
      Number(!/(?:^|\/)(?:tests?|tools|examples?)\//.test(path)),
    ];
  });
  return rivals.every(({ file }) => file === best?.file) ? best : undefined;
}

/** The key of the scope that holds the members of a class or a namespace. */
export function membersKeyOf(owner: Value): string | undefined {
  if (owner.kind === 'type') return membersKeyOf(owner.of);
  return owner.kind === 'instance' ? owner.declaration.members : owner.kind === 'scope' ? owner.keys[0] : undefined;
}

/** What is defined as `Owner::name`, where `Owner` is the class or namespace with this key. */
export function definedOutside(key: string, name: string, linker: Linker): Declarations {
  const at = key.lastIndexOf('::');
  if (at < 0) return [];
  const ownerName = key.slice(at + 2).replace(/<.*/s, '');
  return linker.lookup(definitionsScope(ownerName), name).filter((definition) => {
    const owner = definition.form === 'type' ? definition.type : definition.supertypes[0];
    return owner !== undefined && membersKeyOf(linker.evaluate(owner)) === key;
  });
}

function definitionsOf(prototype: LinkedDeclaration, linker: Linker): Declarations {
  const { scope, name, form, file, tag } = prototype;
  const isDefinition = (other: LinkedDeclaration) =>
    other.form === form && !(other.traits & (CTrait.Prototype | CTrait.Macro)) && !other.file.isPrelude;
  const alike = [...linker.lookup(scope, name), ...definedOutside(scope, name, linker)].filter(isDefinition);
  const linkable = alike.filter((other) => {
    const isOutOfLine = other.scope !== scope;
    return (
      isOutOfLine || other.file === file || (other.traits & CTrait.Internal) === (prototype.traits & CTrait.Internal)
    );
  });
  const exact = linkable.filter((other) => !tag || !other.tag || other.tag === tag);
  return exact.length > 0 ? exact : linkable.filter((other) => haveSameParameters(prototype, other, linker));
}

/** The definition behind a declaration, if the repository has one. */
export function definitionFor(declaration: LinkedDeclaration, from: LinkedFile, targets: number, linker: Linker) {
  if (!isPrototype(declaration) || declaration.file.isPrelude) return declaration;
  const twins = linker.memo(declaration, 'c definitions', () => definitionsOf(declaration, linker), []);
  const buildable = twins.filter((twin) => {
    const isOutOfReach = twin.traits & CTrait.Internal && twin.file !== from && isSourceFile(twin.file.path);
    return !isOutOfReach && targetsOf(twin, linker) & targets;
  });
  return chooseDefinition(buildable, from, targets, linker);
}

/** A using-declaration adds the functions that it names to those declared beside it. */
function withUsedFunctions(found: Declarations, linker: Linker): Declarations {
  if (!found.some(({ form }) => form === 'function') || !found.some(({ form }) => form === 'alias')) return found;
  const own = found.filter(({ form }) => form === 'function');
  const used = found.flatMap(({ form, type }) => {
    const value = form === 'alias' ? linker.evaluate(type) : undefined;
    return value?.kind === 'function' ? value.overloads.flatMap(({ declaration }) => declaration ?? []) : [];
  });
  return [...own, ...used.filter(({ tag }) => !own.some((one) => one.tag === tag))];
}

/** The declarations that the includes of a site's file bring in, or may. */
function included(found: Declarations, from: LinkedFile, linker: Linker): Declarations {
  const { distances, isPartial } = reachOf(from, linker);
  const seen = found.filter(({ file }) => file.isPrelude || distances.has(file.path));
  const isOverloaded = from.language === 'cpp' && isPartial && seen[0]?.form === 'function';
  // A header may lean on what its includers have included, and so may a source file that includes nothing.
  const standsAlone = isSourceFile(from.path) && linker.lookup(INCLUDES_SCOPE, from.path).length > 0;
  if ((seen.length > 0 && !isOverloaded) || (!isPartial && standsAlone)) return seen;
  if (!isPartial && isStandardName(found[0]?.name ?? '')) return seen;
  const unseen = found.filter((one) => !isSourceFile(one.file.path) && !seen.includes(one));
  const own = placementOf(from.path, linker);
  const likely = bestBy(unseen, ({ file: { path } }) => {
    const placement = placementOf(path, linker);
    const isShared = isPublicTo(path, from.path) || folderOf(path) === folderOf(from.path);
    const isRival = !suitsArchitecture(placement, own);
    return [Number(!isRival && (isShared || placement.architecture !== '')), Number(!isRival)];
  });
  if (seen.length === 0 && likely.length > 0) linker.markInferred();
  return [...seen, ...likely];
}

export function visible(found: Declarations, site: LinkedExpr, linker: Linker): Declarations {
  const first = found[0] as LinkedDeclaration;
  const from = site.file;
  if (first.form === 'namespace' && found.every(({ form }) => form === 'namespace')) return [first];
  const isShared = isNamespaceKey(first.scope);
  if (from.isPrelude) return isShared ? found.filter(({ file }) => file.isPrelude) : found;
  const isLocal = first.file === from && targetBits.fromTraits(first.traits) === ALL_TARGETS;
  const isMember = !isShared && first.scope !== from.path;
  if (found.length === 1 && (isLocal || isMember || first.file.isPrelude)) return found;

  const targets = targetsAt(site, linker);
  let seen = isShared ? included(found, from, linker) : found;
  // What one platform defines for itself, as with `#define close _close`, the others get from the system.
  const wanted = site.flags & UNDER_OPTION ? targets : preferredTarget(targets);

  if (!isMember) seen = seen.filter((one) => targetsOf(one, linker) & wanted);
  if (seen.length === 0) return undeclaredFunction(found, from, wanted, linker);
  // Where a function or a variable shares its name with a type, it hides the type.
  const values = seen.filter(({ form }) => form === 'function' || form === 'variable');
  if (site.flags & Space.Value && values.length > 0 && seen.some(({ form }) => form === 'type')) seen = values;
  if (seen.length === 1) return seen;

  const isOverloaded = from.language === 'cpp' && !seen.some(({ traits }) => traits & CTrait.Macro);
  if (isOverloaded && seen.some(({ form }) => form === 'function')) {
    return withUsedFunctions(distinctOverloads(seen, from, targets, linker), linker);
  }
  // A using-declaration beside what it names adds nothing.
  const named = seen.filter(({ form }) => form !== 'alias');
  if (named.length === 0) return seen;
  return nearest(named, from, targets, linker);
}

/** One of each set of declarations that are the same function: the prototype, since it has the default arguments. */
function distinctOverloads(seen: Declarations, from: LinkedFile, targets: number, linker: Linker): Declarations {
  return seen.filter((one) => {
    const same = seen.filter(({ tag, form }) => tag === one.tag && form === one.form);
    if (same.length === 1 || one.form !== 'function') return true;
    const prototype = same.find(isPrototype);
    if (prototype) return one === prototype;
    // Templates that differ only in their constraints are overloads; others are the branches of an `#if`.
    const scores = (twin: LinkedDeclaration) => [
      ...platformScores(twin, from, targets, linker),
      Number(!(twin.traits & CTrait.Secondary)),
    ];
    return bestBy(same, scores).includes(one);
  });
}

function nearest(seen: Declarations, from: LinkedFile, targets: number, linker: Linker): Declarations {
  const [best, ...rivals] = bestBy(seen, (one) => {
    const [isPreferred = 0, ...platform] = platformScores(one, from, targets, linker);
    const isOwn = one.file === from && !isPrototype(one);
    const distance = isOwn ? 0 : (reachOf(from, linker).distances.get(one.file.path) ?? 1000);
    return [
      isPreferred,
      ...platform,
      Number(isOwn),
      Number(!(one.traits & CTrait.Secondary)),
      // A macro that wraps a function of its own name is a detail of that function.
      Number(!(one.traits & CTrait.Macro)),
      Number(one.form === 'type'),
      Number(one.form === 'type' && !isPrototype(one)),
      -distance,
      Number(placementOf(one.file.path, linker).architecture !== ''),
      sharedDepth(one.file.path, from.path),
    ];
  });
  if (!best) return [];
  const isSettled = isPrototype(best) || rivals.every(({ file }) => file === best.file);
  return isSettled || reachOf(from, linker).distances.has(best.file.path) ? [best] : [];
}

/** C links a call to any external function of that name, even where its prototype comes out of a macro. */
function undeclaredFunction(found: Declarations, from: LinkedFile, targets: number, linker: Linker): Declarations {
  if (from.language !== 'c' || isStandardName(found[0]?.name ?? '')) return [];
  const hidden = CTrait.Internal | CTrait.Prototype;
  const linkable = found.filter(
    (one) => one.form === 'function' && !(one.traits & hidden) && targetsOf(one, linker) & targets,
  );
  // A library's header may be what declares it, and then a namesake in an unrelated program proves nothing.
  const { usesLibraries, isPartial } = reachOf(from, linker);
  const definition = usesLibraries && !isPartial ? undefined : chooseDefinition(linkable, from, targets, linker);
  if (definition) linker.markInferred();
  return definition ? [definition] : [];
}
