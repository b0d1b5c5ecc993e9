/** Calls, constructions, tagged templates and JSX elements. */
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

function lowerArguments(nodes: readonly SyntaxNode[], build: (args: Expr[]) => Expr, context: Context): Expr[] {
  const waiting: number[] = [];
  const args = nodes.map((node, position) => {
    if (!holdsFunction(node)) return lower(node, context);
    waiting.push(position);
    return standIn(node, context);
  });
  for (const position of waiting) args[position] = lower(nodes[position], context, x.expected(build(args), position));
  return args;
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

export function lowerCall(node: SyntaxNode, context: Context): Expr {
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
  const named = lowerUnrecorded(calleeNode, context);
  const callee = x.apply(RESULTS.has(named.op) ? x.named('', named) : named, typeArguments(node, context));
  const build = (args: Expr[]) => (isNew ? x.construct(callee, args) : x.call(callee, args));
  const args =
    list?.type === 'template_string'
      ? [lower(list, context), x.spread(x.unknown)]
      : lowerArguments(list?.children ?? [], build, context);
  const call = build(args);
  const name = unwrap(calleeNode);
  context.file.call(call, name.field('property') ?? name, node);
  if (!isNew && args.length > 1) noteMutation(node, args, context);
  return isAwaited ? x.await(call) : call;
}

/** Using a component calls it with its attributes. They are a spread, as a component may well ignore them. */
export function lowerJsx(node: SyntaxNode, context: Context): Expr {
  const nameNode = node.field('name');
  const isComponent =
    nameNode?.type === 'member_expression' || (nameNode?.type === 'identifier' && /^[A-Z_$]/.test(nameNode.text));
  const component = nameNode && isComponent ? lowerUnrecorded(nameNode, context) : undefined;
  const props = component && x.expected(x.call(component, [x.spread(x.unknown)]), 0);
  const fields = node.fields('attribute').flatMap((attribute) => {
    const [key, value] = attribute.children;
    if (attribute.type === 'jsx_attribute' && key) {
      return [x.named(key.text, lower(value, context, props && x.member(props, key.text)))];
    }
    lower(attribute, context);
    return [];
  });
  if (component && nameNode) context.file.call(x.call(component, [x.spread(x.shape(fields))]), nameNode, node);
  return x.unknown;
}
