/** Small questions about syntax nodes. */
import type { SyntaxNode } from 'spangraph/language';

const FUNCTIONS = new Set(['arrow_function', 'function_expression', 'generator_function']);
const WRAPPERS = new Set(['parenthesized_expression', 'non_null_expression', 'as_expression', 'satisfies_expression']);
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', '\n': '' };

export function isFunction(node: SyntaxNode | undefined): boolean {
  return node !== undefined && FUNCTIONS.has(node.type);
}

/** An expression without its parentheses and type assertions. */
export function unwrap(node: SyntaxNode): SyntaxNode {
  let inner = node;
  while (WRAPPERS.has(inner.type) && inner.children[0]) inner = inner.children[0];
  return inner;
}

export function unescaped(text: string): string {
  return text.includes('\\') ? text.replace(/\\([^ux])/gs, (_, letter: string) => ESCAPES[letter] ?? letter) : text;
}

/** The content of a string, or of a template without substitutions. */
export function stringOf(node: SyntaxNode | undefined): string | undefined {
  const isPlain = node?.type === 'string' || (node?.type === 'template_string' && !node.child('template_substitution'));
  return isPlain ? unescaped(node.text.slice(1, -1)) : undefined;
}

/** A property's name. A computed one is its own text, such as `[Symbol.iterator]`, unless it is a plain string. */
export function keyOf(node: SyntaxNode): string {
  return stringOf(node.type === 'computed_property_name' ? node.children[0] : node) ?? node.text;
}

/** The text of a name or of a short chain of properties, such as `this.left`. */
export function pathOf(node: SyntaxNode | undefined, depth = 0): string | undefined {
  if (node?.type === 'identifier' || node?.type === 'this') return node.text;
  if (node?.type !== 'member_expression' || depth > 3) return undefined;
  const object = pathOf(node.field('object'), depth + 1);
  return object && `${object}.${node.field('property')?.text}`;
}

/** The specifier of a `require('...')`. */
export function requiredBy(node: SyntaxNode | undefined): string | undefined {
  const callee = node?.type === 'call_expression' ? node.field('function') : undefined;
  if (callee?.type !== 'identifier' || callee.text !== 'require') return undefined;
  return stringOf(node?.field('arguments')?.children[0]);
}

/** The identifiers that a pattern binds. */
export function namesIn(pattern: SyntaxNode | undefined): SyntaxNode[] {
  switch (pattern?.type) {
    case 'identifier':
    case 'shorthand_property_identifier_pattern':
      return [pattern];
    case 'pair_pattern':
      return namesIn(pattern.field('value'));
    case 'assignment_pattern':
    case 'object_assignment_pattern':
      return namesIn(pattern.field('left'));
    case 'object_pattern':
    case 'array_pattern':
    case 'rest_pattern':
      return pattern.children.flatMap(namesIn);
    default:
      return [];
  }
}

/** The statement that an expression makes up, if it does, so that a symbol takes in the comments above. */
export function statementOf(node: SyntaxNode): SyntaxNode {
  let outer = node;
  while (outer.parent?.type === 'assignment_expression') outer = outer.parent;
  return outer.parent?.type === 'expression_statement' ? outer.parent : node;
}
