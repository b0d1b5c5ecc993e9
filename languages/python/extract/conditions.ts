/** Lowers conditions and `match` patterns, with what they prove about the types of variables. */
import { anyOf, type Expr, type FlowKey, type SyntaxNode, x } from 'spangraph/language';
import { Op } from '../vocabulary.js';
import { assignTarget } from './assignments.js';
import { BOOL, lower } from './expressions.js';
import type { Scope } from './scope.js';
import { argumentNodes, lastName } from './syntax.js';

export interface Condition {
  readonly value: Expr;
  /** Narrows variables for code that runs only if the condition came out this way. */
  assume(holds: boolean): void;
}

const MAY_BE_GUARD = /^_?is|^assertIsInstance$/;

function proveNothing(): void {}

/** The key under which a variable or an attribute is narrowed. */
function keyOf(scope: Scope, node: SyntaxNode | undefined): FlowKey | undefined {
  if (node?.type === 'identifier') return node.text;
  if (node?.type === 'named_expression' || node?.type === 'parenthesized_expression') {
    return keyOf(scope, node.children[0]);
  }
  const objectKey = node?.type === 'attribute' ? keyOf(scope, node.field('object')) : undefined;
  if (!objectKey) return undefined;
  const object = heldBy(scope, objectKey);
  // All unknown values are one object, so they cannot tell attributes apart.
  return object === x.unknown ? undefined : scope.module.member(object, lastName(node));
}

function heldBy(scope: Scope, key: FlowKey): Expr {
  return typeof key === 'string' ? scope.read(key) : (scope.flow.current(key) ?? key);
}

function narrow(scope: Scope, key: FlowKey | undefined, op: string, by: Expr): void {
  if (key) scope.flow.narrow(key, x.custom(op, [heldBy(scope, key), by]));
}

export function lowerCondition(scope: Scope, node: SyntaxNode | undefined): Condition {
  switch (node?.type) {
    case 'parenthesized_expression':
      return lowerCondition(scope, node.children[0]);
    case 'not_operator': {
      const { assume } = lowerCondition(scope, node.field('argument'));
      return { value: BOOL, assume: (holds) => assume(!holds) };
    }
    case 'boolean_operator':
      return lowerBoolean(scope, node);
    case 'call':
      return lowerTest(scope, node);
    case 'comparison_operator':
      return lowerComparison(scope, node);
    default:
      return { value: lower(scope, node), assume: proveNothing };
  }
}

function lowerBoolean(scope: Scope, node: SyntaxNode): Condition {
  const isAnd = node.field('operator')?.type === 'and';
  const left = lowerCondition(scope, node.field('left'));
  let right = left;
  scope.flow.maybe(() => {
    left.assume(isAnd);
    right = lowerCondition(scope, node.field('right'));
  });
  const assume = (holds: boolean) => {
    if (holds !== isAnd) return;
    left.assume(holds);
    right.assume(holds);
  };
  return { value: isAnd ? right.value : anyOf([left.value, right.value]), assume };
}

function lowerTest(scope: Scope, node: SyntaxNode): Condition {
  const value = lower(scope, node);
  const name = lastName(node);
  const subject = argumentNodes(node)[0];
  const classes = value.op === 'call' ? value.args[2] : undefined;
  const assume = (holds: boolean) => {
    if (!MAY_BE_GUARD.test(name)) return;
    const key = keyOf(scope, subject);
    if (/isinstance$/i.test(name) && classes) narrow(scope, key, holds ? Op.Narrowed : Op.Excluded, classes);
    else if (holds && name === 'issubclass' && classes && key) {
      scope.flow.narrow(key, x.typeOf(x.custom(Op.Narrowed, [x.instance(heldBy(scope, key)), classes])));
    } else if (holds) narrow(scope, key, Op.Guarded, value);
  };
  return { value, assume };
}

/** `type(value) is Class`. */
function lowerComparison(scope: Scope, node: SyntaxNode): Condition {
  const [left, right] = node.children.map((side) => lower(scope, side));
  if (left?.op !== 'typeOf' || !right) return { value: BOOL, assume: proveNothing };
  const operator = node.field('operators')?.type;
  const provenWhen = operator === 'is' || operator === '==' || operator === 'in';
  const assume = (holds: boolean) => {
    if (holds === provenWhen) narrow(scope, keyOf(scope, argumentNodes(node.children[0])[0]), Op.Narrowed, right);
  };
  return { value: BOOL, assume };
}

/** Binds the names in a `case`, and narrows the subject to what the pattern accepts. */
export function matchCase(scope: Scope, pattern: SyntaxNode, subject: SyntaxNode | undefined, value: Expr): void {
  const matched = matchPattern(scope, pattern, value);
  const key = keyOf(scope, subject);
  if (key && matched !== value) scope.flow.narrow(key, matched);
}

function dottedValue(scope: Scope, node: SyntaxNode | undefined): Expr {
  const [first, ...rest] = node?.children ?? [];
  if (!first || rest.length === 0) return lower(scope, first);
  const value = rest.reduce((object, name) => scope.module.member(object, name.text), lower(scope, first));
  scope.file.reference('references', value, first);
  return value;
}

function matchPattern(scope: Scope, node: SyntaxNode | undefined, value: Expr): Expr {
  const [first, ...rest] = node?.children ?? [];
  switch (node?.type) {
    case 'case_pattern':
      return matchPattern(scope, first, value);
    case 'as_pattern': {
      const matched = matchPattern(scope, first, value);
      assignTarget(scope, rest[0], matched);
      return matched;
    }
    case 'union_pattern':
      return anyOf(node.children.map((option) => matchPattern(scope, option, value)));
    case 'class_pattern': {
      const matched = x.custom(Op.Narrowed, [value, dottedValue(scope, first)]);
      for (const argument of rest) {
        const [name, inner] = argument.child('keyword_pattern')?.children ?? [];
        if (name) matchPattern(scope, inner, x.member(matched, name.text));
        else matchPattern(scope, argument, x.unknown);
      }
      return matched;
    }
    case 'dotted_name':
      if (rest.length > 0) dottedValue(scope, node);
      else assignTarget(scope, first, value);
      return value;
    case 'splat_pattern':
      assignTarget(scope, first, x.unknown);
      return value;
    case 'list_pattern':
    case 'tuple_pattern':
      for (const [position, item] of node.children.entries()) matchPattern(scope, item, x.part(value, position));
      return value;
    case 'dict_pattern':
      for (const item of node.children) matchPattern(scope, item, x.index(value));
      return value;
    default:
      return value;
  }
}
