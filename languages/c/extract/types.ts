/** Lowers types, declarators and qualified names. A type is written as a value that has it. */

import { type Expr, ParameterFlag, Space, type SyntaxNode, x } from 'spangraph/language';
import { cached } from 'spangraph/plugin';
import { Binding, GLOBAL_SCOPE, POINTER } from '../model.js';
import { declareRecord } from './declarations.js';
import { lower } from './expressions.js';
import type { Scope } from './unit.js';

const primitives = new Map<string, Expr>();

export function primitive(name: string): Expr {
  return cached(primitives, name, () => x.custom('primitive', [], name));
}

export const INT = primitive('int');
export const BOOL = primitive('bool');
const C_STRING = x.custom('pointer', [primitive('char')]);
const GLOBAL = x.scope(GLOBAL_SCOPE);

export function stringLiteral(text: string): Expr {
  return x.literal(text, C_STRING);
}

export function pointerTo(type: Expr, { unit }: Scope): Expr {
  return type === x.unknown ? type : cached(unit.pointers, type, () => x.custom('pointer', [type]));
}

export function isConstant(declaration: SyntaxNode): boolean {
  return declaration.children.some(({ type, text }) => type === 'type_qualifier' && text.startsWith('const'));
}

/** The node of the last name in a qualified or templated one. */
export function lastName(node: SyntaxNode): SyntaxNode {
  const inner = node.type === 'dependent_name' ? node.children[0] : node.field('name');
  return inner ? lastName(inner) : node;
}

export function spellingOf(name: SyntaxNode): string {
  if (name.type === 'operator_cast') return `operator ${name.field('type')?.text ?? ''}`;
  if (name.type !== 'operator_name' && name.type !== 'destructor_name') return name.text;
  return name.text.replace(/\s+/g, '').replace(/^operator(?=\w)/, 'operator ');
}

export function templateArguments(node: SyntaxNode, scope: Scope): Expr[] {
  return (node.field('arguments')?.children ?? []).map((argument) => {
    if (argument.type === 'type_descriptor') return lowerType(argument, scope);
    const value = argument.type === 'parameter_pack_expansion' ? x.unknown : lower(argument, scope);
    return value.op === 'literal' ? value : x.unknown;
  });
}

/** What the part before a `::` names. */
export function lowerQualifier(node: SyntaxNode, scope: Scope, owner?: Expr): Expr {
  const named = lowerName(node, Space.Type, scope, owner);
  return named.op === 'name' ? x.custom('qualifier', [named], named.name) : named;
}

/** What a name refers to, as a member of `owner` if there is one. It records only the names inside it. */
export function lowerName(node: SyntaxNode, space: number, scope: Scope, owner?: Expr): Expr {
  switch (node.type) {
    case 'qualified_identifier': {
      const [qualifier, name] = [node.field('scope'), node.field('name')];
      const place = qualifier ? lowerQualifier(qualifier, scope, owner) : GLOBAL;
      return name ? lowerName(name, space, scope, place) : x.unknown;
    }
    case 'nested_namespace_specifier':
      return (
        node.children.reduce<Expr | undefined>((outer, part) => lowerQualifier(part, scope, outer), owner) ?? GLOBAL
      );
    case 'template_type':
    case 'template_function':
    case 'template_method':
      return x.apply(lowerName(node.field('name') ?? node, space, scope, owner), templateArguments(node, scope));
    case 'dependent_name':
    case 'dependent_type':
      return node.children[0] ? lowerName(node.children[0], space, scope, owner) : x.unknown;
    case 'decltype':
      return x.typeOf(lowerType(node, scope));
  }
  const name = spellingOf(node);
  if (owner) return x.member(owner, name, space);
  const local = scope.locals.get(name);
  if (local?.isType) return x.typeOf(local.value);
  return scope.unit.name(name, space, scope, node.start);
}

/** Records the use of a named type, and gives the type itself rather than a value of it. */
export function referToType(node: SyntaxNode, scope: Scope, relation = 'references'): Expr {
  const name = lastName(node);
  // The grammar takes any name in template arguments for a type, so there it may be a constant.
  const isArgument = node.parent?.parent?.type === 'template_argument_list';
  const type = lowerName(node, isArgument ? Space.Type | Space.Value : Space.Type, scope);
  const isLocal = type.op === 'typeOf' || (isArgument && scope.locals.get(name.text));
  if (!isLocal) scope.unit.file.reference(relation, type, name);
  return type;
}

export function instanceOf(type: Expr, { unit }: Scope): Expr {
  return type.op === 'typeOf' ? (type.args[0] as Expr) : cached(unit.instances, type, () => x.instance(type));
}

export function lowerType(node: SyntaxNode | undefined, scope: Scope): Expr {
  switch (node?.type) {
    case undefined:
    case 'placeholder_type_specifier':
      return x.unknown;
    case 'primitive_type':
      return primitive(node.text);
    case 'sized_type_specifier':
      return primitive(node.text.replace(/\s+/g, ' ').replace(/ int$/, ''));
    case 'type_descriptor':
      return readDeclarator(node.field('declarator'), lowerType(node.field('type'), scope), scope).type;
    case 'struct_specifier':
    case 'class_specifier':
    case 'union_specifier':
    case 'enum_specifier':
      return node.field('body') ? declareRecord(node, scope) : lowerType(node.field('name'), scope);
    case 'decltype':
      return node.children[0] ? lower(node.children[0], scope) : x.unknown;
    case 'macro_type_specifier':
      return x.unknown;
    default:
      return instanceOf(referToType(node as SyntaxNode, scope), scope);
  }
}

