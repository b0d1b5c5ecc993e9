/** Rails nests its routes in blocks, so a route's place is read off the calls around it. */
import {
  type Call,
  defineFramework,
  type Expr,
  type FrameworkFile,
  HOLE,
  mount,
  plural,
  route,
  Space,
  type Statement,
  sharedRouter,
  singular,
  textOf,
  textsOf,
  VERBS,
  x,
} from 'spangraph/framework';

interface Place {
  readonly path: string;
  readonly modules: readonly string[];
  readonly controller?: string | undefined;
  /** Directly inside a resource: the paths of its collection and of one member. */
  readonly collection?: string;
  readonly member?: string;
}

/** Action, method, whether it is about one member, and the end of its path. */
const ACTIONS = [
  ['index', 'GET', false, ''],
  ['create', 'POST', false, ''],
  ['new', 'GET', false, '/new'],
  ['edit', 'GET', true, '/edit'],
  ['show', 'GET', true, ''],
  ['update', 'PATCH', true, ''],
  ['update', 'PUT', true, ''],
  ['destroy', 'DELETE', true, ''],
] as const;
const OPTIONS = new Set(
  'to as via on action controller constraints defaults format module path param only except &'.split(' '),
);

const pathText = (expr: Expr | undefined) => expr && (textOf(expr) ?? (expr.op === 'nothing' ? '' : HOLE));
const isResource = ({ name }: Call) => name === 'resources' || name === 'resource';

function enter(place: Place, call: Call, name = pathText(call.argument(0))): Place {
  const path = `${place.path}/${pathText(call.argument('path')) ?? name ?? ''}`;
  const module = call.text('module') ?? (call.name === 'namespace' ? name : undefined);
  const modules = module ? [...place.modules, module] : place.modules;
  if (isResource(call) && name) {
    const isSingle = call.name === 'resource';
    const id = call.text('param') ?? 'id';
    const controller = call.text('controller') ?? (isSingle ? plural(name) : name);
    const nested = isSingle ? path : `${path}/:${singular(name)}_${id}`;
    return { path: nested, modules, controller, collection: path, member: isSingle ? path : `${path}/:${id}` };
  }
  if (call.name === 'member' || call.name === 'collection') return { ...place, path: place[call.name] ?? place.path };
  if (call.name === 'controller') return { ...place, controller: name };
  if (call.name !== 'namespace' && call.name !== 'scope') return place;
  return { ...place, path, modules, controller: call.text('controller') ?? place.controller };
}

function actionOf({ modules }: Place, controller: string | undefined, action: string | undefined): Expr | undefined {
  if (!controller || !action) return undefined;
  const parts = (controller.startsWith('/') ? controller : [...modules, controller].join('/'))
    .split('/')
    .filter(Boolean);
  const names = `${parts.join('/')}_controller`
    .replace(/(?:^|_|(?<=\/))(\w)/g, (_, first) => first.toUpperCase())
    .split('/');
  const type = names.reduce((owner, name) => x.member(owner, name, Space.Any), x.scope('ruby'));
  // Rails makes the module of `class Admin::UsersController` from its folder, so no file need declare it.
  const direct = x.member(x.scope(['ruby', ...names.slice(0, -1)].join('::')), names.at(-1) ?? '', Space.Any);
  return x.member(x.instance(x.firstKnown([type, direct])), action);
}

function* resourceRoutes(call: Call, outer: Place, router: Expr): Generator<Statement> {
  const only = call.argument('only');
  const except = textsOf(call.argument('except'));
  for (const name of call.args.flatMap((arg) => textOf(arg) ?? [])) {
    const place = enter(outer, call, name);
    for (const [action, method, isMember, end] of ACTIONS) {
      const isLeftOut = except.includes(action) || (only && !textsOf(only).includes(action));
      if (isLeftOut || (action === 'index' && call.name === 'resource')) continue;
      const path = `${isMember ? place.member : place.collection}${end}`;
      yield route({ at: call, router, method, path, handler: actionOf(place, place.controller, action) });
    }
  }
}

/** The forms of a path, with and without each part in parentheses. A lone parameter there is just optional. */
function variantsOf(written: string): string[] {
  const path = written.replace(/\((\/?:\w+)\)/g, '$1?');
  const [, before, inner, after] = /^(.*)\(([^()]*)\)(.*)$/.exec(path) ?? [];
  return before === undefined ? [path] : [...new Set([before + after, before + inner + after].flatMap(variantsOf))];
}

function verbRoute(call: Call, place: Place, router: Expr): Statement {
  const isRoot = call.name === 'root';
  // `get "path" => "controller#action"` is a named argument.
  const pair =
    call.argument(0) || isRoot
      ? undefined
      : call.expr.args.find(({ op, name }) => op === 'named' && !OPTIONS.has(name));
  const written = isRoot ? '' : (pair?.name ?? pathText(call.argument(0)) ?? HOLE);
  const to = pair?.args[0] ?? call.argument('to') ?? (isRoot ? call.argument(0) : undefined);
  const implied = written.replace(/^\//, '').split('/');
  const [controller, action] = textOf(to)?.includes('#')
    ? (textOf(to) as string).split('#')
    : [
        call.text('controller') ?? place.controller ?? implied.slice(0, -1).join('/'),
        call.text('action') ?? textOf(to) ?? implied.at(-1),
      ];
  const on = call.text('on');
  const head = on === 'member' || on === 'collection' ? place[on] : place.path;
  const method = isRoot ? 'GET' : call.name === 'match' ? call.argument('via') : call.name;
  const handler = to && to.op !== 'literal' ? to : actionOf(place, controller, action);
  const path = variantsOf(`${head}/${written}`.replace(/\(\.:format\)/, ''));
  return route({ at: call, router, method, path, handler });
}

const named = (name: string) => sharedRouter(`rails ${name}`, ['Gemfile']);

function routerOf(file: FrameworkFile, draw: Call | undefined): Expr | undefined {
  const drawn = /(?:^|\/)config\/routes\/(.+)\.rb$/.exec(file.path)?.[1];
  if (!draw) return drawn ? named(drawn) : undefined;
  return named(/^([\w:]*Engine)\./.exec(draw.node.text.slice(0, 200))?.[1]?.replace(/^::/, '') ?? '');
}

export default defineFramework({
  name: 'rails',
  joins: 'trim',
  *extract(file) {
    if (!/(^|\/)config\/routes(\.rb$|\/)/.test(file.path)) return;
    for (const call of file.calls) {
      const around = call.enclosing.reverse();
      const router = routerOf(
        file,
        around.find(({ name }) => name === 'draw'),
      );
      // A concern's routes belong wherever it is used, which is not followed.
      if (!router || call.callee.op === 'member' || around.some(({ name }) => name === 'concern')) continue;
      const place = around.reduce<Place>((outer, one) => enter(outer, one), { path: '', modules: [] });
      if (isResource(call)) yield* resourceRoutes(call, place, router);
      if (VERBS.has(call.name) || call.name === 'match' || call.name === 'root') yield verbRoute(call, place, router);
      if (call.name === 'draw')
        yield mount({ at: call, parent: router, child: named(call.text(0) ?? ''), prefix: place.path });
      const engine = call.name === 'mount' && /([\w:]*Engine)\b.*?["']([^"']*)/.exec(call.node.text);
      if (engine)
        yield mount({ at: call, parent: router, child: named(engine[1] ?? ''), prefix: `${place.path}/${engine[2]}` });
    }
  },
});
