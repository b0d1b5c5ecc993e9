/** One line for each data format. It names keys and never values, which may be secret. */
import { parse } from 'jsonc-parser';
import { counted } from 'spangraph/plugin';
import type { Summary } from './reader.js';

const MAX_NAMES = 16;
const MAX_NAME = 40;

export function listed(noun: string, names: Iterable<string>): string {
  const distinct = [...new Set(names)].filter(Boolean);
  const shown = distinct.slice(0, MAX_NAMES).map((name) => name.slice(0, MAX_NAME));
  const rest = distinct.length > MAX_NAMES ? ` and ${distinct.length - MAX_NAMES} more` : '';
  return shown.length > 0 ? ` with ${noun} ${shown.join(', ')}${rest}` : '';
}

function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => (match.slice(1).find(Boolean) ?? '').trim());
}

function countLines(text: string): number {
  return text.match(/^[ \t]*\S/gm)?.length ?? 0;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The forgiving parser recurses, so it gets no more than a hand-written file holds.
    if ((text.match(/[[{]/g)?.length ?? 0) >= 2000) return undefined;
    // Python writes these for numbers.
    return parse(text.replace(/: ?-?(NaN|Infinity)\b/g, ':null'));
  }
}

export function keysOf(value: unknown): string[] {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? Object.keys(value) : [];
}

export function json(text: string): Summary {
  const value = parseJson(text);
  if (!Array.isArray(value)) return { text: `JSON${listed('keys', keysOf(value))}` };
  return { text: `JSON array of ${counted(value.length, 'item')}${listed('keys', keysOf(value[0]))}` };
}

export function jsonl(text: string): Summary {
  const lines = text.split('\n');
  const isRecord = (line: string) => /^\s*[[{"\d-]/.test(line);
  const first = lines.findIndex(isRecord);
  const keys = listed('keys', keysOf(parseJson(lines[first] ?? '')));
  return { text: `JSON Lines of ${counted(lines.filter(isRecord).length, 'record')}${keys}`, searchedLines: first + 1 };
}

/** The keys before the first `[section]`, and then the sections. */
export function ini(text: string): Summary {
  const top = text.split(/^\[/m, 1)[0] as string;
  const keys = captures(top, /^([\w.-]{1,80})[ \t]*[=:]/gm);
  return { text: `Settings${listed('keys', [...keys, ...captures(text, /^[ \t]*\[([^[\]\n]{1,80})\]/gm)])}` };
}

export function xml(text: string): Summary {
  const outer: string[] = [];
  let depth = 0;
  const tags = text.replace(/<!--[\s\S]*?(-->|$)/g, '').matchAll(/<(\/?)([A-Za-z_][\w:.-]{0,80})([^<>]*)>/g);
  for (const [, slash, name, attributes] of tags) {
    if (!slash && depth < 2) outer.push(name as string);
    depth += slash ? -1 : attributes?.endsWith('/') ? 0 : 1;
  }
  const [root, ...children] = outer;
  return { text: root ? `XML <${root}>${listed('elements', children)}` : 'XML' };
}

export function lines(text: string): Summary {
  return { text: `Text of ${counted(countLines(text), 'line')}` };
}
