import {
  defineFramework,
  type FrameworkFile,
  group,
  isMethodName,
  mount,
  prefix,
  route,
  type SymbolDraft,
  sharedRouter,
  x,
} from 'spangraph/framework';

const APP = sharedRouter('jax-rs', ['pom.xml', 'build.gradle', 'build.gradle.kts']);

function pathOf(file: FrameworkFile, symbol: SymbolDraft) {
  return file
    .decoratorsOf(symbol)
    .find(({ name }) => name === 'Path')
    ?.argument(0, 'value');
}

export default defineFramework({
  name: 'jax-rs',
  packages: ['javax.ws.rs', 'jakarta.ws.rs'],
  joins: 'trim',
  *extract(file) {
    for (const call of file.decorators) {
      const { name, decorates: handler } = call;
      if (name === 'ApplicationPath') yield prefix({ at: call, router: APP, prefix: call.argument(0, 'value') });
      const owner = handler && (isMethodName(name) || name === 'Path') ? file.ownerOf(handler) : undefined;
      if (!handler || !owner || file.decoratorsOf(owner).some((one) => one.name === 'RegisterRestClient')) continue;
      const self = file.nameOf(owner);
      const root = pathOf(file, owner);
      yield group({ at: call, self, ...(root && { parent: APP, prefix: root }) });
      if (isMethodName(name))
        yield route({ at: call, router: self, method: name, path: pathOf(file, handler) ?? '', handler });
      // A method with a path and no verb hands the rest of the path to the resource that it returns.
      const isLocator = handler.kind === 'method' && !file.decoratorsOf(handler).some((one) => isMethodName(one.name));
      const child = x.typeOf(x.returnOf(file.nameOf(handler)));
      if (isLocator) yield mount({ at: call, parent: self, child, prefix: pathOf(file, handler) });
    }
  },
});
