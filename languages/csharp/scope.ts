/** What is in reach at one place in a C# file. */

import { type DeclarationDraft, type Expr, type FileBuilder, Locals, x } from 'spangraph/language';
import { cached } from 'spangraph/plugin';
import type { Parameter } from './members.js';
import { ARRAY, csharp, namespaceScope, Use } from './names.js';

/** A type whose body is being read. */
export interface Owner {
  readonly declaration: DeclarationDraft;
  readonly self: Expr;
  readonly isExported: boolean;
}

/** The member or lambda that a `return` leaves. */
export interface Exit {
  readonly expected: Expr;
  readonly values: Expr[];
}

/** An extension block whose members are being read. */
export interface ExtensionBlock {
  readonly receiver: Parameter;
  readonly typeParameters: readonly Expr[];
}

interface Context {
  readonly namespace: string;
  readonly owner: Owner | undefined;
  readonly surroundings: Expr;
  /** The names that were looked up in these surroundings, so that each is one expression. */
  readonly names: Map<string, Expr>;
  readonly returns: Exit | undefined;
  readonly block?: ExtensionBlock | undefined;
}

export class Scope {
  private constructor(
    readonly file: FileBuilder,
    /** Variables and local functions. */
    readonly locals: Locals<Expr>,
    /** Type variables and using aliases. */
    readonly types: Locals<Expr>,
    readonly context: Context,
    private readonly systemTypes: Map<string, Expr>,
  ) {}

  static of(file: FileBuilder): Scope {
    const surroundings = csharp.surroundings([csharp.level('', [])]);
    const context = { namespace: '', owner: undefined, surroundings, names: new Map(), returns: undefined };
    return new Scope(file, new Locals(), new Locals(), context, new Map());
  }

  get owner(): Owner | undefined {
    return this.context.owner;
  }

  child(changes?: Partial<Context>): Scope {
    const context = changes ? { ...this.context, ...changes } : this.context;
    return new Scope(this.file, this.locals.child(), this.types.child(), context, this.systemTypes);
  }

  /** A child whose surroundings are `parts`, innermost first. */
  within(parts: readonly Expr[], changes?: Partial<Context>): Scope {
    return this.child({ ...changes, surroundings: csharp.surroundings(parts), names: new Map() });
  }

  /** A name that is no variable. */
  name(name: string, use: number, arity = 0): Expr {
    const { names, surroundings } = this.context;
    const bound = arity === 0 ? this.types.get(name) : undefined;
    return bound ?? cached(names, `${name} ${use} ${arity}`, () => csharp.select(name, use, arity, surroundings));
  }

  member(receiver: Expr, name: string, use: number = Use.Value, arity = 0): Expr {
    return csharp.select(name, use, arity, this.context.surroundings, receiver);
  }

  /** A value of a type of the `System` namespace. */
  system(name: string, args: readonly Expr[] = []): Expr {
    const type = () => this.member(x.scope(namespaceScope('System')), name, Use.Type, args.length);
    if (args.length > 0) return x.instance(x.apply(type(), args));
    return cached(this.systemTypes, name, () => x.instance(type()));
  }

  task(result: Expr): Expr {
    return x.instance(
      x.apply(this.member(x.scope(namespaceScope('System.Threading.Tasks')), 'Task', Use.Type, 1), [result]),
    );
  }

  arrayOf(element: Expr): Expr {
    return this.system(ARRAY, [element]);
  }
}
