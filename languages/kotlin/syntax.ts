/** Reads Kotlin's syntax tree, whose grammar has no field names. */
import {
  commentText,
  type FileBuilder,
  type SymbolDraft,
  type SymbolOptions,
  type SyntaxNode,
} from 'spangraph/language';

const TYPES = new Set(['user_type', 'nullable_type', 'function_type', 'parenthesized_type', 'not_nullable_type']);

export function isTypeNode({ type }: SyntaxNode): boolean {
  return TYPES.has(type);
}

const originals = new WeakMap<SyntaxNode['tree'], string>();

/** Notes the text that was patched to get this tree. */
export function keepOriginal(root: SyntaxNode, text: string): void {
  originals.set(root.tree, text);
}

/** A node's text as the file has it. */
export function textOf({ tree, start, end }: SyntaxNode): string {
  return (originals.get(tree) ?? tree.text).slice(start, end);
}

/** An identifier without its backticks. */
export function nameOf(node: SyntaxNode | undefined): string {
  const text = node ? textOf(node) : '';
  return text.startsWith('`') ? text.slice(1, -1) : text;
}

/** What follows a child token, as the initializer follows `=`. Unlike other expressions, `null` is no named node. */
export function after(node: SyntaxNode | undefined, token: string): SyntaxNode | undefined {
  let next = node?.child(token)?.next;
  while (next?.isComment) next = next.next;
  return next;
}

/** The types that stand before and after `pivot`: a receiver, and a result. */
export function typesAround(node: SyntaxNode, pivot: SyntaxNode): [SyntaxNode | undefined, SyntaxNode | undefined] {
  const types = node.children.filter(isTypeNode);
  return [types.find(({ start }) => start < pivot.start), types.find(({ start }) => start >= pivot.end)];
}

/** Makes a symbol, also where the grammar has put its doc comment at the end of the node before it. */
export function symbolWithDoc(file: FileBuilder, node: SyntaxNode, options: Omit<SymbolOptions, 'node'>): SymbolDraft {
  const symbol = file.symbol({ ...options, node });
  const before = node.tree.node(Math.max(node.index - 1, 0));
  if (symbol.start === node.start && before.isComment && before.text.startsWith('/**')) {
    if (before.endLine >= node.line - 1) Object.assign(symbol, { start: before.start, doc: commentText(before.text) });
  }
  // For the same reason, a node may end with the comments of the next.
  const last = lastToken(node);
  if (last) symbol.end = last.end;
  return symbol;
}

function lastToken(node: SyntaxNode): SyntaxNode | undefined {
  const last = node.allChildren.findLast((child) => !child.isComment && child.end > child.start);
  if (!last || node.type.endsWith('_literal')) return node;
  return lastToken(last);
}
