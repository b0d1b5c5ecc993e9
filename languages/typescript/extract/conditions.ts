/** Lowers conditions, and works out what they prove: `instanceof`, `typeof`, type predicates and discriminants. */
import { type Expr, type SyntaxNode, x } from 'spangraph/language';
import { Holds, Op } from '../names.js';
import type { Context } from './context.js';
import { lower } from './expressions.js';
import { pathOf, stringOf } from './syntax.js';

/** The narrower value of a name or of a property path. */
export interface Guard {
  readonly path: string;
  readonly value: Expr;
}

export interface Condition {
  readonly value: Expr;
  readonly yes: readonly Guard[];
  readonly no: readonly Guard[];
}

const NONE: readonly Guard[] = [];
/** Long runs of early returns would otherwise nest a value until it is too deep to keep. */
const MAX_NARROWED_DEPTH = 60;

export function applyGuards(context: Context, guards: readonly Guard[]): void {
  for (const { path, value } of guards) {
    if (value.depth > MAX_NARROWED_DEPTH) continue;
    const binding = context.values.get(path);
    const isPath = path === 'this' || path.includes('.');
    if (isPath) context.narrowsPaths = true;
    if (isPath || binding)
      context.values.bind(path, { ...binding, value, pending: undefined, narrows: binding?.narrows ?? binding });
  }
}

/** The context in which the guards hold. */
export function guarded(context: Context, guards: readonly Guard[]): Context {
  if (guards.length === 0 && !context.isModuleLevel) return context;
  const inner = context.child();
  applyGuards(inner, guards);
  return inner;
}

function plain(value: Expr): Condition {
  return { value, yes: NONE, no: NONE };
}

function proving(node: SyntaxNode | undefined, narrow: (holds: number) => Expr, context: Context): Condition {
  const path = pathOf(node);
  const value = context.source.boolean;
  if (!path) return plain(value);
  return { value, yes: [{ path, value: narrow(Holds.Yes) }], no: [{ path, value: narrow(Holds.No) }] };
}

function hasType(node: SyntaxNode | undefined, value: Expr, type: Expr, context: Context): Condition {
  return proving(node, (holds) => x.custom(Op.Narrow, [value, type], '', holds), context);
}

/** What `node === label` proves of the object that `node` is a property of. */
function discriminant(node: SyntaxNode | undefined, value: Expr, label: Expr, context: Context): Condition {
  const object = value.op === 'member' && node?.type === 'member_expression' ? value.args[0] : undefined;
  const isLabel = label.op === 'literal' || label.op === 'member' || label.op === 'union';
  if (!object || object === x.unknown || !isLabel) return plain(context.source.boolean);
  const narrow = (holds: number) => x.custom(Op.Discriminate, [object, label], value.name, holds);
  return proving(node?.field('object'), narrow, context);
}

/** Lowers the subject of a `switch`, and gives what a case's labels prove. */
export function caseGuards(subject: SyntaxNode | undefined, context: Context): (label: Expr) => readonly Guard[] {
  const node = subject?.children[0];
  const value = lower(node, context);
  return (label) => discriminant(node, value, label, context).yes;
}

function lowerEquality(left: SyntaxNode | undefined, right: SyntaxNode | undefined, context: Context): Condition {
  const operand = left?.type === 'unary_expression' && left.child('typeof') ? left.field('argument') : undefined;
  const value = lower(operand ?? left, context);
  const label = lower(right, context);
  if (!operand) return discriminant(left, value, label, context);
  const name = stringOf(right);
  const isPrimitive = name === 'string' || name === 'number' || name === 'boolean';
  return isPrimitive ? hasType(operand, value, context.source[name], context) : plain(context.source.boolean);
}

function negated({ yes, no }: Condition, context: Context): Condition {
  return { value: context.source.boolean, yes: no, no: yes };
}

/** What holds after either of two tests: the union, for a path that both narrow. */
function either(a: readonly Guard[], b: readonly Guard[]): Guard[] {
  return a.flatMap(({ path, value }) => {
    const other = b.findLast((guard) => guard.path === path);
    return other ? [{ path, value: x.union([value, other.value]) }] : [];
  });
}

/** Both sets, where the second was worked out under the first and so replaces it path by path. */
function both(a: readonly Guard[], b: readonly Guard[]): Guard[] {
  return [...a.filter(({ path }) => !b.some((guard) => guard.path === path)), ...b].slice(-16);
}

function lowerOperator(node: SyntaxNode, context: Context, expected: Expr | undefined): Condition {
  const left = node.field('left');
  const right = node.field('right');
  switch (node.field('operator')?.type) {
    case '&&': {
      const first = lowerCondition(left, context);
      const second = lowerCondition(right, guarded(context, first.yes), expected);
      return { value: second.value, yes: both(first.yes, second.yes), no: NONE };
    }
    case '||': {
      const first = lowerCondition(left, context, expected);
      const second = lowerCondition(right, guarded(context, first.no), expected ?? first.value);
      const value = x.union([first.value, second.value]);
      return { value, yes: either(first.yes, second.yes), no: both(first.no, second.no) };
    }
    case 'instanceof':
      return hasType(left, lower(left, context), x.custom(Op.Instance, [lower(right, context)]), context);
    case '===':
    case '==':
      return lowerEquality(left, right, context);
    case '!==':
    case '!=':
      return negated(lowerEquality(left, right, context), context);
    default:
      return plain(lower(node, context, expected));
  }
}

export function lowerCondition(node: SyntaxNode | undefined, context: Context, expected?: Expr): Condition {
  if (node?.type === 'binary_expression') return lowerOperator(node, context, expected);
  if (node?.type === 'parenthesized_expression' && !node.previous?.isComment) {
    return lowerCondition(node.children[0], context, expected);
  }
  if (node?.type === 'unary_expression' && node.child('!')) {
    return negated(lowerCondition(node.field('argument'), context), context);
  }
  const value = lower(node, context, expected);
  const subject = value.op === 'call' && node?.type === 'call_expression' ? value.args[1] : undefined;
  if (!subject) return plain(value);
  const proven = x.custom(Op.Proven, [value]);
  return { ...hasType(node?.field('arguments')?.children[0], subject, proven, context), value };
}
