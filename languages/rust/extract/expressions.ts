/** Lowers the bodies of functions. `wanted` is the type that the surroundings ask for, where they show it. */
import { type Expr, SELF, Space, type SyntaxNode, x } from 'spangraph/language';
import { Op, SLICE } from '../vocabulary.js';
import { attributesOf, forEachAttributed } from './attributes.js';
import { lowerCall, lowerStructLiteral } from './calls.js';
import { blockContext, builtin, type Context, nameOf, refer, underCondition, withLocals } from './context.js';
import { futureOf, lowerClosure, lowerNamedClosure } from './functions.js';
import { isItem, lowerItem } from './items.js';
import { lowerItemMacro, lowerMacroCall, macroWithItems } from './macros.js';
import { bindPattern } from './patterns.js';
import { literalText } from './tokens.js';
import { lowerType, typeArguments, usePath } from './types.js';

const OPERATOR_TRAITS: Readonly<Record<string, string>> = { '+': 'Add', '-': 'Sub', '*': 'Mul', '/': 'Div' };
const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=', '&&', '||']);
/** More branches than this add nothing to what is known of their common type. */
const MAX_BRANCHES = 6;

/** The type that all branches share. Each may know another part of it, as `None` and `Some(a)` do. */
function merge(branches: readonly Expr[]): Expr {
  const known = branches.filter((branch) => branch !== x.unknown && branch !== x.nothing).slice(0, MAX_BRANCHES);
  return known.length > 1 ? x.custom(Op.Filled, known) : (known[0] ?? x.unknown);
}

function lowerLet(node: SyntaxNode, context: Context): void {
  const pattern = node.field('pattern');
  const given = node.field('value');
  const annotation = node.field('type');
  if (given?.type === 'closure_expression' && pattern?.type === 'identifier' && !annotation) {
    context.locals.bind(nameOf(pattern), lowerNamedClosure(node, given, context));
    return;
  }
  const declared = lowerType(annotation, context);
  let value = lowerExpression(given, context, declared);
  lowerExpression(node.field('alternative'), context);
  if (annotation && value.op === 'literal') value = x.literal(value.name, declared);
  else if (annotation) value = /\b_\b/.test(annotation.text) ? merge([declared, value]) : x.typed(declared, value);
  bindPattern(pattern, value, context);
}

/** What `Trait::name(..)?` must return to give `wanted`. Other operands of `?` may be options. */
function resultOf(wanted: Expr, operand: SyntaxNode | undefined, context: Context): Expr {
  const isPathCall = operand?.field('function')?.type === 'scoped_identifier';
  return isPathCall && wanted !== x.unknown ? builtin(context, 'Result', [wanted, x.unknown]) : x.unknown;
}

export function lowerBlock(node: SyntaxNode, outer: Context, wanted: Expr = x.unknown): Expr {
  const hasItems = node.children.some((child) => isItem(child) || macroWithItems(child));
  return lowerStatements(node, withLocals(hasItems ? blockContext(outer) : outer), wanted);
}

export function lowerStatements(node: SyntaxNode, scope: Context, wanted: Expr = x.unknown): Expr {
  const last = node.children.at(-1);
  let result = x.unknown;
  /** What the statement before has bound under a `cfg`. A `let` of the same name is its twin. */
  let conditional = '';
  forEachAttributed(node, (child, attributes) => {
    const context = underCondition(scope, attributes.cfg);
    const macro = macroWithItems(child);
    if (macro) lowerItemMacro(macro, attributes, context, lowerStatements);
    else if (isItem(child)) lowerItem(child, attributes, context);
    else if (child.type === 'let_declaration') {
      const name = attributes.cfg && nameOf(child.field('pattern'));
      const twin = name && name === conditional ? context.locals.get(name) : undefined;
      lowerLet(child, context);
      if (twin) context.locals.bind(name, x.custom(Op.Twins, [context.locals.get(name) ?? twin, twin], context.cfg));
      conditional = name;
      return;
    } else if (child.type !== 'expression_statement') result = lowerExpression(child, context, wanted);
    else {
      // The grammar calls a trailing `if` or `match` a statement.
      const isTail = child === last && !child.child(';');
      const value = lowerExpression(child.children[0], context, isTail ? wanted : x.unknown);
      result = isTail ? value : x.unknown;
    }
    conditional = '';
  });
  return result;
}

function lowerMatch(node: SyntaxNode, outer: Context, wanted: Expr): Expr {
  const subject = lowerExpression(node.field('value'), outer);
  const arms = (node.field('body')?.children ?? []).map((arm) => {
    const context = withLocals(underCondition(outer, attributesOf(arm.childrenOfType('attribute_item')).cfg));
    const pattern = arm.field('pattern');
    bindPattern(pattern, subject, context);
    lowerExpression(pattern?.field('condition'), context);
    return lowerExpression(arm.field('value'), context, wanted);
  });
  return merge(arms);
}

function lowerConditional(node: SyntaxNode, outer: Context, wanted: Expr): Expr {
  const context = withLocals(outer);
  lowerExpression(node.field('condition'), context);
  const consequence = lowerExpression(node.field('consequence') ?? node.field('body'), context, wanted);
  return merge([consequence, lowerExpression(node.field('alternative')?.children[0], outer, wanted)]);
}

function lowerAssignment(node: SyntaxNode, context: Context): void {
  const left = node.field('left');
  const held = lowerExpression(left, context);
  const value = lowerExpression(node.field('right'), context, held);
  // A local that began as `None`, or with no value, learns its type here.
  if (left?.type !== 'identifier' || held.op === 'argument' || held.op === Op.Filled) return;
  context.locals.ownerOf(left.text)?.bind(left.text, merge([held, value]));
}

