/** Statements and patterns: whatever brings local names into scope. */
import { type Expr, jvm, Names, type SyntaxNode, x } from 'spangraph/language';
import { lowerConstruction } from './calls.js';
import { lowerLocalType, TYPE_KINDS } from './declarations.js';
import { lower } from './expressions.js';
import { Modifiers } from './modifiers.js';
import type { Exit, Scope } from './scope.js';
import { lowerType, withDimensions } from './types.js';

const BLOCKS = new Set(['block', 'constructor_body', 'for_statement', 'try_with_resources_statement', 'catch_clause']);

function isInferred(type: SyntaxNode | undefined, { unit }: Scope): boolean {
  return type?.type === 'type_identifier' && (type.text === 'var' || (unit.usesLombok && type.text === 'val'));
}

/** Binds the variables of a declaration or a resource. A string keeps its value, for frameworks to read. */
function lowerVariables(node: SyntaxNode, declarators: readonly SyntaxNode[], scope: Scope): void {
  if (node.child('modifiers')) new Modifiers(node).lowerAnnotations(scope);
  const typeNode = node.field('type');
  const written = isInferred(typeNode, scope) ? undefined : lowerType(typeNode, scope);
  for (const declarator of declarators) {
    const name = declarator.field('name')?.text ?? '';
    const type = written && withDimensions(written, declarator.field('dimensions'), scope);
    if (type) scope.locals.bind(name, type);
    const value = lower(declarator.field('value'), scope, type);
    if (!type) scope.locals.bind(name, value);
    else if (typeNode?.text === 'String' && value.op !== 'call') scope.locals.bind(name, jvm.constant(type, value));
  }
}

function lowerForEach(node: SyntaxNode, scope: Scope): void {
  const collection = lower(node.field('value'), scope);
  const typeNode = node.field('type');
  const type = isInferred(typeNode, scope) ? x.element(collection) : lowerType(typeNode, scope);
  scope.locals.bind(node.field('name')?.text ?? '', withDimensions(type, node.field('dimensions'), scope));
  lowerStatement(node.field('body'), scope);
}

function leave(exit: Exit | undefined, node: SyntaxNode | undefined, scope: Scope): void {
  const value = lower(node, scope, exit?.expected);
  if (node && node.type !== 'null_literal') exit?.values.push(value);
}

export function lowerStatement(node: SyntaxNode | undefined, outer: Scope): void {
  if (!node) return;
  const scope = BLOCKS.has(node.type) ? outer.child() : outer;
  switch (node.type) {
    case 'local_variable_declaration':
      lowerVariables(node, node.fields('declarator'), scope);
      break;
    case 'resource':
      if (node.field('type')) lowerVariables(node, [node], scope);
      else lower(node.children[0], scope);
      break;
    case 'enhanced_for_statement':
      lowerForEach(node, scope.child());
      break;
    case 'catch_formal_parameter': {
      const types = node.child('catch_type')?.children.map((type) => lowerType(type, scope)) ?? [];
      scope.locals.bind(node.field('name')?.text ?? '', jvm.common(types));
      break;
    }
    case 'return_statement':
      leave(scope.returns, node.children[0], scope);
      break;
    case 'yield_statement':
      leave(scope.yields, node.children[0], scope);
      break;
    case 'explicit_constructor_invocation': {
      const keyword = node.field('constructor');
      lower(node.field('object'), scope);
      const made = keyword?.type === 'this' ? scope.owner?.self : scope.owner?.superclass;
      lowerConstruction(made ?? x.unknown, keyword ?? node, node, scope);
      break;
    }
    case 'labeled_statement':
      lowerStatement(node.children[1], scope);
      break;
    case 'break_statement':
    case 'continue_statement':
      break;
    default:
      if (TYPE_KINDS.has(node.type)) lowerLocalType(node, scope);
      else if (isContainer(node)) for (const child of node.children) lowerStatement(child, scope);
      else lower(node, scope);
  }
}

const CONTAINERS = new Set([...BLOCKS, 'static_initializer', 'resource_specification', 'finally_clause', 'ERROR']);

function isContainer({ type }: SyntaxNode): boolean {
  return CONTAINERS.has(type) || type.endsWith('_statement');
}

/** Binds a pattern's variables in `scope`, which is wider than the flow of control allows but never too narrow. */
export function lowerPattern(node: SyntaxNode, scope: Scope): void {
  const [first, last] = [node.children[0], node.children.at(-1)];
  if (node.type === 'type_pattern' || node.type === 'record_pattern_component') {
    if (last) scope.locals.bind(last.text, isInferred(first, scope) ? x.unknown : lowerType(first, scope));
    return;
  }
  if (node.type === 'record_pattern') lowerType(first, scope);
  for (const child of node.children.slice(node.type === 'record_pattern' ? 1 : 0)) lowerPattern(child, scope);
}

function lowerLabel(label: SyntaxNode, subject: Expr, scope: Scope): void {
  for (const child of label.children) {
    if (child.type === 'pattern') lowerPattern(child, scope);
    else if (child.type !== 'identifier' || scope.locals.get(child.text)) lower(child, scope);
    else {
      // An enum's constants need no qualifier here.
      const options = [scope.field(child.text), x.member(subject, child.text, Names.Field)];
      scope.file.reference('references', jvm.firstCertain(child.text, options.reverse()), child);
    }
  }
}

export function lowerSwitch(node: SyntaxNode, outer: Scope, expected: Expr): Expr {
  const subject = lower(node.field('condition'), outer);
  const yields: Exit = { expected, values: [] };
  const shared = outer.child({ yields });
  for (const branch of node.field('body')?.children ?? []) {
    const isRule = branch.type === 'switch_rule';
    const scope = isRule ? shared.child() : shared;
    for (const child of branch.children) {
      if (child.type === 'switch_label') lowerLabel(child, subject, scope);
      else if (isRule && child.type === 'expression_statement') leave(yields, child.children[0], scope);
      else lowerStatement(child, scope);
    }
  }
  return jvm.common(yields.values);
}
