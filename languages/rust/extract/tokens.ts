/** Reads token trees: the arguments of attributes, and macro text that is not Rust. */
import { type Expr, Space, type SyntaxNode, x } from 'spangraph/language';
import { Op } from '../vocabulary.js';
import { type Context, memberExpr, nameOf, recordCall, refer } from './context.js';
import { pathHead } from './types.js';

const PATH_TOKENS = new Set(['identifier', 'self', 'super', 'crate', 'metavariable', 'primitive_type', 'default']);
const DEFINERS = new Set(['fn', 'struct', 'enum', '#', "'"]);

/** What stands between a tree's brackets. */
export function tokensOf(tree: SyntaxNode): SyntaxNode[] {
  return tree.allChildren.slice(1, -1).filter((token) => !token.isComment);
}

export function splitTokens(tokens: readonly SyntaxNode[], separator: string): SyntaxNode[][] {
  const groups: SyntaxNode[][] = [[]];
  for (const token of tokens) {
    if (token.type === separator) groups.push([]);
    else groups.at(-1)?.push(token);
  }
  return groups.filter((group) => group.length > 0);
}

export function literalText(node: SyntaxNode): string {
  return node.type.endsWith('string_literal') ? node.children.map((part) => part.text).join('') : node.text;
}

export function pathOfTokens(tokens: readonly SyntaxNode[], space: number, context: Context): Expr {
  const names = tokens.filter((token) => PATH_TOKENS.has(token.type)).map(nameOf);
  let path = x.unknown;
  for (const [position, name] of names.entries()) {
    const wanted = position === names.length - 1 ? space : Space.Type;
    path = position === 0 ? pathHead(name, wanted, context) : memberExpr(context, path, name, wanted);
  }
  return path;
}

function isArguments(token: SyntaxNode | undefined): token is SyntaxNode {
  return token?.type === 'token_tree' && token.tree.text[token.start] === '(' && token.previous?.end === token.start;
}

/** The arguments stay unread, so they are one spread that fits any function. */
function looseCall(callee: Expr, name: SyntaxNode, context: Context): Expr {
  const lenient = x.custom(Op.Lenient, [x.inferred(callee)], nameOf(name));
  const call = x.call(lenient, [x.spread(x.unknown)]);
  return name.type === 'metavariable' ? call : recordCall(context, call, name);
}

/** The value of the path that ends at `end`, recording its use. */
function scanPath(tokens: readonly SyntaxNode[], start: number, end: number, context: Context): Expr {
  const last = tokens[end] as SyntaxNode;
  const local = start === end ? context.locals.get(last.text) : undefined;
  if (local) return local;
  if (tokens[end + 1]?.type === '!' && tokens[end + 2]?.type === 'token_tree') {
    const macro = pathOfTokens(tokens.slice(start, end + 1), Space.Macro, context);
    recordCall(context, x.call(x.custom(Op.Macro, [macro], last.text)), last);
    return x.unknown;
  }
  const isCall = isArguments(tokens[end + 1]);
  if (!isCall && start === end) return x.unknown;
  const path = pathOfTokens(tokens.slice(start, end + 1), isCall ? Space.Value : Space.Value | Space.Type, context);
  if (isCall) return looseCall(path, last, context);
  refer(context, x.custom(Op.Lenient, [path], nameOf(last)), last);
  return path;
}

/** Finds chains such as `a::b(..).c.d(..)?` by their shape. */
export function scanTokens(tree: SyntaxNode, context: Context): void {
  const tokens = tree.allChildren.filter((token) => !token.isComment);
  let value = x.unknown;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as SyntaxNode;
    const before = tokens[at - 1]?.type ?? '';
    if (token.type === 'token_tree' || token.type === 'token_repetition') {
      if (before !== '#') scanTokens(token, context);
      if (!PATH_TOKENS.has(before) || !isArguments(token)) value = x.unknown;
    } else if (token.type === '?') {
      value = x.custom(Op.Try, [value]);
    } else if (!PATH_TOKENS.has(token.type) || DEFINERS.has(before)) {
      if (token.type !== '.') value = x.unknown;
    } else if (before === '.' || before === '::') {
      value = isArguments(tokens[at + 1])
        ? looseCall(memberExpr(context, value, nameOf(token)), token, context)
        : x.custom(Op.Field, [value], nameOf(token));
    } else {
      const start = at;
      while (tokens[at + 1]?.type === '::' && PATH_TOKENS.has(tokens[at + 2]?.type ?? '')) at += 2;
      value = scanPath(tokens, start, at, context);
    }
  }
}
