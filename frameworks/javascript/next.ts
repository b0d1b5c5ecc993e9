/** Next.js takes paths from file names: `app/api/items/[id]/route.ts` and `pages/api/items.ts`. */
import { defineFramework, type Framework, route, VERBS, x } from 'spangraph/framework';

const FILE = /(?:^|\/)(?:app\/((?:.*\/)?)(route|page)|pages\/(.*))\.[cm]?[jt]sx?$/;

/** Other tools have folders named `app` and `pages` too. Only a `route` file that exports a verb speaks for itself. */
const MARKERS = ['next.config.js', 'next.config.mjs', 'next.config.ts', 'next.config.cjs', 'next-env.d.ts'];

function pathOf(folders: string): string {
  const segments = folders.split('/').filter((segment) => !/^(\(.*\)|@.*)$/.test(segment));
  return segments.join('/').replace(/\[+(\.\.\.)?(\w+)\]+/g, (_, rest, name) => `{${rest ? '*' : ''}${name}}`);
}

const next = defineFramework({
  name: 'nextjs',
  joins: 'trim',
  *extract({ path: file, source }) {
    const [, folders, kind, page] = FILE.exec(file) ?? [];
    const path = pathOf(folders ?? page?.replace(/(^|\/)index$/, '') ?? '');
    if (/(^|\/)_/.test(path)) return;
    for (const declaration of source.declarations) {
      const { name, scope } = declaration;
      const isHandler =
        kind === 'route' ? name === name.toUpperCase() && VERBS.has(name.toLowerCase()) : name === 'default';
      if (!isHandler || !scope.startsWith('js:exports:') || !source.root) continue;
      const at = source.symbols.find((symbol) => symbol.name === (declaration.type.name || name)) ?? source.root;
      const method = kind === 'route' ? name : /^api(\/|$)/.test(page ?? '') ? undefined : 'GET';
      yield route({
        at,
        method,
        path,
        handler: x.declared(declaration),
        markers: kind === 'route' ? undefined : MARKERS,
      });
    }
  },
});

export default {
  ...next,
  extract: (file) => (FILE.test(file.path) ? next.extract?.(file) : undefined),
} satisfies Framework;
