/** Reads the paths, such as `order.lines[0].total`, in a template engine's own small language. The rest is skipped. */
import { type Expr, x } from '../../core/facts/expr.js';
import { partOf } from './markup.js';
import type { Word } from './written.js';

const TOKEN = /'[^']*'|"[^"]*"|(\??\.)?([A-Za-z_]\w*)(?=(\()?)|\d\w*|\S/g;

export interface PathReader {
  /** The value of a path's first name. `before` is the sign in front of it, such as the bar of a filter, or ''. */
  root(name: Word, before: string): Expr;
  step(owner: Expr, name: Word, isCalled: boolean): Expr;
}

/** Records each path, and gives the value of the first that stands outside brackets. */
export function readPaths(code: Word, reader: PathReader): Expr {
  /** For each open bracket, the value that the path goes on from once it closes. */
  const open: Expr[] = [];
  let current = x.unknown;
  let first: Expr | undefined;
  let before = '';
  for (const { 0: token, 1: dot, 2: name, 3: call, index } of code.text.matchAll(TOKEN)) {
    const continues = dot !== undefined || '()[]'.includes(token);
    if (!continues && open.length === 0 && current !== x.unknown) first ??= current;
    if (name) {
      const word = partOf(code, index + (dot?.length ?? 0), index + token.length);
      current = dot ? reader.step(current, word, call !== undefined) : reader.root(word, before);
    } else if (token === '(' || token === '[') {
      open.push(token === '[' && current !== x.unknown ? x.index(current) : current);
      current = x.unknown;
    } else current = ((token === ')' || token === ']') && open.pop()) || x.unknown;
    before = name ? '' : token;
  }
  return first ?? current;
}
