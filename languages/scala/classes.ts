/** Classes, traits, enums and objects. An object is a variable, and has a class of its own with `$` after its name. */
import {
  CONSTRUCTOR,
  type DeclarationDraft,
  declareExtension,
  type Expr,
  JvmTrait,
  jvm,
  type LexicalScope,
  ParameterFlag,
  Space,
  type SymbolDraft,
  type SyntaxNode,
  Trait,
  TypedTrait,
  typed,
  x,
} from 'spangraph/language';
import { lowerConstruction } from './calls.js';
import { lowerDefinitions } from './definitions.js';
import { noteOpened } from './imports.js';
import { bindParameters, curried, define, givenName, lowerParameters, type ParameterList } from './members.js';
import { CASE_CLASS, EXTENSIONS, PACKAGE_OBJECT, scala, TERM } from './names.js';
import { hasModifier, nameOf, traitsOf } from './syntax.js';
import { lowerType, lowerTypeParameters, namedType } from './types.js';

/** Bound, inside an enum, to the scope key of the object that holds its cases. */
const CASES = '<cases>';
const KINDS: Readonly<Record<string, string>> = {
  trait_definition: 'trait',
  enum_definition: 'enum',
  full_enum_case: 'constant',
};

/** A class as a type, apart from the companion that shares its name. */
function classOf(declaration: DeclarationDraft): Expr {
  return x.declared({ ...declaration, space: Space.Type });
}

/** The parents that a clause lists, in the order that members are sought: the last first. */
export function lowerParents(parts: readonly SyntaxNode[], scope: LexicalScope): Expr[] {
  const flat = parts.flatMap((part) => (part.type === 'compound_type' ? part.children : [part]));
  const parents = flat.flatMap((part, position) => {
    if (/^(arguments|refinement|ERROR)$|body$/.test(part.type)) return [];
    const type = namedType(part, scope, scope.isLocal ? 'references' : 'inherits');
    const rest = flat.slice(position + 1);
    const end = rest.findIndex((next) => next.type !== 'arguments');
    const lists = end < 0 ? rest : rest.slice(0, end);
    const made = lists.length > 0 ? lowerConstruction(type, lists, part, scope) : x.instance(type);
    noteOpened(x.instance(type), scope);
    return [part.type === 'generic_type' ? x.instance(type) : made];
  });
  return parents.reverse();
}

/** Lowers the body of a class or an object. Its own members hide the locals around it. */
export function lowerTemplate(body: SyntaxNode | undefined, scope: LexicalScope): void {
  const { self } = scope.context;
  const [alias, required] = body?.child('self_type')?.children ?? [];
  const both = required ? x.intersection([self, lowerType(required, scope)]) : self;
  scope.open(both);
  for (const name of ['this', nameOf(alias)]) scope.bind(name, typed.held(both));
  const owner = scope.context.around.at(-1);
  if (owner) scope.bind(`${owner.name}.this`, typed.held(both));
  for (const member of body?.children ?? []) {
    const name = nameOf(member.field('name') ?? member.field('pattern'));
    if (name !== 'this' && scope.bound(name)) scope.bind(name, x.member(self, name, TERM));
  }
  lowerDefinitions(body?.children ?? [], scope);
}

/** The type or the object that shares a definition's name and its place. */
function companionOf(node: SyntaxNode): SyntaxNode | undefined {
  const name = node.field('name')?.text;
  const wanted = node.type === 'object_definition' ? /^(class|trait|enum|type)_definition$/ : /^object_definition$/;
  return node.parent?.children.find((other) => wanted.test(other.type) && other.field('name')?.text === name);
}

/** No declaration shows what it exports whole, or what stands after a syntax error. */
function openness(node: SyntaxNode, { file }: LexicalScope): number {
  const exports = node.field('body')?.childrenOfType('export_declaration') ?? [];
  return file.diagnostics.length > 0 || exports.some(({ text }) => /[*_]\W*$/.test(text)) ? Trait.Open : 0;
}

function declareClassOf(name: string, symbol: SymbolDraft | undefined, traits: number, scope: LexicalScope) {
  return scope.declare({ name, form: 'type', space: Space.Type, members: scope.keyFor(name), traits, symbol });
}

