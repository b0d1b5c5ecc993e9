/** Finds a name in text: as it is, and as frameworks respell it, such as `allow-signup` for `allowSignup`. */
import type { GraphSymbol } from '../../../core/graph/symbol.js';
import { literally } from '../../../core/util/literally.js';

const WORD_CHARACTER = /[\p{L}\p{N}_]/u;
const PARTS = /[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g;
const ACCESSORS = ['get', 'set', 'is'];

export interface Occurrence {
  readonly start: number;
  readonly end: number;
  /** Whether it is the name itself, as a whole word. */
  readonly isExact: boolean;
}

const isWordAt = (text: string, at: number): boolean => WORD_CHARACTER.test(text[at] ?? '');

/** What other code writes to use a symbol, or '' if no name stands for it, as with a heading or a test's title. */
export function writtenName({ name, kind, qualifiedName, isFile }: GraphSymbol): string {
  if (isFile) {
    // Markup names a component by its file's stem, such as `UserCard`. A plain stem such as `index` is too common.
    const stem = name.replace(/(?<=.)\.\w+$/, '');
    return /^[A-Z][a-z]|[a-z][A-Z]/.test(stem) ? stem : name;
  }
  const owner = kind === 'constructor' && qualifiedName.replace(/\(.*/, '').split('.').at(-2);
  const bare = (owner || name).replace(/^[$@#]+(?=\w)|(?<=\w)=$/g, '');
  return kind === 'test' || /\s/.test(bare) || !WORD_CHARACTER.test(bare) ? '' : bare;
}

/** Markup names `getResetKey()` as `resetKey`. What is left of `getName` is too plain a word to look for. */
function isAccessor(symbol: GraphSymbol, [verb = '', ...rest]: readonly string[]): boolean {
  const prefix = verb.toLowerCase();
  const fits = prefix === 'set' || (ACCESSORS.includes(prefix) && symbol.signature.includes(`${symbol.name}()`));
  return fits && rest.length > 1 && symbol.is('callable') && symbol.is('member');
}

export class Spellings {
  /** A file that holds any spelling holds one of these. */
  readonly words: readonly string[];
  /** A name of several words is far less likely to be written by chance. */
  readonly isCompound: boolean;
  private readonly pattern: RegExp;

  constructor(
    symbol: GraphSymbol,
    readonly name: string,
  ) {
    const parts: string[] = (/^[\w-]+[?!]?$/.test(name) && name.match(PARTS)) || [];
    const stem = isAccessor(symbol, parts) ? parts.slice(1) : parts;
    const prefixes = symbol.is('member') && (symbol.is('value') || stem !== parts) ? ['', ...ACCESSORS] : [''];
    const respelled = prefixes.map((prefix) => [prefix, ...stem].filter(Boolean).join('[-_]?'));
    // A name of one word is not respelled: `user` and `User` are rarely the same thing.
    const isCompound = parts.length > 1;
    this.isCompound = isCompound;
    this.words = [name, ...(isCompound ? prefixes.map((prefix) => prefix + stem.join('')) : [])];
    this.pattern = new RegExp([literally(name), ...(isCompound ? respelled : [])].join('|'), isCompound ? 'gi' : 'g');
  }

  in(text: string): Occurrence[] {
    const found: Occurrence[] = [];
    for (const { index: start, 0: spelled } of text.matchAll(this.pattern)) {
      const end = start + spelled.length;
      const startsWord = !isWordAt(text, start - 1) || !isWordAt(text, start);
      const endsWord = !isWordAt(text, end) || !isWordAt(text, end - 1);
      const isExact = startsWord && endsWord && spelled === this.name;
      // Query languages join names with two underscores, as in `sku__isnull`.
      const startsPart = startsWord ? text[start - 1] !== '-' : /[^\W_]__$/.test(text.slice(start - 3, start));
      const endsPart = endsWord ? !/^-\w/.test(text.slice(end, end + 2)) : /^__[^\W_]/.test(text.slice(end, end + 3));
      if (isExact || (startsPart && endsPart)) found.push({ start, end, isExact });
    }
    return found;
  }
}
