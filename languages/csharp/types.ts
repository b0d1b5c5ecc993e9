/** Lowers written types, recording a reference to each that they name. */
import { declareTypeParameters, type Expr, type SyntaxNode, x } from 'spangraph/language';
import { ARRAY, csharp, MATRIX, namespaceScope, STRUCT, Use } from './names.js';
import type { Scope } from './scope.js';

const KEYWORD_TYPES = new Map(
  Object.entries({
    bool: 'Boolean',
    byte: 'Byte',
    sbyte: 'SByte',
    char: 'Char',
    short: 'Int16',
    ushort: 'UInt16',
    int: 'Int32',
    uint: 'UInt32',
    long: 'Int64',
    ulong: 'UInt64',
    float: 'Single',
    double: 'Double',
    decimal: 'Decimal',
    string: 'String',
    object: 'Object',
  }),
);
const NAMES = new Set(['identifier', 'generic_name', 'qualified_name', 'alias_qualified_name']);

/** The node of a name's last identifier: the `List` of `Generic.List<T>`. */
export function lastIdentifier(node: SyntaxNode): SyntaxNode {
  const inner = node.type === 'generic_name' ? node.children[0] : node.field('name');
  return inner ? lastIdentifier(inner) : node;
}

/** An identifier without the `@` that escapes a keyword. */
export function nameOf(node: SyntaxNode | undefined): string {
  const text = node ? lastIdentifier(node).text : '';
  return text.startsWith('@') ? text.slice(1) : text;
}

/** A simple name, generic or not, alone or after `receiver`. Gives it without and with its type arguments. */
export function lowerSimpleName(node: SyntaxNode, scope: Scope, use: number, receiver?: Expr): [Expr, Expr] {
  const list = node.child('type_argument_list');
  const args = list?.children.map((argument) => lowerType(argument, scope)) ?? [];
  // `List<>` and `Dictionary<,>` name no arguments.
  const arity = list ? args.length || list.text.split(',').length : 0;
  const name = nameOf(node);
  const bare = receiver ? scope.member(receiver, name, use, arity) : scope.name(name, use, arity);
  return [bare, x.apply(bare, args)];
}

/** The type that a name spells, as opposed to a value of it. `relation` is that of its last part. */
export function typeExpr(node: SyntaxNode, scope: Scope, relation?: string, use: number = Use.Type): Expr {
  if (!NAMES.has(node.type)) return x.typeOf(lowerType(node, scope));
  const qualifier = node.field('qualifier');
  const global = node.type === 'alias_qualified_name' ? x.scope(namespaceScope('')) : undefined;
  const receiver = qualifier ? typeExpr(qualifier, scope, 'references') : global;
  const [bare, applied] = lowerSimpleName(node.field('name') ?? node, scope, use, receiver);
  if (relation && bare.op !== 'typeVariable') scope.file.reference(relation, bare, lastIdentifier(node));
  return applied;
}

function lowerTupleType(node: SyntaxNode, scope: Scope): Expr {
  const parts = node.children.map((part) => ({
    name: part.field('name'),
    value: lowerType(part.field('type'), scope),
  }));
  return tupleOf(parts);
}

/** A tuple is taken apart by position, and read by its parts' names. */
export function tupleOf(parts: readonly { name: SyntaxNode | undefined; value: Expr }[]): Expr {
  const fields = parts.flatMap(({ name, value }, position) => [
    x.named(`Item${position + 1}`, value),
    ...(name ? [x.named(nameOf(name), value)] : []),
  ]);
  return x.tuple(
    parts.map(({ value }) => value),
    x.shape(fields),
  );
}

/** A value of the written type, or unknown for `var`. */
export function lowerType(node: SyntaxNode | undefined, scope: Scope, relation = 'references'): Expr {
  if (!node) return x.unknown;
  if (NAMES.has(node.type)) {
    if (node.text === 'dynamic') return x.unknown;
    const type = typeExpr(node, scope, relation);
    return type.op === 'typeVariable' ? type : x.instance(type);
  }
  switch (node.type) {
    case 'predefined_type':
      return node.text === 'void' ? x.nothing : scope.system(KEYWORD_TYPES.get(node.text) ?? 'IntPtr');
    case 'array_type':
      return scope.system(node.field('rank')?.child(',') ? MATRIX : ARRAY, [lowerType(node.field('type'), scope)]);
    case 'nullable_type':
      return csharp.nullable(lowerType(node.field('type'), scope));
    case 'tuple_type':
      return lowerTupleType(node, scope);
    default:
      return lowerType(node.field('type'), scope);
  }
}

/** Binds a declaration's type parameters in `scope`. */
export function lowerTypeParameters(node: SyntaxNode, scope: Scope, owner: string, key: string): Expr[] {
  const list = node.child('type_parameter_list');
  if (!list) return [];
  const clauses = node.childrenOfType('type_parameter_constraints_clause');
  const parameters = list.children.map((parameter) => {
    const name = nameOf(parameter.field('name'));
    const constraints = clauses.find((clause) => clause.children[0]?.text === name)?.children ?? [];
    return {
      name,
      bounds: constraints.flatMap((constraint) => constraint.field('type') ?? constraint.child('struct') ?? []),
    };
  });
  return declareTypeParameters(parameters, {
    file: scope.file,
    owner,
    key,
    bind: (name, variable) => scope.types.bind(name, variable),
    lowerType: (bound) => (bound.type === 'struct' ? scope.system(STRUCT) : lowerType(bound, scope)),
  });
}
