/** The import aliases that a bundler's config spells out. The config is read, never run. */
import { type FileBuilder, type SyntaxNode, x } from 'spangraph/language';
import { ALIAS_SCOPE, Member } from '../names.js';
import { keyOf, stringOf, unescaped, unwrap } from './syntax.js';

const TOOLS = 'vite|webpack|rspack|rsbuild|rollup|babel|nuxt|svelte|astro|vue|craco|next|quasar|electron\\.vite';
const CONFIG = new RegExp(
  `(^|/)((${TOOLS})\\.([\\w-]+\\.)*config(\\.[\\w-]+)*|webpack(\\.[\\w-]+)+|\\.babelrc)\\.[cm]?[jt]s$`,
);
const ALIAS_KEYS = new Set(['alias', 'resolveAlias']);
/** Lists of folders in which any bare specifier is sought: webpack's, and that of Babel's module resolver. */
const ROOT_KEYS = new Set(['modules', 'root']);
const MAX_STEPS = 200;

type Alias = readonly [find: string, target: string | undefined];

class ConfigReader {
  private readonly constants = new Map<string, SyntaxNode | undefined>();
  /** Constants may refer to each other in a circle, or many times over. */
  private steps = 0;

  constructor(private readonly root: SyntaxNode) {
    for (const declarator of root.descendants('variable_declarator')) {
      this.constants.set(declarator.field('name')?.text ?? '', declarator.field('value'));
    }
  }

  *aliases(): Iterable<Alias> {
    for (const node of this.root.descendants(new Set(['pair', 'shorthand_property_identifier']))) {
      const key = keyOf(node.field('key') ?? node);
      const value = node.field('value') ?? node;
      const section = node.parent?.parent?.field('key')?.text;
      if (ALIAS_KEYS.has(key) && section !== 'test') yield* this.table(value);
      else if (key === 'srcDir') yield* ['~', '@'].map((find): Alias => [find, this.path(value)]);
      else if (ROOT_KEYS.has(key) && (key === 'root' || section === 'resolve') && value.type === 'array')
        yield* value.children.map((folder): Alias => ['', this.path(folder)]);
    }
    for (const assignment of this.root.descendants('assignment_expression')) {
      const [left, right] = [assignment.field('left'), assignment.field('right')];
      const key = left?.field('index') ?? left?.field('property');
      if (isAliasTable(left)) yield* this.table(right);
      else if (key && isAliasTable(left?.field('object'))) yield [keyOf(key), this.path(right)];
    }
    for (const call of this.root.descendants('call_expression')) {
      const [find, target] = call.field('arguments')?.children ?? [];
      const name = stringOf(find);
      if (name && setsAlias(call)) yield [name, this.path(target)];
    }
  }

  /** An object from names to paths, or a list of `{ find, replacement }`. */
  private *table(node: SyntaxNode | undefined): Iterable<Alias> {
    const table = node && unwrap(this.constants.get(node.text) ?? node);
    for (const entry of table?.children ?? []) {
      const key = entry.field('key');
      if (key) yield [keyOf(key), this.path(entry.field('value'))];
      const find = stringOf(propertyOf(entry, 'find'));
      if (find) yield [find, this.path(propertyOf(entry, 'replacement'))];
    }
  }

  /** The texts in an expression such as `path.resolve(__dirname, 'src')`. Where they start from is left to the linker. */
  private path(node: SyntaxNode | undefined): string | undefined {
    this.steps = 0;
    const parts = this.textsIn(node);
    return this.steps > MAX_STEPS || (parts.length === 0 && node?.text !== '__dirname') ? undefined : parts.join('/');
  }

  private textsIn(node: SyntaxNode | undefined): string[] {
    if (!node || ++this.steps > MAX_STEPS) return [];
    switch (node.type) {
      case 'string_fragment':
        return [unescaped(node.text)];
      case 'identifier':
        return node.text === '__dirname' ? [] : this.textsIn(this.constants.get(node.text));
      case 'member_expression':
        return node.field('object')?.type === 'new_expression' ? this.textsIn(node.field('object')) : [];
      case 'call_expression':
      case 'new_expression':
        // `require.resolve` finds a dependency.
        return node.field('function')?.text.startsWith('require') ? [] : this.textsIn(node.field('arguments'));
      case 'ternary_expression':
      case 'array':
        return [];
      default:
        return node.children.flatMap((child) => this.textsIn(child));
    }
  }
}

function propertyOf(object: SyntaxNode, name: string): SyntaxNode | undefined {
  return object.children.find((pair) => keyOf(pair.field('key') ?? pair) === name)?.field('value');
}

function isAliasTable(node: SyntaxNode | undefined): boolean {
  return node?.field('property')?.text === 'alias';
}

/** Whether a call is one of `resolve.alias.set(...).set(...)`. */
function setsAlias(call: SyntaxNode | undefined): boolean {
  const callee = call?.field('function');
  const receiver = callee?.field('property')?.text === 'set' ? callee.field('object') : undefined;
  return receiver !== undefined && (isAliasTable(receiver) || setsAlias(receiver));
}

export function declareAliases(file: FileBuilder, root: SyntaxNode): void {
  if (!CONFIG.test(file.path)) return;
  for (const [find, target] of new ConfigReader(root).aliases()) {
    if (target === undefined) continue;
    file.declare({ scope: ALIAS_SCOPE, name: Member.Alias, form: 'variable', type: x.named(find, x.literal(target)) });
  }
}
