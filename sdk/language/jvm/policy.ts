/** How Java and Kotlin link: packages, one root class, overloads across supertypes, and functional interfaces. */

import { Trait } from '../../../core/facts/declaration.js';
import { ParameterFlag } from '../../../core/facts/expr.js';
import { applyArguments } from '../../../core/link/generics.js';
import type { Linker } from '../../../core/link/linker.js';
import { Fit } from '../../../core/link/overloads.js';
import type { ImpliedLink, LinkPolicy, MemberQuery } from '../../../core/link/policy.js';
import {
  type ExternalName,
  external,
  isKnown,
  type LinkedDeclaration,
  type LinkedExpr,
  type LinkedFile,
  operand,
  UNKNOWN,
  type Value,
  withOrigin,
} from '../../../core/link/values.js';
import { referenced, referencedResult, targeted, yieldToInherited } from './calls.js';
import { boxed, fit, functionOf, isType, promoted } from './fit.js';
import {
  externalIn,
  inheritedType,
  mostCertain,
  nearestTwin,
  qualified,
  standardType,
  staticImport,
  typeIn,
} from './lookup.js';
import { ARRAY, JvmTrait, OWN_PACKAGE } from './names.js';
import { jvmTracing } from './tracing.js';

type Operations = NonNullable<LinkPolicy['operations']>;

function primitive(name: string): Value {
  return external({ package: '', path: name, isStandard: true });
}

function arithmetic(expr: LinkedExpr, linker: Linker): Value {
  const values = expr.args.map((arg) => linker.evaluate(arg));
  const types = values.map((value) => linker.concrete(value));
  const string = types.find((type) => isType(type, 'java.lang.String'));
  if (!string) {
    const name = promoted(types);
    return name ? primitive(name) : UNKNOWN;
  }
  const texts = values.flatMap((value) => (value.kind === 'literal' ? [value.text] : []));
  const text = texts.join('');
  return texts.length === values.length && text.length <= 1000 ? { kind: 'literal', text, type: string } : string;
}

/** The wildcard `?`, lowered as nothing, stands for its type parameter's bound. */
function applyWildcards(expr: LinkedExpr, linker: Linker, next: () => Value): Value {
  if (!expr.args.some(({ op }) => op === 'nothing')) return next();
  const generic = linker.evaluate(operand(expr));
  if (generic.kind !== 'type' || generic.of.kind !== 'instance') return next();
  const { typeParameters } = generic.of.declaration;
  const args = expr.args.slice(1).map((arg, position) => {
    const parameter = typeParameters[position];
    return linker.evaluate(arg.op === 'nothing' && parameter ? parameter : arg);
  });
  return applyArguments(linker, generic, args);
}

function element(expr: LinkedExpr, linker: Linker, next: () => Value): Value {
  const iterable = standardType(linker, 'Iterable');
  const collection = linker.evaluate(operand(expr));
  return (iterable && linker.upcast(collection, iterable.declaration)?.args[0]) ?? next();
}

/** The nearest supertype of all the operands. Null and what is unknown have no say. */
function common(expr: LinkedExpr, linker: Linker): Value {
  const types = expr.args
    .map((arg) => linker.evaluate(arg))
    .filter((value) => isKnown(value) && value.kind !== 'nothing')
    .map((value) => withOrigin(value.kind === 'literal' ? value.type : value, undefined));
  const first = types[0] ?? UNKNOWN;
  if (types.length < 2) return first;
  const takesAll = (candidate: Value) => types.every((type) => linker.fit(type, candidate, expr) < Fit.Unsure);
  const ancestors = first.kind === 'instance' ? linker.lineage(first) : [];
  return types.find(takesAll) ?? ancestors.slice(1, -1).find(takesAll) ?? (first.kind === 'instance' ? UNKNOWN : first);
}

/** The operations that hold no knowledge of the JVM, and so serve C# too. */
export const commonOperations: Operations = {
  referenced,
  referencedResult,
  targeted,
  common,
  firstCertain: (expr, linker) => mostCertain(expr.args, (option) => linker.evaluate(option)),
  constant: (expr, linker) => {
    const value = linker.evaluate(operand(expr, 1));
    const type = linker.evaluate(operand(expr));
    return value.kind === 'literal' ? { kind: 'literal', text: value.text, type } : type;
  },
};

