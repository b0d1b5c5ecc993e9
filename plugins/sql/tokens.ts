/** A tokenizer for every dialect at once. It knows no grammar, so broken or templated SQL costs only itself. */

export interface Token {
  /** A name without its quotes, or the text as written. */
  readonly text: string;
  /** Upper case for a bare word, the character for punctuation, and '' for quoted names, strings and numbers. */
  readonly key: string;
  readonly isName: boolean;
  readonly start: number;
  readonly end: number;
}

const ESCAPED_STRING = String.raw`'[^'\\]*(?:(?:\\[\s\S]|'')[^'\\]*)*'`;
const STANDARD_STRING = String.raw`(?<=\b[Ee])${ESCAPED_STRING}|'[^']*(?:''[^']*)*'`;

function tokenPattern(string: string): RegExp {
  const comment = /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|^#[^\n{]*$/;
  const others = /("[^"\n]*"|`[^`\n]*`|\[[A-Za-z_][\w ]*\])|([\p{L}_][\p{L}\p{N}_]*)|(\$\w*\$|\S)/u;
  return new RegExp(String.raw`${comment.source}|(${string}|\d[\w.]*)|${others.source}`, 'gmu');
}

const STANDARD_TOKEN = tokenPattern(STANDARD_STRING);
const ESCAPING_TOKEN = tokenPattern(ESCAPED_STRING);

/** Signs that strings were ended at the wrong quote: a quote that stands alone, or a word that touches a string's end. */
function misfitsIn(tokens: readonly Token[]): number {
  const touches = ({ text, end }: Token, next: Token | undefined) =>
    text[0] === "'" && next?.isName && next.start === end;
  return tokens.filter((token, at) => token.key === "'" || token.key === '\\' || touches(token, tokens[at + 1])).length;
}

/** A backslash escapes a quote in MySQL, and is plain text in standard SQL. The reading that fits the text wins. */
export function tokenize(sql: string, offset = 0): Token[] {
  const standard = tokensBy(STANDARD_TOKEN, sql, offset);
  if (!sql.includes("\\'")) return standard;
  const escaping = tokensBy(ESCAPING_TOKEN, sql, offset);
  return misfitsIn(escaping) < misfitsIn(standard) ? escaping : standard;
}

function tokensBy(pattern: RegExp, sql: string, offset: number): Token[] {
  const tokens: Token[] = [];
  for (const { 0: text, 1: literal, 2: quoted, 3: word, 4: mark, index } of sql.matchAll(pattern)) {
    if (!(literal ?? quoted ?? word ?? mark)) continue;
    const start = offset + index;
    const key = word?.toUpperCase() ?? mark ?? '';
    const isName = Boolean(quoted ?? word);
    tokens.push({ text: quoted?.slice(1, -1) ?? text, key, isName, start, end: start + text.length });
  }
  return tokens;
}

export function skipping(tokens: readonly Token[], from: number, keys: ReadonlySet<string>): number {
  let at = from;
  while (keys.has(tokens[at]?.key ?? '')) at++;
  return at;
}

export interface Name {
  /** Its last part. */
  readonly token: Token;
  readonly schema: string;
  /** The position after it. */
  readonly next: number;
}

/** The dotted name at a position, unless a template fills in part of it. */
export function nameAt(tokens: readonly Token[], from: number): Name | undefined {
  let at = from;
  while (tokens[at]?.isName && tokens[at + 1]?.key === '.') at += 2;
  const [token, after] = [tokens[at], tokens[at + 1]];
  if (!token?.isName || /[{}%$]/.test(token.text)) return undefined;
  if (after?.start === token.end && /^[{%$#?]/.test(after.key)) return undefined;
  return { token, schema: at > from ? (tokens[at - 2] as Token).text : '', next: at + 1 };
}

/** Splits at the commas outside brackets, up to the bracket that closes the list or the statement's end. */
export function listFrom(tokens: readonly Token[], from: number): Token[][] {
  const items: Token[][] = [[]];
  let depth = 0;
  for (let at = from; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (token.key === '(') depth++;
    if (token.key === ';' || (token.key === ')' && --depth < 0)) break;
    if (token.key === ',' && depth === 0) items.push([]);
    else items.at(-1)?.push(token);
  }
  return items.filter((item) => item.length > 0);
}
