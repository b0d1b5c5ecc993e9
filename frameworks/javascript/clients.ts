/** Clients of browsers and Node. Their methods that are named for verbs are read by `http-calls`. */
import {
  type Call,
  type Dialect,
  defineFramework,
  type Framework,
  type FrameworkFile,
  fieldOf,
  mayBePath,
  methodIn,
  type RouterKind,
  request,
  type Statement,
  x,
} from 'spangraph/framework';

/** What a client, or a variable that holds one, may be called. */
const CLIENT_CALL = /^(ky|got)$|api|axios|client|fetch|http|instance|request|service/i;
const ROOT = { isApp: true };
const based = (...keys: string[]): RouterKind => ({ isApp: true, prefix: keys.map((key) => [0, key]) });

const fetch = defineFramework({
  name: 'fetch',
  packages: ['fetch', 'window.fetch', 'globalThis.fetch', 'node-fetch', 'cross-fetch', 'undici'],
  alsoReads: /fetch\(/,
  *extract(file) {
    for (const call of file.calls) {
      if (call.name !== 'fetch' || !mayBePath(call.argument(0))) continue;
      yield request({ at: call, origin: call.callee, method: methodIn(call.argument(1)), url: call.argument(0) });
    }
  },
});

/** `client(url, options)`, `client(options)` and `client.request(options)`. */
function* configured(call: Call): Generator<Statement> {
  const [first, second, third] = call.args;
  if (!first || third || first.op === 'signature') return;
  const router = (call.name === 'request' && call.receiver) || call.callee;
  if (first.op === 'shape') yield request({ at: call, router, method: methodIn(first), url: fieldOf(first, 'url') });
  else yield request({ at: call, router, method: methodIn(second), url: first });
  // One argument that is not written in place may be the options.
  if (!second && !['shape', 'literal', 'concat'].includes(first.op)) {
    yield request({ at: call, router, method: methodIn(first), url: x.member(first, 'url') });
  }
}

function callable(dialect: Dialect, more: (file: FrameworkFile) => Iterable<Statement> = () => []): Framework {
  return defineFramework({
    ...dialect,
    isClient: true,
    *extract(file) {
      for (const call of file.calls) if (CLIENT_CALL.test(call.name)) yield* configured(call);
      yield* more(file);
    },
  });
}

/** OpenAPI Generator builds each operation's URL and options in one function, and sends them from another. */
function* generatedOperations({ calls }: FrameworkFile): Generator<Statement> {
  for (const call of calls) {
    if (call.name !== 'URL' || call.argument(1)?.name !== 'DUMMY_BASE_URL') continue;
    const method = /\bmethod: ['"](\w+)/.exec(call.node.closest('statement_block')?.text ?? '')?.[1];
    if (method) yield request({ at: call, router: x.unknown, method, url: call.argument(0), isPresumed: true });
  }
}

const axios = callable(
  {
    name: 'axios',
    packages: ['axios', '@nuxtjs/axios'],
    routers: { default: ROOT, create: based('baseURL'), AxiosInstance: {}, NuxtAxiosInstance: ROOT },
  },
  generatedOperations,
);

const kyBase = based('prefixUrl', 'prefix', 'baseUrl');
const ky = callable({
  name: 'ky',
  packages: ['ky', 'got'],
  routers: { default: ROOT, create: kyBase, extend: kyBase, KyInstance: {}, Got: {} },
});

const ofetch = callable({
  name: 'ofetch',
  packages: ['ofetch'],
  routers: { ofetch: ROOT, $fetch: ROOT, create: based('baseURL'), $Fetch: {} },
});

/** A resource is given a function that returns a URL, or options that hold one. */
function* resourceRequests(call: Call): Generator<Statement> {
  const result = call.argument(0)?.op === 'signature' ? call.argument(0)?.args[0] : undefined;
  if (!result) return;
  yield request({ at: call, origin: call.callee, url: result });
  yield request({ at: call, origin: call.callee, method: methodIn(result), url: x.member(result, 'url') });
}

const angular = defineFramework({
  name: 'angular-http',
  packages: ['@angular/common/http'],
  routers: { HttpClient: ROOT },
  isClient: true,
  *extract(file) {
    for (const call of file.calls) {
      const [method, url] = call.args;
      if (call.name === 'httpResource') yield* resourceRequests(call);
      if (call.name === 'request') yield request({ at: call, router: call.receiver, method, url });
    }
  },
});

export default [fetch, axios, ky, ofetch, angular];
