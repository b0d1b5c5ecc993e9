/** Composes the statements of all files into the routes that are served. */
import { type Choices, NO_CHOICES, type PassContext, routesChannel, showsSlash, Tracer } from 'spangraph/framework';
import { actionsOf, type Handler, handlerOf, INLINE } from './handlers.js';
import { methodsOf } from './methods.js';
import { below, finishPath, joinPaths, pathOfPattern } from './paths.js';
import { Routers } from './routers.js';
import { Settings } from './settings.js';
import { placeOf, readStatements, type Stated, type SymbolPlace } from './statements.js';
import { ANY, type RouteRow } from './table.js';

export interface ServedRoute {
  readonly row: RouteRow;
  /** The file that registers it. */
  readonly path: string;
  readonly line: number;
  readonly endLine: number;
  readonly handler: SymbolPlace | undefined;
}

interface Served {
  readonly method: string;
  readonly path: string;
  readonly handler: Handler | undefined;
}

/** Each path of a route, below each prefix of each router that it may be registered on. */
function* pathsOf(
  tracer: Tracer,
  routers: Routers,
  route: Stated,
): Generator<{ verb: string | undefined; path: string; choices: Choices }> {
  const { joins } = route.dialect;
  for (const router of route.router ? routers.find(route.router, NO_CHOICES, route.dialect) : [undefined]) {
    for (const head of tracer.texts(route.prefix, router?.choices ?? NO_CHOICES)) {
      for (const { text: written, choices } of tracer.texts(route.path, head.choices)) {
        // A path may start with its method, as in `GET /items`.
        const [, verb, text = ''] = /^(?:([A-Z]+)\s+)?(.*)$/s.exec(written) ?? [];
        const own = joinPaths(head.text, route.isPattern ? pathOfPattern(text) : text, joins);
        for (const prefix of router ? routers.prefixesOf({ ...router, choices }) : ['']) {
          yield { verb, path: below(prefix, own, joins), choices };
        }
      }
    }
  }
}

function* servedBy(tracer: Tracer, routers: Routers, route: Stated): Generator<Served> {
  const actions = route.dialect.dispatch?.[route.dispatch ?? ''] ?? [];
  for (const { verb, path, choices: under } of pathsOf(tracer, routers, route)) {
    for (const { text: given, choices } of methodsOf(tracer, route.method, under)) {
      const method = verb ?? given;
      // A router that is given as a handler is a mount, and has routes of its own.
      const isMount = method === ANY && !route.dispatch && routers.isMounted(route);
      if (isMount) continue;
      const handler = route.handler && handlerOf(tracer, route.handler, choices);
      const dispatched = handler && route.handler ? actionsOf(tracer, handler, actions, route.handler) : [];
      if (dispatched.length === 0 && !actions.some((action) => action.path)) yield { method, path, handler };
      for (const { action, handler } of dispatched) {
        yield { method: action.method, path: path + (action.path ?? ''), handler };
      }
    }
  }
}

/** A function that a local variable holds has no symbol, so its route leads to the code around it. */
function targetOf(route: Stated, handler: Handler | undefined): SymbolPlace | undefined {
  const target = route.isOwnHandler || handler?.label === INLINE ? route : handler?.declaration;
  return target && placeOf(target);
}

/** Whether a statement has a path and a function, on a receiver of which nothing is known. */
function isUnread(tracer: Tracer, route: Stated): boolean {
  const { router, path, handler, isOwnHandler } = route;
  if (!router || !showsSlash(path) || tracer.valueOf(router).kind !== 'unknown') return false;
  return isOwnHandler || (handler !== undefined && handlerOf(tracer, handler, NO_CHOICES)?.declaration !== undefined);
}

export function servedRoutes(context: PassContext): { routes: ServedRoute[]; unread: string[] } {
  const statements = readStatements(context, routesChannel);
  const hints = statements.filter(({ kind }) => kind === 'holds');
  const tracer = new Tracer(context, hints);
  const routers = new Routers(tracer, statements);
  const settings = new Settings(tracer, routers, statements);
  const routes: ServedRoute[] = [];
  const linesByName = new Map<string, number[]>();
  const stated = statements.filter((one) => one.kind === 'route' && routers.isGenuine(one));

  for (const route of stated) {
    const { file, line, endLine, dialect } = route;
    const served = [...servedBy(tracer, routers, route)].flatMap((one) =>
      settings.pathsOf(route, one.method, one.path).map((path) => ({ ...one, path })),
    );
    for (const { method, handler, path: written } of served) {
      const path = finishPath(written, dialect.joins);
      const base = `${file.path}::${method} ${path}`;
      const lines = linesByName.get(base) ?? [];
      if (lines.includes(line)) continue;
      linesByName.set(base, [...lines, line]);
      const id = lines.length > 0 ? `${base}#${lines.length + 1}` : base;
      const label = route.isOwnHandler || handler?.declaration ? undefined : (handler?.label ?? '(unknown)');
      const row = { id, method, path, framework: dialect.name, label };
      routes.push({ row, path: file.path, line, endLine, handler: targetOf(route, handler) });
    }
  }
  // Several frameworks may each have made a statement of one call.
  const read = new Set(routes.map(({ path, line }) => `${path}:${line}`));
  const unread = stated.flatMap((route) => {
    const place = `${route.file.path}:${route.line}`;
    return !read.has(place) && !routers.isMounted(route) && isUnread(tracer, route) ? place : [];
  });
  return { routes, unread: [...new Set(unread)] };
}
