/** How C and C++ link. One policy serves both, since they share headers and the global scope. */
import {
  external,
  firstValue,
  type ImpliedLink,
  isFound,
  isKnown,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  type LinkPolicy,
  type MemberQuery,
  MISSING,
  overriddenBy,
  parametersOf,
  Space,
  scopeOf,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { CTrait, GLOBAL_SCOPE, isSourceFile, POINTER, STD_SCOPE } from '../model.js';
import { looksLikeMacro } from '../preprocess/keywords.js';
import { isNumberName, pointeeOf, primitiveName, primitiveOf } from './conversions.js';
import { placementOf, reachOf, resolveInclude } from './includes.js';
import { chooseCall, namespaceKeysOf } from './overloads.js';
import { isStandardName } from './standard.js';
import { isSpecialized, specialize } from './templates.js';
import { definedOutside, definitionFor, isPrototype, membersKeyOf, visible } from './visibility.js';

const MAX_ARROWS = 4;

/** What calling a member without arguments gives. Overloads differ only in constness, so any will do. */
function resultOfMember(object: Value, name: string, site: LinkedExpr, linker: Linker): Value {
  const found = linker.concrete(object).kind === 'instance' ? linker.member(object, name, site) : UNKNOWN;
  if (found.kind !== 'function') return UNKNOWN;
  const overloads = found.overloads.filter((one) => parametersOf(one).length === 0).slice(0, 1);
  return overloads.length > 0 ? linker.call({ kind: 'function', overloads }, site) : UNKNOWN;
}

function dereference(value: Value, site: LinkedExpr, linker: Linker): Value {
  if (value.kind === 'function') return value;
  return withOrigin(pointeeOf(linker.concrete(value)) ?? resultOfMember(value, 'operator*', site, linker), undefined);
}

function arrow(expr: LinkedExpr, linker: Linker): Value {
  let value = firstValue(expr, linker);
  for (let step = 0; step < MAX_ARROWS && isKnown(value); step++) {
    const pointee = pointeeOf(value);
    if (pointee) return pointee;
    value = resultOfMember(value, 'operator->', expr, linker);
  }
  return UNKNOWN;
}

function arithmetic(expr: LinkedExpr, linker: Linker): Value {
  const operands = expr.args.map((arg) => withOrigin(linker.concrete(linker.evaluate(arg)), undefined));
  const [left = UNKNOWN, right = left] = operands;
  const isIterator = left.kind === 'instance' && left.declaration.file.isPrelude && /^[-+]$/.test(expr.name);
  if (pointeeOf(left) || isIterator) return expr.name === '-' && !primitiveName(right).match(/\w/) ? UNKNOWN : left;
  if (right.kind === 'instance' && right.declaration.file.isPrelude && expr.name === '+') return right;
  const names = [primitiveName(left), primitiveName(right)];
  if (names.includes('') || names.includes(POINTER)) return UNKNOWN;
  const widest = ['double', 'float', 'unsigned long', 'long', 'unsigned'].find((name) => names.includes(name));
  return primitiveOf(widest ?? 'int');
}

/** A name that no scope has is a broken reference only where no unseen header or macro could have declared it. */
function undeclared(expr: LinkedExpr, linker: Linker): Value {
  const { name, file } = expr;
  if (isStandardName(name))
    return external({ package: name.startsWith('__') ? '' : 'libc', path: name, isStandard: true });
  const isPlainCall = (expr.flags & Space.Any) === Space.Value && !looksLikeMacro(name) && isSourceFile(file.path);
  if (!isPlainCall || reachOf(file, linker).usesLibraries) return UNKNOWN;
  return linker.lookup(GLOBAL_SCOPE, name).some(({ traits }) => !(traits & CTrait.Internal)) ? UNKNOWN : MISSING;
}

function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name, space, site } = query;
  const object = receiver.kind === 'type' ? receiver.of : receiver;
  // A class's own code looks names up in that very class, whatever else specializes it.
  const actual = object.kind === 'instance' && site.op !== 'name' ? specialize(object, linker) : object;
  if (actual !== object) return linker.member(actual, name, site, space);
  const found = next();
  if (isFound(found) || site.file.language !== 'cpp') return found;
  const key = membersKeyOf(linker.concrete(receiver));
  if (!key) return found;
  if (key === STD_SCOPE || key.startsWith(`${STD_SCOPE}::`)) {
    if (isNumberName(name)) return primitiveOf(name);
    const path = `${key.slice(GLOBAL_SCOPE.length + 2)}::${name}`;
    return { ...external({ package: 'std', path, isStandard: true }), isGuess: true };
  }
  // `class Outer::Inner { ... }` is defined away from its owner.
  const nested = space & Space.Type || site.op === 'name' ? definedOutside(key, name, linker) : [];
  const types = nested.filter(({ form }) => form === 'type');
  if (types.length > 0) return linker.valueFrom(types, space);
  // A specialization that was not told apart may have it.
  if (object.kind === 'instance' && site.op !== 'name' && isSpecialized(object, linker)) return UNKNOWN;
  // Libraries add to the global scope, and a class has members that it never declares.
  return site.op !== 'name' && (key === GLOBAL_SCOPE || /^(?:~|operator)/.test(name)) ? UNKNOWN : found;
}

