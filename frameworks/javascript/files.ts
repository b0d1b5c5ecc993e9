/** Frameworks that take paths from file names, as in `app/api/items/[id]/route.ts`. */
import {
  defineFramework,
  type FrameworkFile,
  isMethodName,
  type RouteOptions,
  route,
  type Statement,
  x,
} from 'spangraph/framework';

/** Other tools have folders named `app`, `pages` and `server` too, so a framework's config file must stand above. */
const configs = (name: string) => ['js', 'mjs', 'ts', 'cjs'].map((extension) => `${name}.config.${extension}`);
const NEXT = [...configs('next'), 'next-env.d.ts'];
const NUXT = [...configs('nuxt'), 'nitro.config.ts'];
const WHOLE_FILE = { start: 0, end: 0 };

/** Leaves out folders that only group, such as `(shop)`. */
function pathOf(file: string): string {
  const segments = file.split('/').filter((segment) => !/^(\(.*\)|@.*)$/.test(segment));
  return segments.join('/').replace(/(\[+)(\.\.\.)?([\w-]*)(?:=\w+)?\]+/g, (_, opening, rest, name) => {
    return rest ? `{*${name}}` : `{${name}${opening.length > 1 ? '?' : ''}}`;
  });
}

const withoutIndex = (file: string) => file.replace(/(^|\/)index$/, '');

/** A route for each export whose name `methodOf` gives a method for. */
function* exported(
  { source }: FrameworkFile,
  methodOf: (name: string) => string | undefined | false,
  options: Pick<RouteOptions, 'path' | 'markers'>,
): Generator<Statement> {
  for (const declaration of source.declarations) {
    const method = declaration.scope.startsWith('js:exports:') && methodOf(declaration.name);
    if (!method) continue;
    const at = source.symbols.find(({ name }) => name === (declaration.type.name || declaration.name)) ?? source.root;
    yield route({ at: at ?? WHOLE_FILE, method, handler: x.declared(declaration), ...options });
  }
}

const next = defineFramework({
  name: 'nextjs',
  joins: 'trim',
  *extract(file) {
    const [, folders, kind, page] = /(?:^|\/)(?:app\/((?:.*\/)?)(route|page)|pages\/(.*))\.\w+$/.exec(file.path) ?? [];
    const path = pathOf(folders ?? withoutIndex(page ?? ''));
    if (/(^|\/)_/.test(path)) return;
    const method = /^api(\/|$)/.test(page ?? '') ? 'ANY' : 'GET';
    // A `route` file that exports a verb needs no config file to confirm it.
    if (kind === 'route') yield* exported(file, (name) => isMethodName(name) && name, { path });
    else yield* exported(file, (name) => name === 'default' && method, { path, markers: NEXT });
  },
});

const nuxt = defineFramework({
  name: 'nuxt-routes',
  joins: 'trim',
  *extract(file) {
    const page = /(?:^|\/)pages\/(.*)\.vue$/.exec(file.path)?.[1];
    if (page) {
      // Nuxt 2 writes a parameter as `_id`.
      const path = pathOf(withoutIndex(page).replace(/(?<=^|\/)_(\w*)/g, (_, name) => `[${name || '...'}]`));
      yield route({ at: WHOLE_FILE, method: 'PAGE', path, handler: 'file', markers: NUXT });
      return;
    }
    const name = /(?:^|\/)server\/(?:routes\/|(?=api\/))(.*)\.\w+$/.exec(file.path)?.[1] ?? '';
    const [, rest = name, method = 'ANY'] = /^(.*)\.(get|post|put|patch|delete|head|options)$/.exec(name) ?? [];
    const options = { path: `/${pathOf(withoutIndex(rest))}`, markers: NUXT };
    const call = file.calls.find(({ node }) => node.parent?.type === 'export_statement');
    if (call) yield route({ at: call, method, handler: call.expr, ...options });
    else yield* exported(file, (one) => one === 'default' && method, options);
  },
});

const sveltekit = defineFramework({
  name: 'sveltekit',
  joins: 'trim',
  *extract(file) {
    const [, folders = '', name = ''] = /(?:^|\/)routes\/((?:.*\/)?)\+(.*)$/.exec(file.path) ?? [];
    const path = pathOf(folders);
    if (name.endsWith('.svelte')) yield route({ at: WHOLE_FILE, method: 'PAGE', path, handler: 'file' });
    else if (name.startsWith('server'))
      yield* exported(file, (one) => (one === 'fallback' ? 'ANY' : isMethodName(one) && one), { path });
    else yield* exported(file, (one) => (one === 'actions' ? 'POST' : one === 'load' && 'PAGE'), { path });
  },
});

export default [next, nuxt, sveltekit];
