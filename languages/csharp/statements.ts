/** Statements, patterns and queries: whatever brings local names into scope. */
import { type Expr, jvm, Space, type SyntaxNode, x } from 'spangraph/language';
import { flatten } from './classes.js';
import { initializerOf, lower } from './expressions.js';
import { lowerFunction } from './members.js';
import { csharp } from './names.js';
import type { Scope } from './scope.js';
import { lowerType, nameOf } from './types.js';

const SCOPED = new Set(['block', 'for_statement', 'using_statement', 'fixed_statement', 'catch_clause', 'switch_body']);
const CLAUSES = new Set([...SCOPED, 'switch_section', 'finally_clause', 'catch_filter_clause']);

function typeOr(node: SyntaxNode | undefined, inferred: Expr, scope: Scope): Expr {
  return !node || node.type === 'implicit_type' ? inferred : lowerType(node, scope);
}

/** Binds a name, or the parts of a deconstruction. */
export function bindTarget(target: SyntaxNode | undefined, value: Expr, scope: Scope): void {
  if (!target) return;
  if (target.type === 'identifier') scope.locals.bind(nameOf(target), value);
  else if (target.type === 'argument') bindTarget(target.child('declaration_expression'), value, scope);
  else if (target.type === 'declaration_expression') {
    bindTarget(target.field('name'), typeOr(target.field('type'), value, scope), scope);
  } else for (const [position, part] of target.children.entries()) bindTarget(part, x.part(value, position), scope);
}

function lowerVariables(node: SyntaxNode, scope: Scope): void {
  const written = typeOr(node.field('type'), x.unknown, scope);
  for (const declarator of node.childrenOfType('variable_declarator')) {
    const value = lower(initializerOf(declarator), scope, written);
    const isConstant = node.previous?.text === 'const';
    const inferred = value.op === 'literal' ? (value.args[0] as Expr) : value;
    const type = written === x.unknown ? inferred : isConstant ? jvm.constant(written, value) : written;
    bindTarget(declarator.children[0], type, scope);
  }
}

/** Local functions may be called above the line that declares them. */
export function lowerStatements(children: readonly SyntaxNode[], scope: Scope): void {
  const nodes = flatten(children);
  const functions = nodes.filter(({ type }) => type === 'local_function_statement');
  const home = functions.length > 0 ? scope.file.localScope() : '';
  for (const name of functions.map((node) => nameOf(node.field('name')))) {
    scope.locals.bind(name, x.member(x.scope(home), name, Space.Value));
  }
  for (const node of nodes) {
    if (node.type === 'local_function_statement') lowerFunction(node, scope, home);
    else lowerStatement(node, scope);
  }
}

export function lowerStatement(node: SyntaxNode | undefined, outer: Scope): void {
  if (!node) return;
  const scope = SCOPED.has(node.type) ? outer.child() : outer;
  switch (node.type) {
    case 'variable_declaration':
      lowerVariables(node, scope);
      break;
    case 'foreach_statement': {
      const inside = scope.child();
      const element = x.element(lower(node.field('right'), scope));
      bindTarget(node.field('left'), typeOr(node.field('type'), element, scope), inside);
      lowerStatement(node.field('body'), inside);
      break;
    }
    case 'catch_declaration':
      bindTarget(node.field('name'), lowerType(node.field('type'), scope), scope);
      break;
    case 'return_statement': {
      const { returns } = scope.context;
      const value = lower(node.children[0], scope, returns?.expected);
      if (node.children.length > 0) returns?.values.push(value);
      break;
    }
    case 'yield_statement':
      lower(node.children[0], scope, x.element(scope.context.returns?.expected ?? x.unknown));
      break;
    case 'labeled_statement':
      lowerStatements(node.children.slice(1), scope);
      break;
    case 'goto_statement':
    case 'modifier':
      break;
    default:
      if (CLAUSES.has(node.type) || node.type.endsWith('_statement')) lowerStatements(node.children, scope);
      else if (node.type.endsWith('_pattern')) lowerPattern(node, x.unknown, scope);
      else if (!node.type.startsWith('preproc_')) lower(node, scope);
  }
}

function lowerSubpattern(node: SyntaxNode, subject: Expr, position: number, scope: Scope): void {
  const [first, last] = [node.children[0], node.children.at(-1)];
  const isProperty = first !== last && first?.type === 'identifier';
  const value = isProperty
    ? scope.member(subject, nameOf(first))
    : first === last
      ? x.part(subject, position)
      : x.unknown;
  if (isProperty) scope.file.reference('references', value, first);
  lowerPattern(last, value, scope);
}

/** Binds a pattern's variables in `scope`, as the language does for the statement around it. */
export function lowerPattern(node: SyntaxNode | undefined, subject: Expr, scope: Scope): void {
  if (!node) return;
  if (!node.type.endsWith('_pattern')) {
    lower(node, scope);
    return;
  }
  const value = typeOr(
    node.field('type'),
    node.type === 'recursive_pattern' ? csharp.unwrapped(subject) : subject,
    scope,
  );
  for (const child of node.children) {
    if (child.fieldName === 'name' || child.type === 'parenthesized_variable_designation')
      bindTarget(child, value, scope);
    else if (child.type.endsWith('_pattern_clause')) {
      for (const [position, part] of child.children.entries()) lowerSubpattern(part, value, position, scope);
    } else if (child.fieldName !== 'type')
      lowerPattern(child, node.type === 'list_pattern' ? x.element(value) : value, scope);
  }
}

export function lowerSwitch(node: SyntaxNode, outer: Scope, expected: Expr): Expr {
  const subject = lower(node.children[0], outer);
  const values = node.childrenOfType('switch_expression_arm').map(({ children }) => {
    const scope = outer.child();
    for (const child of children.slice(0, -1)) lowerPattern(child, subject, scope);
    return lower(children.at(-1), scope, expected);
  });
  return jvm.common(values);
}

/** A query's range variables, and the sequence that it selects. */
export function lowerQuery(node: SyntaxNode, outer: Scope): Expr {
  const scope = outer.child();
  let selected = x.unknown;
  for (const clause of node.children) {
    const { type, children } = clause;
    const source = clause.child(type === 'let_clause' ? '=' : 'in');
    const name = source?.previous;
    if (type === 'identifier') bindTarget(clause, selected, scope);
    else if (source && name) {
      const value = lower(source.next, scope);
      bindTarget(name, type === 'let_clause' ? value : typeOr(clause.field('type'), x.element(value), scope), scope);
      for (const rest of children.filter(({ start }) => start >= (source.next?.end ?? start))) {
        if (rest.type === 'join_into_clause') bindTarget(rest.children[0], value, scope);
        else lower(rest, scope);
      }
    } else {
      const [first = x.unknown] = children.map((child) => lower(child, scope));
      if (type === 'select_clause') selected = first;
      if (type === 'group_clause') selected = scope.arrayOf(first);
    }
  }
  return scope.arrayOf(selected);
}