function impliedLinks(declaration: LinkedDeclaration, linker: Linker, next: () => ImpliedLink[]): ImpliedLink[] {
  if (declaration.form !== 'function' || declaration.file.language !== 'cpp' || isPrototype(declaration)) return [];
  const [qualifier] = declaration.supertypes;
  const owner = qualifier && linker.evaluate(qualifier);
  const type = owner?.kind === 'type' && owner.of.kind === 'instance' ? owner.of.declaration : undefined;
  const links = type ? overriddenBy(linker, declaration, type) : next();
  return links.filter(({ to }) => (to.traits | declaration.traits) & CTrait.Virtual);
}

export const policy: LinkPolicy = {
  resolveModule: resolveInclude,
  visible,
  member,
  impliedLinks,
  supertypes: (_, listed, linker) => listed.map((base) => (base.kind === 'instance' ? specialize(base, linker) : base)),
  callName: 'operator()',
  pathSeparator: '::',
  choose: (call, linker) => [chooseCall(call, linker)],
  definitionOf: (declaration, from, linker) =>
    definitionFor(declaration, from, placementOf(from.path, linker).targets, linker) ?? declaration,
  // In C, `f()` declares a function that takes anything.
  checksArity: (callable, _, from) => from.language === 'cpp' || parametersOf(callable).length > 0,
  functionOf: ({ declaration, args }) =>
    declaration.file.isPrelude && declaration.name === 'function' ? args[0] : undefined,
  externalName({ scope, name }) {
    const owner = scope.slice(scope.indexOf(STD_SCOPE) + GLOBAL_SCOPE.length + 2);
    return scope.includes('::_') || name.startsWith('_')
      ? undefined
      : { package: 'std', path: `${owner}::${name}`, isStandard: true };
  },
  operations: {
    primitive: ({ name }) => primitiveOf(name),
    pointer: (expr, linker) => primitiveOf(POINTER, [withOrigin(firstValue(expr, linker), undefined)]),
    value: (expr, linker) => withOrigin(firstValue(expr, linker), undefined),
    deref: (expr, linker) => dereference(firstValue(expr, linker), expr, linker),
    arrow,
    arithmetic,
    index: (expr, linker) => pointeeOf(linker.concrete(firstValue(expr, linker))) ?? UNKNOWN,
    element(expr, linker) {
      const range = firstValue(expr, linker);
      return pointeeOf(range) ?? dereference(resultOfMember(range, 'begin', expr, linker), expr, linker);
    },
    part(expr, linker) {
      const whole = firstValue(expr, linker);
      return (whole.kind === 'instance' && whole.declaration.file.isPrelude && whole.args[expr.flags]) || UNKNOWN;
    },
    name(expr, linker, next) {
      const found = next();
      return found.kind === 'missing' ? undeclared(expr, linker) : found;
    },
    tentative(expr, linker) {
      const found = firstValue(expr, linker);
      return found.kind === 'missing' ? UNKNOWN : found;
    },
    // A namespace that the repository never opens is a library's.
    qualifier(expr, linker) {
      const found = firstValue(expr, linker);
      const { name } = expr;
      const isLibrary =
        !isFound(found) && /^[a-z][a-z\d]*$/.test(name) && linker.lookup(GLOBAL_SCOPE, name).length === 0;
      return isLibrary ? { ...external({ package: name, path: name, isStandard: false }), isOpaque: true } : found;
    },
    // What the body of `Owner::name` sees first: a namespace, or an object of a class.
    inside(expr, linker) {
      const owner = firstValue(expr, linker);
      return owner.kind === 'type' ? owner.of : owner;
    },
    namespaceOf(expr, linker) {
      const owner = firstValue(expr, linker);
      return scopeOf(owner.kind === 'type' ? namespaceKeysOf(owner.of) : []);
    },
  },
};
