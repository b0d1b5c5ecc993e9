/** What is in reach at one place in a file, and where the definitions there go. */

import type { DeclarationDraft, DeclarationOptions, SymbolDraft, SymbolOptions } from '../../../core/extract/drafts.js';
import type { FileBuilder } from '../../../core/extract/file-builder.js';
import { Locals } from '../../../core/extract/locals.js';
import { CALLABLE_KINDS } from '../../../core/extract/outline.js';
import { Trait } from '../../../core/facts/declaration.js';
import { type Expr, Space, x } from '../../../core/facts/expr.js';
import { SymbolFlag } from '../../../core/facts/facts.js';
import type { SyntaxNode } from '../../../core/syntax/tree.js';
import { cached } from '../../../core/util/collections.js';
import { declareTypeParameters, type TypeParameterSyntax } from '../jvm/lowering.js';
import { TypedTrait, typed } from './names.js';

export interface ScopeContext {
  /** The key of the scope that definitions go in. A function's body has none until it needs one. */
  readonly home: string | undefined;
  /** The type or the extension whose body this is. Its members are its own, not those of functions inside. */
  readonly holder: Expr | undefined;
  readonly isExtension: boolean;
  /** The receiver, also inside the functions of a type. */
  readonly self: Expr;
  /** The type that a `return` must have. */
  readonly returns: Expr;
  /** The symbols around this place, outermost first. */
  readonly around: readonly SymbolDraft[];
}

interface Binding {
  readonly value: Expr;
  /** How many places were in reach where it was bound. Those added since may hide it. */
  readonly reach: number;
}

/** What all scopes of a file share. */
interface Unit {
  readonly file: FileBuilder;
  /** The names sought in each list of places, so that each is one expression. */
  readonly lookups: Map<Expr, Map<string, Expr>>;
  readonly keys: Map<string, number>;
}

const BODY = { home: undefined, holder: undefined, isExtension: false } as const;

export class LexicalScope {
  private localHome: string | undefined;

  private constructor(
    private readonly unit: Unit,
    private readonly values: Locals<Binding>,
    private readonly types: Locals<Binding>,
    public places: Expr,
    readonly context: ScopeContext,
  ) {}

  static of(file: FileBuilder, home: string, places: readonly Expr[]): LexicalScope {
    const context = { ...BODY, home, self: x.unknown, returns: x.unknown, around: [] };
    const unit = { file, lookups: new Map(), keys: new Map() };
    return new LexicalScope(unit, new Locals(), new Locals(), typed.places(places), context);
  }

  get file(): FileBuilder {
    return this.unit.file;
  }

  get isLocal(): boolean {
    return this.context.home === undefined;
  }

  get home(): string {
    if (this.context.home) return this.context.home;
    this.localHome ??= this.file.localScope();
    return this.localHome;
  }

  child(changes: Partial<ScopeContext> = {}): LexicalScope {
    const context = { ...this.context, ...changes };
    return new LexicalScope(this.unit, this.values.child(), this.types.child(), this.places, context);
  }

  /** A block of code, whose definitions are local. `symbol` is the function, field or test that it belongs to. */
  block(symbol?: SymbolDraft, returns = this.context.returns): LexicalScope {
    return this.child({ ...BODY, returns, around: this.within(symbol) });
  }

  /** The body of a type or an extension, whose members go in `home`. */
  body(symbol: SymbolDraft | undefined, home: string, self: Expr, isExtension = false): LexicalScope {
    return this.child({ home, holder: self, self, isExtension, around: this.within(symbol) });
  }

  /** From here on, bare names are sought in `place` first. */
  open(place: Expr): void {
    this.places = typed.places([place, ...this.places.args]);
  }

  bind(name: string, value: Expr, space: number = Space.Value): void {
    const binding = { value, reach: this.places.args.length };
    if (space & Space.Value) this.values.bind(name, binding);
    if (space & Space.Type) this.types.bind(name, binding);
  }

