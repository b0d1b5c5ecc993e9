import {
  type Call,
  defineFramework,
  type Expr,
  group,
  mount,
  route,
  type Statement,
  unnamedRouter,
  VERBS,
} from 'spangraph/framework';

/** The links of a chain such as `get(list).post(create)`, first to last. */
function linksOf(chain: Expr | undefined): { name: string; argument: Expr | undefined }[] {
  const callee = chain?.op === 'call' ? chain.args[0] : undefined;
  if (!chain || !callee) return [];
  return [
    ...linksOf(callee.op === 'member' ? callee.args[0] : undefined),
    { name: callee.name, argument: chain.args[1] },
  ];
}

const axum = defineFramework({
  name: 'axum',
  packages: ['axum'],
  alsoReads: /\.(route|nest)\(/,
  routers: { 'Router::new': { isApp: true }, Router: {} },
  joins: 'trim',
  *extract(file) {
    for (const call of file.calls) {
      const { name, receiver } = call;
      if (name === 'nest' || name === 'nest_service' || name === 'merge') {
        const prefix = name === 'merge' ? undefined : call.argument(0);
        yield mount({ at: call, parent: receiver, child: call.argument(-1), prefix });
      }
      for (const { name: method, argument: handler } of name === 'route' ? linksOf(call.argument(1)) : []) {
        if (VERBS.has(method) || method === 'any')
          yield route({ at: call, router: receiver, method, path: call.argument(0), handler });
      }
    }
  },
});

function* actixStatements(call: Call): Generator<Statement> {
  const { name, receiver } = call;
  if (name === 'service') yield mount({ at: call, parent: receiver, child: call.argument(0) });
  if (name === 'configure')
    yield group({ at: call, self: unnamedRouter(), parent: receiver, callback: call.argument(0) });
  // `to` on a resource takes any method. On `web::get()` it is no route, since that is no router.
  if (name === 'to') yield route({ at: call, router: receiver, path: '', handler: call.argument(0) });
  if (name !== 'route') return;
  const links = linksOf(call.argument(-1));
  const method =
    links.find((link) => VERBS.has(link.name))?.name ?? links.find((link) => link.name === 'method')?.argument;
  const handler = links.find((link) => link.name === 'to')?.argument;
  if (handler)
    yield route({ at: call, router: receiver, method, path: call.args.length > 1 ? call.argument(0) : '', handler });
}

const actix = defineFramework({
  name: 'actix-web',
  packages: ['actix_web'],
  routers: {
    'App::new': { isApp: true },
    scope: { prefix: [0] },
    resource: { prefix: [0] },
    Scope: {},
    ServiceConfig: {},
  },
  *extract(file) {
    for (const call of file.calls) {
      const { name, decorates: handler, callee: origin } = call;
      if (!handler) yield* actixStatements(call);
      if (!handler || !(VERBS.has(name) || name === 'route')) continue;
      // A function with such an attribute is a service, served wherever `service` is given it.
      const self = file.nameOf(handler);
      const method = VERBS.has(name)
        ? name
        : [...call.node.text.matchAll(/method\s*=\s*"(\w+)"/g)].map((match) => match[1] ?? '');
      yield group({ at: call, origin, self });
      yield route({ at: call, origin, router: self, method, path: call.argument(0), handler });
    }
  },
});

export default [axum, actix];
