/** Classes, mixins, enums, extensions and type aliases, and the order in which a body's definitions are read. */
import {
  declareExtension,
  type Expr,
  jvm,
  type LexicalScope,
  Space,
  type SyntaxNode,
  Trait,
  TypedTrait,
  typed,
  x,
} from 'spangraph/language';
import { define, lowerEnumConstant, lowerMember, lowerRepresentation } from './members.js';
import { core, EXTENSIONS, GLOBAL, SUPERCLASS } from './names.js';
import { lowerParameters } from './parameters.js';
import { after, type Run, typesIn } from './syntax.js';
import { firstType, lowerType, lowerTypeParameters, namedType } from './types.js';

const KINDS = new Map([
  ['class_definition', 'class'],
  ['mixin_declaration', 'trait'],
  ['enum_declaration', 'enum'],
  ['extension_type_declaration', 'extension'],
]);
const DIRECTIVES = /^(library_name|import_or_export|part_directive|part_of_directive|script_tag)$/;
const ENDS_DEFINITION = /^(;|,|\{|function_body|enum_constant|type_alias|class_definition|\w+_declaration)$/;

/** A body's own members hide top-level names, and those hide what it inherits. */
function enter(body: LexicalScope, members: string): LexicalScope {
  body.places = typed.places([x.scope(members), x.scope(GLOBAL), body.context.self]);
  return body;
}

/** In the order that members are sought: the last mixin first, then the superclass, then the interfaces. */
function lowerSupertypes(head: SyntaxNode, scope: LexicalScope): Expr[] {
  const clause = head.child('superclass') ?? head.child('mixin_application') ?? head;
  const listed = (list: SyntaxNode | undefined, relation: string) =>
    typesIn(list?.children ?? []).map((run) => namedType(run, scope, relation));
  const superclasses = listed(clause, 'inherits');
  scope.bind(SUPERCLASS, superclasses[0] ?? x.unknown);
  const interfaces = listed(head.child('interfaces') ?? clause.child('interfaces'), 'implements');
  return [...listed(clause.child('mixins'), 'inherits').reverse(), ...superclasses, ...interfaces].map(x.instance);
}

function traitsOf(node: SyntaxNode, name: string, { file }: LexicalScope): number {
  if (file.isPrelude && name === 'Object') return Trait.Complete | TypedTrait.Top;
  const isInterface = node.child('interface') || node.type === 'mixin_declaration';
  const isAbstract = node.child('abstract') ?? node.child('sealed');
  const isFinal = file.isPrelude && node.child('final');
  return (isInterface ? Trait.Interface : 0) | (isAbstract ? Trait.Abstract : 0) | (isFinal ? TypedTrait.Final : 0);
}

function lowerClass(run: Run, node: SyntaxNode, kind: string, outer: LexicalScope): void {
  const head = node.child('mixin_application_class') ?? node;
  const nameNode = head.child('identifier');
  if (!nameNode) return;
  const name = nameNode.text;
  const body = node.field('body') ?? node.child('class_body');
  const symbol = define(run, { name, kind, nameNode, body }, outer);
  const members = outer.keyFor(name);
  const declaration = outer.declare({ name, form: 'type', members, symbol, traits: traitsOf(node, name, outer) });
  const self = jvm.own(x.declared(declaration));
  const scope = outer.body(symbol, members, self);
  declaration.typeParameters = lowerTypeParameters(head, scope, members);
  declaration.supertypes = [...lowerSupertypes(head, scope), ...(kind === 'enum' ? [core('Enum')] : [])];
  enter(scope, members);
  if (kind === 'enum')
    scope.declare({ name: 'values', form: 'variable', traits: Trait.Static, type: core('List', [self]) });
  const representation = node.field('representation');
  if (representation) lowerRepresentation(representation, scope);
  if (body) lowerDefinitions(body, scope, declaration.typeParameters);
}

function lowerExtension(run: Run, node: SyntaxNode, outer: LexicalScope): void {
  const [target] = typesIn(node.fields('class'));
  const nameNode = node.field('name');
  const body = node.field('body');
  if (!target?.[0] || !body) return;
  const name = (nameNode ?? target[0]).text;
  const symbol = define(run, { name, kind: 'extension', nameNode: nameNode ?? target[0], body }, outer);
  const members = outer.keyFor(name);
  const head = outer.child();
  const typeParameters = lowerTypeParameters(node, head, members);
  const type = lowerType(target, head);
  // Its name reaches its static members, and `Name(value)` picks it over other extensions.
  if (nameNode) outer.declare({ name, form: 'type', members, symbol });
  const scope = enter(head.body(symbol, members, type, true), members);
  // An extension without a name is private to its library.
  const entry = { index: EXTENSIONS, members, type, typeParameters, tag: nameNode ? name : '_' };
  declareExtension(outer.file, entry, () => lowerDefinitions(body, scope));
}

function lowerTypeAlias(run: Run, node: SyntaxNode, outer: LexicalScope): void {
  const list = node.child('formal_parameter_list');
  const names = node.childrenOfType('type_identifier');
  const nameNode = list ? names.at(-1) : names[0];
  if (!nameNode) return;
  const name = nameNode.text;
  const symbol = define(run, { name, kind: 'type', nameNode }, outer);
  const scope = outer.block(symbol);
  const typeParameters = lowerTypeParameters(node, scope, outer.keyFor(name));
  const written = firstType(list ? node.children.filter(({ end }) => end <= nameNode.start) : after(node, '='), scope);
  const type = list ? x.signature(lowerParameters(list, scope), written ?? x.unknown) : written;
  outer.declare({ name, form: 'typeAlias', space: Space.Type | Space.Value, symbol, type, typeParameters });
}

/** Reads the definitions in a file or a body. Each is a run of siblings, from its annotations to its body. */
export function lowerDefinitions(parent: SyntaxNode, scope: LexicalScope, typeParameters: readonly Expr[] = []): void {
  let run: SyntaxNode[] = [];
  for (const node of parent.allChildren) {
    if (node.isComment) continue;
    if (node.type === 'ERROR') lowerDefinitions(node, scope, typeParameters);
    if (node.type === 'ERROR' || DIRECTIVES.test(node.type)) {
      run = [];
      continue;
    }
    run.push(node);
    if (!ENDS_DEFINITION.test(node.type)) continue;
    const kind = KINDS.get(node.type);
    if (kind) lowerClass(run, node, kind, scope);
    else if (node.type === 'extension_declaration') lowerExtension(run, node, scope);
    else if (node.type === 'type_alias') lowerTypeAlias(run, node, scope);
    else if (node.type === 'enum_constant') lowerEnumConstant(node, scope);
    else lowerMember(run, scope, typeParameters);
    run = [];
  }
}
