/** Reads the keywords and attributes before a declaration. */
import {
  buildCall,
  type LexicalScope,
  type SymbolDraft,
  SymbolFlag,
  type SymbolOptions,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import { lowerArgument } from './calls.js';
import { INTERNAL } from './names.js';
import { splitAtCommas, tokensOf } from './syntax.js';
import { namedType } from './types.js';

const ACCESS = /^(open|public|package|internal|fileprivate|private)$/;

export function hasModifier(node: SyntaxNode, word: string): boolean {
  return node.child('modifiers')?.children.some(({ text }) => text === word) ?? false;
}

export function hasAttribute(node: SyntaxNode, pattern: RegExp): boolean {
  const attributes = node.child('modifiers')?.childrenOfType('attribute') ?? [];
  return attributes.some((attribute) => pattern.test(attribute.child('user_type')?.text ?? ''));
}

/** Its own access level, or else that of the extension, protocol or enum that sets it. */
function accessOf(node: SyntaxNode): string {
  const own = node.child('modifiers')?.children.find(({ text }) => ACCESS.test(text))?.text;
  const outer = node.parent?.parent;
  const kind = outer?.field('declaration_kind')?.type;
  const inherits = kind === 'extension' || kind === 'protocol' || node.type === 'enum_entry';
  return own ?? (outer && inherits ? accessOf(outer) : 'internal');
}

export function traitsOf(node: SyntaxNode): number {
  const access = accessOf(node);
  const isStatic =
    hasModifier(node, 'static') ||
    hasModifier(node, 'class') ||
    (node.child('class') && !node.field('declaration_kind'));
  return (
    (isStatic ? Trait.Static : 0) | (access.endsWith('private') ? Trait.Private : access === 'internal' ? INTERNAL : 0)
  );
}

/** An attribute that names a type, as a property wrapper does, makes one. */
function lowerAttribute(node: SyntaxNode, symbol: SymbolDraft, scope: LexicalScope): void {
  const name = node.child('user_type');
  if (!name || !/^[A-Z]/.test(name.text)) return;
  const type = namedType(name, scope, 'references');
  const tokens = tokensOf(node).filter(({ start }) => start > name.end);
  const args = splitAtCommas(tokens.slice(0, -1)).map((parts) =>
    lowerArgument(parts.at(-1), parts[1]?.type === ':' ? parts[0]?.text : undefined, scope),
  );
  scope.file.decorate(symbol, args.length > 0 ? buildCall((all) => x.call(type, all), args) : type, node);
}

/** Adds the symbol of a declaration, with what its modifiers say. */
export function define(options: SymbolOptions & { node: SyntaxNode }, scope: LexicalScope): SymbolDraft {
  const { node } = options;
  const symbol = scope.define(options, !accessOf(node).endsWith('private'));
  if (hasModifier(node, 'override')) symbol.flags |= SymbolFlag.Override;
  const isRunFromOutside = hasAttribute(node, /^(main|(UI|NS)ApplicationMain|IBAction|objc)$/);
  if (isRunFromOutside || options.name === 'main' || options.name === 'deinit') symbol.flags |= SymbolFlag.Entry;
  for (const attribute of node.child('modifiers')?.childrenOfType('attribute') ?? [])
    lowerAttribute(attribute, symbol, scope);
  return symbol;
}
