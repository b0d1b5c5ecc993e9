/** Lowers expressions, and records the references in them. */
import { anyOf, type Expr, type SyntaxNode, x } from 'spangraph/language';
import { Op } from '../vocabulary.js';
import { isTypeForm, lowerType } from './annotations.js';
import { assignTarget } from './assignments.js';
import { lowerCall, lowerLambda } from './calls.js';
import { lowerCondition } from './conditions.js';
import { preludeType, type Scope } from './scope.js';
import { stringContent } from './syntax.js';

const STR = preludeType('str');
const BYTES = preludeType('bytes');
const INT = preludeType('int');
const FLOAT = preludeType('float');
export const BOOL = preludeType('bool');
const TRUE = x.literal('True', BOOL);
const FALSE = x.literal('False', BOOL);

/** Longer strings and collections are data: only their type is kept. */
const MAX_STRING = 4000;
const MAX_ITEMS = 500;
/** How many of a collection's items decide its element type. */
const SAMPLE = 8;

const SPECIAL_METHODS: Readonly<Record<string, string>> = {
  '+': '__add__',
  '-': '__sub__',
  '*': '__mul__',
  '/': '__truediv__',
  '//': '__floordiv__',
  '%': '__mod__',
  '**': '__pow__',
  '@': '__matmul__',
  '|': '__or__',
  '&': '__and__',
  '^': '__xor__',
  '<<': '__lshift__',
  '>>': '__rshift__',
};

const COMPREHENSION_TYPES: Readonly<Record<string, string>> = {
  list_comprehension: 'list',
  set_comprehension: 'set',
  generator_expression: 'Generator',
};

export function lower(scope: Scope, node: SyntaxNode | undefined): Expr {
  if (!node) return x.unknown;
  switch (node.type) {
    case 'identifier': {
      const name = node.text;
      const value = scope.read(name);
      const referent = scope.referent(name, value);
      if (referent) scope.file.reference('references', referent, node);
      return value;
    }
    case 'attribute': {
      const member = lowerAttribute(scope, node);
      if (!isUntyped(member.args[0])) scope.file.reference('references', member, node.field('attribute') ?? node);
      return scope.flow.current(member) ?? member;
    }
    case 'call':
      return lowerCall(scope, node);
    case 'string':
      return lowerString(scope, node);
    case 'concatenated_string':
      return x.concat(lowerAll(scope, node), STR);
    case 'integer':
      return x.literal(node.text, INT);
    case 'float':
      return FLOAT;
    case 'true':
      return TRUE;
    case 'false':
      return FALSE;
    case 'none':
      return x.nothing;
    case 'parenthesized_expression':
    case 'unary_operator':
      return withoutSign(node, lower(scope, node.children[0]));
    case 'await':
      return x.await(lower(scope, node.children[0]));
    case 'subscript':
      return lowerSubscript(scope, node);
    case 'list':
    case 'set':
      return lowerSequence(scope, node, node.type);
    case 'tuple':
    case 'expression_list':
      return lowerSequence(scope, node, 'tuple');
    case 'dictionary':
      return lowerDictionary(scope, node);
    case 'list_splat':
    case 'dictionary_splat':
      return x.spread(lower(scope, node.children[0]));
    case 'keyword_argument':
      return x.named(node.children[0]?.text ?? '', lower(scope, node.field('value')));
    case 'list_comprehension':
    case 'set_comprehension':
    case 'dictionary_comprehension':
    case 'generator_expression':
      return scope.inline(() => lowerComprehension(scope, node));
    case 'lambda':
      return lowerLambda(scope, node, () => x.unknown);
    case 'binary_operator':
      return operate(node, lower(scope, node.field('left')), lower(scope, node.field('right')));
    case 'boolean_operator':
    case 'not_operator':
      return lowerCondition(scope, node).value;
    case 'comparison_operator':
      lowerAll(scope, node);
      return BOOL;
    case 'conditional_expression':
      return lowerConditional(scope, node);
    case 'named_expression': {
      const value = lower(scope, node.field('value'));
      assignTarget(scope, node.field('name'), value);
      return value;
    }
    case 'yield': {
      const value = node.children[0] ? lower(scope, node.children[0]) : x.nothing;
      scope.yields.push(node.child('from') ? x.element(value) : value);
      return node.child('from') ? x.unknown : scope.sent;
    }
    default:
      lowerAll(scope, node);
      return x.unknown;
  }
}

function lowerAll(scope: Scope, node: SyntaxNode): Expr[] {
  return node.children.map((child) => lower(scope, child));
}

/** Whether nothing can ever be known of a value's members, so that reading one is not worth recording. */
export function isUntyped(value: Expr | undefined): boolean {
  // A framework may know an attribute of a parameter that has no type, as it does `request.user`.
  if (value?.op === 'member' && value.args[0]?.op === 'argument') return false;
  if (value?.op === 'argument' || value?.op === 'member') return isUntyped(value.args[0]);
  return value === undefined || value === x.unknown;
}

/** An attribute, without a reference to it. */
export function lowerAttribute(scope: Scope, node: SyntaxNode): Expr {
  return scope.module.member(lower(scope, node.field('object')), node.field('attribute')?.text ?? '');
}

