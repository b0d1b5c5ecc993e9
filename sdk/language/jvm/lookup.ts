/** Finds types and static members through packages and imports. */

import { Trait } from '../../../core/facts/declaration.js';
import { SELF } from '../../../core/facts/expr.js';
import type { Linker } from '../../../core/link/linker.js';
import {
  type Callable,
  external,
  type Instance,
  instanceOf,
  isFound,
  isGuess,
  type LinkedDeclaration,
  type LinkedExpr,
  type LinkedFile,
  MISSING,
  operand,
  UNKNOWN,
  type Value,
} from '../../../core/link/values.js';
import { sharedDepth } from '../../../core/util/paths.js';
import { isCapitalized } from './lowering.js';
import { Names, PACKAGE_MARKER, packageScope } from './names.js';

const STANDARD =
  /^(java|jdk|sun|kotlin|com\.sun|org\.w3c\.dom|org\.xml\.sax|javax\.(crypto|imageio|lang|management|naming|net|script|security|sound|sql|swing|tools|xml))(\.|$)/;
const PACKAGE_PREFIX = packageScope('').length;

export function externalIn(packageName: string, name: string) {
  const path = packageName && name ? `${packageName}.${name}` : packageName || name;
  return external({ package: packageName, path, isStandard: STANDARD.test(packageName) });
}

export function isCertain(value: Value): boolean {
  return isFound(value) && !isGuess(value);
}

/** Of types with one full name, the repository's hides the prelude's, and the nearest module's hides the others. */
export function nearestTwin(found: readonly LinkedDeclaration[], from: LinkedFile): LinkedDeclaration | undefined {
  if (found.length < 2) return found[0];
  const nearness = ({ file }: LinkedDeclaration) => {
    if (file.isPrelude) return -1;
    return file === from ? Number.MAX_SAFE_INTEGER : sharedDepth(file.path, from.path);
  };
  return found.reduce((best, twin) => (nearness(twin) > nearness(best) ? twin : best));
}

function typeInScope(linker: Linker, scope: string, name: string, from: LinkedFile): Value | undefined {
  const types = linker
    .lookup(scope, name)
    .filter(({ space, traits, file }) => space & Names.Type && (file === from || !(traits & Trait.Private)));
  const type = nearestTwin(types, from);
  return type && linker.valueFrom([type], Names.Type);
}

/** A class of the standard library, which the repository itself may define. */
export function standardType(linker: Linker, name: string, packageName = 'java.lang'): Instance | undefined {
  const found = linker.lookup(packageScope(packageName), name).filter(({ form }) => form === 'type');
  const declaration = found.find(({ file }) => !file.isPrelude) ?? found[0];
  return declaration && instanceOf(declaration);
}

export function isOwnPackage(linker: Linker, name: string): boolean {
  return linker.memo(
    packageScope(name),
    'own',
    () => linker.lookup(packageScope(name), PACKAGE_MARKER).length > 0,
    false,
  );
}

/** A type by its full name. A name that is all package gives that package's scope. */
export function qualified(expr: LinkedExpr, linker: Linker): Value {
  const names = expr.name.split('.');
  const firstType = names.findIndex(isCapitalized);
  // Convention says where the package ends, but a class may have a lower-case name and a package a capital.
  const splits = firstType < 0 ? [names.length - 1] : new Set([firstType, names.length - 1]);
  for (const split of splits) {
    const type = typeInScope(linker, packageScope(names.slice(0, split).join('.')), names[split] ?? '', expr.file);
    if (type) return names.slice(split + 1).reduce((owner, name) => linker.member(owner, name, expr, Names.Type), type);
  }
  const packageName = firstType < 0 ? expr.name : names.slice(0, firstType).join('.');
  if (!isOwnPackage(linker, packageName))
    return externalIn(packageName, names.slice(firstType < 0 ? names.length : firstType).join('.'));
  return firstType < 0 ? { kind: 'scope', keys: [packageScope(packageName)] } : MISSING;
}

