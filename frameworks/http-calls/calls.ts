/**
 * Most clients are reached through an interface, a generated class or a test's fixture, where no import shows what they
 * are. Their calls still look alike. The link pass keeps those whose URL fits a route.
 */
import {
  type Call,
  defineFramework,
  type Expr,
  type FrameworkFile,
  fieldOf,
  methodIn,
  type RequestOptions,
  request,
  showsSlash,
  x,
} from 'spangraph/framework';
import { CLIENT_NAME, FETCH_CALL, URL_NAME, URL_OR_PATH_NAME, VERB_CALL, VERB_VALUE } from './words.js';

type Reading = Pick<RequestOptions, 'method' | 'url' | 'router'> | undefined;

const URL_KEYS = ['url', 'uri', 'path', 'resource_path', 'endpoint'];
/** These describe a request that is expected, and make none. */
const EXPECTATION = /mock|stub|intercept|expect|assert|match|called|equal/i;
const CLIENTS = ['axios', 'ky', 'got', 'ofetch', '@angular/common/http', 'requests', 'httpx', 'aiohttp'];
const NAME_LENGTH = 40;

function textBefore({ source }: FrameworkFile, { node, start }: Call): string {
  return source.text.slice(Math.max(node.start, start - NAME_LENGTH), start);
}

function isVerb(expr: Expr | undefined): boolean {
  return expr !== undefined && VERB_VALUE.test(expr.name) && (expr.op === 'literal' || /^[A-Z]/.test(expr.name));
}

function mayBeUrl(expr: Expr | undefined): expr is Expr {
  if (expr?.op === 'literal') return /^\S*$/.test(expr.name);
  return expr !== undefined && !['signature', 'shape', 'nothing', 'tuple'].includes(expr.op);
}

function looksLikeUrl(call: Call, position: number, name = URL_OR_PATH_NAME): boolean {
  const expr = call.argument(position);
  if (!mayBeUrl(expr)) return false;
  // A call may fill in a template.
  if (showsSlash(expr.op === 'call' ? expr.args[1] : expr)) return true;
  return expr.op !== 'literal' && name.test(call.written.at(position).node?.text.slice(0, 120) ?? '');
}

/** `client.post(url)`, or `client.post({ url })`. In a test, the call may have no receiver. */
function byName(file: FrameworkFile, call: Call): Reading {
  const method = VERB_CALL.exec(call.name)?.[1];
  const { receiver: router } = call;
  if (!method || (!router && !file.source.isTest)) return undefined;
  const keyed = call.argument(...URL_KEYS, 'requestUri') ?? fieldOf(call.argument(0), 'url');
  const position = call.written.at(0).node?.text === 'ctx' ? 1 : 0;
  const url = call.argument(position);
  if (keyed) return { router, method, url: keyed };
  const isClient = mayBeUrl(url) && CLIENT_NAME.test(textBefore(file, call));
  const name = file.imports(CLIENTS) ? URL_OR_PATH_NAME : URL_NAME;
  return isClient || looksLikeUrl(call, position, name) ? { router, method, url } : undefined;
}

/** `client.post().uri(url)`. */
function byChain(call: Call): Reading {
  const verb = call.name === 'uri' ? call.chain.find(({ name, args }) => !args[0] && VERB_CALL.test(name)) : undefined;
  return verb && { method: verb.name, url: call.argument(0) };
}

/** `send('POST', url)`, `send(url, 'POST')` and `send(url, { method: 'POST' })`. */
function byArguments(call: Call): Reading {
  const [first, second] = call.args;
  const router = call.name === 'request' ? (call.receiver ?? call.callee) : call.callee;
  if (isVerb(first) && looksLikeUrl(call, 1)) return { router, method: first, url: second };
  const method = isVerb(second) ? second : (call.argument('method') ?? fieldOf(second, 'method'));
  if (isVerb(method) && looksLikeUrl(call, 0)) return { router, method, url: first };
  return FETCH_CALL.test(call.name) && looksLikeUrl(call, 0)
    ? { router, method: methodIn(second), url: first }
    : undefined;
}

/** `send({ method: 'POST', url })`, or the same as named arguments. */
function byOptions(call: Call): Reading {
  const options = call.args.find((arg) => fieldOf(arg, ...URL_KEYS));
  const read = (...keys: string[]) => (options ? fieldOf(options, ...keys) : call.argument(...keys));
  const url = read(...URL_KEYS);
  if (!url || read('handler')) return undefined;
  const method = read('method') ?? (call.name === 'ajax' ? read('type') : undefined);
  const isClient = fieldOf(options, 'url') && (call.name === 'ajax' || CLIENT_NAME.test(call.name));
  const router = call.name === 'request' ? (call.receiver ?? call.callee) : call.callee;
  return isClient || isVerb(method) ? { router, method, url } : undefined;
}

export default defineFramework({
  name: 'http-calls',
  *extract(file) {
    for (const call of file.calls) {
      if (call.decorates || call.expr.args.length < 2 || call.argument(-1)?.op === 'signature') continue;
      const reading = VERB_CALL.test(call.name)
        ? byName(file, call)
        : (byChain(call) ?? byArguments(call) ?? byOptions(call));
      if (!reading || EXPECTATION.test(textBefore(file, call).replace(/mock_?mvc/i, '') + call.name)) continue;
      yield request({ at: call, ...reading, router: reading.router ?? x.unknown, isPresumed: true });
    }
  },
});
