/** Makes a symbol of a callback that is written in place, so that it is a route's or a listener's own code. */
import type { Range, SymbolDraft } from '../../core/extract/drafts.js';
import { type Expr, x } from '../../core/facts/expr.js';
import { SymbolFlag } from '../../core/facts/facts.js';
import type { SyntaxNode } from '../../core/syntax/tree.js';
import { cached } from '../../core/util/collections.js';
import type { Call, FrameworkFile } from './file.js';

export interface InlineHandler {
  readonly symbol: SymbolDraft;
  /** Names the symbol, for a finding. */
  readonly expr: Expr;
}

/** The node types below are those of the tree-sitter grammars. */
const FUNCTION =
  /^(arrow_function|(generator_)?function(_expression)?|func_literal|lambda(_expression|_literal)?|anonymous_(function\w*|method_expression)|closure_expression|(do_)?block)$/;
/** These stand between a call and its arguments. */
const BETWEEN = /argument|^(call_suffix|annotated_lambda|(parenthesized|as|satisfies)_expression)$/;
const MAX_WRAPPERS = 4;
const MAX_KEY = 80;

interface Callbacks {
  /** The call that each function is written in. */
  readonly calls: Map<Expr, Call>;
  readonly made: Map<Expr, InlineHandler>;
  /** How many handlers have each name. */
  readonly counts: Map<string, number>;
}

const known = new WeakMap<FrameworkFile, Callbacks>();

function bare(argument: Expr): Expr {
  return argument.op === 'named' ? (argument.args[0] as Expr) : argument;
}

function functionsGivenTo({ expr }: Call): Expr[] {
  return expr.args
    .slice(1)
    .map(bare)
    .filter(({ op }) => op === 'signature');
}

function callbacksOf(file: FrameworkFile): Callbacks {
  let callbacks = known.get(file);
  if (!callbacks) {
    const calls = new Map(file.calls.flatMap((call) => functionsGivenTo(call).map((one) => [one, call] as const)));
    callbacks = { calls, made: new Map(), counts: new Map() };
    known.set(file, callbacks);
  }
  return callbacks;
}

/** A function, also where wrappers such as `catchErrors(...)` take it as their last argument. */
function unwrapped(expr: Expr, depth = 0): Expr | undefined {
  if (expr.op === 'signature') return expr;
  const last = expr.op === 'call' && expr.args.length > 1 && depth < MAX_WRAPPERS ? expr.args.at(-1) : undefined;
  return last && unwrapped(bare(last), depth + 1);
}

function functionNodes(node: SyntaxNode): SyntaxNode[] {
  return node.children.flatMap((child) => {
    if (FUNCTION.test(child.type)) return child;
    return BETWEEN.test(child.type) ? functionNodes(child) : [];
  });
}

/** The syntax of a callback that is written in the call. Undefined if it is passed through a local variable. */
function nodeOf(callback: Expr, call: Call): SyntaxNode | undefined {
  const given = functionsGivenTo(call);
  const nodes = functionNodes(call.node).filter(({ start }) => start > call.start);
  return nodes.length === given.length ? nodes[given.indexOf(callback)] : undefined;
}

/** The arguments before a handler act as its decorators do, so they are part of it. */
function spanOf(node: SyntaxNode, at: Call | undefined): Range {
  const list = at?.written.node;
  return list && list.start < node.start && node.end <= list.end ? { start: list.start, end: node.end } : node;
}

/** A key as it is written, for a handler's name: a literal's text, a template with `{?}`, or a constant's name. */
export function spelling(key: Expr | undefined): string {
  if (!key) return '';
  if (key.op === 'tuple') return spelling(key.args[1]);
  if (key.op !== 'concat') return key.name.slice(0, MAX_KEY);
  const parts = key.args.slice(1).map((part) => (/^(literal|concat)$/.test(part.op) ? spelling(part) : '{?}'));
  return parts.join('').slice(0, MAX_KEY);
}

/**
 * Gives nothing unless `callback` is a function that is written as an argument. The symbol is named `KEY handler`.
 * It starts with the arguments of `at`, if that call holds it and no other handler.
 * The code around it refers to it, and the ids of the symbols inside it do not show it.
 */
export function inlineHandler(
  file: FrameworkFile,
  callback: Expr | undefined,
  key: string,
  at?: Call,
): InlineHandler | undefined {
  const inner = callback && unwrapped(callback);
  if (!inner) return undefined;
  const { source } = file;
  const { calls, made, counts } = callbacksOf(file);
  const call = calls.get(inner);
  const node = call && nodeOf(inner, call);
  if (!node) return undefined;
  return cached(made, inner, () => {
    const name = `${key} handler`.trim();
    const span = spanOf(node, at);
    const head = source.text.slice(node.start, node.field('body')?.start ?? node.start);
    const symbol = source.symbol({
      name,
      kind: 'function',
      node: { start: span.start, end: span.end },
      signature: `${name} ${head.replace(/^(async )?function\b[^(]*|=>\s*$/g, '')}`,
      flags: SymbolFlag.Entry,
      isTransparent: true,
    });
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    const expr = x.declared(source.declare({ scope: `${source.path}#inline${count}`, name, form: 'variable', symbol }));
    source.reference('references', expr, { start: span.start - 1, end: span.start });
    return { symbol, expr };
  });
}
