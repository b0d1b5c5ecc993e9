import { lazyFramework, lazyFrameworks } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const SCRIPTS = ['typescript', 'tsx', 'javascript'];

export default definePlugin({
  name: 'javascript-frameworks',
  apiVersion: 1,
  description: 'Routes of Express, NestJS, Fastify, Koa, Hono and Next.js; calls of fetch and axios',
  frameworks: [
    ...lazyFrameworks(
      'javascript-routers',
      ['express', 'fastify', 'koa', 'hono'],
      SCRIPTS,
      /express|fastify|koa|hono|\.(use|route|register)\(|\.(get|post|put|patch|delete|all)\(\s*(['"`][/*$]|[\w.]+\s*,)/,
      () => import('./routers.js'),
    ),
    lazyFramework('nestjs', SCRIPTS, /@nestjs\//, () => import('./nest.js')),
    lazyFramework('nextjs', SCRIPTS, /\bexport\b/, () => import('./next.js')),
    ...lazyFrameworks(
      'javascript-clients',
      ['fetch', 'axios'],
      SCRIPTS,
      /\bfetch\(|axios|\.(get|post|put|patch|delete)(<.*>)?\(\s*['"`][^'"`\n]*\//,
      () => import('./clients.js'),
    ),
  ],
});
