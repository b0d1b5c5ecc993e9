/** Attributes and doc comments, which the grammar leaves as siblings of the item that they belong to. */
import {
  commentsAbove,
  commentText,
  type Expr,
  Space,
  type SymbolDraft,
  SymbolFlag,
  type SyntaxNode,
  x,
} from 'spangraph/language';
import { builtin, type Context, locate, nameOf } from './context.js';
import { literalText, pathOfTokens, splitTokens, tokensOf } from './tokens.js';

export interface Attributes {
  readonly nodes: readonly SyntaxNode[];
  /** The conditions of its `cfg` attributes, without white space and joined by commas. */
  readonly cfg: string;
  readonly isTestOnly: boolean;
}

export const NO_ATTRIBUTES: Attributes = { nodes: [], cfg: '', isTestOnly: false };

const TEST = /(^|::)(test|bench|rstest|test_case|quickcheck|proptest|\w+_test)$/;
const ENTRY = /(^|::)(main|no_mangle|export_name|proc_macro\w*|panic_handler|global_allocator|wasm_bindgen|ctor)$/;
/** These speak to the compiler or to a derive, and hand the item to no framework. */
const INERT = new Set(
  `cfg cfg_attr derive doc allow warn deny forbid expect inline cold must_use deprecated repr non_exhaustive path
  macro_use macro_export track_caller default ignore should_panic test rustfmt::skip serde error`.split(/\s+/),
);

function attributeName(attribute: SyntaxNode): string {
  return attribute.children[0]?.text ?? '';
}

export function attributesOf(items: readonly SyntaxNode[]): Attributes {
  if (items.length === 0) return NO_ATTRIBUTES;
  const nodes = items.flatMap((item) => item.child('attribute') ?? []);
  const conditions = nodes
    .filter((node) => attributeName(node) === 'cfg')
    .map((node) => node.field('arguments')?.text.slice(1, -1).replace(/\s+/g, '') ?? '');
  const isTestOnly = conditions.some((condition) => /^(all\(([^()]*,)?)?test\b/.test(condition));
  return { nodes, cfg: conditions.join(','), isTestOnly };
}

export function innerAttributes(container: SyntaxNode): Attributes {
  return attributesOf(container.childrenOfType('inner_attribute_item'));
}

/** Calls `visit` for each child that is no attribute, with the attributes before it. */
export function forEachAttributed(parent: SyntaxNode, visit: (node: SyntaxNode, attributes: Attributes) => void): void {
  let pending: SyntaxNode[] = [];
  for (const child of parent.children) {
    if (child.type === 'attribute_item') pending.push(child);
    else if (child.type !== 'inner_attribute_item') {
      visit(child, attributesOf(pending));
      if (pending.length > 0) pending = [];
    }
  }
}

export function findAttribute({ nodes }: Attributes, name: string): SyntaxNode | undefined {
  return nodes.find((node) => attributeName(node) === name);
}

export function marksTest({ nodes }: Attributes): boolean {
  return nodes.some((node) => TEST.test(attributeName(node)));
}

/** The tokens of each path in `derive(...)`, also under `cfg_attr`. */
export function derivedPaths({ nodes }: Attributes): SyntaxNode[][] {
  return nodes.flatMap((node) => {
    const name = attributeName(node);
    const given = node.field('arguments');
    if (!given || (name !== 'derive' && name !== 'cfg_attr')) return [];
    const lists = name === 'derive' ? [given] : given.children.filter((child) => child.previous?.text === 'derive');
    return lists.flatMap((list) => splitTokens(tokensOf(list), ','));
  });
}

export function innerDoc(container: SyntaxNode): string {
  const lines: string[] = [];
  for (const node of container.allChildren) {
    if (isInnerDoc(node)) lines.push(commentText(node.text));
    else if (node.isNamed && !node.isComment && node.type !== 'inner_attribute_item') break;
  }
  return lines.join('\n');
}

function isInnerDoc(node: SyntaxNode): boolean {
  return node.isComment && node.tree.text[node.start + 2] === '!';
}

function attributeArgument(tokens: readonly SyntaxNode[], context: Context): Expr {
  const [first, second] = tokens;
  if (!first) return x.unknown;
  if (second?.type === '=') return x.named(first.text, attributeArgument(tokens.slice(2), context));
  if (second?.type === 'token_tree') return x.named(first.text, x.tuple(attributeArguments(second, context)));
  if (first.type.endsWith('_literal')) return x.literal(literalText(first), builtin(context, 'str'));
  return pathOfTokens(tokens, Space.Value | Space.Type, context);
}

function attributeArguments(list: SyntaxNode, context: Context): Expr[] {
  return splitTokens(tokensOf(list), ',').map((tokens) => attributeArgument(tokens, context));
}

function applyAttribute(symbol: SymbolDraft, node: SyntaxNode, context: Context): void {
  const name = attributeName(node);
  const list = node.field('arguments');
  if (ENTRY.test(name === 'unsafe' ? (list?.children[0]?.text ?? '') : name)) symbol.flags |= SymbolFlag.Entry;
  const path = node.children[0];
  if (INERT.has(name) || !path || context.source) return;
  const segments = path.type === 'identifier' ? [path] : path.descendants('identifier');
  const target = pathOfTokens(segments, Space.Macro, context);
  context.file.decorate(symbol, list ? x.call(target, attributeArguments(list, context)) : target, node);
}

export interface ItemOptions {
  readonly kind: string;
  readonly name?: string;
  readonly nameNode?: SyntaxNode | undefined;
  readonly body?: SyntaxNode | undefined;
  readonly owner?: string | undefined;
  readonly overload?: string | undefined;
  readonly flags?: number;
}

/** The symbol of an item, with its attributes and comments inside its span. */
export function itemSymbol(node: SyntaxNode, attributes: Attributes, context: Context, options: ItemOptions) {
  const heads = [...attributes.nodes.map((attribute) => attribute.parent ?? attribute), node];
  const comments = heads.flatMap((head) => commentsAbove(head)).filter((comment) => !isInnerDoc(comment));
  const first = heads[0] ?? node;
  const { nameNode = node.field('name'), body = node.field('body') } = options;
  const own = { start: Math.min(first.start, comments[0]?.start ?? first.start), end: node.end };
  const span = context.source?.locate(own) ?? locate(context, context.source ? node : own);
  const shown = heads.filter((head) => head !== node && head.end - head.start < 120).map((head) => head.text);
  const head = node.tree.text.slice(node.start, Math.min(body?.start ?? node.end, node.start + 1000));
  const isPublic = node.child('visibility_modifier')?.text === 'pub';
  const symbol = context.file.symbol({
    ...options,
    name: options.name ?? nameOf(nameNode),
    node: { start: span.start, end: span.end },
    nameNode: nameNode && locate(context, nameNode),
    signature: [...shown, head.replace(/\s*[=;]\s*$/, '')].join(' '),
    doc: comments.map((comment) => commentText(comment.text)).join('\n'),
    flags: (options.flags ?? 0) | (isPublic ? SymbolFlag.Exported : 0) | (attributes.isTestOnly ? SymbolFlag.Test : 0),
  });
  for (const attribute of attributes.nodes) applyAttribute(symbol, attribute, context);
  return symbol;
}
