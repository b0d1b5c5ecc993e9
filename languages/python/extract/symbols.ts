import type { SymbolDraft, SyntaxNode } from 'spangraph/language';
import type { Scope } from './scope.js';
import { docstringOf, endOfCode } from './syntax.js';

/** The symbol of a `def` or a `class`. `outer` is the definition with its decorators. */
export function definitionSymbol(
  { file }: Scope,
  node: SyntaxNode,
  outer: SyntaxNode,
  kind: string,
  flags: number,
): SymbolDraft {
  const nameNode = node.field('name');
  const symbol = file.symbol({
    name: nameNode?.text ?? '',
    kind,
    node: outer,
    nameNode,
    signature: file.text.slice(node.start, (node.child(':') ?? nameNode ?? node).start).replace(/\s#.*/g, ''),
    doc: docstringOf(node.field('body')),
    flags,
  });
  symbol.end = endOfCode(node);
  return symbol;
}
