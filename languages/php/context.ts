/** Where the walk is: in which namespace, class and function. */

import { type DeclarationDraft, type Expr, type FileBuilder, type Locals, VariableFlow, x } from 'spangraph/language';
import { cached } from 'spangraph/plugin';
import type { Names } from './names.js';

export interface Owner {
  readonly declaration: DeclarationDraft;
  /** The class itself, as `self` names it. */
  readonly type: Expr;
  /** `$this`. */
  readonly self: Expr;
  readonly parent: Expr;
  /** The properties whose type is declared, so that assignments say nothing new. */
  readonly typedProperties: Set<string>;
}

export class Context {
  readonly flow = new VariableFlow();
  readonly returns: Expr[] = [];
  readonly yields: Expr[] = [];
  private readonly members = new Map<Expr, Map<string, Expr>>();

  constructor(
    readonly file: FileBuilder,
    readonly names: Names,
    readonly owner: Owner | undefined,
    /** The `@template` parameters in reach. */
    readonly templates: Locals<Expr>,
    /** For a closure, the code around it. */
    private readonly outer?: Context,
  ) {}

  /** The context of a class or a function that is defined here. */
  inside(owner: Owner | undefined): Context {
    return new Context(this.file, this.names, owner, this.templates.child());
  }

  closure(): Context {
    return new Context(this.file, this.names, this.owner, this.templates, this);
  }

  read(variable: string): Expr {
    const value = this.flow.current(variable) ?? this.flow.ever(variable) ?? this.outer?.read(variable);
    if (value) return value;
    if (this.owner) return variable === '$this' ? this.owner.self : x.unknown;
    return this.file.freeName?.(variable, x.unknown) ?? x.unknown;
  }

  /** The same object for the same property, so that it can be narrowed like a variable. */
  property(object: Expr, name: string): Expr {
    const byName = cached(this.members, object, () => new Map<string, Expr>());
    return cached(byName, name, () => x.member(object, name));
  }

  /** The class that a name means, counting `self`, `parent` and `static`. */
  className(name: string): Expr {
    const { owner } = this;
    if (name === 'self') return owner?.type ?? x.unknown;
    if (name === 'parent') return owner?.parent ?? x.unknown;
    if (name === 'static' || name === '$this') return owner ? x.typeOf(owner.self) : x.unknown;
    return this.names.resolve(name);
  }
}
