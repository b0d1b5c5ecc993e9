/**
 * Routers that run in the browser. Each has nested lists of `{ path, component, children }`. A list is a router: the
 * variable that holds it, the entry whose children it is, or the app that it is handed to.
 */
import {
  type Dialect,
  defineFramework,
  type Expr,
  type Framework,
  type FrameworkFile,
  fieldOf,
  group,
  itemsOf,
  mount,
  propertyOf,
  route,
  type Statement,
  type SyntaxNode,
  sharedRouter,
  unnamedRouter,
  x,
} from 'spangraph/framework';
import { Expressions } from './written.js';

const PAGE = 'PAGE';
const ROOT = sharedRouter('pages');
const SHOWN = ['component', 'loadComponent', 'element', 'Component', 'lazy'];
const NESTED = ['children', 'loadChildren'];
/** The calls that are handed an app's whole table, alone or as `routes`. */
const MAKER = /^(create(Browser|Hash|Memory)?Router|(Vue)?Router|provideRouter|forRoot|useRoutes)$/;

const firstOf = (entry: SyntaxNode, keys: readonly string[]) => keys.map((key) => propertyOf(entry, key)).find(Boolean);

function isEntry(node: SyntaxNode): boolean {
  const isLayout = propertyOf(node, 'children') && firstOf(node, SHOWN);
  return Boolean(isLayout || (firstOf(node, ['path', 'index']) && firstOf(node, [...SHOWN, ...NESTED])));
}

class Tables {
  private readonly expressions: Expressions;
  private readonly read = new Set<SyntaxNode>();

  constructor(private readonly file: FrameworkFile) {
    this.expressions = new Expressions(file);
  }

  *statements(): Generator<Statement> {
    const { file } = this;
    for (const call of file.calls.filter(({ name }) => MAKER.test(name))) {
      const given = call.written.at(0).node;
      const table = propertyOf(given, 'routes') ?? (given?.type === 'object' ? undefined : given);
      if (table) yield* this.itemsOf(table, ROOT);
    }
    for (const entry of file.source.root?.descendants('object') ?? []) {
      if (this.read.has(entry) || !isEntry(entry)) continue;
      const table = entry.parent?.type === 'array' ? entry.parent : entry;
      // Menus and tabs have paths and components too.
      const head = table.closest('variable_declarator', 'public_field_definition', 'decorator', 'export_statement');
      if (!/rout/i.test(file.path + file.source.text.slice(head?.start ?? table.start, table.start))) continue;
      const self = this.holderOf(table);
      if (self.op !== 'sharedRouter') yield group({ at: table, self });
      yield* this.itemsOf(table, self);
    }
  }

  /** The variable or the class around a table. */
  private holderOf(table: SyntaxNode): Expr {
    const { file } = this;
    const holder = table.closest('variable_declarator', 'decorator', 'export_statement');
    const decorated = file.decorators.find(({ node }) => node === holder || node.parent === holder)?.decorates;
    if (holder?.type === 'decorator' && decorated) return file.nameOf(decorated);
    const declaration =
      holder?.type === 'export_statement'
        ? file.source.declarations.find(({ name }) => name === 'default')
        : file.declarationAt(holder?.field('name')?.start ?? -1);
    if (declaration) return x.declared(declaration);
    return file.calls.some(({ name }) => MAKER.test(name)) ? ROOT : unnamedRouter();
  }

  private *itemsOf(table: SyntaxNode, router: Expr): Generator<Statement> {
    for (const item of table.type === 'array' ? table.children : [table]) {
      if (item.type === 'object') yield* this.entry(item, router);
      else yield mount({ at: item, parent: router, child: this.expressions.of(item) });
    }
  }

  private *entry(at: SyntaxNode, router: Expr): Generator<Statement> {
    this.read.add(at);
    const [written, shown, nested] = [propertyOf(at, 'path'), firstOf(at, SHOWN), firstOf(at, NESTED)];
    const path = written ? this.expressions.of(written) : '';
    const isPage = firstOf(at, ['path', 'index']) && !propertyOf(at, 'outlet');
    if (shown && isPage) yield route({ at, router, method: PAGE, path, handler: this.expressions.of(shown) });
    if (!nested) return;
    const self = unnamedRouter();
    yield group({ at, self, parent: router, prefix: path });
    yield* this.itemsOf(nested, self);
  }
}

/** `<Route path element>`, inside others or alone. One alone with a relative path stands below an unknown one. */
function* elementRoutes(file: FrameworkFile): Generator<Statement> {
  const expressions = new Expressions(file);
  const routers = new Map<SyntaxNode | undefined, Expr>();
  const calls = file.calls.filter(({ name, node }) => /Route$/.test(name) && node.type.startsWith('jsx'));
  const isWhole = /<(Browser|Hash|Memory)?Router\b|createRoutesFromElements/.test(file.source.text);
  const outermost = isWhole ? ROOT : unnamedRouter();
  if (calls[0] && !isWhole) yield group({ at: calls[0], self: outermost });
  for (const at of calls.sort((a, b) => a.start - b.start)) {
    const attribute = (name: string) => at.node.fields('attribute').find(({ children }) => children[0]?.text === name);
    const element = at.node.type === 'jsx_opening_element' ? at.node.parent : at.node;
    let around = element?.parent;
    while (around && !routers.has(around)) around = around.parent;
    const router = (around && routers.get(around)) ?? outermost;
    const path = fieldOf(at.argument(0)?.args[0], 'path');
    const shown = [...SHOWN, 'render'].map((name) => attribute(name)?.children[1]).find(Boolean);
    const handler = expressions.of(shown ?? element);
    if ((path || attribute('index')) && handler.name !== at.name)
      yield route({ at, router, method: PAGE, path: path ?? '', handler });
    if (element === at.node) continue;
    const self = unnamedRouter();
    routers.set(element, self);
    yield group({ at, self, parent: router, prefix: path });
  }
}

/** A module serves the routes of those that it imports, and the one that starts the app stands at `/`. */
function* angularModules(file: FrameworkFile): Generator<Statement> {
  const tableOf = (item: Expr) => (item.op === 'call' && item.args[0]?.name === 'forChild' && item.args[1]) || item;
  for (const at of file.decorators.filter(({ name }) => name === 'NgModule')) {
    const self = at.decorates && file.nameOf(at.decorates);
    const imported = itemsOf(fieldOf(at.argument(0), 'imports')).map(tableOf);
    if (!self) continue;
    yield group({ at, self, ...(fieldOf(at.argument(0), 'bootstrap') && { parent: ROOT }) });
    yield mount({ at, parent: self, child: x.tuple(imported) });
  }
}

function pages(
  dialect: Dialect & { alsoReads?: RegExp },
  more: (file: FrameworkFile) => Iterable<Statement> = () => [],
): Framework {
  return defineFramework({
    ...dialect,
    *extract(file) {
      yield* new Tables(file).statements();
      yield* more(file);
    },
  });
}

export default [
  pages({ name: 'react-router', packages: ['react-router', 'react-router-dom'], joins: 'resolve' }, elementRoutes),
  pages({ name: 'vue-router', packages: ['vue-router'], joins: 'resolve', alsoReads: /\bcomponent:[^\n]*\.vue['"]/ }),
  pages(
    { name: 'angular-router', packages: ['@angular/router'], joins: 'trim', alsoReads: /@NgModule\(/ },
    angularModules,
  ),
];
