/** What Rust's own operations evaluate to. */
import {
  applyArguments,
  inhabitant,
  instanceOf,
  isFound,
  isKnown,
  isPreludeType,
  type LinkedExpr,
  type Linker,
  type LinkPolicy,
  operand,
  parametersOf,
  returnOf,
  scopeOf,
  typeOfParameter,
  typeParametersOf,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { Op, POINTER, SLICE } from '../vocabulary.js';
import { expectedType, resultOfCall } from './calls.js';
import { activeTwins } from './cfg.js';
import { derefTarget, fieldOf, qualifiedItem } from './members.js';
import { firstFile } from './module-tree.js';
import { macroInReach, resolveName } from './names.js';
import { associatedPosition, normalize, project, projectStandard } from './traits.js';
import { argumentsOfType, fill, hasHoles, holding, isTrait, lastName, plain, pointee, preludeType } from './types.js';
import { Unifier } from './unifier.js';

function valueAt(expr: LinkedExpr, linker: Linker, position = 0): Value {
  const arg = expr.args[position];
  return arg ? linker.evaluate(arg) : UNKNOWN;
}

/** A value of a type with the arguments that were written, its defaults, and the associated types that were set. */
function applied(expr: LinkedExpr, linker: Linker): Value {
  const generic = valueAt(expr, linker);
  const written = expr.args.slice(1);
  const args = written.filter(({ op }) => op !== 'named').map((arg) => withOrigin(linker.evaluate(arg), undefined));
  if (generic.kind === 'external') {
    // Crates alias `Result` with their own error, as the standard library's modules do.
    const result = lastName(generic.path) === 'Result' ? preludeType('Result', linker, 'result') : undefined;
    return result ? instanceOf(result, [args[0] ?? UNKNOWN, args[1] ?? UNKNOWN]) : { ...generic, args, isGuess: false };
  }
  if (generic.kind !== 'type' || generic.origin || generic.of.kind !== 'instance' || generic.of.args.length > 0) {
    return inhabitant(linker, args.length > 0 && generic.origin ? applyArguments(linker, generic, args) : generic);
  }
  const { declaration } = generic.of;
  const all = declaration.typeParameters.map((parameter, position) => args[position] ?? valueAt(parameter, linker, 1));
  for (const binding of written) {
    const position = binding.op === 'named' ? associatedPosition(declaration, binding.name) : -1;
    if (position >= 0) all[position] = linker.evaluate(binding);
  }
  return instanceOf(declaration, all);
}

function payload(expr: LinkedExpr, linker: Linker): Value {
  const subject = pointee(plain(valueAt(expr, linker)));
  const named = valueAt(expr, linker, 1);
  if (named.kind === 'external') {
    // An extractor such as `Json(body): Json<Body>` wraps its one type argument.
    const args = argumentsOfType(subject);
    return (subject.kind === 'external' && args.length === 1 && expr.name === '0' && args[0]) || UNKNOWN;
  }
  if (named.kind === 'type')
    return withOrigin(fieldOf(fill(inhabitant(linker, named), subject), expr, linker), undefined);
  const variant = named.kind === 'function' ? named.overloads[0] : undefined;
  const field = variant && parametersOf(variant).find(({ name }) => name === expr.name);
  if (!variant || !field) return UNKNOWN;
  const unifier = new Unifier(linker, typeParametersOf(variant));
  unifier.unify(returnOf(linker, variant), subject);
  const value = unifier.resolve(typeOfParameter(linker, variant, field));
  return isKnown(value) || subject.kind !== 'external' ? value : subject;
}

function fieldType(expr: LinkedExpr, linker: Linker): Value {
  const named = valueAt(expr, linker);
  if (named.kind === 'type') return fieldOf(inhabitant(linker, named), expr, linker);
  const variant = named.kind === 'function' ? named.overloads[0]?.declaration : undefined;
  if (!variant) return UNKNOWN;
  return linker.valueFrom(linker.lookup(`${variant.scope}.${variant.name}`, expr.name).slice(0, 1));
}

function filled(expr: LinkedExpr, linker: Linker): Value {
  let value = valueAt(expr, linker);
  if (expr.name === 'contents') {
    if (!hasHoles(value)) return value;
    const parts = expr.args.slice(1).map((arg) => linker.evaluate(arg));
    const isMap = value.kind === 'instance' && value.declaration.name.endsWith('Map');
    return holding(plain(value), isMap ? { kind: 'tuple', parts, type: UNKNOWN } : (parts.at(-1) ?? UNKNOWN));
  }
  // Branches differ in their values, so only the type is left of a literal.
  value = plain(value);
  for (const other of expr.args.slice(1)) if (hasHoles(value)) value = fill(value, plain(linker.evaluate(other)));
  return withOrigin(value, undefined);
}

/** What `?` gives. The result of a dependency's function stands for whatever is inside it. */
function unwrapped(expr: LinkedExpr, linker: Linker): Value {
  const value = valueAt(expr, linker);
  return argumentsOfType(value)[0] ?? (value.kind === 'external' ? value : UNKNOWN);
}

function indexed(expr: LinkedExpr, linker: Linker): Value {
  let type = plain(valueAt(expr, linker));
  for (let step = 0; step < 4 && isKnown(type); step++) {
    const isSequence = isPreludeType(type, SLICE) || isPreludeType(type, 'str');
    if (isSequence && isPreludeType(valueAt(expr, linker, 1), '__Range')) return withOrigin(type, undefined);
    if (isPreludeType(type, 'Poll')) return argumentsOfType(type)[0] ?? UNKNOWN;
    const output = projectStandard(type, 'ops', 'Index', 'Output', linker);
    if (isKnown(output)) return output;
    type = derefTarget(type, linker);
  }
  return UNKNOWN;
}

/** An associated type of a standard trait. What a dependency gave stays foreign, or opaque, as it was. */
function through(module: string, trait: string, name: string) {
  return (expr: LinkedExpr, linker: Linker): Value => {
    const owner = plain(valueAt(expr, linker));
    const found = projectStandard(owner, module, trait, name, linker);
    return isKnown(found) || owner.kind !== 'external' || !owner.path.endsWith(')') ? found : owner;
  };
}

function operatorResult(expr: LinkedExpr, linker: Linker): Value {
  const left = plain(valueAt(expr, linker));
  const output = expr.name ? projectStandard(left, 'ops', expr.name, 'Output', linker) : UNKNOWN;
  return isKnown(output) ? output : withOrigin(left, undefined);
}

function projection(expr: LinkedExpr, linker: Linker): Value {
  const trait = valueAt(expr, linker, 1);
  return project(valueAt(expr, linker), expr.name, isTrait(trait) ? trait.declaration : undefined, linker);
}

function qualified(expr: LinkedExpr, linker: Linker): Value {
  const trait = inhabitant(linker, valueAt(expr, linker, 1));
  return qualifiedItem(plain(withOrigin(valueAt(expr, linker), undefined)), trait, expr.name, expr, linker);
}

export const operations: NonNullable<LinkPolicy['operations']> = {
  name: resolveName,
  call: resultOfCall,
  construct: resultOfCall,
  instance: applied,
  expected: expectedType,
  parameterOf(expr, linker, next) {
    const wanted = valueAt(expr, linker);
    return wanted.kind === 'external' && wanted.path.endsWith(')') ? wanted : normalize(next(), linker);
  },
  element: through('iter', 'IntoIterator', 'Item'),
  await: through('future', 'Future', 'Output'),
  index: indexed,
  part(expr, linker) {
    const tuple = pointee(valueAt(expr, linker));
    if (tuple.kind === 'external') return tuple.path.endsWith(')') ? tuple : UNKNOWN;
    return (tuple.kind === 'tuple' && tuple.parts[expr.flags]) || UNKNOWN;
  },
  [Op.File](expr, linker) {
    const path = firstFile(expr.name, linker);
    return path === undefined ? UNKNOWN : scopeOf([path], path);
  },
  [Op.Condition]: () => scopeOf([]),
  [Op.Twins](expr, linker) {
    const twins = [expr.name, `not(all(${expr.name}))`].map((tag, position) => ({ tag, file: expr.file, position }));
    return valueAt(expr, linker, activeTwins(twins, expr, linker)[0]?.position);
  },
  [Op.Field]: (expr, linker) => fieldOf(valueAt(expr, linker), expr, linker),
  [Op.Payload]: payload,
  [Op.FieldType]: fieldType,
  [Op.Applied]: applied,
  [Op.Projection]: projection,
  [Op.Qualified]: qualified,
  [Op.Try]: unwrapped,
  [Op.Operator]: operatorResult,
  [Op.Filled]: filled,
  [Op.Deref](expr, linker) {
    const value = valueAt(expr, linker);
    if (isPreludeType(value, POINTER)) return argumentsOfType(value)[0] ?? UNKNOWN;
    return expr.flags ? pointee(value) : value;
  },
  [Op.Lenient](expr, linker) {
    const value = valueAt(expr, linker);
    return value.kind === 'missing' ? UNKNOWN : value;
  },
  [Op.Macro](expr, linker) {
    const named = valueAt(expr, linker);
    const isSure = isFound(named) && !(named.kind === 'external' && named.isGuess && operand(expr).op === 'name');
    if (isSure || expr.args[0]?.op === 'member') return named;
    return macroInReach(expr, linker);
  },
};
