/** Lowers calls and lambdas. */
import { type Expr, publishConstruction, SymbolFlag, type SyntaxNode, x } from 'spangraph/language';
import { Op } from '../vocabulary.js';
import { lowerType } from './annotations.js';
import { noteExports } from './exports.js';
import { lower, lowerAttribute } from './expressions.js';
import { readParameters } from './parameters.js';
import type { Scope } from './scope.js';
import { argumentNodes, lastName } from './syntax.js';

const CLASS_NAME = /^_?[A-Z](?!\w*(Error|Exception|Warning)$)/;
const UNREAD_LAMBDA = x.signature([], x.unknown);

/** A callee or a decorator, without a reference to it: the call is the reference. */
export function lowerCallee(scope: Scope, node: SyntaxNode | undefined): Expr {
  if (node?.type === 'identifier') return scope.read(node.text);
  return node?.type === 'attribute' ? lowerAttribute(scope, node) : lower(scope, node);
}

export function calleeName(callee: SyntaxNode): SyntaxNode {
  return callee.field('attribute') ?? callee;
}

export function lowerCall(scope: Scope, node: SyntaxNode): Expr {
  const calleeNode = node.field('function');
  if (!calleeNode) return x.unknown;
  const name = lastName(calleeNode);
  const nodes = argumentNodes(node);
  const isBare = calleeNode.type === 'identifier';
  if (isBare && name === 'super') return lowerSuper(scope, nodes);
  const callee = lowerCallee(scope, calleeNode);
  if (name === 'cast' && nodes.length === 2 && isFromTyping(scope, calleeNode)) {
    lower(scope, nodes[1]);
    return lowerType(scope, nodes[0]);
  }

  const args = lowerArguments(scope, callee, nodes);
  const call = scope.file.call(x.call(callee, args), calleeName(calleeNode), node);
  if (CLASS_NAME.test(name)) publishConstruction(scope.file, name, call);
  if (CLASS_NAME.test(name) || name === 'cls') referToFields(scope, callee, nodes);
  const [first, second] = args;
  if (isBare && first) {
    if (name === 'type' && !second) return x.typeOf(first);
    if ((name === 'hasattr' || name === 'setattr') && second?.op === 'literal') scope.module.notePatched(second.name);
    if (name === 'getattr' && second?.op === 'literal') return scope.module.member(first, second.name);
  } else if (callee.op === 'member') {
    const object = callee.args[0];
    const method = scope.method?.symbol;
    if (object?.op === 'super' && method?.name === name) method.flags |= SymbolFlag.Override;
    if (name === '__new__' && first) return x.instance(first);
    if (scope.kind === 'module' && lastName(calleeNode.field('object')) === '__all__') noteExports(scope, nodes[0]);
  }
  return call;
}

/** Data classes and models take their fields as keywords. */
function referToFields(scope: Scope, type: Expr, nodes: readonly SyntaxNode[]): void {
  for (const node of nodes) {
    const key = node.type === 'keyword_argument' ? node.children[0] : undefined;
    if (key) scope.file.reference('references', x.namedMember(x.custom(Op.Record, [type], key.text), key.text), key);
  }
}

function isFromTyping(scope: Scope, callee: SyntaxNode): boolean {
  const root = callee.field('object') ?? callee;
  return root.type === 'identifier' && scope.module.typingNames.has(root.text);
}

function lowerSuper(scope: Scope, nodes: readonly SyntaxNode[]): Expr {
  const named = nodes[0] && lower(scope, nodes[0]);
  const owner = scope.classScope?.owner;
  if (named && nodes[0]?.text !== owner?.declaration.name) return x.super(x.instance(named));
  return owner ? x.super(owner.self) : x.unknown;
}

/** Lambdas come last, since the other arguments say what their parameters are. */
function lowerArguments(scope: Scope, callee: Expr, nodes: readonly SyntaxNode[]): Expr[] {
  const lambdas = new Map<number, SyntaxNode>();
  const args = nodes.map((node, position) => {
    const value = node.type === 'keyword_argument' ? node.field('value') : node;
    if (value?.type !== 'lambda') return lower(scope, node);
    lambdas.set(position, value);
    return value === node ? UNREAD_LAMBDA : x.named(node.children[0]?.text ?? '', UNREAD_LAMBDA);
  });
  if (lambdas.size === 0) return args;
  const probe = x.call(callee, args);
  return args.map((arg, position) => {
    const node = lambdas.get(position);
    if (!node) return arg;
    const expected = x.expected(probe, position);
    const lambda = lowerLambda(scope, node, (at) => x.parameterOf(expected, at));
    return arg.op === 'named' ? x.named(arg.name, lambda) : lambda;
  });
}

export function lowerLambda(scope: Scope, node: SyntaxNode, typeAt: (position: number) => Expr): Expr {
  const parameters = readParameters(scope, node.field('parameters'));
  const returns = scope.inline(() => {
    for (const [position, { name, fallback }] of parameters.entries()) {
      scope.flow.narrow(name, fallback ?? typeAt(position));
    }
    return lower(scope, node.field('body'));
  });
  const signature = parameters.map(({ name, flags }) => x.parameter(name, x.unknown, flags));
  return x.signature(signature, x.inferred(returns));
}
