/** Statements and branches: local variables, and the promotions that type tests allow. */
import { type Expr, jvm, type LexicalScope, type SyntaxNode, x } from 'spangraph/language';
import { lower, lowerAll } from './expressions.js';
import { lowerLocalFunction } from './members.js';
import { core } from './names.js';
import { bindPattern } from './patterns.js';
import { after, before, operandsIn, type Run, typesIn } from './syntax.js';
import { firstType, lowerType } from './types.js';

/** The first value that each function's body returns. */
const RESULTS = new WeakMap<SyntaxNode, Expr>();
const FUNCTION_BODIES = ['function_body', 'function_expression_body'];

/** A local variable that is known to have a narrower type. */
type Promotion = readonly [name: string, value: Expr];

/** Lowers a function's body, and gives what calling it gives. */
export function lowerBody(body: SyntaxNode | undefined, scope: LexicalScope, cascades: Run = []): Expr {
  if (!body) return x.unknown;
  const { returns } = scope.context;
  const isAsync = body.child('async') !== undefined;
  const inner = isAsync && returns !== x.unknown ? scope.block(undefined, x.await(returns)) : scope;
  const value = lower([...body.children, ...cascades], inner, inner.context.returns);
  const result = RESULTS.get(body) ?? value;
  return isAsync ? core('Future', [x.await(result)]) : result;
}

function promotionOf(subject: Run, type: Expr, scope: LexicalScope): Promotion[] {
  const name = subject.length === 1 && subject[0]?.type === 'identifier' ? subject[0].text : '';
  const value = scope.bound(name);
  return value ? [[name, x.custom('promoted', [value, type])]] : [];
}

function promote(promotions: readonly Promotion[], scope: LexicalScope): LexicalScope {
  for (const [name, value] of promotions) scope.bind(name, value);
  return scope;
}

/** Lowers a condition, and gives what is known if it holds and if it fails. */
function promotionsOf(run: Run, scope: LexicalScope): [holds: Promotion[], fails: Promotion[]] {
  const node = run.length === 1 ? run[0] : undefined;
  if (node?.type === 'parenthesized_expression') return promotionsOf(node.children, scope);
  if (node?.type === 'unary_expression' && node.children[0]?.text === '!') {
    const [holds, fails] = promotionsOf(node.children.slice(1), scope);
    return [fails, holds];
  }
  if (node?.type === 'type_test_expression') {
    const [subject, test] = [before(node, 'type_test'), node.child('type_test')?.children ?? []];
    lower(subject, scope);
    const known = promotionOf(subject, firstType(test, scope) ?? x.unknown, scope);
    return test[0]?.child('!') ? [[], known] : [known, []];
  }
  if (node?.type === 'logical_and_expression' || node?.type === 'logical_or_expression') {
    const side = node.type === 'logical_and_expression' ? 0 : 1;
    const inner = scope.child();
    const known = operandsIn(node.children).flatMap((operand) => {
      const found = promotionsOf(operand, inner)[side];
      promote(found, inner);
      return found;
    });
    return side === 0 ? [known, []] : [[], known];
  }
  lower(run, scope);
  return [[], []];
}

export function lowerCondition(run: Run, scope: LexicalScope, whenTrue: LexicalScope, whenFalse: LexicalScope): void {
  const [holds, fails] = promotionsOf(run, scope);
  promote(holds, whenTrue);
  promote(fails, whenFalse);
}

/** Lowers a pattern with its `when` guard. A variable that it matches takes the pattern's type. */
function lowerCase(nodes: Run, subject: Run, value: Expr, scope: LexicalScope): void {
  const guard = nodes.findIndex(({ previous }) => previous?.type === 'when');
  const types = (guard < 0 ? nodes : nodes.slice(0, guard)).map((pattern) => bindPattern(pattern, value, scope));
  if (types.length === 1 && types[0] !== value) promote(promotionOf(subject, types[0] as Expr, scope), scope);
  if (guard >= 0) lowerCondition(nodes.slice(guard), scope, scope, scope.child());
}

function exits(node: SyntaxNode | undefined): boolean {
  if (node?.type === 'block') return exits(node.children.at(-1));
  return node !== undefined && /^(return|break|continue|throw|rethrow)\b/.test(node.text.slice(0, 10));
}

/** An `if` statement or element. After a branch that exits, the rest of the block knows what the other one does. */
function lowerIf(node: SyntaxNode, scope: LexicalScope, expected: Expr): Expr {
  const consequence = node.fields('consequence');
  const head = before(node, ')');
  const mark = node.child('case');
  const [whenTrue, whenFalse] = [scope.child(), exits(consequence[0]) ? scope : scope.child()];
  if (mark) {
    const subject = head.filter(({ end }) => end <= mark.start);
    lowerCase(head.slice(subject.length), subject, lower(subject, scope), whenTrue);
  } else lowerCondition(head, scope, whenTrue, whenFalse);
  const value = lowerElement(consequence, whenTrue, expected);
  lowerElement(node.fields('alternative'), whenFalse.child(), expected);
  return value;
}

