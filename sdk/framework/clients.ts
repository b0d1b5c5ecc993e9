/** HTTP clients with a method for each verb, such as `client.get(url)`. */

import { mayBePath, showsSlash, VERBS } from './arguments.js';
import type { Call, FrameworkFile } from './file.js';
import { request, type Statement } from './http.js';

/** Most calls named `get` are a map's, so a file that does not import the client must show that it gives a URL. */
export function* verbRequests(file: FrameworkFile, packages: readonly string[]): Generator<Statement> {
  const isImported = file.imports(packages);
  const isUrl = (call: Call) => (isImported ? mayBePath : showsSlash)(call.argument(0, 'url'));
  for (const call of file.calls) {
    const method = call.name.toLowerCase();
    if (!VERBS.has(method) || call.decorates || call.argument(-1)?.op === 'signature' || !isUrl(call)) continue;
    yield request({ at: call, router: call.receiver, method, url: call.argument(0, 'url') });
  }
}
