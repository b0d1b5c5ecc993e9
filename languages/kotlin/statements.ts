/** Statements and branches: local variables, and the smart casts that conditions allow. */
import { type Expr, jvm, type SyntaxNode, x } from 'spangraph/language';
import { lowerLocalType, TYPE_DECLARATIONS } from './classes.js';
import { lower } from './expressions.js';
import { lowerFunction, lowerInitializer } from './members.js';
import { Use } from './names.js';
import type { Scope } from './scope.js';
import { after, isTypeNode, nameOf } from './syntax.js';
import { declaredType } from './types.js';

/** The type of each `is` test, once it is lowered. */
export const testedTypes = new WeakMap<SyntaxNode, Expr>();
const ASSERTIONS = new Set(['require', 'check', 'assertTrue']);

/** Binds a variable, or the parts of a destructuring. */
export function bindVariable(variable: SyntaxNode | undefined, value: Expr, scope: Scope): void {
  if (variable?.type === 'variable_declaration') {
    scope.bind(nameOf(variable.child('simple_identifier')), declaredType(variable, scope) ?? value);
    return;
  }
  for (const [position, part] of variable?.children.entries() ?? []) {
    bindVariable(part, x.call(scope.select(`component${position + 1}`, Use.Call, value)), scope);
  }
}

function variableOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.child('variable_declaration') ?? node.child('multi_variable_declaration');
}

function lowerVariable(node: SyntaxNode, scope: Scope): Expr {
  const variable = variableOf(node);
  const written = declaredType(node.child('variable_declaration'), scope);
  const value = lowerInitializer(node, scope, written) ?? x.unknown;
  const isReassigned = value.op === 'literal' && node.child('binding_pattern_kind')?.text === 'var';
  if (written) scope.bind(nameOf(variable?.child('simple_identifier')), written);
  else bindVariable(variable, isReassigned ? (value.args[0] as Expr) : value, scope);
  return written ?? value;
}

/** Adds to `scope` the smart casts that hold where a lowered condition came out as `outcome`. */
export function assume(condition: SyntaxNode | undefined, outcome: boolean, scope: Scope): void {
  const first = condition?.children[0];
  if (!condition || !first) return;
  switch (condition.type) {
    case 'parenthesized_expression':
    case 'value_argument':
      assume(first, outcome, scope);
      break;
    case 'prefix_expression':
      // The grammar reads `!a && b` as `!(a && b)`.
      if (first.type.endsWith('junction_expression')) assumeJunction(first, outcome, scope, 1);
      else if (condition.child('!')) assume(first, !outcome, scope);
      break;
    case 'conjunction_expression':
    case 'disjunction_expression':
      assumeJunction(condition, outcome, scope, 0);
      break;
    case 'check_expression': {
      const type = testedTypes.get(condition);
      if (type && outcome === (condition.child('is') !== undefined)) scope.casts.bind(first.text, type);
    }
  }
}

function assumeJunction(junction: SyntaxNode, outcome: boolean, scope: Scope, from: number): void {
  if (outcome !== (junction.type === 'conjunction_expression')) return;
  for (const operand of junction.children.slice(from)) assume(operand, outcome, scope);
}

function lastStatement(body: SyntaxNode | undefined): SyntaxNode | undefined {
  return (body?.child('statements') ?? body)?.children.at(-1);
}

/** Lowers the statements of a body in `scope`, and gives the value of the last. */
export function lowerBlock(node: SyntaxNode | undefined, scope: Scope, expected?: Expr): Expr {
  const isBare = node?.type === 'control_structure_body' && !node.child('{');
  const statements = (isBare ? node : node?.child('statements'))?.children ?? [];
  let value = x.nothing;
  for (const statement of statements) {
    value = lowerStatement(statement, scope, statement === statements.at(-1) ? expected : undefined);
  }
  return value;
}

export function lowerIf(node: SyntaxNode, scope: Scope, expected: Expr): Expr {
  const condition = node.children[0];
  lower(condition, scope);
  const values = node.childrenOfType('control_structure_body').map((body, position) => {
    const branch = scope.child();
    assume(condition, position === 0, branch);
    const value = lowerBlock(body, branch, expected);
    if (lastStatement(body)?.type === 'jump_expression') assume(condition, position !== 0, scope);
    return value;
  });
  return values.length > 1 ? jvm.common(values) : x.nothing;
}

export function lowerWhen(node: SyntaxNode, outer: Scope, expected: Expr): Expr {
  const scope = outer.child();
  const subject = node.child('when_subject');
  const variable = subject?.child('variable_declaration');
  if (subject && variable) lowerVariable(subject, scope);
  else lower(subject?.children[0], scope);
  const tested = (variable ?? subject)?.children[0]?.text;
  const values = node.childrenOfType('when_entry').map((entry) => {
    const branch = scope.child();
    const conditions = entry.childrenOfType('when_condition').flatMap(({ children }) => children);
    for (const condition of conditions) {
      const type = condition.type === 'type_test' ? declaredType(condition, scope) : undefined;
      if (!type) lower(condition, scope);
      if (conditions.length > 1) continue;
      if (type && tested) (condition.child('is') ? branch : scope).casts.bind(tested, type);
      if (!subject) assume(condition, true, branch);
    }
    const value = lowerBlock(entry.child('control_structure_body'), branch, expected);
    if (!subject) for (const condition of conditions) assume(condition, false, scope);
    return value;
  });
  return jvm.common(values);
}

export function lowerTry(node: SyntaxNode, scope: Scope, expected: Expr): Expr {
  const values = [lowerBlock(node, scope.child(), expected)];
  for (const clause of node.childrenOfType('catch_block')) {
    const branch = scope.child();
    branch.bind(nameOf(clause.child('simple_identifier')), declaredType(clause, scope) ?? x.unknown);
    values.push(lowerBlock(clause, branch, expected));
  }
  lowerBlock(node.child('finally_block'), scope.child());
  return jvm.common(values);
}

function lowerLoop(node: SyntaxNode, outer: Scope): void {
  const scope = outer.child();
  const body = node.child('control_structure_body');
  if (node.type === 'for_statement') {
    bindVariable(variableOf(node), x.element(lower(after(node, 'in'), scope)), scope);
    lowerBlock(body, scope);
    return;
  }
  for (const child of node.children) {
    if (child === body) lowerBlock(body, scope);
    else lower(child, scope);
    assume(child, true, scope);
  }
}

export function lowerStatement(node: SyntaxNode, scope: Scope, expected?: Expr): Expr {
  switch (node.type) {
    case 'property_declaration':
      lowerVariable(node, scope);
      return x.nothing;
    case 'function_declaration':
      lowerFunction(node, scope, true);
      return x.nothing;
    case 'for_statement':
    case 'while_statement':
    case 'do_while_statement':
      lowerLoop(node, scope);
      return x.nothing;
    case 'anonymous_initializer':
      return lowerBlock(node, scope);
  }
  if (TYPE_DECLARATIONS.has(node.type)) lowerLocalType(node, scope);
  if (TYPE_DECLARATIONS.has(node.type) || isTypeNode(node)) return x.nothing;
  const value = lower(node, scope, expected);
  if (node.type === 'call_expression') assumeAsserted(node, scope);
  return value;
}

function assumeAsserted(call: SyntaxNode, scope: Scope): void {
  const [callee, suffix] = call.children;
  if (callee?.type === 'call_expression') assumeAsserted(callee, scope);
  if (callee?.type !== 'simple_identifier' || !ASSERTIONS.has(callee.text)) return;
  assume(suffix?.child('value_arguments')?.children[0], true, scope);
}