/** The scope inside a type. */
function bodyOf(declaration: DeclarationDraft, symbol: SymbolDraft | undefined, outer: LexicalScope): LexicalScope {
  return outer.body(symbol, declaration.members, x.self(classOf(declaration)));
}

export function lowerObject(node: SyntaxNode, outer: LexicalScope): void {
  const [nameNode, body] = [node.field('name'), node.field('body')];
  const symbol = define({ name: nameOf(nameNode), kind: 'object', node, nameNode, body }, outer);
  const name = node.type === 'package_object' ? PACKAGE_OBJECT : symbol.name;
  const declaration = declareClassOf(`${name}$`, symbol, TypedTrait.Final | openness(node, outer), outer);
  outer.declare({ name, form: 'variable', traits: traitsOf(node), symbol, type: x.instance(classOf(declaration)) });
  const beside = (one: string) => x.name(one, Space.Type, [x.scope(outer.home)]);
  const companion = companionOf(node);
  const scope = bodyOf(declaration, symbol, outer);
  declaration.supertypes = lowerParents(node.field('extend')?.children ?? [], scope);
  if (companion?.type === 'enum_definition') {
    declaration.supertypes = [x.instance(beside(`${name}$cases`)), ...declaration.supertypes];
  } else if (companion) declaration.type = beside(name);
  else {
    // Java calls its methods as the static ones of a class.
    const { members } = declaration;
    outer.declare({ name, form: 'type', space: Space.Type, members, traits: JvmTrait.JavaOnly | Trait.Open, symbol });
  }
  lowerTemplate(body, scope);
}

/** A `given` with members is an object of its own class. */
export function lowerGivenObject(node: SyntaxNode, outer: LexicalScope): void {
  const [nameNode, body] = [node.field('name'), node.field('body')];
  const name = givenName(node);
  const symbol = define({ name, kind: 'object', node, nameNode, body, isTransparent: !nameNode }, outer);
  const declaration = declareClassOf(`${name}$`, symbol, 0, outer);
  outer.declare({ name, form: 'variable', symbol, type: x.instance(classOf(declaration)) });
  const scope = bodyOf(declaration, symbol, outer);
  lowerTypeParameters(node, scope, declaration.members);
  for (const list of node.childrenOfType('parameters')) bindParameters(lowerParameters(list, scope), scope);
  declaration.supertypes = lowerParents(node.fields('return_type'), scope);
  lowerTemplate(body, scope);
}

/** Gives a value of a class without a name. */
export function lowerAnonymousClass(parents: readonly Expr[], body: SyntaxNode | undefined, outer: LexicalScope): Expr {
  const scope = outer.file.localScope();
  const declaration = outer.file.declare({ scope, name: '<anonymous>', form: 'type', supertypes: parents });
  lowerTemplate(body, bodyOf(declaration, undefined, outer));
  // Outside it, only its parents' members are in reach.
  return parents.length > 0 ? x.intersection(parents) : x.instance(classOf(declaration));
}

/** Each parameter of a class is in reach of its methods. Those of a case class, and those with `val`, are fields. */
function declareFields({ nodes, values }: ParameterList, arePublic: boolean, scope: LexicalScope): void {
  for (const [position, node] of nodes.entries()) {
    const nameNode = node.field('name');
    const name = nameOf(nameNode);
    const type = values[position] ?? x.unknown;
    if (arePublic || node.child('val') || node.child('var')) {
      const symbol = define({ name, kind: 'field', node, nameNode }, scope);
      scope.declare({ name, form: 'variable', traits: traitsOf(node), symbol, type });
      scope.bind(name, x.member(scope.context.self, name, TERM));
    } else {
      scope.declare({ name, form: 'variable', traits: Trait.Private, type });
      scope.bind(name, typed.held(type));
    }
  }
}

function classTraits(node: SyntaxNode, name: string, scope: LexicalScope): number {
  const { file } = scope;
  if (file.isPrelude && name === 'Any') return TypedTrait.Top | Trait.Complete;
  if (file.isPrelude && name === 'Product') return Trait.Interface | Trait.Complete;
  return (
    traitsOf(node) |
    openness(node, scope) |
    (node.type === 'trait_definition' ? Trait.Interface : 0) |
    (hasModifier(node, 'abstract') ? Trait.Abstract : 0) |
    (hasModifier(node, 'final') ? TypedTrait.Final : 0) |
    (node.child('case') || node.type === 'full_enum_case' ? CASE_CLASS : 0)
  );
}

