/** Lowers written types, recording a reference to each class that they name. */
import { declareTypeParameters, type Expr, isCapitalized, Names, type SyntaxNode, x } from 'spangraph/language';
import type { Scope } from './scope.js';

const PRIMITIVES = new Set(['integral_type', 'floating_point_type', 'boolean_type']);

export function isAnnotation({ type }: SyntaxNode): boolean {
  return type === 'annotation' || type === 'marker_annotation';
}

/** The node of a type's own simple name: the `Entry` of `Map.Entry<K, V>`. */
export function typeNameNode(node: SyntaxNode): SyntaxNode {
  const inner = node.type === 'generic_type' ? node.children[0] : node.children.at(-1);
  return inner ? typeNameNode(inner) : node;
}

function isPackage(node: SyntaxNode): boolean {
  return !isCapitalized(typeNameNode(node).text);
}

/** The type itself, as opposed to a value of it. Its own name is left for the caller to record. */
export function typeExpr(node: SyntaxNode, scope: Scope): Expr {
  const first = node.children[0];
  const last = node.children.at(-1);
  if (!first || !last) return scope.type(node.text);
  switch (node.type) {
    case 'generic_type':
      return x.apply(typeExpr(first, scope), typeArguments(last, scope));
    case 'annotated_type':
      return typeExpr(last, scope);
    case 'scoped_type_identifier':
    case 'scoped_identifier': {
      if (isPackage(first)) return scope.unit.qualified(`${first.text}.${last.text}`.replace(/\s/g, ''));
      const outer = typeExpr(first, scope);
      scope.file.reference('references', outer, typeNameNode(first));
      return x.member(outer, last.text, Names.Type);
    }
    default:
      return x.unknown;
  }
}

export function typeArguments(list: SyntaxNode | undefined, scope: Scope): Expr[] {
  return list?.children.map((argument) => lowerType(argument, scope)) ?? [];
}

/** Adds an array level for each `[]` of a `dimensions` node. */
export function withDimensions(element: Expr, dimensions: SyntaxNode | undefined, scope: Scope): Expr {
  const brackets = dimensions?.allChildren.filter(({ type }) => type === '[') ?? [];
  return brackets.reduce((type) => scope.unit.arrayOf(type), element);
}

/** A value of the written type. */
export function lowerType(node: SyntaxNode | undefined, scope: Scope, relation = 'references'): Expr {
  if (!node) return x.unknown;
  if (PRIMITIVES.has(node.type)) return scope.unit.primitive(node.text);
  switch (node.type) {
    case 'void_type':
      return x.nothing;
    case 'array_type':
      return withDimensions(lowerType(node.field('element'), scope), node.field('dimensions'), scope);
    case 'annotated_type':
      return lowerType(node.children.at(-1), scope, relation);
    case 'wildcard': {
      const bound = node.children.at(-1);
      return bound && !isAnnotation(bound) ? lowerType(bound, scope) : x.nothing;
    }
  }
  const type = typeExpr(node, scope);
  if (type.op === 'typeVariable') return type;
  scope.file.reference(relation, type.op === 'apply' ? (type.args[0] as Expr) : type, typeNameNode(node));
  return scope.unit.instance(type);
}

/** Binds a declaration's type parameters in `scope`. */
export function lowerTypeParameters(node: SyntaxNode, scope: Scope, owner: string, key: string): Expr[] {
  const list = node.field('type_parameters');
  if (!list) return [];
  const parameters = list.children.map((parameter) => ({
    name: parameter.child('type_identifier')?.text ?? '',
    bounds: parameter.child('type_bound')?.children ?? [],
  }));
  return declareTypeParameters(parameters, {
    file: scope.file,
    owner,
    key,
    bind: (name, variable) => scope.bindType(name, variable),
    lowerType: (bound) => lowerType(bound, scope),
  });
}

/** A type as an overload's id spells it: without package, type arguments or annotations. */
export function erasedText(node: SyntaxNode | undefined): string {
  if (node?.type !== 'array_type') return node ? typeNameNode(node).text : '';
  return erasedText(node.field('element')) + (node.field('dimensions')?.text.replace(/[^[\]]/g, '') ?? '');
}
