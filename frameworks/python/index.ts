import { lazyFramework, lazyFrameworks } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

const PYTHON = ['python'];

export default definePlugin({
  name: 'python-frameworks',
  apiVersion: 1,
  description: 'Routes of FastAPI, Flask, Quart, Sanic, Litestar and Django; calls of requests, httpx and aiohttp',
  frameworks: [
    ...lazyFrameworks(
      'python-decorators',
      ['fastapi', 'flask', 'quart', 'sanic'],
      PYTHON,
      /fastapi|flask|quart|sanic|@[\w.]+\.(route|api_route|get|post|put|patch|delete|head|options|websocket)\(|include_router|blueprint\(|add_(api_route|url_rule|route)\(/,
      () => import('./decorated.js'),
    ),
    lazyFramework('litestar', PYTHON, /litestar/, () => import('./litestar.js')),
    lazyFramework(
      'django',
      PYTHON,
      /urlpatterns|ROOT_URLCONF|rest_framework|\bpath\(|\.register\(/,
      () => import('./django.js'),
    ),
    ...lazyFrameworks(
      'python-clients',
      ['requests', 'httpx', 'aiohttp'],
      PYTHON,
      /requests|httpx|aiohttp|testclient/,
      () => import('./clients.js'),
    ),
  ],
});
