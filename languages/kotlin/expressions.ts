/** Lowers expressions to the values they have, recording the properties and types that they use. */
import {
  type Expr,
  functionOfAnyArity,
  isCapitalized,
  isRootPackage,
  jvm,
  packageScope,
  type SyntaxNode,
  spellsQualifiedType,
  x,
} from 'spangraph/language';
import { lowerCall, lowerInfix, lowerLambda, lowerOperator } from './calls.js';
import { lowerObjectLiteral } from './classes.js';
import { lowerBody, lowerParameters } from './members.js';
import { lowerAnnotation } from './modifiers.js';
import { kotlin, Use } from './names.js';
import type { Scope } from './scope.js';
import { assume, lowerIf, lowerStatement, lowerTry, lowerWhen, testedTypes } from './statements.js';
import { after, nameOf, textOf } from './syntax.js';
import { declaredType, lowerType } from './types.js';

const OPERATORS = new Map([
  ['+', 'plus'],
  ['-', 'minus'],
  ['*', 'times'],
  ['/', 'div'],
  ['%', 'rem'],
]);
const LITERAL_TYPES = new Map([
  ['integer_literal', 'Integer'],
  ['hex_literal', 'Integer'],
  ['bin_literal', 'Integer'],
  ['long_literal', 'Long'],
  ['boolean_literal', 'Boolean'],
  ['character_literal', 'Character'],
]);
const MAX_LITERAL = 2000;
/** What a smart cast can be about is short, and longer text is not worth slicing. */
const MAX_CAST_SUBJECT = 80;

function lowerName(name: string, at: SyntaxNode, scope: Scope, use: number = Use.Read): Expr {
  const local = scope.locals.get(name);
  const value = local ?? scope.select(name, use);
  if (!local) scope.file.reference('references', value, at);
  return use === Use.Write ? value : scope.narrowed(name, value);
}

/** The names of `a.b.c`, if it is nothing but names. */
function dottedNames(node: SyntaxNode | undefined): string[] | undefined {
  if (node?.type === 'simple_identifier') return [nameOf(node)];
  if (node?.type !== 'navigation_expression') return undefined;
  const names = dottedNames(node.children[0]);
  names?.push(nameOf(node.children[1]?.children[0]));
  return names;
}

/** The type that `java.io.File` spells, if a navigation is such a name. */
export function qualifiedType(node: SyntaxNode, name: string, scope: Scope): Expr | undefined {
  const names = isCapitalized(name) ? dottedNames(node) : undefined;
  const isType = names && spellsQualifiedType(names) && !scope.locals.get(names[0] ?? '');
  return isType ? scope.unit.qualified(names.join('.')) : undefined;
}

/** The function that `com.acme.start` spells, if a navigation starts with a package. */
export function qualifiedFunction(node: SyntaxNode, name: string, scope: Scope): Expr | undefined {
  const names = dottedNames(node.children[0]);
  const first = names?.[0] ?? '';
  if (!names || !isRootPackage(first) || names.some(isCapitalized) || scope.locals.get(first)) return undefined;
  if (names.length < 2 && first !== 'kotlin') return undefined;
  const topLevel = kotlin.topLevel(name, [x.scope(packageScope(names.join('.')))], 1);
  return kotlin.select(name, Use.Call, { local: x.nothing, receivers: kotlin.list([]), topLevel });
}

function classLiteral(value: Expr, { unit }: Scope): Expr {
  return x.instance(x.apply(unit.qualified('kotlin.reflect.KClass'), [x.instance(value)]));
}

function lowerReference(owner: Expr | undefined, at: SyntaxNode, scope: Scope, expected: Expr): Expr {
  const callee = scope.select(nameOf(at), Use.Reference, owner && x.instance(owner));
  const target = jvm.referenced(callee, expected, owner ?? x.unknown);
  scope.file.reference('references', target, at);
  return functionOfAnyArity(jvm.referencedResult(target));
}

function lowerNavigation(node: SyntaxNode, scope: Scope, expected: Expr): Expr {
  const [object, suffix] = node.children;
  const at = suffix?.child('simple_identifier');
  if (suffix?.child('::')) {
    const owner = lower(object, scope);
    return at ? lowerReference(owner, at, scope, expected) : classLiteral(owner, scope);
  }
  if (!at) return lower(object, scope);
  const name = nameOf(at);
  const value = qualifiedType(node, name, scope) ?? scope.select(name, Use.Read, lower(object, scope));
  scope.file.reference('references', value, at);
  return node.end - node.start < MAX_CAST_SUBJECT ? scope.narrowed(node.text, value) : value;
}