export interface Parameter {
  readonly name: string;
  readonly type: Expr;
  readonly flags: number;
  readonly isConst: boolean;
  readonly node: SyntaxNode;
  readonly nameNode: SyntaxNode | undefined;
}

export interface Declarator {
  /** For a function, what it returns. */
  readonly type: Expr;
  readonly name: SyntaxNode | undefined;
  /** The declarator with the parameters, if the name is a function's rather than a pointer's. */
  readonly function: SyntaxNode | undefined;
  readonly reference: '' | '&' | '&&';
}

const NAMES = /identifier$|_name$|^template_(?:function|method|type)$|^operator_cast$|^primitive_type$|^structured_/;
const isNameType = new Map<string, boolean>();

function innerDeclarator(node: SyntaxNode): SyntaxNode | undefined {
  const isWrapper = /^(?:abstract_)?(?:reference|parenthesized|variadic|attributed)_declarator$/.test(node.type);
  return isWrapper ? node.children.find(({ type }) => !/^(?:attribute|ms_)/.test(type)) : undefined;
}

/** Unwraps a declarator from the outside in, which builds its type from the inside out. */
export function readDeclarator(outermost: SyntaxNode | undefined, base: Expr, scope: Scope): Declarator {
  let type = base;
  let reference: Declarator['reference'] = '';
  let pending: SyntaxNode | undefined;
  let node = outermost;
  while (node && !cached(isNameType, node.type, () => NAMES.test(node?.type ?? ''))) {
    const form = node.type;
    if (form.endsWith('function_declarator')) pending = node;
    else if (form.endsWith('reference_declarator')) reference = node.child('&&') ? '&&' : '&';
    else if (/(?:pointer|pointer_type|array)_declarator$/.test(form)) {
      const size = node.field('size');
      if (size) lower(size, scope);
      type = pending ? signatureOf(readParameters(pending, scope), type) : pointerTo(type, scope);
      pending = undefined;
    }
    node = node.field('declarator') ?? innerDeclarator(node);
  }
  if (pending && !node)
    return { type: signatureOf(readParameters(pending, scope), type), name: node, function: node, reference };
  const cast = node && node.type !== 'identifier' ? lastName(node) : undefined;
  if (cast?.type !== 'operator_cast') return { type, name: node, function: pending, reference };
  return { type: lowerType(cast.field('type'), scope), name: node, function: cast.field('declarator'), reference };
}

/** The type of something declared with a function's declarator, but that is no function: a typedef or a parameter. */
export function decayed(declarator: Declarator, scope: Scope): Expr {
  return declarator.function
    ? signatureOf(readParameters(declarator.function, scope), declarator.type)
    : declarator.type;
}

export function signatureOf(parameters: readonly Parameter[], returns: Expr, typeParameters?: readonly Expr[]): Expr {
  const lowered = parameters.map(({ name, type, flags }) => x.parameter(name, type, flags));
  return x.signature(lowered, returns, typeParameters);
}

function readParameter(node: SyntaxNode, scope: Scope): Parameter {
  const declarator = readDeclarator(node.field('declarator'), lowerType(node.field('type'), scope), scope);
  const isConst = isConstant(node);
  const fallback = node.field('default_value');
  if (fallback) lower(fallback, scope);
  let flags = fallback ? ParameterFlag.Optional : 0;
  if (node.type.startsWith('variadic')) flags |= ParameterFlag.Rest;
  if (declarator.reference === '&&') flags |= Binding.Rvalue;
  else if (declarator.reference) flags |= isConst ? Binding.ConstLvalue : Binding.MutableLvalue;
  // An old-style definition lists bare names.
  const nameNode = node.type === 'identifier' ? node : declarator.name;
  return { name: nameNode?.text ?? '', type: decayed(declarator, scope), flags, isConst, node, nameNode };
}

export function readParameters(declarator: SyntaxNode, scope: Scope): Parameter[] {
  const list = declarator.field('parameters');
  if (!list) return [];
  const parameters = list.children.filter(({ type }) => type !== 'ERROR').map((node) => readParameter(node, scope));
  if (parameters.length === 1 && parameters[0]?.type === primitive('void')) return [];
  if (!list.child('...')) return parameters;
  const rest = { name: '...', type: x.unknown, flags: ParameterFlag.Rest, isConst: false };
  return [...parameters, { ...rest, node: list.child('...') as SyntaxNode, nameNode: undefined }];
}

/** The parameter types as written, without names, defaults or qualifiers: `(const Url&,int)`. */
export function spellParameters(parameters: readonly Parameter[]): string {
  const spelled = parameters.map(({ node, nameNode }) => {
    const { text } = node.tree;
    const end = node.child('=')?.start ?? node.end;
    const written = text.slice(node.start, nameNode?.start ?? end) + text.slice(nameNode?.end ?? end, end);
    const type = written
      .replace(/\/\*.*?\*\/|\w*::|\b(?:struct|class|enum|typename)\b/g, '')
      .replace(/\s+(?!\w)|(?<!\w)\s+/g, '')
      .replace(/\s+/g, ' ');
    // A by-value parameter's `const` is no part of the function's type.
    return /[*&[]/.test(type) ? type.replace(/\*const$/, POINTER) : type.replace(/^const | const$/, '');
  });
  return `(${spelled.join(',')})`;
}
