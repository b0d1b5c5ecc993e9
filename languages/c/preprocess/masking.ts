/** Masks the uses of macros that the grammar cannot parse, judging by where they stand. */
import { wordSet } from 'spangraph/plugin';
import type { Canvas } from './canvas.js';
import { splitAt } from './conditions.js';
import { ANNOTATIONS, isKeyword, looksLikeMacro, TAGS } from './keywords.js';
import { Specifiers } from './specifiers.js';
import { END, matchParentheses, type Token } from './tokens.js';

/** A macro that heads a function's body, as `TEST(suite, name) { ... }` does. */
export interface MacroHead {
  readonly macro: Token;
  readonly args: readonly (readonly Token[])[];
}

export interface Masks {
  /** By their start. Each is masked as a function without parameters. */
  readonly heads: Map<number, MacroHead>;
  /** For a token that masked macros lead up to, where they start. */
  readonly leads: Map<number, number>;
  /** Code that the parser never sees, but that may still use symbols. */
  readonly unparsed: Token[][];
  /** The offsets of the `{` of types whose members a macro adds to. */
  readonly openTypes: Set<number>;
}

interface Block {
  readonly kind: 'file' | 'type' | 'body' | 'list';
  readonly start: number;
  /** The positions of the parentheses that are open in it. */
  readonly parentheses: number[];
  readonly isDo?: boolean;
}

const STARTS_DECLARATION = wordSet(`namespace template class typedef using public protected private extern }`);
const LINKAGE = wordSet('static extern const');
const ENDS_PARAMETERS = wordSet(') const noexcept override final');
const LEADS_TO_STATEMENT = wordSet(') : else');
const ACCESS = wordSet('public protected private');
const UNDERSCORE = 95;
const STAND_IN_HEAD = 'T f()';

