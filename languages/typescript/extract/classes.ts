/** Classes, and the members that they share with interfaces. */
import {
  CALL,
  CONSTRUCTOR,
  type DeclarationDraft,
  type Expr,
  type SymbolDraft,
  SymbolFlag,
  type SyntaxNode,
  Trait,
  x,
} from 'spangraph/language';
import { Member, Op } from '../names.js';
import type { Context, Fields, SymbolParts } from './context.js';
import { lower, lowerUnrecorded } from './expressions.js';
import { defineFunction, type FunctionSite, lowerFunction } from './functions.js';
import { documentedSignature, documentedType } from './jsdoc.js';
import { readStatement, readStatements } from './statements.js';
import { isFunction, keyOf, unwrap } from './syntax.js';
import { bindTypeParameters, lowerSupertype, lowerType, typeArguments } from './types.js';
import { widened } from './variables.js';

export interface ClassSite {
  readonly scope: string;
  readonly name?: string;
  readonly nameNode?: SyntaxNode | undefined;
  readonly span: SyntaxNode;
  readonly owner?: string | undefined;
}

/** The type whose members are being read. */
export interface Owner {
  readonly fields: Fields;
  readonly self: Expr;
  /** What `this` is in a static member. */
  readonly type: Expr;
  readonly declaration: DeclarationDraft;
}

export function readDecorators(decorators: readonly SyntaxNode[], symbol: SymbolDraft, context: Context): void {
  for (const decorator of decorators) context.file.decorate(symbol, lower(decorator.children[0], context), decorator);
}

function nameNodeOf(member: SyntaxNode): SyntaxNode | undefined {
  return member.field('name') ?? member.field('property');
}

function isPrivate(member: SyntaxNode, name: string): boolean {
  return name.startsWith('#') || member.child('accessibility_modifier')?.text === 'private';
}

function isInterface({ declaration }: Owner): boolean {
  return (declaration.traits & Trait.Interface) !== 0;
}

function siteOf(member: SyntaxNode, nameNode: SyntaxNode, before: SyntaxNode[], owner: Owner): FunctionSite {
  const name = keyOf(nameNode);
  const isStatic = member.child('static') !== undefined;
  const isAbstract = isInterface(owner) || member.child('abstract') !== undefined;
  const hidden = isPrivate(member, name);
  return {
    scope: owner.fields.scope,
    name,
    nameNode,
    kind: 'method',
    span: member,
    decorators: before.length > 0 ? before : undefined,
    isPrivate: hidden,
    traits: (isStatic ? Trait.Static : 0) | (isAbstract ? Trait.Abstract : 0) | (hidden ? Trait.Private : 0),
    flags: (isAbstract ? SymbolFlag.Abstract : 0) | (member.child('override_modifier') ? SymbolFlag.Override : 0),
    self: isStatic ? owner.type : owner.self,
    fields: isStatic ? { ...owner.fields, known: new Map() } : owner.fields,
  };
}

function declareField(site: FunctionSite, parts: Partial<SymbolParts>, context: Context): DeclarationDraft {
  const { scope, name, traits = 0, span } = site;
  const symbol = context.symbol({ ...site, kind: 'field', ...parts });
  readDecorators(site.decorators ?? span.childrenOfType('decorator'), symbol, context);
  context.openOverload = undefined;
  return context.file.declare({ scope, name, form: 'variable', symbol, traits });
}

export function isAccessor(member: SyntaxNode): boolean {
  return (member.child('get') ?? member.child('set') ?? member.child('static get')) !== undefined;
}

/** A getter or a setter is a property to those who use it. */
export function readAccessor(member: SyntaxNode, site: FunctionSite, context: Context): DeclarationDraft {
  const isSetter = member.child('set') !== undefined;
  const parts = { kind: 'property', body: member.field('body'), overload: isSetter ? '(set)' : '' };
  const declaration = declareField(site, parts, context);
  const [returns = x.unknown, parameter] = lowerFunction(member, context, { ...site, expected: undefined }).args;
  declaration.type = isSetter ? x.inferred(parameter ?? x.unknown) : returns;
  return declaration;
}

function readField(member: SyntaxNode, site: FunctionSite, owner: Owner, context: Context): void {
  const valueNode = member.field('value');
  const typeNode = member.field('type');
  const annotation = typeNode ? lowerType(typeNode, context) : documentedType(member, context);
  if (valueNode && isFunction(unwrap(valueNode))) {
    defineFunction(unwrap(valueNode), context, { ...site, annotation, decorators: member.childrenOfType('decorator') });
    return;
  }
  const body = valueNode && valueNode.end - valueNode.start > 80 ? valueNode : undefined;
  const declaration = declareField(site, { body }, context);
  const inner = context.inside(site.name);
  inner.self = site.self ?? x.unknown;
  const initial = valueNode ? lower(valueNode, inner, annotation) : x.nothing;
  declaration.type = annotation ?? x.inferred(member.child('readonly') ? initial : widened(initial));
  if (annotation || (initial.op === 'literal' && !member.child('readonly'))) context.file.holds(declaration, initial);
  if (!annotation && (initial === x.nothing || !context.source.isTyped))
    owner.fields.known.set(site.name, declaration.symbol);
}

