/** Namespaces, types, variables and whatever else stands outside function bodies. */
import { type Expr, Space, SymbolFlag, type SyntaxNode, Trait, x } from 'spangraph/language';
import { CTrait, definitionsScope, specializationsName } from '../model.js';
import { lower, lowerInitializer } from './expressions.js';
import { declareFunction, defineFunction } from './functions.js';
import {
  decayed,
  instanceOf,
  isConstant,
  lastName,
  lowerName,
  lowerQualifier,
  lowerType,
  readDeclarator,
  referToType,
  spellingOf,
  templateArguments,
} from './types.js';
import type { Scope } from './unit.js';

/** The `template <...>` before a declaration. */
export interface Template {
  readonly node: SyntaxNode;
  readonly parameters: readonly Expr[];
}

const BOTH_SPACES = Space.Value | Space.Type;

export function hasKeyword(declaration: SyntaxNode, keyword: string): boolean {
  return declaration.children.some((child) => child.type === 'storage_class_specifier' && child.child(keyword));
}

/** The flags of something that only a header can share, such as a type. */
export function headerFlags(scope: Scope): number {
  return scope.unit.isHeader && !scope.isHidden && scope.kind !== 'block' ? SymbolFlag.Exported : 0;
}

export function declareAll(parent: SyntaxNode, scope: Scope): void {
  for (const node of parent.children) declare(node, scope);
}

export function declare(node: SyntaxNode, scope: Scope, template?: Template): void {
  switch (node.type) {
    case 'function_definition':
      defineFunction(node, scope, template);
      break;
    case 'declaration':
    case 'field_declaration':
      declareDeclarators(node, scope, template);
      break;
    case 'struct_specifier':
    case 'class_specifier':
    case 'union_specifier':
    case 'enum_specifier':
      if (node.field('body')) declareRecord(node, scope, template);
      else if (template) declareForward(node, scope, template);
      break;
    case 'type_definition':
    case 'alias_declaration':
      declareAliases(node, scope, template);
      break;
    case 'template_declaration':
      declareTemplate(node, scope, template);
      break;
    case 'namespace_definition':
      declareNamespace(node, scope);
      break;
    case 'using_declaration':
    case 'namespace_alias_definition':
      declareUsing(node, scope);
      break;
    case 'friend_declaration':
      // A friend belongs to the namespace around the class, but sees the class's names.
      for (const friend of node.children) {
        if (friend.field('declarator'))
          declare(friend, { ...scope, kind: 'namespace', key: scope.namespace }, template);
      }
      break;
    case 'access_specifier':
      scope.isHidden = node.text.startsWith('private');
      break;
    case 'linkage_specification':
    case 'declaration_list':
    case 'ERROR':
      declareAll(node, scope);
      break;
    case 'template_instantiation':
    case 'function_declarator':
    case 'identifier':
      break;
    default:
      lower(node, scope);
  }
}

/** Binds the parameters of a `template <...>` in a new scope. */
export function bindTemplate(list: SyntaxNode | undefined, outer: Scope): { scope: Scope; parameters: Expr[] } {
  const scope = { ...outer, locals: outer.locals.child() };
  const parameters = (list?.children ?? []).map((parameter, position) => {
    const isType = /type_parameter|template_template/.test(parameter.type);
    const holder = parameter.type.startsWith('template_template')
      ? (parameter.children.at(-1) ?? parameter)
      : parameter;
    const nameNode = isType
      ? (holder.field('name') ?? holder.child('type_identifier'))
      : readDeclarator(parameter.field('declarator'), x.unknown, scope).name;
    const name = nameNode?.text ?? `#${position}`;
    const value = parameter.field('default_value');
    const fallback = value ? lower(value, scope) : lowerType(parameter.field('default_type'), scope);
    const variable = x.typeVariable(
      `${outer.className ?? ''}.${name}`,
      lowerType(parameter.field('type'), scope),
      fallback,
    );
    scope.locals.bind(name, { value: variable, isType: true });
    return variable;
  });
  return { scope, parameters };
}

function declareTemplate(node: SyntaxNode, outer: Scope, enclosing: Template | undefined): void {
  const { scope, parameters } = bindTemplate(node.field('parameters'), outer);
  const template = { node: enclosing?.node ?? node, parameters };
  for (const child of node.children) {
    if (child.type !== 'template_parameter_list') declare(child, scope, template);
  }
}

