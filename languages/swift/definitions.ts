/** Types, protocols, extensions and type aliases. */
import {
  CONSTRUCTOR,
  declareExtension,
  type Expr,
  jvm,
  type LexicalScope,
  SELF,
  Space,
  type SyntaxNode,
  Trait,
  TypedTrait,
  x,
} from 'spangraph/language';
import { lower } from './expressions.js';
import { lowerEnumCases, lowerFunction, lowerProperties, memberwiseParameters } from './members.js';
import { define, hasModifier, traitsOf } from './modifiers.js';
import { CONFORMANCES, EXTENSIONS, swift } from './names.js';
import { isTypeNode, nameOf, typeIn } from './syntax.js';
import { constraintsOf, lowerType, lowerTypeParameters, namedType } from './types.js';

const KINDS: Readonly<Record<string, string>> = { protocol: 'interface', actor: 'class' };

/** Only a class's first supertype may be a class, and the syntax does not tell. */
function lowerSupertypes(node: SyntaxNode, scope: LexicalScope): Expr[] {
  const kind = node.field('declaration_kind')?.type;
  return node.childrenOfType('inheritance_specifier').flatMap((specifier, position) => {
    const type = typeIn(specifier);
    const relation = kind === 'protocol' || (kind === 'class' && position === 0) ? 'inherits' : 'implements';
    return type ? [x.instance(namedType(type, scope, relation))] : [];
  });
}

function enter(scope: LexicalScope, self: Expr): void {
  scope.bind(SELF, self, Space.Type);
  scope.open(self);
}

function kindTraits(keyword: string, name: string, node: SyntaxNode, { file }: LexicalScope): number {
  if (file.isPrelude && /^Any(Object)?$/.test(name)) return TypedTrait.Top | Trait.Complete;
  if (keyword === 'protocol') return Trait.Interface;
  // A macro or dynamic member lookup adds members that no declaration shows.
  const isOpen = /@(dynamicMemberLookup|[A-Z])/.test(node.child('modifiers')?.text.replace('@MainActor', '') ?? '');
  return (keyword !== 'class' || hasModifier(node, 'final') ? TypedTrait.Final : 0) | (isOpen ? Trait.Open : 0);
}

function lowerNominal(node: SyntaxNode, keyword: string, outer: LexicalScope): void {
  const [nameNode, body] = [node.field('name'), node.field('body')];
  const name = nameOf(nameNode);
  const symbol = define({ name, kind: KINDS[keyword] ?? keyword, node, nameNode, body }, outer);
  const members = outer.keyFor(name);
  const traits = traitsOf(node) | kindTraits(keyword, name, node, outer);
  const declaration = outer.declare({ name, form: 'type', members, traits, symbol });
  const type = x.declared(declaration);
  if (outer.isLocal) outer.bind(name, type, Space.Value | Space.Type);
  const scope = outer.body(symbol, members, jvm.own(type));
  declaration.typeParameters = lowerTypeParameters(node, scope, members);
  declaration.supertypes = lowerSupertypes(node, scope);
  // Extensions name the generic parameters too.
  for (const variable of declaration.typeParameters) {
    scope.declare({
      name: variable.name.slice(members.length + 1),
      form: 'typeAlias',
      space: Space.Any,
      type: variable,
    });
  }
  enter(scope, x.self(type));
  const definitions = body?.children ?? [];
  const start = outer.file.declarations.length;
  lowerDefinitions(definitions, scope);
  if (keyword === 'struct' && !outer.file.isPrelude && !definitions.some(({ type }) => type === 'init_declaration')) {
    const fields = outer.file.declarations.slice(start).filter((one) => one.scope === members);
    scope.declare({
      name: CONSTRUCTOR,
      form: 'function',
      type: x.signature(memberwiseParameters(definitions, fields), x.nothing),
    });
  }
}

function lowerExtension(node: SyntaxNode, outer: LexicalScope): void {
  const [nameNode, body] = [node.field('name'), node.field('body')];
  if (!nameNode) return;
  const { file } = outer;
  const name = nameOf(nameNode).replace(/\s+/g, ' ');
  const symbol = define({ name, kind: 'extension', node, nameNode, body }, outer);
  const members = outer.keyFor(name);
  const type = jvm.own(namedType(nameNode, outer, 'references'));
  const head = outer.child();
  head.open(type);
  const constraints = constraintsOf(node).map((one) => x.named(one.name, lowerType(one.type, head)));
  const supertypes = lowerSupertypes(node, outer);
  if (supertypes.length > 0) {
    file.declare({
      scope: CONFORMANCES,
      name: name.replace(/<.*/, '').replace(/.*\./, ''),
      form: 'variable',
      type,
      supertypes,
    });
  }
  const self = swift.extended(type, constraints);
  const scope = outer.body(symbol, members, self, true);
  enter(scope, x.typeVariable(SELF, self));
  for (const { name, args } of constraints) if (name !== SELF) scope.bind(name, x.typeOf(args[0] as Expr), Space.Type);
  const entry = { index: EXTENSIONS, members, type, supertypes: constraints };
  declareExtension(file, entry, () => lowerDefinitions(body?.children ?? [], scope));
}

/** An associated type stands for its bound, until a conforming type declares it. */
function lowerTypeAlias(node: SyntaxNode, outer: LexicalScope): void {
  const nameNode = node.child('type_identifier');
  const name = nameOf(nameNode);
  const symbol = define({ name, kind: 'type', node, nameNode }, outer);
  const scope = outer.block(symbol);
  const key = outer.keyFor(name);
  const typeParameters = lowerTypeParameters(node, scope, key);
  const isAssociated = node.type === 'associatedtype_declaration';
  const written = lowerType(
    node.children.find((one) => isTypeNode(one) && (!isAssociated || one.previous?.type === ':')),
    scope,
  );
  const type = isAssociated ? x.typeVariable(key, written) : written;
  const space = Space.Value | Space.Type;
  const declaration = outer.declare({
    name,
    form: 'typeAlias',
    space,
    traits: traitsOf(node),
    symbol,
    type,
    typeParameters,
  });
  if (outer.isLocal) outer.bind(name, x.declared(declaration), space);
}

/** Lowers a declaration, and says whether the node was one. */
export function lowerDefinition(node: SyntaxNode, scope: LexicalScope): boolean {
  switch (node.type) {
    case 'class_declaration':
    case 'protocol_declaration': {
      const keyword = node.field('declaration_kind')?.type ?? 'class';
      if (keyword === 'extension') lowerExtension(node, scope);
      else lowerNominal(node, keyword, scope);
      return true;
    }
    case 'function_declaration':
    case 'protocol_function_declaration':
    case 'init_declaration':
    case 'deinit_declaration':
    case 'subscript_declaration':
      lowerFunction(node, scope);
      return true;
    case 'property_declaration':
    case 'protocol_property_declaration':
      lowerProperties(node, scope);
      return true;
    case 'enum_entry':
      lowerEnumCases(node, scope);
      return true;
    case 'typealias_declaration':
    case 'associatedtype_declaration':
      lowerTypeAlias(node, scope);
      return true;
    default:
      return /^(import|operator|precedence_group|macro)_declaration$/.test(node.type);
  }
}

/** The contents of a file or of a type. A script has statements among them. */
export function lowerDefinitions(nodes: readonly SyntaxNode[], scope: LexicalScope): void {
  for (const node of nodes) {
    if (node.type === 'ERROR') lowerDefinitions(node.children, scope);
    else if (!lowerDefinition(node, scope)) lower(node, scope);
  }
}
