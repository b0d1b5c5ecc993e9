/** Their methods that are named for verbs are read by `http-calls`. */
import { defineFramework, type Framework, request } from 'spangraph/framework';

const CLIENT = { isApp: true, prefix: ['base_url'] };
const MAKERS = ['default', 'Session', 'session', 'Client', 'AsyncClient', 'TestClient', 'ClientSession'];

function client(name: string, packages: readonly string[]): Framework {
  return defineFramework({
    name,
    packages,
    isClient: true,
    routers: Object.fromEntries(MAKERS.map((maker) => [maker, CLIENT])),
    *extract(file) {
      for (const call of file.calls) {
        if (call.name !== 'request' && call.name !== 'stream') continue;
        const [method, url] = [call.argument(0, 'method'), call.argument(1, 'url')];
        yield request({ at: call, router: call.receiver, method, url });
      }
    },
  });
}

export default [
  client('requests', ['requests']),
  client('httpx', ['httpx', 'fastapi.testclient', 'starlette.testclient']),
  client('aiohttp', ['aiohttp']),
];
