/** Classes, interfaces, objects and type aliases. */
import {
  type DeclarationDraft,
  type Expr,
  FUNCTION_MEMBER,
  JvmTrait,
  jvm,
  Names,
  SymbolFlag,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import { lowerConstruction } from './calls.js';
import { lower } from './expressions.js';
import { declareMember, lowerConstructor, lowerFunction, lowerPrimaryConstructor, lowerProperty } from './members.js';
import { Modifiers } from './modifiers.js';
import { COMPANION, kotlin } from './names.js';
import type { Owner, Scope } from './scope.js';
import { lowerStatement } from './statements.js';
import { isTypeNode, nameOf, symbolWithDoc } from './syntax.js';
import { declaredType, erasedText, lowerType, lowerTypeParameters, typeExpr } from './types.js';

export const TYPE_DECLARATIONS = new Set(['class_declaration', 'object_declaration', 'companion_object', 'type_alias']);
const SKIPPED = new Set(['package_header', 'import_list', 'file_annotation', 'shebang_line', 'getter', 'setter']);

function bodyOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.child('class_body') ?? node.child('enum_class_body');
}

function kindOf(node: SyntaxNode): string {
  if (node.type === 'type_alias') return 'type';
  return node.child('interface') ? 'interface' : node.child('enum') ? 'enum' : 'class';
}

function declareType(node: SyntaxNode, scope: Scope, isLocal: boolean): DeclarationDraft {
  const { file, unit, owner } = scope;
  const nameNode = node.child('type_identifier');
  const name = nameOf(nameNode) || 'Companion';
  const modifiers = new Modifiers(node);
  const kind = kindOf(node);
  const signature = modifiers.signature(scope, bodyOf(node)?.start);
  const flags = isLocal ? 0 : modifiers.flags(scope);
  const isObject = node.type === 'object_declaration' || node.type === 'companion_object';
  const isFinal = kind !== 'interface' && !modifiers.has('open', 'abstract', 'sealed');
  const declaration = file.declare({
    ...unit.placeOfType(name, owner, isLocal),
    name,
    form: kind === 'type' ? 'typeAlias' : 'type',
    space: Names.Type,
    traits:
      modifiers.traits |
      (kind === 'interface' ? Trait.Interface : 0) |
      (modifiers.annotationNames.includes('Serializable') ? Trait.Open : 0) |
      (isFinal ? JvmTrait.Final : 0) |
      (isObject ? JvmTrait.Singleton : 0),
    symbol: symbolWithDoc(file, node, { name, kind, nameNode, signature, flags }),
  });
  const type = x.declared(declaration);
  scope.bindType(name, type);
  if (isLocal) scope.locals.bind(`${name}()`, type);
  if (node.type === 'companion_object')
    file.declare({ scope: declaration.scope, name: COMPANION, form: 'alias', type });
  return declaration;
}

function enterClass(declaration: DeclarationDraft, node: SyntaxNode, outer: Scope, seesOuter: boolean): Scope {
  const type = x.declared(declaration);
  const self = jvm.own(type);
  const outerStatics = outer.owner?.statics ?? [];
  const owner: Owner = {
    declaration,
    self,
    outer: outer.owner,
    names: new Map(),
    isExported: ((declaration.symbol?.flags ?? 0) & SymbolFlag.Exported) !== 0,
    isCompanion: node.type === 'companion_object',
    statics: [declaration.traits & JvmTrait.Singleton ? self : type, ...outerStatics],
  };
  const receivers = kotlin.list([self, type, ...(seesOuter ? outer.context.receivers.args : outerStatics)]);
  const scope = outer.child({ owner, receivers });
  scope.locals.bind(`this@${declaration.name}`, self);
  return scope;
}

/** The superclass goes first, wherever it is written, so that its members are found before an interface's. */
function lowerSupertypes(node: SyntaxNode, declaration: DeclarationDraft, header: Scope, inside: Scope): void {
  const supertypes: Expr[] = [];
  const relation = declaration.traits & Trait.Interface ? 'inherits' : 'implements';
  for (const specifier of node.childrenOfType('delegation_specifier')) {
    const first = specifier.children[0];
    const written = first && (isTypeNode(first) ? first : first.children.find(isTypeNode));
    if (!first || !written) continue;
    if (first.type !== 'constructor_invocation') {
      supertypes.push(lowerType(written, header, relation));
      if (first.type === 'explicit_delegation') lower(first.children.at(-1), inside);
      continue;
    }
    const type = typeExpr(written, header, 'inherits');
    supertypes.unshift(x.instance(type));
    lowerConstruction(type, written, first, inside);
  }
  if (node.child('enum')) supertypes.unshift(header.unit.standard('Enum', [x.instance(x.declared(declaration))]));
  declaration.supertypes = supertypes;
}

function declareGenerated(node: SyntaxNode, { declaration, self }: Owner, firstMember: number, scope: Scope): void {
  const { file, unit } = scope;
  const declare = (name: string, type: Expr, traits: number = Trait.Static) =>
    declareMember(scope, { name, form: type.op === 'signature' ? 'function' : 'variable', traits, type });
  if (node.type === 'object_declaration') declare('INSTANCE', self, Trait.Static | JvmTrait.JavaOnly);
  if (node.child('enum')) {
    declare('values', x.signature([], unit.arrayOf(self)));
    declare('valueOf', x.signature([x.parameter('name')], self));
    declare('entries', x.instance(x.apply(unit.qualified('java.util.List'), [self])));
  }
  const keyword = node.child('interface');
  // The parser was shown `interface` where the file says `fun interface`.
  if (keyword && file.text.startsWith('fun', keyword.start)) {
    const method = file.declarations
      .slice(firstMember)
      .find(({ scope, traits }) => scope === declaration.members && traits & Trait.Abstract);
    if (method) declare(FUNCTION_MEMBER, method.type, Trait.Private);
  }
}

