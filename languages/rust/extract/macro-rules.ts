/**
 * Expands `macro_rules!` by text, to find the items that an invocation defines. Fragments are matched by their
 * delimiters rather than parsed, and there is no hygiene.
 */
import type { Range, SyntaxNode } from 'spangraph/language';
import { tokensOf } from './tokens.js';

export interface MacroRule {
  readonly pattern: SyntaxNode;
  readonly template: SyntaxNode;
}

/** A stretch of an expansion that was copied from the invocation, where it starts at `origin`. */
export interface Copied extends Range {
  readonly origin: number;
}

export interface Expansion {
  text: string;
  readonly copies: Copied[];
}

interface Fragment extends Range {
  readonly kind: string;
}

/** A fragment, or one set of captures for each round of a repetition. */
type Captures = Map<string, Fragment | Captures[]>;

const ONE_TOKEN = new Set(['ident', 'tt', 'block', 'literal']);
const TYPE_LIKE = new Set(['ty', 'path']);
const OPENS_TYPE_ARGUMENTS = /^<+$/;
const CLOSES_TYPE_ARGUMENTS = /^>+$/;
const FRAGMENT_ENDS = new Set([',', ';', '=>']);

function isGroup(token: SyntaxNode | undefined, bracket?: string): boolean {
  return token?.type === 'token_tree' && (!bracket || token.tree.text[token.start] === bracket);
}

/** What stands between `$(` and `)`, and the separator after it, which the grammar hides. */
function repetitionOf(node: SyntaxNode): { inner: SyntaxNode[]; separator: string; end: number } {
  const children = node.allChildren;
  const close = children.findLastIndex(({ type }) => type === ')');
  const { start, end } = children[close] ?? node;
  const separator = node.tree.text.slice(end, node.end - 1).trim();
  return { inner: children.slice(2, close).filter((token) => !token.isComment), separator, end: start };
}

/** Where a fragment that starts at `from` ends, or -1 if there is none. */
function fragmentEnd(kind: string, tokens: readonly SyntaxNode[], from: number, follower: string): number {
  const first = tokens[from];
  if (kind === 'vis') return first?.text !== 'pub' ? from : from + (isGroup(tokens[from + 1], '(') ? 2 : 1);
  if (!first) return -1;
  if (kind === 'lifetime') return first.text === "'" ? from + 2 : -1;
  if (kind === 'ident') return /^[\p{L}_]/u.test(first.text) && !first.type.endsWith('literal') ? from + 1 : -1;
  if (ONE_TOKEN.has(kind)) return from + 1;
  let nesting = 0;
  let isInParameters = false;
  let at = from;
  for (; at < tokens.length; at++) {
    const token = tokens[at] as SyntaxNode;
    const text = isGroup(token) ? (token.tree.text[token.start] as string) : token.text;
    if (kind === 'item') {
      if (text === ';' || (text === '{' && tokens[at + 1]?.text !== ';')) return at + 1;
    } else if (nesting === 0 && !isInParameters && (FRAGMENT_ENDS.has(text) || (at > from && text === follower))) {
      break;
    } else if (text === '|' && (isInParameters || at === from || tokens[at - 1]?.text === 'move')) {
      isInParameters = !isInParameters;
    } else if (OPENS_TYPE_ARGUMENTS.test(text) && (TYPE_LIKE.has(kind) || nesting || tokens[at - 1]?.text === '::')) {
      nesting += text.length;
    } else if (CLOSES_TYPE_ARGUMENTS.test(text) && nesting > 0) {
      nesting -= text.length;
    }
  }
  return at > from ? at : -1;
}

function matchRepetition(node: SyntaxNode, tokens: readonly SyntaxNode[], from: number, captures: Captures): number {
  const { inner, separator } = repetitionOf(node);
  const rounds: Captures[] = [];
  let at = from;
  while (at < tokens.length) {
    const isSeparated = rounds.length > 0 && separator !== '';
    if (isSeparated && tokens[at]?.text !== separator) break;
    const round: Captures = new Map();
    const end = matchSequence(inner, tokens, isSeparated ? at + 1 : at, round);
    if (end <= at) break;
    rounds.push(round);
    at = end;
  }
  for (const variable of node.descendants('metavariable')) captures.set(variable.text, rounds);
  return at;
}

