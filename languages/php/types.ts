/** Lowers declared types. */
import { type Expr, type SyntaxNode, x } from 'spangraph/language';
import type { Context } from './context.js';
import { arrayOf, SCALAR, STRING } from './names.js';

const ANY_ARRAY = arrayOf(x.unknown);
const KEYWORDS = new Map<string, Expr>([
  ...['null', 'void', 'never', 'false'].map((name) => [name, x.nothing] as const),
  ...['mixed', 'object', 'callable'].map((name) => [name, x.unknown] as const),
  ...['int', 'integer', 'float', 'bool', 'boolean', 'true', 'resource'].map((name) => [name, SCALAR] as const),
  ...['array', 'iterable'].map((name) => [name, ANY_ARRAY] as const),
  ['string', STRING],
]);

export function keywordType(context: Context, name: string): Expr | undefined {
  return name === 'static' || name === '$this' ? (context.owner?.self ?? x.unknown) : KEYWORDS.get(name);
}

/** Whether a declared type leaves open what other sources may know. */
export function isVague(type: Expr): boolean {
  return type === x.unknown || type === ANY_ARRAY;
}

export function isName({ type }: SyntaxNode): boolean {
  return type === 'name' || type === 'qualified_name' || type === 'relative_name' || type === 'relative_scope';
}

/** The class that a name spells, with a reference to it. */
export function referToClass(context: Context, node: SyntaxNode, relation = 'references'): Expr {
  const type = context.className(node.text);
  if (type.op === 'name' && node.text !== 'parent') context.file.reference(relation, type, node);
  return type;
}

export function lowerType(context: Context, node: SyntaxNode | undefined): Expr {
  if (!node) return x.unknown;
  const parts = () => node.children.map((part) => lowerType(context, part));
  switch (node.type) {
    case 'named_type':
    case 'primitive_type':
    case 'bottom_type':
      return keywordType(context, node.text) ?? x.instance(referToClass(context, node));
    case 'intersection_type':
      return x.intersection(parts());
    default:
      return x.union(parts());
  }
}

/** A doc comment's type says more than the declared one, where it can be understood. */
export function refined(declared: Expr, documented: Expr | undefined): Expr {
  return x.firstKnown([documented ?? x.unknown, declared].filter((type) => type !== x.unknown));
}
