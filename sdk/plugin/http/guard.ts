/** Who may talk to the HTTP server: the bearer key, and the Host and Origin that keep web pages out. */
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Settings } from '../../../core/plugin/setting.js';
import { UsageError } from '../../../core/util/errors.js';
import { Refusal } from './replies.js';
import { httpSettings } from './settings.js';

const LOOPBACK_HOSTS = ['localhost:*', '127.0.0.1:*', '[::1]:*'];
const WILDCARD_ADDRESSES = ['0.0.0.0', '::'];
const AUTHORITY = /^(\[[\da-f:.]+\]|[\w.-]+)(?::(\d+|\*))?$/;

function isLoopback(address: string): boolean {
  return /^(localhost|::1|(::ffff:)?127(\.\d{1,3}){3})$/i.test(address);
}

/** An address as it stands in a URL. */
export function hostNameOf(address: string): string {
  return address.includes(':') ? `[${address}]` : address;
}

/** Hashing first gives equal lengths, so the time taken tells nothing of the key's length either. */
function hashOf(key: string): Buffer {
  return createHash('sha256').update(key).digest();
}

function keyIn(authorization: string, acceptsPassword: boolean): string {
  const [, scheme = '', credentials = ''] = /^(\w+) +(.+)$/.exec(authorization) ?? [];
  if (scheme.toLowerCase() === 'bearer') return credentials;
  const isPassword = acceptsPassword && scheme.toLowerCase() === 'basic';
  return isPassword
    ? Buffer.from(credentials, 'base64')
        .toString()
        .replace(/^[^:]*:/, '')
    : '';
}

export class Guard {
  /** The address to listen on. */
  readonly address: string;
  /** What the operator should know at the start. */
  readonly notices: string[] = [];
  private readonly keyHash: Buffer | undefined;
  private readonly hosts: readonly string[];

  constructor(settings: Settings) {
    const address = settings.get(httpSettings.host).replace(/^\[(.*)\]$/, '$1');
    const key = settings.get(httpSettings.apiKey)?.trim();
    const allowed = settings.get(httpSettings.allowedHosts)?.map((host) => host.toLowerCase()) ?? [];
    const stray = allowed.find((host) => host !== '*' && !AUTHORITY.test(host));
    if (stray) throw new UsageError(`allowedHosts takes name, name:port, name:* or *, not ${stray}`);
    if (!address) throw new UsageError('host is empty; name an address, such as 127.0.0.1');
    if (!isLoopback(address) && !key) {
      if (!settings.get(httpSettings.allowUnauthenticated)) {
        throw new UsageError(
          `${address} is open to other machines; set SPANGRAPH_API_KEY, or pass --allow-unauthenticated`,
        );
      }
      this.notices.push(`there is no key: whoever reaches ${address} can read the source`);
    }
    const isWildcard = WILDCARD_ADDRESSES.includes(address);
    if (isWildcard && allowed.length === 0) {
      this.notices.push('only loopback names pass the Host check; name this server in SPANGRAPH_ALLOWED_HOSTS');
    }
    this.address = address;
    this.keyHash = key ? hashOf(key) : undefined;
    this.hosts = [...LOOPBACK_HOSTS, ...(isWildcard ? [] : [`${hostNameOf(address).toLowerCase()}:*`]), ...allowed];
  }

  /** A browser cannot send a bearer key, so for a page the key may be the password of its login dialog. */
  check({ headers }: IncomingMessage, isPage: boolean): void {
    const { host = '', origin, authorization = '' } = headers;
    const advice = 'is not allowed; add it to SPANGRAPH_ALLOWED_HOSTS';
    if (!this.allows(host)) throw new Refusal(403, `the Host ${host.slice(0, 100)} ${advice}`);
    if (origin !== undefined && !this.allows(/^https?:\/\/(.+)$/.exec(origin)?.[1] ?? '')) {
      throw new Refusal(403, `the Origin ${origin.slice(0, 100)} ${advice}`);
    }
    if (this.keyHash && !timingSafeEqual(hashOf(keyIn(authorization, isPage)), this.keyHash)) {
      const challenge = { 'www-authenticate': `${isPage ? 'Basic' : 'Bearer'} realm="spangraph"` };
      throw new Refusal(401, 'the key is missing or wrong; send Authorization: Bearer KEY', challenge);
    }
  }

  private allows(authority: string): boolean {
    const [whole, name] = AUTHORITY.exec(authority.toLowerCase()) ?? [];
    return this.hosts.some((host) => host === '*' || host === whole || (name && host === `${name}:*`));
  }
}