/** The cases of an enum are members of a class that its companion extends, or that stands in for a companion. */
function declareCases(node: SyntaxNode, type: DeclarationDraft, outer: LexicalScope, scope: LexicalScope): void {
  const cases = declareClassOf(`${type.name}$cases`, undefined, 0, outer);
  const holder = x.instance(classOf(cases));
  if (!companionOf(node)) outer.declare({ name: type.name, form: 'variable', symbol: type.symbol, type: holder });
  const one = x.instance(classOf(type));
  const inside = bodyOf(cases, undefined, outer);
  inside.declare({ name: 'values', form: 'variable', type: scala.standard('Array', [one]) });
  const lookUp = x.signature([x.parameter('key')], one);
  for (const name of ['valueOf', 'fromOrdinal']) inside.declare({ name, form: 'function', type: lookUp });
  scope.bind(CASES, x.named(cases.members, one));
  scope.open(holder);
}

export function lowerEnumCases(node: SyntaxNode, inEnum: LexicalScope): void {
  const cases = inEnum.bound(CASES);
  const type = cases?.args[0];
  if (!cases || !type) return;
  const scope = inEnum.child({ home: cases.name, holder: undefined });
  for (const one of node.children) {
    const nameNode = one.field('name');
    if (one.type === 'full_enum_case') lowerClass(one, scope, type);
    else if (nameNode) {
      const symbol = define({ name: nameOf(nameNode), kind: 'constant', node: one, nameNode }, scope);
      scope.declare({ name: symbol.name, form: 'variable', symbol, type });
      lowerParents(one.field('extend')?.children ?? [], scope.block(symbol));
    }
  }
}

/** `implied` is the parent that it has if it lists none. */
export function lowerClass(node: SyntaxNode, outer: LexicalScope, implied?: Expr): void {
  const [nameNode, body] = [node.field('name'), node.field('body')];
  const name = nameOf(nameNode);
  const symbol = define({ name, kind: KINDS[node.type] ?? 'class', node, nameNode, body }, outer);
  const declaration = declareClassOf(name, symbol, classTraits(node, name, outer), outer);
  const { members, traits } = declaration;
  const isEnum = node.type === 'enum_definition';
  // Without a companion, its name calls its constructor.
  if (!isEnum && !(traits & (Trait.Interface | Trait.Abstract))) declaration.space |= Space.Value;
  const scope = bodyOf(declaration, symbol, outer);
  const typeParameters = lowerTypeParameters(node, scope, members);
  declaration.typeParameters = typeParameters;
  const lists = node.childrenOfType('class_parameters').map((list, position) => {
    const lowered = lowerParameters(list, scope);
    declareFields(lowered, position === 0 && (traits & CASE_CLASS) !== 0, scope);
    return lowered;
  });
  const own = jvm.own(classOf(declaration));
  scope.declare({ name: CONSTRUCTOR, form: 'function', type: curried(lists, own, []) });
  const parents = lowerParents(node.field('extend')?.children ?? [], scope);
  const unwritten = isEnum ? scala.standard('Product') : implied;
  declaration.supertypes = [...parents, ...(unwritten ? [unwritten] : [])];
  if (traits & CASE_CLASS) {
    const fields = (lists[0]?.parameters ?? []).map(({ name, args }) =>
      x.parameter(name, args[0], ParameterFlag.Optional),
    );
    const isWritten = body?.children.some((member) => member.field('name')?.text === 'copy');
    if (!isWritten) scope.declare({ name: 'copy', form: 'function', type: x.signature(fields, own) });
    declaration.supertypes = [...declaration.supertypes, scala.standard('Product')];
  }
  if (isEnum) declareCases(node, declaration, outer, scope);
  const wrapped = hasModifier(node, 'implicit') ? lists[0]?.parameters[0]?.args[0] : undefined;
  if (!wrapped) lowerTemplate(body, scope);
  else {
    const entry = { index: EXTENSIONS, members, type: wrapped, typeParameters };
    declareExtension(outer.file, entry, () => lowerTemplate(body, scope));
  }
}
