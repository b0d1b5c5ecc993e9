/** How Swift links. */
import {
  type Callable,
  CONSTRUCTOR,
  firstValue,
  haveSameParameters,
  type ImpliedLink,
  instanceOf,
  intersectionOf,
  isKnown,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  type LinkPolicy,
  overrideLinks,
  parametersOf,
  parameterTypes,
  preludeOperation,
  preludeType,
  SELF,
  Space,
  sameValue,
  Trait,
  TypedTrait,
  typedOperations,
  typedTracing,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { addedProtocols, ancestryOf, member, unwrapped } from './lookup.js';
import { resolveModule } from './modules.js';
import { CALL_NAME, CALLED, GLOBAL } from './names.js';
import { choose, fit, labelOf } from './overloads.js';

function extended(expr: LinkedExpr, linker: Linker): Value {
  const type = firstValue(expr, linker);
  const boundsOf = (name: string) =>
    expr.args
      .slice(1)
      .filter((one) => one.name === name)
      .map((one) => linker.evaluate(one));
  const narrowed = (argument: Value) => {
    const bounds = argument.kind === 'variable' ? boundsOf(argument.id.replace(/.*\./, '')) : [];
    return bounds.length > 0 ? intersectionOf(bounds) : argument;
  };
  return intersectionOf([
    type.kind === 'instance' ? instanceOf(type.declaration, type.args.map(narrowed)) : type,
    ...boundsOf(SELF),
  ]);
}

function element(expr: LinkedExpr, linker: Linker): Value {
  const sequence = preludeType(linker, GLOBAL, 'Sequence');
  const collection = unwrapped(firstValue(expr, linker));
  const known = sequence && linker.upcast(collection, sequence.declaration)?.args[0];
  if (known && isKnown(known)) return known;
  const named = linker.member(collection, 'Element', expr, Space.Type);
  if (named.kind === 'type' && isKnown(linker.concrete(named.of))) return named.of;
  const made = linker.member(collection, CONSTRUCTOR, expr, CALLED);
  const takesLiteral = (one: Callable) => parametersOf(one)[0]?.name === 'arrayLiteral';
  const fromLiteral = made.kind === 'function' ? made.overloads.find(takesLiteral) : undefined;
  return (fromLiteral && parameterTypes(linker, fromLiteral)[0]) ?? UNKNOWN;
}

/** A method replaces an inherited one or fulfils a requirement, as does the default in a protocol's extension. */
function impliedLinks(declaration: LinkedDeclaration, linker: Linker): ImpliedLink[] {
  const labels = (callable: Callable) => parametersOf(callable).map(labelOf).join();
  const side = declaration.traits & Trait.Static;
  const supertypesOf = (holder: Value) => {
    const isDefault =
      holder.kind === 'instance' &&
      holder.declaration.traits & Trait.Interface &&
      declaration.traits & TypedTrait.Extension;
    return ancestryOf(linker, holder).slice(isDefault ? 0 : 1);
  };
  const links = overrideLinks(linker, declaration, {
    space: declaration.form === 'function' ? CALLED : Space.Value,
    supertypesOf,
    replaces: (own, inherited) => labels(own) === labels(inherited) && haveSameParameters(linker, own, inherited),
  }).filter(({ to }) => to.form === declaration.form && (to.traits & Trait.Static) === side);
  // Of the classes above it, only the nearest one's counts.
  const nearest = links.find(({ to }) => !(to.traits & Trait.Abstract));
  return nearest ? [nearest] : links;
}

export const policy: LinkPolicy = {
  callName: CALL_NAME,
  memberOrder: 'classesFirst',
  resolveModule,
  member,
  choose,
  fit,
  impliedLinks,
  tracing: typedTracing,
  supertypes: (declaration, listed, linker) => {
    // An enum lists the type of its raw values, of which it inherits nothing.
    const isRawType = (type: Value) => type.kind === 'instance' && type.declaration.traits & TypedTrait.Final;
    const raw = preludeType(linker, GLOBAL, 'RawRepresentable', [...listed.slice(0, 1)]) ?? UNKNOWN;
    return [
      ...listed.map((type) => (isRawType(type) ? raw : type)),
      ...addedProtocols(linker, instanceOf(declaration)),
    ];
  },
  functionOf: (instance) => {
    const held = unwrapped(instance);
    return held.kind === 'function' ? held : undefined;
  },
  externalName: ({ file, name, scope }) =>
    file.path.endsWith('/SwiftUI.swift') && scope === GLOBAL
      ? { package: 'SwiftUI', path: `SwiftUI.${name}`, isStandard: true }
      : undefined,
  operations: {
    ...typedOperations,
    extended,
    element,
    standard: preludeOperation(GLOBAL),
    unwrapped: (expr, linker) => withOrigin(unwrapped(firstValue(expr, linker)), undefined),
    implied: (expr, linker) => {
      const type = unwrapped(firstValue(expr, linker));
      const isTop = type.kind === 'instance' && type.declaration.traits & TypedTrait.Top;
      return isKnown(type) && !isTop ? { kind: 'type', of: withOrigin(type, undefined) } : UNKNOWN;
    },
    // Operators are not resolved, but on two values of one type nearly all give a third.
    arithmetic: (expr, linker) => {
      const [left, right] = expr.args.map((arg) => withOrigin(linker.concrete(linker.evaluate(arg)), undefined)) as [
        Value,
        Value,
      ];
      return sameValue(left, right) || (left.kind === 'instance' && left.declaration.file.isPrelude) ? left : UNKNOWN;
    },
  },
};
