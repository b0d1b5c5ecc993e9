/** Lowers paths, types and generic parameters. */
import { type Expr, SELF, Space, type SyntaxNode, x } from 'spangraph/language';
import { ANY_REFERENCE, ANY_TYPE, Op, POINTER, SLICE, startsUpperCase, TUPLE } from '../vocabulary.js';
import { builtin, type Context, memberExpr, nameExpr, nameOf, refer } from './context.js';

const CRATE = x.module('crate');
const UNIT = x.tuple([]);
const NOT_TYPES = new Set(['lifetime', 'removed_trait_bound', 'use_bounds', 'trait_bounds']);

/** The first segment of a path. */
export function pathHead(name: string, space: number, context: Context): Expr {
  if (name === 'crate' || name === '$crate') return CRATE;
  if (name === 'self') return context.module;
  if (name === 'super') return x.member(context.module, name, Space.Type);
  if (name.startsWith('$')) return x.unknown;
  const variable = space & Space.Type || name === SELF ? context.types.get(name) : undefined;
  if (variable) return x.typeOf(variable);
  // A crate needs no `use`, and frameworks run on the files that name theirs.
  if (space === Space.Type && !startsUpperCase(name)) context.file.specifiers.add(name);
  return nameExpr(context, name, space);
}

/** The identifier that a path ends with. */
export function lastSegment(node: SyntaxNode): SyntaxNode {
  const inner = node.field('name') ?? node.field('function') ?? node.field('type');
  return inner ? lastSegment(inner) : node;
}

export function typeArguments(list: SyntaxNode | undefined, context: Context): Expr[] {
  return (list?.children ?? [])
    .filter((node) => !NOT_TYPES.has(node.type))
    .map((node) =>
      node.type === 'type_binding'
        ? x.named(nameOf(node.field('name')), lowerType(node.field('type'), context))
        : lowerType(node, context),
    );
}

function lowerScoped(node: SyntaxNode, space: number, context: Context): Expr {
  const name = nameOf(node.field('name'));
  const path = node.field('path');
  // `::name` is a crate, or before the 2018 edition an item of the root.
  if (!path) return x.firstKnown([x.module(name), x.member(CRATE, name, space)]);
  const qualified = path.type === 'bracketed_type' ? path.child('qualified_type') : undefined;
  if (qualified) {
    const parts = [lowerType(qualified.field('type'), context), lowerType(qualified.field('alias'), context)];
    return space === Space.Type ? x.typeOf(x.custom(Op.Projection, parts, name)) : x.custom(Op.Qualified, parts, name);
  }
  const associated = space & Space.Type && path.text === SELF ? context.types.get(`${SELF}::${name}`) : undefined;
  if (associated) return x.typeOf(associated);
  const isType = path.type === 'bracketed_type' || startsUpperCase(lastSegment(path).text);
  const owner = isType ? usePath(path, Space.Type, context) : lowerPath(path, Space.Type, context);
  return memberExpr(context, owner, name, space);
}

/** What a path names. Its last segment is not recorded as a use. */
export function lowerPath(node: SyntaxNode | undefined, space: number, context: Context): Expr {
  switch (node?.type) {
    case undefined:
      return x.unknown;
    case 'scoped_identifier':
    case 'scoped_type_identifier':
      return lowerScoped(node, space, context);
    case 'generic_type':
    case 'generic_type_with_turbofish':
      return x.apply(
        lowerPath(node.field('type'), space, context),
        typeArguments(node.field('type_arguments'), context),
      );
    case 'bracketed_type':
      return x.typeOf(lowerType(node.children[0], context));
    default:
      return pathHead(nameOf(node), space, context);
  }
}

/** What a path names, recorded as a use. */
export function usePath(node: SyntaxNode | undefined, space: number, context: Context, relation?: string): Expr {
  const path = lowerPath(node, space, context);
  if (node && path.op !== 'typeOf') refer(context, path, lastSegment(node), relation);
  return path;
}

function lowerFunctionType(node: SyntaxNode, context: Context): Expr {
  const parameters = (node.field('parameters')?.children ?? []).map((parameter) =>
    x.parameter('', lowerType(parameter.type === 'parameter' ? parameter.field('type') : parameter, context)),
  );
  const returns = node.field('return_type');
  return x.signature(parameters, returns ? lowerType(returns, context) : UNIT);
}

export function lowerBounds(nodes: readonly SyntaxNode[], context: Context, relation?: string): Expr[] {
  return nodes.filter((node) => !NOT_TYPES.has(node.type)).map((node) => lowerType(node, context, relation));
}

