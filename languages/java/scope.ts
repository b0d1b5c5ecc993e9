/** What a simple name means at one place in a file. */

import {
  type Enclosing,
  type Expr,
  type FileBuilder,
  isCapitalized,
  jvm,
  Locals,
  Names,
  type TypeBinding,
  x,
} from 'spangraph/language';
import { cached } from 'spangraph/plugin';
import type { Unit } from './unit.js';

export interface Owner extends Enclosing {
  readonly type: Expr;
  readonly superclass: Expr;
  readonly outer: Owner | undefined;
  /** `this` of this class and of each around it, innermost first. */
  readonly selves: readonly Expr[];
  readonly isExported: boolean;
}

/** The method or lambda that a `return` leaves, or the switch that a `yield` does. */
export interface Exit {
  readonly expected: Expr;
  readonly values: Expr[];
}

/** Bound to a field's name, which hides the locals further out. */
export const FIELD = x.custom('field', []);

export class Scope {
  private constructor(
    readonly unit: Unit,
    readonly locals: Locals<Expr>,
    private readonly types: Locals<TypeBinding>,
    readonly owner: Owner | undefined,
    readonly returns: Exit | undefined,
    readonly yields: Exit | undefined,
  ) {}

  static of(unit: Unit): Scope {
    return new Scope(unit, new Locals(), new Locals(), undefined, undefined, undefined);
  }

  get file(): FileBuilder {
    return this.unit.file;
  }

  child(changes: { owner?: Owner; returns?: Exit; yields?: Exit } = {}): Scope {
    const { owner = this.owner, returns = this.returns, yields = this.yields } = changes;
    return new Scope(this.unit, this.locals.child(), this.types.child(), owner, returns, yields);
  }

  bindType(name: string, expr: Expr): void {
    this.types.bind(name, { expr, owner: this.owner });
  }

  /** A type, or a type variable, by its simple name. */
  type(name: string): Expr {
    return this.unit.type(name, this.types, this.owner);
  }

  /** A method that is called without a receiver. */
  method(name: string): Expr {
    return this.shared(`method ${name}`, () => this.memberOrImport(name, Names.Method));
  }

  field(name: string): Expr {
    return this.shared(`field ${name}`, () => this.memberOrImport(name, Names.Field));
  }

  /** What stands before a dot and is no local: a field, or else a type. */
  fieldOrType(name: string): Expr {
    if (this.locals.get(name) === FIELD) return this.field(name);
    if (this.types.get(name) || this.unit.importedTypes.has(name)) return this.type(name);
    if (!isCapitalized(name)) return this.field(name);
    const options = [this.field(name), this.type(name)];
    const isConstant = name === name.toUpperCase();
    return this.shared(`either ${name}`, () => jvm.firstCertain(name, isConstant ? options.reverse() : options));
  }

  private memberOrImport(name: string, space: number): Expr {
    const { staticOwners, wildcardOwners } = this.unit;
    const options = [x.name(name, space, this.owner?.selves ?? [])];
    const owners = staticOwners.get(name);
    if (owners) options.push(jvm.certain(jvm.staticImport(name, space, owners)));
    else if (wildcardOwners.length > 0) options.push(jvm.staticImport(name, space, wildcardOwners));
    return jvm.firstCertain(name, options);
  }

  private shared(key: unknown, make: () => Expr): Expr {
    return this.owner ? cached(this.owner.names, key, make) : make();
  }
}
