/** Decorators. Those that change how a definition is used are known by their last name. */
import { type Expr, type SymbolDraft, type SyntaxNode, x } from 'spangraph/language';
import { Scopes } from '../vocabulary.js';
import { calleeName, lowerCallee } from './calls.js';
import type { Scope } from './scope.js';
import { argumentNodes, lastName, stringContent } from './syntax.js';

export interface Decorator {
  readonly name: string;
  /** What follows the `@`. */
  readonly node: SyntaxNode;
  readonly value: Expr;
}

/** These leave a function's parameters and attributes as they are. */
const PLAIN = new Set([
  'staticmethod',
  'classmethod',
  'abstractmethod',
  'overload',
  'override',
  'final',
  'contextmanager',
  'asynccontextmanager',
]);
const ACCESSORS = new Set(['setter', 'deleter', 'getter']);

export function readDecorators(scope: Scope, outer: SyntaxNode): Decorator[] {
  return outer.childrenOfType('decorator').flatMap(({ children: [node] }) => {
    if (!node) return [];
    const name = lastName(node);
    // `@size.setter` is part of the property's definition, not a use of it.
    const value = ACCESSORS.has(name) ? x.unknown : lowerCallee(scope, node);
    return [{ name, node, value }];
  });
}

export function isWrapper({ name }: Decorator): boolean {
  return !PLAIN.has(name);
}

export function isAccessor({ name, node }: Decorator): boolean {
  return ACCESSORS.has(name) && node.type === 'attribute';
}

export function makesProperty({ name }: Decorator): boolean {
  return /property$|^(reify|cached_attribute|memoized_attribute|declared_attr)$/i.test(name);
}

/** Records the decorators of a symbol. One without arguments is itself called, with `subject`. */
export function recordDecorators(scope: Scope, decorators: readonly Decorator[], symbol: SymbolDraft, subject: Expr) {
  for (const { node, value } of decorators) {
    if (value === x.unknown) continue;
    if (node.type !== 'call') scope.file.call(x.call(value, [subject]), calleeName(node));
    scope.file.decorate(symbol, value, node.parent ?? node);
  }
}

/** Where a definition is published, and under which dotted path, which only the prelude's `@importable` gives. */
export function placeOf(scope: Scope, name: string, decorators: readonly Decorator[]): { scope: string; tag: string } {
  const { file } = scope;
  if (!file.isPrelude) return { scope: scope.keyFor(name), tag: '' };
  const ownerPath = scope.owner?.declaration.tag;
  const marker = decorators.find((decorator) => decorator.name === 'importable');
  if (!marker) return { scope: scope.key, tag: ownerPath ? `${ownerPath}.${name}` : '' };
  const paths = argumentNodes(marker.node).flatMap((argument) => stringContent(argument) ?? []);
  for (const path of paths) {
    file.declare({ scope: Scopes.Importable, name: path, form: 'alias', type: scope.module.global(name) });
  }
  return { scope: Scopes.Library, tag: paths[0] ?? '' };
}
