/** Type declarations, with the fields of structs and the methods of interfaces. */
import {
  type DeclarationDraft,
  type Expr,
  ParameterFlag,
  SymbolFlag,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import type { Block, Source } from './source.js';
import { bareName, bindTypeParameters, isTypeName, lowerSignature, lowerType, lowerTypeName } from './types.js';
import { ANY } from './universe.js';
import { GoTrait, methodKey, Op, Scope } from './vocabulary.js';

const KINDS: Readonly<Record<string, string>> = { struct_type: 'struct', interface_type: 'interface' };
const INTERFACE_RECEIVER = { name: '', type: x.unknown, flags: ParameterFlag.Receiver };

function fieldsOf(struct: SyntaxNode): SyntaxNode[] {
  return struct.children[0]?.childrenOfType('field_declaration') ?? [];
}

/** Lists a type in an index, for the reverse questions of `interfaces.ts`. */
function publish(source: Source, scope: string, name: string, type: DeclarationDraft): void {
  source.declare({ scope, name, form: 'variable', type: x.declared(type) });
}

function embed(source: Source, owner: DeclarationDraft, node: SyntaxNode, block: Block): Expr {
  const type = source.instance(lowerTypeName(source, node, block, owner.symbol ? 'inherits' : 'references'));
  owner.supertypes = [...owner.supertypes, type];
  return type;
}

function declareFields(source: Source, owner: DeclarationDraft, struct: SyntaxNode, block: Block): void {
  const scope = owner.members;
  for (const field of fieldsOf(struct)) {
    const typeNode = field.field('type');
    const names = field.fields('name');
    if (names.length === 0 && typeNode) {
      // An embedded field is named after its type. It gets no symbol, which would only be that type's namesake.
      const name = bareName(typeNode)?.text ?? '';
      source.declare({ scope, name, form: 'variable', type: embed(source, owner, typeNode, block) });
      publish(source, Scope.embedders, name, owner);
      continue;
    }
    const type = lowerType(source, typeNode, block);
    for (const nameNode of names) {
      const name = nameNode.text;
      if (name === '_') continue;
      const symbol = source.file.symbol({ name, kind: 'field', node: field, nameNode, flags: source.flagsFor(name) });
      source.declare({ scope, name, form: 'variable', type, symbol });
    }
  }
}

function declareMethods(source: Source, owner: DeclarationDraft, body: SyntaxNode, block: Block): void {
  owner.traits |= Trait.Interface;
  let key = '';
  const embeddedNames: string[] = [];
  for (const node of body.children) {
    const nameNode = node.type === 'method_elem' ? node.field('name') : undefined;
    const [term, otherTerm] = node.children;
    if (nameNode) {
      const name = nameNode.text;
      const flags = source.flagsFor(name) | SymbolFlag.Abstract;
      const symbol = source.file.symbol({ name, kind: 'method', node, nameNode, flags });
      const { type } = lowerSignature(source, node, block, INTERFACE_RECEIVER);
      source.declare({ scope: owner.members, name, form: 'function', type, traits: Trait.Abstract, symbol });
      key ||= methodKey(name, type, source.folder);
    } else if (term && !otherTerm && isTypeName(term)) {
      embed(source, owner, term, block);
      embeddedNames.push(bareName(term)?.text ?? '');
    } else {
      owner.traits |= GoTrait.Constraint;
      owner.type = lowerType(source, node, block);
    }
  }
  // An interface with no method of its own is found through those that it embeds.
  if (key) publish(source, source.file.isTest ? Scope.testInterfaces(source.folder) : Scope.interfaces, key, owner);
  else for (const name of embeddedNames) publish(source, Scope.embedders, name, owner);
}

export function anonymousStruct(source: Source, struct: SyntaxNode, block: Block): Expr {
  const fields: Expr[] = [];
  const embedded: Expr[] = [];
  for (const field of fieldsOf(struct)) {
    const type = lowerType(source, field.field('type'), block);
    const names = field.fields('name');
    for (const name of names) fields.push(x.named(name.text, type));
    if (names.length > 0) continue;
    fields.push(x.named(bareName(field.field('type'))?.text ?? '', type));
    embedded.push(type);
  }
  return x.intersection([x.shape(fields), ...embedded]);
}

/** Its methods are symbols, since calls such as `w.(interface{ Flush() }).Flush()` go to them. */
export function anonymousInterface(source: Source, node: SyntaxNode, block: Block): Expr {
  if (node.children.length === 0) return ANY;
  const declaration = source.declare({ scope: source.innerScope(), name: 'interface', form: 'type' });
  declareMethods(source, declaration, node, block);
  return x.instance(x.declared(declaration));
}

/** `span` is the spec, or the whole declaration if that holds no other. */
export function declareType(source: Source, spec: SyntaxNode, span: SyntaxNode, outer: Block): void {
  const nameNode = spec.field('name');
  const typeNode = spec.field('type');
  if (!nameNode || !typeNode) return;
  const name = nameNode.text;
  const isLocal = outer !== source.top;
  const isAlias = spec.type === 'type_alias' && !KINDS[typeNode.type];
  const kind = KINDS[typeNode.type] ?? 'type';
  const body = kind === 'struct' ? typeNode.children[0] : typeNode.child('{');
  const symbol = source.file.symbol({
    name,
    kind,
    node: span,
    nameNode,
    body,
    flags: isLocal ? 0 : source.flagsFor(name),
  });
  const scope = isLocal ? source.innerScope() : source.scope;
  const declaration = source.declare({ scope, name, form: isAlias ? 'typeAlias' : 'type', symbol });
  if (isLocal) outer.bind(name, x.declared(declaration));

  const block = outer.child();
  declaration.typeParameters = bindTypeParameters(source, spec, name, block);
  if (kind === 'struct') declareFields(source, declaration, typeNode, block);
  else if (kind === 'interface') declareMethods(source, declaration, typeNode, block);
  else declaration.type = lowerType(source, typeNode, block);

  if (isAlias && !isLocal && typeNode.type === 'type_identifier') {
    source.declare({
      scope: Scope.aliases(scope),
      name: typeNode.text,
      form: 'namespace',
      members: `${scope}.${name}`,
    });
  }
  if (kind === 'type' && !isAlias && isTypeName(typeNode) && declaration.type.op !== Op.Builtin) {
    declaration.traits |= GoTrait.Defined;
    declaration.supertypes = [declaration.type];
  }
}
