/** `module.exports` and `exports`. */
import { type Expr, Space, SymbolFlag, type SyntaxNode, x } from 'spangraph/language';
import { Member, Op } from '../names.js';
import { readClass } from './classes.js';
import type { Context } from './context.js';
import { lower } from './expressions.js';
import { defineFunction } from './functions.js';
import { exportAs } from './imports.js';
import { lowerObject } from './objects.js';
import { isFunction, statementOf, unwrap } from './syntax.js';

export function isModuleExports(node: SyntaxNode | undefined): boolean {
  return node?.type === 'member_expression' && node.end - node.start === 14 && node.text === 'module.exports';
}

/** Whether a value is also assigned to `module.exports`, as in `var app = module.exports = {}`. */
export function isExportsObject(node: SyntaxNode | undefined): boolean {
  if (node?.type !== 'assignment_expression') return false;
  return isModuleExports(node.field('left')) || isExportsObject(node.field('right'));
}

/** The file's own exports, if that is what `node` names. */
export function ownExports(node: SyntaxNode, context: Context): Expr | undefined {
  const isBare = node.type === 'identifier' && node.end - node.start === 7 && node.text === 'exports';
  if (isBare ? context.values.get('exports')?.target : !isModuleExports(node)) return undefined;
  if (isBare && context.values.get('exports')?.isParameter === false) return undefined;
  return x.custom(Op.Require, [x.scope(context.source.exports)]);
}

/** Reads `module.exports = value`. */
export function assignExports(assignment: SyntaxNode, valueNode: SyntaxNode, context: Context): Expr {
  const { source } = context;
  const node = unwrap(valueNode);
  const inner = context.child();
  inner.surface = Member.Assigned;
  source.exported.add(Member.Assigned);
  const holder =
    node.type === 'identifier'
      ? node.text
      : isExportsObject(assignment.closest('variable_declarator')?.field('value')) && source.exportsHolder;
  let value: Expr;
  if (isFunction(node) || node.type === 'class') {
    const nameNode = node.field('name');
    const site = { scope: inner.scope, name: nameNode?.text ?? 'exports', nameNode, span: statementOf(assignment) };
    const declaration = isFunction(node)
      ? defineFunction(node, inner, { ...site, kind: 'function', flags: SymbolFlag.Exported })
      : readClass(node, inner, site);
    value = x.declared(declaration);
    if (!holder) {
      context.values.bind(Member.Assigned, { value, members: declaration.members, isClass: node.type === 'class' });
      source.exportsHolder = Member.Assigned;
    }
  } else value = node.type === 'object' ? lowerObject(node, inner) : lower(valueNode, inner);

  for (const field of value.op === 'shape' ? value.args : []) source.exported.add(field.args[0]?.name ?? '');
  if (holder) {
    source.exportsHolder = holder;
    source.exported.add(holder);
  }
  const exported = holder ? context.valueOf(holder) : value;
  exportFromAnywhere(Member.Assigned, exported, context);
  return value;
}

/** Exports a value from any depth, as wrappers such as UMD do. */
export function exportFromAnywhere(name: string, value: Expr, context: Context): void {
  const top = context.child();
  top.owner = '';
  // A class that is exported is a type too, for JSDoc and for TypeScript importers.
  exportAs(name, value.op === 'name' ? x.name(value.name, Space.Any, value.args) : value, top);
}