function lowerTypeBody(node: SyntaxNode, declaration: DeclarationDraft, outer: Scope, isLocal: boolean): void {
  const header = outer.child();
  const modifiers = new Modifiers(node);
  declaration.typeParameters = lowerTypeParameters(node, header, declaration.tag, declaration.members);
  modifiers.lowerAnnotations(header, declaration.symbol);
  if (node.type === 'type_alias') {
    declaration.type = declaredType(node, header) ?? x.unknown;
    declaration.tag = '';
    return;
  }
  const scope = enterClass(declaration, node, header, isLocal || modifiers.has('inner'));
  const members = flatten(bodyOf(node)?.children ?? []);
  const types = declareTypes(members, scope);
  // Until they are lowered, this tells name lookup that member types may be inherited.
  if (node.child('delegation_specifier')) declaration.supertypes = [x.unknown];
  const firstMember = scope.file.declarations.length;
  const { initializers, parameters } = lowerPrimaryConstructor(node, scope, modifiers.has('data'));
  lowerSupertypes(node, declaration, header, parameters);
  for (const member of members) lowerMember(member, types.get(member), scope, initializers);
  declareGenerated(node, scope.owner as Owner, firstMember, scope);
}

function flatten(nodes: readonly SyntaxNode[]): readonly SyntaxNode[] {
  return nodes.flatMap((node) => (node.type === 'ERROR' ? flatten(node.children) : [node]));
}

function declareTypes(members: readonly SyntaxNode[], scope: Scope): Map<SyntaxNode, DeclarationDraft> {
  const nodes = members.filter(({ type }) => TYPE_DECLARATIONS.has(type));
  const types = new Map(nodes.map((node) => [node, declareType(node, scope, false)]));
  for (const [node, declaration] of types) {
    // What a companion nests is in reach throughout its class.
    for (const nested of node.type === 'companion_object' ? (bodyOf(node)?.children ?? []) : []) {
      const name = TYPE_DECLARATIONS.has(nested.type) && nameOf(nested.child('type_identifier'));
      if (name) scope.bindType(name, x.member(x.declared(declaration), name, Names.Type));
    }
  }
  return types;
}

/** `initializers` is `scope` with the primary constructor's parameters. */
function lowerMember(node: SyntaxNode, type: DeclarationDraft | undefined, scope: Scope, initializers: Scope): void {
  if (type) lowerTypeBody(node, type, scope, false);
  else if (node.type === 'function_declaration') lowerFunction(node, scope, false);
  else if (node.type === 'property_declaration') lowerProperty(node, scope, initializers);
  else if (node.type === 'secondary_constructor') lowerConstructor(node, scope);
  else if (node.type === 'enum_entry') lowerEnumEntry(node, scope);
  else if (!SKIPPED.has(node.type))
    lowerStatement(node, node.type === 'anonymous_initializer' ? initializers.child() : scope);
}

export function lowerMembers(nodes: readonly SyntaxNode[], scope: Scope): void {
  const members = flatten(nodes);
  const types = declareTypes(members, scope);
  for (const member of members) lowerMember(member, types.get(member), scope, scope);
}

export function lowerLocalType(node: SyntaxNode, scope: Scope): void {
  lowerTypeBody(node, declareType(node, scope, true), scope, true);
}

function declareAnonymous({ file, owner }: Scope): DeclarationDraft {
  return file.declare({
    scope: file.localScope(),
    name: '<anonymous>',
    form: 'type',
    tag: `${owner?.declaration.tag}$`,
  });
}

export function lowerObjectLiteral(node: SyntaxNode, scope: Scope): Expr {
  const declaration = declareAnonymous(scope);
  const body = bodyOf(node);
  lowerSupertypes(node, declaration, scope.child(), scope);
  const first = node.child('delegation_specifier')?.descendants('user_type')[0];
  const name = first ? `object : ${erasedText(first)}` : 'object';
  if (body) {
    declaration.symbol = scope.file.symbol({ name, kind: 'class', node: body, signature: name, doc: '' });
    // The supertypes are written outside the body, which is all that the symbol spans.
    const { references } = scope.file;
    for (let at = references.length - 1; (references[at]?.at.start ?? -1) >= node.start; at--) {
      const reference = references[at];
      if (reference && !reference.from && (reference.relation === 'inherits' || reference.relation === 'implements')) {
        references[at] = { ...reference, from: declaration.symbol };
      }
    }
    lowerMembers(body.children, enterClass(declaration, node, scope, true));
  }
  return x.instance(x.declared(declaration));
}

function lowerEnumEntry(node: SyntaxNode, scope: Scope): void {
  const { owner, file } = scope;
  const nameNode = node.child('simple_identifier');
  if (!owner || !nameNode) return;
  const body = bodyOf(node);
  const modifiers = new Modifiers(node);
  const name = nameOf(nameNode);
  const signature = modifiers.signature(scope, body?.start);
  const symbol = symbolWithDoc(file, node, {
    name,
    kind: 'enum_member',
    nameNode,
    signature,
    flags: modifiers.flags(scope),
  });
  declareMember(scope, { name, form: 'variable', traits: Trait.Static, type: owner.self, symbol });
  modifiers.lowerAnnotations(scope, symbol);
  if (node.child('value_arguments')) lowerConstruction(owner.self, nameNode, node, scope);
  if (!body) return;
  const declaration = declareAnonymous(scope);
  declaration.supertypes = [owner.self];
  lowerMembers(body.children, enterClass(declaration, node, scope, true));
}
