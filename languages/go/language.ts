import {
  commentsAbove,
  commentText,
  type FileBuilder,
  type LanguageImplementation,
  type SyntaxNode,
} from 'spangraph/language';
import { fileNameOf, folderOf } from 'spangraph/plugin';
import { constraintOf } from './constraints.js';
import { readDeclarations } from './declarations.js';
import { readImports } from './imports.js';
import { policy } from './policy.js';
import { Source } from './source.js';
import { testRunner } from './test-runner.js';
import { Scope } from './vocabulary.js';

const GRAMMAR = { name: 'go' };

/** A folder may hold a library, commands that generate it, and its external tests. Each has its own names. */
function scopeFor(file: FileBuilder, packageName: string): string {
  if (file.isPrelude) return Scope.prelude(fileNameOf(file.path).slice(0, -'.go'.length).replaceAll('.', '/'));
  const isImportable = packageName !== 'main' && !(file.isTest && packageName.endsWith('_test'));
  return Scope.package(folderOf(file.path)) + (isImportable ? '' : packageName);
}

function packageDoc(clause: SyntaxNode): string {
  const comments = commentsAbove(clause).filter(({ text }) => !text.startsWith('//go:'));
  return comments.map(({ text }) => commentText(text)).join('\n');
}

async function extract(file: FileBuilder): Promise<void> {
  const root = await file.parse(GRAMMAR);
  const clause = root.child('package_clause');
  const packageName = clause?.children[0]?.text ?? '';
  if (clause) file.doc = packageDoc(clause);

  const constraint = constraintOf(file.path, file.text.slice(0, clause?.start ?? 0));
  const source = new Source(file, packageName, scopeFor(file, packageName), constraint);
  source.declare({ scope: Scope.files, name: file.path, form: 'variable' });
  if (source.scope === Scope.package(source.folder) && !file.isTest && packageName !== fileNameOf(source.folder)) {
    source.declare({ scope: Scope.packageName(source.folder), name: packageName, form: 'variable' });
  }
  readImports(source, root);
  readDeclarations(source, root);
}

export default { extract, policy, testRunner } satisfies LanguageImplementation;
