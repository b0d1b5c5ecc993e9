/** What the compiler adds to a component's script. */
import { type FileBuilder, FrameworkFile, type SyntaxNode, type TemplateScope, x } from 'spangraph/framework';
import { readMarkup } from './markup.js';
import { impliedScope, Op, propsScope } from './names.js';

const STORE = /(?<![\w$.])\$(?!(?:state|derived|props|effect|bindable|inspect|host)\b)([A-Za-z_]\w*)/g;

/** `let { size, class: names = '' } = $props()` */
function declareProps(file: FrameworkFile, pattern: SyntaxNode | undefined): void {
  for (const part of pattern?.type === 'object_pattern' ? pattern.children : []) {
    const target = part.field('value') ?? part;
    const local = target.field('left') ?? target;
    const variable = file.declarationAt(local.start);
    if (!variable) continue;
    const { symbol, type } = variable;
    const name = (part.field('key') ?? local).text;
    file.source.declare({ scope: propsScope(file.path), name, form: 'variable', symbol, type });
  }
}

/** `$: total = a + b` declares `total`, if nothing else does. */
function declareReactive(file: FileBuilder, isDeclared: (name: string) => boolean): void {
  for (const node of file.root?.childrenOfType('labeled_statement') ?? []) {
    const target = node.field('label')?.text === '$' ? node.field('body')?.children[0]?.field('left') : undefined;
    if (target?.type !== 'identifier' || target.text.startsWith('$') || isDeclared(target.text)) continue;
    const symbol = file.symbol({ name: target.text, kind: 'variable', node, nameNode: target });
    file.declare({ scope: impliedScope(file.path), name: target.text, form: 'variable', symbol });
  }
}

/** `$count` is what the store `count` hands to its subscribers. */
function declareStores(file: FileBuilder, scope: TemplateScope): void {
  for (const name of new Set(Array.from(file.text.matchAll(STORE), ([, store = '']) => store))) {
    const store = scope.name(name);
    const value = x.parameterOf(x.parameterOf(x.member(store, 'subscribe'), 0), 0);
    const type = x.custom(Op.Current, [store, value]);
    file.declare({ scope: impliedScope(file.path), name: `$${name}`, form: 'alias', type });
  }
}

export async function extractComponent(source: FileBuilder): Promise<void> {
  const file = new FrameworkFile(source);
  const scope = await source.template();
  for (const { name, node } of file.calls) if (name === '$props') declareProps(file, node.parent?.field('name'));
  declareReactive(source, (name) => scope.declares(name));
  declareStores(source, scope);
  await readMarkup(source, scope);
}
