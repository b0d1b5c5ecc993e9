/** Reads the types in a doc comment, in the syntax that PHPStan and Psalm share. */
import { type Expr, type SyntaxNode, x } from 'spangraph/language';
import type { Context } from './context.js';
import { arrayOf } from './names.js';
import { keywordType } from './types.js';

const TAG = /@(?:phpstan-|psalm-)?([\w-]+)[ \t]*(.*?)(?=[ \t]@\w|$)/gm;
const TOKEN = /\s*(\[\]|\.\.\.|[\w\\$-]+|'[^']*'|\S)/y;
const ARRAYS = /^(non-empty-)?(array|list|iterable)$/;
const CLOSERS: Readonly<Record<string, string>> = { '<': '>', '{': '}', '(': ')' };
const MAX_TYPE_TEXT = 500;

/** Parses a type from the start of a text, and leaves the rest. */
class TypeReader {
  private at = 0;

  constructor(
    private readonly context: Context,
    private readonly text: string,
  ) {}

  get rest(): string {
    return this.text.slice(this.at).trim();
  }

  type(): Expr {
    const options = [this.postfix()];
    let isIntersection = false;
    for (let mark = this.peek(); mark === '|' || (mark === '&' && !/^&\s*[$.]/.test(this.rest)); mark = this.peek()) {
      isIntersection ||= this.take() === '&';
      options.push(this.postfix());
    }
    return isIntersection ? x.intersection(options) : x.union(options);
  }

  private peek(): string {
    TOKEN.lastIndex = this.at;
    return TOKEN.exec(this.text)?.[1] ?? '';
  }

  private take(): string {
    const token = this.peek();
    this.at = token ? TOKEN.lastIndex : this.text.length;
    return token;
  }

  private postfix(): Expr {
    let type = this.atom();
    for (; this.text.startsWith('[]', this.at); this.take()) type = arrayOf(type);
    return type;
  }

  /** The types between brackets, each with its key if it has one. */
  private list(): Expr[] {
    const closer = CLOSERS[this.take()];
    const items: Expr[] = [];
    while (this.peek() && this.peek() !== closer) {
      const key = /^\s*'?(\w+)'?\??:(?!:)/.exec(this.text.slice(this.at));
      this.at += key?.[0].length ?? 0;
      items.push(key?.[1] ? x.named(key[1], this.type()) : this.type());
      while (this.peek() && this.peek() !== closer && this.take() !== ',');
    }
    this.take();
    return items;
  }

  private atom(): Expr {
    const { context } = this;
    if (this.peek() === '(') return this.list()[0] ?? x.unknown;
    const name = this.take();
    if (name === '?') return this.atom();
    const opener = this.text[this.at] ?? '';
    const args = opener in CLOSERS ? this.list() : [];
    if (opener === '(') {
      const returns = this.peek() === ':' && this.take() ? this.postfix() : x.unknown;
      return x.signature(
        args.map((type) => x.parameter('', type)),
        returns,
      );
    }
    if (opener === '{') return args[0]?.op === 'named' ? x.shape(args) : x.tuple(args, arrayOf(x.union(args)));
    if (ARRAYS.test(name)) return arrayOf(args.at(-1) ?? x.unknown);
    if (name === 'class-string') return x.typeOf(args[0] ?? x.unknown);
    const known = context.templates.get(name) ?? keywordType(context, name);
    if (known) return known;
    return /^[A-Za-z_\\][\w\\]*$/.test(name) ? x.instance(x.apply(context.className(name), args)) : x.unknown;
  }
}

export interface TypedTag {
  readonly type: Expr;
  /** What follows the type. */
  readonly rest: string;
  /** The `$name` that it describes, or ''. */
  readonly variable: string;
}

export class DocComment {
  private readonly tags: (readonly [name: string, text: string])[];

  /** Reads the doc comment directly before `node`. */
  constructor(
    private readonly context: Context,
    node: SyntaxNode,
  ) {
    const { previous } = node;
    const text = previous?.isComment ? previous.text : '';
    const matches = text.startsWith('/**') ? [...text.matchAll(TAG)] : [];
    this.tags = matches.map(([, name = '', rest = '']) => [name, rest.slice(0, MAX_TYPE_TEXT)]);
  }

  texts(...names: string[]): string[] {
    return this.tags.filter(([name]) => names.includes(name)).map(([, text]) => text);
  }

  /** The tags of these names. The last comes first, as a tool's own tag follows the plain one that it refines. */
  typed(...names: string[]): TypedTag[] {
    return this.texts(...names)
      .filter((text) => !/^\$(?!this\b)/.test(text))
      .map((text) => readType(this.context, text))
      .reverse();
  }

  /** Binds the `@template` parameters, and gives them. */
  declareTemplates(ownerName: string): Expr[] {
    return this.texts('template', 'template-covariant', 'template-contravariant').flatMap((text) => {
      const [, name, bound] = /^(\w+)(?:\s+(?:of|as)\s+(.*))?/.exec(text) ?? [];
      if (!name) return [];
      const variable = x.typeVariable(`${ownerName}.${name}`, bound ? readType(this.context, bound).type : x.unknown);
      this.context.templates.bind(name, variable);
      return [variable];
    });
  }
}

export function readType(context: Context, text: string): TypedTag {
  const reader = new TypeReader(context, text);
  const type = reader.type();
  const { rest } = reader;
  return { type, rest, variable: /^[&.\s]*(\$\w+)/.exec(rest)?.[1] ?? '' };
}
