/** ES module syntax. An import is an alias in the file's scope, and an export an alias in the scope of its exports. */
import { type Expr, Space, type SyntaxNode, Trait, x } from 'spangraph/language';
import { Member, Op } from '../names.js';
import { readClass } from './classes.js';
import type { Context } from './context.js';
import { lower } from './expressions.js';
import { defineFunction } from './functions.js';
import { declarationIn, declaredNames, readStatement } from './statements.js';
import { isFunction, keyOf, stringOf, unwrap } from './syntax.js';
import { wrappedFunction } from './wrappers.js';

interface Imported {
  readonly local: SyntaxNode;
  /** Its name in the module. Absent for the module as a whole. */
  readonly name?: string;
}

function importedBy(statement: SyntaxNode): Imported[] {
  const clause = statement.child('import_clause') ?? statement.child('import_require_clause');
  return (clause?.children ?? []).flatMap((part): Imported[] => {
    if (part.type === 'identifier')
      return [clause?.type === 'import_clause' ? { local: part, name: 'default' } : { local: part }];
    if (part.type === 'namespace_import') return part.children.map((local) => ({ local }));
    return part.childrenOfType('import_specifier').flatMap((specifier) => {
      const name = specifier.field('name');
      return name ? [{ local: specifier.field('alias') ?? name, name: keyOf(name) }] : [];
    });
  });
}

function sourceOf(statement: SyntaxNode): SyntaxNode | undefined {
  return (statement.child('import_require_clause') ?? statement).field('source');
}

export function bindImports(statement: SyntaxNode, context: Context): void {
  const specifier = stringOf(sourceOf(statement)) ?? '';
  for (const { local, name: imported } of importedBy(statement)) {
    const isTypeOnly = (statement.child('type') ?? local.parent?.child('type')) !== undefined;
    if (!isTypeOnly || !context.values.get(local.text))
      context.bindDeclared(local.text, { specifier, imported, isTypeOnly });
    context.bindType(local.text);
  }
}

/** A dotted name in every space, as `import A = B.C` and `export default A` take it. */
function anySpace(node: SyntaxNode, context: Context): Expr {
  const [first = '', ...rest] = node.text.split('.');
  const root = x.name(first, Space.Any, [context.scopeExpr, context.outside]);
  return rest.reduce((object, name) => x.member(object, name, Space.Any), root);
}

export function readImport(statement: SyntaxNode, context: Context): void {
  const { file, scope } = context;
  if (statement.type === 'import_alias') {
    const [local, target] = statement.children;
    if (local && target) file.declare({ scope, name: local.text, form: 'alias', type: anySpace(target, context) });
    return;
  }
  const source = sourceOf(statement);
  const specifier = stringOf(source);
  if (!source || specifier === undefined) return;
  const module = x.module(specifier);
  file.imports(specifier, source, module);
  for (const { local, name } of importedBy(statement)) {
    const type = name ? x.member(module, name, Space.Any) : x.custom(Op.Require, [module]);
    file.declare({ scope, name: local.text, form: 'alias', type });
    if (name) file.imports(specifier, local, type);
  }
}

/** Inside a namespace every declaration is already a member. */
function exportScope(context: Context): string {
  return context.owner ? context.scope : context.source.exports;
}

export function exportAs(name: string, type: Expr, context: Context): void {
  // `export *` lends everything but the default.
  const traits = name === 'default' || name === Member.Assigned ? Trait.Private : 0;
  context.file.declare({ scope: exportScope(context), name, form: 'alias', type, traits });
}

function exportLocal(local: string, name: string, context: Context): void {
  const { exported, exportedAs } = context.source;
  // Overloads and merged declarations export one name several times.
  if (context.owner ? local === name : exportedAs.get(name) === local) return;
  exported.add(local);
  exportedAs.set(name, local);
  exportAs(name, context.source.name(local, Space.Any, context.scopeExpr), context);
}

function readReexport(statement: SyntaxNode, source: SyntaxNode, context: Context): void {
  const specifier = stringOf(source) ?? '';
  const module = x.module(specifier);
  context.file.imports(specifier, source, module);
  const clause = statement.child('export_clause');
  const namespace = statement.child('namespace_export');
  if (!clause) exportAs(namespace ? keyOf(namespace.allChildren.at(-1) ?? namespace) : '*', module, context);
  for (const part of clause?.children ?? []) {
    const name = part.field('name');
    if (!name) continue;
    const target = x.member(module, keyOf(name), Space.Any);
    context.file.imports(specifier, name, target);
    exportAs(keyOf(part.field('alias') ?? name), target, context);
  }
}

/** `export default value` or `export = value`. */
function exportValue(statement: SyntaxNode, node: SyntaxNode, name: string, context: Context): void {
  const value = unwrap(node);
  const { scope, file, source } = context;
  if (value.type === 'identifier') {
    source.exported.add(value.text);
    exportAs(name, anySpace(value, context), context);
    return;
  }
  context.surface = 'default';
  const site = { scope, name: 'default', span: statement };
  const wrapped = wrappedFunction(value, context);
  if (isFunction(value)) defineFunction(value, context, { ...site, kind: 'function' });
  else if (value.type === 'class') readClass(value, context, site);
  else if (wrapped && !wrapped.field('name')) {
    source.wrapped.set(wrapped, { ...site, kind: 'function' });
    lower(node, context);
  } else {
    const body = value.type === 'object' ? value : value.field('arguments');
    const symbol = context.symbol({ ...site, kind: 'constant', body });
    file.declare({ scope, name: 'default', form: 'variable', symbol, type: lower(node, context) });
  }
  exportLocal('default', name, context);
}

export function readExport(statement: SyntaxNode, context: Context): void {
  const source = statement.field('source');
  const declaration = statement.field('declaration');
  const value = statement.field('value') ?? (statement.child('=') && statement.children[0]);
  if (source) readReexport(statement, source, context);
  else if (value) exportValue(statement, value, statement.child('=') ? Member.Assigned : 'default', context);
  else if (declaration) {
    readStatement(declaration, context, statement);
    const isDefault = statement.child('default') !== undefined;
    for (const name of declaredNames(declarationIn(declaration))) {
      exportLocal(name, isDefault ? 'default' : name, context);
    }
  } else {
    for (const part of statement.child('export_clause')?.children ?? []) {
      const name = part.field('name');
      if (name) exportLocal(name.text, keyOf(part.field('alias') ?? name), context);
    }
  }
}
