/** Tells a Razor file's code from its markup. Each runs inside the other, so one reader goes back and forth. */
import { endOfNext, indexOutside, type Piece, partOf, trimmed, type Word, wholeOf } from 'spangraph/framework';
import { type Attribute, compileTag, type Tag } from './tags.js';

const DIRECTIVE =
  /(page|model|using(?! *\()|inject|inherits|implements|namespace|attribute|layout|typeparam|rendermode|preservewhitespace|\w*[tT]agHelper\w*)(?![^\s])(.*)/y;
const STATEMENT = /(?:if|for|foreach|while|switch|using|lock)(?=\s*\()|(?:do|try)(?=\s*\{)/y;
const CONTINUATION = /\s*(?:else|catch|finally)(?=\s*(?:[({]|if\b|when\b))/y;
const MEMBERS = /(?:code|functions)\s*\{/y;
const NAME = /(?:await\s+)?[\p{L}_][\p{L}\d_]*/uy;
const STEP = /[?!]?\.[\p{L}_][\p{L}\d_]*|[?!](?=\[)/uy;
const TAG = /<(\/?)([A-Za-z][\w.:-]*)/y;
const ATTRIBUTE = /\s*(@?[\w.:-]+)(\s*=\s*(["']?))?/y;
/** Strings and comments, which may hold any bracket, and runs of characters that decide nothing. */
const PLAIN_CODE = /"""[\s\S]*?"""|@\$?"(?:""|[^"])*"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|\w+/y;
const COMMENT = /\s+|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/y;
const VOID_ELEMENT = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
/** Deeper blocks are read as markup, which bounds the recursion. */
const MAX_DEPTH = 100;

export interface Directive {
  readonly name: string;
  readonly value: Word;
}

export class RazorReader {
  readonly directives: Directive[] = [];
  /** The statements that the markup runs, and what `@code` declares. */
  readonly statements: Piece[] = [];
  readonly members: Piece[] = [];
  private output = this.statements;
  private at = 0;
  private depth = 0;

  constructor(private readonly text: string) {
    this.readMarkup(text.length, false);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private since(start: number, end = this.at): Word {
    return partOf(wholeOf(this.text), start, end);
  }

  /** Reads up to `end`, or with `isOneElement` to the end of the element that starts here. */
  private readMarkup(end: number, isOneElement: boolean): void {
    const open: Tag[] = [];
    const close = (length: number) => {
      for (const tag of open.splice(length)) if (tag.isBlock) this.output.push('}');
    };
    while (this.at < end) {
      const character = this.text[this.at];
      const match = character === '<' ? this.take(TAG) : null;
      if (match) {
        const name = this.since(this.at - (match[2] as string).length);
        const tag = this.readTag(name, match[1] === '/');
        if (tag) open.push(tag);
        const closed = tag && !tag.isEmpty ? -1 : open.findLastIndex((one) => one.name.text === name.text);
        if (closed >= 0) close(closed);
        if (isOneElement && open.length === 0) return;
      } else if (this.text.startsWith('<!--', this.at)) {
        this.at = endOfNext(this.text, '-->', this.at);
        if (isOneElement && open.length === 0) return;
      } else if (character === '@') this.readTransition();
      else this.at++;
    }
    close(0);
  }

  private readTag(name: Word, isClosing: boolean): Tag | undefined {
    const attributes: Attribute[] = [];
    while (this.at < this.text.length && this.text[this.at] !== '>' && this.text[this.at] !== '<') {
      const start = this.at;
      const match = this.take(ATTRIBUTE);
      // `@expression` may stand where an attribute would.
      if (match?.[2] || (match && !match[1]?.startsWith('@'))) attributes.push(this.readAttribute(match, start));
      else {
        this.at = start;
        if (this.text[start] === '@') this.readTransition();
        else this.at++;
      }
    }
    const isEmpty = this.text[this.at - 1] === '/' || VOID_ELEMENT.test(name.text);
    if (this.text[this.at] === '>') this.at++;
    if (isClosing) return undefined;
    if (!isEmpty && /^(script|style)$/.test(name.text)) this.readText(this.text.indexOf(`</${name.text}`, this.at));
    return compileTag({ name, attributes, isEmpty }, this.output);
  }

  /** Text in which `<` starts no tag. */
  private readText(end: number): void {
    while (this.at < end) {
      if (this.text[this.at] === '@') this.readTransition();
      else this.at++;
    }
  }

  private readAttribute([whole, key = '', assignment = '', quote]: RegExpExecArray, start: number): Attribute {
    const nameEnd = start + whole.length - assignment.length;
    const name = this.since(nameEnd - key.length, nameEnd);
    const from = this.at;
    const expressions: Word[] = [];
    const ends = (character = '>') => (quote ? character === quote : /[\s>]/.test(character));
    while (assignment && this.at < this.text.length && !ends(this.text[this.at])) {
      const character = this.text[this.at];
      const expression = character === '@' && this.opensCode() ? this.takeExpression() : undefined;
      if (expression) expressions.push(expression);
      // The value of a directive attribute is code, whose strings need no other quotes.
      else if (character === '(' && key.startsWith('@')) this.skipBrackets();
      else if (character !== '@') this.at++;
    }
    const value = this.since(from);
    if (quote) this.at++;
    return { name, value, expressions };
  }

  /** Steps over an `@`, and says whether code follows it. In `@@` and in an email address none does. */
  private opensCode(): boolean {
    const [before = '', after] = [this.text[this.at - 1], this.text[++this.at]];
    if (after === '*') this.at = endOfNext(this.text, '*@', this.at + 1);
    if (after === '@') this.at++;
    return after !== '@' && after !== '*' && (after === '(' || !/[\p{L}\d]/u.test(before));
  }

  private skipBrackets(): void {
    const closing = this.text[this.at] === '(' ? ')' : ']';
    this.at = Math.min(indexOutside(this.text, closing, this.at + 1) + 1, this.text.length);
  }

  private takeExpression(): Word | undefined {
    const start = this.at;
    if (this.text[start] === '(') this.skipBrackets();
    else if (!this.take(NAME)) return undefined;
    else {
      do while (this.text[this.at] === '(' || this.text[this.at] === '[') this.skipBrackets();
      while (this.take(STEP));
    }
    return this.since(start);
  }

  private readTransition(): void {
    const isFirstOnLine = /(^|\n)[ \t\uFEFF]*$/.test(this.text.slice(Math.max(0, this.at - 80), this.at));
    if (!this.opensCode() || this.depth > MAX_DEPTH) return;
    const start = this.at;
    const directive = isFirstOnLine ? this.take(DIRECTIVE) : null;
    if (directive) {
      const [, name = '', value = ''] = directive;
      this.directives.push({ name, value: trimmed(this.since(this.at - value.length)) });
    } else if (this.take(MEMBERS)) {
      const { output } = this;
      this.output = this.members;
      this.readBlock();
      this.output = output;
    } else if (this.take(/\{/y)) this.readBlock();
    else if (this.take(STATEMENT)) this.readStatement(start);
    else if (!this.take(/section\s+\w+/y)) {
      const expression = this.takeExpression();
      if (expression) this.output.push('_ = ', expression, ';\n');
    }
  }

  private readStatement(first: number): void {
    let start = first;
    do {
      this.at = Math.min(indexOutside(this.text, '{', this.at) + 1, this.text.length);
      this.output.push(this.since(start));
      this.readBlock();
      this.output.push('}\n');
      start = this.at;
    } while (this.take(CONTINUATION));
    if (this.text.startsWith('do', first) && this.take(/\s*while.*;/y)) this.output.push(this.since(start));
  }

  /** Copies code up to the brace that closes it. Where a statement could start, a tag starts markup. */
  private readBlock(): void {
    this.depth++;
    let [start, braces, previous] = [this.at, 0, ';'];
    while (this.at < this.text.length) {
      if (this.take(COMMENT)) continue;
      const character = this.text[this.at] as string;
      const isPlain = this.take(PLAIN_CODE) !== null;
      if (character === '}' && braces-- === 0) break;
      if (!isPlain && this.leavesCode(previous)) {
        this.output.push(this.since(start));
        this.readInCode();
        start = this.at;
        continue;
      }
      if (character === '{') braces++;
      if (!isPlain) this.at++;
      previous = character;
    }
    this.output.push(this.since(start), '\n');
    this.at++;
    this.depth--;
  }

  private leavesCode(previous: string): boolean {
    const ahead = this.text.slice(this.at, this.at + 2);
    return /^@[*:<]/.test(ahead) || (';{}:'.includes(previous) && /^(<[A-Za-z/!]|@[\w(])/.test(ahead));
  }

  private readInCode(): void {
    const { text } = this;
    if (this.take(/@:/y)) this.readText(endOfNext(text, '\n', this.at));
    else if (this.take(/@(?=<)/y)) {
      this.output.push('() => {');
      this.readMarkup(text.length, true);
      this.output.push('}');
    } else if (text[this.at] === '<') this.readMarkup(text.length, true);
    else this.readTransition();
  }
}
