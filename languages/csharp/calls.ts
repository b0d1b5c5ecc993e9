/** Invocations, constructions and lambdas. */
import {
  buildCall,
  type Deferred,
  type Expr,
  functionOfAnyArity,
  jvm,
  labelled,
  type SyntaxNode,
  untypedParameters,
  x,
} from 'spangraph/language';
import { lower, lowerInitializer, lowerNamed } from './expressions.js';
import { COLLECTION, csharp } from './names.js';
import type { Exit, Scope } from './scope.js';
import { lowerStatement } from './statements.js';
import { lastIdentifier, lowerType, nameOf, typeExpr } from './types.js';

const LAMBDAS = new Set(['lambda_expression', 'anonymous_method_expression']);
const OTHER_BODIES = new Set([...LAMBDAS, 'local_function_statement']);

function lambdaParameters(lambda: SyntaxNode): readonly SyntaxNode[] | undefined {
  const list = lambda.field('parameters');
  return list?.type === 'implicit_parameter' ? [list] : list?.childrenOfType('parameter');
}

function isAsync(lambda: SyntaxNode): boolean {
  return lambda.childrenOfType('modifier').some(({ text }) => text === 'async');
}

/** Whether a lambda's block returns no value, which tells `Action` from `Func`. */
function isVoidBlock(lambda: SyntaxNode): boolean {
  const block = lambda.child('block');
  if (!block || isAsync(lambda)) return false;
  return !block.descendants('return_statement', OTHER_BODIES).some(({ allChildren }) => allChildren.length > 2);
}

/** What stands in for an argument whose meaning depends on its parameter's type, if it is one. */
function standInFor(node: SyntaxNode, scope: Scope): Expr | undefined {
  if (LAMBDAS.has(node.type)) {
    const parameters = lambdaParameters(node);
    const returns = isVoidBlock(node) ? x.nothing : isAsync(node) ? scope.task(x.unknown) : x.unknown;
    return parameters ? x.signature(untypedParameters(parameters.length), returns) : functionOfAnyArity(returns);
  }
  if (node.type === 'declaration_expression') return node.child('implicit_type') && x.unknown;
  if (node.type === 'collection_expression') return scope.system(COLLECTION, [x.unknown]);
  return node.type === 'implicit_object_creation_expression' ? csharp.targetTyped : undefined;
}

function lowerArgument(value: SyntaxNode | undefined, scope: Scope, label?: string): Expr | Deferred {
  const standIn = value && standInFor(value, scope);
  if (!standIn) return labelled(label, lower(value, scope));
  const lowerWith = (expected: Expr) => {
    const lowered = lower(value, scope, expected);
    // These take their type from the overload, so only their form has a say in its choice.
    return standIn.op === 'signature' ? lowered : standIn;
  };
  return { standIn, label, lower: lowerWith };
}

export function lowerArguments(list: SyntaxNode | undefined, scope: Scope): (Expr | Deferred)[] {
  return (list?.childrenOfType('argument') ?? []).map((argument) =>
    lowerArgument(
      argument.allChildren.findLast(({ isComment }) => !isComment),
      scope,
      nameOf(argument.field('name')),
    ),
  );
}

export function lowerInvocation(node: SyntaxNode, scope: Scope, expected: Expr): Expr {
  const target = node.field('function');
  const list = node.field('arguments');
  if (target?.type === 'identifier' && target.text === 'nameof') {
    const named = list?.children[0]?.children[0];
    lower(named, scope);
    return x.literal(nameOf(named), scope.system('String'));
  }
  const named = target && lowerNamed(target, scope);
  const callee = named?.applied ?? lower(target, scope);
  const call = buildCall((args) => x.call(callee, args), lowerArguments(list, scope), expected);
  const isDeclared = named && (!named.isLocal || named.bare.args[0]?.op === 'scope');
  return isDeclared ? scope.file.call(call, named.at, node) : call;
}

/** Records the construction of `type` with the arguments in `list`. */
export function lowerConstruction(type: Expr, at: SyntaxNode, list: SyntaxNode | undefined, scope: Scope): Expr {
  const call = buildCall((args) => x.construct(type, args), lowerArguments(list, scope));
  return scope.file.call(call, at, list?.parent ?? at);
}

/** Each item of a collection initializer is a call of `Add`. */
function lowerAddition(item: SyntaxNode, collection: Expr, scope: Scope): void {
  const values = item.type === 'initializer_expression' ? item.children : [item];
  const add = scope.member(collection, 'Add');
  scope.file.call(
    buildCall(
      (args) => x.call(add, args),
      values.map((value) => lowerArgument(value, scope)),
    ),
    item,
  );
}

export function lowerCreation(node: SyntaxNode, scope: Scope, expected: Expr): Expr {
  const written = node.field('type');
  const type = written ? typeExpr(written, scope) : x.typeOf(csharp.unwrapped(expected));
  const at = written ? lastIdentifier(written) : node;
  const made = type.op === 'typeVariable' ? type : lowerConstruction(type, at, node.child('argument_list'), scope);
  const initializer = node.child('initializer_expression');
  if (initializer?.child('assignment_expression')) lowerInitializer(initializer, made, scope);
  else for (const item of initializer?.children ?? []) lowerAddition(item, made, scope);
  return made;
}

export function lowerLambda(node: SyntaxNode, outer: Scope, expected: Expr): Expr {
  const returns: Exit = { expected: expected === x.unknown ? expected : x.await(x.returnOf(expected)), values: [] };
  const scope = outer.child({ returns });
  const parameters = lambdaParameters(node)?.map((parameter, position) => {
    const written = parameter.field('type');
    const type = written && lowerType(written, scope);
    const name = nameOf(parameter);
    scope.locals.bind(name, type ?? x.parameterOf(expected, position));
    return x.parameter(name, type);
  });
  const block = node.child('block');
  if (block) lowerStatement(block, scope);
  else returns.values.push(lower(node.field('body'), scope, returns.expected));
  const value = jvm.common(returns.values.filter((one) => one !== x.nothing));
  const result = isAsync(node) ? scope.task(value) : isVoidBlock(node) ? x.nothing : value;
  return parameters ? x.signature(parameters, result) : functionOfAnyArity(result);
}
