import { Space, type ValueSyntax, x } from 'spangraph/framework';

export const SYNTAX: ValueSyntax = {
  functions: ['function_definition', 'lambda'],
  result: 'return_type',
  returns: 'return_statement',
  bindings: { assignment: ['left', 'right'] },
  member: ['attribute', 'object', 'attribute'],
  wrappers: ['parenthesized_expression', 'await', 'list_splat'],
  read(node, values) {
    if (node.type === 'list' || node.type === 'tuple')
      return x.tuple(node.children.flatMap((item) => values.of(item) ?? []));
    const isGlobal = node.type === 'identifier' && !node.closest('function_definition', 'class_definition');
    return isGlobal ? x.name(node.text, Space.Value, [x.scope(values.file.path)]) : undefined;
  },
};
