/** Traits and impl blocks. An impl is no symbol: its items are named after its type. */
import { type Expr, SELF, Space, SymbolFlag, type SyntaxNode, Trait, x } from 'spangraph/language';
import {
  ANY_REFERENCE,
  ANY_TYPE,
  associatedId,
  HEADER,
  Index,
  implScope,
  Op,
  POINTER,
  RustTrait,
  SLICE,
} from '../vocabulary.js';
import { type Attributes, forEachAttributed, itemSymbol } from './attributes.js';
import { type Context, nameOf, underCondition } from './context.js';
import { lowerFunction, type Owner } from './functions.js';
import { visibilityOf } from './imports.js';
import { declareItem, lowerConstant } from './items.js';
import { lowerItemMacro } from './macros.js';
import { lowerBounds, lowerGenerics, lowerType, typeName } from './types.js';

/** Gives false if a macro may have added items that are not seen. */
function lowerMembers(body: SyntaxNode | undefined, outer: Context, owner: Owner): boolean {
  let isComplete = true;
  if (!body) return isComplete;
  forEachAttributed(body, (child, attributes) => {
    const node = child.type === 'expression_statement' ? (child.children[0] ?? child) : child;
    const context = underCondition(outer, attributes.cfg);
    const lowerNested = (nested: SyntaxNode, inner: Context) => {
      isComplete = lowerMembers(nested, inner, owner) && isComplete;
    };
    if (node.type.startsWith('function_')) lowerFunction(node, attributes, context, owner);
    else if (node.type === 'const_item') lowerConstant(node, attributes, context, owner);
    else if (node.type === 'ERROR') lowerNested(node, context);
    else if (node.type === 'macro_invocation' && !lowerItemMacro(node, attributes, context, lowerNested)) {
      isComplete = false;
    }
  });
  return isComplete;
}

function associatedTypes(body: SyntaxNode | undefined): SyntaxNode[] {
  return body?.children.filter(({ type }) => type === 'associated_type' || type === 'type_item') ?? [];
}

export function lowerTrait(node: SyntaxNode, attributes: Attributes, outer: Context): void {
  const { file } = outer;
  const symbol = itemSymbol(node, attributes, outer, { kind: 'trait' });
  const declaration = declareItem(node, outer, { form: 'type', space: Space.Type, traits: Trait.Interface, symbol });
  const type = x.declared(declaration);
  const { context, variables } = lowerGenerics(node, symbol.name, { ...outer, symbol });
  const body = node.field('body');
  const flags = symbol.flags & SymbolFlag.Exported;

  context.types.bind(SELF, x.typeVariable(SELF, x.instance(type)));
  const associated = associatedTypes(body).map((item) => {
    const name = nameOf(item.field('name'));
    const bound = x.intersection(lowerBounds(item.field('bounds')?.children ?? [], context));
    const variable = x.typeVariable(associatedId(symbol.name, name), bound);
    context.types.bind(`${SELF}::${name}`, variable);
    return variable;
  });
  declaration.typeParameters = [...variables, ...associated];
  declaration.supertypes = lowerBounds(node.field('bounds')?.children ?? [], context, 'inherits');
  context.types.bind(SELF, x.self(type));

  const isComplete = lowerMembers(body, context, {
    kind: 'method',
    symbol: { flags },
    declare(_, { cfg }, options) {
      file.declare({ scope: Index.TraitItems, name: options.name, form: 'variable', type });
      return file.declare({ ...options, scope: declaration.members, tag: cfg });
    },
  });
  if (!isComplete) declaration.traits |= Trait.Open;
}

/** The trait of an impl, with the associated types that the impl sets. */
function implementedTrait(node: SyntaxNode, context: Context): Expr | undefined {
  const named = associatedTypes(node.field('body')).map((item) => {
    const name = nameOf(item.field('name'));
    const type = lowerType(item.field('type'), lowerGenerics(item, `${context.label}.${name}`, context).context);
    context.types.bind(`${SELF}::${name}`, type);
    return x.named(name, type);
  });
  if (!node.field('trait')) return undefined;
  const trait = lowerType(node.field('trait'), context);
  return named.length > 0 ? x.custom(Op.Applied, [...trait.args, ...named]) : trait;
}

function compact(node: SyntaxNode | undefined): string {
  return (node?.text ?? '').replace(/'\w+,?|\b\w+::|\s+/g, '').replace(/<>/g, '');
}

function reachOf(item: SyntaxNode, context: Context): number {
  // From an inline module, `super` may be the file's own module, which its parent's reach takes in.
  return item.child('visibility_modifier')?.child('super') ? RustTrait.ForParent : visibilityOf(item, context);
}

export function lowerImpl(node: SyntaxNode, attributes: Attributes, outer: Context): void {
  if (node.child('!')) return;
  const { file } = outer;
  const typeNode = node.field('type');
  const traitNode = node.field('trait');
  const label = `impl ${compact(traitNode)} ${compact(typeNode)}`;
  const { context, names, variables: typeParameters } = lowerGenerics(node, label, outer);
  const self = lowerType(typeNode, context);
  context.types.bind(SELF, self);
  const trait = implementedTrait(node, context);

  const name = typeName(typeNode, names);
  const byReference = typeNode?.type === 'reference_type' ? RustTrait.ByReference : 0;
  const shared = { scope: implScope(name), typeParameters, supertypes: trait ? [self, trait] : [self] };
  const isNameless = name === ANY_TYPE || name === ANY_REFERENCE || name === SLICE || name === POINTER;
  const implemented = trait && { trait: typeName(traitNode), type: name };
  const isComplete = lowerMembers(
    node.field('body'),
    { ...context, implemented },
    {
      kind: 'method',
      symbol: {
        owner: isNameless ? compact(typeNode) : name,
        overload: `(${compact(traitNode ?? typeNode)})`,
        flags: (trait ? SymbolFlag.Override : 0) | (attributes.isTestOnly ? SymbolFlag.Test : 0),
      },
      declare(item, inner, options) {
        const traits = (options.traits ?? 0) | byReference | (trait ? 0 : reachOf(item, inner));
        return file.declare({ ...options, ...shared, tag: inner.cfg, traits });
      },
    },
  );
  if (trait) file.declare({ scope: Index.Implementers, name: typeName(traitNode), form: 'variable', type: self });
  if (!trait && isComplete) return;
  const traits = byReference | (isComplete ? 0 : Trait.Open);
  file.declare({ ...shared, name: HEADER, form: 'variable', traits, tag: context.cfg });
}
