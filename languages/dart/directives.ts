/** Records a file's imports, exports and parts. */
import type { FileBuilder, SyntaxNode } from 'spangraph/language';
import { folderOf, joinPath } from 'spangraph/plugin';
import { DIRECTIVES, type Directive, PARTS } from './names.js';
import { stringContent } from './syntax.js';

function namesAfter(keyword: string, node: SyntaxNode): string[] {
  const combinators = node.childrenOfType('combinator').filter((one) => one.child(keyword));
  return combinators.flatMap(({ children }) => children.map(({ text }) => text));
}

export function lowerDirectives(root: SyntaxNode, file: FileBuilder): void {
  for (const node of root.children) {
    if (!/^(import_or_export|part_directive)$/.test(node.type)) continue;
    const uris = node.descendants('uri');
    for (const uri of uris) file.imports(stringContent(uri), uri);
    // Of a conditional import, names are sought in the default library, as the analyzer does.
    const uri = uris[0] ? stringContent(uris[0]) : '';
    if (node.type === 'part_directive') {
      file.declare({ scope: PARTS, name: joinPath(folderOf(file.path), uri), form: 'variable' });
      continue;
    }
    const [statement = node] = node.children;
    const clauses = statement.child('import_specification') ?? statement;
    const show = namesAfter('show', clauses);
    const directive: Directive = {
      uri,
      isExport: statement.type === 'library_export',
      prefix: clauses.child('identifier')?.text ?? '',
      show: show.length > 0 ? show : undefined,
      hide: namesAfter('hide', clauses),
    };
    file.declare({ scope: DIRECTIVES, name: file.path, form: 'variable', tag: JSON.stringify(directive) });
  }
}
