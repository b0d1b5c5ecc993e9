/** One spelling for the paths of all frameworks: `{id}`, `{id?}` if optional, and `{*rest}` for several segments. */
import { type Dialect, HOLE } from 'spangraph/framework';
import { UNKNOWN_PART } from './table.js';

const TYPES = new Set(['int', 'float', 'str', 'string', 'path', 'uuid', 'slug', 'alpha', 'ymd', 'any', 're']);

export function joinPaths(head: string, tail: string, joins: Dialect['joins']): string {
  if (joins === 'resolve' && tail.startsWith('/')) return tail;
  if (!head || !tail || joins === 'text') return head + tail;
  return `${head.replace(/\/$/, '')}/${tail.replace(/^\//, '')}`;
}

/** As `joinPaths`. A slash always follows an unknown prefix, which would otherwise run into the path. */
export function below(prefix: string, path: string, joins: Dialect['joins']): string {
  return joinPaths(prefix, path, joins === 'text' && prefix.endsWith(HOLE) ? undefined : joins);
}

/** The offset after the bracket that closes the one at `start`. */
function afterBracket(text: string, start: number, close: string): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === text[start]) depth++;
    else if (text[at] === close && --depth === 0) return at + 1;
  }
  return text.length;
}

/** A regular expression with its groups as parameters. */
export function pathOfPattern(pattern: string): string {
  const text = pattern.replace(/^\^|(\$|\\Z)$/g, '');
  let path = '';
  for (let at = 0; at < text.length; ) {
    if (text[at] === '(') {
      const end = afterBracket(text, at, ')');
      const [, name = 'arg', body = ''] = /^\((?:\?P?<(\w+)>)?(.*)\)$/s.exec(text.slice(at, end)) ?? [];
      const isOptional = text[end] === '?';
      if (body.startsWith('?:')) path += pathOfPattern(body.slice(2));
      else path += `{${/^\.[*+]/.test(body) ? '*' : ''}${name}${isOptional ? '?' : ''}}`;
      at = end + Number(isOptional);
    } else {
      const [token = '', escaped] = /^(?:\.[*+]\??|\\(\W)\??|[^?]\??|\?)/s.exec(text.slice(at)) ?? [];
      path += /^\.[*+]/.test(token) ? '{*}' : (escaped ?? token[0]);
      at += token.length;
    }
  }
  return path;
}

function bracedParameter(inner: string): string {
  if (inner === '$') return '';
  // Express writes an optional part in braces.
  if (/^[/.:]/.test(inner)) return spellParameters(inner).replace(/\{(\w+)\}/, '{$1?}');
  const name = /\w+/.exec(inner)?.[0] ?? '';
  const isRest = /^\*|\.\.\.$|:\s*(path|\.[*+])$/.test(inner);
  return `{${isRest ? '*' : ''}${name}${/^\w+(:\w+)*\?$/.test(inner) ? '?' : ''}}`;
}

function spellParameters(path: string): string {
  let spelled = '';
  for (let at = 0; at < path.length; ) {
    const rest = path.slice(at);
    const angled = /^<(?:(\w+)(?:\([^)]*\))?:)?(\w+)(?::[^>]*)?>/.exec(rest);
    const named = /[\w}]/.test(path[at - 1] ?? '') ? null : /^(?::(\w+)|\*\*?(\w*))/.exec(rest);
    if (rest[0] === '{') {
      const end = afterBracket(path, at, '}');
      spelled += bracedParameter(path.slice(at + 1, end - 1));
      at = end;
    } else if (angled) {
      // Flask and Django write the type first, Sanic and Bottle the name.
      const isNameFirst = angled[1] && TYPES.has(angled[2] as string) && !TYPES.has(angled[1]);
      const [type, name] = isNameFirst ? [angled[2], angled[1]] : [angled[1], angled[2]];
      spelled += `{${type === 'path' ? '*' : ''}${name}}`;
      at += angled[0].length;
    } else if (named) {
      at += named[0].length;
      const constraint = named[1] && { '(': ')', '{': '}' }[path[at] ?? ''];
      if (constraint && !/^\{[/.]?:/.test(path.slice(at))) at = afterBracket(path, at, constraint);
      const mark = /[?*+]/.exec(path[at] ?? '')?.[0] ?? '';
      at += mark.length;
      spelled += `{${!named[1] || mark === '*' || mark === '+' ? '*' : ''}${named[1] ?? named[2]}${mark === '?' ? '?' : ''}}`;
    } else spelled += path[at++];
  }
  return spelled;
}

export function finishPath(path: string, joins: Dialect['joins']): string {
  const rooted = spellParameters(path.startsWith(HOLE) ? path : `/${path}`).replace(/\/{2,}/g, '/');
  const trimmed = joins === 'trim' || joins === 'resolve' ? rooted.replace(/(.)\/$/, '$1') : rooted;
  return trimmed.replace(new RegExp(`${HOLE}(/?${HOLE})*`, 'g'), UNKNOWN_PART);
}

export function segmentsOf(path: string): string[] {
  return path.split('/').filter(Boolean);
}

/** Whether a segment fills one such as `{name}.{format}`. */
function fills(pattern: string, segment: string): boolean {
  const [first = '', ...others] = pattern.split(/\{[^}]*\}/);
  const last = others.pop() ?? '';
  if (!segment.startsWith(first) || !segment.endsWith(last)) return false;
  let at = first.length;
  for (const fixed of others) {
    at = segment.indexOf(fixed, at + 1);
    if (at < 0) return false;
  }
  return at < segment.length - last.length;
}

/**
 * How closely a route's segments fit a URL's, higher for more fixed ones, or -1 if they do not. An unknown or a
 * parameter in the URL fits only a parameter.
 */
export function fitOf(route: readonly string[], url: readonly string[]): number {
  const [pattern, ...patterns] = route;
  const [segment, ...segments] = url;
  if (pattern === undefined) return segment === undefined ? 1 : -1;
  if (pattern === UNKNOWN_PART || pattern.startsWith('{*')) {
    const fixed = patterns.filter((one) => !one.startsWith('{*') && one !== UNKNOWN_PART);
    return Math.max(...[...url, ''].map((_, skipped) => fitOf(fixed, url.slice(skipped)))) - 0.5;
  }
  if (segment === undefined) return /^\{\w+\?\}$/.test(pattern) ? fitOf(patterns, url) : -1;
  const isFixed = !pattern.includes('{');
  if (isFixed ? pattern !== segment : !fills(pattern, segment)) return -1;
  const rest = fitOf(patterns, segments);
  return rest < 0 ? -1 : rest + (isFixed ? 100 : /^\{[^}]*\}$/.test(pattern) ? 1 : 50);
}
