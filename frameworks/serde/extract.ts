/** Paths in strings, as in `#[serde(default = "zoom")]`, which the derived code calls. */
import {
  type Expr,
  type FileBuilder,
  FrameworkFile,
  Space,
  type SyntaxNode,
  wordsMatching,
  x,
} from 'spangraph/framework';

const FUNCTION = /\b(?:default|(?:de)?serialize_with|skip_serializing_if|getter)\s*=\s*"([\w:]+)"/g;
const MODULE = /\bwith\s*=\s*"([\w:]+)"/g;
const TYPE = /\b(?:from|try_from|into|remote)\s*=\s*"([\w:]+)"/g;
const ITEMS = ['struct_item', 'enum_item'];

/** The item that an attribute stands in, or before. */
function itemOf(attribute: SyntaxNode): SyntaxNode | undefined {
  let next = attribute.next;
  while (next && (next.isComment || next.type === 'attribute_item')) next = next.next;
  return attribute.closest(...ITEMS) ?? next;
}

/** What holds the last name of a path, as seen from an item. */
function holderOf(path: readonly string[], scope: string, self: Expr): Expr {
  const [head, ...rest] = path;
  const heads: Record<string, Expr> = { crate: x.module('crate'), self: x.scope(scope), Self: self };
  const start = head ? (heads[head] ?? x.name(head, Space.Type, [x.scope(scope), x.scope('rust')])) : x.scope(scope);
  return rest.reduce((owner, name) => x.member(owner, name, Space.Type), start);
}

export function extract(source: FileBuilder): void {
  const file = FrameworkFile.of(source);
  for (const attribute of source.root?.descendants('attribute_item') ?? []) {
    const item = attribute.text.includes('serde(') && file.declarationAt(itemOf(attribute)?.field('name')?.start ?? -1);
    if (!item) continue;
    const holder = (path: readonly string[]) => holderOf(path, item.scope, x.declared(item));
    for (const word of wordsMatching(attribute, FUNCTION)) {
      const path = word.text.split('::');
      source.reference('calls', x.namedMember(holder(path.slice(0, -1)), path.at(-1) ?? ''), word);
    }
    for (const word of wordsMatching(attribute, MODULE)) {
      const module = holder(word.text.split('::'));
      for (const name of ['serialize', 'deserialize']) source.reference('calls', x.namedMember(module, name), word);
    }
    for (const word of wordsMatching(attribute, TYPE))
      source.reference('references', holder(word.text.split('::')), word);
  }
}