function declareNamespace(node: SyntaxNode, outer: Scope): void {
  const { unit } = outer;
  const [nameNode, body] = [node.field('name'), node.field('body')];
  const names = nameNode?.text.split('::').map((name) => name.replace(/\binline\b/, '').trim()) ?? [];
  let { key, places } = outer;
  for (const name of names) {
    // What an inline namespace holds is its parent's as well.
    const members = node.child('inline') ? key : `${key}::${name}`;
    unit.file.declare({ scope: key, name, form: 'namespace', space: Space.Type, members });
    if (members !== key) places = places.inside(x.scope(members));
    key = members;
  }
  if (nameNode && !node.child('inline'))
    unit.symbol({ name: names.join('.'), kind: 'namespace', node, nameNode, body });
  const scope = { ...outer, key, namespace: key, places, isHidden: outer.isHidden || !nameNode };
  if (body) declareAll(body, scope);
  if (!nameNode) outer.places = scope.places;
}

function declareUsing(node: SyntaxNode, scope: Scope): void {
  const { unit } = scope;
  const target = node.children.at(-1);
  if (!target) return;
  const alias = node.type === 'namespace_alias_definition' ? node.field('name') : undefined;
  if (!alias && (node.child('namespace') || node.child('enum'))) {
    const lender = lowerQualifier(target, scope);
    if (unit.isHeader && scope.kind === 'namespace') {
      unit.file.declare({ scope: scope.key, name: '*', form: 'alias', type: lender });
    } else scope.places = scope.places.beside(lender);
    return;
  }
  const type = alias ? lowerQualifier(target, scope) : lowerName(target, Space.Any, scope);
  const name = spellingOf(alias ?? lastName(target));
  const inheritsConstructors = target.text.replace(/<.*>/s, '').endsWith(`${name}::${name}`);
  if (scope.kind === 'type' && inheritsConstructors) return;
  if (!alias) unit.file.reference('references', type, lastName(target));
  unit.declare({ scope: keyFor(scope), name, form: 'alias', type, traits: CTrait.Internal }, node.start);
}

/** The key that a declaration goes under. A block gets a scope of its own when it first needs one. */
function keyFor(scope: Scope): string {
  if (scope.kind !== 'block') return scope.key;
  if (!scope.blockKey) {
    scope.blockKey = scope.unit.file.localScope();
    scope.places = scope.places.inside(x.scope(scope.blockKey));
  }
  return scope.blockKey;
}

function declareAliases(node: SyntaxNode, scope: Scope, template: Template | undefined): void {
  const { unit } = scope;
  const typeNode = node.field('type');
  const base = lowerType(typeNode, scope);
  const isTypedef = node.type === 'type_definition';
  for (const written of isTypedef ? node.fields('declarator') : node.fields('name')) {
    const declarator = readDeclarator(written, base, scope);
    const nameNode = declarator.name;
    if (!nameNode) continue;
    const name = nameNode.text;
    const type = decayed(declarator, scope);
    // In `typedef struct s s` and `typedef struct { ... } s` the record itself goes by that name.
    const isRecord = typeNode?.type.endsWith('_specifier') && type === base;
    if (isRecord && (typeNode?.field('name') ?? (typeNode && typedefName(typeNode)))?.text === name) continue;
    if (scope.kind === 'block') {
      scope.locals.bind(name, { value: type, isType: true });
      continue;
    }
    const body = typeNode?.field('body');
    const whole = body ? nameNode : (template?.node ?? node);
    const signature = body && `typedef ${unit.file.text.slice(typeNode?.start, body.start)} ${written.text}`;
    const symbol = unit.symbol({ name, kind: 'type', node: whole, nameNode, signature, flags: headerFlags(scope) });
    const space = unit.isCpp ? BOTH_SPACES : Space.Type;
    const typeParameters = template?.parameters ?? [];
    const traits = CTrait.Internal;
    unit.declare(
      { scope: scope.key, name, form: 'typeAlias', space, traits, type, typeParameters, symbol },
      node.start,
    );
  }
}

