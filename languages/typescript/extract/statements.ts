/** Walks statements: hoists what a block declares, and hands each statement to its reader. */
import { type Expr, Space, type SyntaxNode, x } from 'spangraph/language';
import { DECLARATION_FILE, DEPENDENCY_PREFIX, GLOBAL_SCOPE, PACKAGE_PREFIX } from '../names.js';
import { readClass } from './classes.js';
import { applyGuards, caseGuards, guarded, lowerCondition } from './conditions.js';
import type { Context } from './context.js';
import { lower } from './expressions.js';
import { defineFunction } from './functions.js';
import { bindImports, readExport, readImport } from './imports.js';
import { documentedType, readTypeComments } from './jsdoc.js';
import { findRecursion } from './recursion.js';
import { namesIn, stringOf } from './syntax.js';
import { readEnum, readInterface, readTypeAlias } from './type-declarations.js';
import { lowerType } from './types.js';
import { bindPattern, hoistVariables, readVariables } from './variables.js';

const EXITS = new Set(['return_statement', 'throw_statement', 'continue_statement', 'break_statement']);

/** The declaration inside `export`, `declare` or the statement that the grammar wraps a namespace in. */
export function declarationIn(statement: SyntaxNode): SyntaxNode {
  let inner: SyntaxNode | undefined;
  if (statement.type === 'export_statement') inner = statement.field('declaration');
  else if (statement.type === 'ambient_declaration' && !statement.child('global')) inner = statement.children[0];
  else if (statement.type === 'expression_statement') inner = statement.child('internal_module');
  return inner ? declarationIn(inner) : statement;
}

export function declaredNames(declaration: SyntaxNode): string[] {
  if (declaration.type === 'lexical_declaration' || declaration.type === 'variable_declaration') {
    return declaration.children.flatMap((declarator) => namesIn(declarator.field('name'))).map(({ text }) => text);
  }
  const name = declaration.type === 'import_alias' ? declaration.children[0] : declaration.field('name');
  return name ? name.text.split('.', 1) : [];
}

function hoist(statement: SyntaxNode, context: Context): void {
  const node = declarationIn(statement);
  const name = () => declaredNames(node)[0] ?? '';
  switch (node.type) {
    case 'import_statement':
      bindImports(node, context);
      break;
    case 'lexical_declaration':
    case 'variable_declaration':
      hoistVariables(node, context);
      break;
    case 'function_declaration':
    case 'generator_function_declaration':
    case 'function_signature':
      context.bindDeclared(name(), { members: `${context.scope}.${name()}` });
      break;
    case 'class_declaration':
    case 'abstract_class_declaration':
      context.bindDeclared(name(), { members: `${context.scope}.${name()}`, isClass: true });
      context.bindType(name());
      break;
    case 'enum_declaration':
    case 'internal_module':
    case 'module':
    case 'import_alias':
      if (context.values.ownerOf(name()) !== context.values) context.bindDeclared(name());
      context.bindType(name());
      break;
    case 'interface_declaration':
    case 'type_alias_declaration':
      context.bindType(name());
      break;
    case 'ERROR':
      for (const child of node.children) hoist(child, context);
  }
}

export function readStatements(statements: readonly SyntaxNode[], context: Context): void {
  for (const statement of statements) hoist(statement, context);
  if (context.isModuleLevel) {
    const aliases = statements.map(declarationIn).filter(({ type }) => type === 'type_alias_declaration');
    findRecursion(aliases, context.source.recursions, DECLARATION_FILE.test(context.file.path));
  }
  if (context.source.parseType && context.isModuleLevel) readTypeComments(statements[0]?.parent, context);
  // A namespace's members are public through the namespace.
  const isTop = context.isModuleLevel && context.surface === undefined;
  for (const statement of statements) {
    if (isTop) context.surface = declaredNames(declarationIn(statement))[0];
    readStatement(statement, context);
  }
}

function readNamespace(node: SyntaxNode, span: SyntaxNode, context: Context): void {
  const nameNode = node.field('name');
  const body = node.field('body');
  if (!nameNode) return;
  const specifier = stringOf(nameNode);
  const symbol = context.symbol({ name: specifier ?? nameNode.text, kind: 'namespace', span, nameNode, body });
  if (specifier && context.file.isPrelude) {
    // One sketch may serve several packages that export the same names.
    for (const one of specifier.split(' ')) readModuleBody(body, context.inside(one, DEPENDENCY_PREFIX + one));
    return;
  }
  let scope = specifier ? PACKAGE_PREFIX + specifier : context.scope;
  for (const name of specifier ? [] : nameNode.text.split('.')) {
    // A global namespace, such as `NodeJS`, is usually the platform's, of which a project declares only a part.
    const isPartial = scope === GLOBAL_SCOPE;
    scope = context.file.declare({ scope, name, form: 'namespace', space: Space.Any, symbol }).members;
    if (isPartial) context.file.declare({ scope, name: '*', form: 'alias' });
  }
  const inner = context.inside(symbol.name, scope);
  // Other blocks of the same namespace may declare more.
  inner.outside = x.intersection([inner.scopeExpr, context.outside]);
  readModuleBody(body, inner);
}

