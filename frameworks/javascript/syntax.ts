import type { ValueSyntax } from 'spangraph/framework';

export const SYNTAX: ValueSyntax = {
  functions: ['function_declaration', 'function_expression', 'arrow_function', 'method_definition'],
  result: 'return_type',
  returns: 'return_statement',
  bindings: {
    variable_declarator: ['name', 'value'],
    public_field_definition: ['name', 'value'],
    assignment_expression: ['left', 'right'],
  },
  member: ['member_expression', 'object', 'property'],
  wrappers: [
    'parenthesized_expression',
    'await_expression',
    'as_expression',
    'non_null_expression',
    'satisfies_expression',
  ],
};
