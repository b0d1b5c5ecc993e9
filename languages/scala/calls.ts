/** Calls, constructions and operators. */
import {
  buildCall,
  type Deferred,
  type Expr,
  jvm,
  type LexicalScope,
  labelled,
  type SyntaxNode,
  typed,
  x,
} from 'spangraph/language';
import { lowerAnonymousClass, lowerParents } from './classes.js';
import { isLocal, lower, lowerCallee } from './expressions.js';
import { lambdaOf } from './lambdas.js';
import { APPLY, scala, TERM } from './names.js';
import { splitArgument } from './syntax.js';
import { scopeOfTest } from './tests.js';
import { namedType } from './types.js';

const LISTS = /^(arguments|parenthesized_expression|tuple_expression|unit)$/;
/** By an operator's first character, from the loosest on. Letters bind looser than all, and other signs tighter. */
const PRECEDENCE = ['|', '^', '&', '=!', '<>', ':', '+-', '*/%'];
const BUILT_IN_TESTS = /^(==|!=|&&|\|\||eq|ne)$/;

function lowerArgument(node: SyntaxNode, scope: LexicalScope): Expr | Deferred {
  const { value, label } = splitArgument(node);
  const lambda = lambdaOf(value, scope);
  if (lambda) return { ...lambda, label: label?.text };
  const [first, last] = value.children;
  const isSpread =
    last?.type === 'repeated_parameter_type' || (value.type === 'postfix_expression' && last?.text === '*');
  return labelled(label?.text, isSpread ? x.spread(lower(first, scope)) : lower(value, scope));
}

/** A block or a single operand is one argument. */
function lowerArguments(list: SyntaxNode, scope: LexicalScope): (Expr | Deferred)[] {
  return (LISTS.test(list.type) ? list.children : [list]).map((argument) => lowerArgument(argument, scope));
}

/** Records a call. `at` is the callee's name. */
function record(
  callee: Expr,
  args: readonly (Expr | Deferred)[],
  at: SyntaxNode,
  scope: LexicalScope,
  expected?: Expr,
) {
  const call = buildCall((all) => x.call(callee, all), args, expected);
  return scope.file.call(call, at);
}

/** Records the construction of `type`. Further lists of arguments are only read. */
export function lowerConstruction(type: Expr, lists: readonly SyntaxNode[], at: SyntaxNode, scope: LexicalScope): Expr {
  const [first, ...others] = lists;
  const call = buildCall((all) => x.construct(type, all), first ? lowerArguments(first, scope) : []);
  for (const list of others) lower(list, scope);
  return scope.file.call(call, at, first);
}

/** A named argument of `copy` names a field. */
function referToFields(callee: Expr, list: SyntaxNode, scope: LexicalScope): void {
  const owner = callee.op === 'member' ? (callee.args[0] as Expr) : scope.context.self;
  for (const { label } of list.children.map(splitArgument)) {
    if (label) scope.file.reference('references', x.namedMember(owner, label.text), label);
  }
}

export function lowerCall(node: SyntaxNode, outer: LexicalScope, expected: Expr): Expr {
  const [target, list] = [node.children[0], node.children.at(-1)];
  if (!target || !list || target === list) return x.unknown;
  // Implicit lists are no part of a signature, nor are the later ones of a constructor.
  if (list.child('using') || (target.type === 'instance_expression' && !target.child('template_body'))) {
    lower(list, outer);
    return lower(target, outer, expected);
  }
  if (target.text === 'this' && node.closest('function_definition')?.field('name')?.text === 'this') {
    return lowerConstruction(x.typeOf(outer.context.self), [list], target, outer);
  }
  const { value, name } = lowerCallee(target, outer);
  if (value.name === 'copy') referToFields(value, list, outer);
  const callee = name ? value : typed.held(value, isLocal(value) ? APPLY : '');
  return record(callee, lowerArguments(list, scopeOfTest(node, outer)), name ?? list, outer, expected);
}

