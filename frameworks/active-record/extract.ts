import { type DeclarationDraft, type FileBuilder, FrameworkFile, type SyntaxNode } from 'spangraph/framework';
import { ClassBody } from './macros.js';
import { readQuery } from './queries.js';
import { APPLICATION } from './vocabulary.js';

const HOLDERS = ['class', 'module', 'method', 'singleton_method', 'lambda', 'singleton_class'];

function declarationOf(node: SyntaxNode | undefined, file: FrameworkFile): DeclarationDraft | undefined {
  return file.declarationAt(node?.field('name')?.start ?? -1);
}

/** Methods of the `Rails::Application` subclass, and those of `class << Rails.application`. */
function declareApplicationMethods(file: FrameworkFile): void {
  const { source } = file;
  if (!source.text.includes('Rails')) return;
  for (const node of source.root?.descendants(new Set(['class', 'singleton_class'])) ?? []) {
    const head = node.field('value') ?? node.field('superclass')?.children[0];
    if (!/^(::)?Rails(\.application|::Application)$/.test(head?.text ?? '')) continue;
    for (const method of node.field('body')?.childrenOfType('method') ?? []) {
      const declaration = declarationOf(method, file);
      if (declaration) source.declare({ ...declaration, scope: APPLICATION });
    }
  }
}

export function extract(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  for (const call of file.calls) {
    const holder = call.node.closest(...HOLDERS);
    const owner = declarationOf(call.node.closest('class', 'module'), file);
    const isInBody = holder?.type === 'class' || holder?.type === 'module';
    const isMacro = isInBody && (!call.node.field('receiver') || call.name === 'table_name');
    if (owner && isMacro) new ClassBody(source, owner, file.calls).read(call);
    readQuery(source, call, owner?.members ?? 'ruby');
  }
  declareApplicationMethods(file);
}