/** A signed number is no longer the literal that it was made from. */
function withoutSign(node: SyntaxNode, operand: Expr): Expr {
  return node.type === 'unary_operator' && operand.op === 'literal' ? INT : operand;
}

/** The result of a binary operator or an augmented assignment. */
export function operate(node: SyntaxNode, left: Expr, right: Expr): Expr {
  const operator = node.field('operator')?.type.replace('=', '') ?? '';
  const isText = (side: Expr) => (side.op === 'literal' || side.op === 'concat') && side.args[0] === STR;
  if (operator === '+' && (isText(left) || isText(right))) return x.concat([left, right], STR);
  if (isUntyped(left)) return x.unknown;
  const result = x.custom(Op.Operator, [left, right], SPECIAL_METHODS[operator]);
  const mayBeText = operator === '+' && left.args[0] !== INT && right.args[0] !== INT;
  return mayBeText ? x.concat([left, right], result) : result;
}

function lowerString(scope: Scope, node: SyntaxNode): Expr {
  const type = /b/i.test(node.children[0]?.text ?? '') ? BYTES : STR;
  const literal = (content: SyntaxNode) =>
    content.end - content.start > MAX_STRING ? type : x.literal(content.text, type);
  const parts = node.children.slice(1, -1);
  if (!parts.some((part) => part.type === 'interpolation')) return parts[0] ? literal(parts[0]) : x.literal('', type);
  const lowerPart = (part: SyntaxNode) => {
    if (part.type !== 'interpolation') return literal(part);
    const value = lower(scope, part.field('expression'));
    lower(scope, part.field('format_specifier'));
    return value;
  };
  return x.concat(parts.map(lowerPart), type);
}

function elementType(items: readonly Expr[]): Expr {
  const widen = (item: Expr) => (item.op === 'literal' ? (item.args[0] as Expr) : item);
  const sample = items.slice(0, SAMPLE).map((item) => (item.op === 'spread' ? x.element(item) : widen(item)));
  return x.inferred(anyOf(sample));
}

function lowerSequence(scope: Scope, node: SyntaxNode, typeName: string): Expr {
  const items = lowerAll(scope, node);
  const type = preludeType(typeName, elementType(items));
  return items.length > MAX_ITEMS || items.some(({ op }) => op === 'spread') ? type : x.tuple(items, type);
}

function lowerDictionary(scope: Scope, node: SyntaxNode): Expr {
  const keys: Expr[] = [];
  const values: Expr[] = [];
  const fields: Expr[] = [];
  for (const pair of node.children) {
    if (pair.type !== 'pair') {
      const spread = lower(scope, pair);
      keys.push(x.element(spread));
      values.push(x.index(spread));
      continue;
    }
    const name = stringContent(pair.field('key'));
    keys.push(lower(scope, pair.field('key')));
    const value = lower(scope, pair.field('value'));
    values.push(value);
    if (name !== undefined) fields.push(x.named(name, value));
  }
  const isRecord = fields.length > 0 && fields.length === values.length && fields.length <= MAX_ITEMS;
  return isRecord ? x.shape(fields) : preludeType('dict', elementType(keys), elementType(values));
}

function lowerSubscript(scope: Scope, node: SyntaxNode): Expr {
  if (isTypeForm(node) && scope.kind !== 'function') {
    return x.typeOf(lowerType(scope, node));
  }
  const [collection = x.unknown, ...keys] = lowerAll(scope, node);
  if (isUntyped(collection)) return x.unknown;
  if (node.children[1]?.type === 'slice') return x.custom(Op.Slice, [collection]);
  return x.index(collection, keys.length > 1 ? x.tuple(keys) : keys[0]);
}

/** What a `for` statement or clause binds. */
export function lowerIteration(scope: Scope, loop: SyntaxNode): Expr {
  const collection = lower(scope, loop.field('right'));
  if (isUntyped(collection)) return x.unknown;
  return loop.child('async') ? x.custom(Op.AsyncElement, [collection]) : x.element(collection);
}

function lowerComprehension(scope: Scope, node: SyntaxNode): Expr {
  const [body, ...clauses] = node.children;
  for (const clause of clauses) {
    if (clause.type === 'for_in_clause') assignTarget(scope, clause.field('left'), lowerIteration(scope, clause));
    else lowerCondition(scope, clause.children[0]).assume(true);
  }
  if (body?.type === 'pair') return preludeType('dict', ...lowerAll(scope, body));
  return preludeType(COMPREHENSION_TYPES[node.type] ?? 'dict', lower(scope, body));
}

function lowerConditional(scope: Scope, node: SyntaxNode): Expr {
  const [whenTrue, test, whenFalse] = node.children;
  const condition = lowerCondition(scope, test);
  const values: Expr[] = [];
  const side = (holds: boolean, value: SyntaxNode | undefined) =>
    scope.flow.branch(() => {
      condition.assume(holds);
      values.push(lower(scope, value));
    });
  scope.flow.join([side(true, whenTrue), side(false, whenFalse)]);
  return anyOf(values);
}
