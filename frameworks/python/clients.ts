import { defineFramework, type Framework, request, verbRequests } from 'spangraph/framework';

const REQUESTS = ['requests'];
const HTTPX = ['httpx', 'fastapi.testclient', 'starlette.testclient'];
const CLIENT = { isApp: true, prefix: ['base_url'] };

function client(name: string, packages: readonly string[]): Framework {
  return defineFramework({
    name,
    packages,
    alsoReads: /\//,
    routers: {
      default: CLIENT,
      Session: CLIENT,
      session: CLIENT,
      Client: CLIENT,
      AsyncClient: CLIENT,
      TestClient: CLIENT,
    },
    *extract(file) {
      yield* verbRequests(file, [...REQUESTS, ...HTTPX]);
      for (const call of file.calls) {
        if (call.name !== 'request' && call.name !== 'stream') continue;
        yield request({
          at: call,
          router: call.receiver,
          method: call.argument(0, 'method'),
          url: call.argument(1, 'url'),
        });
      }
    },
  });
}

export default [client('requests', REQUESTS), client('httpx', HTTPX)];
