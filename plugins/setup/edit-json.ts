/** One entry in a JSON config. Every byte around it stays, comments and layout included. */
import { isDeepStrictEqual } from 'node:util';
import { createScanner, findNodeAtLocation, getNodeValue, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { UserError } from 'spangraph/plugin';
import { type Edit, lineEndOf, splice } from './edit.js';

const EMPTY = '{}\n';

function treeOf(text: string): Node {
  const errors: ParseError[] = [];
  // A space in place of a byte order mark keeps the offsets.
  const tree = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true });
  if (errors[0]) throw new UserError(`line ${text.slice(0, errors[0].offset).split('\n').length} is not valid JSON`);
  if (tree?.type !== 'object') throw new UserError('it does not hold a JSON object');
  return tree;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
}

function format(value: unknown, text: string, indent: string): string {
  const json = JSON.stringify(value, null, indentUnitOf(text));
  return json.replaceAll('\n', lineEndOf(text) + indent);
}

function indentUnitOf(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}

/** Inserts at the start of an object, or of a list if there is no key, so that no line of the user's needs a comma. */
function insert(text: string, object: Node, key: string | undefined, value: unknown): string {
  const end = lineEndOf(text);
  const outer = indentAt(text, object.offset);
  const indent = outer + indentUnitOf(text);
  const inside = text.slice(object.offset + 1, object.offset + object.length - 1);
  const at = object.offset + 1 + (/^[ \t]*\/\/[^\r\n]*/.exec(inside)?.[0].length ?? 0);
  const after = object.children?.length ? ',' : inside.includes('\n') ? '' : end + outer;
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  return splice(text, at, at, `${end}${indent}${label}${format(value, text, indent)}${after}`);
}

function commaAfter(text: string, { offset, length }: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset + length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function drop(text: string, property: Node): string {
  const { offset, length, parent } = property as Node & { parent: Node };
  const members = parent.children ?? [];
  const previous = members[members.indexOf(property) - 1];
  const comma = commaAfter(text, property) ?? (previous && commaAfter(text, previous));
  const before = text.slice(0, offset);
  const rest = text.slice(offset + length);
  const head = comma !== undefined && comma < offset ? splice(before, comma, comma + 1) : before;
  const tail =
    comma !== undefined && comma > offset ? splice(rest, comma - offset - length, comma - offset - length + 1) : rest;
  // The line break before it may be what ends a comment.
  const isAfterComment = /\/\/[^\n]*\s*$/.test(head) && !/^[ \t]*\r?\n/.test(tail);
  const kept = isAfterComment ? head : head.trimEnd();
  const isEmptied = kept.length === parent.offset + 1 && /^\s*[}\]]/.test(tail);
  return kept + (isEmptied ? tail.trimStart() : tail);
}

function replace(text: string, node: Node, value: unknown): string {
  // The parser's objects have no prototype, and so would equal no others.
  if (isDeepStrictEqual(structuredClone(getNodeValue(node)), value)) return text;
  return splice(text, node.offset, node.offset + node.length, format(value, text, indentAt(text, node.offset)));
}

/** Sets the value at a path, making the objects on the way. */
function set(text: string, path: readonly string[], value: unknown): string {
  const tree = treeOf(text);
  const found = findNodeAtLocation(tree, [...path]);
  if (found) return replace(text, found, value);
  const [key, above] = [path.at(-1) as string, path.slice(0, -1)];
  const parent = findNodeAtLocation(tree, above);
  if (!parent) return set(text, above, { [key]: value });
  if (parent.type !== 'object') throw new UserError(`"${above.join('.')}" is not an object`);
  return insert(text, parent, key, value);
}

/** Takes a node out, and with it what is then empty of the objects and lists at `path`. */
function without(text: string, node: Node, path: readonly string[]): string {
  const rest = drop(text, node);
  const around = findNodeAtLocation(treeOf(rest), [...path]) as Node;
  if (path.length > 0 && around.length === '{}'.length) return without(rest, around.parent as Node, path.slice(0, -1));
  return rest === EMPTY ? '' : rest;
}

/** One item in a list, beside the user's own. It is known by a text that it holds. */
export function jsonItem(path: readonly string[], item: unknown, mark: string): Edit {
  const listIn = (text: string) => findNodeAtLocation(treeOf(text), [...path]);
  const oursIn = (text: string) =>
    listIn(text)?.children?.find(({ offset, length }) => text.slice(offset, offset + length).includes(mark));
  return {
    add(text) {
      const start = text.trim() === '' ? EMPTY : text;
      const [list, ours] = [listIn(start), oursIn(start)];
      if (!list) return set(start, path, [item]);
      if (list.type !== 'array') throw new UserError(`"${path.join('.')}" is not a list`);
      return ours ? replace(start, ours, item) : insert(start, list, undefined, item);
    },
    remove(text) {
      const ours = text.includes(mark) && oursIn(text);
      return ours ? without(text, ours, path) : text;
    },
  };
}

/** Keys that the user added to the entry, such as `env`, are kept. */
export function jsonEntry(section: string, name: string, entry: Record<string, unknown>): Edit {
  return {
    add(text) {
      const start = text.trim() === '' ? EMPTY : text;
      const isThere = findNodeAtLocation(treeOf(start), [section, name]) !== undefined;
      const added = isThere
        ? Object.entries(entry).reduce((result, [key, value]) => set(result, [section, name, key], value), start)
        : set(start, [section, name], entry);
      treeOf(added);
      return added;
    },
    remove(text) {
      const ours = text.includes(name) && findNodeAtLocation(treeOf(text), [section, name])?.parent;
      return ours ? without(text, ours, [section]) : text;
    },
  };
}
