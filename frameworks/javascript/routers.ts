/** Frameworks in the manner of Express: `router.get(path, ...handlers)`, and a few methods of their own. */
import {
  type Call,
  type Dialect,
  defineFramework,
  type Framework,
  fieldOf,
  group,
  mayBePath,
  mount,
  prefix,
  route,
  type Statement,
  showsSlash,
  textOf,
  unnamedRouter,
  VERBS,
  x,
} from 'spangraph/framework';

type Rules = Readonly<Record<string, (call: Call) => Statement | undefined>>;

/** A file that imports just one of these packages holds only that framework's routes. */
const SERVERS = ['express', 'fastify', 'hono', 'koa', 'koa-router', '@koa/router'];
const APP = { isApp: true };

/** `isBare` allows a path without a slash, such as `notes.list`. */
function verbRoute(call: Call, isBare: boolean): Statement | undefined {
  const { args, name: method, receiver: router } = call;
  const last = args.at(-1);
  if (!last || last.op === 'literal') return undefined;
  const handler = last.op === 'shape' ? fieldOf(last, 'handler') : last;
  // After `route(path)`, each verb takes only handlers.
  const isPathless = call.chain.some((one) => one.name === 'route' && one.args.length === 1 && one.start < call.start);
  if (isPathless) return route({ at: call, router, method, path: '', handler });
  // Hono goes on with the path of the verb before; a Koa route may have a name before its path.
  const before = call.chain.findLast(
    (one) => one.start < call.start && VERBS.has(one.name) && showsSlash(one.argument(0)),
  );
  const path =
    (showsSlash(args[1]) && args[1]) ||
    (args[0]?.op === 'signature' ? before?.argument(0) : args.length > 1 && args[0]);
  const isPath = path && (mayBePath(path) || (isBare && path.op === 'literal'));
  return handler && isPath ? route({ at: call, router, method, path, handler }) : undefined;
}

function use(call: Call): Statement | undefined {
  const { args } = call;
  const candidates = args.filter(({ op }) => op !== 'literal' && op !== 'signature');
  if (candidates.length === 0) return undefined;
  const path = args.length > 1 ? args[0] : undefined;
  return mount({ at: call, parent: call.receiver, child: x.tuple(candidates), prefix: path, mayLackPrefix: true });
}

function likeExpress(dialect: Dialect & { packages: readonly string[] }, rules: Rules): Framework {
  return defineFramework({
    ...dialect,
    joins: 'trim',
    alsoReads: /\.(use|route|register)\(|\.(get|post|put|patch|delete|all)\(\s*['"`][/*$]|(app|router)\.\w+\(/i,
    *extract(file) {
      if (!file.imports(dialect.packages) && file.imports(SERVERS)) return;
      // Koa's router joins its prefix and a path as they are.
      const isBare = dialect.name === 'koa';
      for (const call of file.calls) {
        const rule = Object.hasOwn(rules, call.name) ? rules[call.name] : undefined;
        const statement = VERBS.has(call.name) || call.name === 'all' ? verbRoute(call, isBare) : rule?.(call);
        if (statement) yield statement;
      }
    },
  });
}

const below = (call: Call) => group({ at: call, parent: call.receiver, prefix: call.argument(0) });

const express = likeExpress(
  {
    name: 'express',
    packages: ['express', 'express-promise-router'],
    routers: { default: APP, Express: APP, Application: APP, Router: {}, IRouter: {} },
  },
  { use, route: below },
);

/** `koa-mount` makes middleware that serves an app below a path. */
function useOnKoa(call: Call): Statement | undefined {
  const [first, second] = call.args;
  const [callee, ...given] = first?.op === 'call' && !second ? first.args : [];
  if (!callee || !/mount$/i.test(callee.name) || given.length === 0) return use(call);
  const path = given.length > 1 ? given[0] : undefined;
  return mount({ at: call, parent: call.receiver, child: given.at(-1), prefix: path });
}

const koa = likeExpress(
  {
    name: 'koa',
    packages: ['koa', '@koa/router', 'koa-router'],
    routers: { koa: APP, default: { prefix: [[0, 'prefix']] }, Router: { prefix: [[0, 'prefix']] } },
  },
  {
    use: useOnKoa,
    register: (call) => {
      const [path, method, handler] = call.args;
      return handler && route({ at: call, router: call.receiver, method, path, handler });
    },
    del: (call) =>
      route({ at: call, router: call.receiver, method: 'delete', path: call.argument(0), handler: call.argument(-1) }),
    prefix: (call) => prefix({ at: call, router: call.receiver, prefix: call.argument(0) }),
  },
);

const hono = likeExpress(
  { name: 'hono', packages: ['hono', '@hono/zod-openapi'], routers: { Hono: APP, OpenAPIHono: APP } },
  {
    basePath: below,
    route: (call) => mount({ at: call, parent: call.receiver, child: call.argument(1), prefix: call.argument(0) }),
    on: (call) =>
      call.args.length > 2
        ? route({
            at: call,
            router: call.receiver,
            method: call.argument(0),
            path: call.argument(1),
            handler: call.argument(-1),
          })
        : undefined,
  },
);

const fastify = likeExpress(
  {
    name: 'fastify',
    packages: ['fastify'],
    routers: { default: APP, FastifyInstance: {} },
    unprefixed: ['fastify-plugin'],
  },
  {
    register(call) {
      const [callback, options] = call.args;
      if (!callback || textOf(callback) !== undefined) return undefined;
      const path = options?.op === 'shape' ? fieldOf(options, 'prefix') : options && x.member(options, 'prefix');
      return group({ at: call, self: unnamedRouter(), parent: call.receiver, prefix: path, callback });
    },
    route(call) {
      const options = call.argument(0);
      if (!options || !call.receiver || showsSlash(options)) return undefined;
      const read = (...names: [string, ...string[]]) =>
        options.op === 'shape' ? fieldOf(options, ...names) : x.member(options, names[0]);
      return route({
        at: call,
        router: call.receiver,
        method: read('method'),
        path: read('url', 'path'),
        handler: read('handler'),
      });
    },
  },
);

export default [express, fastify, koa, hono];
