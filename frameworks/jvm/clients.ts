/** Clients that are declared as interfaces: each annotated method is a request. */
import { type Call, defineFramework, type Expr, HOLE, request, VERBS, x } from 'spangraph/framework';

const MAPPING = /^(Get|Post|Put|Patch|Delete|Request|Http)(?:Mapping|Exchange)$/;

function urlOf(...parts: (Expr | undefined)[]): Expr {
  return x.concat(parts.flatMap((part, at) => (!part ? [] : at > 0 ? [x.literal('/'), part] : part)));
}

const UNKNOWN_BASE = x.literal(HOLE);
const pathOf = (call: Call | undefined) => call?.argument(0, 'value', 'path', 'url');

const retrofit = defineFramework({
  name: 'retrofit',
  packages: ['retrofit2.http', 'retrofit.http'],
  *extract(file) {
    for (const call of file.decorators) {
      const path = pathOf(call);
      const method = call.name === 'HTTP' ? call.argument('method') : VERBS.has(call.name.toLowerCase()) && call.name;
      const isWhole = path?.name.includes('://');
      if (method && path) yield request({ at: call, method, url: isWhole ? path : urlOf(UNKNOWN_BASE, path) });
    }
  },
});

/** Feign, with its own annotations or Spring's, and Spring's HTTP interfaces. */
const feign = defineFramework({
  name: 'feign',
  packages: ['feign', 'org.springframework.cloud', 'org.springframework.web.service'],
  *extract(file) {
    for (const call of file.decorators) {
      const owner = call.decorates && call.decorates.kind !== 'interface' ? file.ownerOf(call.decorates) : undefined;
      if (owner?.kind !== 'interface') continue;
      const [, verb, line] =
        /^([A-Z]+) (.*)/.exec(call.name === 'RequestLine' ? (call.text(0, 'value') ?? '') : '') ?? [];
      if (line) yield request({ at: call, method: verb, url: urlOf(UNKNOWN_BASE, x.literal(line)) });
      const mapped = MAPPING.exec(call.name)?.[1];
      const client = file.decoratorsOf(owner).find(({ name }) => name === 'FeignClient');
      if (!mapped || (!client && !call.name.endsWith('Exchange'))) continue;
      const shared = file.decoratorsOf(owner).find(({ name }) => MAPPING.test(name));
      const base = client?.text('url')?.includes('://') ? client.argument('url') : UNKNOWN_BASE;
      const method = /Request|Http/.test(mapped) ? call.argument('method') : mapped;
      yield request({ at: call, method, url: urlOf(base, client?.argument('path'), pathOf(shared), pathOf(call)) });
    }
  },
});

export default [retrofit, feign];
