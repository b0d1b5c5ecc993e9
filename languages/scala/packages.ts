/** Finds a name in a package, and chooses among namesakes. */
import {
  type External,
  externalIn,
  isCapitalized,
  isCertain,
  isOwnPackage,
  JvmTrait,
  type LinkedDeclaration,
  type LinkedExpr,
  type LinkedFile,
  type Linker,
  type MemberQuery,
  nearestTwin,
  packageScope,
  Space,
  scopeOf,
  Trait,
  type Value,
} from 'spangraph/language';
import { ENCLOSING, PACKAGE_OBJECT, PACKAGES } from './names.js';

const ROOT = packageScope('');
/** Every file may name these without their first part. */
const STANDARD_PACKAGES =
  /^scala\.(annotation|collection|compiletime|concurrent|deriving|io|jdk|language|math|quoted|reflect|sys|util)$/;
/** Of the folders that a cross-built project has for each platform and version, those that are not the usual ones. */
const RARER_SOURCES = /\b(js|native)\b|\b(scala|src)-2\b/;

/** The package that a scope's key stands for, if it does. */
export function packageOf([key = '']: readonly string[]): string | undefined {
  return key.startsWith(ROOT) ? key.slice(ROOT.length) : undefined;
}

export function foreignPackage(name: string): External {
  const found = externalIn(name, '');
  return /^scala(\.|$)/.test(name) ? { ...found, isStandard: true } : found;
}

export function isForeignPackage(value: Value): boolean {
  return value.kind === 'external' && value.path === value.package && value.path !== '';
}

/** A method's tag names the package that it is private to. */
function isAccessible({ traits, file, form, tag }: LinkedDeclaration, from: LinkedFile, linker: Linker): boolean {
  if (traits & JvmTrait.JavaOnly) return false;
  if (file === from) return true;
  const isQualified = form === 'function' && tag !== '' && !file.isPrelude;
  return !(traits & Trait.Private) && (!isQualified || linker.lookup(ENCLOSING, `${from.path} ${tag}`).length > 0);
}

/** A method or a value hides a class of its name, and of twins in several modules the nearest counts. */
export function visible(
  found: readonly LinkedDeclaration[],
  { file }: LinkedExpr,
  linker: Linker,
): readonly LinkedDeclaration[] {
  const open = found.filter((one) => isAccessible(one, file, linker));
  if (open.length < 2) return open;
  const terms = open.filter(({ form }) => form !== 'type');
  const kept = terms.length > 0 ? terms : open;
  if (kept.every(({ form }) => form === 'function')) return kept;
  const rarity = (one: LinkedDeclaration) => Number(RARER_SOURCES.test(one.file.path));
  const nearest = nearestTwin(
    kept.toSorted((a, b) => rarity(a) - rarity(b)),
    file,
  );
  return kept.filter((one) => one.file === nearest?.file);
}

/** Java's classes are terms too, for the sake of their static members. */
export function javaClassIn(linker: Linker, scope: string, { name, site }: MemberQuery): Value | undefined {
  const classes = linker.lookup(scope, name).filter(({ form, file }) => form === 'type' && file.language !== 'scala');
  const found = nearestTwin(classes, site.file);
  return found && linker.valueFrom([found], Space.Type);
}

/** A definition in a package, a member of its package object, or a package inside it. `declared` is the first. */
export function packageMember(linker: Linker, path: string, query: MemberQuery, declared: Value): Value {
  const { name, site, space } = query;
  // A dependency's package that is exported whole answers to any name.
  const isOurs = (found: Value) => isCertain(found) && (found.kind !== 'external' || found.origin !== undefined);
  if (isOurs(declared) || name === PACKAGE_OBJECT) return declared;
  const key = packageScope(path);
  const javaClass = space & Space.Value ? javaClassIn(linker, key, query) : undefined;
  if (javaClass) return javaClass;
  const objects = visible(linker.lookup(key, PACKAGE_OBJECT), site, linker).filter(({ form }) => form === 'variable');
  const inObject = objects.length > 0 ? linker.member(linker.valueFrom(objects), name, site, space) : declared;
  if (isOurs(inObject)) return inObject;
  const inner = path ? `${path}.${name}` : name;
  const isPackage = space & Space.Value && (linker.lookup(PACKAGES, inner).length > 0 || isOwnPackage(linker, inner));
  if (isPackage) return scopeOf([packageScope(inner)]);
  if (space & Space.Value && STANDARD_PACKAGES.test(inner)) return foreignPackage(inner);

  if (isCertain(declared) && !isForeignPackage(declared)) return declared;
  const isSought = site.op === 'lookup';
  const isComplete = isOwnPackage(linker, path) || (isSought && query.receiver.kind === 'scope');
  const mayBePackage = !isSought && !isCapitalized(name) && space !== Space.Type;
  if (mayBePackage) return foreignPackage(inner);
  if (isComplete) return inObject;
  return { ...foreignPackage(path), path: inner, isGuess: isSought };
}
