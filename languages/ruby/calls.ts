/** Lowers method calls, with their blocks. */

import { type Expr, publishConstruction, SymbolFlag, type SyntaxNode, x } from 'spangraph/language';
import { wordSet } from 'spangraph/plugin';
import type { Context } from './context.js';
import { lower } from './expressions.js';
import { includeEverywhere, spelled, walkMacro } from './macros.js';
import { lowerBlock } from './methods.js';
import { walkSpec } from './specs.js';
import { BLOCK, coreInstance, OF_COLLECTION, Side, TOP } from './vocabulary.js';

const UNREAD_BLOCK = x.named(BLOCK, x.signature([], x.unknown));
const GIVES_RECEIVER = wordSet('freeze dup clone tap itself');
const GIVES_ELEMENT = wordSet('first last find detect sample min max min_by max_by pop shift fetch');
const GIVES_SAME = wordSet(
  'select filter reject find_all sort sort_by reverse uniq compact to_a take drop values each',
);
const VISITS = wordSet(`
  each each_value each_with_index each_with_object reverse_each map flat_map filter_map collect any? all? none? count
  sum group_by partition
`);
/** These run their block with the receiver, or something else, as `self`. */
const REBINDS = wordSet('instance_eval instance_exec class_eval class_exec module_eval');
const DISPATCHES = wordSet('send public_send __send__');

/** Keyword arguments are named by their keys; other pairs make up one hash. */
export function lowerArguments(context: Context, list: SyntaxNode | undefined): Expr[] {
  return (list?.children ?? []).map((node) => {
    const [first, second] = node.children;
    if (node.type === 'block_argument') return x.named(BLOCK, lower(context, first));
    if (node.type.endsWith('splat_argument') || node.type === 'forward_argument')
      return x.spread(lower(context, first));
    if (node.type !== 'pair' || !first) return lower(context, node);
    const key = first.type === 'hash_key_symbol' ? first.text : spelled(first);
    if (key === undefined) lower(context, first);
    return x.named(key ?? '=>', second ? lower(context, second) : lowerName(context, first));
  });
}

/** A bare name: a local variable, or else a call. */
export function lowerName(context: Context, node: SyntaxNode): Expr {
  const name = node.text;
  const local = context.local(name);
  if (local) return local;
  if (isInClassBody(context) && walkMacro(context, node, name)) return x.unknown;
  const call = name === 'new' ? x.construct(context.place.self) : x.call(context.implicit(name));
  return context.file.call(call, node, node);
}

/** `super`. Without a list it passes the method's own arguments on. */
export function lowerSuper(context: Context, node: SyntaxNode, args: readonly Expr[] = [x.spread(x.unknown)]): Expr {
  const { method, self } = context.place;
  if (!method) return x.unknown;
  if (method.symbol) method.symbol.flags |= SymbolFlag.Override;
  return context.file.call(x.call(x.member(x.super(self), method.name), args), node, node);
}

function isInClassBody({ place }: Context): boolean {
  return place.namespace.declaration !== undefined && !place.method && !place.group && place.self.op === 'typeOf';
}

function recordRequire({ file }: Context, node: SyntaxNode, name: string): boolean {
  if (name !== 'require' && name !== 'require_relative' && name !== 'autoload') return false;
  const path = spelled(node.field('arguments')?.children.at(-1));
  if (path) file.imports(name === 'require_relative' ? `./${path}` : path, node);
  return path !== undefined;
}

/** The context in which a block runs. One in a class body, such as a callback, may run on an instance. */
function contextOfBlock(context: Context, name: string, receiver: Expr | undefined): Context {
  const { self, namespace } = context.place;
  if (receiver && REBINDS.has(name)) return context.rebind({ self: receiver, receivers: [receiver] });
  if (receiver || !isInClassBody(context) || name === 'included') return context;
  return context.rebind({ self: x.unknown, receivers: [self, namespace.instance] });
}

