/** Reads the statements and expressions of a template. The two engines differ little in what is read here. */
import {
  declareTemplate,
  type Expr,
  endOfNext,
  type FileBuilder,
  groupsOf,
  names,
  type PathReader,
  partOf,
  readPaths,
  renders,
  type SymbolDraft,
  SymbolFlag,
  templateMember,
  templateVariable,
  trimmed,
  type Word,
  wholeOf,
  wordsMatching,
  x,
} from 'spangraph/framework';
import { FILTERS, macroScope, TAGS, templateNameOf } from './vocabulary.js';

const CLOSINGS: Readonly<Record<string, string>> = { '{{': '}}', '{%': '%}', '{#': '#}' };
const OPENS_BLOCK = /^(for|with|macro|blocktrans(late)?)$/;
const HOLDS_TEXT = /^(comment|verbatim|raw)$/;
const NAMES_NOTHING = /^(block|load|end\w*|else|empty)$/;
const ASSIGNMENT = /\b(\w+)\s*=(?!=)\s*((?:"[^"]*"|'[^']*'|\([^()]*\)|[^\s,"'])+)/dg;
const CALLS = { relation: 'calls' };
/** Django gives every template `user` and `request`. */
const CURRENT_USER = x.inferred(x.instance(x.call(x.member(x.module('django.contrib.auth'), 'get_user_model'))));

interface Block {
  readonly tag: string;
  readonly locals: Map<string, Expr>;
  readonly macro?: SymbolDraft;
}

class TemplateReader implements PathReader {
  private readonly name: string;
  private readonly blocks: Block[] = [{ tag: '', locals: new Map() }];
  /** The macros that `from` imports, by the scope that holds them. */
  private readonly imported = new Map<string, Expr>();

  constructor(private readonly file: FileBuilder) {
    this.name = templateNameOf(file.path);
    declareTemplate(file, this.name);
  }

  root(name: Word, before: string): Expr {
    const { file } = this;
    const local = this.blocks.findLast(({ locals }) => locals.has(name.text))?.locals.get(name.text);
    if (before === '|') names(file, x.scope(FILTERS), name, CALLS);
    else if (local) return local;
    else if (name.text === 'user') return x.firstKnown([templateVariable(this.name, name.text), CURRENT_USER]);
    else if (file.text[name.end] !== '(') return templateVariable(this.name, name.text);
    else {
      const macros = this.imported.get(name.text) ?? x.scope(macroScope(this.name));
      names(file, x.union([macros, x.scope(TAGS)]), name, CALLS);
    }
    return x.unknown;
  }

  step(owner: Expr, name: Word, isCalled: boolean): Expr {
    if (owner.name === 'request' && name.text === 'user') return CURRENT_USER;
    return templateMember(this.file, owner, name, isCalled);
  }

  read(): void {
    const { text } = this.file;
    const opening = /(\{[{%#])[-+]?/g;
    for (let match = opening.exec(text); match; match = opening.exec(text)) {
      const [, sign = ''] = match;
      const start = opening.lastIndex;
      opening.lastIndex = endOfNext(text, CLOSINGS[sign] as string, start);
      const code = trimmed(partOf(wholeOf(text), start, opening.lastIndex - 2));
      const [tag, rest] = sign === '{%' ? groupsOf(code, /^(\w+)\s*(.*)$/ds) : [];
      if (sign === '{{') readPaths(code, this);
      else if (tag && HOLDS_TEXT.test(tag.text)) opening.lastIndex = endOfNext(text, `end${tag.text}`, code.end);
      else if (tag && rest) this.readStatement(tag, rest);
    }
  }

  private readStatement(tag: Word, rest: Word): void {
    const { file, blocks } = this;
    if (tag.text === `end${blocks.at(-1)?.tag}` && blocks.length > 1) {
      const macro = blocks.pop()?.macro;
      if (macro) macro.end = rest.end;
    }
    if (NAMES_NOTHING.test(tag.text)) return;
    if (tag.text === 'macro') {
      this.declareMacro(tag, rest);
      return;
    }
    names(file, x.scope(TAGS), tag, CALLS);
    const bound = tag.text === 'for' ? this.loopVariables(rest) : this.readAssignments(rest);
    if (/^(extends|include|import|from)$/.test(tag.text)) this.readUseOfTemplate(tag.text, rest, bound);
    else if (OPENS_BLOCK.test(tag.text)) blocks.push({ tag: tag.text, locals: bound });
    else if (tag.text === 'set') for (const [name, value] of bound) blocks.at(-1)?.locals.set(name, value);
    else blocks.at(-1)?.locals.set(/\sas\s+(\w+)$/.exec(rest.text)?.[1] ?? '', x.unknown);
  }

  private loopVariables(rest: Word): Map<string, Expr> {
    const [targets, source] = groupsOf(rest, /^([\w\s,()]+?)\sin\s(.*)$/ds);
    const item = x.element(source ? readPaths(source, this) : x.unknown);
    const variables = targets?.text.match(/\w+/g) ?? [];
    return new Map(variables.map((name, position) => [name, variables.length > 1 ? x.part(item, position) : item]));
  }

  /** Reads all of a statement, and gives what `name=value` and `value as name` bind in it. */
  private readAssignments(rest: Word): Map<string, Expr> {
    const bound = new Map<string, Expr>();
    let from = 0;
    for (const { 1: name = '', indices = [], index } of rest.text.matchAll(ASSIGNMENT)) {
      const [start, end] = indices[2] as [number, number];
      readPaths(partOf(rest, from, index), this);
      const value = partOf(rest, start, end);
      const read = readPaths(value, this);
      // A filter may give anything.
      bound.set(name, value.text.includes('|') ? x.unknown : read);
      from = end;
    }
    const value = readPaths(partOf(rest, from), this);
    const alias = /^[\w.]+\s+as\s+(\w+)$/.exec(rest.text)?.[1];
    return alias ? bound.set(alias, value) : bound;
  }

  private readUseOfTemplate(tag: string, rest: Word, bound: Map<string, Expr>): void {
    const [other, tail] = groupsOf(rest, /^["']([^"']+)["'](.*)$/ds);
    if (!other || !tail) return;
    const macros = x.scope(macroScope(other.text));
    if (tag === 'import') this.blocks.at(-1)?.locals.set(/\bas\s+(\w+)/.exec(tail.text)?.[1] ?? '', macros);
    else if (tag === 'from') for (const { text } of wordsMatching(tail, /\w+/g)) this.imported.set(text, macros);
    else {
      const isAlone = /\bonly\s*$/.test(tail.text);
      const locals = [...(isAlone ? [] : this.blocks.flatMap((block) => [...block.locals])), ...bound];
      const variables = [x.shape(locals.map(([name, value]) => x.named(name, value)))];
      renders(this.file, { names: [other.text], at: other, variables, shares: isAlone ? undefined : this.name });
    }
  }

  private declareMacro(tag: Word, rest: Word): void {
    const [name, ...parameters] = wordsMatching(rest, /(?:^|[(,])\s*(\w+)/g);
    if (!name) return;
    const node = { start: tag.start, end: rest.end };
    const macro = this.file.symbol({
      name: name.text,
      kind: 'function',
      node,
      nameNode: name,
      flags: SymbolFlag.Exported,
    });
    const type = x.signature([], x.unknown);
    this.file.declare({ scope: macroScope(this.name), name: name.text, form: 'function', type, symbol: macro });
    this.blocks.push({ tag: tag.text, locals: new Map(parameters.map(({ text }) => [text, x.unknown])), macro });
  }
}

export function extractTemplate(file: FileBuilder): void {
  file.language = 'python';
  new TemplateReader(file).read();
}
