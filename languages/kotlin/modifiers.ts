/** Reads the keywords and annotations before a declaration. */
import { type SymbolDraft, SymbolFlag, type SyntaxNode, Trait, x } from 'spangraph/language';
import { lowerPlainArguments } from './calls.js';
import { HIDDEN } from './names.js';
import type { Scope } from './scope.js';
import { erasedText, typeExpr } from './types.js';

/** These say nothing of who runs a function, so they leave it undecorated. */
const COMPILER_HINTS = /^(Jvm\w+|Suppress|Throws|OptIn|Volatile|Synchronized)$/;
const HIDING = /^@(kotlin\.)?Deprecated\([\s\S]*[=,.(]\s*HIDDEN\s*[,)]/;

function typeOf(annotation: SyntaxNode): SyntaxNode | undefined {
  return (annotation.child('constructor_invocation') ?? annotation).child('user_type');
}

export class Modifiers {
  private readonly all: readonly SyntaxNode[];
  private readonly annotations: readonly SyntaxNode[];

  constructor(private readonly node: SyntaxNode) {
    this.all = node.child('modifiers')?.children ?? [];
    this.annotations = this.all.filter(({ type }) => type === 'annotation');
  }

  has(...words: string[]): boolean {
    return this.all.some(({ type, text }) => type !== 'annotation' && words.includes(text));
  }

  get annotationNames(): string[] {
    return this.annotations.map((annotation) => erasedText(typeOf(annotation)));
  }

  /** The name that `@JvmName` gives, or `@get:JvmName` for the target `get:`. */
  jvmName(target = ''): string | undefined {
    const annotation = this.annotations.find(({ text }) => text.startsWith(`@${target}JvmName(`));
    return annotation && /"(.*)"/.exec(annotation.text)?.[1];
  }

  /** Deprecated so far that only compiled code can still reach it. */
  get isHidden(): boolean {
    return this.annotations.some(({ text }) => HIDING.test(text));
  }

  get traits(): number {
    return (this.has('private') ? Trait.Private : 0) | (this.isHidden ? HIDDEN : 0);
  }

  flags({ owner }: Scope): number {
    return (
      (!this.has('private', 'internal') && (owner?.isExported ?? true) ? SymbolFlag.Exported : 0) |
      (this.has('abstract') ? SymbolFlag.Abstract : 0) |
      (this.has('override', 'actual') ? SymbolFlag.Override : 0)
    );
  }

  /** The declaration's text up to `end`, without the annotations that lead it. */
  signature({ file }: Scope, end = this.node.end): string {
    const first = this.all.find(({ type }) => type !== 'annotation') ?? this.node.child('modifiers')?.next;
    const start = first?.start ?? this.node.start;
    return file.text.slice(start, Math.min(end, start + 1000)).replace(/\s*=\s*$/, '');
  }

  lowerAnnotations(scope: Scope, symbol?: SymbolDraft): void {
    for (const annotation of this.annotations) lowerAnnotation(annotation, scope, symbol);
  }
}

export function lowerAnnotation(annotation: SyntaxNode, scope: Scope, symbol?: SymbolDraft): void {
  const written = typeOf(annotation);
  if (!written) return;
  const type = typeExpr(written, scope, 'references');
  const list = annotation.child('constructor_invocation')?.child('value_arguments');
  const expr = list ? x.call(type, lowerPlainArguments(list, scope)) : type;
  if (symbol && !COMPILER_HINTS.test(erasedText(written))) scope.file.decorate(symbol, expr, annotation);
}
