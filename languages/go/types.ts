/** Lowers type syntax to a value of that type. Pointers are erased, as Go's selectors see through them. */
import { type Expr, ParameterFlag, type SyntaxNode, x } from 'spangraph/language';
import { lowerValue } from './expressions.js';
import { anonymousInterface, anonymousStruct } from './named-types.js';
import type { Block, Source } from './source.js';
import { ANY } from './universe.js';
import { builtin, Container, Op } from './vocabulary.js';

/** The type itself, for a node that names one. `relation` is what the use is recorded as; '' records nothing. */
export function lowerTypeName(source: Source, node: SyntaxNode | undefined, block: Block, relation: string): Expr {
  switch (node?.type) {
    case 'type_identifier':
      return source.resolve(node, block, relation);
    case 'qualified_type': {
      const [qualifier, name] = node.children;
      if (!qualifier || !name) return x.unknown;
      const type = source.member(source.resolve(qualifier, block), name.text);
      if (relation) source.file.reference(relation, type, name);
      return type;
    }
    case 'generic_type':
      return x.apply(lowerTypeName(source, node.field('type'), block, relation), typeArguments(source, node, block));
    default:
      return x.unknown;
  }
}

export function isTypeName({ type }: SyntaxNode): boolean {
  return type === 'type_identifier' || type === 'qualified_type' || type === 'generic_type';
}

/** The last identifier of a type's name: `C` in `*b.C[D]`. */
export function bareName(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!node || node.type === 'type_identifier') return node;
  return bareName(node.type === 'qualified_type' ? node.field('name') : node.children[0]);
}

export function typeArguments(source: Source, node: SyntaxNode, block: Block): Expr[] {
  return node.field('type_arguments')?.children.map((argument) => lowerType(source, argument, block)) ?? [];
}

export function lowerType(source: Source, node: SyntaxNode | undefined, block: Block): Expr {
  switch (node?.type) {
    case undefined:
      return x.unknown;
    case 'type_identifier':
    case 'qualified_type':
    case 'generic_type':
      return source.instance(lowerTypeName(source, node, block, 'references'));
    case 'pointer_type':
    case 'parenthesized_type':
    case 'negated_type':
      return lowerType(source, node.children[0], block);
    case 'type_elem':
    case 'type_constraint': {
      const terms = node.children.map((term) => lowerType(source, term, block));
      return terms.length === 1 ? (terms[0] as Expr) : ANY;
    }
    case 'array_type':
    case 'slice_type':
    case 'implicit_length_array_type':
      lowerValue(source, node.field('length'), block);
      return builtin(Container.Slice, [lowerType(source, node.field('element'), block)]);
    case 'map_type': {
      const key = lowerType(source, node.field('key'), block);
      return builtin(Container.Map, [key, lowerType(source, node.field('value'), block)]);
    }
    case 'channel_type':
      return builtin(Container.Channel, [lowerType(source, node.field('value'), block)]);
    case 'function_type':
      return lowerSignature(source, node, block).type;
    case 'struct_type':
      return anonymousStruct(source, node, block);
    case 'interface_type':
      return anonymousInterface(source, node, block);
    case 'ERROR':
      return x.unknown;
    default:
      return source.instance(lowerValue(source, node, block));
  }
}

/** Binds the type parameters of a type or a function in `block`. */
export function bindTypeParameters(source: Source, node: SyntaxNode, owner: string, block: Block): Expr[] {
  const groups = node.field('type_parameters')?.children;
  if (!groups) return [];
  const variable = (name: string, bound?: Expr) => {
    const expr = x.typeVariable(`${owner}.${name}`, bound);
    block.bind(name, expr);
    return expr;
  };
  // Bounds mention their own parameter and those after it, as in `[S ~[]E, E Lesser[E]]`.
  for (const group of groups) for (const name of group.fields('name')) variable(name.text);
  const bounded = groups.toReversed().map((group) => {
    const bound = lowerType(source, group.field('type'), block);
    return group.fields('name').map((name) => variable(name.text, bound));
  });
  return bounded.reverse().flat();
}

export interface Variable {
  readonly name: string;
  readonly type: Expr;
  readonly flags: number;
}

export interface Signature {
  readonly type: Expr;
  /** The receiver comes first. */
  readonly parameters: readonly Variable[];
  readonly results: readonly Variable[];
}

function lowerVariables(source: Source, list: SyntaxNode | undefined, block: Block, found: Variable[]): Variable[] {
  if (list?.type !== 'parameter_list')
    return list ? [{ name: '', type: lowerType(source, list, block), flags: 0 }] : found;
  // The grammar takes the first names of a long `a, b, c T` for types. Go never mixes named and unnamed parameters.
  const areNamed = list.children.at(-1)?.field('name') !== undefined;
  const strays: string[] = [];
  for (const group of list.children) {
    if (areNamed && !group.field('name')) {
      strays.push(group.text);
      continue;
    }
    const type = lowerType(source, group.field('type'), block);
    const flags = group.type === 'variadic_parameter_declaration' ? ParameterFlag.Rest : 0;
    const count = found.length;
    for (const name of strays.splice(0)) found.push({ name, type, flags: 0 });
    for (const name of group.children) if (name.type === 'identifier') found.push({ name: name.text, type, flags });
    if (found.length === count) found.push({ name: '', type, flags });
  }
  return found;
}

/** An argument for `S ~[]E` must teach inference both `S` and `E`. */
function withCoreType(type: Expr): Expr {
  const variable = type.op === 'instance' ? type.args[0] : undefined;
  const bound = variable?.op === 'typeVariable' ? variable.args[0] : undefined;
  return bound?.op === Op.Builtin && bound.args.length > 0 ? x.intersection([type, bound]) : type;
}

/** `receiver` becomes a leading parameter, which a method expression such as `T.Close(t)` fills. */
export function lowerSignature(
  source: Source,
  node: SyntaxNode,
  block: Block,
  receiver?: Variable,
  typeParameters?: readonly Expr[],
): Signature {
  const parameters = lowerVariables(source, node.field('parameters'), block, receiver ? [receiver] : []);
  const results = lowerVariables(source, node.field('result'), block, []);
  const returns = results.length > 1 ? x.tuple(results.map(({ type }) => type)) : (results[0]?.type ?? x.nothing);
  const lowered = parameters.map(({ name, type, flags }) => x.parameter(name || '_', withCoreType(type), flags));
  return { type: x.signature(lowered, returns, typeParameters), parameters, results };
}
