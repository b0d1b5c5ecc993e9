/** Laravel nests its routes in closures and files, so a route's place is read off the `group` calls around it. */
import {
  type Call,
  defineFramework,
  type Expr,
  type FrameworkFile,
  fieldOf,
  inChain,
  itemsOf,
  mount,
  route,
  type Statement,
  sharedRouter,
  singular,
  textOf,
  textsOf,
  VERBS,
  x,
} from 'spangraph/framework';

/** Action, method, whether it is about one member, and the end of its path. Only pages have an end. */
const ACTIONS = [
  ['index', 'GET', false, ''],
  ['create', 'GET', false, '/create'],
  ['store', 'POST', false, ''],
  ['show', 'GET', true, ''],
  ['edit', 'GET', true, '/edit'],
  ['update', ['PUT', 'PATCH'], true, ''],
  ['destroy', 'DELETE', true, ''],
] as const;
const SLASH = x.literal('/');

/** Each file of routes is a router, which the app's start-up code or another such file mounts. */
const routerOf = (path: string) => sharedRouter(`laravel ${path.replace(/^.*routes\//, '')}`, ['composer.json']);
const isOnFacade = (call: Call) => /^\\?(\w+\\)*Route::/.test(call.node.text.slice(0, 60));

function prefixOf(call: Call): Expr[] {
  return [call, ...call.enclosing.filter(({ name }) => name === 'group')].reverse().flatMap((one) => {
    const prefix =
      inChain(one, 'prefix')?.argument(0) ?? (one.name === 'group' ? fieldOf(one.argument(0), 'prefix') : undefined);
    return prefix ? [SLASH, prefix] : [];
  });
}

const methodOf = (type: Expr, name: string) => x.member(x.instance(type), name);

function handlerOf(call: Call, action: Expr | undefined): Expr | undefined {
  const [type, method] = itemsOf(fieldOf(action, 'uses') ?? action);
  if (!type || type.op === 'signature') return type;
  const text = textOf(type);
  if (text === undefined) return methodOf(type, textOf(method) ?? '__invoke');
  const shared = call.enclosing.map((one) => inChain(one, 'controller')?.argument(0)).find(Boolean);
  return shared && !text.includes('@') ? methodOf(shared, text) : undefined;
}

function* resourceRoutes(call: Call, router: Expr, prefix: Expr): Generator<Statement> {
  const [name, type] = call.args;
  const names = textOf(name)?.split('.') ?? [];
  const parameterOf = (one: string) => `/{${singular(one.replace(/^.*\//, '')).replaceAll('-', '_')}}`;
  const last = names.pop();
  if (!type || !last) return;
  const collection = `${names.map((one) => `/${one}${parameterOf(one)}`).join('')}/${last}`;
  const listed = (option: string) =>
    inChain(call, option)?.args.flatMap(textsOf) ??
    (fieldOf(call.argument(2), option) && textsOf(fieldOf(call.argument(2), option)));
  for (const [action, method, isMember, end] of ACTIONS) {
    const isLeftOut = listed('except')?.includes(action) || listed('only')?.includes(action) === false;
    if (isLeftOut || (end && call.name === 'apiResource')) continue;
    const path = collection + (isMember ? parameterOf(last) : '') + end;
    yield route({ at: call, router, method, prefix, path, handler: methodOf(type, action) });
  }
}

function* routesOf(file: FrameworkFile, call: Call): Generator<Statement> {
  const { name } = call;
  const router = routerOf(file.path);
  const prefix = x.concat(prefixOf(call));
  const [first, second, third] = call.args;
  if (name === 'resource' || name === 'apiResource') yield* resourceRoutes(call, router, prefix);
  else if (name === 'match')
    yield route({ at: call, router, method: first, prefix, path: second, handler: handlerOf(call, third) });
  else if (name === 'view') yield route({ at: call, router, method: 'GET', prefix, path: first, handler: call.callee });
  else if (VERBS.has(name) || name === 'any')
    yield route({ at: call, router, method: name, prefix, path: first, handler: handlerOf(call, second) });
  else if (name === 'group') {
    const written = call.node.field('arguments')?.children.at(-1)?.text ?? '';
    const pattern =
      call.argument(-1)?.op === 'signature'
        ? /\b(?:require|include)\b[^;]*?['"]\/?([\w/-]+\.php)/g
        : /['"]\/?([\w/-]+\.php)/g;
    for (const [, path = ''] of written.matchAll(pattern))
      yield mount({ at: call, parent: router, child: routerOf(path), prefix });
  }
}

export default defineFramework({
  name: 'laravel',
  joins: 'trim',
  *extract(file) {
    // Files of routes may use the facade by its global alias, without an import.
    const isLaravel = file.imports(['Illuminate']) || /(^|\/)routes\//.test(file.path);
    for (const call of isLaravel ? file.calls : []) {
      if (isOnFacade(call)) yield* routesOf(file, call);
      if (call.name !== 'withRouting' || !call.argument('api')) continue;
      yield mount({ at: call, child: routerOf('api.php'), prefix: call.argument('apiPrefix') ?? 'api' });
    }
  },
});
