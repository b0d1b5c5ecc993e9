/** Classes, structs, records, interfaces, enums and delegates. */
import {
  CONSTRUCTOR,
  type DeclarationDraft,
  type Expr,
  FUNCTION_MEMBER,
  JvmTrait,
  jvm,
  Names,
  ParameterFlag,
  SymbolFlag,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import { lowerConstruction } from './calls.js';
import { lower } from './expressions.js';
import {
  declareFunction,
  declareMember,
  lowerFields,
  lowerFunction,
  lowerParameters,
  lowerProperty,
} from './members.js';
import { Modifiers } from './modifiers.js';
import { CSharpTrait, componentMembers, EXTENSION_BLOCK, namespaceScope } from './names.js';
import type { Scope } from './scope.js';
import { lastIdentifier, lowerType, lowerTypeParameters, nameOf } from './types.js';

const TYPE_KINDS = new Map([
  ['class_declaration', 'class'],
  ['record_declaration', 'class'],
  ['struct_declaration', 'struct'],
  ['interface_declaration', 'interface'],
  ['enum_declaration', 'enum'],
  ['delegate_declaration', 'type'],
]);
const GROUPS = new Set(['preproc_if', 'preproc_elif', 'preproc_else', 'ERROR']);

/** The nodes of a body, with those of every `#if` branch among them. */
export function flatten(nodes: readonly SyntaxNode[]): SyntaxNode[] {
  return nodes.flatMap((node) =>
    GROUPS.has(node.type) ? flatten(node.children.filter(({ fieldName }) => fieldName !== 'condition')) : [node],
  );
}

function declareType(node: SyntaxNode, kind: string, scope: Scope): DeclarationDraft {
  const { file, owner, context } = scope;
  const modifiers = new Modifiers(node, scope);
  const nameNode = node.field('name');
  const name = nameOf(nameNode);
  const arity = node.child('type_parameter_list')?.children.length ?? 0;
  const overload = arity > 0 ? `\`${arity}` : '';
  const symbol = modifiers.symbol({ name, kind, nameNode, body: node.field('body'), overload });
  const home = owner?.declaration.members ?? namespaceScope(context.namespace);
  const qualifier = owner?.declaration.tag ?? context.namespace;
  const isPartial = modifiers.has('partial');
  const isValueType = kind === 'struct' || kind === 'enum' || node.child('struct') !== undefined;
  const isConvertible = node.field('body')?.children.some((member) => member.child('implicit'));
  return file.declare({
    scope: home,
    name,
    form: 'type',
    space: Names.Type,
    // The parts of a partial type share their members. Other namesakes belong to different projects.
    members:
      componentMembers(file.path, name) ?? `${isPartial || owner ? '' : `${file.path}#`}${home}/${name}${overload}`,
    traits:
      (kind === 'interface' || kind === 'type' ? Trait.Interface : 0) |
      // A generator may write another part.
      (isPartial ? Trait.Open : 0) |
      (isValueType ? CSharpTrait.ValueType : 0) |
      (isConvertible ? CSharpTrait.Convertible : 0) |
      (modifiers.attributeNames.includes('Complete') && file.isPrelude ? Trait.Complete : 0) |
      (!file.isPrelude && (kind === 'struct' || modifiers.has('sealed')) ? JvmTrait.Final : 0),
    tag: qualifier ? `${qualifier}.${name}` : name,
    symbol,
  });
}

/** Only the first base of a class can be a class, and by convention an interface's name starts with `I`. */
function lowerBases(node: SyntaxNode, kind: string, scope: Scope): Expr[] {
  if (kind === 'enum') return [scope.system('Enum')];
  const bases = node.child('base_list')?.children.filter(({ type }) => type !== 'argument_list') ?? [];
  return bases.map((base, position) => {
    const written = base.type === 'primary_constructor_base_type' ? base.field('type') : base;
    const isClass = position === 0 && !/^I[A-Z]/.test(nameOf(written));
    return lowerType(written, scope, isClass || kind === 'interface' ? 'inherits' : 'implements');
  });
}

/** Gives the scope of the members, which see a class's parameters. A record's are properties. */
function lowerPrimaryConstructor(node: SyntaxNode, scope: Scope, bases: readonly Expr[]): Scope {
  const list = node.child('parameter_list');
  if (!list) return scope;
  const inside = scope.child();
  const parameters = lowerParameters(list, scope);
  const declaration = declareFunction(scope, { name: CONSTRUCTOR }, parameters, x.nothing);
  for (const [position, { node: parameter, nameNode, name, type }] of parameters.entries()) {
    inside.locals.bind(name, x.argument(declaration, position, name, type));
    if (node.type !== 'record_declaration') continue;
    const flags = scope.owner?.isExported ? SymbolFlag.Exported : 0;
    const symbol = scope.file.symbol({
      name,
      kind: 'property',
      node: parameter === list ? nameNode : parameter,
      nameNode,
      flags,
    });
    declareMember(scope, { name, form: 'variable', type, symbol });
  }
  const first = node.child('base_list')?.children[0];
  const args = first?.child('argument_list') ?? node.child('base_list')?.child('argument_list');
  if (first && args)
    lowerConstruction(bases[0] ?? x.unknown, lastIdentifier(first.field('type') ?? first), args, inside);
  return node.type === 'record_declaration' ? scope : inside;
}

function lowerTypeDeclaration(node: SyntaxNode, kind: string, outer: Scope): void {
  const declaration = declareType(node, kind, outer);
  const header = outer.child();
  declaration.typeParameters = lowerTypeParameters(node, header, declaration.tag, declaration.members);
  const self = jvm.own(x.declared(declaration));
  // A base's type arguments may name the type's own nested types, though not those that it inherits.
  const nested = flatten(node.field('body')?.children ?? []).filter(({ type }) => TYPE_KINDS.has(type));
  const bases = header.child();
  for (const name of nested.map((member) => nameOf(member.field('name')))) {
    if (name !== declaration.name) bases.types.bind(name, x.member(x.scope(declaration.members), name, Names.Type));
  }
  declaration.supertypes = lowerBases(node, kind, bases);
  const isExported = ((declaration.symbol?.flags ?? 0) & SymbolFlag.Exported) !== 0;
  const scope = header.within([self, ...outer.context.surroundings.args], { owner: { declaration, self, isExported } });
  if (kind === 'type') {
    const parameters = lowerParameters(node.field('parameters'), scope);
    const returns = lowerType(node.field('type'), scope);
    for (const name of [FUNCTION_MEMBER, 'Invoke']) declareFunction(scope, { name }, parameters, returns);
    declaration.supertypes = [scope.system('Delegate')];
    return;
  }
  const inside = lowerPrimaryConstructor(node, scope, declaration.supertypes);
  const members = flatten(node.field('body')?.children ?? []);
  // A member hides the parameter that it is named after, except in initializers.
  const bodies = inside === scope ? scope : withoutHidden(inside, members);
  for (const member of members) lowerMember(member, TYPE_KINDS.has(member.type) ? scope : bodies, inside);
}

function withoutHidden(inside: Scope, members: readonly SyntaxNode[]): Scope {
  const scope = inside.child();
  for (const member of members) {
    for (const named of member.child('variable_declaration')?.childrenOfType('variable_declarator') ?? [member]) {
      const name = nameOf(named.field('name'));
      if (inside.locals.get(name)) scope.locals.bind(name, scope.member(scope.owner?.self ?? x.unknown, name));
    }
  }
  return scope;
}

function lowerEnumMember(node: SyntaxNode, scope: Scope): void {
  const nameNode = node.field('name');
  const name = nameOf(nameNode);
  const flags = scope.owner?.isExported ? SymbolFlag.Exported : 0;
  const symbol = new Modifiers(node, scope).symbol({ name, kind: 'enum_member', nameNode, flags });
  declareMember(scope, { name, form: 'variable', traits: Trait.Static, type: scope.owner?.self ?? x.unknown, symbol });
  lower(node.field('value'), scope);
}

/** Its members belong to the static class around it. A block of static members need not name its receiver. */
function lowerExtensionBlock(node: SyntaxNode, outer: Scope): void {
  const header = outer.child();
  const owner = outer.owner?.declaration;
  const list = node.child('parameter_list');
  const typeParameters = lowerTypeParameters(node, header, `${owner?.tag}`, `${owner?.members}${list?.text}`);
  const [written] = lowerParameters(list, header);
  if (!written) return;
  const type = written.node.field('type') ? written.type : lowerType(written.nameNode, header);
  const receiver = { ...written, type, flags: ParameterFlag.Receiver };
  if (written.node.field('type')) header.locals.bind(receiver.name, type);
  const scope = header.child({ block: { receiver, typeParameters } });
  for (const member of flatten(node.field('body')?.children ?? [])) lowerMember(member, scope, scope);
}

/** `initializers` is `scope` with all the primary constructor's parameters. */
export function lowerMember(node: SyntaxNode, scope: Scope, initializers: Scope): void {
  const kind = TYPE_KINDS.get(node.type);
  if (kind) {
    if (node.field('name')?.text === EXTENSION_BLOCK) lowerExtensionBlock(node, scope);
    else lowerTypeDeclaration(node, kind, scope);
    return;
  }
  switch (node.type) {
    case 'method_declaration':
    case 'constructor_declaration':
    case 'destructor_declaration':
    case 'operator_declaration':
    case 'conversion_operator_declaration':
      lowerFunction(node, scope);
      break;
    case 'field_declaration':
    case 'event_field_declaration':
      lowerFields(node, scope, initializers);
      break;
    case 'property_declaration':
    case 'event_declaration':
    case 'indexer_declaration':
      lowerProperty(node, scope, initializers);
      break;
    case 'enum_member_declaration':
      lowerEnumMember(node, scope);
  }
}
