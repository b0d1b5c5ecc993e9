/** Lowers expressions to the values they have, recording the fields and types that they use. */
import { type Expr, isCapitalized, jvm, Names, type SyntaxNode, spellsQualifiedType, x } from 'spangraph/language';
import { lowerCreation, lowerInvocation, lowerLambda, lowerMethodReference } from './calls.js';
import { lowerAnnotation } from './modifiers.js';
import { FIELD, type Scope } from './scope.js';
import { lowerPattern, lowerStatement, lowerSwitch } from './statements.js';
import { lowerType, withDimensions } from './types.js';

const BOOLEAN_OPERATORS = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||', '!']);
const SHIFTS = new Set(['<<', '>>', '>>>']);
const MAX_LITERAL = 2000;

function referenced(expr: Expr, at: SyntaxNode, scope: Scope): Expr {
  scope.file.reference('references', expr, at);
  return expr;
}

function lowerName(node: SyntaxNode, scope: Scope, mayBeType: boolean): Expr {
  const name = node.text;
  const local = scope.locals.get(name);
  if (local && local !== FIELD) return local;
  return referenced(mayBeType ? scope.fieldOrType(name) : scope.field(name), node, scope);
}

/** The names of `a.b.c`, if it is nothing but names. */
function dottedNames(node: SyntaxNode): string[] | undefined {
  const names: string[] = [];
  let part: SyntaxNode | undefined = node;
  for (; part?.type === 'field_access'; part = part.field('object')) names.push(part.field('field')?.text ?? '');
  return part?.type === 'identifier' ? [part.text, ...names.reverse()] : undefined;
}

function lowerFieldAccess(node: SyntaxNode, scope: Scope, mayBeType: boolean): Expr {
  const [object, field] = [node.field('object'), node.field('field')];
  if (!object || !field) return x.unknown;
  if (field.type === 'this') return enclosing(object, scope)?.self ?? x.unknown;
  const name = field.text;
  const names = mayBeType && isCapitalized(name) ? dottedNames(node) : undefined;
  if (names && spellsQualifiedType(names) && !scope.locals.get(names[0] ?? '')) {
    return referenced(scope.unit.qualified(names.join('.')), field, scope);
  }
  const member = x.member(lowerReceiver(node, scope), name, mayBeType ? Names.Field | Names.Type : Names.Field);
  return referenced(member, field, scope);
}

/** The class around this place that `Outer.this` or `Outer.super` names. */
function enclosing(qualifier: SyntaxNode, scope: Scope) {
  const name = (qualifier.field('field') ?? qualifier).text;
  let { owner } = scope;
  while (owner && owner.declaration.name !== name) owner = owner.outer;
  return owner;
}

/** What stands before the dot of a call or a field access. */
export function lowerReceiver(access: SyntaxNode, scope: Scope): Expr {
  const object = access.field('object');
  if (!object) return x.unknown;
  if (object.type === 'super' || !access.child('super')) return lowerQualifier(object, scope);
  return enclosing(object, scope)?.superclass ?? x.instance(lowerQualifier(object, scope));
}

/** An expression in a place where a type's name may stand too. */
export function lowerQualifier(node: SyntaxNode, scope: Scope): Expr {
  if (node.type === 'identifier') return lowerName(node, scope, true);
  return node.type === 'field_access' ? lowerFieldAccess(node, scope, true) : lower(node, scope);
}

function lowerBinary(node: SyntaxNode, scope: Scope): Expr {
  const operator = node.field('operator')?.type ?? '';
  // Long chains lean left, and are flattened to stay within the bound on depth.
  const nodes: (SyntaxNode | undefined)[] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === node.type && left.field('operator')?.type === operator; left = left.field('left')) {
    nodes.push(left.field('right'));
  }
  const operands = [left, ...nodes.reverse()].map((operand) => lower(operand, scope));
  if (BOOLEAN_OPERATORS.has(operator)) return scope.unit.primitive('boolean');
  const string = scope.unit.standard('String');
  const isText = ({ op, args }: Expr) => (op === 'literal' || op === 'concat') && args[0] === string;
  if (operator === '+' && operands.some(isText)) return x.concat(operands, string);
  return jvm.arithmetic(SHIFTS.has(operator) ? operands.slice(0, 1) : operands);
}

function lowerAssignment(node: SyntaxNode, scope: Scope): Expr {
  const left = node.field('left');
  const target = lower(left, scope);
  lower(node.field('right'), scope, target);
  if (left?.type !== 'identifier' || target.op !== 'constant') return target;
  // The string no longer has the value that it started with.
  const type = target.args[0] as Expr;
  scope.locals.ownerOf(left.text)?.bind(left.text, type);
  return type;
}

