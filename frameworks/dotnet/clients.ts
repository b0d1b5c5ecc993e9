import { defineFramework, HOLE, request, x } from 'spangraph/framework';

const ROOT = { isApp: true };

/** Its methods are read by `http-calls`. The namespace is imported implicitly, so the type's name is all that shows. */
const httpClient = defineFramework({
  name: 'dotnet-http',
  packages: ['System.Net.Http', 'HttpClient', 'IHttpClientFactory'],
  alsoReads: /HttpClient/,
  routers: { default: ROOT, HttpClient: ROOT, CreateClient: ROOT },
  isClient: true,
  extract: () => [],
});

const refit = defineFramework({
  name: 'refit',
  packages: ['Refit'],
  *extract(file) {
    for (const call of file.decorators.filter(({ name }) => /^(Get|Post|Put|Patch|Delete|Head)$/.test(name))) {
      const path = call.argument(0);
      if (path) yield request({ at: call, method: call.name, url: x.concat([x.literal(HOLE), path]) });
    }
  },
});

export default [httpClient, refit];