function lowerBinary(node: SyntaxNode, context: Context): Expr {
  const operands = [lowerExpression(node.field('left'), context), lowerExpression(node.field('right'), context)];
  const operator = node.field('operator')?.type ?? '';
  if (COMPARISONS.has(operator)) return builtin(context, 'bool');
  return x.custom(Op.Operator, operands, OPERATOR_TRAITS[operator] ?? '');
}

/** With references transparent, one `*` may undo a mere borrow; only a second surely goes through a pointer type. */
function lowerUnary(node: SyntaxNode, context: Context): Expr {
  const [operand] = node.children;
  const value = lowerExpression(operand, context);
  const isSecond = operand?.type === 'unary_expression' && operand.child('*') !== undefined;
  return node.child('*') && value !== x.unknown ? x.custom(Op.Deref, [value], '', Number(isSecond)) : value;
}

function lowerAll(node: SyntaxNode, context: Context): Expr[] {
  return node.children.filter(({ type }) => type !== 'attribute_item').map((child) => lowerExpression(child, context));
}

export function sequenceOf(type: string, items: readonly Expr[], context: Context): Expr {
  const sequence = builtin(context, type, [merge(items.slice(0, 2))]);
  // Short lists keep their items, for frameworks to read.
  return items.length > 0 && items.length <= 20 ? x.tuple(items, sequence) : sequence;
}

export function lowerExpression(node: SyntaxNode | undefined, context: Context, wanted: Expr = x.unknown): Expr {
  if (!node) return x.unknown;
  switch (node.type) {
    case 'label':
    case 'attribute_item':
      return x.unknown;
    case 'identifier':
    case 'self': {
      const name = nameOf(node);
      if (name === '_') return x.unknown;
      if (name === SELF) return context.types.get(SELF) ?? x.unknown;
      const local = context.locals.get(name);
      if (local?.op === 'declared') refer(context, local, node);
      return local ?? (name === 'self' ? x.unknown : usePath(node, Space.Value, context));
    }
    case 'scoped_identifier':
      return usePath(node, Space.Value, context);
    case 'generic_function':
      return x.apply(
        lowerExpression(node.field('function'), context),
        typeArguments(node.field('type_arguments'), context),
      );
    case 'call_expression':
      return lowerCall(node, context, wanted);
    case 'struct_expression':
      return lowerStructLiteral(node, context);
    case 'macro_invocation':
      return lowerMacroCall(node, context);
    case 'field_expression': {
      const name = node.field('field') ?? node;
      const field = x.custom(Op.Field, [lowerExpression(node.field('value'), context)], nameOf(name));
      if (name.type !== 'integer_literal') refer(context, field, name);
      return field;
    }
    case 'string_literal':
    case 'raw_string_literal': {
      const isBytes = node.tree.text[node.start] === 'b';
      return x.literal(literalText(node).slice(0, 2000), builtin(context, isBytes ? SLICE : 'str'));
    }
    case 'integer_literal':
      return x.literal(node.text, builtin(context, 'i32'));
    case 'float_literal':
      return x.literal(node.text, builtin(context, 'f64'));
    case 'boolean_literal':
      return x.literal(node.text, builtin(context, 'bool'));
    case 'char_literal':
      return builtin(context, node.tree.text[node.start] === 'b' ? 'u8' : 'char');
    case 'reference_expression':
    case 'parenthesized_expression':
    case 'unsafe_block':
    case 'const_block':
      return lowerExpression(node.children.at(-1), context, wanted);
    case 'unary_expression':
      return lowerUnary(node, context);
    case 'binary_expression':
      return lowerBinary(node, context);
    case 'try_expression':
      return x.custom(Op.Try, [
        lowerExpression(node.children[0], context, resultOf(wanted, node.children[0], context)),
      ]);
    case 'await_expression':
      return x.await(lowerExpression(node.children[0], context));
    case 'async_block':
      return futureOf(lowerExpression(node.children.at(-1), { ...context, returns: x.unknown }), context);
    case 'type_cast_expression':
      lowerExpression(node.field('value'), context);
      return lowerType(node.field('type'), context);
    case 'index_expression': {
      const [collection = x.unknown, key] = lowerAll(node, context);
      return x.index(collection, key);
    }
    case 'range_expression':
      return builtin(context, '__Range', [merge(lowerAll(node, context))]);
    case 'tuple_expression':
    case 'unit_expression':
      return x.tuple(lowerAll(node, context));
    case 'array_expression':
      return sequenceOf(SLICE, lowerAll(node, context).slice(0, node.field('length') ? 1 : undefined), context);
    case 'closure_expression':
      return lowerClosure(node, context, wanted);
    case 'block':
    case 'ERROR':
      return lowerBlock(node, context, wanted);
    case 'if_expression':
    case 'while_expression':
      return lowerConditional(node, context, wanted);
    case 'let_condition':
      bindPattern(node.field('pattern'), lowerExpression(node.field('value'), context), context);
      return x.unknown;
    case 'match_expression':
      return lowerMatch(node, context, wanted);
    case 'for_expression': {
      const inner = withLocals(context);
      bindPattern(node.field('pattern'), x.element(lowerExpression(node.field('value'), context)), inner);
      lowerExpression(node.field('body'), inner);
      return x.unknown;
    }
    case 'assignment_expression':
      lowerAssignment(node, context);
      return x.unknown;
    case 'return_expression':
      lowerExpression(node.children[0], context, context.returns);
      return x.nothing;
    default:
      lowerAll(node, context);
      return x.unknown;
  }
}
