/** Lowers expressions, recording the references in them. */
import { type Expr, Space, type SyntaxNode, x } from 'spangraph/language';
import { Op } from '../names.js';
import { lowerAssignment } from './assignments.js';
import { lowerCall } from './calls.js';
import { readClass } from './classes.js';
import { ownExports } from './commonjs.js';
import { guarded, lowerCondition } from './conditions.js';
import type { Context } from './context.js';
import { defineFunction, lowerFunction } from './functions.js';
import { documentedType } from './jsdoc.js';
import { lowerJsx } from './jsx.js';
import { lowerObject } from './objects.js';
import { readStatement } from './statements.js';
import { pathOf, stringOf, unescaped } from './syntax.js';
import { lowerType, typeArguments } from './types.js';

/** Longer lists are data. Their items are read, but only the first are kept. */
const MAX_ITEMS = 64;
/** Longer strings are text, and no path, key or query. */
const MAX_LITERAL = 4000;

function literal(text: string, context: Context): Expr {
  return text.length > MAX_LITERAL ? context.source.string : x.literal(text, context.source.string);
}

function lowerMember(node: SyntaxNode, context: Context, isRecorded: boolean): Expr {
  const objectNode = node.field('object');
  const property = node.field('property');
  if (!objectNode || !property) return x.unknown;
  const whole = ownExports(node, context);
  if (whole) context.source.hasHiddenExports = true;
  const object = ownExports(objectNode, context) ?? lower(objectNode, context);
  const member = whole ?? x.member(object, property.text);
  if (isRecorded && !whole && object !== x.unknown) context.file.reference('references', member, property);
  return (context.narrowsPaths && isRecorded && context.values.get(pathOf(node) ?? '')?.value) || member;
}

/** Lowers a callee or a base class, whose last name the caller records in its own way. */
export function lowerUnrecorded(node: SyntaxNode, context: Context): Expr {
  if (node.type === 'identifier') {
    const binding = context.values.get(node.text);
    if (binding?.isTypeOnly) return context.source.name(node.text, Space.Value, context.outside);
    return binding?.target ?? context.valueOf(node.text);
  }
  if (node.type === 'member_expression') return lowerMember(node, context, false);
  const inner = node.type === 'non_null_expression' ? node.children[0] : undefined;
  return inner ? lowerUnrecorded(inner, context) : lower(node, context);
}

function lowerTemplate(node: SyntaxNode, context: Context): Expr {
  const plain = stringOf(node);
  if (plain !== undefined) return literal(plain, context);
  const parts = node.children.map((part) =>
    part.type === 'template_substitution' ? lower(part.children[0], context) : literal(unescaped(part.text), context),
  );
  return x.concat(parts, context.source.string);
}

function lowerArray(node: SyntaxNode, context: Context, expected: Expr | undefined): Expr {
  const wanted = expected && x.element(expected);
  const items = node.children.map((item) => {
    const value = lower(item, context, wanted);
    return value.op === 'spread' ? x.spread(x.element(value)) : value;
  });
  const kept = items.slice(0, MAX_ITEMS);
  const isWhole = items.length === kept.length && items.length > 0;
  const array = context.source.builtin('Array', x.union(kept));
  // Nothing can be said of the items that an empty list will get.
  return isWhole || items.length === 0 ? x.tuple(kept, array) : array;
}

function lowerBinary(node: SyntaxNode, context: Context, expected: Expr | undefined): Expr {
  const operator = node.field('operator')?.type;
  if (operator === '&&' || operator === '||') return lowerCondition(node, context, expected).value;
  const left = lower(node.field('left'), context, operator === '??' ? expected : undefined);
  const right = lower(node.field('right'), context, operator === '??' ? (expected ?? left) : undefined);
  if (operator === '??') return x.union([left, right]);
  if (operator !== '+') return '-*/%'.includes(operator ?? '') ? context.source.number : context.source.boolean;
  const { number, string } = context.source;
  const isNumber = (value: Expr) => value === number || value.args[0] === number;
  if (isNumber(left) || (isNumber(right) && left.op !== 'concat' && left.op !== 'literal')) return number;
  return x.concat(
    left.op === 'concat' && left.args.length < MAX_ITEMS ? [...left.args.slice(1), right] : [left, right],
    string,
  );
}

function lowerAssertion(value: SyntaxNode | undefined, typeNode: SyntaxNode | undefined, context: Context): Expr {
  if (!typeNode) return lower(value, context);
  const type = lowerType(typeNode, context);
  const asserted = lower(value, context, type === x.unknown ? undefined : type);
  if (asserted.op === 'literal') return asserted;
  // `as any` hides the value from the compiler, not from the program.
  return type === x.unknown ? x.custom(Op.Loose, [asserted]) : type;
}

