/** Classes, interfaces, enums and records: their symbols, their supertypes and their bodies. */
import {
  type DeclarationDraft,
  type Expr,
  JvmTrait,
  jvm,
  Names,
  SymbolFlag,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import { lowerConstruction } from './calls.js';
import { declareEnumMethods, declareFunctionMember, lowerRecordHeader } from './generated.js';
import { declareMember, lowerFields, lowerMethod } from './members.js';
import { Modifiers } from './modifiers.js';
import { FIELD, type Owner, type Scope } from './scope.js';
import { lowerStatement } from './statements.js';
import { lowerType, lowerTypeParameters, typeExpr, typeNameNode } from './types.js';

export const TYPE_KINDS: ReadonlyMap<string, string> = new Map([
  ['class_declaration', 'class'],
  ['record_declaration', 'class'],
  ['enum_declaration', 'enum'],
  ['interface_declaration', 'interface'],
  ['annotation_type_declaration', 'interface'],
]);
const FIELDS = new Set(['field_declaration', 'constant_declaration']);
/** Holders of members. An error node may be one, in broken source. */
const GROUPS = new Set(['enum_body_declarations', 'ERROR']);

function flatten(nodes: readonly SyntaxNode[]): readonly SyntaxNode[] {
  return nodes.flatMap((node) => (GROUPS.has(node.type) ? flatten(node.children) : [node]));
}

function declareType(node: SyntaxNode, scope: Scope, isLocal: boolean): DeclarationDraft | undefined {
  const nameNode = node.field('name');
  const kind = TYPE_KINDS.get(node.type);
  if (!nameNode || !kind) return undefined;
  const { file, owner, unit } = scope;
  const name = nameNode.text;
  const modifiers = new Modifiers(node);
  const signature = modifiers.signature(node.field('body')?.start ?? node.end);
  const symbol = file.symbol({ name, kind, node, nameNode, signature, flags: isLocal ? 0 : modifiers.flags(scope) });
  const isFinal = modifiers.has('final') || node.type === 'record_declaration' || kind === 'enum';
  const declaration = file.declare({
    ...unit.placeOfType(name, owner, isLocal),
    name,
    form: 'type',
    space: Names.Type,
    traits:
      modifiers.traits |
      (kind === 'interface' ? Trait.Interface : 0) |
      (isFinal ? JvmTrait.Final : 0) |
      (modifiers.has('@Complete') && file.isPrelude ? Trait.Complete : 0),
    symbol,
  });
  scope.bindType(name, x.declared(declaration));
  return declaration;
}

function enterClass(declaration: DeclarationDraft, superclass: Expr | undefined, scope: Scope): Scope {
  const type = x.declared(declaration);
  const self = jvm.own(type);
  const owner: Owner = {
    declaration,
    type,
    self,
    superclass: superclass ?? scope.unit.standard('Object'),
    outer: scope.owner,
    selves: [self, ...(scope.owner?.selves ?? [])],
    isExported: ((declaration.symbol?.flags ?? 0) & SymbolFlag.Exported) !== 0,
    names: new Map(),
  };
  return scope.child({ owner });
}

function implicitSupertype(node: SyntaxNode, declaration: DeclarationDraft, { unit }: Scope): Expr | undefined {
  if (node.type === 'enum_declaration') return unit.standard('Enum', [x.instance(x.declared(declaration))]);
  if (node.type === 'record_declaration') return unit.standard('Record');
  const isAnnotation = node.type === 'annotation_type_declaration';
  return isAnnotation ? unit.instance(unit.qualified('java.lang.annotation.Annotation')) : undefined;
}

function lowerTypeBody(node: SyntaxNode, declaration: DeclarationDraft, outer: Scope): void {
  const header = outer.child();
  const modifiers = new Modifiers(node);
  declaration.typeParameters = lowerTypeParameters(node, header, declaration.tag, declaration.members);
  const written = node.field('superclass')?.children[0];
  const superclass = written ? lowerType(written, header, 'inherits') : implicitSupertype(node, declaration, header);
  const listed = (list: SyntaxNode | undefined, relation: string) =>
    list?.children[0]?.children.map((type) => lowerType(type, header, relation)) ?? [];
  declaration.supertypes = [
    ...(superclass ? [superclass] : []),
    ...listed(node.field('interfaces'), 'implements'),
    ...listed(node.child('extends_interfaces'), 'inherits'),
  ];
  listed(node.field('permits'), 'references');

  const scope = enterClass(declaration, superclass, header);
  const members = flatten(node.field('body')?.children ?? []);
  const types = declareMembers(members, scope);
  if (declaration.symbol) modifiers.lowerAnnotations(scope, declaration.symbol);
  if (node.type === 'record_declaration') lowerRecordHeader(node, members, scope);
  if (node.type === 'enum_declaration') declareEnumMethods(scope);
  const firstMember = scope.file.declarations.length;
  for (const member of members) lowerMember(member, types.get(member), scope);
  if (node.type === 'interface_declaration') declareFunctionMember(firstMember, scope);
}

/** Members are in scope before the line that declares them. */
function declareMembers(members: readonly SyntaxNode[], scope: Scope): Map<SyntaxNode, DeclarationDraft> {
  const types = new Map<SyntaxNode, DeclarationDraft>();
  for (const member of members) {
    const type = TYPE_KINDS.has(member.type) ? declareType(member, scope, false) : undefined;
    if (type) types.set(member, type);
    const named = FIELDS.has(member.type)
      ? member.fields('declarator')
      : member.type === 'enum_constant'
        ? [member]
        : [];
    for (const field of named) scope.locals.bind(field.field('name')?.text ?? '', FIELD);
  }
  return types;
}

function lowerMember(node: SyntaxNode, type: DeclarationDraft | undefined, scope: Scope): void {
  if (type) {
    lowerTypeBody(node, type, scope);
    return;
  }
  switch (node.type) {
    case 'package_declaration':
    case 'import_declaration':
    case 'identifier':
    case 'modifiers':
      break;
    case 'module_declaration':
      lowerModule(node, scope);
      break;
    case 'method_declaration':
    case 'constructor_declaration':
    case 'compact_constructor_declaration':
    case 'annotation_type_element_declaration':
      lowerMethod(node, scope);
      break;
    case 'field_declaration':
    case 'constant_declaration':
      lowerFields(node, scope);
      break;
    case 'enum_constant':
      lowerEnumConstant(node, scope);
      break;
    default:
      lowerStatement(node, scope);
  }
}

export function lowerMembers(nodes: readonly SyntaxNode[], scope: Scope): void {
  const members = flatten(nodes);
  const types = declareMembers(members, scope);
  for (const member of members) lowerMember(member, types.get(member), scope);
}

export function lowerLocalType(node: SyntaxNode, scope: Scope): void {
  const declaration = declareType(node, scope, true);
  if (declaration) lowerTypeBody(node, declaration, scope);
}

/** Gives a value of the anonymous class. `label` names its symbol; an enum constant's body has none of its own. */
export function lowerAnonymousClass(body: SyntaxNode, supertype: Expr, scope: Scope, label?: string): Expr {
  const { file } = scope;
  const symbol = label ? file.symbol({ name: label, kind: 'class', node: body, signature: label, doc: '' }) : undefined;
  const declaration = file.declare({
    scope: file.localScope(),
    name: '<anonymous>',
    form: 'type',
    supertypes: [supertype],
    tag: `${scope.owner?.declaration.tag ?? ''}$`,
    symbol,
  });
  if (symbol) file.reference('implements', x.typeOf(supertype), body, symbol);
  lowerMembers(body.children, enterClass(declaration, supertype, scope));
  return x.instance(x.declared(declaration));
}

function lowerEnumConstant(node: SyntaxNode, scope: Scope): void {
  const { owner, file } = scope;
  const nameNode = node.field('name');
  if (!owner || !nameNode) return;
  const body = node.field('body');
  const modifiers = new Modifiers(node);
  const signature = modifiers.signature(body?.start ?? node.end);
  const flags = owner.isExported ? SymbolFlag.Exported : 0;
  const symbol = file.symbol({ name: nameNode.text, kind: 'enum_member', node, nameNode, signature, flags });
  declareMember(scope, { name: symbol.name, form: 'variable', traits: Trait.Static, type: owner.self, symbol });
  modifiers.lowerAnnotations(scope, symbol);
  if (node.field('arguments')) lowerConstruction(owner.type, nameNode, node, scope);
  if (body) lowerAnonymousClass(body, owner.self, scope);
}

/** The classes that a module provides or uses as services are made by the runtime. */
function lowerModule(node: SyntaxNode, scope: Scope): void {
  for (const directive of node.field('body')?.children ?? []) {
    if (directive.type !== 'provides_module_directive' && directive.type !== 'uses_module_directive') continue;
    for (const name of directive.children)
      scope.file.reference('references', typeExpr(name, scope), typeNameNode(name));
  }
}
