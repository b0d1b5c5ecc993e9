/** Reads Swift's syntax tree. */
import type { SyntaxNode } from 'spangraph/language';

const TYPE =
  /^(user|optional|array|dictionary|tuple|function|opaque|existential|protocol_composition)_type$|^metatype$/;

export function isTypeNode({ type }: SyntaxNode): boolean {
  return TYPE.test(type);
}

/** The first type that stands directly in a node. */
export function typeIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.children.find(isTypeNode);
}

export function nameOf(node: SyntaxNode | undefined): string {
  return node?.text.replaceAll('`', '') ?? '';
}

/** Every child but the comments. `nil` and a bare operator are no named nodes. */
export function tokensOf(node: SyntaxNode): SyntaxNode[] {
  return node.allChildren.filter(({ isComment }) => !isComment);
}

/** The stretches between commas. */
export function splitAtCommas(tokens: readonly SyntaxNode[]): SyntaxNode[][] {
  const parts: SyntaxNode[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    if (token.type === '(') depth++;
    if (token.type === ')') depth--;
    if (token.type === ',' && depth === 0) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter(({ length }) => length > 0);
}