function lowerCallableReference(node: SyntaxNode, scope: Scope, expected: Expr): Expr {
  const [left, at] = [node.child('type_identifier'), node.child('simple_identifier')];
  const variable = left && scope.localType(left.text);
  const name = nameOf(left);
  const owner =
    left &&
    (name === 'this'
      ? kotlin.innermost(scope.context.receivers)
      : variable?.op === 'typeVariable'
        ? variable
        : lowerName(name, left, scope));
  return at ? lowerReference(owner, at, scope, expected) : classLiteral(owner ?? x.unknown, scope);
}

function lowerIndex(receiver: Expr, suffix: SyntaxNode, scope: Scope, assigned?: Expr): Expr {
  const keys = suffix.children.map((key) => lower(key, scope));
  return lowerOperator(assigned ? 'set' : 'get', receiver, assigned ? [...keys, assigned] : keys, suffix, scope);
}

/** The grammar writes an assignment's target as an operand and a flat list of suffixes. */
function lowerAssignment(node: SyntaxNode, scope: Scope): Expr {
  const [first, ...suffixes] = node.children[0]?.children ?? [];
  const value = node.children[1];
  const isName = first?.type === 'simple_identifier' && suffixes.length === 0;
  let target = isName ? lowerName(nameOf(first), first, scope, Use.Write) : lower(first, scope);
  for (const suffix of suffixes) {
    const isLast = suffix === suffixes.at(-1);
    const at = suffix.child('simple_identifier');
    if (suffix.type === 'indexing_suffix') {
      if (isLast && node.child('=')) return lowerIndex(target, suffix, scope, lower(value, scope));
      target = lowerIndex(target, suffix, scope);
    } else if (at) {
      target = scope.select(nameOf(at), isLast ? Use.Write : Use.Read, target);
      scope.file.reference('references', target, at);
    }
  }
  lower(value, scope, target);
  if (isName && scope.casts.get(first.text)) scope.casts.bind(first.text, x.unknown);
  return x.nothing;
}

function lowerString(node: SyntaxNode, scope: Scope): Expr {
  const string = scope.unit.standard('String');
  const parts = node.children.map((part) => {
    if (part.type === 'interpolated_expression') return lower(part.children[0], scope);
    if (part.type !== 'interpolated_identifier') return x.literal(textOf(part).slice(0, MAX_LITERAL), string);
    return part.text === 'this' ? x.unknown : lowerName(nameOf(part), part, scope);
  });
  const isPlain = node.children.length < 2 && (node.children[0]?.type ?? 'string_content') === 'string_content';
  return isPlain ? (parts[0] ?? x.literal('', string)) : x.concat(parts, string);
}

function lowerArithmetic(node: SyntaxNode, scope: Scope): Expr {
  const operands = node.children.map((operand) => lower(operand, scope));
  const [left = x.unknown, right = x.unknown] = operands;
  const string = scope.unit.standard('String');
  if (left.args[0] === string)
    return x.concat([...(left.op === 'concat' ? left.args.slice(1) : [left]), right], string);
  const at = node.allChildren.find(({ type }) => OPERATORS.has(type));
  if (!at || left.op === 'literal') return left.op === 'literal' ? (left.args[0] as Expr) : left;
  return lowerOperator(OPERATORS.get(at.type) ?? '', left, [right], at, scope);
}

function lowerRange(node: SyntaxNode, scope: Scope): Expr {
  const [from = x.unknown, to = x.unknown] = node.children.map((bound) => lower(bound, scope));
  const at = node.child('..') ?? node;
  // The parser was shown `..` where the file says `..<`.
  return lowerOperator(scope.file.text.startsWith('..<', at.start) ? 'rangeUntil' : 'rangeTo', from, [to], at, scope);
}

function lowerJunction(node: SyntaxNode, scope: Scope): void {
  const [left, right] = node.children;
  lower(left, scope);
  const rest = scope.child();
  assume(left, node.type === 'conjunction_expression', rest);
  lower(right, rest);
}

