/** Lowers written types, recording a reference to each type that they name. */
import { type Expr, type LexicalScope, Space, type SyntaxNode, x } from 'spangraph/language';
import { swift } from './names.js';
import { isTypeNode, nameOf, typeIn } from './syntax.js';

/** `Self` is bound inside each type, so it is a name like any other. */
export function namedType(node: SyntaxNode, scope: LexicalScope, relation?: string): Expr {
  if (node.type !== 'user_type') return x.typeOf(lowerType(node, scope));
  let type: Expr | undefined;
  const last = node.childrenOfType('type_identifier').at(-1);
  for (const part of node.children) {
    const name = nameOf(part);
    if (type && part.type === 'type_arguments') {
      type = x.apply(
        type,
        part.children.map((argument) => lowerType(argument, scope)),
      );
    } else if (type && (name === 'Type' || name === 'Protocol')) {
      type = x.typeOf(x.typeOf(x.instance(type)));
    } else {
      // The grammar may take `[Owner.value]` for a type.
      const space = /^[a-z]/.test(name) ? Space.Type | Space.Value : Space.Type;
      type = type ? x.member(type, name, space) : scope.name(name, Space.Type);
      const use = part === last ? relation : 'references';
      if (use && type.op !== 'typeVariable') scope.file.reference(use, type, part);
    }
  }
  return type ?? x.unknown;
}

/** A tuple or its type. Labelled parts are members too. */
export function tupleOf(parts: readonly (readonly [label: string | undefined, value: Expr])[]): Expr {
  if (parts.length < 2) return parts[0]?.[1] ?? x.nothing;
  const labelled = parts.flatMap(([label, value]) => (label ? [x.named(label, value)] : []));
  return x.tuple(
    parts.map(([, value]) => value),
    x.shape(labelled),
  );
}

function lowerFunctionType(node: SyntaxNode, scope: LexicalScope): Expr {
  const [list, returns] = node.children.filter(isTypeNode);
  const types = list?.type === 'tuple_type' ? list.children.map(typeIn) : [list];
  return x.signature(
    types.map((type) => x.parameter('', lowerType(type, scope))),
    lowerType(returns, scope),
  );
}

/** A value of the type that a node spells. */
export function lowerType(node: SyntaxNode | undefined, scope: LexicalScope): Expr {
  const parts = () => node?.children.filter(isTypeNode).map((part) => lowerType(part, scope)) ?? [];
  switch (node?.type) {
    case 'user_type':
      return node.text === 'Void' ? x.nothing : x.instance(namedType(node, scope, 'references'));
    case 'optional_type':
      return swift.standard('Optional', parts());
    case 'array_type':
      return swift.standard('Array', parts());
    case 'dictionary_type':
      return swift.standard('Dictionary', parts());
    case 'tuple_type':
      return tupleOf(
        node.children.map((item) => [item.child('simple_identifier')?.text, lowerType(typeIn(item), scope)]),
      );
    case 'function_type':
      return lowerFunctionType(node, scope);
    case 'metatype':
      return x.typeOf(parts()[0] ?? x.unknown);
    case 'opaque_type':
    case 'existential_type':
    case 'protocol_composition_type':
      return x.intersection(parts());
    default:
      return x.unknown;
  }
}

/** The requirements of a `where` clause that are on a plain name, as that name and the type that it must have. */
export function constraintsOf(node: SyntaxNode): { name: string; type: SyntaxNode }[] {
  return (node.child('type_constraints')?.childrenOfType('type_constraint') ?? []).flatMap(({ children: [rule] }) => {
    const [name, type] = [rule?.field('constrained_type')?.text, typeIn(rule)];
    return name && type && !name.includes('.') ? [{ name, type }] : [];
  });
}

/** Binds the generic parameters of a declaration, with the bounds that it and its `where` clause give them. */
export function lowerTypeParameters(node: SyntaxNode, scope: LexicalScope, key: string): Expr[] {
  const constraints = constraintsOf(node);
  const list = (node.child('type_parameters')?.childrenOfType('type_parameter') ?? []).map((parameter) => {
    const name = nameOf(parameter.child('type_identifier'));
    const later = constraints.filter((one) => one.name === name).map(({ type }) => type);
    return { name, bounds: [...parameter.children.filter(isTypeNode), ...later] };
  });
  return scope.bindTypeParameters(key, list, (bound) => lowerType(bound, scope));
}
