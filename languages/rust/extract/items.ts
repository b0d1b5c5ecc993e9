/** The items of a module or a block: modules, data types, aliases and constants. */
import {
  type DeclarationOptions,
  type Expr,
  SELF,
  Space,
  type SymbolDraft,
  SymbolFlag,
  type SyntaxNode,
  x,
} from 'spangraph/language';
import { HEADER, implScope, Op } from '../vocabulary.js';
import { type Attributes, derivedPaths, forEachAttributed, innerDoc, itemSymbol } from './attributes.js';
import { builtin, type Context, moduleContext, nameOf, underCondition } from './context.js';
import { lowerExpression } from './expressions.js';
import { freeOwner, lowerFunction, type Owner } from './functions.js';
import { lowerImpl, lowerTrait } from './impls.js';
import {
  declareSpelling,
  lowerExternCrate,
  lowerFileModule,
  lowerUse,
  pathAttribute,
  visibilityOf,
} from './imports.js';
import { lowerItemMacro, lowerMacroDefinition } from './macros.js';
import { pathOfTokens } from './tokens.js';
import { type Generics, lowerGenerics, lowerType, typeName } from './types.js';

type ItemLowering = (node: SyntaxNode, attributes: Attributes, context: Context) => void;
type ItemDeclaration = Omit<DeclarationOptions, 'scope' | 'name'> & { symbol: SymbolDraft };

export function declareItem(node: SyntaxNode, context: Context, options: ItemDeclaration) {
  const traits = visibilityOf(node, context) | (options.traits ?? 0);
  const { file, place, cfg } = context;
  return file.declare({ scope: place.key, name: options.symbol.name, tag: cfg, ...options, traits });
}

function lowerModule(node: SyntaxNode, attributes: Attributes, context: Context): void {
  const body = node.field('body');
  if (!body) {
    lowerFileModule(node, attributes, context);
    return;
  }
  const symbol = itemSymbol(node, attributes, context, { kind: 'module' });
  symbol.doc ||= innerDoc(body);
  const inner = moduleContext(context, symbol.name, pathAttribute(attributes));
  declareItem(node, context, { form: 'namespace', space: Space.Type, members: inner.place.key, symbol });
  lowerItems(body, { ...inner, symbol });
}

/** Declares the fields of a struct or a variant in `scope`, and gives them as parameters. */
function lowerFields(body: SyntaxNode | undefined, scope: string, context: Context): Expr[] {
  const parameters: Expr[] = [];
  const add = (name: string, type: Expr, tag: string, symbol?: SymbolDraft) => {
    context.file.declare({ scope, name, form: 'variable', type, tag: underCondition(context, tag).cfg, symbol });
    parameters.push(x.parameter(name, type));
  };
  if (body?.type === 'ordered_field_declaration_list') {
    for (const type of body.fields('type')) add(String(parameters.length), lowerType(type, context), '');
  } else if (body) {
    forEachAttributed(body, (field, attributes) => {
      if (field.type !== 'field_declaration') return;
      const symbol = itemSymbol(field, attributes, context, { kind: 'field' });
      add(symbol.name, lowerType(field.field('type'), { ...context, symbol }), attributes.cfg, symbol);
    });
  }
  return parameters;
}

interface DataType extends Generics {
  readonly symbol: SymbolDraft;
  readonly members: string;
  readonly self: Expr;
  /** An instance whose type arguments are unknown, as for `None`. */
  readonly bare: Expr;
}

function lowerDataType(node: SyntaxNode, attributes: Attributes, outer: Context, kind: string): DataType {
  const body = node.field('body');
  const isTuple = body?.type === 'ordered_field_declaration_list';
  const symbol = itemSymbol(node, attributes, outer, { kind, ...(isTuple && { body: node.child(';') }) });
  const { name } = symbol;
  const generics = lowerGenerics(node, name, { ...outer, symbol });
  const { context, variables: typeParameters } = generics;
  const declaration = declareItem(node, outer, { form: 'type', space: Space.Type, typeParameters, symbol });
  const type = x.declared(declaration);
  const self = x.custom(Op.Applied, [type, ...typeParameters]);
  context.types.bind(SELF, self);
  for (const path of derivedPaths(attributes)) {
    if (/Discriminants|Kind|Snafu|Builder|Iter$/.test(path.at(-1)?.text ?? '')) {
      // Such derives add types beside the item.
      context.file.declare({ scope: outer.place.key, name: '*', form: 'alias', space: Space.Type });
    }
    const supertypes = [self, x.instance(pathOfTokens(path, Space.Type, outer))];
    context.file.declare({ scope: implScope(name), name: HEADER, form: 'variable', typeParameters, supertypes });
  }
  const bare = x.custom(Op.Applied, [type, ...typeParameters.map(() => x.unknown)]);
  return { ...generics, symbol, members: declaration.members, self, bare };
}