function lowerArrayCreation(node: SyntaxNode, scope: Scope): Expr {
  let type = lowerType(node.field('type'), scope);
  for (const dimensions of node.fields('dimensions')) {
    if (dimensions.type === 'dimensions_expr') lower(dimensions.children.at(-1), scope);
    type = withDimensions(type, dimensions, scope);
  }
  const initializer = node.field('value');
  return initializer ? lower(initializer, scope, type) : type;
}

function stringContent(node: SyntaxNode): string {
  const { text } = node;
  const content = text.startsWith('"""') ? text.slice(3, -3).replace(/^[ \t]*\n/, '') : text.slice(1, -1);
  return content.slice(0, MAX_LITERAL).replace(/\\(["'\\])/g, '$1');
}

function literal(node: SyntaxNode, type: string, { unit }: Scope): Expr {
  return x.literal(node.text, unit.primitive(type));
}

/** `expected` is the type that the context wants, which gives a lambda its parameters. */
export function lower(node: SyntaxNode | undefined, scope: Scope, expected: Expr = x.unknown): Expr {
  if (!node) return x.unknown;
  const { unit } = scope;
  switch (node.type) {
    case 'identifier':
      return lowerName(node, scope, false);
    case 'field_access':
      return lowerFieldAccess(node, scope, false);
    case 'method_invocation':
      return lowerInvocation(node, scope, expected);
    case 'object_creation_expression':
      return lowerCreation(node, scope, expected);
    case 'lambda_expression':
      return lowerLambda(node, scope, expected);
    case 'method_reference':
      return lowerMethodReference(node, scope, expected);
    case 'this':
      return scope.owner?.self ?? x.unknown;
    case 'super':
      return scope.owner?.superclass ?? x.unknown;
    case 'string_literal':
      return x.literal(stringContent(node), unit.standard('String'));
    case 'decimal_integer_literal':
    case 'hex_integer_literal':
    case 'octal_integer_literal':
    case 'binary_integer_literal':
      return literal(node, 'lL'.includes(node.text.slice(-1)) ? 'long' : 'int', scope);
    case 'decimal_floating_point_literal':
    case 'hex_floating_point_literal':
      return literal(node, 'fF'.includes(node.text.slice(-1)) ? 'float' : 'double', scope);
    case 'character_literal':
      return x.literal(node.text.slice(1, -1), unit.primitive('char'));
    case 'true':
    case 'false':
      return literal(node, 'boolean', scope);
    case 'null_literal':
      return x.nothing;
    case 'class_literal':
      return unit.standard('Class', [lowerType(node.children[0], scope)]);
    case 'parenthesized_expression':
    case 'guard':
      return lower(node.children[0], scope, expected);
    case 'cast_expression': {
      const type = x.intersection(node.fields('type').map((one) => lowerType(one, scope)));
      lower(node.field('value'), scope, type);
      return type;
    }
    case 'instanceof_expression': {
      lower(node.field('left'), scope);
      const type = lowerType(node.field('right'), scope);
      const [name, pattern] = [node.field('name'), node.field('pattern')];
      if (name) scope.locals.bind(name.text, type);
      if (pattern) lowerPattern(pattern, scope);
      return unit.primitive('boolean');
    }
    case 'ternary_expression':
      lower(node.field('condition'), scope);
      return jvm.common(
        [node.field('consequence'), node.field('alternative')].map((one) => lower(one, scope, expected)),
      );
    case 'binary_expression':
      return lowerBinary(node, scope);
    case 'unary_expression': {
      const operand = lower(node.field('operand'), scope);
      return node.field('operator')?.type === '!' ? unit.primitive('boolean') : jvm.arithmetic([operand]);
    }
    case 'update_expression':
      return lower(node.children[0], scope);
    case 'assignment_expression':
      return lowerAssignment(node, scope);
    case 'array_access': {
      const array = lower(node.field('array'), scope);
      lower(node.field('index'), scope);
      return x.element(array);
    }
    case 'array_creation_expression':
      return lowerArrayCreation(node, scope);
    case 'array_initializer':
    case 'element_value_array_initializer': {
      const element = expected === x.unknown ? expected : x.element(expected);
      const items = node.children.map((item) => lower(item, scope, element));
      // Only an annotation's list is read for its items.
      return node.type === 'array_initializer' ? expected : x.tuple(items);
    }
    case 'switch_expression':
      return lowerSwitch(node, scope, expected);
    case 'annotation':
    case 'marker_annotation':
      return lowerAnnotation(node, scope) ?? x.unknown;
    default:
      for (const child of node.children) lowerStatement(child, scope);
      return x.unknown;
  }
}
