/** What stands at the top of a file, and the declarations that may also stand in a function. */
import { type Expr, type SyntaxNode, x } from 'spangraph/language';
import { lowerValues } from './expressions.js';
import { declareClosure, declareFunction } from './functions.js';
import { declareType } from './named-types.js';
import type { Block, Source } from './source.js';
import { readStatement } from './statements.js';
import { lowerType } from './types.js';

function specsOf(declaration: SyntaxNode): readonly SyntaxNode[] {
  return (declaration.child('var_spec_list') ?? declaration).children;
}

/** A lone spec takes in its keyword and the doc above that. One of a group stands for itself. */
function spanOf(spec: SyntaxNode, declaration: SyntaxNode): SyntaxNode {
  return spec.parent === declaration && spec.end === declaration.end ? declaration : spec;
}

/** A constant keeps its text, and has the declared type. */
function typedValue(type: Expr | undefined, value: Expr | undefined, isConstant: boolean): Expr {
  if (type && isConstant && value?.op === 'literal') return x.literal(value.name, type);
  return type ?? value ?? x.unknown;
}

function declareClosureVariable(source: Source, spec: SyntaxNode, span: SyntaxNode, block: Block): boolean {
  const [nameNode, values, other] = spec.children;
  const closure = values?.type === 'expression_list' && !other ? values.children[0] : undefined;
  if (!nameNode || closure?.type !== 'func_literal' || nameNode.text === '_') return false;
  const name = nameNode.text;
  const flags = block === source.top ? source.flagsFor(name) : 0;
  const symbol = source.file.symbol({
    name,
    kind: 'function',
    node: span,
    nameNode,
    body: closure.field('body'),
    flags,
  });
  const value = declareClosure(source, closure, block, symbol);
  if (block !== source.top) block.bind(name, value);
  return true;
}

export function declareVariables(source: Source, declaration: SyntaxNode, block: Block): void {
  const isConstant = declaration.type === 'const_declaration';
  const isLocal = block !== source.top;
  let type: Expr | undefined;
  let values: readonly Expr[] = [];
  for (const spec of specsOf(declaration)) {
    const names = spec.fields('name');
    const node = spanOf(spec, declaration);
    if (!isLocal) source.current = names[0]?.text ?? '';
    if (declareClosureVariable(source, spec, node, block)) continue;
    const typeNode = spec.field('type');
    const valueList = spec.field('value');
    // A constant without a value repeats the one before it.
    if (valueList || !isConstant) {
      type = typeNode && lowerType(source, typeNode, block);
      values = lowerValues(source, valueList, names.length, block);
    }
    for (const [position, nameNode] of names.entries()) {
      const name = nameNode.text;
      const value = typedValue(type, values[position], isConstant);
      if (name === '_') continue;
      if (isLocal) {
        block.bind(name, x.typed(value, values[position] ?? x.unknown));
        continue;
      }
      const kind = isConstant ? 'constant' : 'variable';
      const body = valueList?.children[0]?.field('body');
      const symbol = source.file.symbol({ name, kind, node, nameNode, body, flags: source.flagsFor(name) });
      const variable = source.declare({ scope: source.scope, name, form: 'variable', type: value, symbol });
      if (value === type) source.file.holds(variable, values[position]);
    }
  }
}

export function declareTypes(source: Source, declaration: SyntaxNode, block: Block): void {
  for (const spec of declaration.children) {
    if (block === source.top) source.current = spec.field('name')?.text ?? '';
    declareType(source, spec, spanOf(spec, declaration), block);
  }
}

function readDeclaration(source: Source, node: SyntaxNode): void {
  switch (node.type) {
    case 'package_clause':
    case 'import_declaration':
      return;
    case 'function_declaration':
    case 'method_declaration':
      declareFunction(source, node);
      return;
    case 'var_declaration':
    case 'const_declaration':
      declareVariables(source, node, source.top);
      return;
    case 'type_declaration':
      declareTypes(source, node, source.top);
      return;
    case 'ERROR':
      for (const child of node.children) if (child.children.length > 0) readDeclaration(source, child);
      return;
    default:
      readStatement(source, node, source.top.child());
  }
}

export function readDeclarations(source: Source, root: SyntaxNode): void {
  for (const node of root.children) {
    const named = node.type === 'function_declaration' ? [node] : node.type === 'type_declaration' ? node.children : [];
    for (const one of named) source.ownNames.add(one.field('name')?.text ?? '');
  }
  for (const node of root.children) readDeclaration(source, node);
}
