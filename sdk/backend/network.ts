/** Requests to model providers and hubs, through the proxy that the environment names. */
import type { ProxyAgent } from 'undici';
import { cached } from '../../core/util/collections.js';
import { errorCode, messageOf, UserError } from '../../core/util/errors.js';

const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const agents = new Map<string, ProxyAgent>();

/** `fetch` says only "fetch failed", and keeps the reason in its cause. */
export function reasonOf(error: unknown): string {
  const cause = error instanceof Error ? error.cause : undefined;
  return errorCode(cause) || messageOf(cause ?? error);
}

/** Node's `fetch` ignores `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`. A server on this machine is always asked directly. */
export async function fetchByProxy(url: URL, init: RequestInit): Promise<Response> {
  const { getProxyForUrl } = await import('proxy-from-env');
  const proxy = LOOPBACK.test(url.hostname) ? '' : getProxyForUrl(url.href);
  if (!proxy) return fetch(url, init);
  if (!/^https?:/.test(proxy) || !URL.canParse(proxy))
    throw new UserError('the proxy variable is no http or https URL');
  const undici = await import('undici');
  // This library and Node each have a FormData of their own, so the body crosses as bytes.
  const request = new Request(url, init);
  const response = await undici.fetch(url, {
    method: request.method,
    headers: Object.fromEntries(request.headers),
    body: request.body && (await request.arrayBuffer()),
    redirect: request.redirect,
    signal: init.signal,
    dispatcher: cached(agents, proxy, () => new undici.ProxyAgent({ uri: proxy, proxyTunnel: false })),
  });
  return response as unknown as Response;
}