function lowerStruct(node: SyntaxNode, attributes: Attributes, outer: Context): void {
  const { context, symbol, members, self, bare, variables } = lowerDataType(node, attributes, outer, 'struct');
  const body = node.field('body');
  const fields = lowerFields(body, members, context);
  if (!body) declareItem(node, outer, { form: 'variable', type: bare, symbol });
  else if (body.type === 'ordered_field_declaration_list') {
    declareItem(node, outer, { form: 'function', type: x.signature(fields, self, variables), symbol });
  }
}

/** A variant with fields is a function from them to the enum, which patterns read backwards. */
function lowerEnum(node: SyntaxNode, attributes: Attributes, outer: Context): void {
  const { context, members: scope, self, bare, variables, ...type } = lowerDataType(node, attributes, outer, 'enum');
  const flags = type.symbol.flags & SymbolFlag.Exported;
  forEachAttributed(node.field('body') ?? node, (variant, own) => {
    if (variant.type !== 'enum_variant') return;
    const body = variant.field('body');
    const isTuple = body?.type === 'ordered_field_declaration_list';
    const symbol = itemSymbol(variant, own, context, { kind: 'enum_member', flags });
    if (isTuple) symbol.signature += body.text.replace(/\s+/g, ' ').slice(0, 200);
    const inner = { ...context, symbol };
    const shared = { scope, name: symbol.name, tag: own.cfg, symbol };
    lowerExpression(variant.field('value'), inner);
    const fields = lowerFields(body, `${scope}.${symbol.name}`, inner);
    if (body) context.file.declare({ ...shared, form: 'function', type: x.signature(fields, self, variables) });
    else context.file.declare({ ...shared, form: 'variable', type: bare });
  });
}

function lowerAlias(node: SyntaxNode, attributes: Attributes, outer: Context): void {
  const symbol = itemSymbol(node, attributes, outer, { kind: 'type' });
  const { context, variables: typeParameters } = lowerGenerics(node, symbol.name, { ...outer, symbol });
  declareItem(node, outer, { form: 'typeAlias', type: lowerType(node.field('type'), context), typeParameters, symbol });
  declareSpelling(typeName(node.field('type')), symbol.name, context);
}

export function lowerConstant(node: SyntaxNode, attributes: Attributes, outer: Context, owner: Owner): void {
  const given = node.field('value');
  if (nameOf(node.field('name')) === '_') {
    lowerExpression(given, outer);
    return;
  }
  const kind = node.type === 'static_item' ? 'variable' : 'constant';
  const isShort = given !== undefined && given.end - given.start < 60;
  const symbol = itemSymbol(node, attributes, outer, { kind, ...owner.symbol, body: isShort ? undefined : given });
  const context = { ...outer, symbol, label: symbol.name };
  const declared = lowerType(node.field('type'), context);
  const value = lowerExpression(given, context, declared);
  let type = value.op === 'literal' ? x.literal(value.name, declared) : declared;
  if (outer.isThreadLocal) type = builtin(context, 'LocalKey', [declared]);
  owner.declare(node, context, { name: symbol.name, form: 'variable', type, symbol });
}

const ITEMS: ReadonlyMap<string, ItemLowering> = new Map<string, ItemLowering>([
  ['function_item', (node, attributes, context) => lowerFunction(node, attributes, context, freeOwner)],
  ['function_signature_item', (node, attributes, context) => lowerFunction(node, attributes, context, freeOwner)],
  ['const_item', (node, attributes, context) => lowerConstant(node, attributes, context, freeOwner)],
  ['static_item', (node, attributes, context) => lowerConstant(node, attributes, context, freeOwner)],
  ['struct_item', lowerStruct],
  ['union_item', lowerStruct],
  ['enum_item', lowerEnum],
  ['type_item', lowerAlias],
  ['trait_item', (node, attributes, context) => lowerTrait(node, attributes, context)],
  ['impl_item', (node, attributes, context) => lowerImpl(node, attributes, context)],
  ['mod_item', lowerModule],
  ['foreign_mod_item', (node, _, context) => lowerItems(node.field('body') ?? node, context)],
  ['use_declaration', (node, _, context) => lowerUse(node, context)],
  ['extern_crate_declaration', (node, _, context) => lowerExternCrate(node, context)],
  ['macro_definition', (node, attributes, context) => lowerMacroDefinition(node, attributes, context)],
]);

export function isItem(node: SyntaxNode): boolean {
  return ITEMS.has(node.type);
}

/** `context` is already under the item's own conditions. */
export function lowerItem(node: SyntaxNode, attributes: Attributes, context: Context): void {
  ITEMS.get(node.type)?.(node, attributes, context);
}

export function lowerItems(container: SyntaxNode, outer: Context): void {
  forEachAttributed(container, (child, attributes) => {
    const node = child.type === 'expression_statement' ? (child.children[0] ?? child) : child;
    const context = underCondition(outer, attributes.cfg);
    if (isItem(node)) lowerItem(node, attributes, context);
    else if (node.type === 'ERROR') lowerItems(node, context);
    else if (node.type !== 'macro_invocation') lowerExpression(node.children.length > 0 ? node : undefined, context);
    else if (!lowerItemMacro(node, attributes, context, lowerItems)) {
      // It may define any name.
      context.file.declare({ scope: context.place.key, name: '*', form: 'alias' });
    }
  });
}
