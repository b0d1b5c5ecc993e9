/** What a module offers to others: public names, and `__all__`. */
import { SymbolFlag, type SyntaxNode, Trait } from 'spangraph/language';
import { isSpecialName } from '../standard-names.js';
import type { Scope } from './scope.js';
import { stringsIn } from './syntax.js';

/** The `SymbolFlag` that a name earns by its spelling and its place. */
export function visibilityOf(scope: Scope, name: string): number {
  const container = scope.owner?.declaration.symbol;
  const isReachable = container ? container.flags & SymbolFlag.Exported : scope.kind === 'module';
  const isSpecial = isSpecialName(name);
  const exported = isReachable && (isSpecial || !name.startsWith('_')) ? SymbolFlag.Exported : 0;
  // The interpreter calls or reads special names by itself.
  return exported | (isSpecial && name !== '__init__' ? SymbolFlag.Entry : 0);
}

/** Notes what is assigned or added to `__all__`. */
export function noteExports({ module }: Scope, node: SyntaxNode | undefined): void {
  if (!node) return;
  const names = stringsIn(node);
  module.exports ??= new Set();
  for (const name of names) module.exports.add(name);
  if (node.type !== 'string' && (names.length < node.children.length || node.type === 'identifier')) {
    module.hasComputedExports = true;
  }
}

/** Keeps from `import *` what Python keeps from it. */
export function applyExports({ module, file, key }: Scope): void {
  const { exports, hasComputedExports } = module;
  for (const declaration of file.declarations) {
    const { name, symbol } = declaration;
    if (declaration.scope !== key || name === '*') continue;
    if (exports?.has(name)) {
      if (symbol) symbol.flags |= SymbolFlag.Exported;
    } else if (name.startsWith('_') || (exports && !hasComputedExports)) declaration.traits |= Trait.Private;
  }
}
