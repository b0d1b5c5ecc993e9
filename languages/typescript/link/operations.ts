/** The operations that JavaScript gives its own meaning, and those that only it has. */
import {
  type Bindings,
  BUILTIN,
  Inference,
  intersectionOf,
  isKnown,
  type LinkedExpr,
  type Linker,
  type LinkPolicy,
  mapUnion,
  NO_BINDINGS,
  operand,
  optionsOf,
  parametersOf,
  returnOf,
  Space,
  THIS_MEMBER,
  typeOfParameter,
  typeParametersOf,
  UNKNOWN,
  unionOf,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { isGlobal } from '../globals.js';
import { Member, Op } from '../names.js';
import { key, keyArgument, keyTypeArgument } from './keys.js';
import { assignedExport } from './members.js';
import { discriminate, narrow, proven } from './narrowing.js';
import { macroArgument } from './packages.js';
import { prop } from './props.js';
import { asBuiltin, builtin, isPrimitive, madeBy } from './types.js';

type Operation = NonNullable<LinkPolicy['operations']>[string];

function each(change: (value: Value, expr: LinkedExpr, linker: Linker) => Value): Operation {
  return (expr, linker) => mapUnion(linker.evaluate(operand(expr)), (value) => change(value, expr, linker));
}

function awaited(value: Value, linker: Linker, depth = 0): Value {
  const result = depth < 4 ? asBuiltin(value, 'PromiseLike', linker) : undefined;
  if (!result) return withOrigin(value, undefined);
  return mapUnion(result.args[0] ?? UNKNOWN, (option) => awaited(option, linker, depth + 1));
}

function elementOf(value: Value, site: LinkedExpr, linker: Linker): Value {
  if (value.kind === 'tuple') return unionOf(value.parts.map((part) => withOrigin(part, undefined)));
  if (isPrimitive(value)) return linker.concrete(value);
  const iterable = asBuiltin(value, 'Iterable', linker);
  if (iterable) return iterable.args[0] ?? UNKNOWN;
  if (value.kind !== 'instance') return UNKNOWN;
  const iterate = ['[Symbol.iterator]', '[Symbol.asyncIterator]']
    .map((name) => linker.member(value, name, site))
    .find(({ kind }) => kind === 'function');
  return (iterate && asBuiltin(linker.call(iterate, site), 'Iterable', linker)?.args[0]) ?? UNKNOWN;
}

function partOf(value: Value, position: number, site: LinkedExpr, linker: Linker): Value {
  const part = value.kind === 'tuple' ? value.parts[position] : undefined;
  return part ?? elementOf(value, site, linker);
}

function indexed(value: Value, expr: LinkedExpr, linker: Linker): Value {
  const key = linker.evaluate(operand(expr, 1));
  if (value.kind === 'tuple') return partOf(value, key.kind === 'literal' ? Number(key.text) : -1, expr, linker);
  const isName = key.kind === 'literal' && !/^\d/.test(key.text);
  const found = linker.member(value, isName ? key.text : Member.Index, expr);
  if (!isKnown(found) || (found.kind === 'external' && found.isGuess)) return UNKNOWN;
  return isName ? found : withOrigin(found, undefined);
}

function typeOnly(value: Value): Value {
  if (value.kind !== 'function') return withOrigin(value, undefined);
  return { kind: 'function', overloads: value.overloads.map((callable) => ({ ...callable, declaration: undefined })) };
}

/** The object before the dot, in a call of one of these methods. */
export function receiverOf(call: LinkedExpr, ...methods: string[]): LinkedExpr | undefined {
  const callee = operand(call);
  return callee.op === 'member' && methods.includes(callee.name) ? operand(callee) : undefined;
}

/** `bind` and `Promise.all` do what no declaration can say. */
const call: Operation = (expr, linker, next) => {
  const bound = receiverOf(expr, 'bind');
  const target = bound && linker.evaluate(bound);
  if (target?.kind === 'function') return expr.args.length > 2 ? typeOnly(target) : withOrigin(target, undefined);
  const list = receiverOf(expr, 'all')?.name === 'Promise' && expr.args[1] ? linker.evaluate(expr.args[1]) : UNKNOWN;
  if (list.kind !== 'tuple') return next();
  const parts = list.parts.map((part) => mapUnion(part, (option) => awaited(option, linker)));
  return builtin('Promise', [{ kind: 'tuple', parts, type: builtin('Array', [unionOf(parts)], linker) }], linker);
};

const construct: Operation = (expr, linker, next) => {
  const maker = linker.evaluate(operand(expr));
  const target = maker.kind === 'external' && maker.path === 'Proxy' ? expr.args[1] : undefined;
  if (target) return intersectionOf([withOrigin(linker.evaluate(target), undefined), UNKNOWN]);
  if (optionsOf(maker).every(({ kind }) => kind === 'type' || kind === 'external')) return next();
  return { ...madeBy(maker, expr, linker), made: expr };
};

/** Objects gain properties freely, so only a module, a namespace or a class can be said to lack one. */
const member: Operation = (expr, linker, next) => {
  const value = next();
  if (value.kind !== 'missing') return value;
  // JSDoc may name a value where a type belongs.
  if (expr.file.language === 'javascript' && expr.flags === Space.Type) return UNKNOWN;
  const receiver = linker.concrete(linker.evaluate(operand(expr)));
  if (receiver.kind === 'scope') return receiver.path || receiver.declaration ? value : UNKNOWN;
  // Any code may add a field to a JavaScript object. The policy's `choose` still reports a method that is gone.
  if (expr.file.language === 'javascript') return UNKNOWN;
  return receiver.kind === 'instance' || receiver.kind === 'type' || receiver.kind === 'super' ? value : UNKNOWN;
};

/** Importing a value such as `Text` leaves the global type of that name in sight. */
const name: Operation = (expr, _, next) => {
  const value = next();
  return value.kind === 'missing' && expr.flags === Space.Type && isGlobal(expr.name) ? BUILTIN : value;
};

const required: Operation = (expr, linker) => {
  const module = linker.evaluate(operand(expr));
  const assigned = module.kind === 'scope' ? assignedExport(module, Space.Value, linker) : undefined;
  // The module answers for a literal's properties too, and keeps those that were assigned to it later.
  return !assigned || assigned.kind === 'shape' ? module : assigned;
};

const annotated: Operation = (expr, linker) => {
  const declared = linker.evaluate(operand(expr));
  const isCallable = declared.kind !== 'union' && linker.functionOf(declared, expr) !== undefined;
  return isCallable ? declared : linker.evaluate(operand(expr, 1));
};

function parameters(value: Value, expr: LinkedExpr, linker: Linker): Value {
  const callable = linker.functionOf(value, expr)?.overloads.at(-1);
  if (!callable) return UNKNOWN;
  const parts = parametersOf(callable).map((parameter) => typeOfParameter(linker, callable, parameter));
  return { kind: 'tuple', parts, type: builtin('Array', [unionOf(parts)], linker) };
}

function infer(expr: LinkedExpr, bindings: Bindings, linker: Linker): Value {
  const written = operand(expr, 1);
  const pattern = linker.evaluate(written);
  // An alias can stand for a structure of any size, and matching all its members is too slow.
  if (written.op === 'instance' && pattern.kind !== 'instance' && pattern.kind !== 'external') return UNKNOWN;
  const inference = new Inference(linker, new Set([expr.name]), expr);
  inference.match(pattern, linker.substitute(linker.evaluate(operand(expr)), bindings));
  return inference.bindings.get(expr.name) ?? UNKNOWN;
}

/** Giving an alias its arguments settles the `infer` variables that waited for them. */
const apply: Operation = (expr, linker, next) => {
  const applied = next();
  const alias = applied.origin;
  if (alias?.form !== 'typeAlias' || alias.supertypes.length === 0) return applied;
  const given = expr.args.slice(1, alias.typeParameters.length + 1);
  const bindings = new Map(
    given.map((arg, position) => [alias.typeParameters[position]?.name ?? '', linker.evaluate(arg)]),
  );
  const settled = new Map<string, Value>();
  for (const inference of alias.supertypes) {
    const value = infer(inference, new Map([...bindings, ...settled]), linker);
    if (isKnown(value)) settled.set(inference.name, value);
  }
  return linker.substitute(applied, settled);
};

/** Only a prelude's functions learn from their result: for the repository's own that would cost much and add little. */
const returning: Operation = (expr, linker) => {
  const callee = linker.evaluate(operand(expr));
  if (callee.kind !== 'function' || !callee.overloads[0]?.declaration?.file.isPrelude) return callee;
  const overloads = callee.overloads.map((callable) => {
    const open = typeParametersOf(callable).map(({ name: id }) => id);
    const inference = new Inference(linker, new Set(open), expr);
    const result = returnOf(linker, callable);
    const wanted = linker.evaluate(operand(expr, 1));
    for (const type of result.kind === 'instance' ? linker.lineage(result) : [result]) inference.match(type, wanted);
    return { ...callable, bindings: new Map([...inference.bindings, ...callable.bindings]) };
  });
  return { ...callee, overloads };
};

const self: Operation = (expr, linker) => {
  const [given] = linker.lookup(operand(expr, 1).name, THIS_MEMBER);
  return linker.evaluate(given?.type ?? operand(expr));
};

export const operations: Readonly<Record<string, Operation>> = {
  name,
  member,
  call,
  construct,
  expected: (expr, linker, next) => macroArgument(expr, linker) ?? next(),
  apply,
  [Op.Infer]: (expr, linker) => infer(expr, NO_BINDINGS, linker),
  await: each((value, _, linker) => awaited(value, linker)),
  element: each(elementOf),
  part: each((value, expr, linker) => partOf(value, expr.flags, expr, linker)),
  index: each(indexed),
  [Op.Require]: required,
  [Op.TypeOnly]: each(typeOnly),
  [Op.Loose]: each((value) =>
    value.kind === 'nothing' ? UNKNOWN : withOrigin(intersectionOf([value, UNKNOWN]), value.origin),
  ),
  [Op.Annotated]: annotated,
  [Op.Parameters]: each(parameters),
  [Op.Instance]: each(madeBy),
  [Op.Returning]: returning,
  [Op.This]: self,
  [Op.Prop]: prop,
  [Op.Key]: key,
  [Op.KeyArgument]: keyArgument,
  [Op.KeyTypeArgument]: keyTypeArgument,
  [Op.KeyOf]: (expr, linker) => linker.evaluate(operand(expr, 1)),
  [Op.Predicate]: () => BUILTIN,
  [Op.Narrow]: narrow,
  [Op.Proven]: proven,
  [Op.Discriminate]: discriminate,
};
