/** Binds the variables of patterns, and lowers the cases that hold them. */
import { type Expr, isCapitalized, jvm, type LexicalScope, type SyntaxNode, typed, x } from 'spangraph/language';
import { lowerDefinitions } from './definitions.js';
import { lower } from './expressions.js';
import { CallStyle, scala, TERM } from './names.js';
import { nameOf } from './syntax.js';
import { lowerPath, lowerType } from './types.js';

/** Only so many branches have a say in the type of the whole. */
const MAX_BRANCHES = 8;

type Binder = (name: SyntaxNode, value: Expr) => void;

function bindExtracted(name: SyntaxNode, parts: readonly SyntaxNode[], value: Expr, scope: LexicalScope, bind: Binder) {
  const [owner, last] = name.children;
  const extractor = last ? x.member(lowerPath(owner, scope), nameOf(last), TERM) : scope.name(nameOf(name), TERM);
  scope.file.reference('references', scala.read(extractor), last ?? name);
  for (const method of ['unapply', 'unapplySeq']) {
    scope.file.call(scala.call(x.member(extractor, method), [value], CallStyle.Implied), last ?? name);
  }
  const extracted = scala.extracted(extractor, value, parts.length);
  for (const [position, part] of parts.entries()) bindPattern(part, x.part(extracted, position), scope, bind);
  return scala.matched(extractor, value);
}

/** Gives `value` as the pattern knows it. */
export function bindPattern(
  node: SyntaxNode | undefined,
  value: Expr,
  scope: LexicalScope,
  bind: Binder = (name, bound) => scope.bind(nameOf(name), typed.held(bound)),
): Expr {
  const [first, second, third] = node?.children ?? [];
  switch (node?.type) {
    case 'identifier':
      if (isCapitalized(node.text) || node.text.startsWith('`')) return lowerPath(node, scope);
      bind(node, value);
      return value;
    case 'stable_identifier':
      return lowerPath(node, scope);
    case 'typed_pattern':
      return bindPattern(first, lowerType(second, scope), scope, bind);
    case 'capture_pattern': {
      const matched = bindPattern(second, value, scope, bind);
      if (first) bind(first, matched);
      return matched;
    }
    case 'case_class_pattern':
      return first ? bindExtracted(first, node.children.slice(1), value, scope, bind) : value;
    case 'infix_pattern': {
      if (!first || !second || !third) return value;
      // The grammar nests `a :: b :: rest` to the left, and each but the last is an element.
      const heads: SyntaxNode[] = [];
      let head = first;
      for (; second.text.endsWith(':') && head.type === 'infix_pattern'; head = head.children[0] as SyntaxNode) {
        heads.push(head.children[2] ?? (head.children[1] as SyntaxNode));
      }
      for (const one of heads)
        bindPattern(one, x.part(scala.extracted(scope.name(second.text, TERM), value, 2), 0), scope, bind);
      return bindExtracted(second, [head, third], value, scope, bind);
    }
    case 'tuple_pattern':
      if (!second) return bindPattern(first, value, scope, bind);
      for (const [position, part] of node.children.entries()) bindPattern(part, x.part(value, position), scope, bind);
      return value;
    case 'repeat_pattern':
      return bindPattern(first, scala.standard('Seq', [value]), scope, bind);
    case 'alternative_pattern':
      return jvm.common(node.children.map((option) => bindPattern(option, value, scope, bind)));
    default:
      for (const child of node?.children ?? []) bindPattern(child, x.unknown, scope, bind);
      return value;
  }
}

/** Lowers the cases that `subject` is matched against, and gives their common value. */
export function lowerCases(cases: readonly SyntaxNode[], subject: Expr, outer: LexicalScope, expected: Expr): Expr {
  const values = cases.map((clause) => {
    const scope = outer.block();
    bindPattern(clause.field('pattern'), subject, scope);
    lower(clause.child('guard'), scope);
    return lowerDefinitions(clause.fields('body'), scope, expected);
  });
  return jvm.common(values.slice(0, MAX_BRANCHES));
}
