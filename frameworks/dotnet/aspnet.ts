/** ASP.NET Core. Its namespaces are imported implicitly, so names are all that a file shows of it. */
import {
  type Call,
  defineFramework,
  type Expr,
  type FrameworkFile,
  group,
  HOLE,
  route,
  type Statement,
  type SymbolDraft,
  settings,
  sharedRouter,
  x,
} from 'spangraph/framework';

const HTTP = /^Http(Get|Post|Put|Patch|Delete|Head|Options)(Attribute)?$/;
const MAP = /^Map(Get|Post|Put|Patch|Delete|Methods)$/;
const APP = { isApp: true };
const ROOT = sharedRouter('asp.net');
/** A solution has several apps, each with the settings of its own start-up file. */
const OWN_APP = sharedRouter('asp.net app', ['Program.cs', 'Startup.cs']);
const DEFAULT_TEMPLATE = '{controller=Home}/{action=Index}/{id?}';
/** Libraries for endpoint classes call these methods with the app. */
const GIVEN_THE_APP = /^AddRoutes?$/;

function templatesOf(file: FrameworkFile, symbol: SymbolDraft): Expr[] {
  return file.decoratorsOf(symbol).flatMap((call) => (call.name === 'Route' && call.argument(0, 'template')) || []);
}

/** A controller's public methods are its actions, with or without an attribute. */
function isAction(file: FrameworkFile, method: SymbolDraft, owner: SymbolDraft): boolean {
  const head = method.signature.split('(', 1)[0] ?? '';
  const isPlain = /\bpublic\b/.test(head) && !/\b(static|override|abstract)\b/.test(head) && method.name !== 'Dispose';
  const isController =
    /Controller\b[^:]*:\s*[\w.]*Controller/.test(owner.signature) && !/\babstract\b/.test(owner.signature);
  const isMvc = file.imports(['Microsoft.AspNetCore', 'System.Web']) || /Result\b/.test(head);
  return isPlain && isController && isMvc && !file.decoratorsOf(method).some(({ name }) => name === 'NonAction');
}

function settingsIn(call: Call): Statement | undefined {
  const common = { at: call, app: OWN_APP };
  if (call.name === 'MapDefaultControllerRoute') return settings({ ...common, template: DEFAULT_TEMPLATE });
  if (call.name === 'MapControllerRoute' || call.name === 'MapRoute')
    return settings({ ...common, template: call.argument('pattern', 'template', 'url', 1) });
  // The transformer is code, so only its name can say what it does.
  const isKebabCase = call.name === 'RouteTokenTransformerConvention' && /slug|kebab/i.test(call.node.text);
  return isKebabCase ? settings({ ...common, isKebabCase }) : undefined;
}

function* actionRoutes(file: FrameworkFile, handler: SymbolDraft, owner: SymbolDraft): Generator<Statement> {
  const textOf = (symbol: SymbolDraft, name: string) =>
    file
      .decoratorsOf(symbol)
      .find((one) => one.name === name)
      ?.text(0);
  const area = textOf(owner, 'Area');
  const action = textOf(handler, 'ActionName') ?? handler.name.replace(/Async$/, '');
  const tokens = { controller: owner.name.replace(/Controller$/, ''), action, ...(area && { area }) };
  const attributes = file.decoratorsOf(handler);
  const verbs = attributes.filter(({ name }) => HTTP.test(name));
  const own = templatesOf(file, handler);
  const unmarked = own.length > 0 || isAction(file, handler, owner) ? [undefined] : [];
  for (const verb of verbs.length > 0 ? verbs : unmarked) {
    const at = verb ?? attributes.find(({ name }) => name === 'Route') ?? handler;
    const method = verb && HTTP.exec(verb.name)?.[1];
    const given = verb?.argument(0, 'template');
    for (const path of given ? [given] : own.length > 0 ? own : [x.literal('')]) {
      const isAbsolute = path.op === 'literal' && /^~?\//.test(path.name);
      const place = isAbsolute ? { path: path.name.replace('~', '') } : { path, router: file.nameOf(owner) };
      yield route({ at, ...place, app: OWN_APP, method, handler, tokens, isConventional: !given && own.length === 0 });
    }
  }
}

const controllers = defineFramework({
  name: 'asp.net',
  joins: 'trim',
  *extract(file) {
    yield* file.calls.flatMap((call) => settingsIn(call) ?? []);
    for (const symbol of file.source.symbols.filter(({ kind }) => kind === 'class' || kind === 'method')) {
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
  const declared = root?.op === 'argument' ? root.args[0] : root;
  // An extension method knows its `this` parameter only by type, although callers say which router it is.
  const extension = file.source.declarations.findLast(
    ({ symbol, type }) => symbol && symbol.start <= start && start < symbol.end && type.args[1]?.args[0] === declared,
  );
  if (extension && GIVEN_THE_APP.test(extension.name)) return ROOT;
  return root && extension ? x.argument(extension, 0, '', declared ?? root) : receiver;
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
  alsoReads: /\.(Map[A-Z]|UseHealthChecks)/,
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
      if (/^(Map|Use)HealthChecks$|^MapHub$/.test(call.name) && call.argument(0))
        yield route({ at: call, router: receiverOf(file, call), path: call.argument(0), handler: call.expr });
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

/** An endpoint class names its method and path in `Configure`. */
const fastEndpoints = defineFramework({
  name: 'fastendpoints',
  joins: 'trim',
  *extract(file) {
    const { symbols } = file.source;
    for (const configure of symbols.filter(({ name }) => name === 'Configure')) {
      const owner = file.ownerOf(configure);
      const handler = symbols.find((one) => /^(Handle|Execute)Async$/.test(one.name) && file.ownerOf(one) === owner);
      const calls = file.calls.filter(({ start }) => configure.start < start && start < configure.end);
      if (!handler || !/:\s*Endpoint/.test(owner?.signature ?? '')) continue;
      const prefix = calls.some(({ name }) => name === 'Group') ? HOLE : '';
      for (const call of calls.filter(({ name }) => /^(Get|Post|Put|Patch|Delete)$/.test(name))) {
        yield route({ at: call, method: call.name, prefix, path: call.args, handler });
      }
    }
  },
});

export default [controllers, minimal, fastEndpoints];
