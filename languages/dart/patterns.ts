/** Binds the variables of patterns. */
import { type Expr, type LexicalScope, type SyntaxNode, x } from 'spangraph/language';
import { lower } from './expressions.js';
import { firstType } from './types.js';

const isPattern = ({ type }: SyntaxNode) => type.endsWith('_pattern');

/** The field that a subpattern matches: the name before its colon, or else that of its own variable. */
function fieldOf(pattern: SyntaxNode): SyntaxNode | undefined {
  const colon = pattern.previous;
  if (colon?.type !== ':') return undefined;
  return colon.previous?.type === 'identifier' ? colon.previous : pattern.descendants('identifier').at(-1);
}

function bindFields(node: SyntaxNode, owner: Expr, scope: LexicalScope, declares: boolean): void {
  let position = 0;
  for (const pattern of node.children.filter(isPattern)) {
    const field = fieldOf(pattern);
    const value = field ? x.member(owner, field.text) : x.part(owner, position++);
    if (field) scope.file.reference('references', value, field);
    bindPattern(pattern, value, scope, declares);
  }
}

/** Gives `value` as the pattern knows it. A bare name is a constant, unless the pattern `declares` variables. */
export function bindPattern(node: SyntaxNode, value: Expr, scope: LexicalScope, declares = false): Expr {
  const { children } = node;
  const bindAll = (matched: Expr) => {
    for (const pattern of children.filter(isPattern)) bindPattern(pattern, matched, scope, declares);
    return matched;
  };
  switch (node.type) {
    case 'variable_pattern': {
      const type = firstType(children, scope) ?? value;
      scope.bind(node.child('identifier')?.text ?? '', type);
      return type;
    }
    case 'object_pattern':
    case 'record_pattern': {
      const written = firstType(children, scope);
      const type = written ? x.custom('promoted', [value, written]) : value;
      bindFields(node, type, scope, declares);
      return type;
    }
    case 'constant_pattern': {
      const names = node.child('qualified')?.children;
      if (declares || node.text === '_') scope.bind(node.text, value);
      else if (!names) lower(children, scope, value);
      else lowerQualified(names, scope);
      return value;
    }
    case 'cast_pattern':
      return bindAll(firstType(children, scope) ?? value);
    case 'list_pattern':
      bindAll(x.element(value));
      return value;
    case 'map_pattern':
      bindAll(x.index(value));
      return value;
    case 'rest_pattern':
      bindAll(x.unknown);
      return value;
    default:
      return bindAll(value);
  }
}

function lowerQualified([first, ...others]: readonly SyntaxNode[], scope: LexicalScope): void {
  if (!first) return;
  let named = scope.name(first.text);
  scope.file.reference('references', named, first);
  for (const name of others) {
    named = x.member(named, name.text);
    scope.file.reference('references', named, name);
  }
}
