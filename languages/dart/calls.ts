/** Calls, constructions and lambdas. */
import {
  buildCall,
  type Deferred,
  type Expr,
  functionOfAnyArity,
  type LexicalScope,
  labelled,
  type Range,
  Space,
  type SyntaxNode,
  x,
} from 'spangraph/language';
import { lower } from './expressions.js';
import { lowerParameters } from './parameters.js';
import { lowerBody } from './statements.js';
import { type Run, stringContent } from './syntax.js';
import { lowerTypeParameters, typeArguments } from './types.js';

/** `test`, `group`, and the functions that packages name after them, such as `testWidgets` and `goldenTest`. */
const TEST_FUNCTION = /^(group|test([A-Z]\w*)?|[a-z]\w*Test)$/;

export function lowerLambda(node: SyntaxNode, cascades: Run, outer: LexicalScope, expected: Expr): Expr {
  const scope = outer.block(undefined, expected === x.unknown ? expected : x.returnOf(expected));
  lowerTypeParameters(node, scope, '');
  const parameters = lowerParameters(node.child('formal_parameter_list'), scope, expected);
  for (const { name, args } of parameters) scope.bind(name, args[0] as Expr);
  return x.signature(parameters, lowerBody(node.field('body'), scope, cascades));
}

/** Lambdas and `.name` shorthands take their types from the call, and so may a call that is handed a lambda. */
function lowerArgument(value: Run, label: string | undefined, scope: LexicalScope): Expr | Deferred {
  const deferred = (standIn: Expr) => ({ standIn, label, lower: (expected: Expr) => lower(value, scope, expected) });
  const type = value[0]?.type;
  if (type === 'function_expression') return deferred(functionOfAnyArity(x.unknown));
  return type === 'dot_shorthand' ? deferred(x.unknown) : labelled(label, lower(value, scope));
}

/** A call of a test function with a title is a test, which holds its arguments. */
function scopeOfArguments(callee: Expr, list: SyntaxNode, at: Range, scope: LexicalScope): LexicalScope {
  const { name } = callee.op === 'apply' ? (callee.args[0] as Expr) : callee;
  const title = list.children[0]?.children[0];
  const isTest = scope.file.isTest && TEST_FUNCTION.test(name) && list.children.length > 1;
  if (!isTest || title?.type !== 'string_literal') return scope;
  return scope.test(stringContent(title), {
    node: { start: at.start, end: list.end },
    nameNode: title,
    body: list.children[1],
  });
}

/** Records a call of `callee` with the arguments in `list`. `at` is the callee's name. */
export function lowerInvocation(
  callee: Expr,
  list: SyntaxNode,
  at: Range,
  outer: LexicalScope,
  expected?: Expr,
  unwritten: readonly Expr[] = [],
): Expr {
  const scope = scopeOfArguments(callee, list, at, outer);
  const args = list.children.map((argument) => {
    const label = argument.child('label');
    return lowerArgument(argument.children.slice(label ? 1 : 0), label?.children[0]?.text, scope);
  });
  const call = buildCall((all) => x.call(callee, [...all, ...unwritten]), args, expected);
  return scope.file.call(call, at, list);
}

/** Records a call of the constructor of `type` that `name` names, or of its unnamed one. */
export function lowerConstruction(
  type: Expr,
  name: SyntaxNode | undefined,
  list: SyntaxNode | undefined,
  at: Range,
  scope: LexicalScope,
  unwritten?: readonly Expr[],
): Expr {
  if (!list) return x.unknown;
  return lowerInvocation(name ? x.member(type, name.text) : type, list, name ?? at, scope, x.unknown, unwritten);
}

/** `new` or `const`, then a chain of names that may hold a prefix and a constructor's name. */
export function lowerNew(node: SyntaxNode, scope: LexicalScope, expected: Expr): Expr {
  const names = node.children.filter(({ type }) => type.endsWith('identifier'));
  const [first, ...others] = names;
  const list = node.child('arguments');
  if (!first || !list) return x.unknown;
  let callee = scope.name(first.text, Space.Value);
  for (const [position, name] of others.entries()) {
    scope.file.reference('references', callee, names[position] as SyntaxNode);
    callee = x.member(callee, name.text);
  }
  const applied = x.apply(callee, typeArguments(node.child('type_arguments'), scope));
  return lowerInvocation(applied, list, names.at(-1) ?? first, scope, expected);
}
