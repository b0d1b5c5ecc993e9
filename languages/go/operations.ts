/** Evaluates what is Go's own in expressions: containers behind named types, `range`, and results of dependencies. */
import {
  applyArguments,
  BUILTIN,
  bindingsOf,
  type External,
  external,
  inhabitant,
  isFound,
  type LinkedExpr,
  type Linker,
  type LinkPolicy,
  operand,
  parametersOf,
  typeOfParameter,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { fileNameOf, folderOf } from 'spangraph/plugin';
import { Container, Op, Scope } from './vocabulary.js';

const MAX_RENAMINGS = 8;
/** Generic packages of the standard library that have no prelude. */
const GENERIC_PACKAGES: ReadonlySet<string> = new Set(['cmp', 'unique', 'weak']);

/** What a named type is made of: `[]Handler` for `type Chain []Handler`. A struct or an interface is itself. */
export function underlying(value: Value, linker: Linker): Value {
  let type = linker.concrete(value);
  for (let step = 0; step < MAX_RENAMINGS; step++) {
    if (type.kind !== 'instance' || type.declaration.type.op === 'unknown') break;
    type = linker.concrete(linker.substitute(linker.evaluate(type.declaration.type), bindingsOf(linker, type)));
  }
  return type;
}

function firstOperand(expr: LinkedExpr, linker: Linker): Value {
  return linker.evaluate(operand(expr));
}

/** A part of something foreign is foreign, unless type arguments may have put something of ours in it. */
function insideOf(type: External): Value {
  return type.args.length > 0 || type.isOpaque ? UNKNOWN : withOrigin(type, undefined);
}

function itemOf(collection: Value, linker: Linker): Value {
  const type = underlying(collection, linker);
  if (type.kind !== 'external') return UNKNOWN;
  return type.package ? insideOf(type) : (type.args.at(-1) ?? BUILTIN);
}

function parameterAt(value: Value, position: number, site: LinkedExpr, linker: Linker): Value {
  const callable = linker.functionOf(value, site)?.overloads[0];
  const parameter = callable && parametersOf(callable)[position];
  return parameter ? typeOfParameter(linker, callable, parameter) : UNKNOWN;
}

function range(expr: LinkedExpr, linker: Linker): Value {
  const collection = firstOperand(expr, linker);
  const type = underlying(collection, linker);
  if (type.kind === 'function') return parameterAt(parameterAt(type, 0, expr, linker), expr.flags, expr, linker);
  if (type.kind !== 'external') return UNKNOWN;
  if (type.package) return insideOf(type);
  if (type.path === Container.Slice) return (expr.flags === 1 && type.args[0]) || BUILTIN;
  // Counting up to a number gives numbers of its type.
  return type.args[expr.flags] ?? (type.path === 'string' ? BUILTIN : withOrigin(collection, undefined));
}

function subscript(expr: LinkedExpr, linker: Linker): Value {
  const base = firstOperand(expr, linker);
  const isForeignCallee = base.kind === 'external' && base.package !== '' && expr.op === Op.Subscript;
  if (base.kind === 'missing') return expr.op === Op.Subscript ? base : UNKNOWN;
  if (base.kind !== 'function' && base.kind !== 'type' && !isForeignCallee) return itemOf(base, linker);
  const args = expr.args.slice(1).map((arg) => inhabitant(linker, linker.evaluate(arg)));
  return applyArguments(linker, base, args);
}

function key(expr: LinkedExpr, linker: Linker): Value {
  const type = firstOperand(expr, linker);
  const made = underlying(type, linker);
  const isContainer = made.kind === 'external' && !made.package && made.args.length > 0;
  return isContainer ? linker.evaluate(operand(expr, 1)) : linker.member(type, expr.name, expr);
}

/** An untyped constant takes the type of the other operand, so a named type wins. */
function arithmetic(expr: LinkedExpr, linker: Linker): Value {
  let result: Value | undefined;
  for (const arg of expr.args) {
    const value = linker.evaluate(arg);
    const type = withOrigin(value.kind === 'variable' ? value : linker.concrete(value), undefined);
    if (type.kind === 'instance' || type.kind === 'variable' || (type.kind === 'external' && type.package)) return type;
    if (!result || type.kind === 'unknown') result = type;
  }
  return result ?? UNKNOWN;
}

function receiverParameter(expr: LinkedExpr, linker: Linker): Value {
  const type = firstOperand(expr, linker);
  const declaration = type.kind === 'type' && type.of.kind === 'instance' ? type.of.declaration : undefined;
  const parameter = declaration?.typeParameters[expr.flags];
  return parameter ? linker.evaluate(parameter) : UNKNOWN;
}

function qualifier(expr: LinkedExpr, linker: Linker): Value {
  const own = firstOperand(expr, linker);
  if (isFound(own)) return own;
  const packages = expr.args.slice(1).map((module) => linker.evaluate(module));
  const named = packages.find((one) => {
    if (one.kind !== 'scope' || one.path === undefined) return false;
    const folder = folderOf(one.path);
    return fileNameOf(folder) === expr.name || linker.lookup(Scope.packageName(folder), expr.name).length > 0;
  });
  if (named) return named;
  // Only a dependency's own source tells its name, but the standard library's are the ends of its paths.
  const candidates = packages.filter((one) => one.kind !== 'scope' && !(one.kind === 'external' && one.isStandard));
  if (candidates.length === 0) return own;
  return candidates.find((one) => one.kind === 'external' && one.path.includes(expr.name)) ?? UNKNOWN;
}

/** Foreign code can return a type of ours only through a type parameter, and methods have none of their own. */
function call(expr: LinkedExpr, linker: Linker, next: () => Value): Value {
  const result = next();
  if (result.kind !== 'external' || !result.isOpaque || result.made !== expr) return result;
  const callee = firstOperand(expr, linker);
  if (callee.kind !== 'external' || callee.isOpaque || callee.args.length > 0) return result;
  const isFunction = operand(expr).args[0]?.op === 'module';
  const mayBeGeneric = isFunction && (!callee.isStandard || GENERIC_PACKAGES.has(callee.package));
  return mayBeGeneric ? result : { ...result, isOpaque: false };
}

function part(expr: LinkedExpr, linker: Linker): Value {
  const results = firstOperand(expr, linker);
  if (results.kind === 'tuple') return results.parts[expr.flags] ?? UNKNOWN;
  if (results.kind !== 'external') return UNKNOWN;
  // The later results are mostly errors, whose methods are not the package's API.
  return expr.flags === 0 || results.isOpaque ? results : BUILTIN;
}

export const operations: NonNullable<LinkPolicy['operations']> = {
  [Op.Builtin]: ({ name, args }, linker) => ({
    ...external({ package: '', path: name, isStandard: true }),
    args: args.map((arg) => linker.evaluate(arg)),
  }),
  [Op.Range]: range,
  [Op.Subscript]: subscript,
  [Op.Key]: key,
  [Op.Arithmetic]: arithmetic,
  [Op.ReceiverParameter]: receiverParameter,
  [Op.Qualifier]: qualifier,
  index: subscript,
  element: (expr, linker) => itemOf(firstOperand(expr, linker), linker),
  call,
  part,
};
