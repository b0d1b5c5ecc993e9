/** What the extractor and the link policy agree on. */
import { type Expr, Space, x } from 'spangraph/language';

/** The scope of top-level constants and methods. That of `A::B` is `ruby::A::B`, whichever file opens it. */
export const TOP = 'ruby';

/** A class's constants, instance methods and singleton methods share its scope, and may share a name. */
export const Side = { Instance: Space.Value, Constant: Space.Type, Singleton: Space.Macro } as const;

/** The parameter that takes a block. Its type says what the method yields. */
export const BLOCK = '&';
/** Declared in a class for each module that it extends. */
export const EXTENDS = '<extend>';
/** Declared in a class that makes methods at run time, so that an absent one is not missing. */
export const DYNAMIC = '<dynamic>';

/** The operation (otherwise, receiver, result): `result` if the receiver is a builtin collection. */
export const OF_COLLECTION = 'ofCollection';
/** The operation (element?), named for a builtin class: an instance of it. */
export const CORE_CLASS = 'coreClass';
/** The operation (method): the method if one is proven, and else nothing to report. */
export const OPERATOR = 'operator';

export function coreInstance(name: string, ...args: Expr[]): Expr {
  return x.custom(CORE_CLASS, args, name);
}

export const STRING = coreInstance('String');
export const SYMBOL = coreInstance('Symbol');
export const SCALAR = coreInstance('Object');