function readConstructor(member: SyntaxNode, site: FunctionSite, context: Context): void {
  const onParameter = (node: SyntaxNode, type: Expr, value: Expr) => {
    const nameNode = node.field('pattern');
    if (!nameNode || !(node.child('accessibility_modifier') ?? node.child('readonly'))) return;
    const name = nameNode.text;
    const parts = { name, kind: 'field', span: node, nameNode, owner: site.fields?.owner };
    const symbol = context.symbol({ ...parts, isPrivate: isPrivate(node, name) });
    const declaration = context.file.declare({ scope: site.scope, name, form: 'variable', symbol, type });
    context.file.holds(declaration, value);
  };
  defineFunction(member, context, { ...site, kind: 'constructor', key: CONSTRUCTOR, onParameter });
}

/** A member without a name: a call, construct or index signature. Gives its made-up name and its type. */
export function lowerNameless(member: SyntaxNode, context: Context): [string, Expr] | undefined {
  if (member.type === 'call_signature') return [CALL, lowerFunction(member, context)];
  if (member.type === 'construct_signature') return [Member.Construct, lowerFunction(member, context)];
  return member.type === 'index_signature' ? [Member.Index, lowerType(member.field('type'), context)] : undefined;
}

export function readMembers(body: SyntaxNode | undefined, owner: Owner, context: Context): void {
  const { fields } = owner;
  const members = body?.children ?? [];
  for (const nameNode of members.map(nameNodeOf)) if (nameNode) fields.known.set(keyOf(nameNode), undefined);
  let decorators: SyntaxNode[] = [];
  for (const member of members) {
    if (member.type === 'decorator') {
      decorators.push(member);
      continue;
    }
    const nameless = lowerNameless(member, context);
    const nameNode = nameNodeOf(member);
    if (nameless) {
      const [name, type] = nameless;
      context.file.declare({ scope: fields.scope, name, type, form: name === Member.Index ? 'variable' : 'function' });
    } else if (member.type === 'class_static_block') {
      const inner = context.child();
      inner.self = owner.type;
      readStatements(member.field('body')?.children ?? [], inner);
    } else if (!nameNode) readStatement(member, context);
    else {
      if (nameNode.type === 'computed_property_name') {
        lower(nameNode.children[0], context);
        // A constant may stand for any name.
        if (!nameNode.text.startsWith('[Symbol.')) owner.declaration.traits |= Trait.Open;
      }
      const site = siteOf(member, nameNode, decorators, owner);
      if (!member.field('parameters')) readField(member, site, owner, context);
      else if (isAccessor(member)) readAccessor(member, site, context);
      else if (site.name === 'constructor' && !isInterface(owner)) readConstructor(member, site, context);
      else defineFunction(member, context, site);
    }
    decorators = [];
  }
}

/** Interfaces come after the base class, so that they only answer for what it lacks. */
function readHeritage(heritage: SyntaxNode | undefined, context: Context): Expr[] {
  const supertypes: Expr[] = [];
  for (const clause of heritage?.children ?? []) {
    if (clause.type === 'implements_clause') {
      supertypes.push(...clause.children.map((type) => lowerSupertype(type, 'implements', context)));
      continue;
    }
    const baseNode = clause.type === 'extends_clause' ? clause.field('value') : clause;
    if (!baseNode) continue;
    const base = lowerUnrecorded(baseNode, context);
    context.file.reference('inherits', base, baseNode.field('property') ?? baseNode);
    supertypes.push(x.custom(Op.Instance, [x.apply(base, typeArguments(clause, context))]));
  }
  return supertypes;
}

export function readClass(node: SyntaxNode, context: Context, site: ClassSite): DeclarationDraft {
  const { scope, span } = site;
  const ownName = node.field('name');
  const name = site.name ?? site.nameNode?.text ?? '<class>';
  const body = node.field('body');
  const isAbstract = node.type === 'abstract_class_declaration';
  const symbol = context.symbol({ ...site, name, kind: 'class', body, flags: isAbstract ? SymbolFlag.Abstract : 0 });
  const declaration = context.file.declare({
    scope,
    name,
    form: 'type',
    symbol,
    traits: isAbstract ? Trait.Abstract : 0,
  });
  const decorators = [...(span === node ? [] : span.childrenOfType('decorator')), ...node.childrenOfType('decorator')];
  readDecorators(decorators, symbol, context);

  const inner = context.inside(name);
  const type = x.declared(declaration);
  if (ownName && node.type === 'class') inner.values.bind(ownName.text, { value: type, target: type });
  declaration.typeParameters = documentedSignature(span, inner)?.typeParameters ?? bindTypeParameters(node, inner);
  declaration.supertypes = readHeritage(node.child('class_heritage'), inner);
  inner.self = x.self(type);
  const fields = { scope: declaration.members, owner: name, known: new Map() };
  readMembers(body, { fields, self: inner.self, type, declaration }, inner);
  return declaration;
}
