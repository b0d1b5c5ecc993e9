/** Lowers a type to a value that has it. */
import { type Expr, ParameterFlag, Space, SymbolFlag, type SyntaxNode, Trait, x } from 'spangraph/language';
import { hashText } from 'spangraph/plugin';
import { isCoreGlobal } from '../globals.js';
import { Member, NAMESPACE, Op } from '../names.js';
import { importedModule } from './calls.js';
import { isAccessor, lowerNameless, readAccessor } from './classes.js';
import type { Context } from './context.js';
import { lower } from './expressions.js';
import { defineFunction, lowerFunction } from './functions.js';
import { hiddenImport } from './grammar-gaps.js';
import { keyOf, stringOf } from './syntax.js';
import { widened } from './variables.js';

const MAX_LITERALS = 8;

/** Utility types that compute something, which a prelude cannot say. */
const OPERATORS = new Map<string, (type: Expr) => Expr>([
  ['ReturnType', x.returnOf],
  ['Awaited', x.await],
  ['InstanceType', (type) => x.custom(Op.Instance, [type])],
  ['Parameters', (type) => x.custom(Op.Parameters, [type])],
]);

/** Utility types whose second argument names members of the first. */
const SELECTORS = ['Omit', 'Pick'];

const TYPE_LEVEL = new Set([
  'union_type',
  'intersection_type',
  'parenthesized_type',
  'object_type',
  'property_signature',
  'type_annotation',
]);

export function typeVariableId(name: string, context: Context): string {
  return `${name}@${hashText(`${context.file.path}#${context.owner}`).toString(36)}`;
}

/** Brings the type parameters of a definition into scope. */
export function bindTypeParameters(node: SyntaxNode, context: Context): Expr[] {
  const parameters = node.field('type_parameters')?.children ?? [];
  const names = parameters.map((parameter) => parameter.field('name')?.text ?? '');
  // A bound may mention any of them, itself included.
  for (const name of names) context.types.bind(name, { variable: x.typeVariable(typeVariableId(name, context)) });
  return parameters.map((parameter, position) => {
    const name = names[position] ?? '';
    const bound = lowerType(parameter.field('constraint'), context);
    const variable = x.typeVariable(typeVariableId(name, context), bound, lowerType(parameter.field('value'), context));
    context.types.bind(name, { variable });
    return variable;
  });
}

export function typeArguments(node: SyntaxNode, context: Context): Expr[] {
  return node.field('type_arguments')?.children.map((argument) => lowerType(argument, context)) ?? [];
}

/** A rest parameter of a tuple type is that many parameters. */
export function restParameters(name: string, type: Expr): Expr[] {
  if (type.op !== 'tuple') return [x.parameter(name, type === x.unknown ? type : x.element(type), ParameterFlag.Rest)];
  return type.args.slice(1).map((item, position) => {
    if (item.op === 'spread') return x.parameter(name, item, ParameterFlag.Rest);
    return item.op === 'parameter' ? item : x.parameter(`${name}[${position}]`, item);
  });
}

export function lowerReturnType(node: SyntaxNode, parameters: readonly Expr[], context: Context): Expr {
  const predicate = node.type === 'type_predicate' ? node : node.child('type_predicate');
  if (!predicate || node.type === 'asserts') return lowerType(node, context);
  const position = parameters.findIndex(({ name }) => name === predicate.field('name')?.text);
  const type = lowerType(predicate.field('type'), context);
  return position < 0 ? context.source.boolean : x.custom(Op.Predicate, [type], '', position);
}

/** What a type's name, perhaps qualified, stands for. */
function typeName(node: SyntaxNode, space: number, context: Context): Expr {
  if (node.type === 'call_expression') return importedModule(node, context);
  const qualifier = node.field('module') ?? node.field('object');
  const last = node.field('name') ?? node.field('property');
  if (qualifier && last) return x.member(typeName(qualifier, NAMESPACE, context), last.text, space);
  const specifier = hiddenImport(node, context.source.written);
  if (specifier !== undefined) {
    context.file.imports(specifier, node);
    return x.module(specifier);
  }
  const binding = context.types.get(node.text);
  if (binding && 'variable' in binding) return binding.variable;
  const value = binding || context.source.isTyped ? undefined : context.values.get(node.text)?.value;
  if (value) return value;
  return context.source.name(node.text, space, binding?.scope ?? context.outside);
}

