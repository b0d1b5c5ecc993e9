/** From the text that a client gives to the path that it asks for. */
import { HOLE } from 'spangraph/framework';
import { joinPaths } from '../paths.js';

const ORIGIN = /^(?:[a-z\uFFFE\uFFFF]+:)?\/\/([^/:]*)[^/]*/;
const OWN_HOST = /^(127\.|0\.0\.0\.0)|\.(local|localhost|test)$/;

export function urlBelow(base: string, url: string): string {
  return ORIGIN.test(url) ? url : joinPaths(base, url, undefined);
}

/** A URL's path, with a leading hole if its base is unknown. Nothing for a public host, which is somebody else's. */
export function pathOfUrl(url: string): string | undefined {
  const host = ORIGIN.exec(url)?.[1] ?? '';
  if (host.includes('.') && !OWN_HOST.test(host)) return undefined;
  return url
    .replace(ORIGIN, '')
    .replace(/\$?\{[\w-]*\}|(?<=\/):\w+/g, HOLE)
    .replace(/[?#].*/s, '')
    .replace(/^(\.\.?\/)+/, '');
}
