/** Calls, operators and lambdas. */
import {
  buildCall,
  type Deferred,
  type Expr,
  functionOfAnyArity,
  labelled,
  ParameterFlag,
  type SyntaxNode,
  untypedParameters,
  x,
} from 'spangraph/language';
import { lower, qualifiedFunction, qualifiedType } from './expressions.js';
import { kotlin, Use } from './names.js';
import type { Scope } from './scope.js';
import { bindVariable, lowerBlock } from './statements.js';
import { after, nameOf } from './syntax.js';
import { typeArguments } from './types.js';

/** A lambda that names no parameter has `it`, or none. */
const IMPLICIT = [x.parameter('it', x.unknown, ParameterFlag.Optional)];
/** The grammar hangs a call with type arguments or a lambda on the whole of `a + f`, rather than on `f`. */
const OPERATIONS =
  /^(additive|multiplicative|comparison|equality|conjunction|disjunction|elvis|infix|range|prefix|check|spread)_expression$/;

function parametersOf(lambda: SyntaxNode): readonly Expr[] {
  const list = lambda.child('lambda_parameters');
  return list ? untypedParameters(list.children.length) : lambda.child('->') ? [] : IMPLICIT;
}

/** `label` is what `this@label` calls its receiver. */
export function lowerLambda(node: SyntaxNode, outer: Scope, expected: Expr, label: string): Expr {
  const isTyped = expected !== x.unknown;
  const scope = isTyped ? outer.withReceiver(kotlin.receiverOf(expected), label) : outer.child();
  const list = node.child('lambda_parameters');
  if (!list) scope.bind('it', kotlin.it(expected, outer.locals.get('it') ?? x.unknown));
  for (const [position, variable] of list?.children.entries() ?? []) {
    bindVariable(variable, kotlin.lambdaParameter(expected, position), scope);
  }
  return x.signature(parametersOf(node), lowerBlock(node, scope, isTyped ? x.returnOf(expected) : undefined));
}

function lowerArgument(node: SyntaxNode | undefined, scope: Scope, callee: string, label?: string): Expr | Deferred {
  if (node?.type === 'lambda_literal') {
    const standIn = x.signature(parametersOf(node), x.unknown);
    const own = node.parent?.child('label')?.text.slice(0, -1);
    return { standIn, label, lower: (expected) => lowerLambda(node, scope, expected, own ?? callee) };
  }
  const isReference = node?.type === 'callable_reference' && node.child('simple_identifier');
  // In `sortedWith(compareBy { it.name })` the inner lambda's type comes from the outer call.
  const holdsLambda =
    node?.type === 'call_expression' &&
    node.children[0]?.type === 'simple_identifier' &&
    node.children[1]?.child('annotated_lambda');
  if (!isReference && !holdsLambda) return labelled(label, lower(node, scope));
  const standIn = isReference ? functionOfAnyArity(x.unknown) : x.unknown;
  return { standIn, label, lower: (expected) => lower(node, scope, expected) };
}

function lowerArguments(list: SyntaxNode | undefined, scope: Scope, callee: string): (Expr | Deferred)[] {
  return (list?.children ?? []).map((argument) => {
    const named = after(argument, '=');
    const value = named ?? argument.children.at(-1) ?? argument.child('null');
    return lowerArgument(value, scope, callee, named && nameOf(argument.child('simple_identifier')));
  });
}

/** The arguments of an annotation, which hold no lambdas. */
export function lowerPlainArguments(list: SyntaxNode, scope: Scope): Expr[] {
  return lowerArguments(list, scope, '').map((argument) =>
    'standIn' in argument ? argument.lower(x.unknown) : argument,
  );
}

/** Records the construction of `type` with the arguments of `node`. */
export function lowerConstruction(type: Expr, at: SyntaxNode, node: SyntaxNode, scope: Scope): void {
  const args = lowerArguments(node.child('value_arguments'), scope, '');
  scope.file.call(
    buildCall((all) => x.construct(type, all), args),
    at,
    node,
  );
}

