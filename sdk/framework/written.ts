/** Strings, lists and keyed literals as they are written. Expressions hold no positions, and a name's site needs one. */
import type { Range } from '../../core/extract/drafts.js';
import type { SyntaxNode } from '../../core/syntax/tree.js';

/** A piece of text with its place in the file. */
export interface Word extends Range {
  readonly text: string;
}

/** A named argument, or a key of an object, a dictionary or a hash. */
export interface Entry {
  readonly key: Word;
  readonly value: Written;
}

/** The node types below are those of the tree-sitter grammars, which mostly agree. */
const TEXT = /^(?!concatenated|.*_array$).*(string|symbol)/;
const QUOTED = /^([a-zA-Z@]{0,2}("""|'''|["'`]))(.*)\2$/s;
const INTERPOLATION = /interpolat|substitution|^variable_name$/;
const LIST =
  /^(list|tuple|set|expression_list|(\w+_)?array|array_creation_expression|element_value_array_initializer|collection_literal|object|dictionary|hash|(\w+_)?arguments|(\w+_)?argument_list)$/;
/** These hold an item, or a key and its value. */
const CELL = /^(pair|(\w+_)?argument|array_element_initializer|element_value_pair)$/;
const WRAPPER = /^(parenthesized|as|satisfies)_expression$/;
const KEY = /identifier$|^name$/;

function isSpread({ type }: SyntaxNode): boolean {
  return /splat|spread|block_argument/.test(type);
}

export class Written {
  readonly node: SyntaxNode | undefined;

  constructor(node: SyntaxNode | undefined) {
    let inner = node;
    while (inner && WRAPPER.test(inner.type)) inner = inner.children[0];
    this.node = inner;
  }

  /** The content of a plain string, or the name of a symbol. */
  get word(): Word | undefined {
    const { node } = this;
    if (!node || !TEXT.test(node.type) || node.children.some(({ type }) => INTERPOLATION.test(type))) return undefined;
    const [, opening = node.text.startsWith(':') ? ':' : '', , text = node.text.slice(opening.length)] =
      QUOTED.exec(node.text) ?? [];
    const start = node.start + opening.length;
    return { text, start, end: start + text.length };
  }

  /** The items of a list, or the arguments without a name. */
  get items(): Written[] {
    return this.cells.flatMap((cell) => {
      if (!CELL.test(cell.type)) return cell.type.startsWith('shorthand') ? [] : new Written(cell);
      return cell.children.length === 1 && cell.type !== 'pair' ? new Written(cell.children[0]) : [];
    });
  }

  /** The entries whose key is a name or a plain string. */
  get entries(): Entry[] {
    return this.cells.flatMap((cell) => {
      if (cell.type.startsWith('shorthand')) return { key: cell, value: new Written(undefined) };
      const [first, second] = CELL.test(cell.type) ? cell.children : [];
      if (!first || (!second && cell.type !== 'pair')) return [];
      // In a dictionary or an array, a bare name is a variable or a constant.
      const isName = KEY.test(first.type) && !/^(dictionary|hash|array_creation)/.test(this.node?.type ?? '');
      const key = isName ? first : new Written(first).word;
      return key ? { key, value: new Written(second) } : [];
    });
  }

  /** The values whose key is computed, as in `{ [Op.or]: [...] }`. */
  get computedValues(): Written[] {
    const pairs = this.cells.filter(({ children }) => children[0]?.type === 'computed_property_name');
    return pairs.map(({ children }) => new Written(children[1]));
  }

  /** Itself if it is a word, and else the words among its items, at any depth. */
  get words(): Word[] {
    const { word } = this;
    return word ? [word] : this.items.flatMap((item) => item.words);
  }

  /** The first of these that is there: an item by its position, or the value of an entry. Else an empty one. */
  at(...keys: (number | string)[]): Written {
    for (const key of keys) {
      const found =
        typeof key === 'number' ? this.items.at(key) : this.entries.find((one) => one.key.text === key)?.value;
      if (found) return found;
    }
    return new Written(undefined);
  }

  private get cells(): SyntaxNode[] {
    return this.node && LIST.test(this.node.type) ? this.node.children.filter((child) => !isSpread(child)) : [];
  }
}

/** The parts of a word that match a global pattern, or the pattern's first group if it has one. */
export function wordsMatching({ text, start }: Word, pattern: RegExp): Word[] {
  return [...text.matchAll(pattern)].map(({ 0: whole, 1: part = whole, index }) => {
    const from = start + index + whole.indexOf(part);
    return { text: part, start: from, end: from + part.length };
  });
}

export function splitWord(word: Word, separator: string): Word[] {
  let next = word.start;
  return word.text.split(separator).map((text) => {
    const start = next;
    next += text.length + separator.length;
    return { text, start, end: start + text.length };
  });
}
