/** Composes the statements of all files into the routes that are served. */
import {
  type Choices,
  NO_CHOICES,
  type PassContext,
  routesChannel,
  showsSlash,
  spansChannel,
  Tracer,
} from 'spangraph/framework';
import { cached, digest, groupBy } from 'spangraph/plugin';
import { actionsOf, type Handler, handlerOf, INLINE } from './handlers.js';
import { methodsOf } from './methods.js';
import { below, finishPath, joinPaths, pathOfPattern } from './paths.js';
import { Routers } from './routers.js';
import { Settings } from './settings.js';
import { lineKey, placeOf, readStatements, type Stated, type SymbolPlace } from './statements.js';
import { ANY, type RouteRow } from './table.js';

export interface ServedRoute {
  readonly row: RouteRow;
  /** The file that registers it. */
  readonly path: string;
  readonly line: number;
  readonly endLine: number;
  readonly handler: SymbolPlace | undefined;
}

/** A call that only looks like a route, such as a logger's `Handle`, may have a receiver that comes from everywhere. */
const STEPS_FOR_ROUTE = 50_000;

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

/** A `route` statement, with all that it serves. */
interface Composed {
  readonly served: readonly (Omit<RouteRow, 'id'> & { readonly handler: SymbolPlace | undefined })[];
  readonly isUnread: boolean;
}

/** For each file, its `route` statements in their order. */
function compose(context: PassContext, paths: readonly string[]): Composed[][] {
  const statements = readStatements(context, routesChannel, paths, { hasLines: false });
  const hints = statements.filter(({ kind }) => kind === 'holds');
  const tracer = new Tracer(context, hints);
  tracer.followsRegistries = true;
  const routers = new Routers(tracer, statements);
  const settings = new Settings(tracer, routers, statements);

  const composed = (route: Stated): Composed => {
    tracer.allow(STEPS_FOR_ROUTE);
    if (!routers.isGenuine(route)) return { served: [], isUnread: false };
    const { name: framework, joins } = route.dialect;
    const served = [...servedBy(tracer, routers, route)].flatMap(({ method, handler, path: written }) => {
      const label = route.isOwnHandler || handler?.declaration ? undefined : (handler?.label ?? '(unknown)');
      const common = { method, framework, label, handler: targetOf(route, handler) };
      return settings.pathsOf(route, method, written).map((path) => ({ ...common, path: finishPath(path, joins) }));
    });
    return { served, isUnread: served.length === 0 && !routers.isMounted(route) && isUnread(tracer, route) };
  };
  const byFile = groupBy(
    statements.filter(({ kind }) => kind === 'route'),
    ({ file }) => file.path,
  );
  return paths.map((path) => (byFile.get(path) ?? []).map(composed));
}

export function servedRoutes(context: PassContext): { routes: ServedRoute[]; unread: string[] } {
  const paths = context.filesWith(routesChannel.name);
  const table = context.part(`table ${digest(paths.join('\n'))}`, () => compose(context, paths));
  const spansIn = (path: string) => spansChannel.read(context, path).map(({ line, endLine }) => ({ line, endLine }));
  const statements = paths.flatMap((path, file) => {
    const spans = context.part(`spans ${path}`, () => spansIn(path));
    return spans.map((span, index) => ({ path, ...span, ...(table[file]?.[index] as Composed) }));
  });

  const routes: ServedRoute[] = [];
  const linesByName = new Map<string, number[]>();
  for (const { path, line, endLine, served } of statements) {
    for (const { handler, ...row } of served) {
      const base = `${path}::${row.method} ${row.path}`;
      const lines = cached(linesByName, base, () => []);
      if (lines.includes(line)) continue;
      const id = lines.push(line) > 1 ? `${base}#${lines.length}` : base;
      routes.push({ row: { ...row, id }, path, line, endLine, handler });
    }
  }
  // Several frameworks may each have made a statement of one call.
  const read = new Set(routes.map(lineKey));
  const unread = new Set(statements.filter((one) => one.isUnread).map(lineKey));
  return { routes, unread: [...unread].filter((place) => !read.has(place)) };
}