class Masker {
  readonly masks: Masks = { heads: new Map(), leads: new Map(), unparsed: [], openTypes: new Set() };
  private readonly closers: Int32Array;
  private readonly specifiers: Specifiers;
  private readonly outerBlocks: Block[] = [];
  private block: Block = { kind: 'file', start: 0, parentheses: [] };
  /** The position of the current statement's first token. */
  private statement = 0;
  private isInitializer = false;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly canvas: Canvas,
    private readonly isCpp: boolean,
  ) {
    this.closers = matchParentheses(tokens);
    this.specifiers = new Specifiers(tokens, this.closers, isCpp);
  }

  run(): Masks {
    for (let at = 0; at < this.tokens.length; ) {
      const { kind } = this.at(at);
      if (kind === 'mark') this.readMark(at);
      at = kind === 'word' ? this.readWords(at) : at + 1;
    }
    return this.masks;
  }

  private at(position: number): Token {
    return this.tokens[position] ?? END;
  }

  private isName({ kind, text }: Token): boolean {
    return kind === 'word' && !isKeyword(text, this.isCpp);
  }

  private blank(first: number, last: number): void {
    this.canvas.blank(this.at(first).start, this.at(last).end);
  }

  private startStatement(position: number): void {
    this.statement = position;
    this.isInitializer = false;
  }

  private readMark(at: number): void {
    const { text, start } = this.at(at);
    const { parentheses } = this.block;
    if (text === '(') parentheses.push(at);
    else if (text === '[') this.maskBracketedAttribute(at);
    else if (text === ')') parentheses.pop();
    else if (text === '=') this.isInitializer ||= parentheses.length === 0 && !this.isInOperatorName(at);
    else if (text === '{') {
      this.outerBlocks.push(this.block);
      this.block = { kind: this.kindOfBlock(at), start, parentheses: [], isDo: this.at(at - 1).text === 'do' };
    } else if (text === '}') this.closeBlock(at);
    const endsLabel = text === ':' && ACCESS.has(this.at(at - 1).text);
    const endsStatement = text === ';' && parentheses.length === 0;
    if (endsStatement || endsLabel || text === '{' || text === '}') this.startStatement(at + 1);
  }

  private closeBlock(at: number): void {
    const next = this.at(at + 1);
    // `do { ... } while_each(item);`
    if (this.block.isDo && this.isName(next) && next.text.length >= 'while'.length) {
      this.maskAttribute(at + 1, at + 1);
      this.canvas.write(next.start, 'while');
    }
    this.block = this.outerBlocks.pop() ?? this.block;
  }

  /** The grammar takes `[[attribute]]` in only some of the places where it may stand. */
  private maskBracketedAttribute(at: number): void {
    if (this.at(at + 1).text !== '[' || this.at(at + 2).kind !== 'word') return;
    let last = (this.closers[at + 3] || at + 2) + 1;
    while (this.at(last).text === '::' || this.at(last).kind === 'word') last++;
    if (this.at(last).text === ']' && this.at(last + 1).text === ']') this.maskLead(at, last + 1);
  }

  /** Skips `template <...>`, masking the parameters that a macro makes, as in `template <class T, ENABLE_IF(x)>`. */
  private readTemplateHead(at: number): number {
    const last = this.specifiers.closeAngle(at + 1) || at;
    for (let position = at + 2; position < last; position++) {
      const closer = this.at(position).text === ',' ? (this.closers[position + 2] ?? 0) : 0;
      if (closer === last - 1 && looksLikeMacro(this.at(position + 1).text)) this.blank(position, closer);
    }
    return last + 1;
  }

  /** `(WINAPI *callback)(...)`, `if CONSTEXPR (...)`, `"%" PRIu64`. */
  private isStrayMacro(at: number): boolean {
    const [before, after] = [this.at(at - 1), this.at(at + 1)];
    const { text } = this.at(at);
    if (before.text === '(') {
      const isPointer = after.text === '*' && this.closers[at - 1] === at + 3 && this.at(at + 4).text === '(';
      return isPointer && looksLikeMacro(text);
    }
    if (before.kind === 'string') return this.isCpp && after.text !== '(' && /^(?:PRI|SCN)[a-zX]/.test(text);
    return before.text === 'if' && after.text === '(' && looksLikeMacro(text);
  }

  private isInOperatorName(at: number): boolean {
    return this.at(at - 1).text === 'operator' || this.at(at - 2).text === 'operator';
  }

  private kindOfBlock(at: number): Block['kind'] {
    const before = this.at(at - 1);
    if (before.text === '=' || (this.block.kind === 'list' && before.text !== ')')) return 'list';
    if (before.kind === 'string') return 'file';
    let kind: Block['kind'] = 'body';
    for (let position = this.statement; position < at; position++) {
      const { text } = this.at(position);
      if (text === 'namespace' && this.isCpp) return 'file';
      if (text === 'enum' && before.text !== ')') return 'list';
      if (TAGS.has(text)) kind = 'type';
      else if (text === '(' && !looksLikeMacro(this.at(position - 1).text)) return 'body';
    }
    return before.text === ')' ? 'body' : kind;
  }

  /** Gives the position to go on from. */
  private readWords(at: number): number {
    const { kind, parentheses } = this.block;
    const token = this.at(at);
    const isDeclarative = kind === 'file' || kind === 'type';
    const trailsBlock = isDeclarative && !token.startsLine && this.at(at - 1).text === '}' && this.isName(token);
    if (at === this.statement && kind !== 'list' && !trailsBlock) {
      const next = isDeclarative || token.text === 'static' ? this.maskDeclaringMacro(at) : this.maskStatementMacro(at);
      if (next > at) return next;
    } else if (
      kind === 'body' &&
      token.startsLine &&
      parentheses.length === 0 &&
      LEADS_TO_STATEMENT.has(this.at(at - 1).text) &&
      !this.isCpp
    ) {
      this.maskStatementMacro(at);
    }
    if (isDeclarative && parentheses.length === 0 && !this.isInitializer) {
      const next = this.maskTrailingMacros(at);
      if (next > at) return next;
    }
    if (token.text === 'template' && this.at(at + 1).text === '<') return this.readTemplateHead(at);
    if (token.text === 'const' && this.at(at - 1).text === ')') return at + 1;
    if (this.isStrayMacro(at)) this.blank(at, at);
    const afterType = parentheses.length > 0 ? this.maskTypeArgument(at) : at;
    if (afterType > at) return afterType;
    const follower = this.at(at + 1);
    // Most words stand alone, and so cannot be surplus.
    if (follower.kind !== 'word' && follower.text !== '::' && follower.text !== '<' && follower.text !== '~') {
      const mayLead =
        follower.text === '(' && ((isDeclarative && at === this.statement) || token.text.startsWith('__'));
      if (!mayLead) return at + 1;
    }
    const { next, macros, typeMacro } = this.specifiers.read(at, isDeclarative);
    const hasOwnLine = macros.some(({ first, last }) => this.at(first).startsLine && this.at(last + 1).startsLine);
    if (kind === 'type' && hasOwnLine) this.masks.openTypes.add(this.block.start);
    if (typeMacro) this.unwrapType(typeMacro.first, typeMacro.last);
    for (const { first, last } of macros.toSorted((a, b) => a.first - b.first)) this.maskAttribute(first, last);
    return Math.max(next, at + 1);
  }

  /** `API(int) f();` keeps its argument as the type. */
  private unwrapType(first: number, last: number): void {
    const isType =
      last > first + 2 && this.tokens.slice(first + 2, last).every(({ kind, text }) => kind === 'word' || text === '*');
    this.maskAttribute(first, isType ? first + 1 : last);
    if (isType) this.blank(last, last);
    else this.canvas.write(this.at(first).start, 'int');
  }

  private maskAttribute(first: number, last: number): void {
    this.maskLead(first, last);
    this.masks.unparsed.push([this.at(first)]);
  }

  private maskLead(first: number, last: number): void {
    const { start } = this.at(first);
    this.blank(first, last);
    this.masks.leads.set(this.at(last + 1).start, this.masks.leads.get(start) ?? start);
  }

  /** Among declarations: `TEST(a, b) {`, `DEFINE_LOCK(x);`, `BEGIN_DECLS`. */
  private maskDeclaringMacro(at: number): number {
    let first = at;
    while (LINKAGE.has(this.at(first).text)) first++;
    const macro = this.at(first);
    if (!this.isName(macro) || this.specifiers.classNames.has(macro.text) || macro.text.startsWith('__attribute'))
      return at;
    const closer = this.closers[first + 1] ?? 0;
    if (closer && this.wrapsDeclaration(first + 1, closer)) {
      this.maskAttribute(first, first + 1);
      this.blank(closer, closer);
      return first + 2;
    }
    const last =
      closer && this.at(closer + 1).text === '=' && (first > at || looksLikeMacro(macro.text))
        ? this.endOfStatement(closer)
        : closer || first;
    const next = this.at(last + 1);
    const isMacro = looksLikeMacro(macro.text);
    if (closer && next.text === '{' && (isMacro || macro.text === 'Test')) return this.maskHead(at, first, closer);
    const isCall = closer > 0 && (isMacro || this.block.kind === 'file');
    const endsLine = next.startsLine && (next.kind === 'word' || next === END);
    const isWhole = isCall
      ? next.text === ';' || (endsLine && !this.startsUntypedFunction(last + 1)) || STARTS_DECLARATION.has(next.text)
      : isMacro && first === at && (STARTS_DECLARATION.has(next.text) || (endsLine && this.standsApart(first)));
    if (!isWhole) return at;
    const end = next.text === ';' ? last + 1 : last;
    this.blank(at, end);
    this.masks.unparsed.push(this.tokens.slice(first, last + 1));
    if (this.block.kind === 'type') this.masks.openTypes.add(this.block.start);
    this.startStatement(end + 1);
    return end + 1;
  }

  /** As in `UNUSED(static void f(int a)) { ... }`. */
  private wrapsDeclaration(open: number, closer: number): boolean {
    let at = open + 1;
    while (this.at(at).kind === 'word' || this.at(at).text === '*') at++;
    return at > open + 2 && this.closers[at] === closer - 1 && this.isName(this.at(at - 1));
  }

  private endOfStatement(from: number): number {
    let at = from;
    while (at + 1 < this.tokens.length && this.at(at + 1).text !== ';') at++;
    return at;
  }

  /** Whether `name(...)` stands here, and so needs the macro on the line above for its type. */
  private startsUntypedFunction(at: number): boolean {
    const closer = this.closers[at + 1];
    const name = this.at(at);
    return !!closer && this.isName(name) && /[a-z]/.test(name.text) && this.at(closer + 1).text === '{';
  }

  /** Whether a word on a line of its own is no return type, as a whole declaration or another macro follows it. */
  private standsApart(at: number): boolean {
    const next = this.at(at + 1);
    if (next === END || /BEGIN|_START$|(?:^|_)END(?:_|$)|^Q_/.test(this.at(at).text)) return true;
    const third = this.at(at + 2);
    return looksLikeMacro(next.text) && third.startsLine && this.at(at + 3).text !== '(';
  }

  private maskHead(at: number, first: number, closer: number): number {
    const { start } = this.at(at);
    const macro = this.at(first);
    if (this.at(closer).end - start < STAND_IN_HEAD.length) return at;
    this.blank(at, closer);
    this.canvas.write(start, STAND_IN_HEAD);
    this.masks.heads.set(start, { macro, args: splitAt(this.tokens.slice(first + 2, closer), ',') });
    return closer + 1;
  }

  /** Among statements: `for_each(item, list) {` becomes a call and a block. */
  private maskStatementMacro(at: number): number {
    // `TRY { ... }`
    if (this.at(at + 1).text === '{' && this.isName(this.at(at)) && /TRY$/.test(this.at(at).text))
      this.maskAttribute(at, at);
    const closer = this.closers[at + 1];
    if (!closer || !this.isName(this.at(at)) || this.at(at).text.startsWith('__attribute')) return at;
    const next = this.at(closer + 1);
    const isStatement = next.text === '{' || next.text === '}' || (next.kind === 'word' && next.startsLine);
    const isBraced = next.text === '}' && !this.at(at).startsLine;
    if (isStatement && !isBraced && this.endsLikeStatement(at, next)) {
      this.canvas.insert(this.at(closer).end, next.start, ';');
    }
    return at;
  }

  /** Before `}` a call may be the last item of a braced initializer, unless statements came before it. */
  private endsLikeStatement(at: number, next: Token): boolean {
    return next.text !== '}' || this.at(at - 1).text === ';' || this.at(at - 2).text === ')';
  }

  /** After a declarator: `void f() NOEXCEPT`, `int g() REQUIRES(lock)`, `} __packed`. */
  private maskTrailingMacros(at: number): number {
    const before = this.at(at - 1).text;
    const followsType = (before === '}' || before === ']') && /^__|PACKED|ALIGN|GUARDED/.test(this.at(at).text);
    if (followsType ? this.at(at).startsLine : at === this.statement || !ENDS_PARAMETERS.has(before)) return at;
    let next = at;
    while (this.isName(this.at(next)) && looksLikeMacro(this.at(next).text))
      next = (this.closers[next + 1] || next) + 1;
    const { text } = this.at(next);
    const isLast = /^(?:[;{=:]|->|override|const|final)$/.test(text);
    const hasParameters = before === ')' || followsType || this.at(at - 2).text === ')';
    // In `LIST_HEAD(a) NAME;` and `} __name_t;` the word is the declarator itself.
    if (next === at || !isLast || !hasParameters || /_t$/.test(this.at(at).text)) return at;
    this.blank(at, next - 1);
    return next;
  }

  private isInCall(): boolean {
    const { kind, parentheses } = this.block;
    const open = parentheses.at(-1);
    return open !== undefined && (kind === 'body' || kind === 'list') && this.isName(this.at(open - 1));
  }

  /** A type as a macro's argument keeps only its last word: `container_of(p, struct s, m)`, `va_arg(list, char *)`. */
  private maskTypeArgument(at: number): number {
    const before = this.at(at - 1).text;
    if ((before !== '(' && before !== ',') || (this.isCpp && !TAGS.has(this.at(at).text))) return at;
    let last = at;
    while (this.specifiers.isWord(this.at(last + 1))) last++;
    let end = last + 1;
    while (this.at(end).text === '*') end++;
    const after = this.at(end).text;
    if (end === at + 1 || (after !== ',' && after !== ')') || !this.isInCall()) return at;
    // The grammar's own `offsetof` wants the whole type.
    if (this.at(at - 2).text === 'offsetof' || !this.specifiers.isWord(this.at(at))) return at;
    if (last > at) this.blank(at, last - 1);
    if (end > last + 1) this.blank(last + 1, end - 1);
    return end;
  }
}

export function maskMacros(tokens: readonly Token[], canvas: Canvas, isCpp: boolean): Masks {
  const isAnnotation = ({ text }: Token) => text.charCodeAt(0) === UNDERSCORE && ANNOTATIONS.has(text);
  for (const token of tokens) if (isAnnotation(token)) canvas.blank(token.start, token.end);
  return new Masker(
    tokens.filter((token) => !isAnnotation(token)),
    canvas,
    isCpp,
  ).run();
}
