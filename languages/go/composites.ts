/** Composite literals: structs, slices and maps, whose inner literals may leave their type out. */
import { type Expr, type SyntaxNode, x } from 'spangraph/language';
import { lowerValue } from './expressions.js';
import type { Block, Source } from './source.js';
import { bareName, isTypeName, lowerType, lowerTypeName } from './types.js';
import { Op } from './vocabulary.js';

/** Larger literals are tables of data. Their uses are recorded, but their items are not kept as arguments. */
const MAX_ITEMS = 24;

function isContainer(type: Expr): boolean {
  return type.op === Op.Builtin && type.args.length > 0;
}

/** `container` is the type of the literal around the item, and `part` 0 for a map's key and 1 for any value. */
function lowerItem(source: Source, item: SyntaxNode | undefined, container: Expr, part: number, block: Block): Expr {
  const node = item?.type === 'literal_element' ? item.children[0] : item;
  if (node?.type !== 'literal_value') return lowerValue(source, node, block);
  const type = isContainer(container) ? (container.args.at(-part) as Expr) : x.custom(Op.Range, [container], '', part);
  const items = lowerItems(source, node, type, block);
  if (source.file.isTest || isContainer(type)) return type;
  // A row of a table, whose cells a link pass may ask for.
  if (type.op !== 'shape') return x.typed(type, x.construct(x.typeOf(type), items));
  const nameAt = (position: number) => type.args[position]?.name ?? '';
  return x.typed(type, x.shape(items.map((item, at) => (item.op === 'named' ? item : x.named(nameAt(at), item)))));
}

/** Gives the key's text, if it is a name or a string. */
function lowerKey(source: Source, key: SyntaxNode | undefined, type: Expr, block: Block): string {
  const node = key?.children[0];
  if (node?.type !== 'identifier' || isContainer(type)) {
    const value = lowerItem(source, key, type, 0, block);
    return value.op === 'literal' ? value.name : '';
  }
  const name = node.text;
  if (type.op !== 'shape') {
    const asValue = block.get(name) ? x.unknown : source.name(name);
    source.file.reference('references', x.custom(Op.Key, [type, asValue], name), node);
  }
  return name;
}

function lowerItems(source: Source, body: SyntaxNode | undefined, type: Expr, block: Block): Expr[] {
  const items = (body?.children ?? []).map((item) => {
    if (item.type !== 'keyed_element') return lowerItem(source, item, type, 1, block);
    const name = lowerKey(source, item.field('key'), type, block);
    const value = lowerItem(source, item.field('value'), type, 1, block);
    if (name && type.op === 'instance') source.file.holds(source.member(type, name), value);
    return name ? x.named(name, value) : value;
  });
  return items.length > MAX_ITEMS ? [] : items;
}

export function lowerComposite(source: Source, node: SyntaxNode, block: Block): Expr {
  const typeNode = node.field('type');
  const name = typeNode && isTypeName(typeNode) ? bareName(typeNode) : undefined;
  if (!name) {
    const type = lowerType(source, typeNode, block);
    const items = lowerItems(source, node.field('body'), type, block);
    const isList = typeNode?.type === 'slice_type' && items.length > 0 && !items.includes(type.args[0] as Expr);
    return isList ? x.tuple(items, type) : type;
  }
  const named = lowerTypeName(source, typeNode, block, '');
  const items = lowerItems(source, node.field('body'), source.instance(named), block);
  return source.file.call(x.construct(named, items), name, node);
}