  /** What a local name was bound to. */
  bound(name: string, space: number = Space.Value): Expr | undefined {
    return (space & Space.Value ? this.values : this.types).get(name)?.value;
  }

  /** A bare name: the binding itself if nothing can hide it, else a `typed.lookup`. */
  name(name: string, space: number = Space.Value): Expr {
    const { places, unit } = this;
    const binding = (space & Space.Value ? this.values : this.types).get(name);
    if (!binding) {
      const known = cached(unit.lookups, places, () => new Map<string, Expr>());
      return cached(known, `${space} ${name}`, () => typed.lookup(name, space, places));
    }
    const added = places.args.length - binding.reach;
    if (added <= 0 || binding.value.op === 'typeVariable') return binding.value;
    return typed.lookup(name, space, typed.places(places.args.slice(0, added)), binding.value);
  }

  /** A scope key for what `name` holds. It has no position in it, and differs from that of each namesake. */
  keyFor(name: string): string {
    const { home, file, unit } = this;
    const key = home.startsWith(file.path) ? `${home}.${name}` : `${file.path}#${name}`;
    const count = unit.keys.get(key) ?? 0;
    unit.keys.set(key, count + 1);
    return count > 0 ? `${key}~${count}` : key;
  }

  /** Adds a symbol. It counts as exported if it `isPublic`, as all around it are. */
  define(options: SymbolOptions, isPublic = true): SymbolDraft {
    const outer = this.context.around.at(-1);
    const isExported = isPublic && !this.isLocal && (!outer || outer.flags & SymbolFlag.Exported);
    const owner = options.kind === 'test' ? undefined : this.ownerBeyondTests();
    const flags = (options.flags ?? 0) | (isExported ? SymbolFlag.Exported : 0) | (owner ? SymbolFlag.Local : 0);
    return this.file.symbol({ ...options, flags, owner });
  }

  /** Adds a test that a call defines, as `test('adds up', ...)` does, and gives the scope inside it. */
  test(title: string, options: Omit<SymbolOptions, 'name' | 'kind'>): LexicalScope {
    return this.block(this.file.symbol({ ...options, name: title, kind: 'test', overload: '()' }));
  }

  /** Declares a name here. A member keeps its holder as its one supertype, which `overrideLinks` reads. */
  declare(options: Omit<DeclarationOptions, 'scope'>): DeclarationDraft {
    const { holder, isExtension } = this.context;
    const isMember = holder && (options.form === 'function' || options.form === 'variable');
    const traits = (options.traits ?? 0) | (isExtension ? TypedTrait.Extension : 0);
    if (options.symbol && traits & Trait.Abstract) options.symbol.flags |= SymbolFlag.Abstract;
    return this.file.declare({ ...options, scope: this.home, traits, ...(isMember && { supertypes: [holder] }) });
  }

  /** Binds type parameters in this scope. `key` is from `keyFor`. */
  bindTypeParameters(key: string, list: readonly TypeParameterSyntax[], lowerType: (node: SyntaxNode) => Expr): Expr[] {
    const bind = (name: string, variable: Expr) => this.bind(name, variable, Space.Type);
    return declareTypeParameters(list, { file: this.file, owner: key, key, bind, lowerType });
  }

  private within(symbol: SymbolDraft | undefined): readonly SymbolDraft[] {
    return symbol ? [...this.context.around, symbol] : this.context.around;
  }

  /** A helper inside a titled test is named after what holds the test, so that its id outlives a change of title. */
  private ownerBeyondTests(): string | undefined {
    const { around } = this.context;
    const isTitled = ({ kind, overload }: SymbolDraft) => kind === 'test' && overload !== '';
    const start = around.findLastIndex(({ kind }) => !CALLABLE_KINDS.has(kind)) + 1;
    if (!around.slice(start).some(isTitled)) return undefined;
    const functions = around.slice(start).filter((symbol) => !isTitled(symbol));
    return functions.map(({ name }) => name).join('.') || around[start - 1]?.name;
  }
}