export function lowerOperator(name: string, receiver: Expr, args: readonly Expr[], at: SyntaxNode, scope: Scope): Expr {
  return scope.file.call(x.call(scope.select(name, Use.Call, receiver), args), at);
}

export function lowerInfix(node: SyntaxNode, scope: Scope): Expr {
  const at = node.children.find((child) => child.type === 'simple_identifier' && child.start > node.start);
  if (!at) return x.unknown;
  const name = nameOf(at);
  const callee = scope.select(name, Use.Call, lower(node.allChildren[0], scope));
  const argument = lowerArgument(
    node.allChildren.findLast(({ isComment }) => !isComment),
    scope,
    name,
  );
  return scope.file.call(
    buildCall((args) => x.call(callee, args), [argument]),
    at,
    node,
  );
}

function isFunctionVariable(local: Expr | undefined): boolean {
  return (local?.op === 'argument' ? local.args[0] : local)?.op === 'signature';
}

function lowerCallOf(target: SyntaxNode, suffixes: SyntaxNode[], node: SyntaxNode, scope: Scope, expected: Expr): Expr {
  if (OPERATIONS.test(target.type)) return lowerMisplacedCall(target, suffixes, node, scope);
  const isMember = target.type === 'navigation_expression';
  const at = isMember
    ? target.children[1]?.child('simple_identifier')
    : target.type === 'simple_identifier'
      ? target
      : undefined;
  const name = nameOf(at);
  let callee: Expr;
  if (!at) callee = lower(target, scope);
  else if (!isMember) callee = scope.select(name, Use.Call);
  else
    callee =
      qualifiedType(target, name, scope) ??
      qualifiedFunction(target, name, scope) ??
      scope.select(name, Use.Call, lower(target.children[0], scope));

  const applied = x.apply(callee, typeArguments(suffixes[0]?.child('type_arguments'), scope));
  const args = lowerArguments(suffixes[0]?.child('value_arguments'), scope, name);
  const lambda = suffixes.at(-1)?.child('annotated_lambda')?.child('lambda_literal');
  if (lambda) args.push(lowerArgument(lambda, scope, name));
  const call = buildCall((all) => x.call(applied, all), args, expected);
  const isLocalValue = !isMember && isFunctionVariable(scope.locals.get(name));
  return at && !isLocalValue ? scope.file.call(call, at, node) : call;
}

function lowerMisplacedCall(operation: SyntaxNode, suffixes: SyntaxNode[], node: SyntaxNode, scope: Scope): Expr {
  const { children, type } = operation;
  const [first, middle] = children;
  const last = children.at(-1);
  const left = first === last ? undefined : lower(first, scope);
  const right = last ? lowerCallOf(last, suffixes, node, scope, x.unknown) : x.unknown;
  if (type === 'infix_expression' && left && middle) return lowerOperator(nameOf(middle), left, [right], middle, scope);
  if (type === 'spread_expression') return x.spread(right);
  if (!left || type === 'elvis_expression') return x.firstKnown(left ? [left, right] : [right]);
  return type === 'additive_expression' || type === 'multiplicative_expression' ? left : x.unknown;
}

export function lowerCall(node: SyntaxNode, scope: Scope, expected: Expr): Expr {
  const [target, suffix] = node.children;
  if (!target || !suffix) return x.unknown;
  // `f(a) { ... }` is one call, which the grammar reads as a call of `f(a)`.
  const [innerTarget, innerSuffix] = target.type === 'call_expression' ? target.children : [];
  if (innerTarget && innerSuffix && !suffix.child('value_arguments') && !innerSuffix.child('annotated_lambda')) {
    return lowerCallOf(innerTarget, [innerSuffix, suffix], node, scope, expected);
  }
  return lowerCallOf(target, [suffix], node, scope, expected);
}
