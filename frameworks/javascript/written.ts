/** The expression for a piece of syntax. Tables of routes are read as syntax, since expressions have no lines. */
import { type Expr, type FrameworkFile, type SyntaxNode, Written, x } from 'spangraph/framework';

export class Expressions {
  private readonly byEnd: ReadonlyMap<number, Expr>;

  constructor(private readonly file: FrameworkFile) {
    const named = file.source.references.filter(({ node }) => !node);
    this.byEnd = new Map(named.map(({ at, expr }) => [at.end, expr]));
  }

  of(written: SyntaxNode | undefined): Expr {
    const { node, word } = new Written(written);
    if (!node) return x.unknown;
    if (word) return x.literal(word.text);
    switch (node.type) {
      case 'string_fragment':
        return x.literal(node.text);
      case 'template_string':
      case 'binary_expression':
        return x.concat(node.children.map((part) => this.of(part)));
      case 'array':
        return x.tuple(node.children.map((item) => this.of(item)));
      case 'template_substitution':
      case 'spread_element':
      case 'jsx_expression':
        return this.of(node.children[0]);
      case 'arrow_function':
        return this.loadedBy(node) ?? this.of(node.field('body'));
      case 'jsx_element':
      case 'jsx_self_closing_element':
        return this.shownBy(node);
      case 'call_expression':
        return this.loadedBy(node) ?? this.file.callAt(node)?.expr ?? x.unknown;
      default:
        return this.byEnd.get(node.end) ?? x.unknown;
    }
  }

  /** The export in `import('./page')` and `import('./page').then((m) => m.Page)`. */
  private loadedBy(node: SyntaxNode): Expr | undefined {
    const call = node.descendants('import')[0]?.parent;
    const specifier = new Written(call?.field('arguments')).at(0).word?.text;
    if (!call || !specifier) return undefined;
    const rest = this.file.source.text.slice(call.end, node.end);
    const name = /=>\s*(?:\(\{\s*\w+:\s*)?\w+\.(\w+)/.exec(rest)?.[1];
    return x.member(x.module(specifier), name ?? 'default');
  }

  /** The innermost component of an element, as those around it are guards and layouts. */
  private shownBy(element: SyntaxNode): Expr {
    const inner = element.children.findLast(
      ({ type }) => type === 'jsx_element' || type === 'jsx_self_closing_element',
    );
    const shown = inner && this.shownBy(inner);
    if (shown && shown !== x.unknown) return shown;
    return this.file.callAt(element.field('open_tag') ?? element)?.callee ?? x.unknown;
  }
}
