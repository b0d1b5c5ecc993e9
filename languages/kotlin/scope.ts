/** What is in reach at one place in a Kotlin file: locals, smart casts, types and implicit receivers. */
import { type Enclosing, type Expr, type FileBuilder, Locals, type TypeBinding, x } from 'spangraph/language';
import { kotlin, Use } from './names.js';
import type { Unit } from './unit.js';

export interface Owner extends Enclosing {
  readonly outer: Owner | undefined;
  readonly isExported: boolean;
  readonly isCompanion: boolean;
  /** The receivers that a nested class keeps: companions and objects, but no instance. */
  readonly statics: readonly Expr[];
}

interface Context {
  readonly owner: Owner | undefined;
  /** A `kotlin.list`, innermost first. */
  readonly receivers: Expr;
  /** The type that a `return` must have. */
  readonly returns: Expr;
}

export class Scope {
  private constructor(
    readonly unit: Unit,
    /** Variables by name, local functions as `name()`, and receivers as `this@label`. */
    readonly locals: Locals<Expr>,
    /** The types that smart casts give, by the text of what was tested. */
    readonly casts: Locals<Expr>,
    private readonly types: Locals<TypeBinding>,
    readonly context: Context,
  ) {}

  static of(unit: Unit): Scope {
    const context = { owner: undefined, receivers: kotlin.list([]), returns: x.unknown };
    return new Scope(unit, new Locals(), new Locals(), new Locals(), context);
  }

  get file(): FileBuilder {
    return this.unit.file;
  }

  get owner(): Owner | undefined {
    return this.context.owner;
  }

  child(changes?: Partial<Context>): Scope {
    const context = changes ? { ...this.context, ...changes } : this.context;
    return new Scope(this.unit, this.locals.child(), this.casts.child(), this.types.child(), context);
  }

  withReceiver(receiver: Expr, label: string): Scope {
    const scope = this.child({ receivers: kotlin.list([receiver, ...this.context.receivers.args]) });
    scope.locals.bind(`this@${label}`, receiver);
    return scope;
  }

  /** Binds a variable, which a smart cast of an outer namesake says nothing about. */
  bind(name: string, value: Expr): void {
    this.locals.bind(name, value);
    if (this.casts.get(name)) this.casts.bind(name, x.unknown);
  }

  /** A value with what smart casts know of the expression `text`. */
  narrowed(text: string, value: Expr): Expr {
    const type = this.casts.get(text);
    return type && type !== x.unknown ? x.intersection([type, value]) : value;
  }

  bindType(name: string, expr: Expr): void {
    this.types.bind(name, { expr, owner: this.owner });
  }

  localType(name: string): Expr | undefined {
    return this.types.get(name)?.expr;
  }

  type(name: string): Expr {
    return this.unit.type(name, this.types, this.owner);
  }

  select(name: string, use: number, receiver?: Expr): Expr {
    const isCalled = use === Use.Call || use === Use.Reference;
    const local = (isCalled && (this.locals.get(`${name}()`) ?? this.locals.get(name))) || x.nothing;
    const self = this.casts.get('this');
    const receivers = self ? kotlin.list([self, ...this.context.receivers.args]) : this.context.receivers;
    return kotlin.select(name, use, { local, receivers, topLevel: this.unit.topLevel(name) }, receiver);
  }
}
