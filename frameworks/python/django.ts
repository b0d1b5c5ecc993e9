/** Django and its REST framework. A list of patterns is a router: the variable that holds it, or its `include`. */
import {
  type Action,
  type Call,
  defineFramework,
  type Expr,
  type FrameworkFile,
  group,
  itemsOf,
  mount,
  route,
  Space,
  type Statement,
  type SyntaxNode,
  textOf,
  VERBS,
  x,
} from 'spangraph/framework';

const PATTERNS = new Set(['path', 're_path', 'url']);
const words = (text: string) => text.split(' ');
const FORMS = words('FormView CreateView UpdateView DeleteView LoginView');
const generic = (verb: string) =>
  words('List Create ListCreate Retrieve Update Destroy RetrieveUpdate RetrieveDestroy RetrieveUpdateDestroy')
    .filter((name) => new RegExp(verb).test(name))
    .map((name) => `${name}APIView`);
/** The generic views that answer each method. */
const VIEW_BASES: Record<string, string[]> = {
  get: [...FORMS, ...words('TemplateView ListView DetailView'), ...generic('List|Retrieve')],
  post: [...FORMS, ...generic('Create')],
  put: generic('Update'),
  patch: generic('Update'),
  delete: ['DeleteView', ...generic('Destroy')],
};
const VIEW = [...VERBS].map((verb) => ({ member: verb, method: verb.toUpperCase(), bases: VIEW_BASES[verb] }));

function action(member: string, method: string, path: string, mixin: string): Action {
  const bases = ['ModelViewSet', `${mixin}ModelMixin`, ...(method === 'GET' ? ['ReadOnlyModelViewSet'] : [])];
  return { member, method, path, bases };
}

const VIEWSET = [
  action('list', 'GET', '/', 'List'),
  action('create', 'POST', '/', 'Create'),
  action('retrieve', 'GET', '/{pk}/', 'Retrieve'),
  action('update', 'PUT', '/{pk}/', 'Update'),
  action('partial_update', 'PATCH', '/{pk}/', 'Update'),
  action('destroy', 'DELETE', '/{pk}/', 'Destroy'),
];

const variable = (file: FrameworkFile, name: string) => x.name(name, Space.Value, [x.scope(file.path)]);
const patternsOf = (module: Expr) => x.member(module, 'urlpatterns');

/** The lists that an `include` may name: a list itself, a module's, or that of a module named in a string. */
function includedBy(include: Expr): Expr {
  const given = include.args[1] ?? x.unknown;
  const first = itemsOf(given)[0] ?? given;
  // The patterns of a list that is written in place know their own parent.
  if (first.op === 'call') return x.unknown;
  const name = textOf(first);
  return name ? patternsOf(x.module(name)) : x.tuple([first, patternsOf(first)]);
}

/** The list that a pattern stands in: that of the nearest pattern around it, or a variable's. */
function listOf(file: FrameworkFile, call: Call): Expr | undefined {
  const outer = call.enclosing.find(({ name }) => PATTERNS.has(name) || name === 'append' || name === 'extend');
  if (outer && PATTERNS.has(outer.name)) return outer.expr;
  const target =
    outer?.node.field('function')?.field('object') ??
    call.node.closest('assignment', 'augmented_assignment')?.field('left');
  return target?.type === 'identifier' && !target.closest('function_definition')
    ? variable(file, target.text)
    : undefined;
}

function* patternStatements(file: FrameworkFile, call: Call): Generator<Statement> {
  const common = { at: call, origin: call.callee, isPattern: call.name !== 'path' };
  const path = call.argument(0, 'route', 'regex');
  const view = call.argument(1, 'view');
  if (!view) return;
  const list = listOf(file, call);
  // A pattern in no known list is a router that nothing mounts, so its prefix shows as unknown.
  const parent = list ?? call.callee;
  if (parent.op !== 'call') yield group({ at: call, origin: call.callee, self: list ?? call.expr });
  const written = call.node.field('arguments')?.children[1];
  const isIncluded = view.op === 'tuple' || (written && file.callAt(written)?.name === 'include');
  if (isIncluded || view.name === 'urls') {
    if (!list) return;
    yield group({ ...common, parent, prefix: path });
    yield mount({ at: call, parent: call.expr, child: view.op === 'call' ? includedBy(view) : view });
    // Other lists may be spread into one that is written in place, or added to it.
    const given = written?.field('arguments')?.children[0];
    const added = given?.type === 'identifier' || given?.type === 'attribute' ? [] : operandsOf(given);
    for (const operand of added) yield mount({ at: call, parent: call.expr, child: valueAt(file, operand) });
  } else {
    yield route({ ...common, router: list ?? call.expr, path, handler: view, dispatch: 'view' });
  }
}

