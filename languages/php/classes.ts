/** Classes, interfaces, traits and enums. */
import { type Expr, ParameterFlag, Space, SymbolFlag, type SyntaxNode, Trait, x } from 'spangraph/language';
import type { Context, Owner } from './context.js';
import { lower } from './expressions.js';
import { declareProperty, defineSymbol, walkFunction } from './functions.js';
import { NameSpace } from './names.js';
import { DocComment, readType } from './phpdoc.js';
import { isName, lowerType, referToClass, refined } from './types.js';

const KINDS: Readonly<Record<string, string>> = {
  interface_declaration: 'interface',
  trait_declaration: 'trait',
  enum_declaration: 'enum',
};
const MAGIC_LOOKUPS = new Set(['__call', '__callStatic', '__get']);
const ANY_ARGUMENTS = [
  x.parameter('', x.unknown, ParameterFlag.Rest),
  x.parameter('', x.unknown, ParameterFlag.NamedRest),
];

/** Traits come first, as their methods hide the parent's. */
function supertypesOf(context: Context, node: SyntaxNode, doc: DocComment): Expr[] {
  const documented = doc.typed('extends', 'implements', 'use', 'template-extends', 'template-implements');
  const listed = (clause: SyntaxNode | undefined, relation: string) =>
    (clause?.children.filter(isName) ?? []).map((name) => {
      const type = referToClass(context, name, relation);
      return documented.find((tag) => tag.type.args[0]?.args[0] === type)?.type ?? x.instance(type);
    });
  return [
    ...(node.field('body')?.childrenOfType('use_declaration') ?? []).flatMap((use) => listed(use, 'inherits')),
    ...listed(node.child('base_clause'), 'inherits'),
    ...listed(node.child('class_interface_clause'), 'implements'),
  ];
}

/** `@property` and `@method` describe what magic methods answer to. */
function declareDocumentedMembers(context: Context, { declaration, self }: Owner, doc: DocComment): void {
  for (const { variable, type } of doc.typed('property', 'property-read')) declareProperty(context, variable, type);
  for (const text of doc.texts('method')) {
    const { type, rest } = readType(context, text.replace(/^static\s+(?!\w+\()/, ''));
    const name = /^(\w+)\(/.exec(rest)?.[1];
    const signature = x.signature(ANY_ARGUMENTS, type);
    if (name) context.file.declare({ scope: declaration.members, name, form: 'function', type: signature });
  }
  if (declaration.symbol?.kind !== 'enum') return;
  for (const name of ['from', 'tryFrom']) {
    context.file.declare({
      scope: declaration.members,
      name,
      form: 'function',
      type: x.signature(ANY_ARGUMENTS, self),
    });
  }
}

/** `const A = 1, B = 2;`, in a class or in a namespace. */
export function walkConstants(context: Context, node: SyntaxNode, scope: string): void {
  for (const { children } of node.childrenOfType('const_element')) {
    const [name, value] = children;
    if (!name) continue;
    const symbol = defineSymbol(context, node, name, 'constant');
    const type = lower(context, value);
    context.file.declare({ scope, name: name.text, form: 'variable', space: NameSpace.Constant, type, symbol });
  }
}

function walkProperties(context: Context, node: SyntaxNode): void {
  const type = refined(lowerType(context, node.field('type')), new DocComment(context, node).typed('var')[0]?.type);
  for (const element of node.childrenOfType('property_element')) {
    const name = element.field('name');
    const value = x.inferred(lower(context, element.field('default_value')));
    if (name)
      declareProperty(
        context,
        name.text,
        type === x.unknown ? value : type,
        defineSymbol(context, node, name, 'field'),
      );
  }
  lower(context, node.child('property_hook_list'));
}

/** `use T { a as b; }` adds a name, and `T::a insteadof U` settles one. */
function walkTraitRules(context: Context, { declaration, self }: Owner, node: SyntaxNode): void {
  for (const { type, children } of node.child('use_list')?.children ?? []) {
    const [source] = children;
    const [trait, method] = source?.type === 'name' ? [node.children[0], source] : (source?.children ?? []);
    const name = type === 'use_as_clause' ? children.slice(1).find(isName) : method;
    if (!method || !name) continue;
    const target = x.member(trait ? x.instance(context.className(trait.text)) : x.super(self), method.text);
    context.file.declare({
      scope: declaration.members,
      name: name.text,
      form: 'alias',
      space: Space.Value,
      type: target,
    });
  }
}

function walkMember(context: Context, owner: Owner, node: SyntaxNode): void {
  const { members } = owner.declaration;
  const name = node.field('name');
  if (node.type === 'const_declaration') walkConstants(context, node, members);
  else if (node.type === 'property_declaration') walkProperties(context, node);
  else if (node.type === 'use_declaration') walkTraitRules(context, owner, node);
  else if (node.type === 'enum_case' && name) {
    const symbol = defineSymbol(context, node, name, 'enum_member');
    const type = x.instance(owner.type);
    context.file.declare({
      scope: members,
      name: name.text,
      form: 'variable',
      space: NameSpace.Constant,
      type,
      symbol,
    });
  } else if (node.type === 'method_declaration') {
    if (name && MAGIC_LOOKUPS.has(name.text)) owner.declaration.traits |= Trait.Open;
    walkFunction(context, node);
  } else if (node.type === 'ERROR') for (const child of node.children) walkMember(context, owner, child);
}

/** Walks a named or an anonymous class, and gives the class. */
export function walkClass(context: Context, node: SyntaxNode): Expr {
  const { file } = context;
  const nameNode = node.field('name');
  const kind = KINDS[node.type] ?? 'class';
  const symbol = nameNode
    ? defineSymbol(context, node, nameNode, kind)
    : file.symbol({ name: 'class@anonymous', kind, node, body: node.field('body') });
  if (node.child('abstract_modifier') || kind === 'interface') symbol.flags |= SymbolFlag.Abstract;
  const declaration = file.declare({
    scope: nameNode ? context.names.scope : file.localScope(),
    name: symbol.name,
    form: 'type',
    space: NameSpace.Class,
    traits: kind === 'interface' ? Trait.Interface : kind === 'enum' ? Trait.Open : 0,
    symbol,
  });
  const type = x.declared(declaration);
  const base = node.child('base_clause')?.children[0];
  // A trait's `$this` is also of whichever class uses it.
  const self = kind === 'trait' ? x.intersection([x.self(type), x.unknown]) : x.self(type);
  const parent = base ? context.className(base.text) : x.unknown;
  const owner = { declaration, type, self, parent, typedProperties: new Set<string>() };
  const body = context.inside(owner);
  const doc = new DocComment(body, node);
  declaration.typeParameters = doc.declareTemplates(symbol.name);
  declaration.supertypes = supertypesOf(body, node, doc);

  // Properties go first, so that methods know which of them have a type.
  const members = node.field('body')?.children ?? [];
  for (const member of members) if (member.type !== 'method_declaration') walkMember(body, owner, member);
  for (const member of members) if (member.type === 'method_declaration') walkMember(body, owner, member);
  declareDocumentedMembers(body, owner, doc);
  return type;
}
