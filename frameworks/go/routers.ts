/** Go's routers, each a table from method names to statements. */
import {
  type Call,
  type Dialect,
  defineFramework,
  type Expr,
  type Framework,
  type FrameworkFile,
  group,
  inChain,
  mount,
  route,
  type Statement,
  showsSlash,
  type Text,
  VERBS,
  x,
} from 'spangraph/framework';
import { metaRoutes, REQUEST_METHOD } from './goframe.js';

type Rule = (call: Call) => Statement | Statement[];
type Rules = Readonly<Record<string, Rule>>;

const APP = { isApp: true };

/** `handler` is the position of the handler among the arguments that follow the path. */
function serve(call: Call, method: Text | undefined, [path, ...rest]: readonly Expr[], handler: number): Statement[] {
  return rest.length > 0 ? [route({ at: call, router: call.receiver, method, path, handler: rest.at(handler) })] : [];
}

function verbs(spell: (verb: string) => string, handler: number): Rules {
  return Object.fromEntries(
    [...VERBS].map((verb) => [spell(verb), (call: Call) => serve(call, verb, call.args, handler)]),
  );
}

const upper = (verb: string) => verb.toUpperCase();
const capital = (verb: string) => upper(verb.slice(0, 1)) + verb.slice(1);
const anyMethod = (handler: number) => (call: Call) => serve(call, undefined, call.args, handler);
const methodFirst = (handler: number) => (call: Call) => serve(call, call.argument(0), call.args.slice(1), handler);
const below = (call: Call) => group({ at: call, parent: call.receiver, prefix: call.argument(0) });

const belowWithCallback = (call: Call) =>
  group({ at: call, parent: call.receiver, prefix: call.argument(0), callback: call.argument(1) });
const mountBelow = (call: Call) =>
  mount({ at: call, parent: call.receiver, child: call.argument(1), prefix: call.argument(0) });

/** GoFrame's pattern may start with a method, as in `GET:/items`. */
function boundHandler(call: Call): Statement[] {
  const [, method, path] = /^([A-Za-z]+):(\/.*)/.exec(call.text(0) ?? '') ?? [];
  return serve(call, method, path ? [x.literal(path), ...call.args.slice(1)] : call.args, 0);
}

/** A handler may be another router, which sees the whole path unless `http.StripPrefix` cuts it. */
function delegate(call: Call, handler: Expr | undefined): Statement {
  const isStripped = handler?.op === 'call' && handler.args[0]?.name === 'StripPrefix';
  const child = isStripped ? handler.args[2] : handler;
  return mount({
    at: call,
    parent: call.receiver,
    child,
    mayBeWrapped: true,
    prefix: isStripped ? handler.args[1] : undefined,
  });
}

const handle: Rule = (call) => [...anyMethod(0)(call), delegate(call, call.argument(1))];

/** A gorilla route is a chain that names its path, methods and handler in any order. */
function gorillaRoute(call: Call): Statement[] {
  const isShort = call.name === 'Handle' || call.name === 'HandleFunc';
  const prefix = inChain(call, 'PathPrefix')?.argument(0);
  const exact = (isShort ? call : inChain(call, 'Path'))?.argument(0);
  const path = exact ?? (prefix && x.concat([prefix, x.literal('{*}')]));
  const method = inChain(call, 'Methods')?.args;
  const handler = call.argument(-1);
  return [route({ at: call, router: call.receiver, method, path, handler }), delegate(call, handler)];
}

function goFramework(
  dialect: Dialect & { packages: readonly string[] },
  alsoReads: RegExp,
  rules: Rules,
  more?: (file: FrameworkFile) => Iterable<Statement>,
): Framework {
  return defineFramework({
    ...dialect,
    alsoReads,
    *extract(file) {
      for (const call of file.calls)
        if (Object.hasOwn(rules, call.name)) yield* [rules[call.name]?.(call) ?? []].flat();
      yield* more?.(file) ?? [];
    },
  });
}

const UPPER_CALLS = /\.(GET|POST|PUT|PATCH|DELETE|Group)\(/;

export default [
  goFramework(
    {
      name: 'net/http',
      packages: ['net/http'],
      routers: { default: APP, NewServeMux: APP, ServeMux: APP, DefaultServeMux: APP },
    },
    /\.Handle(Func)?\(/,
    { Handle: handle, HandleFunc: handle },
  ),
  goFramework(
    {
      name: 'gin',
      packages: ['github.com/gin-gonic/gin'],
      routers: { Default: APP, New: APP, Engine: APP, RouterGroup: {}, IRouter: {}, IRoutes: {} },
      fields: ['RouterGroup', 'Engine'],
    },
    UPPER_CALLS,
    { ...verbs(upper, -1), Any: anyMethod(-1), Handle: methodFirst(-1), Match: methodFirst(-1), Group: below },
  ),
  goFramework(
    {
      name: 'echo',
      packages: ['github.com/labstack/echo'],
      routers: { New: APP, Echo: APP, Group: {} },
      joins: 'text',
    },
    UPPER_CALLS,
    { ...verbs(upper, 0), Any: anyMethod(0), Add: methodFirst(0), Match: methodFirst(0), Group: below },
  ),
  goFramework(
    {
      name: 'chi',
      packages: ['github.com/go-chi/chi'],
      routers: { NewRouter: APP, NewMux: APP, Mux: APP, Router: {} },
      joins: 'trim',
    },
    /\.(Get|Post|Put|Patch|Delete|Route|Mount)\("\//,
    {
      ...verbs(capital, 0),
      Handle: handle,
      HandleFunc: handle,
      Method: methodFirst(0),
      MethodFunc: methodFirst(0),
      Route: belowWithCallback,
      Group: (call) => group({ at: call, parent: call.receiver, callback: call.argument(0) }),
      Mount: mountBelow,
    },
  ),
  goFramework(
    {
      name: 'fiber',
      packages: ['github.com/gofiber/fiber'],
      routers: { New: APP, App: APP, Router: {}, Group: {} },
      joins: 'trim',
    },
    /\.(Get|Post|Put|Patch|Delete|Group)\("\//,
    {
      ...verbs(capital, -1),
      All: anyMethod(-1),
      Add: methodFirst(-1),
      Group: below,
      Route: belowWithCallback,
      Mount: mountBelow,
      Use: (call) => (showsSlash(call.argument(0)) ? mountBelow(call) : []),
    },
  ),
  goFramework(
    {
      name: 'goframe',
      packages: ['github.com/gogf/gf'],
      routers: { Server: APP, GetServer: APP, RouterGroup: {} },
      joins: 'trim',
    },
    REQUEST_METHOD,
    {
      ...verbs(upper, 0),
      ALL: anyMethod(0),
      BindHandler: boundHandler,
      Group: belowWithCallback,
      Bind: (call) => mount({ at: call, parent: call.receiver, child: x.tuple(call.args) }),
    },
    metaRoutes,
  ),
  goFramework(
    {
      name: 'gorilla/mux',
      packages: ['github.com/gorilla/mux'],
      routers: { NewRouter: APP, Router: {} },
      joins: 'text',
    },
    /\.Methods\(|\.HandleFunc\(|\.Subrouter\(/,
    {
      Handle: gorillaRoute,
      HandleFunc: gorillaRoute,
      Handler: gorillaRoute,
      HandlerFunc: gorillaRoute,
      Subrouter: (call) =>
        group({ at: call, parent: call.receiver, prefix: inChain(call, 'PathPrefix', 'Path')?.argument(0) }),
    },
  ),
];
