/** Lowers written types, recording a reference to each type that they name. */
import { type Expr, type LexicalScope, Space, type SyntaxNode, x } from 'spangraph/language';
import { CONTAINER, scala, TERM, tupleOf } from './names.js';
import { isName, nameOf } from './syntax.js';

const BOTTOM = /^(Unit|Nothing|Null)$/;

/** The first name of a path. */
export function rootOf(node: SyntaxNode, scope: LexicalScope): Expr {
  const name = nameOf(node);
  return name === 'this' ? scope.context.self : scala.root(scope.name(name, TERM), name);
}

/** The object or the package that dotted names lead to. */
export function lowerPath(node: SyntaxNode | undefined, scope: LexicalScope): Expr {
  if (!node) return x.unknown;
  const [owner, name] = node.children;
  const path = name ? x.member(lowerPath(owner, scope), nameOf(name), TERM) : rootOf(node, scope);
  if (isName(name ?? node) && node.text !== 'this') scope.file.reference('references', scala.read(path), name ?? node);
  return path;
}

/** The type that a node names, with its arguments. It records a `relation` to it, if one is given. */
export function namedType(node: SyntaxNode | undefined, scope: LexicalScope, relation?: string): Expr {
  const [first, last] = [node?.children[0], node?.children.at(-1)];
  let type: Expr;
  if (node?.type === 'generic_type') {
    const generic = namedType(first, scope, relation);
    const args = typeArguments(last, scope);
    return generic.op === 'typeVariable' ? x.typeOf(scala.standard(CONTAINER, args.slice(-1))) : x.apply(generic, args);
  }
  if (node?.type === 'type_identifier' || isName(node)) type = scope.name(nameOf(node), Space.Type);
  else if (node?.type === 'stable_type_identifier') type = x.member(lowerPath(first, scope), nameOf(last), Space.Type);
  else if (node?.type === 'projected_type') type = x.member(lowerType(first, scope), nameOf(last), Space.Type);
  else return x.typeOf(lowerType(node, scope));
  if (relation && node && type.op !== 'typeVariable') scope.file.reference(relation, type, last ?? node);
  return type;
}

export function typeArguments(list: SyntaxNode | undefined, scope: LexicalScope): Expr[] {
  return list?.children.map((argument) => lowerType(argument, scope)) ?? [];
}

/** A context function's parameters are given, not written, so it stands for its result. */
function lowerFunctionType(node: SyntaxNode, scope: LexicalScope): Expr {
  const parameters = typeArguments(node.field('parameter_types'), scope).map((type) => x.parameter('', type));
  const returns = lowerType(node.field('return_type'), scope);
  return node.child('?=>') ? returns : x.signature(parameters, returns);
}

function lowerInfixType(node: SyntaxNode, scope: LexicalScope): Expr {
  const parts = [node.field('left'), node.field('right')].map((part) => lowerType(part, scope));
  const operator = node.field('operator');
  if (operator?.text === '|') return x.union(parts);
  return operator?.text === '&'
    ? x.intersection(parts)
    : x.instance(x.apply(namedType(operator, scope, 'references'), parts));
}

/** A value of the type that a node spells. */
export function lowerType(node: SyntaxNode | undefined, scope: LexicalScope): Expr {
  switch (node?.type) {
    case 'type_identifier':
    case 'stable_type_identifier':
    case 'projected_type':
    case 'generic_type':
      if (node.text === '?') return x.unknown;
      return BOTTOM.test(node.text) ? x.nothing : x.instance(namedType(node, scope, 'references'));
    case 'function_type':
      return lowerFunctionType(node, scope);
    case 'infix_type':
      return lowerInfixType(node, scope);
    case 'tuple_type': {
      const parts = typeArguments(node, scope);
      return parts.length > 1 ? tupleOf(parts) : (parts[0] ?? x.unknown);
    }
    case 'compound_type':
      return x.intersection(
        node.children.filter(({ type }) => type !== 'refinement').map((part) => lowerType(part, scope)),
      );
    case 'singleton_type':
      return x.instance(lowerPath(node.children[0], scope));
    case 'lazy_parameter_type':
    case 'repeated_parameter_type':
    case 'annotated_type':
    case 'upper_bound':
      return lowerType(node.children[0], scope);
    default:
      return x.unknown;
  }
}

/** Binds the type parameters of a definition. A bound stands after its name, or beside it in a node for its variance. */
export function lowerTypeParameters(node: SyntaxNode, scope: LexicalScope, key: string): Expr[] {
  const parts = (node.child('type_parameters')?.children ?? []).flatMap((part) =>
    part.type.endsWith('variant_type_parameter') ? part.children : [part],
  );
  const list: { name: string; bounds: SyntaxNode[] }[] = [];
  for (const part of parts) {
    if (part.fieldName === 'name') list.push({ name: nameOf(part), bounds: [] });
    else if (part.type === 'upper_bound') list.at(-1)?.bounds.push(part);
    else if (part.type === 'context_bound') lowerType(part.children[0], scope);
  }
  return scope.bindTypeParameters(key, list, (bound) => lowerType(bound, scope));
}