/** A named type, perhaps with arguments. Its use is recorded as `relation`. */
export function lowerSupertype(node: SyntaxNode, relation: string, context: Context): Expr {
  const nameNode = node.type === 'generic_type' ? (node.field('name') ?? node) : node;
  const named = typeName(nameNode, Space.Type, context);
  if (named.op !== 'name' && named.op !== 'member') return named;
  const args = typeArguments(node, context);
  const isUndeclared = named.args[0] === context.outside;
  const operator = isUndeclared ? OPERATORS.get(named.name) : undefined;
  if (operator) return operator(args[0] ?? x.unknown);
  const keys = isUndeclared && SELECTORS.includes(named.name) ? node.field('type_arguments')?.children[1] : undefined;
  for (const key of keys?.descendants('string') ?? []) context.useKey(args[0], stringOf(key), key);
  if (!isUndeclared || !isCoreGlobal(named.name)) context.file.reference(relation, named, nameNode);
  if (context.source.recursions.has(nameNode)) return x.unknown;
  if (isUndeclared && named.name === 'Function') return x.unknown;
  // In JSDoc, a constructor function names a type too.
  return context.source.isTyped ? x.instance(x.apply(named, args)) : x.custom(Op.Instance, [x.apply(named, args)]);
}

function lowerMappedType(signature: SyntaxNode, clause: SyntaxNode, context: Context): Expr {
  const keys = clause.field('type');
  const subject = keys?.type === 'index_type_query' ? keys.children[0] : undefined;
  const mapped = lowerType(subject ?? keys, context);
  const inner = context.child();
  const key = clause.field('name')?.text ?? '';
  inner.types.bind(key, { variable: x.unknown });
  lowerType(clause.field('alias'), inner);
  const valueNode = signature.field('type');
  const value = lowerType(valueNode, inner);
  // A type that maps `keyof T` to something made of `T[K]` keeps the members of T. One that only tests it does not.
  const uses = valueNode?.text.split(`${subject?.text}[${key}]`).slice(1) ?? [];
  if (subject?.type !== 'generic_type' && uses.some((after) => !/^\s+extends\b/.test(after))) return mapped;
  return x.shape([x.named(Member.Index, value)]);
}

/** A function whose name has a capital is a component, where there is JSX. */
function isComponentParameter(parameter: SyntaxNode, context: Context): boolean {
  const isFirst = parameter.type === 'required_parameter' && parameter.parent?.children[0] === parameter;
  return isFirst && context.file.language === 'tsx' && /(^|\.)([A-Z]\w*|default)$/.test(context.owner);
}

/** Whether the properties of a type literal deserve symbols: it is what an alias names, or a component's props. */
function isNamed(node: SyntaxNode, context: Context): boolean {
  let outer = node.parent;
  while (outer && TYPE_LEVEL.has(outer.type)) outer = outer.parent;
  return outer?.type === 'type_alias_declaration' || (outer !== undefined && isComponentParameter(outer, context));
}

function lowerObjectType(node: SyntaxNode, context: Context): Expr {
  const first = node.children[0];
  const clause = first?.child('mapped_type_clause');
  if (first && clause) return lowerMappedType(first, clause, context);
  const hasSymbols = isNamed(node, context) && !context.file.isPrelude;
  const inner = context.child();
  const fields = node.children.flatMap((member): Expr[] => {
    const nameless = lowerNameless(member, inner);
    const nameNode = member.field('name');
    if (nameless) {
      const [name, type] = nameless;
      if (name === Member.Index) return [x.named(name, type)];
      return [x.named(name, x.declared(inner.file.declare({ scope: inner.scope, name, form: 'function', type })))];
    }
    if (!nameNode) return [];
    const name = keyOf(nameNode);
    const isMethod = member.type === 'method_signature';
    if (!isMethod && !hasSymbols) return [x.named(name, lowerType(member.field('type'), inner))];
    const site = { scope: inner.scope, name, nameNode, span: member, kind: 'method' };
    if (isMethod && isAccessor(member)) return [x.named(name, x.declared(readAccessor(member, site, inner)))];
    if (isMethod) {
      const method = defineFunction(member, inner, { ...site, traits: Trait.Abstract, flags: SymbolFlag.Abstract });
      return [x.named(name, x.declared(method))];
    }
    const symbol = inner.symbol({ ...site, kind: 'field', body: member.field('type')?.child('object_type') });
    const type = lowerType(member.field('type'), inner);
    inner.openOverload = undefined;
    return [
      x.named(name, x.declared(inner.file.declare({ scope: inner.scope, name, form: 'variable', symbol, type }))),
    ];
  });
  return x.shape(fields);
}

function lowerTuple(node: SyntaxNode, context: Context): Expr {
  const items = node.children.map((item) => {
    const isLabelled = item.type === 'required_parameter' || item.type === 'optional_parameter';
    const type = lowerType(isLabelled ? item.field('type') : item, context);
    if (item.type === 'rest_type' || item.child('rest_pattern')) return x.spread(x.element(type));
    return item.type.startsWith('optional') ? x.parameter('', type, ParameterFlag.Optional) : type;
  });
  return x.tuple(items, context.source.builtin('Array', x.union(items)));
}

