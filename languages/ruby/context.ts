/** Where the walk is: in which modules, with which `self`, among which local variables. */

import {
  type DeclarationDraft,
  type Expr,
  type FileBuilder,
  type SymbolDraft,
  Trait,
  VariableFlow,
  x,
} from 'spangraph/language';
import { cached } from 'spangraph/plugin';
import { Side, TOP } from './vocabulary.js';

const TOP_SCOPE = x.scope(TOP);

/** One `class` or `module` body, or the top level. */
export class Namespace {
  /** What a bare `private` or `module_function` has turned on. */
  mode = 'public';
  /** The methods and the instance variables that this body defines, by side and name. */
  readonly symbols = new Map<string, SymbolDraft>();
  /** The scopes that constants are looked up in, innermost first, without the top level. */
  readonly lexical: readonly Expr[];
  /** The class as a value, and `self` in its instance methods. */
  readonly type: Expr;
  readonly instance: Expr;
  private readonly constants = new Map<string, Expr>();

  constructor(
    readonly key: string,
    readonly declaration?: DeclarationDraft,
    readonly outer?: Namespace,
  ) {
    this.lexical = outer ? [x.scope(key), ...outer.lexical] : [];
    this.type = declaration ? x.declared(declaration) : x.unknown;
    this.instance = declaration ? x.self(this.type) : x.unknown;
  }

  get isModule(): boolean {
    return ((this.declaration?.traits ?? 0) & Trait.Interface) !== 0;
  }

  constant(name: string): Expr {
    const inherited = this.declaration ? [this.type] : [];
    return cached(this.constants, name, () => x.name(name, Side.Constant, [...this.lexical, ...inherited, TOP_SCOPE]));
  }

  /** A constant in a superclass or a mixin clause, which cannot itself be inherited. */
  lexicalConstant(name: string): Expr {
    return x.name(name, Side.Constant, [...this.lexical, TOP_SCOPE]);
  }
}

/** An RSpec example group. */
export interface Group {
  /** Where its `let` and `def` go. */
  readonly key: string;
}

export interface Place {
  readonly namespace: Namespace;
  readonly self: Expr;
  /** The side that `def` defines on. */
  readonly side: number;
  /** What a method without a receiver is looked up in, ahead of the top level. */
  readonly receivers: readonly Expr[];
  readonly method?: DeclarationDraft | undefined;
  readonly group?: Group | undefined;
}

/** What a body gives back, for its method's signature. Blocks add to that of their method. */
export interface Results {
  readonly returns: Expr[];
  /** The arguments of each `yield`. */
  readonly yields: (readonly Expr[])[];
}

export class Context {
  private readonly methods = new Map<string, Expr>();

  constructor(
    readonly file: FileBuilder,
    readonly place: Place,
    readonly flow = new VariableFlow(),
    readonly results: Results = { returns: [], yields: [] },
  ) {}

  static topLevel(file: FileBuilder): Context {
    return new Context(file, { namespace: new Namespace(TOP), self: x.unknown, side: Side.Instance, receivers: [] });
  }

  /** The context of a class body or a method, which see no local variables from here. */
  enter(changes: Partial<Place>): Context {
    return new Context(this.file, { ...this.place, ...changes });
  }

  /** The context of a block that runs with another `self`. */
  rebind(changes: Partial<Place>): Context {
    return new Context(this.file, { ...this.place, ...changes }, this.flow, this.results);
  }

  local(name: string): Expr | undefined {
    return this.flow.current(name) ?? this.flow.ever(name);
  }

  /** A method or an instance variable, named without a receiver. */
  implicit(name: string): Expr {
    return cached(this.methods, name, () => {
      const outer = x.name(name, Side.Instance, [...this.place.receivers, TOP_SCOPE]);
      return this.file.freeName?.(name, outer) ?? outer;
    });
  }
}

export function topConstant(name: string): Expr {
  return x.name(name, Side.Constant, [TOP_SCOPE]);
}
