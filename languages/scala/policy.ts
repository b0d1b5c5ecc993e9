/** How Scala links. */
import {
  BUILTIN,
  bindingsOf,
  CONSTRUCTOR,
  firstValue,
  haveSameParameters,
  instanceOf,
  isCapitalized,
  isCertain,
  isKnown,
  type LinkedExpr,
  type Linker,
  type LinkPolicy,
  lookUp,
  NOTHING,
  narrowedTo,
  operand,
  overrideLinks,
  parametersOf,
  parameterTypes,
  preludeOperation,
  preludeType,
  resultOfChoice,
  Space,
  TypedTrait,
  typedOperations,
  typedTracing,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { fit, functionOf } from './fit.js';
import { companionClass, member, STANDARD } from './lookup.js';
import { APPLY, CallStyle, TERM } from './names.js';
import { bareMethod, choose, methodsOf } from './overloads.js';
import { foreignPackage, visible } from './packages.js';

function call(expr: LinkedExpr, linker: Linker): Value {
  const [choice] = linker.choose(expr);
  if (expr.flags === CallStyle.Bare && !bareMethod(firstValue(expr, linker))) return firstValue(expr, linker);
  // By convention the `apply` that a companion inherits from a dependency makes a value of its type.
  const made = choice?.callee.kind === 'external' ? companionClass(linker, firstValue(expr, linker)) : undefined;
  if (made) {
    linker.markInferred();
    return withOrigin(made, undefined);
  }
  const result = choice && choice.callee.kind !== 'nothing' ? resultOfChoice(linker, choice, expr) : UNKNOWN;
  // A collection that starts empty, as `Nil` does, takes the type of its elements from what is joined to it.
  const isEmpty = result.kind === 'instance' && result.args.length === 1 && !isKnown(result.args[0] as Value);
  const joined = isEmpty && operand(expr).name === '++' ? choice?.args[0]?.value() : undefined;
  return isEmpty && joined?.kind === 'instance' ? instanceOf(result.declaration, joined.args.slice(0, 1)) : result;
}

function read(expr: LinkedExpr, linker: Linker): Value {
  const value = firstValue(expr, linker);
  return value.origin || (isCertain(value) && (value.kind === 'type' || value.kind === 'external')) ? value : NOTHING;
}

/** A bare name. `import a.{b => _, _}` opens a place without some of its names. */
function lookup(expr: LinkedExpr, linker: Linker): Value {
  const [places] = expr.args as [LinkedExpr];
  const open = places.args.filter(({ op, name }) => op !== 'without' || !name.split(' ').includes(expr.name));
  const isSame = open.length === places.args.length;
  const found = lookUp(isSame ? expr : { ...expr, args: [{ ...places, args: open }, ...expr.args.slice(1)] }, linker);
  // The prelude lists all functions that need no import, but not all types and objects.
  const mayBeStandard = found.kind === 'missing' && (expr.flags === Space.Type || isCapitalized(expr.name));
  return mayBeStandard ? { ...BUILTIN, path: expr.name, isGuess: expr.flags !== Space.Type } : found;
}

function subject(expr: LinkedExpr, linker: Linker): Value {
  const wanted = linker.functionOf(firstValue(expr, linker), expr)?.overloads[0];
  const parts = wanted ? parameterTypes(linker, wanted) : [];
  return parts.length > 1 ? { kind: 'tuple', parts, type: UNKNOWN } : (parts[0] ?? UNKNOWN);
}

function matched(expr: LinkedExpr, linker: Linker): Value {
  const type = companionClass(linker, firstValue(expr, linker));
  const value = linker.evaluate(operand(expr, 1));
  return type ? narrowedTo(linker, type, linker.concrete(value), expr) : value;
}

/** What the extractor's `unapply` gives, or else the fields of its case class. */
function extracted(expr: LinkedExpr, linker: Linker): Value {
  const tuple = (parts: readonly Value[]): Value => ({ kind: 'tuple', parts, type: UNKNOWN });
  const filled = (parts: readonly Value[]) =>
    tuple(Array.from({ length: expr.flags }, (_, at) => parts[at] ?? parts.at(-1) ?? UNKNOWN));
  const extractor = firstValue(expr, linker);
  for (const name of ['unapply', 'unapplySeq']) {
    const method = linker.member(extractor, name, expr, TERM);
    if (methodsOf(method).length === 0) continue;
    const result = linker.call(method, expr, [linker.evaluate(operand(expr, 1))]);
    const option = preludeType(linker, STANDARD, 'Option');
    const held = (option && linker.upcast(result, option.declaration)?.args[0]) ?? result;
    if (name === 'unapplySeq') return filled(held.kind === 'instance' ? held.args.slice(0, 1) : []);
    return expr.flags === 1 ? tuple([held]) : held.kind === 'tuple' ? held : UNKNOWN;
  }
  const type = companionClass(linker, extractor) ? matched(expr, linker) : UNKNOWN;
  if (type.kind !== 'instance') return UNKNOWN;
  const primary = linker.lookup(type.declaration.members, CONSTRUCTOR).slice(0, 1);
  const made = linker.functionOf(linker.valueFrom(primary, TERM, bindingsOf(linker, type)), expr)?.overloads[0];
  return made ? filled(parameterTypes(linker, made)) : UNKNOWN;
}

export const policy: LinkPolicy = {
  callName: APPLY,
  inheritsOverloads: true,
  member,
  visible,
  choose,
  fit,
  functionOf,
  tracing: typedTracing,
  supertypes: ({ traits }, listed, linker) => {
    const root = traits & TypedTrait.Top ? undefined : preludeType(linker, STANDARD, 'Any');
    const marked = listed.map((type) => (type.kind === 'external' ? { ...type, isInherited: true } : type));
    return root ? [...marked, root] : marked;
  },
  impliedLinks: (declaration, linker) =>
    overrideLinks(linker, declaration, {
      replaces: (own, inherited) =>
        declaration.form !== 'function'
          ? parametersOf(inherited).length === 0
          : haveSameParameters(linker, own, inherited),
    }),
  operations: {
    ...typedOperations,
    call,
    read,
    lookup,
    subject,
    matched,
    extracted,
    without: firstValue,
    standard: preludeOperation(STANDARD),
    root: (expr, linker) => {
      const found = firstValue(expr, linker);
      return isCertain(found) || isCapitalized(expr.name) ? found : foreignPackage(expr.name);
    },
    part: (expr, linker) => {
      const tuple = firstValue(expr, linker);
      return tuple.kind === 'tuple' ? withOrigin(tuple.parts[expr.flags] ?? UNKNOWN, undefined) : UNKNOWN;
    },
  },
};
