/**
 * Paths lead from a syntax node to others. Steps are separated by spaces, and whole alternatives by `||`.
 *
 *   name:     children in a field      block|body   children of these types      name:word   both
 *   0  -1     a named child            _            every named child            .  .type    the node itself
 *   ..        the parent               <  >         the named sibling before or after
 *
 * A step may end in `=a,b` or `!=a,b` to test the text, in `?` if it is optional, or in `*` to repeat while it can.
 */
import type { SyntaxNode } from 'spangraph/language';

export type Path = (node: SyntaxNode) => readonly SyntaxNode[];

/** Tested texts are keywords, so longer nodes need not be read. */
const MAX_KEYWORD = 40;

function listOf(node: SyntaxNode | undefined): SyntaxNode[] {
  return node ? [node] : [];
}

export function nextNamed(node: SyntaxNode): SyntaxNode | undefined {
  let next = node.next;
  while (next && (!next.isNamed || next.isComment)) next = next.next;
  return next;
}

export function previousNamed(node: SyntaxNode): SyntaxNode | undefined {
  let previous = node.previous;
  while (previous && (!previous.isNamed || previous.isComment)) previous = previous.previous;
  return previous;
}

function compileMove(move: string): Path {
  if (move === '..') return (node) => listOf(node.parent);
  if (move === '>') return (node) => listOf(nextNamed(node));
  if (move === '<') return (node) => listOf(previousNamed(node));
  if (move === '_') return (node) => node.children;
  if (/^-?\d+$/.test(move)) return (node) => listOf(node.children.at(Number(move)));
  const [, isSelf, field, typeList] = /^(\.)?(?:(\w+):)?(.*)$/.exec(move) ?? [];
  const types = typeList ? new Set(typeList.split('|')) : undefined;
  const fits = (node: SyntaxNode) => (!field || node.fieldName === field) && (!types || types.has(node.type));
  return isSelf ? (node) => [node].filter(fits) : (node) => node.allChildren.filter(fits);
}

function compileStep(step: string): Path {
  const [, tested, operator, words] = /^(.+?)(!?=)(.+)$/.exec(step) ?? [];
  if (tested && words) {
    const texts = new Set(words.split(','));
    const isListed = (node: SyntaxNode) => node.end - node.start <= MAX_KEYWORD && texts.has(node.text.toLowerCase());
    const move = compileStep(tested);
    return (node) => move(node).filter((found) => isListed(found) === (operator === '='));
  }
  if (!step.endsWith('?') && !step.endsWith('*')) return compileMove(step);
  const move = compileMove(step.slice(0, -1));
  const repeats = step.endsWith('*');
  return (node) => {
    let last = node;
    for (let [next] = move(last); next && next !== last; [next] = move(last)) {
      last = next;
      if (!repeats) break;
    }
    return [last];
  };
}

export function compilePath(path: string): Path {
  const alternatives = path.split('||').map((steps) => steps.trim().split(/\s+/).map(compileStep));
  return (node) => {
    for (const steps of alternatives) {
      let found: readonly SyntaxNode[] = [node];
      for (const step of steps) found = found.length === 1 ? step(found[0] as SyntaxNode) : found.flatMap(step);
      if (found.length > 0) return found;
    }
    return [];
  };
}
