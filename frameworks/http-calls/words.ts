/** How requests are spelled, in any language. */
const VERB = 'get|post|put|patch|delete|head';
const CLIENT = 'api|http|client|requests?|axios|httpx|ky|fetcher|template';
const URL = 'url|uri|route|endpoint';
const VERB_ENDS = 'json|forobject|forentity|forlocation|(?:string|stream|bytearray|fromjson|asjson)?async';

/** `get`, `$post`, `PUT`, `postJson`, `GetFromJsonAsync` and `getForObject`. */
export const VERB_CALL = new RegExp(`^\\$?(${VERB})(?:${VERB_ENDS})?$`, 'i');
/** `'post'`, `HttpMethod.Post` and `http.MethodPost`. */
export const VERB_VALUE = new RegExp(`^(?:method)?(${VERB})$`, 'i');
/** Calls that take a URL and then options, as `fetch` does, and ask with GET unless those say otherwise. */
export const FETCH_CALL = /fetch$|^useSWR(Immutable)?$|^EventSource$/i;
/** The end of the text before a method's name. */
export const CLIENT_NAME = new RegExp(`(?:${CLIENT})(?:instance|service)?(?:\\(\\))?[\\s?!]*(?:\\.|->|::)?\\s*$`, 'i');
export const URL_NAME = new RegExp(URL, 'i');
/** A path is mostly a file's, so this is for calls that show a method too, and files that import a client. */
export const URL_OR_PATH_NAME = new RegExp(`${URL}|path`, 'i');

/** Matches each file that has such a call. */
export const HINT = new RegExp(
  [
    String.raw`\b(?:${VERB})(?:${VERB_ENDS})?(?:<[^()]{0,200}>)?[( ]\s*(?:ctx, )?[^,;)\n]{0,120}?(?:/|${URL}|path)`,
    String.raw`(?:${CLIENT})(?:instance|service)?(?:\(\))?[\s?!]*(?:\.|->|::)\s*\$?(?:${VERB})`,
    String.raw`["'](?:${VERB})["']|method\.?(?:${VERB})\b|\burl:|fetch[<(]|useSWR|EventSource|\.uri\(`,
  ].join('|'),
  'i',
);