function lowerFor(node: SyntaxNode, outer: LexicalScope, expected: Expr): Expr {
  const scope = outer.child();
  const parts = node.child('for_loop_parts');
  if (parts?.child('in')) {
    const head = before(parts, 'in');
    const collection = lower(after(parts, 'in'), scope);
    const element = firstType(head, scope) ?? x.element(collection);
    const variable = head.at(-1);
    if (variable?.type === 'identifier') scope.bind(variable.text, element);
    else if (variable) bindPattern(variable, element, scope, true);
  } else lowerAll(parts?.children ?? [], scope);
  return lowerElement(node.fields('body'), scope, expected);
}

/** Lowers an element of a collection, or a statement. A map's entry gives a tuple. */
export function lowerElement(run: Run, scope: LexicalScope, expected: Expr): Expr {
  const [node] = run;
  if (node?.type === 'if_element') return lowerIf(node, scope, expected);
  if (node?.type === 'for_element') return lowerFor(node, scope, expected);
  if (node?.type === 'spread_element') return x.element(lower(node.children, scope));
  return node?.type === 'pair' ? x.tuple(lowerAll(node.children, scope)) : lower(run, scope, expected);
}

export function lowerSwitch(node: SyntaxNode, outer: LexicalScope, expected: Expr): Expr {
  const subject = node.field('condition')?.children ?? [];
  const value = lower(subject, outer);
  const cases = node.child('switch_block')?.children ?? node.childrenOfType('switch_expression_case');
  const results = cases.map((branch) => {
    const scope = outer.block();
    const sign = branch.type === 'switch_expression_case' ? '=>' : ':';
    const head = before(branch, sign).filter(({ type }) => type !== 'case_builtin');
    lowerCase(head, subject, value, scope);
    return operandsIn(after(branch, sign)).map((run) => lower(run, scope, expected))[0] ?? x.nothing;
  });
  return jvm.common(results.slice(0, 8));
}

function lowerVariables(node: SyntaxNode, scope: LexicalScope): void {
  const written = firstType(before(node, '='), scope);
  for (const variable of [node, ...node.childrenOfType('initialized_identifier')]) {
    const value = after(variable, '=').filter(({ type }) => type !== 'initialized_identifier');
    const given = lower(value, scope, written);
    const inferred = given === x.nothing ? x.unknown : given;
    scope.bind(variable.child('identifier')?.text ?? '', written ? x.typed(written, given) : inferred);
  }
}

function lowerTry(node: SyntaxNode, outer: LexicalScope): void {
  let clauses: SyntaxNode[] = [];
  for (const child of node.children) {
    if (child.type !== 'block' && child.type !== 'finally_clause') {
      clauses.push(child);
      continue;
    }
    const scope = outer.child();
    const type = firstType(clauses, scope) ?? core('Object');
    const [error, trace] = clauses.at(-1)?.child('catch_parameters')?.children ?? [];
    if (error) scope.bind(error.text, type);
    if (trace) scope.bind(trace.text, core('StackTrace'));
    lowerStatement(child, scope);
    clauses = [];
  }
}

export function lowerStatement(node: SyntaxNode, scope: LexicalScope): void {
  const { children } = node;
  switch (node.type) {
    case 'block':
      lowerAll(children, scope.block());
      return;
    case 'initialized_variable_definition':
      lowerVariables(node, scope);
      return;
    case 'pattern_variable_declaration':
    case 'pattern_assignment': {
      const value = lower(after(node, '='), scope);
      const pattern = before(node, '=').at(-1);
      if (pattern && node.type !== 'pattern_assignment') bindPattern(pattern, value, scope, true);
      return;
    }
    case 'local_function_declaration':
      lowerLocalFunction(node, scope);
      return;
    case 'if_statement':
      lowerIf(node, scope, x.unknown);
      return;
    case 'for_statement':
      lowerFor(node, scope, x.unknown);
      return;
    case 'while_statement': {
      const inner = scope.child();
      lowerCondition(node.fields('condition'), scope, inner, scope.child());
      lowerAll(node.fields('body'), inner);
      return;
    }
    case 'try_statement':
      lowerTry(node, scope);
      return;
    case 'return_statement': {
      const value = lower(children, scope, scope.context.returns);
      const body = node.closest(...FUNCTION_BODIES);
      if (body && value !== x.nothing && !RESULTS.has(body)) RESULTS.set(body, value);
      return;
    }
    case 'break_statement':
    case 'continue_statement':
      return;
    case 'labeled_statement':
      lowerAll(children.slice(1), scope);
      return;
    default:
      for (const run of typesIn([node])) lowerType(run, scope);
      lowerAll(children, scope);
  }
}
