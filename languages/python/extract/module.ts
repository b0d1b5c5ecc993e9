/** Extracts one file. */
import { type FileBuilder, SymbolFlag } from 'spangraph/language';
import { fileNameOf, folderOf } from 'spangraph/plugin';
import { Scopes } from '../vocabulary.js';
import { applyExports } from './exports.js';
import { Module, Scope } from './scope.js';
import { walkBody } from './statements.js';
import { docstringOf } from './syntax.js';

const GRAMMAR = { name: 'python' };

export async function extractModule(file: FileBuilder): Promise<void> {
  const root = await file.parse(GRAMMAR);
  const module = new Module(file, await file.snippetParser(GRAMMAR));
  const scope = new Scope(module, 'module', file.isPrelude ? Scopes.Builtins : file.path);
  const fileName = fileNameOf(file.path);
  file.doc = docstringOf(root) ?? '';
  if (fileName === '__main__.py') file.flags |= SymbolFlag.Entry;
  if (fileName === '__init__.py') {
    file.declare({ scope: Scopes.Packages, name: fileNameOf(folderOf(file.path)), form: 'variable' });
  }

  walkBody(scope, root);
  // A module with `__getattr__` may have any name, as if it imported everything from an unknown one.
  if (scope.declared.has('__getattr__')) file.declare({ scope: scope.key, name: '*', form: 'alias' });
  if (!file.isPrelude) applyExports(scope);
}
