/** Import statements. A specifier is the dotted name as written, with its leading dots. */
import { type Expr, Space, type SyntaxNode, x } from 'spangraph/language';
import type { Scope } from './scope.js';
import { stringsIn } from './syntax.js';

const TYPING_MODULES = new Set(['typing', 'typing_extensions']);

function specifierOf(node: SyntaxNode | undefined): string {
  return node?.text.replace(/[\s\\]/g, '') ?? '';
}

function bindImport(scope: Scope, name: string, target: Expr, specifier: string): void {
  const home = scope.outerNames.get(name) ?? scope;
  if (home.kind !== 'function') scope.file.declare({ scope: home.key, name, form: 'alias', type: target });
  scope.module.importedNames.add(name);
  if (TYPING_MODULES.has(specifier)) scope.module.typingNames.add(name);
  scope.define(name, target);
}

export function walkImport(scope: Scope, node: SyntaxNode): void {
  for (const item of node.fields('name')) {
    const specifier = specifierOf(item.field('name') ?? item);
    const alias = item.field('alias')?.text;
    const root = specifier.split('.', 1)[0] ?? '';
    scope.file.imports(specifier, item);
    scope.module.moduleNames.add(alias ?? root);
    bindImport(scope, alias ?? root, x.module(alias ? specifier : root), specifier);
  }
}

export function walkImportFrom(scope: Scope, node: SyntaxNode): void {
  const { file } = scope;
  const source = node.field('module_name');
  if (!source) return;
  const specifier = specifierOf(source);
  const module = x.module(specifier);
  file.imports(specifier, source, module);
  if (node.child('wildcard_import')) file.declare({ scope: scope.top.key, name: '*', form: 'alias', type: module });
  for (const item of node.fields('name')) {
    const name = specifierOf(item.field('name') ?? item);
    const target = x.member(module, name, Space.Any);
    file.imports(specifier, item, target);
    bindImport(scope, item.field('alias')?.text ?? name, target, specifier);
  }
}

/** `pytest_plugins = [...]` lends a module the fixtures of those that it names. */
export function importPlugins({ file, key }: Scope, list: SyntaxNode | undefined): void {
  for (const specifier of stringsIn(list)) {
    if (list) file.imports(specifier, list);
    file.declare({ scope: key, name: '*', form: 'alias', type: x.module(specifier) });
  }
}
