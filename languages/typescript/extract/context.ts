/** The state of one walk over a file: what is true of the whole file, and what is in scope at one place. */

import {
  type DeclarationDraft,
  type Expr,
  type FileBuilder,
  Locals,
  Space,
  type SymbolDraft,
  SymbolFlag,
  type SyntaxNode,
  x,
} from 'spangraph/language';
import { cached } from 'spangraph/plugin';
import { isCoreGlobal } from '../globals.js';
import { exportsOf, GLOBAL_SCOPE, Op } from '../names.js';
import type { FunctionSite } from './functions.js';

export interface Binding {
  value: Expr;
  /** What a use of the name refers to. A plain local has none. */
  readonly target?: Expr | undefined;
  /** The scope for members that are assigned to it, as in `app.use = function () {}`. */
  members?: string;
  declaration?: DeclarationDraft;
  /** It takes its type from what is assigned to it, having no annotation and no telling initial value. */
  isOpen?: boolean;
  /** The block that will declare it, until that declaration has been read. */
  pending?: Context | undefined;
  /** A closure above its declaration uses it, and so looks it up in the scope of its block. */
  isUsedEarly?: boolean;
  readonly isParameter?: boolean;
  readonly isClass?: boolean;
  /** Imported with `type`, so that only `typeof` sees it, and a global of its name is not hidden. */
  readonly isTypeOnly?: boolean;
  /** The module that it was imported from. */
  specifier?: string;
  /** Its name in that module. */
  readonly imported?: string | undefined;
  /** The binding that this one narrows. */
  readonly narrows?: Binding | undefined;
}

/** A name in the type space: a type parameter, or something declared in `scope`. */
export type TypeBinding = { readonly variable: Expr } | { readonly scope: Expr };

/** The function whose body is being read. */
export interface Frame {
  readonly returned: Expr[];
  readonly yielded: Expr[];
  /** The type that returned values should have. */
  readonly expected: Expr | undefined;
}

/** A class or a prototype, as `this.name = ...` sees it. */
export interface Fields {
  readonly scope: string;
  readonly owner: string;
  /** The members met so far. One that takes its type from assignments maps to its symbol. */
  readonly known: Map<string, SymbolDraft | undefined>;
}

export interface SymbolParts {
  readonly name: string;
  readonly kind: string;
  readonly span: SyntaxNode;
  readonly nameNode?: SyntaxNode | undefined;
  readonly body?: SyntaxNode | undefined;
  /** Decorators that stand before `span`, rather than in it. */
  readonly decorators?: readonly SyntaxNode[] | undefined;
  readonly owner?: string | undefined;
  readonly overload?: string | undefined;
  readonly flags?: number | undefined;
  readonly isPrivate?: boolean | undefined;
}

export class Source {
  readonly exports: string;
  readonly global = x.scope(GLOBAL_SCOPE);
  /** The symbols that become public if the top-level name that they belong to is exported. */
  readonly surface = new Map<string, SymbolDraft[]>();
  readonly exported = new Set<string>();
  /** The local name behind each exported one. */
  readonly exportedAs = new Map<string, string>();
  readonly prototypes = new Map<string, { readonly declaration: DeclarationDraft; readonly fields: Fields }>();
  /** The mentions of type aliases that close a cycle. */
  readonly recursions = new Set<SyntaxNode>();
  /** Function literals that wrappers are given, each with the definition that it is the function of. */
  readonly wrapped = new Map<SyntaxNode, FunctionSite>();
  /** The top-level name that `module.exports` stands for. */
  exportsHolder: string | undefined;
  /** Whether it may export names that no statement shows. */
  hasHiddenExports = false;
  /** Parses the types in JSDoc comments, in a file that has any. */
  parseType: ((text: string) => SyntaxNode) | undefined;
  /** The text being read, as it was before any rewriting: the file, or a type from a comment. */
  written: string;
  /** Whether a compiler holds calls to its functions' parameter lists. */
  readonly isChecked: boolean;
  readonly string: Expr;
  readonly number: Expr;
  readonly boolean: Expr;
  private readonly names = new Map<Expr, Map<string, Expr>>();
  private readonly scopeCounts = new Map<string, number>();

  constructor(
    readonly file: FileBuilder,
    readonly isTyped: boolean,
  ) {
    this.isChecked = isTyped && !file.text.slice(0, 1000).includes('@ts-nocheck');
    this.written = file.text;
    this.exports = exportsOf(file.path);
    this.string = this.builtin('String');
    this.number = this.builtin('Number');
    this.boolean = this.builtin('Boolean');
  }

  /** One shared expression for each name, space and place. */
  name(name: string, space: number, place: Expr): Expr {
    const names = cached(this.names, place, () => new Map<string, Expr>());
    return cached(names, space === Space.Value ? name : `${space} ${name}`, () => x.name(name, space, [place]));
  }

  /** A value of a type of the prelude. */
  builtin(name: string, ...args: Expr[]): Expr {
    return x.instance(x.apply(this.name(name, Space.Type, this.global), args));
  }