/** The condition is not evaluated, so the type is either branch. */
function lowerConditional(node: SyntaxNode, context: Context): Expr {
  const inner = context.child();
  const checked = lowerType(node.field('left'), context);
  const variables: [string, Expr][] = [];
  inner.inferred = variables;
  const pattern = lowerType(node.field('right'), inner);
  for (const [name, variable] of variables) {
    const inference = x.custom(Op.Infer, [checked, pattern], variable.name);
    // One that depends on the parameters of an alias stays a variable until the alias is applied.
    context.inferences?.push(inference);
    inner.types.bind(name, { variable: x.firstKnown([inference, variable]) });
  }
  const branches = [node.field('consequence'), node.field('alternative')].map((branch, position) => {
    const type = lowerType(branch, position === 0 ? inner : context);
    // A branch that only recurses ends in one of the others.
    return branch && context.source.recursions.has(branch.field('name') ?? branch) ? x.nothing : type;
  });
  return x.inferred(x.union(branches));
}

/** The operands of a chain such as `A | B | C`, which the grammar nests to the left. */
function operandsOf(node: SyntaxNode): SyntaxNode[] {
  const operands: SyntaxNode[] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === node.type; left = left.children[0]) operands.push(...left.children.slice(1));
  if (left) operands.push(left);
  return operands.reverse();
}

function lowerUnion(node: SyntaxNode, context: Context): Expr {
  const options = operandsOf(node).map((option) => lowerType(option, context));
  // Long lists of literals, such as status codes, tell no member apart and slow every comparison.
  const isLong = options.filter(({ op }) => op === 'literal').length > MAX_LITERALS;
  return x.union(isLong ? options.map(widened) : options);
}

function lowerPredefined(name: string, context: Context): Expr {
  if (name === 'string' || name === 'number' || name === 'boolean') return context.source[name];
  return name === 'void' || name === 'never' ? x.nothing : x.unknown;
}

export function lowerType(node: SyntaxNode | undefined, context: Context): Expr {
  if (!node) return x.unknown;
  const [first, second] = node.children;
  switch (node.type) {
    case 'predefined_type':
      return lowerPredefined(node.text, context);
    case 'type_identifier':
    case 'nested_type_identifier':
    case 'generic_type':
    case 'member_expression':
      return lowerSupertype(node, 'references', context);
    case 'array_type':
      return context.source.builtin('Array', lowerType(first, context));
    case 'union_type':
      return lowerUnion(node, context);
    case 'intersection_type': {
      // What is left out is usually declared again by another part, which must then be found first.
      const isOmitting = (part: SyntaxNode) => Number(SELECTORS.includes(part.field('name')?.text ?? ''));
      const parts = operandsOf(node).sort((a, b) => isOmitting(a) - isOmitting(b));
      return x.intersection(parts.map((part) => lowerType(part, context)));
    }
    case 'literal_type':
      return lower(first, context);
    case 'object_type':
      return lowerObjectType(node, context);
    case 'function_type':
      return lowerFunction(node, context);
    case 'constructor_type':
      return x.shape([x.named(Member.Construct, lowerFunction(node, context))]);
    case 'tuple_type':
      return lowerTuple(node, context);
    case 'this_type':
      return context.self;
    case 'type_query': {
      const value = first?.type === 'call_expression' ? typeName(first, Space.Value, context) : lower(first, context);
      return x.custom(Op.TypeOnly, [value]);
    }
    case 'lookup_type': {
      const object = lowerType(first, context);
      const name = stringOf(second?.children[0]);
      context.useKey(object, name, second ?? node);
      return x.custom(Op.TypeOnly, [name ? x.member(object, name) : x.index(object, lowerType(second, context))]);
    }
    case 'conditional_type':
      return lowerConditional(node, context);
    case 'infer_type': {
      const name = first?.text ?? '';
      const variable = x.typeVariable(typeVariableId(`infer ${name}`, context), lowerType(second, context));
      context.inferred?.push([name, variable]);
      return variable;
    }
    case 'index_type_query':
      return x.custom(Op.KeyOf, [lowerType(first, context), context.source.string]);
    case 'template_literal_type':
      for (const part of node.children) lowerType(part, context);
      return context.source.string;
    case 'type_predicate':
      lowerType(node.field('type'), context);
      return context.source.boolean;
    default:
      // Annotations, parentheses, `readonly`, constraints and defaults all wrap one type.
      return node.children.map((child) => lowerType(child, context))[0] ?? x.unknown;
  }
}
