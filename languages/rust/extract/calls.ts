/** Calls and struct literals. */
import { type Expr, SELF, Space, type SyntaxNode, x } from 'spangraph/language';
import { BORROWS, BORROWS_RECEIVER, NAMES_ITSELF, ON_ITSELF, Op, startsUpperCase } from '../vocabulary.js';
import { type Context, memberExpr, nameOf, recordCall, refer } from './context.js';
import { lowerExpression } from './expressions.js';
import { closureStandIn, lowerClosure } from './functions.js';
import { lastSegment, lowerPath, typeArguments } from './types.js';

/** Methods whose only type parameter is their result, so that the type wanted of them may stand for a turbofish. */
const TAKES_RESULT_TYPE = new Set(['collect', 'sum', 'product']);
/** Methods that show what a collection holds, when it was made empty. */
const FILLS_COLLECTION = new Set(['push', 'push_back', 'push_front', 'insert', 'entry']);
/** Variants that pass the type wanted of them on to their argument. */
const WRAPPERS = new Set(['Ok', 'Err', 'Some']);

function closureIn(argument: SyntaxNode): SyntaxNode | undefined {
  const node = argument.type === 'reference_expression' ? argument.field('value') : argument;
  return node?.type === 'closure_expression' ? node : undefined;
}

function isDefaultCall(node: SyntaxNode): boolean {
  return node.type === 'call_expression' && node.field('function')?.text === 'Default::default';
}

/** Arguments whose meaning depends on the parameter's type are lowered last, against a call without them. */
function lowerArguments(callee: Expr, list: SyntaxNode | undefined, context: Context, held = x.unknown): Expr[] {
  const nodes = list?.children.filter(({ type }) => type !== 'attribute_item') ?? [];
  const args = nodes.map((node) => {
    const closure = closureIn(node);
    if (closure) return closureStandIn(closure);
    return isDefaultCall(node) ? x.unknown : lowerExpression(node, context, held);
  });
  for (const [position, node] of nodes.entries()) {
    const closure = closureIn(node);
    const wanted = () => x.expected(x.call(callee, args), position);
    if (closure) args[position] = lowerClosure(closure, context, wanted());
    else if (isDefaultCall(node)) args[position] = lowerExpression(node, context, wanted());
    else if (node.type === 'reference_expression') refineLent(node, wanted, context);
  }
  return args;
}

/** The flag for a call that spells the very function that it stands in. */
function selfFlag(node: SyntaxNode, { implemented }: Context): number {
  const target = node.field('function');
  if (target?.field('value')?.type === 'self') return ON_ITSELF;
  const owner = target?.field('path');
  return owner && [SELF, implemented?.type].includes(lastSegment(owner).text) ? NAMES_ITSELF : 0;
}

/** A namesake of the function around it is named after that function's trait, which is in reach there unimported. */
function callOf(node: SyntaxNode, callee: Expr, args: readonly Expr[], context: Context): Expr {
  const trait = callee.name === context.symbol?.name ? context.implemented?.trait : undefined;
  const startsBorrowed = (list: SyntaxNode | undefined) => list?.children[0]?.type === 'reference_expression';
  const receiver = node.field('function')?.field('value');
  const flags =
    (startsBorrowed(node.field('arguments')) ? BORROWS : 0) |
    (receiver?.type === 'parenthesized_expression' && startsBorrowed(receiver) ? BORROWS_RECEIVER : 0);
  return x.custom('call', [callee, ...args], trait, flags | (trait ? selfFlag(node, context) : 0));
}

/** The path may be a trait's, whose impl only the type wanted of the result can tell. */
function withWanted(callee: Expr, wanted: Expr): Expr {
  const [owner, ...condition] = callee.args;
  if (callee.op !== 'member' || !owner || wanted === x.unknown) return callee;
  if (!startsUpperCase(owner.name) || owner.op === 'typeVariable' || startsUpperCase(callee.name)) return callee;
  return x.custom('member', [owner, x.custom(Op.Wanted, [wanted]), ...condition], callee.name, callee.flags);
}

