/** Statements, and the conditions that bind variables. */
import { type Expr, jvm, type LexicalScope, type SyntaxNode, x } from 'spangraph/language';
import { lowerDefinition } from './definitions.js';
import { lower } from './expressions.js';
import { bindLocalFunction } from './members.js';
import { swift } from './names.js';
import { bindPattern, bindTokens } from './patterns.js';
import { splitAtCommas, tokensOf, typeIn } from './syntax.js';
import { lowerType } from './types.js';

/** Lowers a block, and gives its value: that of its only expression, or of the `return` that ends it. */
export function lowerStatements(node: SyntaxNode | undefined, outer: LexicalScope, expected = x.unknown): Expr {
  const scope = outer.block();
  const statements = node?.children ?? [];
  for (const statement of statements)
    if (statement.type === 'function_declaration') bindLocalFunction(statement, scope);
  const values = statements.map((one) => lower(one, scope, statements.length === 1 ? expected : x.unknown));
  const hasValue = statements.length === 1 || statements.at(-1)?.type === 'control_transfer_statement';
  return (hasValue && values.at(-1)) || x.nothing;
}

/** One of the conditions of an `if`, a `guard` or a `while`: an expression, an optional binding, or a `case`. */
function lowerCondition(tokens: readonly SyntaxNode[], scope: LexicalScope): void {
  const sign = tokens.findIndex(({ type }) => type === '=');
  const [first, name] = tokens;
  if (first?.type === 'case') {
    bindTokens(tokens.slice(1, sign), lower(tokens[sign + 1], scope), scope, false);
  } else if (first?.type === 'value_binding_pattern' && name) {
    const annotation = tokens.find(({ type }) => type === 'type_annotation');
    const written = annotation && lowerType(typeIn(annotation), scope);
    const value = lower(sign < 0 ? name : tokens[sign + 1], scope, written);
    bindTokens(tokens.slice(1, annotation || sign < 0 ? 2 : sign), written ?? swift.unwrapped(value), scope, true);
  } else for (const token of tokens) lower(token, scope);
}

/** What the conditions of a `guard` bind holds after it; what others bind holds in their first block. */
function lowerConditional(node: SyntaxNode, outer: LexicalScope, expected: Expr): Expr {
  const tokens = tokensOf(node);
  const end = tokens.findIndex(({ type }) => type === '{' || type === 'else');
  let scope = node.type === 'guard_statement' ? outer : outer.child();
  for (const condition of splitAtCommas(tokens.slice(1, end))) lowerCondition(condition, scope);
  const values: Expr[] = [];
  for (const token of tokens.slice(end)) {
    if (token.type === 'else') scope = outer;
    else if (token.isNamed) values.push(lower(token, scope, expected));
  }
  return node.type === 'if_statement' ? jvm.common(values) : x.nothing;
}

function lowerSwitch(node: SyntaxNode, outer: LexicalScope, expected: Expr): Expr {
  const subject = lower(node.field('expr'), outer);
  const values = node.childrenOfType('switch_entry').map((entry) => {
    const scope = outer.child();
    let value = x.nothing;
    for (const part of entry.children) {
      if (part.type === 'switch_pattern')
        for (const pattern of part.children) bindPattern(pattern, subject, scope, false);
      else value = lower(part, scope, expected);
    }
    return value;
  });
  return jvm.common(values.slice(0, 8));
}

function lowerFor(node: SyntaxNode, outer: LexicalScope): void {
  const scope = outer.child();
  const element = x.element(lower(node.field('collection'), outer));
  const [item, annotation] = [node.field('item'), node.child('type_annotation')];
  if (item)
    bindPattern(
      item,
      annotation ? lowerType(typeIn(annotation), scope) : element,
      scope,
      !item.text.startsWith('case '),
    );
  lower(node.child('where_clause'), scope);
  lower(node.child('statements'), scope);
}

export function lowerStatement(node: SyntaxNode, scope: LexicalScope, expected: Expr): Expr {
  switch (node.type) {
    case 'statements':
      return lowerStatements(node, scope, expected);
    case 'if_statement':
    case 'guard_statement':
    case 'while_statement':
      return lowerConditional(node, scope, expected);
    case 'switch_statement':
      return lowerSwitch(node, scope, expected);
    case 'for_statement':
      lowerFor(node, scope);
      return x.nothing;
    case 'catch_block': {
      const inner = scope.child();
      const pattern = node.field('error');
      if (pattern) bindPattern(pattern, swift.standard('Error'), inner, false);
      else inner.bind('error', swift.standard('Error'));
      lower(node.child('where_clause'), inner);
      return lower(node.child('statements'), inner);
    }
    case 'control_transfer_statement': {
      if (node.child('return')) return lower(node.field('result'), scope, scope.context.returns);
      if (node.child('throw_keyword')) lower(node.children.at(-1), scope);
      return x.nothing;
    }
    default:
      if (lowerDefinition(node, scope)) return x.nothing;
      for (const child of node.children) lower(child, scope);
      return x.unknown;
  }
}
