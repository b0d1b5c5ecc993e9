/** The blocks of RSpec and Minitest: groups, examples, and the helpers that `let` and `subject` define. */

import { type Expr, SymbolFlag, type SyntaxNode, x } from 'spangraph/language';
import { wordSet } from 'spangraph/plugin';
import type { Context } from './context.js';
import { lower } from './expressions.js';
import { spelled } from './macros.js';
import { blockParameter, lowerBlock } from './methods.js';

const GROUPS = wordSet('describe context feature shared_examples shared_examples_for shared_context');
const EXAMPLES = wordSet('it specify example scenario should test');
const HELPERS = wordSet('let let! subject subject!');

function declareHelper({ file }: Context, scope: string, name: string, value: Expr, call?: SyntaxNode): void {
  const symbol = call && file.symbol({ name, kind: 'function', node: call, body: call.field('block') });
  file.declare({ scope, name, form: 'function', type: x.signature([blockParameter()], x.inferred(value)), symbol });
}

function walkGroup(context: Context, block: SyntaxNode, subject: SyntaxNode | undefined, value: Expr): void {
  const key = context.file.localScope();
  const isClass = subject?.type === 'constant' || subject?.type === 'scope_resolution';
  const { group, namespace, receivers } = context.place;
  // In a test class, the examples run on its instances.
  const outer = namespace.declaration && !group ? [namespace.instance, ...receivers] : receivers;
  const inner = context.rebind({ group: { key }, receivers: [x.scope(key), ...outer] });
  lowerBlock(inner, block, () => x.unknown);
  if (!isClass) return;
  declareHelper(context, key, 'described_class', value);
  // After any that the group defines itself, as the first of a name wins.
  declareHelper(context, key, 'subject', x.instance(value));
}

/** Handles a call with a block in a test file, and tells whether it was one of these. */
export function walkSpec(context: Context, call: SyntaxNode, name: string, block: SyntaxNode): boolean {
  const { file, place } = context;
  const args = call.field('arguments')?.children ?? [];
  const [first] = args;
  if (HELPERS.has(name) && place.group) {
    const value = lowerBlock(context, block, () => x.unknown).args[0] as Expr;
    const helper = spelled(first) ?? 'subject';
    declareHelper(context, place.group.key, helper, value, call);
    if (name.startsWith('subject') && helper !== 'subject') declareHelper(context, place.group.key, 'subject', value);
    return true;
  }
  const isGroup = GROUPS.has(name);
  if (place.method || !(isGroup || EXAMPLES.has(name))) return false;
  const title = first?.type === 'string' ? first.text.slice(1, -1) : (first?.text ?? name);
  file.symbol({ name: title, kind: isGroup ? 'suite' : 'test', node: call, body: block, flags: SymbolFlag.Entry });
  const [value = x.unknown] = args.map((argument) => lower(context, argument));
  const { instance, declaration } = place.namespace;
  if (isGroup) walkGroup(context, block, first, value);
  else {
    const inner = declaration && !place.group ? context.rebind({ self: instance, receivers: [instance] }) : context;
    lowerBlock(inner, block, () => x.unknown);
  }
  return true;
}
