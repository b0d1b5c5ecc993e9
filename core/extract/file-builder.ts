/** One file as an extractor sees it: its text, a way to parse it, and the places to record what it finds. */
import type { DeclarationForm } from '../facts/declaration.js';
import { type Expr, Space, showsValue, x } from '../facts/expr.js';
import { type Holding, SymbolFlag } from '../facts/facts.js';
import { PRELUDE_FOLDER } from '../link/catalog.js';
import type { Tracing } from '../link/tracing.js';
import type { LanguageImplementation, WrapperArgument } from '../plugin/language.js';
import type { Grammar } from '../syntax/grammar.js';
import { LineIndex } from '../syntax/lines.js';
import { parserFor } from '../syntax/parser.js';
import { MAX_SYNTAX_DEPTH, SyntaxNode } from '../syntax/tree.js';
import { commentsAbove, commentText } from './comments.js';
import { CompiledCode, type Piece } from './compiled.js';
import type {
  DeclarationDraft,
  DeclarationOptions,
  Decoration,
  FindingDraft,
  Range,
  ReferenceDraft,
  SymbolDraft,
  SymbolOptions,
} from './drafts.js';
import type { TemplateOptions, TemplateScope } from './template.js';

const MAX_SIGNATURE = 300;
const MAX_DECORATOR = 80;
const NONE: readonly Expr[] = [];

const DEFAULT_SPACE: Record<DeclarationForm, number> = {
  function: Space.Value,
  variable: Space.Value,
  type: Space.Value | Space.Type,
  namespace: Space.Value | Space.Type,
  typeAlias: Space.Type,
  alias: Space.Any,
};

/** Thrown by an extractor to leave a file out. The reason is shown to users. */
export class SkipFile extends Error {}

export class FileBuilder {
  readonly symbols: SymbolDraft[] = [];
  readonly declarations: DeclarationDraft[] = [];
  readonly references: ReferenceDraft[] = [];
  readonly decorations: Decoration[] = [];
  readonly findings: FindingDraft[] = [];
  readonly holdings: Holding[] = [];
  /** The specifiers given to `imports`. */
  readonly specifiers = new Set<string>();
  readonly diagnostics: string[] = [];
  /** The tree from the last `parse`. */
  root: SyntaxNode | undefined;
  /** Whether the file holds only tests and their helpers. It starts as `Language.isTestPath` says. */
  isTest = false;
  /** The file's own doc or summary. */
  doc = '';
  /** A `SymbolFlag` mask for the file's own node. */
  flags = 0;
  /** The `tracing` of the file's language. Core sets it before frameworks run. */
  tracing: Tracing | undefined;
  /** Set while `text` is the code that a template was compiled to. */
  compiled: CompiledCode | undefined;
  /** Resolves a name that compiled code uses but does not bind. `outer` is what it would mean in any other file. */
  freeName: ((name: string, outer: Expr) => Expr) | undefined;
  private lineIndex: LineIndex | undefined;
  private localScopes = 0;

  constructor(
    readonly path: string,
    readonly bytes: Uint8Array,
    /** Decoded, with `\n` line ends. */
    public text: string,
    /** The language whose policy links this file. */
    public language: string,
    private readonly loadLanguage: (name: string) => Promise<LanguageImplementation>,
    /** The `wrappers` of all frameworks. */
    readonly wrappers: ReadonlyMap<string, WrapperArgument>,
  ) {}

  get isPrelude(): boolean {
    return this.path.startsWith(PRELUDE_FOLDER);
  }

  get lines(): LineIndex {
    this.lineIndex ??= new LineIndex(this.text);
    return this.lineIndex;
  }

  /** Parses the file. `text` may be a patched copy, as with macros blanked, if every offset stays in place. */
  async parse(grammar: Grammar, text = this.text): Promise<SyntaxNode> {
    const { tree, isCut, hasErrors } = (await parserFor(grammar))(text);
    if (text === this.text) this.lineIndex = tree.lines;
    if (hasErrors) this.diagnose('has syntax errors; what stands around them is indexed');
    if (isCut) this.diagnose(`nests deeper than ${MAX_SYNTAX_DEPTH} levels; deeper code is not indexed`);
    this.root = tree.node(0);
    return this.root;
  }

  /** A function that parses snippets, such as a macro's arguments. Their offsets count from the snippet's start. */
  async snippetParser(grammar: Grammar): Promise<(text: string) => SyntaxNode> {
    const parse = await parserFor(grammar);
    return (text) => parse(text).tree.node(0);
  }

  /** The same for a part of the file, or a patched copy of one. Its nodes have the file's own offsets and text. */
  async rangeParser(grammar: Grammar): Promise<(text: string, start: number) => SyntaxNode> {
    const parse = await parserFor(grammar);
    return (text, start) => parse(text).tree.moveInto(this.text, this.lines, start).node(0);
  }

  /** Opens a template, whose code is lowered by the file's language and sees what the file's own code declares. */
  async template(options: TemplateOptions = {}): Promise<TemplateScope> {
    const { template } = await this.loadLanguage(this.language);
    if (!template) throw new Error(`the language ${this.language} cannot lower templates`);
    return template(this, options);
  }

