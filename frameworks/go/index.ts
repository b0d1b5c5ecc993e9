import { lazyFramework, lazyFrameworks } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'go-frameworks',
  apiVersion: 1,
  description: 'Routes of net/http, gin, chi, echo, Fiber, GoFrame and gorilla/mux; calls of net/http',
  frameworks: [
    ...lazyFrameworks(
      'go-routers',
      ['net/http', 'gin', 'echo', 'chi', 'fiber', 'goframe', 'gorilla/mux'],
      ['go'],
      /gofiber|gogf|Context, \w+ \*[\w.]*Req\)|gin-gonic|go-chi|labstack|gorilla\/mux|ServeMux|\.(GET|POST|PUT|PATCH|DELETE|Group|Handle|HandleFunc|Mount)\(|\.(Get|Post|Put|Patch|Delete|Route)\("\//,
      () => import('./routers.js'),
    ),
    lazyFramework('go-client', ['go'], /"net\/http"/, () => import('./client.js')),
  ],
});
