/** The definitions of one file by scope, and what a call's name means among them. */

import { CALLABLE_KINDS, type SymbolDraft } from 'spangraph/language';
import { append, cached } from 'spangraph/plugin';
import type { QualifiedName, Rules } from './rules.js';

export const TYPE_KINDS: ReadonlySet<string> = new Set(
  'class struct interface trait enum union object extension contract component message service type'.split(' '),
);
const SELF_WORDS: ReadonlySet<string> = new Set(['self', 'this', 'Self', '$self', '$this', '__MODULE__', '?MODULE']);
/** These are named like something else, and so are never what a call means. */
const UNCALLABLE_KINDS: ReadonlySet<string> = new Set(['extension', 'test', 'section']);

export interface Definition {
  readonly symbol: SymbolDraft;
  /** The scope inside it. */
  readonly inner: Scope;
  /** How many parameters it has, if the row can tell. */
  readonly arity: number | undefined;
}

/** Scopes with one qualified name share their members, as a type and its extensions do. */
class Members {
  readonly definitions = new Map<string, Definition[]>();
  private readonly nested = new Map<string, Members>();

  of(name: string): Members {
    return cached(this.nested, name, () => new Members());
  }

  existing(name: string): Members | undefined {
    return this.nested.get(name);
  }
}

export class Scope {
  readonly locals = new Set<string>();

  constructor(
    private readonly rules: Rules,
    readonly kind = 'file',
    private readonly parent?: Scope,
    private readonly members = new Members(),
    /** The members that `self` has here. */
    private readonly self?: Members,
  ) {}

  get isCallable(): boolean {
    return CALLABLE_KINDS.has(this.kind) || this.kind === 'macro';
  }

  add(symbol: SymbolDraft, arity: number | undefined): Definition {
    const { rules } = this;
    const name = rules.fold(symbol.name);
    const home = symbol.owner ? this.members.of(rules.fold(symbol.owner)) : this.members;
    const hasOwnSelf = TYPE_KINDS.has(symbol.kind) || symbol.kind === 'module';
    const members = hasOwnSelf || symbol.kind === 'namespace' ? home.of(name) : new Members();
    const self = hasOwnSelf ? members : symbol.owner ? home : this.self;
    const definition = { symbol, arity, inner: new Scope(rules, symbol.kind, this, members, self) };
    if (!UNCALLABLE_KINDS.has(symbol.kind)) append(home.definitions, name, definition);
    return definition;
  }

  /** The definitions that a name may mean here. None, if it is a local's or is not defined in this file. */
  find({ qualifier, name }: QualifiedName): readonly Definition[] {
    const { rules } = this;
    const key = rules.fold(name);
    if (SELF_WORDS.has(qualifier))
      return (this.self ?? (this.parent ? undefined : this.members))?.definitions.get(key) ?? [];
    const first = qualifier ? rules.fold(qualifier) : key;
    for (let scope: Scope | undefined = this; scope; scope = scope.parent) {
      const isHidden = !qualifier && TYPE_KINDS.has(scope.kind) && !rules.row.hasImplicitSelf;
      const members = qualifier ? scope.members.existing(first) : scope.members;
      const found = isHidden ? undefined : members?.definitions.get(key);
      if (found) return found;
      if (scope.locals.has(first)) break;
      // A method that is written outside its type still sees the type's members.
      const isOutside = !qualifier && rules.row.hasImplicitSelf && scope.self !== scope.parent?.self;
      const sibling = isOutside ? scope.self?.definitions.get(key) : undefined;
      if (sibling) return sibling;
    }
    return [];
  }
}