/** A template may be only declared, for its specializations to define. */
function declareForward(node: SyntaxNode, scope: Scope, { parameters }: Template): void {
  const written = node.field('name');
  if (written?.type !== 'type_identifier') return;
  const traits = CTrait.Prototype | CTrait.Internal | Trait.Open;
  const members = `${scope.unit.file.path} ${scope.key}::${written.text}`;
  const options = { scope: scope.key, name: written.text, traits, members, typeParameters: parameters };
  scope.unit.declare({ ...options, form: 'type' }, node.start);
}

function typedefName(record: SyntaxNode): SyntaxNode | undefined {
  const name = record.parent?.type === 'type_definition' ? record.parent.field('declarator') : undefined;
  return name?.type === 'type_identifier' || name?.type === 'primitive_type' ? name : undefined;
}

/** Declares a struct, class, union or enum that has a body, and gives a value of it. */
export function declareRecord(node: SyntaxNode, outer: Scope, template?: Template): Expr {
  const { unit } = outer;
  const { file } = unit;
  const body = node.field('body') as SyntaxNode;
  const isEnum = node.type === 'enum_specifier';
  const written = node.field('name') ?? typedefName(node);
  const field = node.parent?.field('declarator');
  if (!written && (isEnum || !field)) {
    // An unnamed enum or union lends its members to the scope around it.
    if (isEnum) declareEnumerators(body, [keyFor(outer)], x.unknown, outer);
    else declareAll(body, outer);
    return x.unknown;
  }

  const nameNode = written && lastName(written);
  const isSpecialization = written !== undefined && nameNode?.parent?.type === 'template_type';
  const plainName = nameNode?.text ?? `(${readDeclarator(field, x.unknown, { ...outer }).name?.text ?? ''})`;
  const name = isSpecialization ? (nameNode?.parent?.text.replace(/\s+/g, '') ?? plainName) : plainName;
  const qualifier = written && qualifierOf(written, outer);
  // C has no nested types: a tag declared inside a struct belongs to the file.
  const home = !unit.isCpp && outer.kind === 'type' && written ? unit.top : outer;
  const key = qualifier ? definitionsScope(qualifier.name) : keyFor(home);
  const kind = node.type.replace('_specifier', '');
  const whole = template?.node ?? (node.parent?.type === 'type_definition' ? node.parent : node);
  const overload = name.slice(plainName.length);
  const flags = headerFlags(outer);
  const symbol =
    nameNode &&
    unit.symbol({ name: plainName, kind, node: whole, nameNode, body, overload, owner: qualifier?.name, flags });

  // Two files may each define a type of one name, so the members' key holds the path.
  const members = `${key.startsWith(file.path) ? '' : `${file.path} `}${key}::${name}`;
  const isOpen = unit.source.openTypes.has(body.start) || [body, ...body.children].some((part) => part.child('ERROR'));
  const declaration = unit.declare(
    {
      scope: key,
      name,
      form: 'type',
      space: unit.isCpp && !isEnum ? BOTH_SPACES : Space.Type,
      traits: CTrait.Internal | (isEnum ? CTrait.Enum : 0) | (isOpen ? Trait.Open : 0),
      members,
      type: qualifier?.expr ?? x.unknown,
      typeParameters: template?.parameters ?? [],
      symbol,
    },
    node.start,
  );
  if (isSpecialization && nameNode?.parent) {
    const patterns = x.tuple(templateArguments(nameNode.parent, outer));
    file.declare({ ...declaration, name: specializationsName(plainName), type: patterns });
  }
  const type = x.declared(declaration);
  if (isEnum) {
    const isScoped = node.child('class') ?? node.child('struct');
    const keys = isScoped ? [members] : unit.isCpp ? [members, keyFor(home)] : [keyFor(home)];
    declareEnumerators(
      body,
      keys,
      x.instance(type),
      isScoped ? { ...outer, places: outer.places.inside(type) } : outer,
    );
    return x.instance(type);
  }

  const places = qualifier ? outer.places.inside(qualifier.expr) : outer.places;
  const bases = node.child('base_class_clause')?.children.filter(({ type }) => !/specifier$|^attribute/.test(type));
  declaration.supertypes = (bases ?? []).map((base) =>
    instanceOf(referToType(base, { ...outer, places }, 'inherits'), outer),
  );
  const self = x.self(type);
  const locals = outer.locals.child();
  if (isSpecialization) locals.bind(plainName, { value: self, isType: true });
  const inner = { ...outer, key: members, self, className: plainName, locals, isHidden: kind === 'class' };
  declareAll(body, { ...inner, kind: 'type', places: unit.isCpp ? places.inside(self) : places });
  return x.instance(type);
}

