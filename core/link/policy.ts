import type { Argument, CallChoice } from './calls.js';
import type { Linker } from './linker.js';
import type { Tracing } from './tracing.js';
import type {
  Callable,
  ExternalName,
  Instance,
  LinkedDeclaration,
  LinkedExpr,
  LinkedFile,
  ScopeValue,
  Value,
} from './values.js';

/** A member lookup. `site` is the expression that asks; its `file` is the asking file. */
export interface MemberQuery {
  readonly receiver: Value;
  readonly name: string;
  readonly space: number;
  readonly site: LinkedExpr;
}

/** An edge that a policy adds. Core takes its line from the symbol it starts at. */
export interface ImpliedLink {
  readonly from: LinkedDeclaration;
  readonly to: LinkedDeclaration;
  readonly relation: string;
}

/** Gives the parts of a manifest by name, as JSON values. It is called for any path that `isManifest` accepts. */
export type ManifestSplitter<Parts extends object = object> = (path: string, text: string) => Parts;

/**
 * What a language tells the linker. Every hook is optional, and the policy in force is that of the file whose
 * expression is being evaluated. A hook given `next` wraps core's own behaviour.
 *
 * Hooks must be pure and read the repository only through `linker`, which records what was asked. Cache with
 * `linker.memo`, never in a map of your own: that would hide the lookups, and updates would go stale.
 */
export interface LinkPolicy {
  /** What `x.module(specifier)` means in `from`: usually `scopeOf([key], path)`, `external(...)` or `MISSING`. */
  resolveModule?(specifier: string, from: LinkedFile, linker: Linker): Value;
  /** What linking needs of a manifest, for `linker.manifestPart`. An edit relinks only the readers of changed parts. */
  splitManifest?: ManifestSplitter;
  /** Evaluators for `x.custom` operations, and replacements for core's own (`element`, `index`, `await`...). */
  operations?: Readonly<Record<string, (expr: LinkedExpr, linker: Linker, next: () => Value) => Value>>;

  /** What those operations, and calls of the standard library, mean to a link pass that follows values. */
  tracing?: Tracing;

  /** Wraps member lookup, for extensions, impl blocks and transparent wrappers. It never sees a union. */
  member?(query: MemberQuery, linker: Linker, next: () => Value): Value;
  /** Narrows or replaces what one scope holds under a name: platform twins, linkage, prototypes. */
  visible?(found: readonly LinkedDeclaration[], site: LinkedExpr, linker: Linker): readonly LinkedDeclaration[];
  /** What a scope's `*` aliases lend does not depend on who asks, so each name is searched for once. */
  lendsAlike?: boolean;
  /** Whether a module has only the names that its scopes declare or are lent. Large barrels of those are indexed. */
  hasOnlyDeclared?(module: ScopeValue, linker: Linker): boolean;
  /** The supertypes of a declared type, given those it lists: an implicit root class, or mixins added elsewhere. */
  supertypes?(declaration: LinkedDeclaration, listed: readonly Value[], linker: Linker): readonly Value[];
  /**
   * The order in which supertypes are searched. `depthFirst` (the default) goes left to right with a shared base
   * last; `breadthFirst` takes the shallowest; `classesFirst` puts all classes before any interface.
   */
  memberOrder?: 'depthFirst' | 'breadthFirst' | 'classesFirst';
  /** Overloads in supertypes compete with a type's own, rather than being hidden by them. */
  inheritsOverloads?: boolean;

  constructorName?: string;
  /** A type without a constructor runs its supertype's. */
  inheritsConstructors?: boolean;
  callName?: string;
  /** The function that an instance stands for when a lambda is passed as it: a functional interface's method. */
  functionOf?(instance: Instance, linker: Linker): Value | undefined;
  /** Wraps the choice of what a call runs. */
  choose?(call: LinkedExpr, linker: Linker, next: () => CallChoice[]): CallChoice[];
  /** `best` (the default) takes the overload that fits most closely; `first` the first that fits at all. */
  overloads?: 'best' | 'first';
  /** What a rest parameter costs an overload, on the scale of `Fit`. By default, more than any fit. */
  restCost?: number;
  /** An extra cost for an overload, on the scale of `Fit`, whatever the arguments. */
  handicap?(callable: Callable): number;
  /** Nothing converts implicitly to a type of the repository, so very many overloads can be narrowed by subtype. */
  lacksConversions?: boolean;
  /** Wraps how well an argument fits a parameter's type: 0 is exact, more is worse; see `Fit`. */
  fit?(argument: Value, parameter: Value, linker: Linker, next: () => number): number;
  /** Whether a wrong number of arguments is an error worth reporting. Without this hook it is. */
  checksArity?(callable: Callable, args: readonly Argument[], from: LinkedFile): boolean;

  /** Joins the names of an external path. '.' by default. */
  pathSeparator?: string;
  /** The package API that a prelude's declaration stands for, if using it is worth recording. */
  externalName?(declaration: LinkedDeclaration, linker: Linker): ExternalName | undefined;
  /** Where an edge to a declaration should point instead, as from a prototype to its definition. */
  definitionOf?(declaration: LinkedDeclaration, from: LinkedFile, linker: Linker): LinkedDeclaration;
  /**
   * Edges that follow from a declaration of the linked file, such as interfaces satisfied by shape. `next` gives the
   * `overrides` edges of a method whose type is declared in the same file.
   */
  impliedLinks?(declaration: LinkedDeclaration, linker: Linker, next: () => ImpliedLink[]): ImpliedLink[];
}