function lowerAnonymousFunction(node: SyntaxNode, outer: Scope): Expr {
  const written = declaredType(node, outer);
  const scope = outer.child({ returns: written ?? x.unknown });
  const parameters = lowerParameters(node.child('function_value_parameters'), scope);
  for (const { name, type } of parameters) scope.bind(name, type);
  const value = lowerBody(node.child('function_body'), scope);
  return x.signature(
    parameters.map(({ expr }) => expr),
    written ?? value,
  );
}

function lowerSelf(node: SyntaxNode, scope: Scope): Expr {
  const label = node.child('type_identifier');
  if (label) return scope.locals.get(`this@${label.text}`) ?? x.unknown;
  return scope.narrowed('this', kotlin.innermost(scope.context.receivers));
}

/** `expected` is the type that the context wants, which gives a lambda its parameters. */
export function lower(node: SyntaxNode | undefined, scope: Scope, expected: Expr = x.unknown): Expr {
  if (!node) return x.unknown;
  const { unit } = scope;
  const [first, last] = [node.children[0], node.children.at(-1)];
  switch (node.type) {
    case 'simple_identifier':
      return lowerName(nameOf(node), node, scope);
    case 'navigation_expression':
      return lowerNavigation(node, scope, expected);
    case 'call_expression':
      return lowerCall(node, scope, expected);
    case 'infix_expression':
      return lowerInfix(node, scope);
    case 'lambda_literal':
      return lowerLambda(node, scope, expected, '');
    case 'anonymous_function':
      return lowerAnonymousFunction(node, scope);
    case 'callable_reference':
      return lowerCallableReference(node, scope, expected);
    case 'object_literal':
      return lowerObjectLiteral(node, scope);
    case 'this_expression':
      return lowerSelf(node, scope);
    case 'super_expression':
      return first?.type === 'user_type' ? lowerType(first, scope) : x.super(scope.owner?.self ?? x.unknown);
    case 'string_literal':
      return lowerString(node, scope);
    case 'real_literal':
      return x.literal(node.text, unit.standard('fF'.includes(node.text.slice(-1)) ? 'Float' : 'Double'));
    case 'null':
      return x.nothing;
    case 'collection_literal':
      return x.tuple(node.children.map((item) => lower(item, scope)));
    case 'parenthesized_expression':
    case 'postfix_expression':
      return lower(first, scope, expected);
    case 'prefix_expression':
      if (first?.type === 'annotation') lowerAnnotation(first, scope);
      return lower(last, scope, expected);
    case 'spread_expression':
      return x.spread(lower(first, scope));
    case 'indexing_expression':
      return last ? lowerIndex(lower(first, scope), last, scope) : x.unknown;
    case 'as_expression': {
      const type = declaredType(node, scope) ?? x.unknown;
      if (first && !node.child('null')) lower(first, scope, type);
      if ((first?.type === 'simple_identifier' || first?.type === 'this_expression') && node.child('as'))
        scope.casts.bind(first.text, type);
      return type;
    }
    case 'check_expression': {
      lower(first, scope);
      const type = declaredType(node, scope);
      if (type) testedTypes.set(node, type);
      else if (last !== first) lower(last, scope);
      return unit.standard('Boolean');
    }
    case 'conjunction_expression':
    case 'disjunction_expression':
      lowerJunction(node, scope);
      return unit.standard('Boolean');
    case 'comparison_expression':
    case 'equality_expression':
      for (const operand of node.children) lower(operand, scope);
      return unit.standard('Boolean');
    case 'additive_expression':
    case 'multiplicative_expression':
      return lowerArithmetic(node, scope);
    case 'range_expression':
      return lowerRange(node, scope);
    case 'elvis_expression':
      return jvm.common(node.children.map((operand) => lower(operand, scope, expected)));
    case 'if_expression':
      return lowerIf(node, scope, expected);
    case 'when_expression':
      return lowerWhen(node, scope, expected);
    case 'try_expression':
      return lowerTry(node, scope, expected);
    case 'assignment':
      return lowerAssignment(node, scope);
    case 'jump_expression':
      if (last?.type !== 'label') lower(last, scope, after(node, 'return') ? scope.context.returns : x.unknown);
      return x.nothing;
    case 'annotation':
      lowerAnnotation(node, scope);
      return x.unknown;
  }
  const literalType = LITERAL_TYPES.get(node.type);
  if (literalType) return x.literal(node.text, unit.standard(literalType));
  for (const child of node.children) lowerStatement(child, scope);
  return x.unknown;
}