/** A value of the type that `node` spells. */
export function lowerType(node: SyntaxNode | undefined, context: Context, relation?: string): Expr {
  switch (node?.type) {
    case 'primitive_type':
      return builtin(context, node.text);
    case 'type_identifier':
    case 'scoped_type_identifier':
    case 'scoped_identifier': {
      if (node.text === '_') return x.unknown;
      // A constant may stand among type arguments.
      const mayBeConstant = node.parent?.type === 'type_arguments' && /(^|:)[A-Z\d_]{2,}$/.test(node.text);
      const path = usePath(node, mayBeConstant ? Space.Type | Space.Value : Space.Type, context, relation);
      return path.op === 'typeOf' ? (path.args[0] as Expr) : x.instance(path);
    }
    case 'generic_type': {
      const path = usePath(node.field('type'), Space.Type, context, relation);
      return x.custom(Op.Applied, [path, ...typeArguments(node.field('type_arguments'), context)]);
    }
    case 'pointer_type':
      return builtin(context, POINTER, [lowerType(node.field('type'), context)]);
    case 'reference_type':
    case 'higher_ranked_trait_bound':
      return lowerType(node.field('type'), context, relation);
    case 'dynamic_type':
    case 'abstract_type':
      return lowerType(node.field('trait'), context);
    case 'bounded_type':
      return x.intersection(lowerBounds(node.children, context));
    case 'array_type':
      return builtin(context, SLICE, [lowerType(node.field('element'), context)]);
    case 'tuple_type': {
      const parts = node.children.map((part) => lowerType(part, context));
      return parts.length === 1 && !node.child(',') ? (parts[0] as Expr) : x.tuple(parts);
    }
    case 'unit_type':
      return UNIT;
    case 'never_type':
      return x.nothing;
    case 'function_type':
      return lowerFunctionType(node, context);
    default:
      return x.unknown;
  }
}

/** The name that impls for a type are filed under. */
export function typeName(node: SyntaxNode | undefined, parameters: readonly string[] = []): string {
  if (!node) return '';
  switch (node.type) {
    case 'pointer_type':
      return POINTER;
    case 'reference_type': {
      const name = typeName(node.field('type'), parameters);
      return name === ANY_TYPE ? ANY_REFERENCE : name;
    }
    case 'dynamic_type':
      return typeName(node.field('trait'));
    case 'bounded_type':
      return typeName(node.children[0]);
    case 'array_type':
      return SLICE;
    case 'tuple_type':
      return node.children.length === 1 && !node.child(',') ? typeName(node.children[0]) : TUPLE;
    case 'unit_type':
      return TUPLE;
    case 'function_type':
      return 'fn';
    default:
      return parameters.includes(node.text) ? ANY_TYPE : nameOf(lastSegment(node));
  }
}

export interface Generics {
  readonly context: Context;
  readonly names: readonly string[];
  readonly variables: readonly Expr[];
}

function boundsByName(item: SyntaxNode, parameters: readonly SyntaxNode[]): Map<string, SyntaxNode[]> {
  const bounds = new Map<string, SyntaxNode[]>();
  for (const node of [...parameters, ...(item.child('where_clause')?.children ?? [])]) {
    const name = (node.field('name') ?? node.field('left'))?.text ?? '';
    bounds.set(name, [...(bounds.get(name) ?? []), ...(node.field('bounds')?.children ?? [])]);
  }
  return bounds;
}

/** Puts a parameter after those that its bounds mention, so that it sees them with their own bounds. */
function inOrderOfMention(bounds: ReadonlyMap<string, readonly SyntaxNode[]>): string[] {
  const seen = new Set<string>();
  const visit = (name: string): string[] => {
    if (seen.has(name) || !bounds.has(name)) return [];
    seen.add(name);
    const mentioned = bounds.get(name)?.flatMap((bound) => bound.text.match(/\w+/g) ?? []) ?? [];
    return [...mentioned.flatMap(visit), name];
  };
  return [...bounds.keys()].flatMap(visit);
}

/** Brings an item's type parameters into reach. A `where` clause may also add bounds to outer ones. */
export function lowerGenerics(item: SyntaxNode, label: string, outer: Context): Generics {
  const context = { ...outer, label, types: outer.types.child() };
  const parameters = (item.field('type_parameters')?.children ?? []).filter(
    ({ type }) => type === 'type_parameter' || type === 'const_parameter',
  );
  const names = parameters.map((node) => nameOf(node.field('name')));
  const bounds = boundsByName(item, parameters);
  // Bounds may mention any parameter, even their own, so each starts out bare.
  for (const name of names) context.types.bind(name, x.typeVariable(`${label}.${name}`));
  for (const name of inOrderOfMention(bounds)) {
    const parameter = parameters[names.indexOf(name)];
    if (parameter?.type === 'const_parameter') context.locals.bind(name, x.unknown);
    const added = lowerBounds(bounds.get(name) ?? [], context);
    const variable = context.types.get(name);
    if (variable?.op !== 'typeVariable') continue;
    const bound = x.intersection([...variable.args.slice(0, 1), ...added].filter((part) => part !== x.unknown));
    context.types.bind(
      name,
      x.typeVariable(variable.name, bound, lowerType(parameter?.field('default_type'), context)),
    );
  }
  return { context, names, variables: names.map((name) => context.types.get(name) ?? x.unknown) };
}
