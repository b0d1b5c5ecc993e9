/** Walks a function's body, and binds each local to the expression that gives it its type. */
import { type Expr, type SyntaxNode, x } from 'spangraph/language';
import { declareTypes, declareVariables } from './declarations.js';
import { lowerValue, lowerValues } from './expressions.js';
import { declareClosure, declareFunction } from './functions.js';
import type { Block, Source } from './source.js';
import { lowerType } from './types.js';
import { Op } from './vocabulary.js';

function readAll(source: Source, node: SyntaxNode, block: Block): void {
  for (const child of node.children) readStatement(source, child, block);
}

/** `:=` declares only the names that are new to the block; the others keep their type. */
function bindAll(names: readonly SyntaxNode[], values: readonly Expr[], block: Block): void {
  for (let position = 0; position < names.length; position++) {
    const name = (names[position] as SyntaxNode).text;
    if (name !== '_' && block.ownerOf(name) !== block) block.bind(name, values[position] ?? x.unknown);
  }
}

/** `name := func…`, or `name = func…` for a local that was declared first so that it can recurse. */
function readNamedClosure(source: Source, node: SyntaxNode, block: Block): boolean {
  const [nameNode, otherName] = node.field('left')?.children ?? [];
  const closure = node.field('right')?.children[0];
  if (closure?.type !== 'func_literal' || nameNode?.type !== 'identifier' || otherName) return false;
  const name = nameNode.text;
  const isNew = node.type === 'short_var_declaration';
  if (!isNew && block.get(name)?.op !== 'signature') return false;
  const symbol = source.file.symbol({ name, kind: 'function', node, nameNode, body: closure.field('body') });
  const bind = (value: Expr) => block.bind(name, value);
  bind(declareClosure(source, closure, block, symbol, isNew ? undefined : bind));
  return true;
}

/** An assignment changes no type, but link passes want to know the value. */
function readAssignment(source: Source, node: SyntaxNode, block: Block): void {
  const names = node.field('left')?.children ?? [];
  const targets = names.map((name) => lowerValue(source, name, block));
  const values = lowerValues(source, node.field('right'), names.length, block);
  if (node.field('operator')?.type !== '=') return;
  for (const [position, target] of targets.entries()) {
    const value = values[position] ?? x.unknown;
    if (target.op === 'member' || target.op === 'name') source.file.holds(target, value);
    const name = (names[position] as SyntaxNode).text;
    // A parameter that is given a default may still hold what was passed.
    if (target.op === 'argument' && value.op === 'member')
      block.ownerOf(name)?.bind(name, x.typed(target, x.union([target, value])));
    if (target.op !== 'instance' && target.op !== 'typed') continue;
    block.ownerOf(name)?.bind(name, x.typed(target, value));
  }
}

function readReturn(source: Source, node: SyntaxNode, block: Block): void {
  const results = node.children.flatMap((list) => lowerValues(source, list, 1, block));
  const [first] = results;
  if (!source.returning || !first || first === x.nothing) return;
  source.file.holds(source.returning, results.length > 1 ? x.tuple([first]) : first);
}

/** A `range` clause or a `select` case, either of which may declare or assign. */
function readClause(source: Source, node: SyntaxNode, block: Block): void {
  const value = lowerValue(source, node.field('right'), block);
  const left = node.field('left');
  if (!left) return;
  const values = node.type === 'range_clause' ? [0, 1].map((part) => x.custom(Op.Range, [value], '', part)) : [value];
  if (node.child(':=')) bindAll(left.children, values, block);
  else lowerValue(source, left, block);
}

function readTypeSwitch(source: Source, node: SyntaxNode, block: Block): void {
  const initializer = node.field('initializer');
  if (initializer) readStatement(source, initializer, block);
  const value = lowerValue(source, node.field('value'), block);
  const alias = node.field('alias')?.text;
  for (const clause of node.children) {
    if (clause.type !== 'type_case' && clause.type !== 'default_case') continue;
    const types = clause.fields('type').map((type) => (type.text === 'nil' ? value : lowerType(source, type, block)));
    const inner = block.child();
    if (alias) inner.bind(alias, types.length === 1 ? (types[0] as Expr) : value);
    for (const child of clause.children) if (!child.fieldName) readStatement(source, child, inner);
  }
}

export function readStatement(source: Source, node: SyntaxNode, block: Block): void {
  switch (node.type) {
    case 'block':
    case 'if_statement':
    case 'for_statement':
    case 'expression_switch_statement':
    case 'expression_case':
    case 'default_case':
    case 'communication_case':
      readAll(source, node, block.child());
      return;
    case 'statement_list':
    case 'labeled_statement':
    case 'select_statement':
    case 'for_clause':
    case 'ERROR':
      readAll(source, node, block);
      return;
    case 'short_var_declaration': {
      if (readNamedClosure(source, node, block)) return;
      const names = node.field('left')?.children ?? [];
      bindAll(names, lowerValues(source, node.field('right'), names.length, block), block);
      return;
    }
    case 'assignment_statement':
      if (!readNamedClosure(source, node, block)) readAssignment(source, node, block);
      return;
    case 'return_statement':
      readReturn(source, node, block);
      return;
    case 'range_clause':
    case 'receive_statement':
      readClause(source, node, block);
      return;
    case 'type_switch_statement':
      readTypeSwitch(source, node, block.child());
      return;
    case 'var_declaration':
    case 'const_declaration':
      declareVariables(source, node, block);
      return;
    case 'type_declaration':
      declareTypes(source, node, block);
      return;
    case 'function_declaration':
    case 'method_declaration':
      // Only error recovery puts one here.
      declareFunction(source, node);
      return;
    default:
      lowerValue(source, node, block);
  }
}
