/** Branches, loops and `rescue`, with what class tests prove about variables. */
import { anyOf, type Expr, type Outcome, type SyntaxNode, x } from 'spangraph/language';
import { constantPath } from './classes.js';
import type { Context } from './context.js';
import { assign, lower } from './expressions.js';

const CLASS_TESTS = new Set(['is_a?', 'kind_of?', 'instance_of?']);
const BINDING_PATTERNS = new Set(['identifier', 'keyword_pattern']);

function isConstant(node: SyntaxNode | undefined): boolean {
  return node?.type === 'constant' || node?.type === 'scope_resolution';
}

function narrow(context: Context, subject: SyntaxNode | undefined, classes: readonly SyntaxNode[]): void {
  if (subject?.type !== 'identifier' || !context.local(subject.text) || !classes.every(isConstant)) return;
  const types = classes.map((node) => constantPath(context, node, (name) => context.place.namespace.constant(name)));
  context.flow.narrow(subject.text, x.union(types.map((type) => x.instance(type))));
}

/** Narrows for the code that runs where a condition held. */
function assume(context: Context, condition: SyntaxNode | undefined): void {
  if (condition?.type === 'binary' && condition.field('operator')?.type === '&&') {
    for (const side of condition.children) assume(context, side);
  } else if (CLASS_TESTS.has(condition?.field('method')?.text ?? '')) {
    narrow(context, condition?.field('receiver'), condition?.field('arguments')?.children ?? []);
  }
}

/** Walks alternatives, of which one runs, and gives the value of any. */
function lowerBranches({ flow }: Context, branches: readonly (() => Expr)[]): Expr {
  const values: Expr[] = [];
  const outcomes: Outcome[] = branches.map((branch) => flow.branch(() => values.push(branch())));
  flow.join(outcomes);
  return anyOf(values);
}

export function lowerIf(context: Context, node: SyntaxNode): Expr {
  const isNegated = node.type.startsWith('unless');
  const side = (clause: SyntaxNode, body: SyntaxNode | undefined, holds: boolean) => () => {
    if (clause !== node && holds) lower(context, clause.field('condition'));
    if (holds) assume(context, clause.field('condition'));
    return body ? lower(context, body) : x.nothing;
  };
  lower(context, node.field('condition'));
  const branches = [side(node, node.field('consequence') ?? node.field('body'), !isNegated)];
  // The grammar nests each `elsif` in the one before, too deeply for recursion in generated code.
  let rest = node.field('alternative');
  for (; rest?.type === 'elsif'; rest = rest.field('alternative'))
    branches.push(side(rest, rest.field('consequence'), true));
  return lowerBranches(context, [...branches, side(node, rest, isNegated)]);
}

function bindPattern(context: Context, pattern: SyntaxNode | undefined): void {
  if (!pattern) return;
  const [first, second] = pattern.children;
  if (pattern.type === 'as_pattern' && isConstant(first)) assign(context, second, x.instance(lower(context, first)));
  else if (isConstant(pattern) || pattern.type === 'variable_reference_pattern') lower(context, pattern);
  else if (BINDING_PATTERNS.has(pattern.type) && !second) context.flow.assign((first ?? pattern).text, x.unknown);
  else for (const child of pattern.children) bindPattern(context, child);
}

export function lowerCase(context: Context, node: SyntaxNode): Expr {
  const subject = node.field('value');
  lower(context, subject);
  const clauses = node.children.filter(({ type }) => type === 'when' || type === 'in_clause');
  const branches = clauses.map((clause) => () => {
    const patterns = clause
      .fields('pattern')
      .flatMap((pattern) => (clause.type === 'when' ? pattern.children : pattern));
    for (const pattern of patterns) (clause.type === 'when' ? lower : bindPattern)(context, pattern);
    narrow(context, subject, patterns);
    lower(context, clause.field('guard'));
    return lower(context, clause.field('body'));
  });
  const otherwise = node.child('else');
  return lowerBranches(context, [...branches, () => (otherwise ? lower(context, otherwise) : x.nothing)]);
}

export function lowerLoop(context: Context, node: SyntaxNode): Expr {
  const head = lower(context, node.field('condition') ?? node.field('value')?.children[0]);
  context.flow.loop(() => {
    assign(context, node.field('pattern'), x.element(head));
    lower(context, node.field('body'));
  });
  return x.nothing;
}

/** A sequence of statements, with any `rescue` and `ensure`. Its value is that of the last. */
export function lowerBody(context: Context, node: SyntaxNode): Expr {
  const main = () => {
    let value = x.nothing;
    for (const statement of node.children) {
      if (statement.type === 'rescue' || statement.type === 'ensure') continue;
      const result = lower(context, statement);
      if (statement.type !== 'heredoc_body') value = result;
    }
    return value;
  };
  const handlers = node.childrenOfType('rescue').map((handler) => () => {
    const classes = handler.field('exceptions')?.children.map((type) => x.instance(lower(context, type)));
    assign(context, handler.field('variable')?.children[0], x.union(classes ?? []));
    return lower(context, handler.field('body'));
  });
  const value = handlers.length > 0 ? lowerBranches(context, [main, ...handlers]) : main();
  for (const cleanup of node.childrenOfType('ensure')) lower(context, cleanup);
  return value;
}