/** After `let mut all = Vec::new(); fill(&mut all)`, the local has the type that the parameter has. */
function refineLent(argument: SyntaxNode, wanted: () => Expr, { locals }: Context): void {
  const lent = argument.child('mutable_specifier') ? argument.field('value') : undefined;
  const held = lent?.type === 'identifier' ? locals.get(lent.text) : undefined;
  if (!lent || !held || !(held.op === 'call' ? held.args.length === 1 : held.op === Op.Applied)) return;
  locals.ownerOf(lent.text)?.bind(lent.text, x.custom(Op.Filled, [held, wanted()]));
}

/** After `let mut all = Vec::new(); all.push(one)`, the local knows its elements. */
function refineCollection(receiver: SyntaxNode | undefined, args: readonly Expr[], { locals }: Context): void {
  const name = receiver?.type === 'identifier' ? receiver.text : '';
  const held = locals.get(name);
  if (!held || held.op === 'argument' || held.op === Op.Filled) return;
  locals.ownerOf(name)?.bind(name, x.custom(Op.Filled, [held, ...args], 'contents'));
}

function lowerMethodCall(node: SyntaxNode, access: SyntaxNode, given: Expr[], context: Context, wanted: Expr): Expr {
  const nameNode = access.field('field') ?? access;
  const name = nameOf(nameNode);
  const receiver = lowerExpression(access.field('value'), context);
  if (nameNode.type === 'integer_literal') {
    const callee = x.custom(Op.Field, [receiver], name);
    return x.call(callee, lowerArguments(callee, node.field('arguments'), context));
  }
  const types = given.length === 0 && wanted !== x.unknown && TAKES_RESULT_TYPE.has(name) ? [wanted] : given;
  const callee = x.apply(memberExpr(context, receiver, name), types);
  const args = lowerArguments(callee, node.field('arguments'), context);
  if (FILLS_COLLECTION.has(name)) refineCollection(access.field('value'), args, context);
  const call = recordCall(context, callOf(node, callee, args, context), nameNode, node);
  // The type written for the result holds even where the receiver is unknown.
  const [written] = types;
  return written && TAKES_RESULT_TYPE.has(name) ? x.custom(Op.Filled, [written, call]) : call;
}

export function lowerCall(node: SyntaxNode, context: Context, wanted: Expr): Expr {
  const written = node.field('function');
  const isGeneric = written?.type === 'generic_function';
  const target = isGeneric ? written.field('function') : written;
  if (!target) return x.unknown;
  const types = isGeneric ? typeArguments(written.field('type_arguments'), context) : [];
  if (target.type === 'field_expression') return lowerMethodCall(node, target, types, context, wanted);

  const local = target.type === 'identifier' ? context.locals.get(nameOf(target)) : undefined;
  const isPath = !local && (target.type === 'identifier' || target.type === 'scoped_identifier');
  let callee = local ?? (isPath ? lowerPath(target, Space.Value, context) : lowerExpression(target, context));
  if (wanted !== x.unknown && isDefaultCall(node)) callee = x.custom(Op.Qualified, [wanted, ...callee.args], 'default');
  callee = x.apply(withWanted(callee, wanted), types);
  const held =
    wanted !== x.unknown && WRAPPERS.has(target.text) ? x.custom(Op.Payload, [wanted, callee], '0') : x.unknown;
  const args = lowerArguments(callee, node.field('arguments'), context, held);
  const call = target.text === SELF ? x.construct(callee, args) : callOf(node, callee, args, context);
  return isPath || local?.op === 'declared' ? recordCall(context, call, lastSegment(target), node) : call;
}

export function lowerStructLiteral(node: SyntaxNode, context: Context): Expr {
  const name = node.field('name');
  const path = lowerPath(name, Space.Type | Space.Value, context);
  const fields: Expr[] = [];
  for (const field of node.field('body')?.children ?? []) {
    const parts = field.children.filter(({ type }) => type !== 'attribute_item');
    const [key] = parts;
    if (!key || field.type === 'attribute_item') continue;
    if (field.type === 'base_field_initializer') {
      lowerExpression(key, context, x.instance(path));
      continue;
    }
    const wanted = x.custom(Op.FieldType, [path], nameOf(key));
    refer(context, wanted, key);
    fields.push(x.named(nameOf(key), lowerExpression(parts.at(-1), context, wanted)));
  }
  return recordCall(context, x.construct(path, fields), lastSegment(name ?? node), node);
}
