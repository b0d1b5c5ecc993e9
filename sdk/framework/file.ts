/** A file as a framework reads it: its calls and decorators, with their arguments as expressions. */
import type { DeclarationDraft, SymbolDraft } from '../../core/extract/drafts.js';
import type { FileBuilder } from '../../core/extract/file-builder.js';
import { type Expr, x } from '../../core/facts/expr.js';
import { objectOf } from '../../core/link/tracing.js';
import type { SyntaxNode } from '../../core/syntax/tree.js';
import { groupBy } from '../../core/util/collections.js';
import { Written } from './written.js';

/** A position among the unnamed arguments (negative counts from the end), or an argument's name. */
export type ArgumentKey = number | string;

/** Improves on an argument, or on the receiver, where a language kept only its type. */
export type Refiner = (expr: Expr, call: Call, position: number | 'receiver') => Expr;

/** A call, a construction, or a decorator. */
export class Call {
  /** The symbol that it decorates or annotates. */
  decorates: SymbolDraft | undefined;

  constructor(
    private readonly file: FrameworkFile,
    /** The last name of the callee: `get` in `app.get(...)`. */
    readonly name: string,
    readonly expr: Expr,
    readonly node: SyntaxNode,
    /** The offset of its name. */
    readonly start: number,
  ) {}

  get callee(): Expr {
    return this.hasArguments ? (this.expr.args[0] as Expr) : this.expr;
  }

  /** `app` in `app.get(...)`. */
  get receiver(): Expr | undefined {
    const object = objectOf(this.callee, this.file.source.tracing);
    return object && this.file.refine(object, this, 'receiver');
  }

  /** The unnamed arguments. */
  get args(): Expr[] {
    return this.allArguments.flatMap((arg, at) => (arg.op === 'named' ? [] : this.file.refine(arg, this, at)));
  }

  /** The first of these arguments that is given. */
  argument(...keys: ArgumentKey[]): Expr | undefined {
    for (const key of keys) {
      const isNamed = (arg: Expr) => arg.op === 'named' && arg.name === key;
      const found = typeof key === 'number' ? this.args.at(key) : this.allArguments.find(isNamed)?.args[0];
      if (found) return found;
    }
    return undefined;
  }

  /** The first of these arguments, if it is written as a literal. */
  text(...keys: ArgumentKey[]): string | undefined {
    const argument = this.argument(...keys);
    return argument?.op === 'literal' ? argument.name : undefined;
  }

  /** Its argument list as it is written, which knows where each key and string stands. */
  get written(): Written {
    const { node } = this;
    return new Written(node.field('arguments') ?? node.children.findLast(({ type }) => type.includes('argument')));
  }

  /** The calls of the fluent chain that it stands in, first to last, itself included. */
  get chain(): readonly Call[] {
    return this.file.callsStartingAt(this.node.start);
  }

  /** The calls whose arguments or block hold this one, innermost first. */
  get enclosing(): Call[] {
    const found: Call[] = [];
    for (let node = this.node.parent; node; node = node.parent) {
      const call = this.file.callAt(node);
      if (call && call.start < this.start) found.push(call);
    }
    return found;
  }

  private get hasArguments(): boolean {
    return this.expr.op === 'call' || this.expr.op === 'construct';
  }

  private get allArguments(): readonly Expr[] {
    return this.hasArguments ? this.expr.args.slice(1) : [];
  }
}

const views = new WeakMap<FileBuilder, FrameworkFile>();

export class FrameworkFile {
  /** Calls and decorators. An argument comes before the call that takes it. */
  readonly calls: Call[] = [];
  readonly decorators: Call[] = [];
  refine: Refiner = (expr) => expr;
  private readonly byNode = new Map<SyntaxNode, Call>();
  private byStart: Map<number, Call[]> | undefined;
  private byEnd: Map<number, Expr> | undefined;
  private bySymbol: Map<SymbolDraft | undefined, Call[]> | undefined;
  private declarations: Map<number | undefined, DeclarationDraft[]> | undefined;

  /** `source` has the path, text, syntax tree, symbols and imports. */
  constructor(readonly source: FileBuilder) {
    for (const { expr, node, at } of source.references) {
      if (!node || this.byNode.has(node)) continue;
      const call = new Call(this, source.text.slice(at.start, at.end), expr, node, at.start);
      this.byNode.set(node, call);
      this.calls.push(call);
    }
    const byExpr = new Map(source.decorations.length > 0 ? this.calls.map((call) => [call.expr, call]) : []);
    for (const { expr, node, symbol } of source.decorations) {
      const name = /([\w$]+)\W*$/.exec(node.text.slice(0, 200).split('(', 1)[0] as string)?.[1] ?? '';
      const call = byExpr.get(expr) ?? new Call(this, name, expr, node, node.start);
      if (!byExpr.has(expr)) this.calls.push(call);
      call.decorates = symbol;
      this.decorators.push(call);
    }
  }

  /** The one view of a file that all frameworks share. */
  static of(source: FileBuilder): FrameworkFile {
    const view = views.get(source) ?? new FrameworkFile(source);
    views.set(source, view);
    return view;
  }

  get path(): string {
    return this.source.path;
  }

  /** Whether it imports one of these packages, or something below one. */
  imports(packages: readonly string[]): boolean {
    return [...this.source.specifiers].some((specifier) => packages.some((name) => isInPackage(specifier, name)));
  }

  callAt(node: SyntaxNode): Call | undefined {
    return this.byNode.get(node);
  }

  /** The expression of a call, or of a name that is no local variable, by its syntax. */
  exprAt(node: SyntaxNode | undefined): Expr | undefined {
    this.byEnd ??= new Map(this.source.references.flatMap(({ at, expr, node }) => (node ? [] : [[at.end, expr]])));
    return node && (this.callAt(node)?.expr ?? this.byEnd.get(node.end));
  }

  callsStartingAt(offset: number): readonly Call[] {
    this.byStart ??= groupBy(this.calls, ({ node }) => node.start);
    return (this.byStart.get(offset) ?? []).toSorted((a, b) => a.start - b.start);
  }

  decoratorsOf(symbol: SymbolDraft | undefined): readonly Call[] {
    this.bySymbol ??= groupBy(this.decorators, ({ decorates }) => decorates);
    return this.bySymbol.get(symbol) ?? [];
  }

  /** The innermost symbol around another, such as a method's class. */
  ownerOf(symbol: SymbolDraft): SymbolDraft | undefined {
    const around = this.source.symbols.filter(
      (one) => one !== symbol && one.start <= symbol.start && symbol.end <= one.end,
    );
    return around.sort((a, b) => b.start - a.start)[0];
  }

  /** The declaration of the symbol whose name stands at an offset. */
  declarationAt(nameStart: number): DeclarationDraft | undefined {
    this.declarations ??= groupBy(this.source.declarations, ({ symbol }) => symbol?.nameStart);
    return this.declarations.get(nameStart)?.[0];
  }

  /** An expression that names a symbol of this file. */
  nameOf(symbol: SymbolDraft): Expr {
    const declaration = this.declarationAt(symbol.nameStart);
    return declaration ? x.declared(declaration) : x.unknown;
  }
}

/** Whether a specifier or a qualified name is that of a package, or of something below it. */
export function isInPackage(path: string, name: string): boolean {
  return path.startsWith(name) && !/[\w-]/.test(path[name.length] ?? '');
}
