/** Binds the variables of patterns, which the grammar gives as flat lists of tokens. */
import { type Expr, type LexicalScope, type SyntaxNode, x } from 'spangraph/language';
import { lower } from './expressions.js';
import { swift } from './names.js';
import { isTypeNode, nameOf, splitAtCommas, tokensOf } from './syntax.js';
import { lowerType, namedType } from './types.js';

/** `.name` or `Type.name`, and what its associated values are. */
function lowerCase(tokens: readonly SyntaxNode[], value: Expr, scope: LexicalScope): (position: number) => Expr {
  const [first, nameNode] = [tokens[0] as SyntaxNode, tokens.at(-1) as SyntaxNode];
  const name = nameOf(nameNode);
  if (name === 'some' && first.type === '.') return () => swift.unwrapped(value);
  const owner = isTypeNode(first) ? namedType(first, scope, 'references') : swift.implied(value);
  const member = x.member(owner, name);
  scope.file.reference('references', member, nameNode);
  return (position) => x.parameterOf(member, position);
}

/** A bare name is a constant to compare with, unless the pattern `declares` variables. */
export function bindTokens(all: readonly SyntaxNode[], value: Expr, scope: LexicalScope, declares: boolean): void {
  const tokens = all.filter(({ type }) => type !== 'case');
  const [first, last] = [tokens[0], tokens.at(-1)];
  if (!first || !last) return;
  const cast = tokens.findIndex(({ type }) => type === 'as' || type === 'is');
  const bracket = tokens.findIndex(({ type }) => type === '(');
  if (first.type === 'value_binding_pattern') bindTokens(tokens.slice(1), value, scope, true);
  else if (cast >= 0) {
    const binds = declares || first.text.startsWith('let ');
    bindTokens(tokens.slice(0, cast), lowerType(last, scope), scope, binds);
  } else if (last.type === '?') bindTokens(tokens.slice(0, -1), swift.unwrapped(value), scope, declares);
  else if (bracket >= 0) {
    const partAt = bracket > 0 ? lowerCase(tokens.slice(0, bracket), value, scope) : (at: number) => x.part(value, at);
    for (const [position, part] of splitAtCommas(tokens.slice(bracket + 1, -1)).entries()) {
      bindTokens(part.slice(-1), partAt(position), scope, declares);
    }
  } else if (tokens.length > 1) lowerCase(tokens, value, scope);
  else if (first.type === 'pattern') bindPattern(first, value, scope, declares);
  else if (declares && first.type === 'simple_identifier') scope.bind(nameOf(first), value);
  else lower(first, scope, value);
}

export function bindPattern(node: SyntaxNode, value: Expr, scope: LexicalScope, declares: boolean): void {
  bindTokens(tokensOf(node), value, scope, declares);
}
