/** The contents of a file, a template or a block, and the definitions that are neither classes nor members. */
import {
  declareExtension,
  type Expr,
  type LexicalScope,
  Space,
  type SyntaxNode,
  Trait,
  typed,
  x,
} from 'spangraph/language';
import { lowerClass, lowerEnumCases, lowerGivenObject, lowerObject } from './classes.js';
import { lowerExpression } from './expressions.js';
import { enterPackage, lowerImport } from './imports.js';
import { bindParameters, define, lowerFunction, lowerParameters, lowerValue } from './members.js';
import { ABSTRACT_TYPES, EXTENSIONS, OPAQUE, TERM } from './names.js';
import { isName, nameOf, traitsOf } from './syntax.js';
import { lowerType, lowerTypeParameters } from './types.js';

const DEFINES_TERM = /^(function|object|class|enum|given)_definition$/;
const DEFINES_TYPE = /^(class|trait|enum|type)_definition$/;

/** An abstract type stands for its bound, and an opaque one is a type of its own. */
function lowerTypeDefinition(node: SyntaxNode, outer: LexicalScope): void {
  const nameNode = node.field('name');
  const name = nameOf(nameNode);
  const symbol = define({ name, kind: 'type', node, nameNode }, outer);
  const scope = outer.block(symbol);
  const key = outer.keyFor(name);
  const typeParameters = lowerTypeParameters(node, scope, key);
  const [written, bound] = [node.field('type'), node.child('upper_bound')];
  const [type, upper] = [lowerType(written, scope), lowerType(bound, scope)];
  const common = { name, space: Space.Type, symbol, typeParameters };
  if (node.child('opaque_modifier')) {
    const traits = traitsOf(node) | OPAQUE | Trait.Open;
    outer.declare({ ...common, form: 'type', members: key, traits, type, supertypes: bound ? [upper] : [] });
    return;
  }
  const variable = x.typeVariable(key, upper);
  outer.declare({ ...common, form: 'typeAlias', traits: traitsOf(node), type: written ? type : variable });
  if (!written) outer.declare({ name: ABSTRACT_TYPES, form: 'typeAlias', type: variable, tag: name });
}

/** Its methods are members of the first parameter's type, and call each other without naming that receiver. */
function lowerExtension(node: SyntaxNode, outer: LexicalScope): void {
  const members = outer.keyFor('extension');
  const head = outer.child();
  const typeParameters = lowerTypeParameters(node, head, members);
  const lists = node.childrenOfType('parameters').map((list) => lowerParameters(list, head));
  for (const list of lists) bindParameters(list, head);
  const type = lists.find(({ isImplicit }) => !isImplicit)?.parameters[0]?.args[0] ?? x.unknown;
  const scope = head.child({ home: members, holder: outer.context.holder, isExtension: true });
  scope.open(x.scope(members));
  const definitions = node.children.filter(({ type }) => /^function_|^export_/.test(type));
  declareExtension(outer.file, { index: EXTENSIONS, members, type, typeParameters }, () => {
    lowerDefinitions(definitions, scope);
  });
}

/** Lowers a definition, and says whether the node was one. */
function lowerDefinition(node: SyntaxNode, scope: LexicalScope): boolean {
  switch (node.type) {
    case 'class_definition':
    case 'trait_definition':
    case 'enum_definition':
      lowerClass(node, scope);
      break;
    case 'object_definition':
      lowerObject(node, scope);
      break;
    case 'package_object':
      lowerObject(node, enterPackage([nameOf(node.field('name'))], scope));
      break;
    case 'enum_case_definitions':
      lowerEnumCases(node, scope);
      break;
    case 'given_definition':
      if (node.child('with_template_body')) lowerGivenObject(node, scope);
      else lowerFunction(node, scope);
      break;
    case 'function_definition':
    case 'function_declaration':
      lowerFunction(node, scope);
      break;
    case 'val_definition':
    case 'val_declaration':
    case 'var_definition':
    case 'var_declaration':
      lowerValue(node, scope);
      break;
    case 'type_definition':
      lowerTypeDefinition(node, scope);
      break;
    case 'extension_definition':
      lowerExtension(node, scope);
      break;
    case 'import_declaration':
    case 'export_declaration':
      lowerImport(node, scope);
      break;
    default:
      return node.type === 'self_type';
  }
  return true;
}

/** What a block defines may be used above its definition. */
function bindLocalDefinitions(nodes: readonly SyntaxNode[], scope: LexicalScope): void {
  for (const node of nodes) {
    // Such a use of a value has no type yet, but it is no use of a namesake further out.
    const variable = node.type === 'val_definition' ? node.field('pattern') : undefined;
    if (isName(variable)) scope.bind(nameOf(variable), typed.held(x.unknown));
    const name = node.type.endsWith('_definition') ? nameOf(node.field('name')) : '';
    if (!name) continue;
    if (DEFINES_TERM.test(node.type)) scope.bind(name, x.member(x.scope(scope.home), name, TERM), Space.Value);
    if (DEFINES_TYPE.test(node.type)) scope.bind(name, x.member(x.scope(scope.home), name, Space.Type), Space.Type);
  }
}

/** Lowers definitions and expressions in turn, and gives the value of the last. */
export function lowerDefinitions(nodes: readonly SyntaxNode[], outer: LexicalScope, expected = x.unknown): Expr {
  let scope = outer;
  let value = x.nothing;
  if (scope.isLocal) bindLocalDefinitions(nodes, scope);
  for (const node of nodes) {
    value = x.nothing;
    if (node.type === 'package_clause') {
      const inner = enterPackage(node.field('name')?.children.map(nameOf) ?? [], scope);
      const body = node.field('body');
      if (body) lowerDefinitions(body.children, inner);
      else scope = inner;
    } else if (node.type === 'ERROR') lowerDefinitions(node.children, scope);
    else if (!lowerDefinition(node, scope)) {
      value = lowerExpression(node, scope, node === nodes.at(-1) ? expected : x.unknown);
    }
  }
  return value;
}