/** Where `pattern` stops matching `tokens`, or -1 if it fails. */
function matchSequence(pattern: readonly SyntaxNode[], tokens: readonly SyntaxNode[], from: number, into: Captures) {
  let at = from;
  for (const [position, part] of pattern.entries()) {
    const token = tokens[at];
    if (part.type === 'token_repetition_pattern') {
      at = matchRepetition(part, tokens, at, into);
    } else if (part.type === 'token_binding_pattern') {
      const kind = part.field('type')?.text ?? '';
      const next = pattern[position + 1];
      const end = fragmentEnd(
        kind,
        tokens,
        at,
        (next?.type === 'token_tree_pattern' ? next.text[0] : next?.text) ?? '',
      );
      const start = token?.start ?? 0;
      into.set(part.field('name')?.text ?? '', { kind, start, end: (end > at && tokens[end - 1]?.end) || start });
      at = end;
    } else if (part.type === 'token_tree_pattern') {
      at = token && isGroup(token, part.text[0]) && matchesWhole(part, token, into) ? at + 1 : -1;
    } else {
      at = token?.text === part.text ? at + 1 : -1;
    }
    if (at < 0) break;
  }
  return at;
}

function matchesWhole(pattern: SyntaxNode, group: SyntaxNode, captures: Captures): boolean {
  const tokens = tokensOf(group);
  return matchSequence(tokensOf(pattern), tokens, 0, captures) === tokens.length;
}

class Transcriber {
  readonly expansion: Expansion = { text: '', copies: [] };

  constructor(
    private readonly argumentText: string,
    private readonly limit: number,
  ) {}

  /** Writes the template's text from `start` to `end`, with the variables among `tokens` replaced. */
  write(template: string, tokens: readonly SyntaxNode[], start: number, end: number, captures: Captures): void {
    let at = start;
    for (const token of tokens) {
      if (!token.isNamed || this.expansion.text.length > this.limit) continue;
      this.expansion.text += template.slice(at, token.start);
      at = token.end;
      if (token.type === 'metavariable') this.writeVariable(token.text, captures);
      else if (token.type === 'token_repetition') this.writeRepetition(token, captures);
      else if (token.type === 'token_tree') this.write(template, token.children, token.start, token.end, captures);
      else at = token.start;
    }
    this.expansion.text += template.slice(at, end);
  }

  private writeVariable(name: string, captures: Captures): void {
    const { expansion } = this;
    const fragment = captures.get(name);
    if (!fragment || Array.isArray(fragment)) {
      expansion.text += name === '$crate' ? 'crate' : name;
      return;
    }
    const text = this.argumentText.slice(fragment.start, fragment.end);
    const isWrapped = fragment.kind === 'expr' && !/^[\w:]+$|^b?"/.test(text);
    const start = expansion.text.length + Number(isWrapped);
    expansion.copies.push({ start, end: start + text.length, origin: fragment.start });
    expansion.text += isWrapped ? `(${text})` : text;
  }

  private writeRepetition(node: SyntaxNode, captures: Captures): void {
    const { inner, separator, end } = repetitionOf(node);
    const repeated = node
      .descendants('metavariable')
      .map(({ text }) => captures.get(text))
      .filter((capture) => Array.isArray(capture));
    for (let round = 0; round < (repeated[0]?.length ?? 0) && this.expansion.text.length <= this.limit; round++) {
      const own = new Map([...captures, ...repeated.flatMap((rounds) => [...(rounds[round] ?? [])])]);
      if (round > 0) this.expansion.text += separator || (inner.length > 1 ? ' ' : this.gapBefore(own, inner[0]));
      this.write(node.tree.text, inner, inner[0]?.start ?? end, end, own);
    }
  }

  /** Tokens that touched in the invocation must touch again, as in `'a`. */
  private gapBefore(captures: Captures, variable: SyntaxNode | undefined): string {
    const fragment = captures.get(variable?.text ?? '');
    const last = this.expansion.copies.at(-1);
    if (!last || !fragment || Array.isArray(fragment)) return ' ';
    const gap = this.argumentText.slice(last.origin + last.end - last.start, fragment.start);
    return /^\s*$/.test(gap) ? gap : ' ';
  }
}

/** The text that the first matching rule gives, unless that is longer than `limit`. */
export function expand(rules: readonly MacroRule[], given: SyntaxNode, limit: number): Expansion | undefined {
  for (const { pattern, template } of rules) {
    const captures: Captures = new Map();
    if (!matchesWhole(pattern, given, captures)) continue;
    const transcriber = new Transcriber(given.tree.text, limit);
    transcriber.write(template.tree.text, template.children, template.start + 1, template.end - 1, captures);
    return transcriber.expansion.text.length > limit ? undefined : transcriber.expansion;
  }
  return undefined;
}

/** Where a range of an expansion stands in the invocation, if both its ends were copied from there. */
export function originOf({ copies }: Expansion, { start, end }: Range): Range | undefined {
  const copyAt = (offset: number) => {
    let low = 0;
    for (let high = copies.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if ((copies[middle] as Copied).start <= offset) low = middle;
      else high = middle;
    }
    const copy = copies[low];
    return copy && copy.start <= offset && offset < copy.end ? copy : undefined;
  };
  const first = copyAt(start);
  const last = copyAt(end - 1);
  if (!first || !last || last.origin < first.origin) return undefined;
  return { start: first.origin + start - first.start, end: last.origin + end - last.start };
}