/** The other lists that a list is added up from, as in `urlpatterns += router.urls`. */
function operandsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node) return [];
  if (['binary_operator', 'list', 'tuple', 'list_splat', 'parenthesized_expression'].includes(node.type)) {
    return node.children.flatMap(operandsOf);
  }
  if (node.type === 'call' && node.field('function')?.text.endsWith('_patterns')) {
    return node.field('arguments')?.children.flatMap(operandsOf) ?? [];
  }
  return node.type === 'identifier' || node.type === 'attribute' ? [node] : [];
}

function valueAt(file: FrameworkFile, node: SyntaxNode | undefined): Expr {
  if (node?.type === 'identifier') return variable(file, node.text);
  const name = node?.type === 'attribute' ? node.field('attribute')?.text : undefined;
  return name ? x.member(valueAt(file, node?.field('object')), name) : ((node && file.callAt(node)?.expr) ?? x.unknown);
}

function* assignmentStatements(file: FrameworkFile): Generator<Statement> {
  const assignments = new Set(['assignment', 'augmented_assignment']);
  for (const at of file.source.root?.descendants(assignments, new Set(['function_definition', 'class_definition'])) ??
    []) {
    const name = at.field('left')?.text;
    const root = name === 'ROOT_URLCONF' && at.field('right')?.child('string_content')?.text;
    if (root) yield mount({ at, child: patternsOf(x.module(root)) });
    if (name !== 'urlpatterns') continue;
    const self = variable(file, name);
    yield group({ at, self });
    for (const operand of operandsOf(at.field('right'))) {
      if (operand.text !== name) yield mount({ at, parent: self, child: valueAt(file, operand) });
    }
  }
}

function* actionStatements(file: FrameworkFile, call: Call): Generator<Statement> {
  const { decorates: handler, callee: origin } = call;
  const owner = handler && file.ownerOf(handler);
  if (!handler || !owner) return;
  const self = file.nameOf(owner);
  const head = /detail\s*=\s*True/.test(call.node.text) ? '/{pk}/' : '/';
  const path = x.concat([x.literal(head), call.argument('url_path') ?? x.literal(handler.name), x.literal('/')]);
  const common = { origin, router: self, path, isPattern: true };
  yield group({ at: call, origin, self });
  yield route({ ...common, at: call, method: call.argument('methods') ?? 'GET', handler });
  // `@name.mapping.delete` serves another method at the same path.
  for (const at of file.decorators.filter(({ node }) => node.text.includes(`${handler.name}.mapping.`))) {
    if (at.decorates && file.ownerOf(at.decorates) === owner)
      yield route({ ...common, at, method: at.name, handler: at.decorates });
  }
}

export default defineFramework({
  name: 'django',
  packages: ['django', 'rest_framework'],
  alsoReads: /urlpatterns|ROOT_URLCONF|router\.register/,
  routers: { DefaultRouter: {}, SimpleRouter: {} },
  fields: ['urls'],
  joins: 'text',
  dispatch: { view: VIEW, viewset: VIEWSET },
  *extract(file) {
    yield* assignmentStatements(file);
    for (const call of file.calls) {
      if (PATTERNS.has(call.name)) yield* patternStatements(file, call);
      // The admin site has an `action` too, which takes no `detail`.
      if (call.name === 'action' && call.argument('detail')) yield* actionStatements(file, call);
      const viewset = call.name === 'register' && !call.decorates ? call.argument(1, 'viewset') : undefined;
      if (!viewset) continue;
      const path = call.argument(0, 'prefix');
      yield route({ at: call, router: call.receiver, path, handler: viewset, dispatch: 'viewset', isPattern: true });
      yield mount({ at: call, parent: call.receiver, child: viewset, prefix: path, isPattern: true });
    }
  },
});
