/** The one link pass for all frameworks: statements in, route nodes with `handles` and `requests` edges out. */
import {
  type Choices,
  HOLE,
  NO_CHOICES,
  type PassContext,
  type PassEdge,
  type PassEndpoint,
  type PassNode,
  type PassResult,
  requestsChannel,
  routesChannel,
  SymbolFlag,
  Tracer,
} from 'spangraph/framework';
import { actionsOf, type Handler, handlerOf, INLINE } from './handlers.js';
import { methodsOf } from './methods.js';
import { finishPath, joinPaths, pathOfPattern } from './paths.js';
import { requestEdges } from './requests.js';
import { Routers } from './routers.js';
import { readStatements, type Stated } from './statements.js';
import { ANY, type RouteRow } from './table.js';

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
          const path = joinPaths(prefix, own, prefix.endsWith(HOLE) ? undefined : joins);
          yield { verb, path: path.replace(/\[(\w+)\]/g, (token, name) => route.tokens?.[name] ?? token), choices };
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
function targetOf(route: Stated, handler: Handler | undefined): PassEndpoint | undefined {
  return route.isOwnHandler || handler?.label === INLINE ? route : handler?.declaration;
}

export function linkRoutes(context: PassContext): PassResult {
  const statements = readStatements(context, routesChannel);
  const tracer = new Tracer(
    context,
    statements.filter(({ kind }) => kind === 'holds'),
  );
  const routers = new Routers(tracer, statements);
  const nodes: PassNode[] = [];
  const edges: PassEdge[] = [];
  const rows: RouteRow[] = [];
  const linesByName = new Map<string, number[]>();

  for (const route of statements.filter((one) => one.kind === 'route' && routers.isGenuine(one))) {
    const { file, line, endLine, dialect } = route;
    for (const { method, handler, path: written } of servedBy(tracer, routers, route)) {
      const path = finishPath(written, dialect.joins);
      const name = `${method} ${path}`;
      const base = `${file.path}::${name}`;
      const lines = linesByName.get(base) ?? [];
      if (lines.includes(line)) continue;
      linesByName.set(base, [...lines, line]);
      const id = lines.length > 0 ? `${base}#${lines.length + 1}` : base;
      const label = route.isOwnHandler || handler?.declaration ? undefined : (handler?.label ?? '(unknown)');
      rows.push({ id, method, path, framework: dialect.name, label });
      nodes.push({ id, name, kind: 'route', path: file.path, line, endLine, flags: SymbolFlag.Entry, signature: name });
      const to = targetOf(route, handler);
      if (to) edges.push({ from: id, to, relation: 'handles', line });
    }
  }
  if (rows.length === 0) return { nodes, edges };
  const requests = readStatements(context, requestsChannel);
  return {
    nodes,
    edges: [...edges, ...requestEdges(tracer, new Routers(tracer, requests), requests, rows)],
    data: rows,
  };
}
