/** Small questions about Python's syntax tree. */
import type { SyntaxNode } from 'spangraph/language';

/** The last name in `a.b.c`, `a.b.c(...)` or `a.b.c[...]`, or ''. */
export function lastName(node: SyntaxNode | undefined): string {
  switch (node?.type) {
    case 'identifier':
      return node.text;
    case 'attribute':
      return node.field('attribute')?.text ?? '';
    case 'call':
    case 'subscript':
    case 'generic_type':
    case 'type':
    case 'decorator':
      return lastName(node.children[0]);
    default:
      return '';
  }
}

/** The content of a string without interpolations. */
export function stringContent(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'string' || node.child('interpolation')) return undefined;
  return node.child('string_content')?.text ?? '';
}

/** The strings that a list or a tuple writes out, or a lone string. */
export function stringsIn(node: SyntaxNode | undefined): string[] {
  const items = node?.type === 'string' ? [node] : (node?.children ?? []);
  return items.flatMap((item) => stringContent(item) ?? []);
}

export function docstringOf(body: SyntaxNode | undefined): string | undefined {
  return docstringAt(body?.children[0]);
}

export function docstringAt(statement: SyntaxNode | undefined): string | undefined {
  return statement?.type === 'expression_statement' ? stringContent(statement.children[0]) : undefined;
}

export function argumentNodes(call: SyntaxNode | undefined): readonly SyntaxNode[] {
  const list = call?.field('arguments');
  if (!list) return [];
  return list.type === 'argument_list' ? list.children : [list];
}

export function keywordArgument(call: SyntaxNode | undefined, name: string): SyntaxNode | undefined {
  const isNamed = (argument: SyntaxNode) => argument.type === 'keyword_argument' && argument.children[0]?.text === name;
  return argumentNodes(call).find(isNamed)?.field('value');
}

/** What stands in the brackets of `Name[...]`. */
export function subscriptsOf(node: SyntaxNode): readonly SyntaxNode[] {
  return node.type === 'generic_type' ? (node.children[1]?.children ?? []) : node.children.slice(1);
}

/** The range of a definition without the comments that the grammar attaches to the end of its body. */
export function endOfCode(node: SyntaxNode): number {
  let last = node;
  for (let child: SyntaxNode | undefined = node; child; child = child.allChildren.findLast((one) => !one.isComment)) {
    last = child;
    if (child.type === 'expression_statement' || child.type === 'return_statement') break;
  }
  return last.end;
}
