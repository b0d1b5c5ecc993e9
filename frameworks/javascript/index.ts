import { type Framework, lazyFramework, lazyFrameworks } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const SCRIPTS = ['typescript', 'tsx', 'javascript'];

/** These take paths from file names, so a file's path says whether to load them. */
const fileRoutes = Object.entries({
  nextjs: /(^|\/)(app\/(.*\/)?(route|page)|pages\/.*)\.[cm]?[jt]sx?$/,
  'nuxt-routes': /(^|\/)(server\/(api|routes)\/.*\.[cm]?[jt]s|pages\/.*\.vue)$/,
  sveltekit: /(^|\/)routes\/(.*\/)?\+(server|page)[.@][\w.@()-]*$/,
}).map(
  ([name, pattern]): Framework => ({
    name,
    languages: SCRIPTS,
    async extract(file) {
      if (!pattern.test(file.path)) return;
      await (await import('./files.js')).default.find((one) => one.name === name)?.extract?.(file);
    },
  }),
);

export default definePlugin({
  name: 'javascript-frameworks',
  apiVersion: 1,
  description: 'Routes of Express, NestJS, Fastify, Koa, Hono, Next.js, Nuxt and SvelteKit; fetch and other clients',
  frameworks: [
    ...lazyFrameworks(
      'javascript-routers',
      ['express', 'fastify', 'koa', 'hono'],
      SCRIPTS,
      /express|fastify|koa|hono|\.(use|route|register)\(|\.(get|post|put|patch|delete|all)\(\s*(['"`][/*$]|[\w.]+\s*,)/,
      () => import('./routers.js'),
    ),
    lazyFramework('nestjs', SCRIPTS, /@nestjs\//, () => import('./nest.js')),
    ...fileRoutes,
    ...lazyFrameworks(
      'javascript-pages',
      ['react-router', 'vue-router', 'angular-router'],
      SCRIPTS,
      /react-router|vue-router|@angular\/router|@NgModule\(|\.vue['"]\)/,
      () => import('./pages.js'),
    ),
    ...lazyFrameworks(
      'javascript-clients',
      ['fetch', 'axios', 'ky', 'ofetch', 'angular-http'],
      SCRIPTS,
      /\bfetch\(|axios|['"](ky|got|ofetch|@angular\/common\/http)['"]/,
      () => import('./clients.js'),
    ),
  ],
});
