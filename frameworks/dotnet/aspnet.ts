/** ASP.NET Core. Its namespaces are imported implicitly, so names are all that a file shows of it. */
import {
  type Call,
  defineFramework,
  type Expr,
  type FrameworkFile,
  group,
  route,
  type Statement,
  type SymbolDraft,
  sharedRouter,
  x,
} from 'spangraph/framework';

const HTTP = /^Http(Get|Post|Put|Patch|Delete|Head|Options)(Attribute)?$/;
const MAP = /^Map(Get|Post|Put|Patch|Delete|Methods)$/;
const APP = { isApp: true };
const ROOT = sharedRouter('asp.net');

function templatesOf(file: FrameworkFile, symbol: SymbolDraft): Expr[] {
  return file.decoratorsOf(symbol).flatMap((call) => (call.name === 'Route' && call.argument(0, 'template')) || []);
}

function* actionRoutes(file: FrameworkFile, handler: SymbolDraft, owner: SymbolDraft): Generator<Statement> {
  const tokens = { controller: owner.name.replace(/Controller$/, ''), action: handler.name.replace(/Async$/, '') };
  const attributes = file.decoratorsOf(handler);
  const verbs = attributes.filter(({ name }) => HTTP.test(name));
  const own = templatesOf(file, handler);
  for (const at of verbs.length > 0 ? verbs : attributes.filter(({ name }) => name === 'Route').slice(0, 1)) {
    const method = HTTP.exec(at.name)?.[1];
    const given = method ? at.argument(0, 'template') : undefined;
    for (const path of given ? [given] : own.length > 0 ? own : [x.literal('')]) {
      const isAbsolute = path.op === 'literal' && /^~?\//.test(path.name);
      const place = isAbsolute ? { path: path.name.replace('~', '') } : { path, router: file.nameOf(owner) };
      yield route({ at, ...place, method, handler, tokens });
    }
  }
}

const controllers = defineFramework({
  name: 'asp.net',
  joins: 'trim',
  *extract(file) {
    for (const symbol of new Set(file.decorators.flatMap(({ decorates }) => decorates ?? []))) {
      const templates = templatesOf(file, symbol);
      const self = file.nameOf(symbol);
      if (symbol.kind === 'class' && templates.length > 0) {
        yield group({ at: symbol, self, parent: ROOT, prefix: templates });
      }
      const owner = symbol.kind === 'method' ? file.ownerOf(symbol) : undefined;
      if (owner?.kind !== 'class') continue;
      const routes = [...actionRoutes(file, symbol, owner)];
      if (routes.length > 0 && templatesOf(file, owner).length === 0) {
        const hasTemplate = file
          .decoratorsOf(symbol)
          .some((call) => /^(Http|Route)/.test(call.name) && call.argument(0));
        yield group({ at: owner, self: file.nameOf(owner), inherits: true, ...(hasTemplate && { parent: ROOT }) });
      }
      yield* routes;
    }
  },
});

function receiverOf(file: FrameworkFile, { receiver, start }: Call): Expr | undefined {
  const root = receiver && rootOf(receiver);
  // An extension method knows its `this` parameter only by type, although callers say which router it is.
  const extension = file.source.declarations.findLast(
    ({ symbol, type }) => symbol && symbol.start <= start && start < symbol.end && type.args[1]?.args[0] === root,
  );
  return root && extension ? x.argument(extension, 0, '', root) : receiver;
}

/** What a fluent chain starts at, unless a group on the way is a router of its own. */
function rootOf(expr: Expr): Expr {
  const callee = expr.op === 'call' ? expr.args[0] : undefined;
  const inner = callee?.op === 'select' && callee.name !== 'MapGroup' ? callee.args[1] : undefined;
  return inner ? rootOf(inner) : expr;
}

const minimal = defineFramework({
  name: 'asp.net minimal',
  packages: ['Microsoft.AspNetCore', 'WebApplication', 'IEndpointRouteBuilder', 'RouteGroupBuilder'],
  alsoReads: /\.Map[A-Z]/,
  routers: {
    default: {},
    WebApplication: APP,
    Build: APP,
    'WebApplication.Create': APP,
    IEndpointRouteBuilder: {},
    RouteGroupBuilder: {},
  },
  joins: 'trim',
  *extract(file) {
    for (const call of file.calls) {
      const verb = MAP.exec(call.name)?.[1];
      if (!verb && call.name !== 'MapGroup') continue;
      const router = receiverOf(file, call);
      const path = call.argument(0, 'pattern', 'prefix');
      if (call.name === 'MapGroup') yield group({ at: call, parent: router, prefix: path });
      if (!verb) continue;
      yield route({
        at: call,
        router,
        method: verb === 'Methods' ? call.argument(1) : verb,
        path,
        handler: call.argument('handler', -1),
      });
    }
  },
});

export default [controllers, minimal];