  /** Scopes are numbered within their owner, so that an edit to one function renames none in another. */
  freshScope(owner: string): string {
    const count = this.scopeCounts.get(owner) ?? 0;
    this.scopeCounts.set(owner, count + 1);
    return `${this.file.path}#${owner}#${count}`;
  }
}

export class Context {
  readonly file: FileBuilder;
  values: Locals<Binding>;
  types: Locals<TypeBinding>;
  /** Where `var` binds. */
  functionValues: Locals<Binding>;
  /** Where names that nothing in the file declares are looked for. */
  outside: Expr;
  self: Expr;
  fields: Fields | undefined;
  frame: Frame | undefined;
  /** The qualified name of the definition around here. */
  owner: string;
  /** The top-level name whose public surface is being read. */
  surface: string | undefined;
  /** Whether a property path, such as `this.left`, is narrowed here. */
  narrowsPaths: boolean;
  /** Whether variables here are symbols, as at the top of a file or a namespace. */
  isModuleLevel = false;
  /** Collects the `infer` variables of the conditional type around here. */
  inferred: [name: string, variable: Expr][] | undefined;
  /** Collects what the conditional types of the type alias around here infer. */
  inferences: Expr[] | undefined;
  /** The overload signature that was read last, if nothing has followed it. */
  openOverload: DeclarationDraft | undefined;
  private key: string | undefined;
  private keyExpr: Expr | undefined;

  constructor(
    readonly source: Source,
    parent?: Context,
    scope?: string,
  ) {
    this.file = source.file;
    this.values = new Locals(parent?.values);
    this.types = new Locals(parent?.types);
    this.functionValues = parent?.functionValues ?? this.values;
    this.outside = parent?.outside ?? source.global;
    this.self = parent?.self ?? x.unknown;
    this.fields = parent?.fields;
    this.frame = parent?.frame;
    this.owner = parent?.owner ?? '';
    this.surface = parent?.surface;
    this.narrowsPaths = parent?.narrowsPaths ?? false;
    this.inferred = parent?.inferred;
    this.inferences = parent?.inferences;
    this.key = scope;
  }

  /** A block inside this one. Its declarations go in `scope`, or in a scope of their own. */
  child(scope?: string): Context {
    return new Context(this.source, this, scope);
  }

  /** The context inside a named definition. */
  inside(name: string, scope?: string): Context {
    const inner = this.child(scope);
    inner.owner = this.owner && this.owner.length < 200 ? `${this.owner}.${name}` : name;
    return inner;
  }

  get scope(): string {
    this.key ??= this.source.freshScope(this.owner);
    return this.key;
  }

  get scopeExpr(): Expr {
    this.keyExpr ??= x.scope(this.scope);
    return this.keyExpr;
  }

  /** Brings a value that is declared in this block into scope. */
  bindDeclared(name: string, details?: Partial<Binding>): Binding {
    const target = this.source.name(name, Space.Value, this.scopeExpr);
    const binding = { value: target, target, ...details };
    this.values.bind(name, binding);
    return binding;
  }

  bindType(name: string): void {
    this.types.bind(name, { scope: this.scopeExpr });
  }

  /** What a name holds. With `at`, its use is recorded too. */
  valueOf(name: string, at?: SyntaxNode): Expr {
    const binding = this.values.get(name);
    if (binding?.pending && binding.pending.frame !== this.frame) {
      binding.isUsedEarly = true;
      return x.custom(Op.TypeOnly, [this.source.name(name, Space.Value, binding.pending.scopeExpr)]);
    }
    const target = binding ? binding.target : this.source.name(name, Space.Value, this.outside);
    if (at && target && (binding || !isCoreGlobal(name))) this.file.reference('references', target, at);
    return binding?.value ?? target ?? x.unknown;
  }

  /** Records that a key or a string names a member of `owner`. */
  useKey(owner: Expr | undefined, name: string | undefined, at: SyntaxNode): void {
    if (name && owner && owner !== x.unknown) this.file.reference('references', x.custom(Op.Key, [owner], name), at);
  }

  symbol(parts: SymbolParts): SymbolDraft {
    const { name, kind, span, nameNode, body, decorators, owner, overload } = parts;
    const head = span.child('decorator') && span.allChildren.find((child) => child.type !== 'decorator');
    const start = (head ?? span).start;
    const text = this.file.text.slice(start, Math.min(body?.start ?? span.end, start + 1000));
    const signature = text.trimEnd().replace(/(=>|[=;,])$/, '');
    const flags = (parts.flags ?? 0) | (this.frame && !owner ? SymbolFlag.Local : 0);
    const node = decorators?.[0] ?? span;
    const symbol = this.file.symbol({ name, kind, node, nameNode, signature, owner, overload, flags });
    symbol.end = span.end;
    if (this.surface !== undefined && !parts.isPrivate)
      cached(this.source.surface, this.surface, () => []).push(symbol);
    return symbol;
  }
}