export interface Qualifier {
  readonly expr: Expr;
  /** Its last name. */
  readonly name: string;
  /** All its names, joined by dots. */
  readonly path: string;
  /** What each of those names, innermost first. */
  readonly places: readonly Expr[];
}

/** The `A::B` of a definition's name `A::B::c`. */
export function qualifierOf(written: SyntaxNode, scope: Scope): Qualifier | undefined {
  const places: Expr[] = [];
  const names: string[] = [];
  for (let node: SyntaxNode | undefined = written; node?.type === 'qualified_identifier'; node = node.field('name')) {
    const part = node.field('scope');
    if (!part) continue;
    places.unshift(lowerName(part, Space.Type, scope, places[0]));
    names.push(lastName(part).text);
  }
  const [expr] = places;
  return expr && { expr, name: names.at(-1) ?? '', path: names.join('.'), places };
}

function declareEnumerators(body: SyntaxNode, keys: readonly string[], type: Expr, scope: Scope): void {
  const { unit } = scope;
  for (const node of body.children) {
    const nameNode = node.field('name');
    if (!nameNode) continue;
    const name = nameNode.text;
    const symbol = unit.symbol({ name, kind: 'enum_member', node, nameNode, flags: headerFlags(scope) });
    const traits = CTrait.Internal | Trait.Static;
    for (const key of keys) unit.declare({ scope: key, name, form: 'variable', traits, type, symbol }, node.start);
    const value = node.field('value');
    if (value) lower(value, scope);
  }
}

/** A declaration outside any function: variables, fields and prototypes. */
function declareDeclarators(node: SyntaxNode, scope: Scope, template: Template | undefined): void {
  const typeNode = node.field('type');
  const written = node.fields('declarator');
  if (written.length === 0) {
    if (typeNode) declare(typeNode, scope, template);
    return;
  }
  const base = lowerType(typeNode, scope);
  for (const one of written) {
    const declarator = readDeclarator(one, base, scope);
    if (declarator.function) declareFunction(node, declarator, scope, template);
    else if (declarator.name) declareVariable(node, one, declarator.name, declarator.type, scope);
  }
}

function declareVariable(node: SyntaxNode, written: SyntaxNode, fullName: SyntaxNode, declared: Expr, scope: Scope) {
  const { unit } = scope;
  const isField = scope.kind === 'type';
  const following = isField ? node.children[node.children.indexOf(written) + 1] : undefined;
  const initializer = written.field('value') ?? (following?.fieldName === 'default_value' ? following : undefined);
  const qualifier = qualifierOf(fullName, scope);
  const nameNode = lastName(fullName);
  const name = nameNode.text;
  if (!name) return;
  const isConst = isConstant(node);
  const isPrototype = !initializer && hasKeyword(node, 'extern');
  const isInternal = !isField && (hasKeyword(node, 'static') || scope.isHidden === true);
  const isShared = isField || (isConst && unit.isCpp) ? headerFlags(scope) !== 0 : !isInternal;
  const typeBody = node.field('type')?.field('body');
  const symbol = isPrototype
    ? undefined
    : unit.symbol({
        name,
        kind: isField ? 'field' : isConst ? 'constant' : 'variable',
        node: typeBody && node.field('type')?.field('name') ? written : node,
        nameNode,
        body: typeBody ?? (initializer?.type === 'initializer_list' ? initializer : undefined),
        owner: qualifier?.path,
        flags: isShared ? SymbolFlag.Exported : 0,
      });
  const traits =
    (isPrototype ? CTrait.Prototype : 0) | (isInternal ? CTrait.Internal : 0) | (isConst ? CTrait.Const : 0);
  // A static member's definition adds nothing to what its class declares.
  const draft = qualifier
    ? undefined
    : unit.declare({ scope: scope.key, name, form: 'variable', traits, type: declared, symbol }, node.start);
  const inner = qualifier ? { ...scope, places: scope.places.inside(qualifier.expr) } : scope;
  const value = lowerInitializer(initializer, declared, nameNode, inner, !isField && !isPrototype);
  if (!draft) return;
  if (node.field('type')?.type === 'placeholder_type_specifier') draft.type = x.inferred(value);
  else if (isConst && value.op === 'literal') draft.type = x.literal(value.name, declared);
}
