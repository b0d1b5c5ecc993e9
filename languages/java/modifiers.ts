/** Reads the keywords and annotations before a declaration. */
import { type Expr, type SymbolDraft, SymbolFlag, type SyntaxNode, Trait, x } from 'spangraph/language';
import { lower } from './expressions.js';
import type { Scope } from './scope.js';
import { isAnnotation, typeExpr, typeNameNode } from './types.js';

export class Modifiers {
  /** Keywords, and the simple names of annotations with an `@` before them. */
  private readonly words: string[] = [];
  private readonly annotations: SyntaxNode[] = [];

  constructor(private readonly node: SyntaxNode) {
    for (const child of node.child('modifiers')?.allChildren ?? []) {
      const name = isAnnotation(child) ? child.field('name') : undefined;
      if (name) this.annotations.push(child);
      this.words.push(name ? `@${typeNameNode(name).text}` : child.type);
    }
  }

  has(...words: string[]): boolean {
    return words.some((word) => this.words.includes(word));
  }

  get annotationNames(): string[] {
    return this.words.filter((word) => word.startsWith('@')).map((word) => word.slice(1));
  }

  get traits(): number {
    return (this.has('static') ? Trait.Static : 0) | (this.has('private') ? Trait.Private : 0);
  }

  /** The flags of a member of `scope.owner`, or of a top-level type. */
  flags({ owner }: Scope): number {
    const isInInterface = owner !== undefined && (owner.declaration.traits & Trait.Interface) !== 0;
    const isPublic = this.has('public', 'protected') || (isInInterface && !this.has('private'));
    return (
      (isPublic && (owner?.isExported ?? true) ? SymbolFlag.Exported : 0) |
      (this.has('abstract') ? SymbolFlag.Abstract : 0) |
      (this.has('@Override') ? SymbolFlag.Override : 0)
    );
  }

  /** The declaration's text up to `end`, without the annotations that lead it. */
  signature(end: number): string {
    const list = this.node.child('modifiers');
    const first = list && (list.allChildren.find((child) => !child.isNamed) ?? list.next);
    const start = first?.start ?? this.node.start;
    return this.node.tree.text.slice(start, Math.min(end, start + 1000)).replace(/\s*[;=]\s*$/, '');
  }

  /** Records the annotations as references, and as decorations of `symbols`. */
  lowerAnnotations(scope: Scope, ...symbols: SymbolDraft[]): void {
    for (const annotation of this.annotations) {
      const expr = lowerAnnotation(annotation, scope);
      if (expr && !COMPILER_HINTS.has(expr.name || (expr.args[0]?.name ?? ''))) {
        for (const symbol of symbols) scope.file.decorate(symbol, expr, annotation);
      }
    }
  }
}

/** These say nothing of who runs a method, so they leave it undecorated. */
const COMPILER_HINTS = new Set(['Override', 'SuppressWarnings', 'SafeVarargs', 'FunctionalInterface']);

export function lowerAnnotation(node: SyntaxNode, scope: Scope): Expr | undefined {
  const name = node.field('name');
  if (!name) return undefined;
  const type = typeExpr(name, scope);
  if (!COMPILER_HINTS.has(name.text)) scope.file.reference('references', type, typeNameNode(name));
  const args = node.field('arguments')?.children.map((argument) => {
    const key = argument.type === 'element_value_pair' ? argument.field('key') : undefined;
    if (!key) return lower(argument, scope);
    scope.file.reference('references', x.member(type, key.text), key);
    return x.named(key.text, lower(argument.field('value'), scope));
  });
  return args ? x.call(type, args) : type;
}