  /** Replaces the text, as with the words of a PDF. Call it before recording anything. */
  setText(text: string): void {
    this.text = text;
    this.lineIndex = undefined;
  }

  /** Hands the file to another language, as `text` whose lines are the file's own: a script block, or a notebook. */
  async extractAs(language: string, text = this.text): Promise<void> {
    this.setText(text);
    this.language = language;
    await (await this.loadLanguage(language)).extract(this);
  }

  /** Hands a template to another language as compiled code. Frameworks read that too, and then core maps it back. */
  async extractCompiled(language: string, pieces: readonly Piece[]): Promise<void> {
    this.compiled = new CompiledCode(this.text, pieces);
    await this.extractAs(language, this.compiled.text);
  }

  symbol(options: SymbolOptions): SymbolDraft {
    const { name, kind, node, nameNode, body } = options;
    const comments = node instanceof SyntaxNode ? commentsAbove(node) : [];
    const head = options.signature ?? this.text.slice(node.start, Math.min(body?.start ?? node.end, node.start + 1000));
    const symbol = {
      name,
      kind,
      start: comments[0]?.start ?? node.start,
      end: node.end,
      nameStart: nameNode?.start ?? node.start,
      signature: oneLine(head).slice(0, MAX_SIGNATURE),
      decorators: '',
      doc: options.doc ?? comments.map((comment) => commentText(comment.text)).join('\n'),
      owner: options.owner ?? '',
      overload: options.overload ?? '',
      flags: options.flags ?? 0,
      isTransparent: options.isTransparent,
    };
    this.symbols.push(symbol);
    return symbol;
  }

  /** Publishes a name in a scope. A type's or a namespace's members go in the scope `scope.name` by default. */
  declare(options: DeclarationOptions): DeclarationDraft {
    const { scope, name, form } = options;
    const declaration = {
      scope,
      name,
      form,
      space: options.space ?? DEFAULT_SPACE[form],
      traits: options.traits ?? 0,
      members: options.members ?? (form === 'type' || form === 'namespace' ? `${scope}.${name}` : ''),
      type: options.type ?? x.unknown,
      typeParameters: options.typeParameters ?? NONE,
      supertypes: options.supertypes ?? NONE,
      tag: options.tag ?? '',
      symbol: options.symbol,
    };
    this.declarations.push(declaration);
    return declaration;
  }

  /** A new scope key, for declarations inside a function or a block. */
  localScope(): string {
    return `${this.path}#${this.localScopes++}`;
  }

  /** Records a use: `references`, `inherits`, `implements`, or a plugin's relation. `expr` should name the target. */
  reference(relation: string, expr: Expr, at: Range, from?: SymbolDraft): void {
    if (expr !== x.unknown) this.references.push({ relation, expr, at, node: undefined, from });
  }

  /** Records an `x.call` or `x.construct`, and gives it back. `at` is the callee's name; `node` the whole call. */
  call(expr: Expr, at: Range, node?: SyntaxNode): Expr {
    this.references.push({ relation: 'calls', expr, at, node, from: undefined });
    return expr;
  }

  /** Records an import of `target`, which is the module itself unless given, or one name from it. */
  imports(specifier: string, at: Range, target: Expr = x.module(specifier)): void {
    this.specifiers.add(specifier);
    this.reference('imports', target, at);
  }

  /** Tells frameworks of a decorator. It makes no edge: record its call or reference too. */
  decorate(symbol: SymbolDraft, expr: Expr, node: SyntaxNode): void {
    symbol.flags |= SymbolFlag.Decorated;
    const text = oneLine(this.text.slice(node.start, Math.min(node.end, node.start + MAX_DECORATOR)));
    if (!symbol.signature.includes(text.slice(0, 20)))
      symbol.decorators += `${text}${node.end - node.start > MAX_DECORATOR ? '…' : ''} `;
    this.decorations.push({ symbol, expr, node });
  }

  /**
   * Records what a variable or a field is given, or what a function returns, where its declared type hides that.
   * `target` is its declaration, or an expression that names it. Only link passes read this, and tests are left out.
   */
  holds(target: DeclarationDraft | Expr, value: Expr | undefined): void {
    if (!value || !showsValue(value) || target === x.unknown) return;
    // An empty string is usually a placeholder, and the real value is assigned later.
    if (value.op === 'literal' && value.name === '') return;
    this.holdings.push({ target: 'form' in target ? x.declared(target) : target, value });
  }

  finding(finding: FindingDraft): void {
    this.findings.push(finding);
  }

  /** Notes that the file is only partly understood. */
  diagnose(message: string): void {
    if (!this.diagnostics.includes(message)) this.diagnostics.push(message);
  }
}

function oneLine(text: string): string {
  if (!/[\n\t]| {2}/.test(text)) return text.trim();
  return text.replace(/\s+/g, ' ').replaceAll('( ', '(').replace(/,? \)/g, ')').trim();
}
