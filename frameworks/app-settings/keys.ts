/** Makes a symbol of each key in a settings file. Its signature is its path, and never its value, which may be secret. */
import { type Node, parseTree } from 'jsonc-parser';
import {
  type FileBuilder,
  namesPath,
  Space,
  type SymbolDraft,
  SymbolFlag,
  wholeOf,
  wordsMatching,
  x,
} from 'spangraph/framework';
import { folded, KEYS, Op, useKey } from './vocabulary.js';

const YAML_KEY = /^( *)(- +)?([\w.-]+):(?= |$).*/gm;
const PROPERTY = /^( *)()([\w.-]+) *[=:].*/gm;
/** The JSON reader recurses, and no one writes settings with more brackets than this. */
const MAX_BRACKETS = 2000;

interface Key {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  /** Keys that follow with a greater depth lie inside it. */
  readonly depth: number;
}

function propertiesOf(object: Node | undefined, depth: number): Key[] {
  const properties = object?.type === 'object' ? (object.children ?? []) : [];
  return properties.flatMap(({ offset, length, children: [key, value] = [] }) => {
    // A value that was hidden as a secret does not parse.
    const end = offset + (value ? length : (key?.length ?? 0));
    return [{ name: String(key?.value), start: offset, end, depth }, ...propertiesOf(value, depth + 1)];
  });
}

function keysOf({ text, language }: FileBuilder): Key[] {
  if (language !== 'json') {
    return [...text.matchAll(language === 'yaml' ? YAML_KEY : PROPERTY)].map(
      ({ 0: line, 1: indent = '', 2: dash = '', 3: name = '', index }) => {
        const column = indent.length + dash.length;
        return { name, start: index + column, end: index + line.length, depth: language === 'yaml' ? column : 0 };
      },
    );
  }
  return text.split(/[[{]/).length > MAX_BRACKETS ? [] : propertiesOf(parseTree(text), 0);
}

/** Any section above a key may be the one that fills a class. The rest of its path leads through that class. */
function fillProperty(file: FileBuilder, path: string, from: SymbolDraft): void {
  const parts = folded(path).split('.');
  for (let length = 1; length < parts.length; length++) {
    const section = x.custom(Op.Section, [], parts.slice(0, length).join('.'));
    const words = parts.slice(length).map((text) => ({ text, start: from.start, end: from.start }));
    namesPath(file, section, words, (member) => member, { space: Space.Any, anyCase: true, from });
  }
}

export function declareKeys(file: FileBuilder): void {
  const open: { depth: number; symbol: SymbolDraft }[] = [];
  for (const key of keysOf(file)) {
    while ((open.at(-1)?.depth ?? -1) >= key.depth) open.pop();
    const signature = [...open.map(({ symbol }) => symbol.name), key.name].join('.');
    // The framework reads it, whether or not any code does.
    const symbol = file.symbol({ name: key.name, kind: 'setting', node: key, signature, flags: SymbolFlag.Entry });
    file.declare({ scope: KEYS, name: folded(signature), form: 'variable', symbol });
    fillProperty(file, signature, symbol);
    for (const outer of open) outer.symbol.end = Math.max(outer.symbol.end, key.end);
    open.push({ depth: key.depth, symbol });
  }
  const uncommented = file.text.replace(/^ *#.*/gm, (line) => ' '.repeat(line.length));
  for (const path of wordsMatching(wholeOf(uncommented), /\$\{([\w.-]+)/g)) useKey(file, path);
}
