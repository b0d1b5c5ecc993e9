/** The root fields that operations ask for and schemas declare, in `.graphql` files and in tagged templates. */
import { defineKeys, type FileBuilder, type SyntaxNode, sends } from 'spangraph/framework';
import { GRAPHQL, keyOf, ROOT_TYPE } from './fields.js';

const TAG = /\b(gql|graphql)\s*(\(\s*)?(\/\* GraphQL \*\/\s*)?$/;
const ROOTS = new Set(['operation_definition', 'object_type_definition', 'object_type_extension']);

function* fieldsIn(document: SyntaxNode) {
  for (const node of document.descendants(ROOTS, ROOTS)) {
    const isOperation = node.type === 'operation_definition';
    const root = isOperation ? (node.child('operation_type')?.text ?? 'query') : (node.child('name')?.text ?? '');
    const fields = isOperation
      ? node.child('selection_set')?.children.map((selection) => selection.child('field'))
      : node.child('fields_definition')?.children;
    for (const field of ROOT_TYPE.test(root) ? (fields ?? []) : []) {
      const at = field?.child('name');
      if (at) yield sends({ at, bus: GRAPHQL, text: keyOf(root, at.text) });
    }
  }
}

async function templatesIn(file: FileBuilder): Promise<SyntaxNode[]> {
  const parse = await file.rangeParser({ name: 'graphql' });
  const isTagged = ({ start }: SyntaxNode) => TAG.test(file.text.slice(Math.max(0, start - 40), start));
  return (file.root?.descendants('template_string') ?? []).filter(isTagged).map(({ text, start }) => {
    const blanked = text.slice(1, -1).replace(/\$\{[^}]*\}/g, (part) => ' '.repeat(part.length));
    return parse(blanked, start + 1);
  });
}

export async function extract(file: FileBuilder): Promise<void> {
  const documents = file.language === 'graphql' ? [file.root ?? []].flat() : await templatesIn(file);
  const statements = documents.flatMap((document) => [...fieldsIn(document)]);
  await defineKeys({ name: 'graphql-operations', extract: () => statements }).extract?.(file);
}
