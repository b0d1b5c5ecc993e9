/** Binds the names in a pattern to the parts of the value that it matches. */
import { type Expr, Space, type SyntaxNode, x } from 'spangraph/language';
import { Op, startsUpperCase } from '../vocabulary.js';
import { type Context, nameOf, refer } from './context.js';
import { usePath } from './types.js';

/** The subpatterns of a list, with `_`, which is a token. */
function partsOf(pattern: SyntaxNode): SyntaxNode[] {
  return pattern.allChildren.filter(
    (part) => part.type === '_' || (part.isNamed && !part.isComment && part.fieldName !== 'type'),
  );
}

/** Positions after `..` count from the end, which is not known here. */
function bindPositions(pattern: SyntaxNode, partAt: (position: number) => Expr, context: Context): void {
  let isAfterRest = false;
  for (const [position, part] of partsOf(pattern).entries()) {
    isAfterRest ||= part.type === 'remaining_field_pattern';
    if (part.type !== '_') bindPattern(part, isAfterRest ? x.unknown : partAt(position), context);
  }
}

function bindFields(pattern: SyntaxNode, value: Expr, context: Context): void {
  const path = usePath(pattern.field('type'), Space.Type | Space.Value, context);
  for (const field of pattern.childrenOfType('field_pattern')) {
    const name = nameOf(field.field('name'));
    const part = x.custom(Op.Payload, [value, path], name);
    const inner = field.field('pattern');
    refer(context, x.custom(Op.FieldType, [path], name), field);
    if (inner) bindPattern(inner, part, context);
    else context.locals.bind(name, part);
  }
}

export function bindPattern(pattern: SyntaxNode | undefined, value: Expr, context: Context): void {
  if (!pattern) return;
  switch (pattern.type) {
    case 'identifier':
      // Only name resolution tells a binding from a constant, but the compiler's lints hold code to this convention.
      if (startsUpperCase(pattern.text)) usePath(pattern, Space.Value, context);
      else context.locals.bind(nameOf(pattern), value);
      return;
    case 'scoped_identifier':
      usePath(pattern, Space.Value, context);
      return;
    case 'tuple_pattern':
      if (pattern.child(',')) bindPositions(pattern, (position) => x.part(value, position), context);
      else bindPattern(pattern.children[0], value, context);
      return;
    case 'tuple_struct_pattern': {
      const path = usePath(pattern.field('type'), Space.Value, context);
      bindPositions(pattern, (position) => x.custom(Op.Payload, [value, path], String(position)), context);
      return;
    }
    case 'struct_pattern':
      bindFields(pattern, value, context);
      return;
    case 'slice_pattern':
      for (const part of pattern.children) {
        bindPattern(part, part.child('remaining_field_pattern') ? value : x.element(value), context);
      }
      return;
    case 'macro_invocation':
      return;
    default:
      for (const part of pattern.children) if (part.fieldName !== 'condition') bindPattern(part, value, context);
  }
}
