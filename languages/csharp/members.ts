/** Methods, constructors, operators, properties and fields. */
import {
  CONSTRUCTOR,
  type DeclarationDraft,
  type DeclarationOptions,
  type Expr,
  JvmTrait,
  jvm,
  ParameterFlag,
  SymbolFlag,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import { lowerConstruction } from './calls.js';
import { initializerOf, lower } from './expressions.js';
import { lowerAttributes, Modifiers } from './modifiers.js';
import { CSharpTrait, INDEXER, namespaceScope } from './names.js';
import type { ExtensionBlock, Scope } from './scope.js';
import { lowerStatement } from './statements.js';
import { lowerType, lowerTypeParameters, nameOf } from './types.js';

const TEST_ATTRIBUTE = /^(\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|TestMethod|DataTestMethod)(Attribute)?$/;

type Member = Omit<DeclarationOptions, 'scope'> & { readonly scope?: string | undefined };

export interface Parameter {
  /** The list itself for a `params` parameter, which the grammar gives no node. */
  readonly node: SyntaxNode;
  readonly nameNode: SyntaxNode;
  readonly name: string;
  readonly type: Expr;
  readonly flags: number;
}

/** A member's tag is its overload priority, or in the prelude the name of its type. */
export function declareMember({ file, owner }: Scope, member: Member): DeclarationDraft {
  const tag = file.isPrelude ? (owner?.declaration.tag ?? '') : (member.tag ?? '');
  return file.declare({ ...member, scope: member.scope ?? owner?.declaration.members ?? file.path, tag });
}

function parameterNodes(list: SyntaxNode | undefined): SyntaxNode[] {
  const nodes = list?.childrenOfType('parameter') ?? [];
  return list?.field('name') ? [...nodes, list] : nodes;
}

export function lowerParameters(list: SyntaxNode | undefined, scope: Scope): Parameter[] {
  return parameterNodes(list).map((node) => {
    const nameNode = node.field('name') ?? node;
    const type = lowerType(node.field('type'), scope);
    const fallback = initializerOf(node);
    lower(fallback, scope, type);
    for (const attributes of node.childrenOfType('attribute_list')) lowerAttributes(attributes, scope);
    const isReceiver = node.childrenOfType('modifier').some(({ text }) => text === 'this');
    const flags =
      node === list ? ParameterFlag.Rest : isReceiver ? ParameterFlag.Receiver : fallback ? ParameterFlag.Optional : 0;
    return { node, nameNode, name: nameOf(nameNode), type, flags };
  });
}

/** A `params` method also takes the collection itself, and then competes as a method of fixed arity. */
export function declareFunction(
  scope: Scope,
  member: Omit<Member, 'form'>,
  parameters: readonly Parameter[],
  returns: Expr,
  typeParameters: readonly Expr[] = [],
): DeclarationDraft {
  const declare = (list: readonly Expr[]) =>
    declareMember(scope, { ...member, form: 'function', type: x.signature(list, returns, typeParameters) });
  const fixed = parameters.map(({ name, type, flags }) => x.parameter(name, type, flags & ~ParameterFlag.Rest));
  const declaration = declare(fixed);
  const last = parameters.at(-1);
  if (last?.flags === ParameterFlag.Rest)
    declare(fixed.with(-1, x.parameter(last.name, x.element(last.type), last.flags)));
  return declaration;
}

/** An extension is found through its namespace. A member of an extension block takes the block's receiver. */
function declareExtension(
  scope: Scope,
  member: Omit<Member, 'form'>,
  parameters: readonly Parameter[],
  returns: Expr,
  typeParameters: readonly Expr[],
): DeclarationDraft {
  const { block, namespace } = scope.context;
  const isOnType = block && (member.traits ?? 0) & Trait.Static;
  const traits = (member.traits ?? 0) | JvmTrait.Extension | (isOnType ? CSharpTrait.ExtendsType : 0);
  const all = block ? [block.receiver, ...parameters] : parameters;
  return declareFunction(scope, { ...member, scope: namespaceScope(namespace), traits }, all, returns, typeParameters);
}

function overloadText(node: SyntaxNode, block?: ExtensionBlock): string {
  const arity = node.child('type_parameter_list')?.children.length;
  const nodes = [...(block ? [block.receiver.node] : []), ...parameterNodes(node.field('parameters'))];
  const types = nodes.map((parameter) => parameter.field('type')?.text ?? '');
  return `${arity ? `\`${arity}` : ''}(${types.join(',').replace(/\s|\?|\b\w+\./g, '')})`;
}

function functionName(node: SyntaxNode): string {
  if (node.type === 'operator_declaration') return `operator ${node.field('operator')?.text}`;
  if (node.type === 'conversion_operator_declaration') return `operator ${node.field('type')?.text}`;
  return (node.type === 'destructor_declaration' ? '~' : '') + nameOf(node.field('name'));
}

function lowerBody(body: SyntaxNode | undefined, scope: Scope): void {
  if (body?.type === 'arrow_expression_clause') lower(body.children[0], scope, scope.context.returns?.expected);
  else lowerStatement(body, scope);
}

function bindParameters(parameters: readonly Parameter[], declaration: DeclarationDraft, scope: Scope): void {
  const offset = parameters[0]?.flags === ParameterFlag.Receiver ? 1 : 0;
  for (const [position, { name, type }] of parameters.entries()) {
    scope.locals.bind(name, position < offset ? type : x.argument(declaration, position - offset, name, type));
  }
}

/** `home` is the scope key of a local function. */
export function lowerFunction(node: SyntaxNode, outer: Scope, home?: string): void {
  const { owner, context } = outer;
  const modifiers = new Modifiers(node, outer);
  const name = functionName(node);
  const body = node.field('body');
  const initializer = node.child('constructor_initializer');
  const isConstructor = node.type === 'constructor_declaration';
  const isExplicit = node.child('explicit_interface_specifier') !== undefined;
  const isAbstract = !body && !modifiers.has('extern', 'partial');
  const isTest = modifiers.attributeNames.some((attribute) => TEST_ATTRIBUTE.test(attribute));
  // The runtime, or an operator's sign, is what calls these.
  const isEntry = isConstructor ? modifiers.has('static') : name === 'Main' || /^(~|operator )/.test(name);
  const block = home ? undefined : context.block;
  const overload = overloadText(node, block);
  const symbol = modifiers.symbol({
    name,
    kind: isConstructor ? 'constructor' : isTest ? 'test' : home ? 'function' : 'method',
    nameNode: node.field('name') ?? node.child('operator'),
    body: initializer ?? body,
    overload,
    flags:
      (isAbstract ? SymbolFlag.Abstract : 0) |
      (isEntry ? SymbolFlag.Entry : 0) |
      (isExplicit ? SymbolFlag.Override : 0),
  });

  const header = outer.child();
  const key = `${home ?? owner?.declaration.members}.${name}${overload}`;
  const own = lowerTypeParameters(node, header, `${owner?.declaration.tag}.${name}`, key);
  const typeParameters = [...(block?.typeParameters ?? []), ...own];
  const returns = isConstructor ? x.nothing : lowerType(node.field('returns') ?? node.field('type'), header);
  const parameters = lowerParameters(node.field('parameters'), header);
  const takesIn = parameters.some(({ node }) => node.childrenOfType('modifier').some(({ text }) => text === 'in'));
  const traits =
    (isExplicit ? CSharpTrait.Explicit : modifiers.traits) |
    (isAbstract ? Trait.Abstract : 0) |
    (takesIn ? CSharpTrait.TakesIn : 0);
  const member = {
    scope: home,
    name: isConstructor && !isEntry ? CONSTRUCTOR : name,
    traits,
    symbol,
    tag: modifiers.priority,
  };
  // A static constructor keeps out of the way of the type's own name.
  if (isConstructor && isEntry) member.name = '<static>';
  // The class of an extension block has each instance method as a static one, with the receiver first.
  const takesReceiver = block && !(traits & Trait.Static);
  const inClass = takesReceiver ? [block.receiver, ...parameters] : parameters;
  const classMember = takesReceiver ? { ...member, traits: traits | Trait.Static } : member;
  const declaration = declareFunction(outer, classMember, inClass, returns, typeParameters);
  if (block || parameters[0]?.flags === ParameterFlag.Receiver)
    declareExtension(outer, member, parameters, returns, typeParameters);

  const scope = header.child({
    returns: { expected: modifiers.has('async') ? x.await(returns) : returns, values: [] },
  });
  bindParameters(inClass, declaration, scope);
  if (initializer) {
    const made = initializer.child('this') ? owner?.self : owner?.declaration.supertypes[0];
    lowerConstruction(made ?? x.unknown, initializer, initializer.child('argument_list'), scope);
  }
  lowerBody(body, scope);
}

export function lowerProperty(node: SyntaxNode, outer: Scope, initializers: Scope): void {
  const modifiers = new Modifiers(node, outer);
  const isIndexer = node.type === 'indexer_declaration';
  const nameNode = node.field('name') ?? node.child('this');
  const name = isIndexer ? INDEXER : nameOf(nameNode);
  const [accessors, value] = [node.field('accessors'), node.field('value')];
  const isExplicit = node.child('explicit_interface_specifier') !== undefined;
  const flags = isExplicit ? SymbolFlag.Override : 0;
  const overload = isIndexer ? overloadText(node) : '';
  const symbol = modifiers.symbol({ name, kind: 'property', nameNode, body: accessors ?? value, overload, flags });
  const type = lowerType(node.field('type'), outer);
  const member = { name, traits: isExplicit ? CSharpTrait.Explicit : modifiers.traits, symbol };
  const scope = outer.child({ returns: { expected: type, values: [] } });
  if (isIndexer) {
    const parameters = lowerParameters(node.field('parameters'), outer);
    bindParameters(parameters, declareFunction(outer, member, parameters, type), scope);
  } else if (outer.context.block) {
    const getter = { ...member, traits: member.traits | CSharpTrait.Property };
    declareExtension(outer, getter, [], type, outer.context.block.typeParameters);
  } else {
    declareMember(outer, { ...member, form: 'variable', type });
  }
  if (value?.type === 'arrow_expression_clause') lowerBody(value, scope);
  else lower(value, initializers.child(), type);
  for (const accessor of accessors?.children ?? []) {
    const inside = scope.child();
    if (!accessor.child('get')) inside.locals.bind('value', type);
    lowerBody(accessor.field('body'), inside);
  }
}

export function lowerFields(node: SyntaxNode, scope: Scope, initializers: Scope): void {
  const modifiers = new Modifiers(node, scope);
  const variables = node.child('variable_declaration');
  const written = lowerType(variables?.field('type'), scope);
  const declarators = variables?.childrenOfType('variable_declarator') ?? [];
  const isConstant = modifiers.has('const');
  for (const [position, declarator] of declarators.entries()) {
    const nameNode = declarator.field('name');
    const name = nameOf(nameNode);
    const initializer = initializerOf(declarator);
    const options = {
      name,
      kind: isConstant ? 'constant' : 'field',
      nameNode,
      body: isConstant ? undefined : initializer,
    };
    const symbol = modifiers.symbol(options, position === 0 ? node : declarator);
    if (position < declarators.length - 1) symbol.end = declarator.end;
    const value = lower(initializer, initializers.child(), written);
    const isFixed = isConstant || (modifiers.has('readonly') && value.op === 'literal');
    const type = isFixed ? jvm.constant(written, value) : written;
    const field = declareMember(scope, { name, form: 'variable', traits: modifiers.traits, type, symbol });
    if (!isFixed) scope.file.holds(field, value);
  }
}
