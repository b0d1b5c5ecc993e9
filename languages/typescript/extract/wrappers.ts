/** Definitions such as `const save = wrap(() => {})`, where a framework says that `wrap` stands in for its argument. */
import type { SyntaxNode } from 'spangraph/language';
import type { Context } from './context.js';
import { isFunction, unwrap } from './syntax.js';

/** The qualified name of an imported function, such as `pkg.wrap`. A default import is the package itself. */
function importedName(callee: SyntaxNode | undefined, context: Context): string | undefined {
  const property = callee?.field('property');
  const root = property ? callee?.field('object') : callee;
  const binding = root?.type === 'identifier' ? context.values.get(root.text) : undefined;
  if (!binding?.specifier) return undefined;
  const name = property?.text ?? binding.imported;
  return name && name !== 'default' ? `${binding.specifier}.${name}` : binding.specifier;
}

/** The expression that a function without other statements returns. */
function onlyResult(node: SyntaxNode): SyntaxNode | undefined {
  const body = isFunction(node) ? node.field('body') : undefined;
  if (body?.type !== 'statement_block') return body;
  const [statement] = body.children;
  return body.children.length === 1 && statement?.type === 'return_statement' ? statement.children[0] : undefined;
}

/** The function literal inside one or more calls of wrappers. */
export function wrappedFunction(node: SyntaxNode | undefined, context: Context): SyntaxNode | undefined {
  const call = node && unwrap(node);
  if (call?.type !== 'call_expression') return undefined;
  const takes = context.file.wrappers.get(importedName(call.field('function'), context) ?? '');
  const argument = takes && call.field('arguments')?.children[0];
  const given = argument && takes === 'factory' ? onlyResult(argument) : argument;
  const inner = given && unwrap(given);
  return isFunction(inner) ? inner : wrappedFunction(inner, context);
}
