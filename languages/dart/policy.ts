/** How Dart links. It has no overloads, so a call needs only its callee. */
import {
  argumentsOf,
  callOfForeign,
  doubted,
  extensionMember,
  Fit,
  fitTyped,
  isCertain,
  isKnown,
  isPreludeType,
  type LinkedExpr,
  type Linker,
  type LinkPolicy,
  type MemberQuery,
  mapUnion,
  narrowedTo,
  operand,
  overrideLinks,
  preludeOperation,
  preludeType,
  Space,
  Trait,
  TypedTrait,
  typedOperations,
  typedTracing,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { libraryOf, resolveUri, seesExtension, topLevelName } from './libraries.js';
import { ACCESSOR, CALL_NAME, EXTENSIONS, GLOBAL, setterName } from './names.js';

function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name, site } = query;
  if (receiver.kind === 'scope') {
    return receiver.keys[0] === GLOBAL ? topLevelName(linker, query, receiver.keys[1] ?? '') : next();
  }
  if (name === 'new' || (name === CALL_NAME && receiver.kind === 'function')) return { ...receiver, origin: undefined };
  const found = doubted(next(), receiver);
  if (isCertain(found) || receiver.kind === 'type' || query.space === Space.Type) return found;
  const entries = linker.lookup(EXTENSIONS, name).filter((entry) => seesExtension(linker, site.file.path, entry));
  const added = extensionMember(linker, entries, query);
  return added.kind === 'missing' ? found : added;
}

/** A type test narrows a variable only to a subtype, which takes its type arguments from the declared type. */
function promoted(expr: LinkedExpr, linker: Linker): Value {
  const [declared, tested] = expr.args.map((arg) => linker.evaluate(arg)) as [Value, Value];
  if (!isKnown(tested) || (declared.kind === 'instance' && fitTyped(tested, declared, linker) === Fit.No)) {
    return { kind: 'intersection', parts: [declared, tested] };
  }
  return narrowedTo(linker, tested, declared, expr);
}

/** The first type argument of a value as one of these prelude classes. */
function argumentAs(linker: Linker, value: Value, ...names: string[]): Value | undefined {
  for (const name of names) {
    const type = preludeType(linker, GLOBAL, name);
    const raised = type && linker.upcast(value, type.declaration);
    if (raised) return raised.args[0] ?? UNKNOWN;
  }
  return undefined;
}

function awaited(expr: LinkedExpr, linker: Linker): Value {
  return mapUnion(linker.evaluate(operand(expr)), (value) => argumentAs(linker, value, 'Future') ?? value);
}

function assigned(expr: LinkedExpr, linker: Linker): Value {
  const variable = operand(expr);
  const owners = variable.op === 'lookup' ? operand(variable).args : variable.args;
  const read = linker.evaluate(variable);
  const setters = owners.map((owner) => linker.member(linker.evaluate(owner), setterName(expr.name), expr));
  const setter = setters.find(({ origin }) => origin);
  // A field has a setter of its own, which hides an inherited one.
  const isField = read.origin && !(read.origin.traits & ACCESSOR) && read.origin.scope !== setter?.origin?.scope;
  return setter && !isField ? setter : read;
}

export const policy: LinkPolicy = {
  callName: CALL_NAME,
  resolveModule: (uri, from, linker) => resolveUri(uri, from.path, linker),
  member,
  tracing: typedTracing,
  visible: (found, { file }, linker) =>
    found.filter((one) => one.name[0] !== '_' || libraryOf(linker, one.file.path) === libraryOf(linker, file.path)),
  supertypes: ({ traits }, listed, linker) => {
    const root = traits & TypedTrait.Top ? undefined : preludeType(linker, GLOBAL, 'Object');
    return root ? [...listed, root] : listed;
  },
  choose: (call, linker, next) => {
    const callee = linker.evaluate(operand(call));
    return callee.kind === 'external' ? [callOfForeign(callee, argumentsOf(linker, call))] : next();
  },
  fit: fitTyped,
  externalName: ({ file, name, scope }) => {
    if (!file.path.endsWith('/flutter.dart') || scope !== GLOBAL) return undefined;
    return { package: 'flutter', path: `flutter.${name}`, isStandard: false };
  },
  impliedLinks: (declaration, linker) =>
    declaration.traits & (Trait.Static | TypedTrait.Extension) ? [] : overrideLinks(linker, declaration),
  operations: {
    ...typedOperations,
    promoted,
    assigned,
    await: awaited,
    core: preludeOperation(GLOBAL),
    element: (expr, linker) => argumentAs(linker, linker.evaluate(operand(expr)), 'Iterable', 'Stream') ?? UNKNOWN,
    // `FutureOr<T>` is either.
    instance: (_, linker, next) => {
      const type = next();
      if (type.kind !== 'instance' || !isPreludeType(type, 'FutureOr')) return type;
      return {
        kind: 'union',
        parts: [preludeType(linker, GLOBAL, 'Future', [...type.args]) ?? UNKNOWN, type.args[0] ?? UNKNOWN],
      };
    },
  },
};
