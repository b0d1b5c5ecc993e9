/** What the extractor and the policy must agree on: scope keys, traits and custom operations. */
import { type Expr, Trait, x } from 'spangraph/language';

export const Scope = {
  /** What importers of a folder see. Commands and external tests get scopes of their own beside it. */
  package: (folder: string): string => `go:${folder}/`,
  prelude: (importPath: string): string => `go-std:${importPath}/`,
  /** Holds the name of a folder's package, if that differs from the folder's. */
  packageName: (folder: string): string => `go-name:${folder}`,
  /** By a type's name, the aliases that a package gives it, whose `members` may hold more of its methods. */
  aliases: (packageScope: string): string => `${packageScope}=`,
  /** By path, each file that was read, tagged with its build constraint. */
  files: 'go-files',
  /** By `methodKey`, the interfaces whose first method has it. */
  interfaces: 'go-interfaces',
  /** The same for the interfaces of one folder's tests, which nothing else can import. */
  testInterfaces: (folder: string): string => `go-interfaces:${folder}`,
  /** By the bare name of a type, those that embed a type of that name. */
  embedders: 'go-embedders',
} as const;

export const GoTrait = {
  /** Written `type B A`: it has the fields of its supertype, but not the methods. */
  Defined: Trait.Custom,
  /** An interface that lists types, and so is not satisfied by methods alone. */
  Constraint: Trait.Custom << 1,
} as const;

export const Op = {
  /** A predeclared type, or a slice, map or channel with its type arguments. */
  Builtin: 'builtin',
  /** The key or the value that `range` gives. */
  Range: 'range',
  /** `f[A](…)` or `table[key](…)`, which look alike. */
  Subscript: 'subscript',
  /** The key in `T{key: …}`: a field, unless `T` turns out to be a map or an array. */
  Key: 'key',
  /** The type of an arithmetic result. */
  Arithmetic: 'arithmetic',
  /** A type parameter as a method's receiver names it. */
  ReceiverParameter: 'receiverParameter',
  /** A name that may be an import whose package is not named after its path. */
  Qualifier: 'qualifier',
} as const;

export const Container = { Slice: '[]', Map: 'map', Channel: 'chan' } as const;

export function builtin(name: string, args: readonly Expr[] = []): Expr {
  return x.custom(Op.Builtin, args, name);
}

export function isExported(name: string): boolean {
  const first = name.charCodeAt(0);
  return first < 128 ? first >= 65 && first <= 90 : /^\p{Lu}/u.test(name);
}

/** Equal for two methods that may be the same one. An unexported name means something only in its own folder. */
export function methodKey(name: string, signature: Expr, folder: string): string {
  return `${name}/${signature.flags}${isExported(name) ? '' : `/${folder}`}`;
}

/** The flag of a call like `f(g())`, where the results of `g` may fill several parameters. */
export const FORWARDS_RESULTS = 1;
