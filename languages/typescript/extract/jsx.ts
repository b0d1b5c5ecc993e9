/** JSX elements, and the handlers that markup is given. */
import { type Expr, type SyntaxNode, x } from 'spangraph/language';
import { Op } from '../names.js';
import { calleeOf } from './calls.js';
import { guarded, lowerCondition } from './conditions.js';
import type { Context } from './context.js';
import { lower, lowerUnrecorded } from './expressions.js';
import { typeArguments } from './types.js';

const EVENT = /^on[A-Z]/;
/** Attributes that any component may be given, whatever props it declares. */
const RESERVED = /^(key|ref|css)$|[-:]/;

/** A function that is named as an event's handler will be run, so naming it counts as a call. */
export function lowerHandler(node: SyntaxNode | undefined, context: Context, expected: Expr | undefined): Expr {
  switch (node?.type) {
    case 'jsx_expression':
    case 'parenthesized_expression':
      return lowerHandler(node.children[0], context, expected);
    case 'ternary_expression': {
      const { yes, no } = lowerCondition(node.field('condition'), context);
      const consequence = lowerHandler(node.field('consequence'), guarded(context, yes), expected);
      return x.union([consequence, lowerHandler(node.field('alternative'), guarded(context, no), expected)]);
    }
    case 'identifier':
    case 'member_expression': {
      const handler = lowerUnrecorded(node, context);
      context.file.call(x.call(calleeOf(handler), [x.spread(x.unknown)]), node.field('property') ?? node);
      return handler;
    }
    default:
      return lower(node, context, expected);
  }
}

function componentOf(element: SyntaxNode, nameNode: SyntaxNode, context: Context): Expr | undefined {
  const isComponent =
    nameNode.type === 'member_expression' || (nameNode.type === 'identifier' && /^[A-Z_$]/.test(nameNode.text));
  return isComponent ? x.apply(lowerUnrecorded(nameNode, context), typeArguments(element, context)) : undefined;
}

/** Using a component calls it with its attributes. They are a spread, as a component may well ignore them. */
export function lowerJsx(node: SyntaxNode, context: Context): Expr {
  const nameNode = node.field('name');
  const component = nameNode && componentOf(node, nameNode, context);
  const props = component && x.expected(x.call(component, [x.spread(x.unknown)]), 0);
  const fields = node.fields('attribute').flatMap((attribute) => {
    const [key, value] = attribute.children;
    if (attribute.type !== 'jsx_attribute' || !key) {
      lower(attribute, context);
      return [];
    }
    const name = key.text;
    if (component && props && !RESERVED.test(name)) {
      context.file.reference('references', x.custom(Op.Prop, [props, component], name), key);
    }
    return [x.named(name, (EVENT.test(name) ? lowerHandler : lower)(value, context, props && x.member(props, name)))];
  });
  if (component && nameNode) context.file.call(x.call(component, [x.spread(x.shape(fields))]), nameNode, node);
  return x.unknown;
}