function lowerLambda(node: SyntaxNode, context: Context, expected: Expr | undefined): Expr {
  const definition = context.source.wrapped.get(node);
  if (definition) return x.declared(defineFunction(node, context, { ...definition, expected }));
  const nameNode = node.field('name');
  if (!nameNode) return lowerFunction(node, context, { expected });
  const inner = context.child();
  inner.surface = undefined;
  const site = { scope: inner.scope, name: nameNode.text, kind: 'function', span: node, nameNode, expected };
  const value = x.declared(defineFunction(node, inner, site));
  context.file.reference('references', value, { start: node.start - 1, end: node.start });
  return value;
}

/** `expected` is the type that the expression's place asks for, which gives callbacks the types of their parameters. */
export function lower(node: SyntaxNode | undefined, context: Context, expected?: Expr): Expr {
  if (!node) return x.unknown;
  const { source } = context;
  switch (node.type) {
    case 'identifier':
    case 'shorthand_property_identifier': {
      const exports = ownExports(node, context);
      if (exports) source.hasHiddenExports = true;
      return exports ?? context.valueOf(node.text, node);
    }
    case 'member_expression':
      return lowerMember(node, context, true);
    case 'call_expression':
    case 'new_expression':
      return lowerCall(node, context, expected);
    case 'string':
    case 'template_string':
      return lowerTemplate(node, context);
    case 'number':
      return x.literal(node.text, source.number);
    case 'true':
    case 'false':
      return x.literal(node.type, source.boolean);
    case 'null':
    case 'undefined':
      return x.nothing;
    case 'regex':
      return source.builtin('RegExp');
    case 'this':
      return (context.narrowsPaths && context.values.get('this')?.value) || context.self;
    case 'super':
      return x.super(context.self);
    case 'arrow_function':
    case 'function_expression':
    case 'generator_function':
      return lowerLambda(node, context, expected);
    case 'object':
      return lowerObject(node, context, expected);
    case 'array':
      return lowerArray(node, context, expected);
    case 'class': {
      const inner = context.child();
      return x.declared(readClass(node, inner, { scope: inner.scope, nameNode: node.field('name'), span: node }));
    }
    case 'await_expression':
      return x.await(lower(node.children[0], context, expected));
    case 'parenthesized_expression': {
      const cast = documentedType(node, context);
      const value = lower(node.children[0], context, cast ?? expected);
      return cast ?? value;
    }
    case 'non_null_expression':
    case 'jsx_expression':
      return lower(node.children[0], context, expected);
    case 'as_expression':
      return lowerAssertion(node.children[0], node.children[1], context);
    case 'type_assertion':
      return lowerAssertion(node.children[1], node.children[0], context);
    case 'satisfies_expression':
      return lower(node.children[0], context, lowerType(node.children[1], context));
    case 'instantiation_expression':
      return x.apply(lower(node.children[0], context), typeArguments(node, context));
    case 'subscript_expression': {
      const [object, index] = [lower(node.field('object'), context), node.field('index')];
      context.useKey(object, stringOf(index), index ?? node);
      return x.index(object, lower(index, context));
    }
    case 'spread_element':
      return x.spread(lower(node.children[0], context));
    case 'binary_expression':
      return lowerBinary(node, context, expected);
    case 'ternary_expression': {
      const { yes, no } = lowerCondition(node.field('condition'), context);
      const consequence = lower(node.field('consequence'), guarded(context, yes), expected);
      return x.union([consequence, lower(node.field('alternative'), guarded(context, no), expected)]);
    }
    case 'assignment_expression':
    case 'augmented_assignment_expression':
      return lowerAssignment(node, context);
    case 'sequence_expression':
      return node.children.map((part) => lower(part, context)).at(-1) ?? x.unknown;
    case 'unary_expression':
    case 'update_expression':
      lower(node.field('argument'), context);
      return node.child('void') ? x.nothing : source.boolean;
    case 'yield_expression': {
      const value = lower(node.children[0], context);
      context.frame?.yielded.push(node.child('*') ? x.element(value) : value);
      return x.unknown;
    }
    case 'jsx_opening_element':
    case 'jsx_self_closing_element':
      return lowerJsx(node, context);
    case 'jsx_closing_element':
    case 'jsx_text':
      return x.unknown;
    case 'type_annotation':
      return lowerType(node, context);
    default:
      for (const child of node.children) readStatement(child, context);
      return x.unknown;
  }
}