export function lowerCall(context: Context, node: SyntaxNode): Expr {
  const receiverNode = node.field('receiver');
  const nameNode = node.field('method');
  const block = node.field('block');
  const name = nameNode?.text ?? 'call';
  const isBare = !receiverNode;
  if (
    block &&
    context.file.isTest &&
    (isBare || receiverNode.text === 'RSpec') &&
    walkSpec(context, node, name, block)
  ) {
    return x.unknown;
  }
  if (isBare && (recordRequire(context, node, name) || (isInClassBody(context) && walkMacro(context, node, name)))) {
    return x.unknown;
  }
  const { namespace, method, group } = context.place;
  if (isBare && name === 'include' && namespace.key === TOP && !method && !group) {
    includeEverywhere(context, node);
    return x.unknown;
  }
  const receiver = receiverNode && lower(context, receiverNode);
  const args = lowerArguments(context, node.field('arguments'));
  if (nameNode?.type === 'super') {
    if (block) lowerBlock(context, block, () => x.unknown);
    return lowerSuper(context, nameNode, node.field('arguments') && args);
  }
  if (name === 'class' && receiver) return x.typeOf(receiver);

  const methodOf = (method: string) => (receiver ? x.member(receiver, method) : context.implicit(method));
  const sent = DISPATCHES.has(name) && args[0]?.op === 'literal' ? args[0].name : undefined;
  const callee = name === 'new' ? (receiver ?? context.place.self) : methodOf(sent ?? name);
  const build = (all: readonly Expr[]) => (name === 'new' ? x.construct : x.call)(callee, sent ? all.slice(1) : all);
  let body: Expr | undefined;
  if (block) {
    const probe = build([...args, UNREAD_BLOCK]);
    const expected = x.expected(probe, probe.args.length - 2);
    const typeAt = (position: number) => blockArgument(name, receiver, x.parameterOf(expected, position), position);
    body = lowerBlock(contextOfBlock(context, name, receiver), block, typeAt);
    args.push(x.named(BLOCK, body));
  }
  const call = context.file.call(build(args), nameNode ?? node, node);
  if (name === 'new' && callee.flags === Side.Constant) publishConstruction(context.file, callee.name, call);
  if (isBare) referToNamedMethods(context, node, name);
  else if (receiver) referToSymbolBlock(context, node, receiver);
  if (isBare && (name === 'raise' || name === 'fail')) {
    context.flow.stop();
    return x.nothing;
  }
  return receiver ? resultOf(call, name, receiver, body) : call;
}

/** `before_action :load` and `method(:load)` name methods by symbols. */
function referToNamedMethods(context: Context, call: SyntaxNode, name: string): void {
  const isCallback = isInClassBody(context) && /^(before|after|around)_|^(validate|helper_method)$/.test(name);
  if (!isCallback && name !== 'method') return;
  const { self, namespace } = context.place;
  for (const node of call.field('arguments')?.childrenOfType('simple_symbol') ?? []) {
    context.file.reference('references', x.member(isCallback ? namespace.instance : self, node.text.slice(1)), node);
  }
}

/** `items.map(&:name)` calls a method of each item. */
function referToSymbolBlock({ file }: Context, call: SyntaxNode, receiver: Expr): void {
  const symbol = call.field('arguments')?.child('block_argument')?.child('simple_symbol');
  if (symbol) file.reference('calls', x.namedMember(x.element(receiver), symbol.text.slice(1)), symbol);
}

function blockArgument(name: string, receiver: Expr | undefined, yielded: Expr, position: number): Expr {
  if (!receiver || position > 0) return yielded;
  if (name === 'tap' || name === 'then') return receiver;
  const visits = VISITS.has(name) || GIVES_SAME.has(name) || GIVES_ELEMENT.has(name);
  return visits ? x.custom(OF_COLLECTION, [yielded, receiver, x.element(receiver)]) : yielded;
}

/** What the builtin methods that keep or carry a type give. */
function resultOf(call: Expr, name: string, receiver: Expr, block: Expr | undefined): Expr {
  if (GIVES_RECEIVER.has(name)) return receiver;
  const ofCollection = (result: Expr) => x.custom(OF_COLLECTION, [call, receiver, result]);
  if (GIVES_ELEMENT.has(name)) return ofCollection(x.element(receiver));
  if (GIVES_SAME.has(name)) return ofCollection(coreInstance('Array', x.element(receiver)));
  const mapped = (name === 'map' || name === 'filter_map' || name === 'collect') && block?.args[0];
  return mapped ? coreInstance('Array', mapped) : call;
}
