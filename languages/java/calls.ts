/** Invocations, constructions, lambdas and method references. */
import {
  buildCall,
  type Deferred,
  type Expr,
  functionOfAnyArity,
  jvm,
  Names,
  type SyntaxNode,
  untypedParameters,
  x,
} from 'spangraph/language';
import { lowerAnonymousClass } from './declarations.js';
import { lower, lowerQualifier, lowerReceiver } from './expressions.js';
import type { Exit, Scope } from './scope.js';
import { lowerStatement } from './statements.js';
import { lowerType, typeArguments, typeExpr, typeNameNode } from './types.js';

const FUNCTIONS = new Set(['lambda_expression', 'method_reference']);
const OTHER_BODIES = new Set(['lambda_expression', 'class_body']);

function lambdaParameters(lambda: SyntaxNode): readonly SyntaxNode[] {
  const list = lambda.field('parameters');
  return list?.type === 'identifier' ? [list] : (list?.children ?? []);
}

/** Whether a lambda's block returns no value, which tells `Runnable` from `Callable`. */
function isVoidBlock(body: SyntaxNode | undefined): boolean {
  if (body?.type !== 'block') return false;
  const returns = body.descendants('return_statement', OTHER_BODIES);
  return returns.length > 0 ? returns[0]?.children.length === 0 : body.children.at(-1)?.type !== 'throw_statement';
}

/** Whether an argument is a call that takes a function, so that its own type arguments may come from its target. */
function holdsFunction(node: SyntaxNode): boolean {
  return node.field('arguments')?.children.some(({ type }) => FUNCTIONS.has(type)) ?? false;
}

function lowerArgument(node: SyntaxNode, scope: Scope): Expr | Deferred {
  if (!FUNCTIONS.has(node.type) && !holdsFunction(node)) return lower(node, scope);
  let standIn = node.type === 'method_reference' ? functionOfAnyArity(x.unknown) : x.unknown;
  if (node.type === 'lambda_expression') {
    const returns = isVoidBlock(node.field('body')) ? x.nothing : x.unknown;
    standIn = x.signature(untypedParameters(lambdaParameters(node).length), returns);
  }
  return { standIn, lower: (expected) => lower(node, scope, expected) };
}

function lowerArguments(call: SyntaxNode, scope: Scope): (Expr | Deferred)[] {
  return call.field('arguments')?.children.map((argument) => lowerArgument(argument, scope)) ?? [];
}

export function lowerInvocation(node: SyntaxNode, scope: Scope, expected: Expr): Expr {
  const name = node.field('name');
  if (!name) return x.unknown;
  const method = node.field('object') ? x.member(lowerReceiver(node, scope), name.text) : scope.method(name.text);
  const callee = x.apply(method, typeArguments(node.field('type_arguments'), scope));
  const call = buildCall((args) => x.call(callee, args), lowerArguments(node, scope), expected);
  return scope.file.call(call, name, node);
}

/** Records the construction of `type` with the arguments of `node`. */
export function lowerConstruction(type: Expr, at: SyntaxNode, node: SyntaxNode, scope: Scope, expected?: Expr): Expr {
  const call = buildCall((args) => x.construct(type, args), lowerArguments(node, scope), expected);
  return scope.file.call(call, at, node);
}

export function lowerCreation(node: SyntaxNode, scope: Scope, expected: Expr): Expr {
  const typeNode = node.field('type');
  if (!typeNode) return x.unknown;
  const name = typeNameNode(typeNode);
  const outer = node.child('.') && node.children[0];
  const type = outer ? x.member(lower(outer, scope), name.text, Names.Type) : typeExpr(typeNode, scope);
  const made = lowerConstruction(type, name, node, scope, expected);
  const body = node.child('class_body');
  return body ? lowerAnonymousClass(body, x.instance(type), scope, `new ${name.text}`) : made;
}

export function lowerLambda(node: SyntaxNode, outer: Scope, expected: Expr): Expr {
  const returns: Exit = { expected: expected === x.unknown ? expected : x.returnOf(expected), values: [] };
  const scope = outer.child({ returns });
  const parameters = lambdaParameters(node).map((parameter, position) => {
    const written = parameter.field('type');
    const type = written && written.text !== 'var' ? lowerType(written, scope) : undefined;
    const name = (parameter.field('name') ?? parameter).text;
    scope.locals.bind(name, type ?? x.parameterOf(expected, position));
    return x.parameter(name, type);
  });
  const body = node.field('body');
  if (body?.type !== 'block') {
    const value = lower(body, scope, returns.expected);
    return x.signature(parameters, value === x.nothing ? x.unknown : value);
  }
  lowerStatement(body, scope);
  return x.signature(parameters, isVoidBlock(body) ? x.nothing : jvm.common(returns.values));
}

export function lowerMethodReference(node: SyntaxNode, scope: Scope, expected: Expr): Expr {
  const [left, last] = [node.children[0], node.children.at(-1)];
  if (!left || !last) return x.unknown;
  const isWrittenType = left.type.endsWith('_type') || left.type.endsWith('type_identifier');
  const owner = isWrittenType ? x.typeOf(lowerType(left, scope)) : lowerQualifier(left, scope);
  const keyword = node.child('new');
  const target = jvm.referenced(keyword ? owner : x.member(owner, last.text), expected, owner);
  scope.file.reference('references', target, keyword ?? last);
  return functionOfAnyArity(jvm.referencedResult(target));
}