/** The dependency that a name most likely comes from, among the packages that are imported whole. */
export function guessFromWildcards(linker: Linker, name: string, scopes: readonly string[]): Value {
  const foreign = scopes.map((key) => key.slice(PACKAGE_PREFIX)).filter((one) => !isOwnPackage(linker, one));
  if (foreign.length === 0) return MISSING;
  const dependencies = foreign.filter((one) => !STANDARD.test(one));
  const candidates = dependencies.length > 0 ? dependencies : foreign;
  return { ...externalIn(candidates.length === 1 ? (candidates[0] as string) : '', name), isGuess: true };
}

/** The first place is the file's own package, and the last is `java.lang`; wildcard imports stand between. */
export function typeIn(expr: LinkedExpr, linker: Linker): Value {
  const { name, args, file } = expr;
  let guess: Value | undefined;
  for (const place of args) {
    const found =
      place.op === 'scope'
        ? typeInScope(linker, place.name, name, file)
        : linker.member(linker.evaluate(place), name, expr, Names.Type);
    if (found && isCertain(found)) return found;
    if (found && found.kind !== 'missing') guess ??= found;
  }
  const wildcards = args.slice(1, -1).flatMap((place) => (place.op === 'scope' ? [place.name] : []));
  const imported = guessFromWildcards(linker, name, wildcards);
  return imported.kind === 'missing' ? (guess ?? MISSING) : imported;
}

export function inheritedType(expr: LinkedExpr, linker: Linker): Value {
  let mayBeInherited = false;
  for (const heir of expr.args.slice(1)) {
    const type = linker.evaluate(heir);
    if (type.kind !== 'instance') continue;
    for (const ancestor of ancestorTypes(linker, type)) {
      mayBeInherited ||= !ancestor;
      const found = ancestor ? linker.lookup(ancestor.members, expr.name) : [];
      const member = found.find(({ space }) => space & Names.Type);
      // A private one is not inherited, yet hides those further up.
      if (member && member.traits & Trait.Private) break;
      if (member) return linker.valueFrom([member], Names.Type);
    }
  }
  const fallback = linker.evaluate(operand(expr));
  return fallback.kind === 'missing' && mayBeInherited ? externalIn('', expr.name) : fallback;
}

/** The declarations of a type's ancestors but the root, with undefined for one that is outside the repository. */
function ancestorTypes(linker: Linker, type: Instance): readonly (LinkedDeclaration | undefined)[] {
  const list = () =>
    linker
      .lineage(instanceOf(type.declaration))
      .slice(1)
      .flatMap((ancestor) => {
        if (ancestor.kind !== 'instance') return [undefined];
        const { declaration } = ancestor;
        if (declaration.tag === 'java.lang.Object') return [];
        return declaration.file.isPrelude ? [declaration, undefined] : [declaration];
      });
  return linker.memo(type.declaration, 'ancestor types', list, []);
}

/** The first certain one of several answers; failing that unknown, the last guess, or missing. */
export function mostCertain<Option>(options: readonly Option[], answer: (option: Option) => Value): Value {
  let guess: Value = MISSING;
  for (const option of options) {
    const value = answer(option);
    if (isCertain(value)) return value;
    if (value.kind !== 'missing' && guess.kind !== 'unknown') guess = value;
  }
  return guess;
}

export function staticImport(expr: LinkedExpr, linker: Linker): Value {
  const values = expr.args.map((owner) => {
    const type = linker.evaluate(owner);
    return type.kind === 'missing' ? UNKNOWN : linker.member(type, expr.name, expr, expr.flags);
  });
  const overloads = values
    .flatMap((value) => (value.kind === 'function' && !value.origin ? value.overloads : []))
    .filter(({ declaration }) => (declaration?.traits ?? 0) & Trait.Static);
  // A dependency's class may hold a better overload. It is bound as `Self` so that `yieldToInherited` sees it.
  const rival = values.find(({ kind }) => kind === 'external');
  const withRival = (one: Callable) => (rival ? { ...one, bindings: new Map(one.bindings).set(SELF, rival) } : one);
  if (overloads.length > 0) return { kind: 'function', overloads: overloads.map(withRival) };
  return mostCertain(values, (value) => (value.kind === 'function' && !value.origin ? MISSING : value));
}
