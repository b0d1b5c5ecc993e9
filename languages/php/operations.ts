/** PHP's own operations, and what iterating and indexing give. */
import {
  intersectionOf,
  isKnown,
  type LinkedExpr,
  type Linker,
  type LinkPolicy,
  mapUnion,
  operand,
  optionsOf,
  UNKNOWN,
  unionOf,
  type Value,
} from 'spangraph/language';

export const Op = {
  /** (call, instance): the call's own result if that is known, and else the instance, or a mock of it. */
  Made: 'made',
  /** (declared, ...others): the first that is more than unknown or a bare `array`. */
  MostTelling: 'mostTelling',
  /** (value, type): a value that proved to be of a type. */
  Narrowed: 'narrowed',
} as const;

/** By convention a collection's values are its last type argument, but a generator's second. */
function valuesOf(collection: Value, linker: Linker): Value {
  if (collection.kind === 'shape') return unionOf(collection.expr.args.map((field) => linker.evaluate(field)));
  if (collection.kind === 'tuple') return unionOf(collection.parts);
  const type = linker.concrete(collection);
  const lineage = type.kind === 'instance' ? linker.lineage(type) : [type];
  const generic = lineage.findLast((one) => one.kind === 'external' && one.args.length > 0);
  return generic?.kind === 'external' ? (generic.args[1] ?? generic.args[0] ?? UNKNOWN) : UNKNOWN;
}

function element(expr: LinkedExpr, linker: Linker): Value {
  const options = optionsOf(linker.evaluate(operand(expr))).map((one) => valuesOf(one, linker));
  return unionOf(options.filter(isKnown));
}

function index(expr: LinkedExpr, linker: Linker, next: () => Value): Value {
  const collection = linker.evaluate(operand(expr));
  const isListed = collection.kind === 'shape' || collection.kind === 'tuple';
  return isListed && linker.evaluate(operand(expr, 1)).kind === 'literal' ? next() : element(expr, linker);
}

/** A value keeps the members that it had, as the proven type may be an unrelated interface. */
function narrowed(expr: LinkedExpr, linker: Linker): Value {
  const value = linker.evaluate(operand(expr));
  return mapUnion(linker.evaluate(operand(expr, 1)), (type) => {
    const own = type.kind === 'instance' ? linker.upcast(value, type.declaration) : undefined;
    if (value.kind === 'union' || !isKnown(value) || value.kind === 'nothing') return own ?? type;
    return own ? value : intersectionOf([type, value]);
  });
}

function made(expr: LinkedExpr, linker: Linker): Value {
  const result = linker.evaluate(operand(expr));
  const isOpen = result.kind === 'external' ? result.isOpaque : !isKnown(result);
  return isOpen ? intersectionOf([linker.evaluate(operand(expr, 1)), UNKNOWN]) : result;
}

function mostTelling(expr: LinkedExpr, linker: Linker): Value {
  const declared = linker.evaluate(operand(expr));
  for (const source of expr.args.slice(1)) {
    const value = linker.evaluate(source);
    const tellsMore = isKnown(declared)
      ? optionsOf(value).some((one) => isKnown(valuesOf(one, linker)))
      : isKnown(value);
    if (tellsMore) return value;
  }
  return declared;
}

export const operations: LinkPolicy['operations'] = {
  element,
  index,
  [Op.Made]: made,
  [Op.MostTelling]: mostTelling,
  [Op.Narrowed]: narrowed,
};
