/** Lowers written types, recording a reference to each class that they name. */
import {
  declareTypeParameters,
  type Expr,
  isCapitalized,
  Names,
  ParameterFlag,
  type SyntaxNode,
  x,
} from 'spangraph/language';
import type { Scope } from './scope.js';
import { isTypeNode, nameOf } from './syntax.js';

const VOID = new Set(['Unit', 'Nothing']);

export function typeArguments(list: SyntaxNode | undefined, scope: Scope): Expr[] {
  const lowerProjection = (projection: SyntaxNode) => {
    const type = projection.children.find(isTypeNode);
    // Nothing would read as `*`, so Unit is left unknown here.
    return type ? (VOID.has(type.text) ? x.unknown : lowerType(type, scope)) : x.nothing;
  };
  return list?.children.map(lowerProjection) ?? [];
}

/** The type that a dotted name spells, as opposed to a value of it. `relation` is that of its last part. */
export function typeExpr(node: SyntaxNode, scope: Scope, relation: string | undefined): Expr {
  const { file, unit } = scope;
  const parts = node.childrenOfType('type_identifier');
  const at = parts.at(-1) ?? node;
  const names = parts.flatMap((part) => nameOf(part).split('.'));
  const first = names[0] ?? '';
  const type =
    names.length > 1 && !isCapitalized(first)
      ? unit.qualified(names.join('.'))
      : names.slice(1).reduce((outer, name) => x.member(outer, name, Names.Type), scope.type(first));
  if (relation && type.op !== 'typeVariable') file.reference(relation, type, at);
  return x.apply(type, typeArguments(node.childrenOfType('type_arguments').at(-1), scope));
}

function lowerFunctionType(node: SyntaxNode, scope: Scope): Expr {
  const list = node.child('function_type_parameters');
  const parameters = (list?.children ?? [])
    .filter(({ type }) => type !== 'type_modifiers')
    .map((one) => x.parameter('', lowerType(isTypeNode(one) ? one : one.children.find(isTypeNode), scope)));
  const first = node.children[0];
  if (first && first !== list) {
    const receiver = isTypeNode(first)
      ? lowerType(first, scope)
      : valueOfType(typeExpr(node, scope, 'references'), scope);
    parameters.unshift(x.parameter('this', receiver, ParameterFlag.Receiver));
  }
  return x.signature(parameters, lowerType(node.children.at(-1), scope));
}

function valueOfType(type: Expr, scope: Scope): Expr {
  return type.op === 'typeVariable' ? type : scope.unit.instance(type);
}

/** A value of the written type. Nullability is dropped, as it changes no call's target. */
export function lowerType(node: SyntaxNode | undefined, scope: Scope, relation = 'references'): Expr {
  if (!node) return x.unknown;
  if (node.type === 'function_type') return lowerFunctionType(node, scope);
  if (node.type !== 'user_type') return lowerType(node.children.find(isTypeNode), scope, relation);
  return VOID.has(node.text) ? x.nothing : valueOfType(typeExpr(node, scope, relation), scope);
}

/** The type written among a node's children, if there is one. */
export function declaredType(node: SyntaxNode | undefined, scope: Scope): Expr | undefined {
  const type = node?.children.find(isTypeNode);
  return type && lowerType(type, scope);
}

/** Binds a declaration's type parameters in `scope`. */
export function lowerTypeParameters(node: SyntaxNode, scope: Scope, owner: string, key: string): Expr[] {
  const list = node.child('type_parameters')?.children ?? [];
  const constraints = node.child('type_constraints')?.children ?? [];
  const nameIn = (holder: SyntaxNode) => nameOf(holder.child('type_identifier'));
  const parameters = list.map((parameter) => ({
    name: nameIn(parameter),
    bounds: [parameter, ...constraints.filter((constraint) => nameIn(constraint) === nameIn(parameter))]
      .flatMap((holder) => holder.children.filter(isTypeNode))
      .filter(({ text }) => text !== 'Any' && text !== 'Any?'),
  }));
  return declareTypeParameters(parameters, {
    file: scope.file,
    owner,
    key,
    bind: (name, variable) => scope.bindType(name, variable),
    lowerType: (bound) => lowerType(bound, scope),
  });
}

/** A type as an overload's id spells it: without package or type arguments. */
export function erasedText(node: SyntaxNode | undefined): string {
  if (node?.type === 'function_type') return 'Function';
  if (node?.type === 'user_type') return nameOf(node.childrenOfType('type_identifier').at(-1));
  return node ? erasedText(node.children.find(isTypeNode)) : '';
}
