import { type Expr, type SyntaxNode, type ValueSyntax, type Values, x } from 'spangraph/framework';

/** The definition of a name at the top of the file: a variable's value, or a type. */
function definitionOf(name: SyntaxNode, spec: string, field: string): SyntaxNode | undefined {
  const specs = name.tree.node(0).descendants(spec, new Set(['block']));
  return specs.find((one) => one.field('name')?.text === name.text)?.field(field);
}

function underlying(type: SyntaxNode | undefined): SyntaxNode | undefined {
  if (type?.type === 'pointer_type') return underlying(type.children[0]);
  return type?.type === 'type_identifier' ? definitionOf(type, 'type_spec', 'type') : type;
}

/** A slice of structs, as tables of routes are written. */
function tableOf(literal: SyntaxNode | undefined, values: Values): Expr | undefined {
  const row = underlying(underlying(literal?.field('type'))?.field('element'));
  const names = row?.descendants('field_identifier').map(({ text }) => text) ?? [];
  const cellOf = (cell: SyntaxNode, position: number) => {
    const [key, value] = cell.type === 'keyed_element' ? cell.children : [undefined, cell];
    return x.named(key?.text ?? names[position] ?? '', values.of(value) ?? x.unknown);
  };
  const rows = literal?.field('body')?.children.map((item) => {
    const cells = item.descendants('literal_value')[0];
    return cells ? x.shape(cells.children.map(cellOf)) : (values.of(item) ?? x.unknown);
  });
  return rows && x.tuple(rows);
}

/** One expression for each table, since that is how the link pass keeps the cells of a row together. */
const tables = new WeakMap<SyntaxNode, Expr | undefined>();

function rangeVariable(name: SyntaxNode, values: Values): Expr | undefined {
  for (let loop = name.closest('for_statement'); loop; loop = loop.closest('for_statement')) {
    const clause = loop.child('range_clause');
    const over = clause?.field('right');
    if (!over || clause?.field('left')?.children[1]?.text !== name.text) continue;
    if (!tables.has(over)) {
      const global = over.type === 'identifier' ? definitionOf(over, 'var_spec', 'value')?.children[0] : undefined;
      const table = values.of(global ?? over);
      tables.set(over, table && x.element(table));
    }
    return tables.get(over);
  }
  return undefined;
}

/** A handler and what it wraps: middleware takes the next handler, which may be a router, as its last argument. */
export function withWrapped(handler: Expr): Expr[] {
  const next =
    handler.op === 'call' && handler.args[0]?.name !== 'StripPrefix' ? handler.args.slice(1).at(-1) : undefined;
  return next && ['call', 'argument', 'name'].includes(next.op) ? [handler, ...withWrapped(next)] : [handler];
}

export const SYNTAX: ValueSyntax = {
  alsoHeld: withWrapped,
  functions: ['function_declaration', 'method_declaration', 'func_literal'],
  result: 'result',
  returns: 'return_statement',
  bindings: {
    short_var_declaration: ['left', 'right'],
    assignment_statement: ['left', 'right'],
    var_spec: ['name', 'value'],
    keyed_element: ['key', 'value'],
  },
  member: ['selector_expression', 'operand', 'field'],
  wrappers: ['parenthesized_expression', 'unary_expression', 'expression_list', 'literal_element'],
  read(node, values) {
    if (node.type === 'func_literal') return x.signature([], x.unknown);
    if (node.type === 'identifier') return rangeVariable(node, values);
    const isList = node.type === 'composite_literal' && underlying(node.field('type'))?.field('element');
    return isList ? tableOf(node, values) : undefined;
  },
};
