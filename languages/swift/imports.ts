/** Records what a file says about modules: its imports, and the targets of a package manifest. */
import type { FileBuilder, SyntaxNode } from 'spangraph/language';
import { fileNameOf, folderOf, joinPath } from 'spangraph/plugin';
import { IMPORTS, TARGETS } from './names.js';

const TARGET = /^\.(target|executableTarget|testTarget|macro|plugin)$/;
/** Where SwiftPM looks for a target that names no path. */
const USUAL_FOLDERS = ['Sources', 'Source', 'src', 'srcs', 'Tests', 'Plugins'];

export function lowerImports(root: SyntaxNode, file: FileBuilder): void {
  for (const node of root.childrenOfType('import_declaration')) {
    const module = node.child('identifier')?.children[0];
    if (!module) continue;
    file.imports(module.text, module);
    file.declare({ scope: IMPORTS, name: module.text, form: 'variable', tag: node.child('modifiers')?.text });
  }
}

function stringArgument(call: SyntaxNode, label: string): string | undefined {
  const list = call.child('call_suffix')?.child('value_arguments')?.children;
  const value = list?.find((argument) => argument.field('name')?.text === label)?.field('value');
  return value?.type === 'line_string_literal' ? value.text.slice(1, -1) : undefined;
}

export function declareTargets(root: SyntaxNode, file: FileBuilder): void {
  if (!/^Package(@swift-[\d.]+)?\.swift$/.test(fileNameOf(file.path))) return;
  // `.target(name:)` also names a dependency, inside the call that defines a target.
  let end = 0;
  for (const call of root.descendants('call_expression')) {
    const name = call.start >= end && TARGET.test(call.children[0]?.text ?? '') && stringArgument(call, 'name');
    if (!name) continue;
    end = call.end;
    const path = stringArgument(call, 'path');
    const folders = path ? [path] : USUAL_FOLDERS.map((folder) => `${folder}/${name}`);
    const tag = name.replace(/\W/g, '_');
    for (const key of [
      ...folders.map((folder) => `${joinPath(folderOf(file.path), folder).replace(/\/$/, '')}/`),
      tag,
    ]) {
      file.declare({ scope: TARGETS, name: key, form: 'variable', tag });
    }
  }
}
