/** Python's protocols: iteration, subscripts, `await`, `with` and operators. */
import {
  applyArguments,
  CONSTRUCTOR,
  declarationOf,
  evaluatePassed,
  inhabitant,
  isKnown,
  type LinkedExpr,
  type Linker,
  type LinkPolicy,
  mapUnion,
  NO_SLOT,
  NOTHING,
  operand,
  optionsOf,
  PASSED,
  parametersOf,
  UNKNOWN,
  unionOf,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { companion, Op, PythonTrait, Scopes } from '../vocabulary.js';
import { findFixture, fixtureValue } from './fixtures.js';
import { asDictionary, builtinInstance, specialMethod } from './members.js';
import { assigned, excluded, guarded, narrowed } from './narrowing.js';

type Step = (value: Value, expr: LinkedExpr, linker: Linker) => Value;

function each(step: Step): (expr: LinkedExpr, linker: Linker) => Value {
  return (expr, linker) => mapUnion(linker.evaluate(operand(expr)), (value) => step(value, expr, linker));
}

function callSpecial(value: Value, name: string, expr: LinkedExpr, linker: Linker, args: Value[] = []): Value {
  const method = specialMethod(linker, value, name, expr);
  return method ? linker.call(method, expr, args) : UNKNOWN;
}

/** What comes out of something foreign: its type argument if it has one, and else perhaps anything. */
function foreignPart(value: Value & { kind: 'external' }, position: number): Value {
  return value.args.at(position) ?? UNKNOWN;
}

const awaited: Step = (value, expr, linker) => {
  if (value.kind === 'external') return value.args.at(-1) ?? value;
  const [generator] = linker.lookup(Scopes.Library, 'Generator');
  const steps = callSpecial(value, '__await__', expr, linker);
  return (generator && linker.upcast(steps, generator)?.args[2]) ?? UNKNOWN;
};

const asyncElement: Step = (value, expr, linker) => {
  if (value.kind === 'external') return foreignPart(value, 0);
  const iterator = callSpecial(value, '__aiter__', expr, linker);
  return awaited(callSpecial(iterator, '__anext__', expr, linker), expr, linker);
};

const element: Step = (value, expr, linker) => {
  if (value.kind === 'tuple') return unionOf(value.parts);
  if (value.kind === 'external') return foreignPart(value, 0);
  // Only enumerations can be iterated as classes.
  if (value.kind === 'type') return value.of;
  const iterator = callSpecial(asDictionary(linker, value), '__iter__', expr, linker);
  if (isKnown(iterator)) return callSpecial(iterator, '__next__', expr, linker);
  const item = asyncElement(value, expr, linker);
  return isKnown(item) ? item : callSpecial(value, '__getitem__', expr, linker, [builtinInstance(linker, 'int')]);
};

const index: Step = (value, expr, linker) => {
  const key = linker.evaluate(operand(expr, 1));
  const text = key.kind === 'literal' ? key.text : undefined;
  if (value.kind === 'type') {
    const isGeneric =
      value.parameters?.length || (value.of.kind === 'instance' && value.of.declaration.typeParameters[0]);
    const args = (key.kind === 'tuple' ? key.parts : [key]).map((arg) => inhabitant(linker, arg));
    if (isGeneric) return applyArguments(linker, value, args);
    return key.kind === 'type' ? value : value.of;
  }
  if (value.kind === 'external') return foreignPart(value, -1);
  if (value.kind === 'tuple') return value.parts[Number(text)] ?? unionOf(value.parts);
  if (value.kind === 'shape' && text !== undefined) {
    const field = value.expr.args.findLast(({ name }) => name === text);
    return field ? linker.evaluate(field) : UNKNOWN;
  }
  const getter = specialMethod(linker, asDictionary(linker, value), '__getitem__', expr);
  const item = getter ? linker.call(getter, expr, [key]) : UNKNOWN;
  if (isKnown(item) || (getter && !declarationOf(getter)?.file.isPrelude)) return item;
  // A `TypedDict` declares its keys as attributes.
  const field = text !== undefined && value.kind === 'instance' ? linker.member(value, text, expr) : UNKNOWN;
  return isKnown(field) && field.origin ? field : UNKNOWN;
};

/** A named tuple unpacks into its fields, which its generated constructor lists. */
const part: Step = (value, expr, linker) => {
  if (value.kind === 'tuple') return value.parts[expr.flags] ?? UNKNOWN;
  const item = element(value, expr, linker);
  if (isKnown(item) || value.kind !== 'instance') return item;
  const field = linker.lookup(value.declaration.members, CONSTRUCTOR).find(({ slot }) => slot === NO_SLOT)?.type.args[
    expr.flags + 1
  ];
  return field ? linker.evaluate(field) : UNKNOWN;
};

const enter: Step = (value, expr, linker) => {
  const method = linker.member(value, expr.name, expr);
  // Foreign context managers mostly give themselves.
  if (method.kind === 'external') return value.kind === 'external' ? (value.args[0] ?? value) : value;
  const result = linker.call(method, expr);
  const entered = expr.name === '__aenter__' ? awaited(result, expr, linker) : result;
  return value.made && entered.kind === 'instance' ? { ...entered, made: value.made } : entered;
};

const operator: Step = (left, expr, linker) => {
  const right = linker.evaluate(operand(expr, 1));
  if (expr.name === '__or__' && [left, ...optionsOf(right)].some(({ kind }) => kind === 'type')) {
    return { kind: 'type', of: unionOf([inhabitant(linker, left), inhabitant(linker, right)]) };
  }
  if (left.kind === 'external') return withOrigin({ ...left, isOpaque: true }, undefined);
  const result = callSpecial(left, expr.name, expr, linker, [right]);
  return isKnown(result) ? result : callSpecial(right, `__r${expr.name.slice(2)}`, expr, linker, [left]);
};

const slice: Step = (value, expr, linker) => {
  const type = linker.concrete(value);
  if (type.kind !== 'instance' || type.declaration.file.isPrelude) return withOrigin(type, undefined);
  return callSpecial(value, '__getitem__', expr, linker, [builtinInstance(linker, 'slice')]);
};

/** Assigning to a property runs its setter. Any other attribute may be new, so it is never missing. */
const store: Step = (object, expr, linker) => {
  const value = linker.member(object, expr.name, expr);
  const setters = value.origin ? linker.lookup(value.origin.scope, companion.setter(expr.name)) : [];
  if (setters.length > 0) return linker.valueFrom(setters);
  return value.kind === 'missing' ? UNKNOWN : value;
};

/** A keyword that a written constructor declares is that parameter, whatever the constructor does with it. */
const record: Step = (type, expr, linker) => {
  if (type.kind !== 'type') return NOTHING;
  const field = linker.member(type, expr.name, expr).origin;
  if (!field || !(field.traits & PythonTrait.ClassLevel)) return NOTHING;
  const made = linker.member(type, CONSTRUCTOR, expr);
  const own = made.kind === 'function' ? made.overloads.filter(({ declaration }) => declaration?.slot !== NO_SLOT) : [];
  return own.some((one) => parametersOf(one).some(({ name }) => name === expr.name)) ? NOTHING : type;
};

function current(expr: LinkedExpr, linker: Linker): Value {
  const named = linker.evaluate(operand(expr));
  const value = linker.evaluate(operand(expr, 1));
  return isKnown(value) && value.kind !== 'nothing' ? withOrigin(value, named.origin) : named;
}

export const operations: LinkPolicy['operations'] = {
  element: each(element),
  index: each(index),
  part: each(part),
  await: each(awaited),
  [Op.AsyncElement]: each(asyncElement),
  [Op.Enter]: each(enter),
  [Op.Operator]: each(operator),
  [Op.Record]: each(record),
  [Op.Slice]: each(slice),
  [Op.Store]: each(store),
  [PASSED]: evaluatePassed,
  [Op.Current]: current,
  [Op.Assigned]: assigned,
  [Op.Narrowed]: narrowed,
  [Op.Excluded]: excluded,
  [Op.Guarded]: guarded,
  [Op.Guard]: (_, linker) => builtinInstance(linker, 'bool'),
  [Op.TypeParameter]: (expr, linker) => linker.evaluate(operand(expr)),
  [Op.Fixture]: findFixture,
  [Op.FixtureValue]: each(fixtureValue),
};
