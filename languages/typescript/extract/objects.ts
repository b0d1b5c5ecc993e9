/** Object literals. Each is a shape, and the functions in it are symbols. */
import { type Expr, SymbolFlag, type SyntaxNode, x } from 'spangraph/language';
import { Op } from '../names.js';
import { isAccessor, readAccessor, readClass } from './classes.js';
import type { Context } from './context.js';
import { lower } from './expressions.js';
import { defineFunction, type FunctionOptions } from './functions.js';
import { isFunction, keyOf, unwrap } from './syntax.js';

export interface ObjectOptions extends FunctionOptions {
  /** Where its functions are declared, as for a literal that becomes a prototype. */
  readonly scope?: string;
  readonly owner?: string;
}

/** Whether a literal is handed to other code, which then calls its functions. */
function isHandedOver(node: SyntaxNode): boolean {
  let outer = node.parent;
  while (outer?.type === 'pair' || outer?.type === 'object' || outer?.type === 'array') outer = outer.parent;
  return outer?.type === 'arguments' || outer?.type === 'jsx_expression' || outer?.type === 'export_statement';
}

function lowerProperty(member: SyntaxNode, inner: Context, type: Expr | undefined, options: ObjectOptions): Expr {
  const nameNode = member.field('key') ?? member.field('name') ?? member;
  if (nameNode.type === 'computed_property_name') lower(nameNode.children[0], inner);
  const name = keyOf(nameNode);
  const valueNode = member.field('value') ?? member;
  const value = unwrap(valueNode);
  const expected = type && x.member(type, name);
  const isMethod = member.type === 'method_definition';
  if (value.type === 'class') {
    return x.named(name, x.declared(readClass(value, inner, { scope: inner.scope, name, nameNode, span: member })));
  }
  if (!isMethod && !isFunction(value)) {
    inner.useKey(type, name, nameNode);
    return x.named(name, lower(valueNode, inner, expected));
  }

  const site = {
    ...options,
    scope: inner.scope,
    name,
    nameNode,
    kind: 'method',
    span: member,
    expected,
    flags: isHandedOver(member) ? SymbolFlag.Entry : 0,
    self: options.self ?? x.custom(Op.This, [x.intersection([type ?? x.unknown, inner.scopeExpr]), inner.scopeExpr]),
  };
  const declaration =
    isMethod && isAccessor(member) ? readAccessor(member, site, inner) : defineFunction(value, inner, site);
  // The policy links it to the member of the expected type that it implements.
  if (expected) declaration.supertypes = [expected];
  const declared = x.declared(declaration);
  // What a bare callback calls counts for the function around it. This one is a symbol, so it needs an edge.
  if (inner.frame && declaration.form === 'function' && member.parent?.parent?.type === 'arguments') {
    inner.file.reference('passes', declared, { start: member.start - 1, end: member.start });
  }
  return x.named(name, declared);
}

export function lowerObject(node: SyntaxNode, context: Context, type?: Expr, options: ObjectOptions = {}): Expr {
  const inner = context.child(options.scope);
  const parts: Expr[] = [];
  let fields: Expr[] = [];
  for (const member of node.children) {
    if (member.type === 'ERROR') lower(member, inner);
    else if (member.type !== 'spread_element') fields.push(lowerProperty(member, inner, type, options));
    else {
      if (fields.length > 0) parts.push(x.shape(fields));
      parts.push(lower(member.children[0], inner, type));
      fields = [];
    }
  }
  if (fields.length > 0 || parts.length === 0) parts.push(x.shape(fields));
  // Later properties replace earlier ones.
  return x.intersection(parts.reverse());
}