/** `new A(1) with B { ... }`, of which the grammar may give all from `with` on as the operands in `mixins`. */
export function lowerNew(node: SyntaxNode, scope: LexicalScope, mixins: readonly SyntaxNode[] = []): Expr {
  const last = mixins.at(-1);
  const [first] = node.children;
  const hasBody = last?.type === 'call_expression';
  const body = hasBody ? last.field('arguments') : node.child('template_body');
  if (!first) return x.unknown;
  if (!body && !last && first.type !== 'compound_type') {
    return lowerConstruction(namedType(first, scope), node.childrenOfType('arguments'), first, scope);
  }
  const added = mixins.map((mixin) => (hasBody && mixin === last ? (mixin.children[0] as SyntaxNode) : mixin));
  return lowerAnonymousClass(lowerParents([...node.children, ...added], scope.block()), body, scope);
}

function isAssignment(operator: string): boolean {
  return /^[^=\w].*=$/.test(operator) && !/^[<>!]=$/.test(operator);
}

function precedenceOf(operator: string): number {
  if (isAssignment(operator)) return -2;
  if (/^[\p{L}_$`]/u.test(operator)) return -1;
  const level = PRECEDENCE.findIndex((signs) => signs.includes(operator.charAt(0)));
  return level < 0 ? PRECEDENCE.length : level;
}

/** An operand that is still as written, or the value of some that are joined. */
type Operand = SyntaxNode | Expr;

function join(left: Operand, at: SyntaxNode, right: Operand, scope: LexicalScope, inner: LexicalScope): Expr {
  const name = at.text.replaceAll('`', '');
  const evaluated = (operand: Operand) => ('op' in operand ? operand : lower(operand, scope));
  // An operator that ends in a colon is a method of its right operand.
  const [owner, argument] = name.endsWith(':') ? [right, left] : [left, right];
  const receiver = evaluated(owner);
  if (BUILT_IN_TESTS.test(name)) {
    evaluated(argument);
    return scala.standard('Boolean');
  }
  const names = isAssignment(name) ? [name, name.slice(0, -1)] : [name];
  const callee = jvm.firstCertain(
    name,
    names.map((one) => x.member(receiver, one, TERM)),
  );
  const isList = !('op' in argument) && !(name.endsWith(':') && argument.type === 'tuple_expression');
  return record(callee, isList ? lowerArguments(argument, inner) : [evaluated(argument)], at, scope);
}

/** The grammar nests all operators to the left, so precedence is worked out here. */
export function lowerInfix(node: SyntaxNode, scope: LexicalScope): Expr {
  const steps: { at: SyntaxNode; right: SyntaxNode }[] = [];
  let first = node;
  while (first.type === 'infix_expression') {
    const [left, at, right] = [first.field('left'), first.field('operator'), first.field('right')];
    if (!left || !at || !right) return x.unknown;
    steps.push({ at, right });
    first = left;
  }
  steps.reverse();
  if (first.type === 'instance_expression' && steps.every(({ at }) => at.text === 'with')) {
    return lowerNew(
      first,
      scope,
      steps.map(({ right }) => right),
    );
  }
  const inTest = scopeOfTest(node, scope);
  const operands: Operand[] = [first];
  const operators: SyntaxNode[] = [];
  const reduce = () => {
    const [left, right] = operands.splice(-2) as [Operand, Operand];
    operands.push(
      join(left, operators.pop() as SyntaxNode, right, scope, right === node.field('right') ? inTest : scope),
    );
  };
  for (const { at, right } of steps) {
    const least = precedenceOf(at.text) + Number(at.text.endsWith(':'));
    while (operators.length > 0 && precedenceOf((operators.at(-1) as SyntaxNode).text) >= least) reduce();
    operators.push(at);
    operands.push(right);
  }
  while (operators.length > 0) reduce();
  return operands[0] as Expr;
}

/** `a(i) = v` calls `update`. */
export function lowerUpdate(target: SyntaxNode, value: SyntaxNode, scope: LexicalScope): void {
  const list = target.field('arguments') ?? target;
  const callee = x.member(lower(target.field('function'), scope), 'update');
  record(callee, [...lowerArguments(list, scope), lowerArgument(value, scope)], list, scope);
}
