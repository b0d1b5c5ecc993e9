/** The scopes and operations that Dart's extractor and policy share. */
import { type Expr, TypedTrait, x } from 'spangraph/language';

/** Every top-level name of every library. Imports decide which of them a file sees. */
export const GLOBAL = 'dart:';
/** Under a library's path, its imports and exports, each with a `Directive` as its tag. */
export const DIRECTIVES = 'dart:directives';
/** Under a part's path, a declaration of the library that it belongs to. */
export const PARTS = 'dart:parts';
/** The index of extensions' members. An entry's tag is its extension's name. */
export const EXTENSIONS = 'dart:extensions';
/** The method that makes an object callable. */
export const CALL_NAME = 'call';
/** Bound, inside a class, to its superclass. */
export const SUPERCLASS = '<superclass>';

/** The trait of a getter or a setter, which are declared as variables. */
export const ACCESSOR = TypedTrait.Custom;

export interface NameFilter {
  readonly show?: readonly string[] | undefined;
  readonly hide: readonly string[];
}

export interface Directive extends NameFilter {
  readonly uri: string;
  readonly isExport: boolean;
  readonly prefix: string;
}

/** A value of a class of `dart:core`. */
export function core(name: string, args: readonly Expr[] = []): Expr {
  return x.custom('core', args, name);
}

/** A setter is declared apart from its getter. */
export function setterName(name: string): string {
  return `${name}=`;
}
