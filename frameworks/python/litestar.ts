/** A Litestar handler or controller is served wherever a `route_handlers` list names it, so each acts as a router. */
import { defineFramework, group, mount, route, VERBS, x } from 'spangraph/framework';

const packages = ['litestar'];

export default defineFramework({
  name: 'litestar',
  packages,
  routers: { Litestar: { isApp: true, prefix: ['path'] }, Router: { prefix: ['path', 0] } },
  joins: 'trim',
  *extract(file) {
    for (const call of file.calls) {
      const { name, decorates, callee: origin } = call;
      if (decorates && (VERBS.has(name) || name === 'route' || name === 'websocket')) {
        const owner = file.ownerOf(decorates);
        const isController = owner?.kind === 'class';
        const self = file.nameOf(isController ? owner : decorates);
        const hasPath =
          isController && file.source.symbols.some((one) => one.name === 'path' && file.ownerOf(one) === owner);
        yield group({ at: call, origin, self, prefix: hasPath ? x.member(self, 'path') : undefined });
        const method = VERBS.has(name) ? name : (call.argument('http_method') ?? 'WS');
        yield route({
          at: call,
          origin,
          router: self,
          method,
          path: call.argument(0, 'path') ?? '',
          handler: decorates,
        });
      } else if (name === 'Litestar' || name === 'Router') {
        yield mount({ at: call, parent: call.expr, child: call.argument('route_handlers', name === 'Router' ? 1 : 0) });
      } else if (name === 'register') {
        yield mount({ at: call, parent: call.receiver, child: call.argument(0, 'value') });
      }
    }
  },
});