/** A member of a dependency's generic type may well be one of its type arguments, which may be ours. */
export function markOpaque(found: Value, receiver: Value): Value {
  const isGeneric = (receiver.kind === 'instance' || receiver.kind === 'external') && receiver.args.length > 0;
  return found.kind === 'external' && found.isGuess && isGeneric ? { ...found, isOpaque: true } : found;
}

function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name, site, space } = query;
  const type = linker.concrete(receiver);
  const isUniversal = type.kind === 'external' && !type.isOpaque && name === 'toString' && !type.isGuess;
  if (isUniversal || (receiver.kind === 'variable' && !isKnown(type))) {
    const root = standardType(linker, 'Object');
    const found = root && linker.member(root, name, site, space);
    return found && isKnown(found) ? found : UNKNOWN;
  }
  // Inference can leave a primitive where the compiler would box it.
  const box = boxed(linker, type);
  return box === type ? markOpaque(next(), type) : linker.member(box, name, site, space);
}

export function ownPackageOf({ path }: LinkedFile, linker: Linker): string | undefined {
  return linker.lookup(path, OWN_PACKAGE)[0]?.tag;
}

function visible(
  found: readonly LinkedDeclaration[],
  { file }: LinkedExpr,
  linker: Linker,
): readonly LinkedDeclaration[] {
  const foreign = file.language === 'java' ? JvmTrait.KotlinOnly : JvmTrait.JavaOnly;
  const isHidden = ({ traits, file: home }: LinkedDeclaration) => {
    if (traits & foreign) return true;
    if (home === file) return false;
    return (
      traits & Trait.Private ||
      (traits & JvmTrait.PackagePrivate && ownPackageOf(home, linker) !== ownPackageOf(file, linker))
    );
  };
  const open = found.some(isHidden) ? found.filter((one) => !isHidden(one)) : found;
  if (open.length < 2 || open.some(({ form }) => form !== 'type')) return open;
  return [nearestTwin(open, file) as LinkedDeclaration];
}

function supertypes(declaration: LinkedDeclaration, listed: readonly Value[], linker: Linker): readonly Value[] {
  const root = declaration.tag === 'java.lang.Object' ? undefined : standardType(linker, 'Object');
  return root ? [...listed, root] : listed;
}

/** A prelude's type has its full name as its tag, and a member that of its type. */
export function externalName({ form, tag, name }: LinkedDeclaration): ExternalName | undefined {
  if (!tag || tag.endsWith(ARRAY)) return undefined;
  const path = form === 'type' ? tag : `${tag}.${name}`;
  const split = path.search(/\.[A-Z]/);
  return split < 0 ? externalIn(tag, name) : externalIn(path.slice(0, split), path.slice(split + 1));
}

/** A variable-arity method is declared twice, once with an array, and that form alone speaks for its overrides. */
export function impliedLinks(declaration: LinkedDeclaration, _: Linker, next: () => ImpliedLink[]): ImpliedLink[] {
  const isVariadic = ({ type }: LinkedDeclaration) =>
    type.flags > 0 && operand(type, type.flags).flags & ParameterFlag.Rest;
  if (declaration.form !== 'function' || declaration.traits & Trait.Static || isVariadic(declaration)) return [];
  return next().filter(({ to }) => !isVariadic(to));
}

export const jvmPolicy = {
  tracing: jvmTracing(),
  operations: {
    ...commonOperations,
    qualified,
    typeIn,
    inheritedType,
    staticImport,
    arithmetic,
    element,
    apply: applyWildcards,
    primitive: ({ name }) => primitive(name),
    certain: (expr, linker) => {
      const value = linker.evaluate(operand(expr));
      return value.kind === 'external' && /[a-z]/.test(expr.name) ? { ...value, isGuess: false } : value;
    },
  } satisfies Operations as Operations,
  member,
  visible,
  supertypes,
  inheritsOverloads: true,
  functionOf,
  choose: (call, linker, next) => next().map((choice) => yieldToInherited(linker, choice, call)),
  fit,
  externalName,
  impliedLinks,
} satisfies LinkPolicy;
