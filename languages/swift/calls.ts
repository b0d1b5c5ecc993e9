/** Calls, subscripts and closures. */
import {
  buildCall,
  type Deferred,
  type Expr,
  functionOfAnyArity,
  type LexicalScope,
  labelled,
  type SyntaxNode,
  typed,
  untypedParameters,
  x,
} from 'spangraph/language';
import { lower } from './expressions.js';
import { RESULT, swift, TRAILING } from './names.js';
import { lowerStatements } from './statements.js';
import { nameOf, typeIn } from './syntax.js';
import { lowerType } from './types.js';

const CLOSURE: ReadonlySet<string> = new Set(['lambda_literal']);

function namedParameters(closure: SyntaxNode): readonly SyntaxNode[] | undefined {
  const head = closure.field('type');
  return head && (head.child('lambda_function_type_parameters')?.children ?? []);
}

/** How many parameters a closure has: those that it names, or else as many as `$0`, `$1`... imply. */
function arityOf(closure: SyntaxNode): number {
  const named = namedParameters(closure);
  if (named) return named.length;
  const names = closure.descendants('simple_identifier', CLOSURE).map(({ text }) => text);
  return names.reduce(
    (count, name) => (/^\$\d\d?$/.test(name) ? Math.max(count, Number(name.slice(1)) + 1) : count),
    0,
  );
}

export function lowerClosure(node: SyntaxNode, outer: LexicalScope, wanted: Expr): Expr {
  const expected = wanted === x.unknown ? wanted : swift.unwrapped(wanted);
  const written = typeIn(node.field('type'));
  const returns = written ? lowerType(written, outer) : expected === x.unknown ? expected : x.returnOf(expected);
  const scope = outer.block(undefined, returns);
  for (const capture of node.field('captures')?.children ?? []) {
    const value = capture.field('value');
    if (value) scope.bind(nameOf(capture.field('name')), lower(value, outer));
  }
  const [named, count] = [namedParameters(node), arityOf(node)];
  const parameters = Array.from({ length: count }, (_, position) => {
    const annotation = typeIn(named?.[position]);
    const type = annotation ? lowerType(annotation, scope) : typed.lambdaParameter(expected, position, count);
    scope.bind(named ? nameOf(named[position]?.childrenOfType('simple_identifier').at(-1)) : `$${position}`, type);
    return x.parameter('', annotation && type);
  });
  const result = lowerStatements(node.child('statements'), scope, returns);
  return x.signature(parameters, written ? returns : result);
}

/** The `.name` or the key path that an expression starts with, if it takes its type from what is expected. */
function leadOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (node?.type === 'key_path_expression') return node;
  if (node?.type === 'prefix_expression') return node.field('operation')?.type === '.' ? node : undefined;
  return node && /^(call|navigation)_expression$|^array_literal$/.test(node.type)
    ? leadOf(node.children[0])
    : undefined;
}

/** Closures, key paths and `.name` are lowered once the call says what is wanted. A shape stands in for `.name`. */
export function lowerArgument(
  node: SyntaxNode | undefined,
  label: string | undefined,
  scope: LexicalScope,
): Expr | Deferred {
  const deferred = (standIn: Expr) => ({ standIn, label, lower: (expected: Expr) => lower(node, scope, expected) });
  if (node?.type === 'lambda_literal') return deferred(x.signature(untypedParameters(arityOf(node)), x.unknown));
  const lead = leadOf(node);
  if (!lead) return labelled(label, lower(node, scope));
  if (lead.type === 'key_path_expression') return deferred(functionOfAnyArity(x.unknown));
  if (node?.type === 'array_literal') return deferred(swift.standard('Array', [x.unknown]));
  return deferred(x.shape([x.named(nameOf(lead.field('target')), x.unknown)]));
}

function lowerArguments(suffixes: readonly SyntaxNode[], scope: LexicalScope): (Expr | Deferred)[] {
  let label = TRAILING;
  return suffixes
    .flatMap(({ children }) => children)
    .flatMap((part) => {
      if (part.type === 'simple_identifier') label = nameOf(part);
      if (part.type === 'lambda_literal') return [lowerArgument(part, label, scope)];
      const list = part.type === 'value_arguments' ? part.children : [];
      return list.map((one) => lowerArgument(one.field('value'), nameOf(one.field('name')) || undefined, scope));
    });
}

/** An `await` covers all that stands right of it in its statement. */
function followsAwait({ parent, start }: SyntaxNode, source: string): boolean {
  let statement = parent;
  while (statement?.parent && !/^(statements|source_file|\w+_body)$/.test(statement.parent.type))
    statement = statement.parent;
  // The tree has spaces in place of the word, so the statement may start before its node.
  const from = statement?.previous?.end ?? statement?.parent?.previous?.end ?? 0;
  return /\b(await|async let)\b/.test(source.slice(Math.max(from, start - 500), start));
}

/** Records a call of `callee` with the arguments and the trailing closures in `suffixes`. */
export function lowerInvocation(
  callee: Expr,
  suffixes: readonly SyntaxNode[],
  at: SyntaxNode,
  scope: LexicalScope,
  expected: Expr,
): Expr {
  const isAwaited = followsAwait(at, scope.file.text);
  const result = expected === x.unknown ? [] : [x.named(RESULT, expected)];
  const build = (args: readonly Expr[]) => swift.call(callee, [...args, ...result], isAwaited);
  const call = buildCall(build, lowerArguments(suffixes, scope), expected === x.nothing ? x.unknown : expected);
  return scope.file.call(call, at, suffixes[0]?.parent);
}
