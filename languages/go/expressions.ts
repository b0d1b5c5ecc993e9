/** Lowers expressions, and records the names that they use. */
import { type Expr, type SyntaxNode, x } from 'spangraph/language';
import { lowerCall, lowerConversion } from './calls.js';
import { lowerComposite } from './composites.js';
import { lowerClosure } from './functions.js';
import type { Block, Source } from './source.js';
import { readStatement } from './statements.js';
import { lowerType, lowerTypeName } from './types.js';
import { BOOL, INT, STRING } from './universe.js';
import { Op } from './vocabulary.js';

const BOOLEAN_OPERATORS: ReadonlySet<string> = new Set(['==', '!=', '<', '<=', '>', '>=', '&&', '||']);
/** Longer strings are data, which no route or query is read from. */
const MAX_LITERAL = 4000;

function lowerBinary(source: Source, node: SyntaxNode, block: Block): Expr {
  const left = lowerValue(source, node.field('left'), block);
  const right = lowerValue(source, node.field('right'), block);
  const operator = node.field('operator')?.type ?? '';
  if (BOOLEAN_OPERATORS.has(operator)) return BOOL;
  if (operator === '<<' || operator === '>>' || right === INT) return left === INT ? INT : arithmetic([left]);
  const type = arithmetic([left, right]);
  return operator === '+' && left !== INT ? x.concat([left, right], type) : type;
}

export function arithmetic(operands: readonly Expr[]): Expr {
  return x.custom(Op.Arithmetic, operands);
}

export function lowerValue(source: Source, node: SyntaxNode | undefined, block: Block): Expr {
  if (!node) return x.unknown;
  switch (node.type) {
    case 'identifier':
    case 'type_identifier':
      return source.resolve(node, block);
    case 'selector_expression': {
      const object = lowerValue(source, node.field('operand'), block);
      const field = node.field('field');
      if (!field) return x.unknown;
      const member = source.member(object, field.text);
      source.file.reference('references', member, field);
      return member;
    }
    case 'call_expression':
      return lowerCall(source, node, block);
    case 'interpreted_string_literal':
    case 'raw_string_literal':
      return node.end - node.start > MAX_LITERAL ? STRING : x.literal(node.text.slice(1, -1), STRING);
    case 'int_literal':
    case 'float_literal':
    case 'imaginary_literal':
    case 'rune_literal':
    case 'iota':
      return INT;
    case 'true':
    case 'false':
      return BOOL;
    case 'nil':
      return x.nothing;
    case 'binary_expression':
      return lowerBinary(source, node, block);
    case 'unary_expression': {
      const operand = lowerValue(source, node.field('operand'), block);
      return node.field('operator')?.type === '<-' ? x.element(operand) : operand;
    }
    case 'parenthesized_expression':
    case 'literal_element':
      return lowerValue(source, node.children[0], block);
    case 'index_expression':
      return x.index(lowerValue(source, node.field('operand'), block), lowerValue(source, node.field('index'), block));
    case 'slice_expression':
      return arithmetic(node.children.map((child) => lowerValue(source, child, block)).slice(0, 1));
    case 'type_assertion_expression':
      lowerValue(source, node.field('operand'), block);
      return lowerType(source, node.field('type'), block);
    case 'type_conversion_expression':
      return lowerConversion(source, node, block);
    case 'type_instantiation_expression': {
      const [generic, ...args] = node.children;
      const types = args.map((argument) => lowerType(source, argument, block));
      return x.custom(Op.Subscript, [lowerTypeName(source, generic, block, 'references'), ...types]);
    }
    case 'composite_literal':
      return lowerComposite(source, node, block);
    case 'func_literal':
      return lowerClosure(source, node, block);
    case 'variadic_argument':
      return x.spread(lowerValue(source, node.children[0], block));
    case 'block':
    case 'ERROR':
      readStatement(source, node, block);
      return x.unknown;
    default:
      if (node.type.endsWith('_type')) return lowerType(source, node, block);
      for (const child of node.children) lowerValue(source, child, block);
      return x.unknown;
  }
}

/** The values for `count` names. One expression may give several: a call's results, or a value and whether it exists. */
export function lowerValues(source: Source, list: SyntaxNode | undefined, count: number, block: Block): Expr[] {
  const values = list?.children.map((child) => lowerValue(source, child, block)) ?? [];
  const [only] = values;
  if (!only || values.length > 1 || count < 2) return values;
  const isCall = only.op === 'call' || only.op === 'firstKnown';
  const isAssertion = list?.children[0]?.type === 'type_assertion_expression';
  return isCall && !isAssertion ? Array.from({ length: count }, (_, position) => x.part(only, position)) : [only, BOOL];
}
