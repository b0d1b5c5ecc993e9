/** Reads the keywords, attributes and XML doc before a declaration, and makes its symbol. */
import { type SymbolDraft, SymbolFlag, type SymbolOptions, type SyntaxNode, Trait, x } from 'spangraph/language';
import { lower } from './expressions.js';
import { CSharpTrait, FRIENDS, Use } from './names.js';
import type { Scope } from './scope.js';
import { nameOf, typeExpr } from './types.js';

/** The summary of an XML doc comment, as plain text. */
function plainDoc(doc: string): string {
  if (!doc.includes('<')) return doc;
  const summary = /<summary>([\s\S]*?)<\/summary>/.exec(doc)?.[1] ?? doc;
  return summary.replace(/<\w+ (?:cref|name|langword)="([^"]*)" ?\/>/g, '$1').replace(/<[^<>]*>/g, '');
}

export function lowerAttributes(list: SyntaxNode, scope: Scope, symbol?: SymbolDraft): void {
  for (const attribute of list.childrenOfType('attribute')) {
    const name = attribute.field('name');
    if (!name) continue;
    const type = typeExpr(name, scope, 'references', Use.Attribute);
    const args = attribute.child('attribute_argument_list')?.children.map((argument) => {
      const label = argument.field('name');
      const value = lower(argument.children.at(-1), scope);
      return label ? x.named(nameOf(label), value) : value;
    });
    const friend = nameOf(name) === 'InternalsVisibleTo' && /"\s*([\w.]+)/.exec(attribute.text)?.[1];
    if (friend) scope.file.declare({ scope: FRIENDS, name: friend, form: 'variable' });
    if (symbol) scope.file.decorate(symbol, args ? x.call(type, args) : type, attribute);
  }
}

export class Modifiers {
  private readonly words: string[];
  private readonly attributeLists: SyntaxNode[];

  constructor(
    private readonly node: SyntaxNode,
    private readonly scope: Scope,
  ) {
    this.words = node.childrenOfType('modifier').map(({ text }) => text);
    this.attributeLists = node.childrenOfType('attribute_list');
  }

  has(...words: string[]): boolean {
    return words.some((word) => this.words.includes(word));
  }

  get attributeNames(): string[] {
    return this.attributeLists.flatMap((list) => list.children.map((attribute) => nameOf(attribute.field('name'))));
  }

  /** The number in `[OverloadResolutionPriority(1)]`, or ''. */
  get priority(): string {
    const text = this.attributeLists.map((list) => list.text).join();
    return /\bOverloadResolutionPriority(?:Attribute)?\((-?\d+)\)/.exec(text)?.[1] ?? '';
  }

  get isInInterface(): boolean {
    return ((this.scope.owner?.declaration.traits ?? 0) & Trait.Interface) !== 0;
  }

  /** A member is private unless it says otherwise. */
  get traits(): number {
    const { owner, file } = this.scope;
    const isOpen = this.has('public', 'protected', 'internal') || this.isInInterface || !owner || file.isPrelude;
    const access =
      (this.has('protected') ? CSharpTrait.Protected : 0) | (this.has('internal') ? CSharpTrait.Internal : 0);
    return (this.has('static', 'const') ? Trait.Static : 0) | (isOpen ? access : Trait.Private);
  }

  /** Makes the declaration's symbol, whose signature runs from after the attributes up to `body`. */
  symbol(options: Omit<SymbolOptions, 'node'>, node: SymbolOptions['node'] = this.node): SymbolDraft {
    const { file, owner } = this.scope;
    const isPublic = this.has('public', 'protected') || this.isInInterface;
    const flags =
      (isPublic && (owner?.isExported ?? true) ? SymbolFlag.Exported : 0) |
      (this.has('abstract') ? SymbolFlag.Abstract : 0) |
      (this.has('override') ? SymbolFlag.Override : 0);
    const start = this.attributeLists.at(-1)?.end ?? this.node.start;
    const head = this.node.tree.text.slice(start, Math.min(options.body?.start ?? this.node.end, start + 1000));
    const signature = head.replace(/\s*[;=]\s*$/, '');
    const symbol = file.symbol({ ...options, node, signature, flags: flags | (options.flags ?? 0) });
    symbol.doc = plainDoc(symbol.doc);
    for (const list of this.attributeLists) lowerAttributes(list, this.scope, symbol);
    return symbol;
  }
}
