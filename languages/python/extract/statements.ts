/** Walks statements, following what each variable holds through branches and loops. */
import { type Expr, type Outcome, SymbolFlag, type SyntaxNode, x } from 'spangraph/language';
import { Op } from '../vocabulary.js';
import { assignTarget, walkAssignment, walkAugmentedAssignment, walkTypeAlias } from './assignments.js';
import { walkClass } from './classes.js';
import { lowerCondition, matchCase } from './conditions.js';
import { lower, lowerIteration } from './expressions.js';
import { walkFunction } from './functions.js';
import { walkImport, walkImportFrom } from './imports.js';
import type { Scope } from './scope.js';
import { lastName } from './syntax.js';

/** Walks the body of a module or a function, and then the functions that it defines. */
export function walkBody(scope: Scope, body: SyntaxNode | undefined): void {
  walk(scope, body);
  for (const walkLater of scope.deferred) walkLater();
}

export function walk(scope: Scope, node: SyntaxNode | undefined): void {
  const { flow } = scope;
  if (!node) return;
  switch (node.type) {
    case 'future_import_statement':
      break;
    case 'module':
    case 'block':
    case 'else_clause':
    case 'finally_clause':
    case 'ERROR':
      for (const child of node.children) walk(scope, child);
      break;
    case 'expression_statement':
      for (const child of node.children) walkExpression(scope, child, node);
      break;
    case 'decorated_definition':
    case 'function_definition':
    case 'class_definition': {
      const definition = node.field('definition') ?? node;
      (definition.type === 'class_definition' ? walkClass : walkFunction)(scope, definition, node);
      break;
    }
    case 'import_statement':
      walkImport(scope, node);
      break;
    case 'import_from_statement':
      walkImportFrom(scope, node);
      break;
    case 'return_statement':
      scope.returns.push(node.children[0] ? lower(scope, node.children[0]) : x.nothing);
      flow.stop();
      break;
    case 'raise_statement':
      lower(scope, node);
      flow.stop();
      break;
    case 'break_statement':
    case 'continue_statement':
      flow.leaveLoop();
      break;
    case 'assert_statement': {
      const condition = lowerCondition(scope, node.children[0]);
      lower(scope, node.children[1]);
      condition.assume(true);
      break;
    }
    case 'if_statement':
      walkIf(scope, node);
      break;
    case 'for_statement':
    case 'while_statement':
      walkLoop(scope, node);
      break;
    case 'try_statement':
      walkTry(scope, node);
      break;
    case 'with_statement':
      walkWith(scope, node);
      break;
    case 'match_statement':
      walkMatch(scope, node);
      break;
    case 'type_alias_statement':
      walkTypeAlias(scope, node);
      break;
    case 'global_statement':
      for (const name of node.children) scope.outerNames.set(name.text, scope.top);
      break;
    case 'nonlocal_statement':
      for (const { text } of node.children) {
        let home = scope.parent;
        while (home && !(home.kind === 'function' && home.flow.ever(text))) home = home.parent;
        if (home) scope.outerNames.set(text, home);
      }
      break;
    default:
      walkExpression(scope, node, node);
  }
}

function walkExpression(scope: Scope, node: SyntaxNode, statement: SyntaxNode): void {
  if (node.type === 'assignment') walkAssignment(scope, node, statement);
  else if (node.type === 'augmented_assignment') walkAugmentedAssignment(scope, node);
  else if (node.type === 'call' && lastName(node) === 'assertIsInstance') lowerCondition(scope, node).assume(true);
  else lower(scope, node);
}

function walkIf(scope: Scope, node: SyntaxNode): void {
  if (scope.kind === 'module' && lastName(node.field('condition')?.children[0]) === '__name__') {
    scope.file.flags |= SymbolFlag.Entry;
  }
  walkClauses(scope, [node, ...node.fields('alternative')], 0);
}

/** A chain of `elif` longer than this is walked without nesting, and so without what the failed tests prove. */
const MAX_CHAIN = 100;

function walkClauses(scope: Scope, clauses: readonly SyntaxNode[], position: number): void {
  const { flow } = scope;
  const clause = clauses[position];
  if (!clause || clause.type === 'else_clause') {
    walk(scope, clause);
  } else if (position === MAX_CHAIN) {
    for (const rest of clauses.slice(position)) flow.maybe(() => walkClauses(scope, [rest], 0));
  } else {
    const condition = lowerCondition(scope, clause.field('condition'));
    const taken = flow.branch(() => {
      condition.assume(true);
      walk(scope, clause.field('consequence'));
    });
    const skipped = flow.branch(() => {
      condition.assume(false);
      walkClauses(scope, clauses, position + 1);
    });
    flow.join([taken, skipped]);
  }
}

function walkLoop(scope: Scope, node: SyntaxNode): void {
  const condition = node.type === 'while_statement' ? lowerCondition(scope, node.field('condition')) : undefined;
  const element = condition ? undefined : lowerIteration(scope, node);
  scope.flow.loop(() => {
    condition?.assume(true);
    if (element) assignTarget(scope, node.field('left'), element);
    walk(scope, node.field('body'));
  });
  const otherwise = node.field('alternative');
  if (otherwise) scope.flow.maybe(() => walk(scope, otherwise));
}

/** Lowers `value` or `value as target`, binding the target to what `convert` makes of the value. */
function walkAs(scope: Scope, node: SyntaxNode | undefined, convert: (value: Expr) => Expr): void {
  if (node?.type === 'parenthesized_expression') walkAs(scope, node.children[0], convert);
  else if (node?.type !== 'as_pattern') lower(scope, node);
  else assignTarget(scope, node.field('alias'), convert(lower(scope, node.children[0])));
}

function walkTry(scope: Scope, node: SyntaxNode): void {
  const { flow } = scope;
  const outcomes: Outcome[] = [
    flow.branch(() => {
      walk(scope, node.field('body'));
      walk(scope, node.child('else_clause'));
    }),
  ];
  for (const handler of node.childrenOfType('except_clause')) {
    const walkHandler = () => {
      for (const caught of handler.fields('value')) {
        walkAs(scope, caught, (classes) => x.custom(Op.Narrowed, [x.unknown, classes]));
      }
      walk(scope, handler.child('block'));
    };
    outcomes.push(flow.branch(walkHandler));
  }
  flow.join(outcomes);
  walk(scope, node.child('finally_clause'));
  for (const broken of node.childrenOfType('ERROR')) walk(scope, broken);
}

function walkWith(scope: Scope, node: SyntaxNode): void {
  const method = node.child('async') ? '__aenter__' : '__enter__';
  for (const item of node.child('with_clause')?.children ?? []) {
    walkAs(scope, item.field('value'), (manager) => x.custom(Op.Enter, [manager], method));
  }
  walk(scope, node.field('body'));
}

function walkMatch(scope: Scope, node: SyntaxNode): void {
  const { flow } = scope;
  const subjects = node.fields('subject');
  const values = subjects.map((subject) => lower(scope, subject));
  const outcomes = (node.field('body')?.children ?? []).map((clause) =>
    flow.branch(() => {
      const patterns = clause.childrenOfType('case_pattern');
      for (const [position, pattern] of patterns.entries()) {
        const isPaired = patterns.length === subjects.length;
        matchCase(
          scope,
          pattern,
          isPaired ? subjects[position] : undefined,
          (isPaired && values[position]) || x.unknown,
        );
      }
      lowerCondition(scope, clause.field('guard')?.children[0]).assume(true);
      walk(scope, clause.field('consequence'));
    }),
  );
  flow.join([...outcomes, flow.branch(() => {})]);
}
