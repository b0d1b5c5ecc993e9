/** Reads Dart's syntax tree, in which an expression or a type is often a run of siblings rather than one node. */
import type { SyntaxNode } from 'spangraph/language';

/** The siblings that make up one expression or one type. */
export type Run = readonly SyntaxNode[];

const SELECTORS = /^(selector|cascade_section|(un)?conditional_assignable_selector|argument_part)$/;
const TYPE_STARTS = /^(type_identifier|function_type|record_type|void_type)$/;

function runsOf(nodes: Run, continues: (node: SyntaxNode) => boolean): SyntaxNode[][] {
  const runs: SyntaxNode[][] = [];
  for (const node of nodes) {
    if (runs.length > 0 && continues(node)) runs.at(-1)?.push(node);
    else runs.push([node]);
  }
  return runs;
}

/** Each node with the selectors and cascades that follow it. */
export function operandsIn(nodes: Run): Run[] {
  return runsOf(nodes, ({ type }) => SELECTORS.test(type));
}

/** The selectors before any cascade, then the parts of each cascade. In a lambda its arguments may stand beside it. */
export function splitAtCascades(selectors: Run): Run[] {
  const runs: SyntaxNode[][] = [[]];
  for (const node of selectors) {
    if (node.type === 'cascade_section') runs.push([...node.children]);
    else runs.at(-1)?.push(node);
  }
  return runs;
}

/** The types among some siblings, each with its prefix and its type arguments. */
export function typesIn(nodes: Run): Run[] {
  const continues = ({ type, previous }: SyntaxNode) =>
    type === 'type_arguments' || (type === 'type_identifier' && previous?.type === '.');
  const named = nodes.filter(({ isNamed }) => isNamed);
  return runsOf(named, continues).filter(([first]) => TYPE_STARTS.test(first?.type ?? ''));
}

/** The named children after a keyword or a sign; none if it is absent. */
export function after(node: SyntaxNode, token: string): Run {
  const mark = node.child(token);
  return mark ? node.children.filter(({ start }) => start >= mark.end) : [];
}

/** The named children before a keyword or a sign; all if it is absent. */
export function before(node: SyntaxNode, token: string): Run {
  const mark = node.child(token);
  return mark ? node.children.filter(({ end }) => end <= mark.start) : node.children;
}

export function stringContent(literal: SyntaxNode): string {
  return literal.text.replace(/(["'])\s+r?\1/g, '').replace(/^r?("""|'''|["'])(.*)\1$/s, '$2');
}
