/** Lowers operators, with what `instanceof` proves about variables and properties. */
import { anyOf, type Expr, type SyntaxNode, x } from 'spangraph/language';
import type { Context } from './context.js';
import { lower, lowerClass } from './expressions.js';
import { SCALAR, STRING } from './names.js';
import { Op } from './operations.js';

export interface Condition {
  readonly value: Expr;
  /** Narrows variables for code that runs only if the condition came out this way. */
  assume(holds: boolean): void;
}

function plain(value: Expr): Condition {
  return { value, assume: () => {} };
}

function instanceTest(context: Context, subject: SyntaxNode | undefined, value: Expr, type: Expr): Condition {
  let target = subject;
  while (target?.type === 'parenthesized_expression' || target?.type === 'assignment_expression')
    target = target.children[0];
  const key = target?.type === 'variable_name' ? target.text : value.op === 'member' && value;
  const assume = (holds: boolean) => {
    if (holds && key) context.flow.narrow(key, x.custom(Op.Narrowed, [value, x.instance(type)]));
  };
  return { value: SCALAR, assume };
}

function lowerLogical(context: Context, node: SyntaxNode, isAnd: boolean): Condition {
  const left = lowerCondition(context, node.field('left'));
  let right = left;
  context.flow.maybe(() => {
    left.assume(isAnd);
    right = lowerCondition(context, node.field('right'));
  });
  const assume = (holds: boolean) => {
    if (holds !== isAnd) return;
    left.assume(holds);
    right.assume(holds);
  };
  return { value: SCALAR, assume };
}

function lowerBinary(context: Context, node: SyntaxNode): Condition {
  const operator = node.field('operator')?.type;
  if (operator === '&&' || operator === 'and') return lowerLogical(context, node, true);
  if (operator === '||' || operator === 'or') return lowerLogical(context, node, false);
  const left = lower(context, node.field('left'));
  if (operator === 'instanceof') {
    return instanceTest(context, node.field('left'), left, lowerClass(context, node.field('right')));
  }
  const right = lower(context, node.field('right'));
  return plain(operator === '.' ? x.concat([left, right], STRING) : operator === '??' ? anyOf([left, right]) : SCALAR);
}

export function lowerCondition(context: Context, node: SyntaxNode | undefined): Condition {
  switch (node?.type) {
    case 'parenthesized_expression':
      return lowerCondition(context, node.children[0]);
    case 'binary_expression':
      return lowerBinary(context, node);
    case 'unary_op_expression': {
      const { assume } = lowerCondition(context, node.field('argument'));
      return { value: SCALAR, assume: (holds) => assume(!holds) };
    }
    default:
      return plain(lower(context, node));
  }
}

/** Lowers a statement's expression. `assert` and PHPUnit's `assertInstanceOf` narrow the code after them. */
export function lowerAssertion(context: Context, node: SyntaxNode | undefined): void {
  const name = (node?.field('function') ?? node?.field('name'))?.text;
  const [first, second] = node?.field('arguments')?.children.map(({ children }) => children[0]) ?? [];
  if (name === 'assert' && node?.type === 'function_call_expression') {
    lowerCondition(context, first).assume(true);
    lower(context, second);
    return;
  }
  const [, type, value] = lower(context, node).args;
  if (name === 'assertInstanceOf' && type && value) instanceTest(context, second, value, type).assume(true);
}
