import { defineFramework, mayBePath, request } from 'spangraph/framework';

const METHODS = new Map([
  ['Get', 'GET'],
  ['Head', 'HEAD'],
  ['Post', 'POST'],
  ['PostForm', 'POST'],
]);
/** The position of the method, which the URL follows. */
const MAKERS = new Map([
  ['NewRequest', 0],
  ['NewRequestWithContext', 1],
]);
const CLIENT = { isApp: true };

export default defineFramework({
  name: 'go-client',
  packages: ['net/http'],
  isClient: true,
  routers: { default: CLIENT, Client: CLIENT, DefaultClient: CLIENT },
  *extract(file) {
    for (const call of file.calls) {
      const method = METHODS.get(call.name);
      const position = MAKERS.get(call.name);
      if (method && mayBePath(call.argument(0))) {
        yield request({ at: call, router: call.receiver, method, url: call.argument(0) });
      } else if (position !== undefined) {
        yield request({
          at: call,
          origin: call.callee,
          method: call.argument(position),
          url: call.argument(position + 1),
        });
      }
    }
  },
});
