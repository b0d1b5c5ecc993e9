import {
  type Call,
  defineFramework,
  type Expr,
  type FrameworkFile,
  fieldOf,
  group,
  itemsOf,
  mount,
  route,
  type Statement,
  type SymbolDraft,
  settings,
  sharedRouter,
  VERBS,
  x,
} from 'spangraph/framework';

/** Controllers are listed in modules and reach the app through those, so each app is known by its folder instead. */
const APP = sharedRouter('nest', ['tsconfig.app.json', 'package.json']);

/** `RouterModule.register([{ path, module, children }])` puts the controllers of modules below paths. */
function* modulePaths(at: Call, entries: Expr | undefined, above: Expr): Generator<Statement> {
  for (const entry of itemsOf(entries)) {
    const path = x.concat([above, x.literal('/'), fieldOf(entry, 'path') ?? x.literal('')]);
    yield mount({ at, parent: APP, child: entry.op === 'shape' ? fieldOf(entry, 'module') : entry, prefix: path });
    yield* modulePaths(at, fieldOf(entry, 'children'), path);
  }
}

function withoutNeutral(version: Expr | undefined): Expr[] | undefined {
  return version && itemsOf(version).map((one) => (one.name === 'VERSION_NEUTRAL' ? x.literal('') : one));
}

/** Only the URI kind of versioning, which is the default, shows in paths. */
function* versioning(call: Call): Generator<Statement> {
  const options = call.argument(0);
  if ((fieldOf(options, 'type')?.name ?? 'URI') !== 'URI') return;
  const prefix = fieldOf(options, 'prefix');
  const versionPrefix = prefix?.name === 'false' ? '' : (prefix ?? 'v');
  yield settings({ at: call, app: APP, versionPrefix, version: withoutNeutral(fieldOf(options, 'defaultVersion')) });
}

function versionOf(file: FrameworkFile, handler: SymbolDraft, owner: SymbolDraft): Expr[] | undefined {
  const given = (symbol: SymbolDraft, name: string) =>
    file
      .decoratorsOf(symbol)
      .find((one) => one.name === name)
      ?.argument(0);
  return withoutNeutral(given(handler, 'Version') ?? fieldOf(given(owner, 'Controller'), 'version'));
}

export default defineFramework({
  name: 'nestjs',
  packages: ['@nestjs'],
  joins: 'trim',
  *extract(file) {
    for (const call of file.calls) {
      const { name, decorates, callee: origin } = call;
      const first = call.argument(0);
      if (name === 'setGlobalPrefix')
        yield settings({ at: call, app: APP, prefix: first, except: fieldOf(call.argument(1), 'exclude') });
      if (name === 'enableVersioning') yield* versioning(call);
      if (name === 'register' && call.receiver?.name === 'RouterModule') yield* modulePaths(call, first, x.literal(''));
      if (!decorates) continue;
      const method = name === 'Sse' ? 'get' : name.toLowerCase();
      if (name === 'Controller') {
        const path = first?.op === 'shape' ? fieldOf(first, 'path') : first;
        yield group({ at: call, origin, self: file.nameOf(decorates), parent: APP, prefix: path });
      } else if (name === 'Module') {
        const self = file.nameOf(decorates);
        yield group({ at: call, origin, self, parent: APP });
        yield mount({ at: call, origin, parent: self, child: fieldOf(first, 'controllers') });
      } else if (VERBS.has(method) || method === 'all') {
        const owner = file.ownerOf(decorates);
        if (!owner) continue;
        const self = file.nameOf(owner);
        // A base class has no path of its own, and is served wherever its subclasses are.
        if (!file.decoratorsOf(owner).some((one) => one.name === 'Controller')) yield group({ at: call, origin, self });
        const version = versionOf(file, decorates, owner);
        yield route({
          at: call,
          origin,
          app: APP,
          router: self,
          version,
          method,
          path: first ?? '',
          handler: decorates,
        });
      }
    }
  },
});
