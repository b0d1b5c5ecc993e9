import {
  type Call,
  defineFramework,
  type Expr,
  fieldOf,
  mayBePath,
  request,
  verbRequests,
  x,
} from 'spangraph/framework';

function methodIn(options: Expr | undefined): Expr | undefined {
  if (options?.op !== 'shape') return options && x.member(options, 'method');
  return fieldOf(options, 'method');
}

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

/** `axios(url, options)`, `axios(options)` and `client.request(options)`. */
function configured(call: Call) {
  const [first, second] = call.args;
  const router = call.name === 'request' ? call.receiver : call.callee;
  const isOptions = first?.op === 'shape';
  return request({
    at: call,
    router,
    method: methodIn(isOptions ? first : second),
    url: isOptions ? fieldOf(first, 'url') : first,
  });
}

const packages = ['axios'];
const axios = defineFramework({
  name: 'axios',
  packages,
  alsoReads: /\//,
  routers: { default: { isApp: true }, create: { isApp: true, prefix: [[0, 'baseURL']] }, AxiosInstance: {} },
  *extract(file) {
    yield* verbRequests(file, packages);
    for (const call of file.calls) if (call.name === 'axios' || call.name === 'request') yield configured(call);
  },
});

export default [fetch, axios];
