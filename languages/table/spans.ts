/** Widens a definition's node to its true span: its wrapper, annotations, type signature and docs. */
import { commentsAbove, commentText, type Range, type SyntaxNode } from 'spangraph/language';
import { nextNamed, previousNamed } from './path.js';
import type { DefinitionRule } from './row.js';
import type { Rules } from './rules.js';

const MAX_SIGNATURE_SOURCE = 1000;

export interface Extent {
  readonly span: Range;
  readonly signature: string;
  readonly doc: string;
}

/** Of `let a = … and b = …`, the first takes the wrapper's start and the last its end. */
function widen(node: SyntaxNode, rules: Rules, neighbour: (node: SyntaxNode) => SyntaxNode | undefined): SyntaxNode {
  let outer = node;
  while (outer.parent && rules.wrappers.has(outer.parent.type) && neighbour(outer)?.type !== outer.type) {
    outer = outer.parent;
  }
  return outer;
}

/** Where a node's own text ends. Some grammars take in the blank lines and the comments after it. */
function trueEnd(node: SyntaxNode): number {
  const children = node.allChildren;
  const last = children.findLast((child) => !child.isComment && child.end > child.start);
  const hasTail = last && node.tree.text.slice((children.at(-1) as SyntaxNode).end, node.end).trim() !== '';
  if (last && !hasTail) return trueEnd(last);
  return node.start + node.text.trimEnd().length;
}

function lastNodeOf(node: SyntaxNode, rule: DefinitionRule, rules: Rules): SyntaxNode {
  if (!rule.runsToNext) return rules.follow(rule.end, node)[0] ?? widen(node, rules, nextNamed);
  let last = node;
  const startsAnother = (next: SyntaxNode) => next.type === node.type && rules.match(rules.definitions, next);
  for (let next = nextNamed(last); next && !startsAnother(next); next = nextNamed(last)) last = next;
  return last;
}

/** Up to the body, or else to the end of the line that holds the name and of any brackets open there. */
function signatureOf(first: SyntaxNode, node: SyntaxNode, name: SyntaxNode, end: number): string {
  const { text } = node.tree;
  const limit = Math.min(end, first.start + MAX_SIGNATURE_SOURCE);
  const body = node.field('body');
  if (body && body.start >= name.end)
    return text.slice(first.start, Math.min(body.start, limit)).replace(/[=:]\s*$/, '');
  let at = name.end;
  // In Lisp the name stands inside the brackets, so those after it do not continue the signature.
  const countsBrackets = text[first.start] !== '(';
  for (let depth = 0; at < limit && (depth > 0 || text[at] !== '\n'); at++) {
    if (text[at] === '(' && countsBrackets) depth++;
    else if (text[at] === ')') depth--;
  }
  return text.slice(first.start, at).replace(/\s*(\{|=| do)\s*$/, '');
}

function docText(node: SyntaxNode): string {
  return commentText(node.text.replace(/^(~[sS])?"+|"+$/g, '')).replace(/^\| /, '');
}

export function extentOf(node: SyntaxNode, name: SyntaxNode, rule: DefinitionRule, rules: Rules): Extent {
  let head = widen(node, rules, previousNamed);
  const docs: string[] = [];
  let first = head;
  for (let before = previousNamed(first); before && before.endLine >= first.line - 1; before = previousNamed(first)) {
    const [doc] = rules.follow(rules.row.doc, before);
    if (doc) docs.unshift(docText(doc));
    else if (rules.follow(rules.row.leading, before).length === 0) break;
    else if (head === first) head = before;
    first = before;
  }
  const comments = commentsAbove(first);
  const end = trueEnd(lastNodeOf(node, rule, rules));
  return {
    span: { start: (comments[0] ?? first).start, end },
    signature: signatureOf(head, node, name, end),
    doc: [...comments.map(docText), ...docs].join('\n'),
  };
}
