/** The state of the walk: one `Module` for the file, and a `Scope` for the top level and each class and function. */

import {
  type DeclarationDraft,
  type Expr,
  type FileBuilder,
  Space,
  type SymbolDraft,
  type SyntaxNode,
  VariableFlow,
  x,
} from 'spangraph/language';
import { cached } from 'spangraph/plugin';
import { isBuiltinName } from '../standard-names.js';
import { Op, Scopes } from '../vocabulary.js';

const PRELUDE = [x.scope(Scopes.Builtins), x.scope(Scopes.Library)];
const preludeNames = new Map<string, Expr>();

/** A class or a function of the prelude, whatever the file calls by that name. */
function preludeName(name: string): Expr {
  return cached(preludeNames, name, () => x.name(name, Space.Value, PRELUDE));
}

export function preludeType(name: string, ...args: Expr[]): Expr {
  return x.instance(x.apply(preludeName(name), args));
}

export class Module {
  /** Names that `import` binds to modules. Reading one is no reference of its own. */
  readonly moduleNames = new Set<string>();
  readonly importedNames = new Set<string>();
  /** Names bound to `typing` or to something from it. */
  readonly typingNames = new Set<string>();
  /** The names in `__all__`. */
  exports: Set<string> | undefined;
  /** Whether `__all__` has parts that are not written out. */
  hasComputedExports = false;
  private readonly within: readonly Expr[];
  private readonly patched = new Set<string>();
  private readonly globals = new Map<string, Expr>();
  private readonly members = new Map<Expr, Map<string, Expr>>();

  constructor(
    readonly file: FileBuilder,
    /** Parses a quoted annotation. */
    readonly parseSnippet: (text: string) => SyntaxNode,
  ) {
    this.within = file.isPrelude ? PRELUDE : [x.scope(file.path), PRELUDE[0] as Expr];
  }

  /** Tells the linker that an object without this attribute in its class may still have it. */
  notePatched(name: string): void {
    if (!this.patched.has(name)) this.file.declare({ scope: Scopes.Patched, name, form: 'variable' });
    this.patched.add(name);
  }

  global(name: string): Expr {
    return cached(this.globals, name, () => x.name(name, Space.Value, this.within));
  }

  /** The same object for the same attribute, so that it can be narrowed like a variable. */
  member(object: Expr, name: string): Expr {
    const byName = cached(this.members, object, () => new Map<string, Expr>());
    return cached(byName, name, () => x.member(object, name));
  }
}

export interface ClassInfo {
  readonly declaration: DeclarationDraft;
  readonly self: Expr;
  readonly isEnum: boolean;
  readonly holdsTests: boolean;
  /** Whether it defines `__init__`, which then counts as its constructor rather than `__new__`. */
  readonly hasInitializer: boolean;
}

/** A function that is being defined in several steps: its overloads, or a definition that a later one replaces. */
export interface Definition {
  readonly symbol: SymbolDraft;
  readonly declarations: DeclarationDraft[];
  readonly node: SyntaxNode;
  readonly isOverload: boolean;
}

export class Scope {
  readonly flow = new VariableFlow();
  /** The names declared here, with their symbols. */
  readonly declared = new Map<string, SymbolDraft | undefined>();
  readonly functions = new Map<string, Definition>();
  /** The declared types of variables. */
  readonly annotations = new Map<string, Expr>();
  readonly typeVariables = new Map<string, Expr>();
  /** Names in a `global` or `nonlocal` statement, with the scope that has them. */
  readonly outerNames = new Map<string, Scope>();
  /** Function bodies, which are walked last, since they see names that are bound below them. */
  readonly deferred: (() => void)[] = [];
  /** A class's `__init__`, which is walked ahead of the other methods, so that fields are defined there. */
  readonly initializers: (() => void)[] = [];
  readonly returns: Expr[] = [];
  readonly yields: Expr[] = [];
  /** What a `yield` evaluates to. */
  sent = x.unknown;
  readonly top: Scope;
  /** For a class body, its class. */
  owner: ClassInfo | undefined;
  /** For a method: its symbol, and the value of its first parameter. */
  method: { readonly symbol: SymbolDraft; readonly receiver: Expr } | undefined;
  /** How many lambdas and comprehensions are open. Their variables are declared nowhere. */
  inlineDepth = 0;
  private readonly definitionCounts = new Map<string, number>();

  constructor(
    readonly module: Module,
    readonly kind: 'module' | 'class' | 'function',
    /** The key that its declarations are published under. */
    readonly key: string,
    readonly parent?: Scope,
  ) {
    this.top = parent?.top ?? this;
  }

  get file(): FileBuilder {
    return this.module.file;
  }

  /** The body of the nearest class around this scope, or this scope. */
  get classScope(): Scope | undefined {
    return this.owner ? this : this.parent?.classScope;
  }

  /** The nearest method around this scope, or this scope. */
  get methodScope(): Scope | undefined {
    return this.method ? this : this.parent?.methodScope;
  }

  /** Where to publish a definition. Inside a function, each one of a name is its own variable value. */
  keyFor(name: string): string {
    if (this.kind !== 'function') return this.key;
    const count = this.definitionCounts.get(name) ?? 0;
    this.definitionCounts.set(name, count + 1);
    return count > 0 ? `${this.key}~${count}` : this.key;
  }

  /** Makes a name mean a definition or an import from here on. */
  define(name: string, value: Expr, symbol?: SymbolDraft): void {
    this.declared.set(name, symbol);
    this.flow.assign(name, this.kind === 'module' ? this.module.global(name) : value);
  }

  /** What a name holds at this point. */
  read(name: string): Expr {
    const value = this.flow.current(name) ?? this.flow.ever(name) ?? this.readOutside(name, this.kind === 'class');
    if (this.kind !== 'module' || !this.declared.has(name)) return value;
    const global = this.module.global(name);
    return value === global || this.inlineDepth > 0 ? value : x.custom(Op.Current, [global, value], name);
  }

  /** What a name refers to, if that can be a symbol or a package's API: not a local variable, nor a builtin. */
  referent(name: string, value: Expr): Expr | undefined {
    if (this.module.moduleNames.has(name)) return undefined;
    if (value.op === Op.Current) return value.args[0];
    if (value.name !== name && !this.module.importedNames.has(name)) return undefined;
    if (value.op === 'name') return isBuiltinName(name) && !this.top.declared.has(name) ? undefined : value;
    return value.op === 'declared' || (value.op === 'member' && value.flags === Space.Any) ? value : undefined;
  }

  typeVariable(name: string): Expr | undefined {
    return this.typeVariables.get(name) ?? this.parent?.typeVariable(name);
  }

  /** Walks a lambda or a comprehension. */
  inline(walk: () => Expr): Expr {
    let result = x.unknown;
    this.inlineDepth++;
    this.flow.branch(() => {
      result = walk();
    });
    this.inlineDepth--;
    return result;
  }

  /** Class bodies are invisible to what they hold, and run at once, so they see their function's present values. */
  private readOutside(name: string, runsNow: boolean): Expr {
    if (this.outerNames.get(name) === this.top) return this.module.global(name);
    for (let outer = this.parent; outer?.parent; outer = outer.parent) {
      if (outer.kind === 'class') continue;
      const isDirect = runsNow && outer === this.parent;
      const value = (isDirect ? outer.flow.current(name) : undefined) ?? outer.flow.ever(name);
      if (value) return value;
    }
    return this.module.global(name);
  }
}
