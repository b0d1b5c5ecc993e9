/** POSTs to a provider's JSON API: waits out rate limits, and keeps the key out of error messages. */
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../core/util/errors.js';
import { fetchByProxy, reasonOf } from './network.js';

const MAX_ATTEMPTS = 5;
const FIRST_DELAY_MS = 500;
const MAX_DELAY_MS = 60_000;
const REQUEST_TIMEOUT_MS = 300_000;
const MAX_DETAIL = 160;
/** A timeout and a conflict, which the providers' own clients try again too. */
const PASSING_STATUSES = [408, 409];
const DROPPED = /^(ECONNRESET|EPIPE|ETIMEDOUT|EAI_AGAIN|UND_ERR_(SOCKET|CONNECT_TIMEOUT))$/;
const NO_SUCH_MODEL = /model_not_found|model.*(deprecated|retired|shut down|not found|does not exist|no longer)/i;

/** Ends every message that asks for a key. */
export const KEY_ADVICE = "Codex and Gemini CLI pass a key on only if the server's entry names it (env_vars, env)";

export interface EndpointOptions {
  readonly url: URL;
  readonly key: string | undefined;
  readonly headers: Readonly<Record<string, string>>;
  /** What the user calls each of these, so that an error can say which one to correct. */
  readonly names: { readonly url: string; readonly key: string; readonly model: string };
}

/** The server answered, and did not give a result. */
export class Refusal extends UserError {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** The connection broke, so trying again may succeed. */
class Dropped extends UserError {}

interface Failure {
  readonly message?: unknown;
  readonly code?: unknown;
  readonly details?: unknown;
}

/** `path` under `base`, with `version` between them unless `base` has one. */
export function endpointOf(base: string, version: string, path: string, name: string): URL {
  const url = URL.canParse(base) ? new URL(base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new UserError(`${name} must be an http or https URL without a user, such as http://localhost:11434`);
  }
  const prefix = url.pathname.replace(/\/+$/, '');
  url.pathname = /\/v\d/.test(prefix) ? `${prefix}/${path}` : `${prefix}/${version}/${path}`;
  return url;
}

export function bearer(key: string | undefined): Record<string, string> {
  return key ? { authorization: `Bearer ${key}` } : {};
}

function parseBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function failureIn(body: unknown): Failure {
  const error = (body as { error?: Failure | string } | null | undefined)?.error;
  return typeof error === 'string' ? { message: error } : (error ?? {});
}

/** In milliseconds; NaN if the server asks for none. */
function askedDelay({ headers }: Response, { details }: Failure): number {
  // Google's APIs give the wait in the body, and the others in a header, as a number or a date.
  const inBody = Array.isArray(details) ? details.find((detail) => detail?.retryDelay)?.retryDelay : undefined;
  const after = headers.get('retry-after') ?? String(inBody);
  const delays = [
    Number.parseFloat(headers.get('retry-after-ms') ?? ''),
    Number.parseFloat(after) * 1000,
    Math.max(0, Date.parse(after) - Date.now()),
  ];
  return delays.find((delay) => delay >= 0) ?? Number.NaN;
}

function pause(attempt: number, asked: number, signal: AbortSignal | undefined): Promise<void> {
  const delay = asked >= 0 ? asked : FIRST_DELAY_MS * 2 ** (attempt - 1) * (1 + Math.random() / 4);
  return sleep(Math.min(MAX_DELAY_MS, delay), undefined, { signal });
}

function mayPass({ status }: Response, { code }: Failure): boolean {
  return PASSING_STATUSES.includes(status) || (status === 429 && code !== 'insufficient_quota') || status >= 500;
}

export class JsonEndpoint {
  constructor(private readonly options: EndpointOptions) {}

  /** `read` picks the result out of a reply; giving nothing, or throwing any but a `UserError`, means that it is malformed. */
  async post<Body, Result>(
    request: object,
    read: (body: Body) => Result | undefined,
    signal?: AbortSignal,
  ): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      const reply = await this.exchange(request, signal).catch((error: unknown) => {
        if (!(error instanceof Dropped) || attempt === MAX_ATTEMPTS) throw error;
      });
      if (!reply) {
        await pause(attempt, Number.NaN, signal);
        continue;
      }
      const { response, body } = reply;
      const result = response.ok ? tryReading(read, body as Body) : undefined;
      if (result !== undefined) return result;
      const failure = failureIn(body);
      if (!mayPass(response, failure) || attempt === MAX_ATTEMPTS) throw this.refusal(response, failure);
      await pause(attempt, askedDelay(response, failure), signal);
    }
  }

  private async exchange(request: object, signal?: AbortSignal): Promise<{ response: Response; body: unknown }> {
    const { url, headers, names } = this.options;
    const isForm = request instanceof FormData;
    const timeout = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
    try {
      const response = await fetchByProxy(url, {
        method: 'POST',
        headers: isForm ? headers : { 'content-type': 'application/json', ...headers },
        body: isForm ? request : JSON.stringify(request),
        // A redirect would carry the key, and the user's code, to a host that they did not name.
        redirect: 'error',
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      });
      return { response, body: parseBody(await response.text()) };
    } catch (error) {
      signal?.throwIfAborted();
      const reason = reasonOf(error);
      const message = `cannot reach ${url.origin} (${this.quote(reason)}); start it, or check ${names.url}`;
      throw DROPPED.test(reason) ? new Dropped(message) : new UserError(message);
    }
  }

  private refusal({ ok, status }: Response, { message, code }: Failure): Refusal {
    const { url, names } = this.options;
    const fixes: Record<number, string> = {
      401: `check ${names.key}`,
      403: `check ${names.key}`,
      404: `check ${names.url} and ${names.model}`,
      429: 'try later',
    };
    const detail = this.quote(String(message ?? (ok ? 'a reply without a result' : 'no reason given')));
    const isGone = status === 410 || NO_SUCH_MODEL.test(`${code} ${detail}`);
    const fix = isGone
      ? `set ${names.model} to a model that it offers`
      : (fixes[status] ?? `check the server and ${names.model}`);
    return new Refusal(`${url.origin} answered ${status} (${detail}); ${fix}`, status);
  }

  private quote(text: string): string {
    const { key } = this.options;
    return (key ? text.replaceAll(key, '[key]') : text).replace(/[\s\p{Cc}]+/gu, ' ').slice(0, MAX_DETAIL);
  }
}

function tryReading<Body, Result>(read: (body: Body) => Result | undefined, body: Body): Result | undefined {
  try {
    return read(body);
  } catch (error) {
    if (error instanceof UserError) throw error;
    return undefined;
  }
}
