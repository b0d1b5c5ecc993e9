/** Lowers a component's markup in the scope of its script. */
import {
  BRACES,
  type Expr,
  type FileBuilder,
  groupsOf,
  indexOutside,
  inside,
  isElement,
  type MarkupAttribute,
  type MarkupElement,
  type MarkupNode,
  parseMarkup,
  partOf,
  type TemplateScope,
  trimmed,
  type Word,
  wholeOf,
  x,
} from 'spangraph/framework';
import { Op } from './names.js';

const TAG = /^\{\s*([#:/@]\w+(?:\s+if\b)?)(.*)\}$/ds;
const SNIPPET = /^\{\s*#snippet\s+([\w$]+)/;
const DIRECTIVE = /^(?:(\w+):)?([^|]*)/d;

/** The code in an island, whatever marks it as a spread or an attachment. */
function codeIn(island: Word): Word {
  return groupsOf(island, /^\{\s*(?:\.\.\.|@attach\s)(.*)\}$/ds)[0] ?? inside(island);
}

/** `items as item, index (key)` */
function readLoop(head: Word, scope: TemplateScope): void {
  const [collection = head, rest] = groupsOf(head, /^(.*)\sas\s(.*)$/ds);
  const items = scope.lower(collection);
  if (!rest) return;
  const key = indexOutside(rest.text, '(');
  scope.bindAll(partOf(rest, 0, key), [x.element(items)]);
  scope.lower(partOf(rest, key));
}

/** A block that is open, with what its `{:then}` binds. */
interface Block {
  scope: TemplateScope;
  readonly outer: TemplateScope;
  result: Expr;
}

function openBlock(keyword: string, head: Word, outer: TemplateScope): Block {
  const block = { scope: outer.child(), outer, result: x.unknown };
  if (keyword === '#each') readLoop(head, block.scope);
  else if (keyword === '#snippet') block.scope.bindAll(groupsOf(head, /\((.*)\)/ds)[0] ?? partOf(head, 0, 0), []);
  else if (keyword === '#await') {
    const [promise = head, clause, pattern] = groupsOf(head, /^(.*?)\s(then|catch)(?:\s(.*))?$/ds);
    block.result = x.await(outer.lower(promise));
    if (pattern) block.scope.bindAll(pattern, clause?.text === 'then' ? [block.result] : []);
  } else outer.lower(head);
  return block;
}

function readIsland(island: Word, open: Block[]): void {
  const block = open.at(-1) as Block;
  const [tag, head] = groupsOf(island, TAG);
  if (!tag || !head) block.scope.lower(inside(island));
  else if (tag.text.startsWith('#')) open.push(openBlock(tag.text, head, block.scope));
  else if (tag.text.startsWith('/')) open.length = Math.max(1, open.length - 1);
  else if (tag.text === '@const') {
    const equals = indexOutside(head.text, '=');
    block.scope.bindAll(partOf(head, 0, equals), [block.scope.lower(partOf(head, equals + 1))]);
  } else if (tag.text.startsWith('@')) block.scope.lower(head);
  else {
    block.scope = block.outer.child();
    if (tag.text.endsWith('if')) block.scope.lower(head);
    else block.scope.bindAll(head, tag.text === ':then' ? [block.result] : []);
  }
}

class MarkupReader {
  constructor(private readonly file: FileBuilder) {}

  readNodes(nodes: readonly MarkupNode[], outer: TemplateScope): void {
    const scope = outer.child();
    // A snippet may be rendered above the place that defines it.
    for (const node of nodes) {
      const snippet = isElement(node) ? undefined : SNIPPET.exec(node.text)?.[1];
      if (snippet) scope.bind(snippet, x.nothing);
    }
    const open: Block[] = [{ scope, outer: scope, result: x.unknown }];
    for (const node of nodes) {
      if (isElement(node)) this.readElement(node, (open.at(-1) as Block).scope);
      else readIsland(node, open);
    }
  }

  private useProp(component: Expr, name: Word): Expr | undefined {
    if (component === x.unknown || !/^[\w$]+$/.test(name.text)) return undefined;
    const prop = x.custom(Op.Prop, [component], name.text);
    this.file.reference('references', prop, name);
    return prop;
  }

  private readAttribute({ name, value, islands }: MarkupAttribute, component: Expr, scope: TemplateScope): void {
    const isShort = name.text.startsWith('{');
    const [directive, key = name] = isShort
      ? [undefined, trimmed(inside(islands[0] ?? name))]
      : groupsOf(name, DIRECTIVE);
    const kind = directive?.text ?? '';
    if (kind === 'let') {
      scope.bindAll(islands[0] ? inside(islands[0]) : key, []);
      return;
    }
    const prop = kind === '' || kind === 'bind' ? this.useProp(component, key) : undefined;
    if (/^(use|transition|in|out|animate)$/.test(kind)) scope.run(key);
    else if (!value && /^(bind|class|style)$/.test(kind) && !key.text.includes('-')) scope.lower(key);
    const isEvent = kind === 'on' || (kind === '' && /^on(?!ly|ce|line|e$)\w/.test(key.text));
    for (const island of islands) {
      if (isEvent) scope.run(codeIn(island), prop);
      else scope.lower(codeIn(island), prop);
    }
  }

  private readElement({ name, attributes, children }: MarkupElement, outer: TemplateScope): void {
    const scope = outer.child();
    const component = /^[A-Z]|\./.test(name.text) ? scope.lower(name) : x.unknown;
    for (const attribute of attributes) this.readAttribute(attribute, component, scope);
    this.readNodes(children, scope);
  }
}

export async function readMarkup(file: FileBuilder, scope: TemplateScope): Promise<void> {
  new MarkupReader(file).readNodes(await parseMarkup(wholeOf(file.text), BRACES), scope);
}