function readModuleBody(body: SyntaxNode | undefined, inner: Context): void {
  inner.isModuleLevel = true;
  inner.functionValues = inner.values;
  inner.surface ??= '';
  readStatements(body?.children ?? [], inner);
}

function exits(statement: SyntaxNode | undefined): boolean {
  const last = statement?.type === 'statement_block' ? statement.children.at(-1) : statement;
  return last !== undefined && EXITS.has(last.type);
}

function readIf(node: SyntaxNode, context: Context): void {
  const { yes, no } = lowerCondition(node.field('condition'), context);
  const consequence = node.field('consequence');
  const alternative = node.field('alternative')?.children[0];
  if (consequence) readStatement(consequence, guarded(context, yes));
  if (alternative) readStatement(alternative, guarded(context, no));
  if (context.isModuleLevel) return;
  if (exits(consequence)) applyGuards(context, no);
  else if (exits(alternative)) applyGuards(context, yes);
}

function readSwitch(node: SyntaxNode, context: Context): void {
  const subject = node.field('value');
  const guardsFor = caseGuards(subject, context);
  const shared = context.child();
  let labels: Expr[] = [];
  for (const clause of node.field('body')?.children ?? []) {
    const label = clause.field('value');
    const body = clause.fields('body');
    labels.push(lower(label, shared));
    if (body.length === 0) continue;
    readStatements(body, guarded(shared, guardsFor(x.union(labels))).child());
    labels = [];
  }
}

function readForIn(node: SyntaxNode, context: Context): void {
  const inner = context.child();
  const collection = lower(node.field('right'), context);
  const item = node.child('of') ? x.element(collection) : context.source.string;
  const left = node.field('left');
  if (node.field('kind')) bindPattern(left, node.child('await') ? x.await(item) : item, inner);
  else lower(left, inner);
  const body = node.field('body');
  if (body) readStatement(body, inner);
}

function readCatch(node: SyntaxNode, context: Context): void {
  const inner = context.child();
  bindPattern(node.field('parameter'), lowerType(node.field('type'), context), inner);
  readStatements(node.field('body')?.children ?? [], inner);
}

/** `span` is the statement with its `export` or `declare`. */
export function readStatement(node: SyntaxNode, context: Context, span = node): void {
  switch (node.type) {
    case 'expression_statement': {
      const expression = node.children[0];
      if (expression?.type === 'internal_module') readNamespace(expression, span, context);
      else lower(expression, context);
      break;
    }
    case 'lexical_declaration':
    case 'variable_declaration':
      readVariables(node, span, context);
      break;
    case 'return_statement': {
      const value = node.children[0] ? lower(node.children[0], context, context.frame?.expected) : x.nothing;
      context.frame?.returned.push(value);
      break;
    }
    case 'if_statement':
      readIf(node, context);
      break;
    case 'statement_block':
      readStatements(node.children, context.child());
      break;
    case 'function_declaration':
    case 'generator_function_declaration':
    case 'function_signature': {
      const nameNode = node.field('name');
      defineFunction(node, context, {
        scope: context.scope,
        name: nameNode?.text ?? '',
        kind: 'function',
        annotation: documentedType(span, context),
        span,
        nameNode,
      });
      break;
    }
    case 'class_declaration':
    case 'abstract_class_declaration':
      readClass(node, context, { scope: context.scope, nameNode: node.field('name'), span });
      break;
    case 'interface_declaration':
      readInterface(node, span, context);
      break;
    case 'type_alias_declaration':
      readTypeAlias(node, span, context);
      break;
    case 'enum_declaration':
      readEnum(node, span, context);
      break;
    case 'internal_module':
    case 'module':
      readNamespace(node, span, context);
      break;
    case 'ambient_declaration':
      if (node.child('global')) readModuleBody(node.child('statement_block'), context.child(GLOBAL_SCOPE));
      else if (node.children[0]) readStatement(node.children[0], context, span);
      break;
    case 'import_statement':
    case 'import_alias':
      readImport(node, context);
      break;
    case 'export_statement':
      readExport(node, context);
      break;
    case 'for_in_statement':
      readForIn(node, context);
      break;
    case 'for_statement':
      readStatements(node.children, context.child());
      break;
    case 'while_statement': {
      const { yes } = lowerCondition(node.field('condition'), context);
      readStatements(node.fields('body'), guarded(context, yes).child());
      break;
    }
    case 'switch_statement':
      readSwitch(node, context);
      break;
    case 'catch_clause':
      readCatch(node, context);
      break;
    case 'try_statement':
    case 'finally_clause':
    case 'do_statement':
    case 'throw_statement':
    case 'labeled_statement':
    case 'with_statement':
    case 'ERROR':
      for (const child of node.children) readStatement(child, context);
      break;
    default:
      lower(node, context);
  }
}
