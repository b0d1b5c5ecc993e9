/** Lowers a component's markup in the scope of its front matter. */
import {
  BRACES,
  endOfNext,
  type FileBuilder,
  inside,
  isElement,
  type MarkupNode,
  parseMarkup,
  partOf,
  type TemplateScope,
  wholeOf,
} from 'spangraph/framework';

function readNodes(nodes: readonly MarkupNode[], scope: TemplateScope): void {
  for (const node of nodes) {
    const islands = isElement(node) ? node.attributes.flatMap((attribute) => attribute.islands) : [node];
    for (const island of islands) scope.lower(partOf(inside(island), island.text.startsWith('{...') ? 3 : 0));
    if (!isElement(node)) continue;
    if (/^[A-Z]/.test(node.name.text) && node.name.text !== 'Fragment') scope.lower(node.name);
    readNodes(node.children, scope);
  }
}

export async function readMarkup(file: FileBuilder): Promise<void> {
  const { text } = file;
  const start = /^\s*---/.test(text) ? endOfNext(text, '\n---', text.indexOf('---')) : 0;
  readNodes(await parseMarkup(partOf(wholeOf(text), start), BRACES), await file.template());
}
