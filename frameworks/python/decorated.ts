/** Frameworks whose routers decorate handlers, as in `@router.get("/items")`. They differ only in their names. */
import {
  type Call,
  type Dialect,
  defineFramework,
  type Framework,
  mount,
  route,
  type Statement,
  VERBS,
  x,
} from 'spangraph/framework';

interface Names extends Dialect {
  readonly packages: readonly string[];
  /** The method that mounts a router, and the name of its prefix. */
  readonly mounts: readonly [string, string];
  /** A mount's prefix takes the place of the router's own. */
  readonly replaces?: boolean;
  /** Methods that add a route without decorating, with the positions of path and handler. */
  readonly adds: Readonly<Record<string, readonly [number, number]>>;
}

const PATH_NAMES = ['path', 'rule', 'uri'];
const VIEW = [...VERBS].map((verb) => ({ member: verb, method: verb.toUpperCase() }));

function methodOf(call: Call) {
  if (VERBS.has(call.name)) return call.name;
  return call.name.includes('websocket') ? 'WS' : (call.argument('methods') ?? 'GET');
}

function* statementsOf(call: Call, { mounts, replaces, adds }: Names): Generator<Statement> {
  const { name } = call;
  const isDecorator = VERBS.has(name) || ['route', 'api_route', 'websocket'].includes(name);
  const positions = Object.hasOwn(adds, name) ? adds[name] : undefined;
  if (isDecorator && call.decorates) {
    const path = call.argument(0, ...PATH_NAMES);
    yield route({ at: call, router: call.receiver, method: methodOf(call), path, handler: call.decorates });
  } else if (positions) {
    const path = call.argument(positions[0], ...PATH_NAMES);
    const handler = call.argument('view_func', 'handler', 'route', positions[1], 'endpoint');
    yield route({ at: call, router: call.receiver, method: methodOf(call), path, handler, dispatch: 'view' });
  } else if (name === mounts[0]) {
    const child = call.argument(0, 'router', 'blueprint');
    yield mount({ at: call, parent: call.receiver, child, prefix: call.argument(mounts[1]), replaces });
  } else if (name === 'mount') {
    yield mount({ at: call, parent: call.receiver, child: call.argument(1, 'app'), prefix: call.argument(0, 'path') });
  } else if (name === 'group' && call.receiver?.name === 'Blueprint') {
    yield mount({ at: call, parent: call.expr, child: x.tuple(call.args) });
  }
}

function decorated(names: Names): Framework {
  const { mounts, replaces, adds, ...dialect } = names;
  return defineFramework({
    ...dialect,
    dispatch: { view: VIEW },
    alsoReads: /@\w|router|blueprint|add_\w+\(/,
    *extract(file) {
      for (const call of file.calls) yield* statementsOf(call, names);
    },
  });
}

function likeFlask(name: string, app: string): Framework {
  return decorated({
    name,
    packages: [name],
    routers: { [app]: { isApp: true }, Blueprint: { prefix: ['url_prefix'] } },
    mounts: ['register_blueprint', 'url_prefix'],
    replaces: true,
    adds: { add_url_rule: [0, 2] },
  });
}

export default [
  decorated({
    name: 'fastapi',
    packages: ['fastapi'],
    routers: { FastAPI: { isApp: true }, APIRouter: { prefix: ['prefix'] } },
    fields: ['router'],
    joins: 'text',
    mounts: ['include_router', 'prefix'],
    adds: { add_api_route: [0, 1], add_route: [0, 1], add_api_websocket_route: [0, 1] },
  }),
  likeFlask('flask', 'Flask'),
  likeFlask('quart', 'Quart'),
  decorated({
    name: 'sanic',
    packages: ['sanic'],
    routers: {
      Sanic: { isApp: true },
      Blueprint: { prefix: ['url_prefix', 1] },
      'Blueprint.group': { prefix: ['url_prefix'] },
    },
    joins: 'trim',
    mounts: ['blueprint', 'url_prefix'],
    replaces: true,
    adds: { add_route: [1, 0] },
  }),
];
