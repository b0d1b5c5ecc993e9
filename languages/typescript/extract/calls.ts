/** Calls, constructions and tagged templates. */
import { type Expr, type SyntaxNode, x } from 'spangraph/language';
import { Op } from '../names.js';
import { noteMutation } from './assignments.js';
import type { Context } from './context.js';
import { lower, lowerUnrecorded } from './expressions.js';
import { parameterNodes } from './functions.js';
import { isFunction, requiredBy, stringOf, unwrap } from './syntax.js';
import { noteTest } from './tests.js';
import { typeArguments } from './types.js';

/** Callees whose own name a call does not spell, as in `make()()`. */
const RESULTS = new Set(['call', 'construct', 'instance', 'inferred', 'firstKnown']);
const OPERATORS = new Set(['await_expression', 'unary_expression', 'binary_expression']);
const KEY = /^[A-Za-z_$][\w$:.-]*$/;
const SEARCHED = new Set(['object', 'array', 'pair', 'ternary_expression', 'parenthesized_expression']);

/** Whether an argument holds a function, whose parameters take their types from the callee. */
function holdsFunction(node: SyntaxNode, depth = 0): boolean {
  if (isFunction(node) || node.type === 'method_definition') return true;
  return depth < 8 && SEARCHED.has(node.type) && node.children.some((child) => holdsFunction(child, depth + 1));
}

/** What stands for an argument that holds a function while the call's overload is chosen. */
function standIn(node: SyntaxNode, context: Context): Expr {
  if (node.type === 'object') return x.shape([]);
  if (node.type === 'array') return context.source.builtin('Array');
  return isFunction(node)
    ? x.signature(
        parameterNodes(node).map(() => x.parameter('')),
        x.unknown,
      )
    : x.unknown;
}

/** Whether a node calls an imported function with a callback, whose type may follow from where the result goes. */
function passesCallback(node: SyntaxNode, context: Context): boolean {
  const callee = node.type === 'call_expression' ? node.field('function') : undefined;
  if (callee?.type !== 'identifier' || !context.values.get(callee.text)?.specifier) return false;
  return node.field('arguments')?.children.some((arg) => holdsFunction(arg) || passesCallback(arg, context)) ?? false;
}

function holdsKeys(node: SyntaxNode): boolean {
  return node.type === 'object' || (node.type === 'array' && node.child('object') !== undefined);
}

/** A string among the first arguments may name a member, where the parameter's type is `keyof` something. */
function useKeyArguments(op: string, list: SyntaxNode | undefined, callee: Expr, context: Context): void {
  for (const [position, node] of list?.children.slice(0, 2).entries() ?? []) {
    const name = stringOf(node.type === 'literal_type' ? node.children[0] : node);
    if (name && KEY.test(name)) context.file.reference('references', x.custom(op, [callee], name, position), node);
  }
}

/** Functions are lowered last, so that their parameters can depend on all the other arguments. */
function lowerArguments(nodes: readonly SyntaxNode[], build: (args: Expr[]) => Expr, context: Context): Expr[] {
  const waits = nodes.map((node) => holdsFunction(node));
  const args = nodes.map((node, position) => (waits[position] ? standIn(node, context) : x.unknown));
  const expected = (position: number) => x.expected(build(args), position);
  for (const [position, node] of nodes.entries()) {
    if (waits[position]) continue;
    const isInformed = passesCallback(node, context) || (context.source.isTyped && holdsKeys(node));
    args[position] = lower(node, context, isInformed ? expected(position) : undefined);
  }
  for (const [position, node] of nodes.entries()) {
    if (waits[position]) args[position] = lower(node, context, expected(position));
  }
  return args;
}

/** Keeps a call of a call's result from being taken for a use of the inner callee's name. */
export function calleeOf(value: Expr): Expr {
  return RESULTS.has(value.op) ? x.named('', value) : value;
}

/** The module that `import('...')` or `require('...')` names. */
export function importedModule(node: SyntaxNode, context: Context): Expr {
  const argument = node.field('arguments')?.children[0];
  const specifier = stringOf(argument);
  if (!argument || specifier === undefined) {
    lower(argument, context);
    return x.unknown;
  }
  const module = x.module(specifier);
  context.file.imports(specifier, argument, module);
  return module;
}

/** `expected` is the type that the result should have. */
export function lowerCall(node: SyntaxNode, context: Context, expected: Expr | undefined): Expr {
  const isNew = node.type === 'new_expression';
  let calleeNode = node.field(isNew ? 'constructor' : 'function');
  if (!calleeNode) return x.unknown;
  if (calleeNode.type === 'import') return context.source.builtin('Promise', importedModule(node, context));
  if (requiredBy(node) !== undefined) return x.custom(Op.Require, [importedModule(node, context)]);
  const list = node.field('arguments');
  // The grammar reads `await (a).b()` as a call of `await`, and `await f<T>()` as `(await f)<T>()`.
  if (calleeNode.type === 'identifier' && calleeNode.text === 'await')
    return x.await(lower(list?.children[0], context));
  const isAwaited = calleeNode.type === 'await_expression';
  while (OPERATORS.has(calleeNode.type) && calleeNode.children[0]) {
    lower(calleeNode.field('left'), context);
    calleeNode = calleeNode.field('right') ?? calleeNode.children[0];
  }

  noteTest(node, calleeNode, context);
  const generic = calleeOf(lowerUnrecorded(calleeNode, context));
  const callee = x.apply(generic, typeArguments(node, context));
  const make = isNew ? x.construct : x.call;
  const informed = expected && passesCallback(node, context) ? x.custom(Op.Returning, [callee, expected]) : callee;
  const args =
    list?.type === 'template_string'
      ? [lower(list, context), x.spread(x.unknown)]
      : lowerArguments(list?.children ?? [], (given) => make(informed, given), context);
  const call = make(callee, args);
  if (context.source.isTyped) useKeyArguments(Op.KeyArgument, list, callee, context);
  useKeyArguments(Op.KeyTypeArgument, node.field('type_arguments'), generic, context);
  const name = unwrap(calleeNode);
  context.file.call(call, name.field('property') ?? name, node);
  if (!isNew && args.length > 1) noteMutation(node, args, context);
  return isAwaited ? x.await(call) : call;
}
