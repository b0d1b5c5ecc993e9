/**
 * What one row of the table can say about a language. Rows are plain data, so a user's config can hold one.
 * Fields that pick nodes hold a path; `path.ts` gives the notation.
 */

export interface Rule {
  /** Node types, separated by spaces. */
  readonly node: string;
  /** A path that must lead somewhere. */
  readonly when?: string;
  /** The path to the name that is defined, called, imported or bound. `name:` by default. */
  readonly name?: string;
}

/** The first rule that fits a node and finds a name wins. */
export interface DefinitionRule extends Rule {
  /** In a type, a `function` becomes a `method` and a `variable` a `field`. Variables in functions are left out. */
  readonly kind: string;
  /** Joins all that `name` finds, where otherwise the first counts. */
  readonly join?: string;
  /** Each node that `name` finds is a definition, as in `case a, b`. */
  readonly isList?: boolean;
  /** The path to the node that ends the definition, if that lies outside it. */
  readonly end?: string;
  /** The definition runs up to the next sibling that this rule fits, as a label does. */
  readonly runsToNext?: boolean;
  /** The path to its parameters, where their number tells namesakes apart. */
  readonly parameters?: string;
}

export interface CallRule extends Rule {
  /** The path to the receiver, if it is not part of the name. */
  readonly receiver?: string;
  /** The path to the arguments, where their number tells namesakes apart. */
  readonly arguments?: string;
}

export interface Row {
  readonly name: string;
  /** A bundled grammar. The row's name by default. */
  readonly grammar?: string;
  /** Compile the grammar without V8's optimiser. */
  readonly baseline?: boolean;
  readonly category?: 'code' | 'document';
  readonly extensions?: readonly string[];
  readonly fileNames?: readonly string[];
  readonly shebangs?: readonly string[];
  /** Maven or Gradle runs its tests. */
  readonly runsOnJvm?: boolean;
  /** A regular expression for the text of its files, where another language shares an extension. */
  readonly recognizes?: string;

  readonly definitions: readonly DefinitionRule[];
  /** Types of parents that belong to the span of the definition in them, such as `let` or `template <…>`. */
  readonly wrappers?: string;
  /** A path from the sibling before a definition. If it leads somewhere, that sibling joins the span. */
  readonly leading?: string;
  /** The same for a sibling that is the definition's doc: the path leads to its text. */
  readonly doc?: string;
  /** Neighbouring functions with one name are clauses of one function. */
  readonly hasClauses?: boolean;
  /** A regular expression for the signatures of definitions that other files cannot see. */
  readonly private?: string;

  readonly calls?: readonly CallRule[];
  /** Local names, which hide definitions. Those in nodes named like `parameter` or `pattern` are found anyway. */
  readonly locals?: readonly Rule[];
  /** Nodes with nothing to find in them, such as quoted code. */
  readonly skip?: readonly Rule[];
  /** What stands between a receiver or an owner and a name. `.` by default. */
  readonly separators?: readonly string[];
  /** A bare name may mean a method of the enclosing type. */
  readonly hasImplicitSelf?: boolean;
  readonly ignoresCase?: boolean;

  readonly imports?: readonly Rule[];
  /** Imports name modules, whose parts this separates, rather than files. */
  readonly moduleSeparator?: string;
  /** Folders that imports start from, in the importing file's folder or any above it. '' is that folder itself. */
  readonly roots?: readonly string[];
  /** A regular expression for the start of an import that stands for one of the `roots`. */
  readonly rootPrefix?: string;
  /** The files that stand for an imported folder. */
  readonly indexFiles?: readonly string[];
}

export function define(kind: string, node: string, name?: string, more?: Partial<DefinitionRule>): DefinitionRule {
  return { kind, node, name, ...more };
}

export function rule(node: string, name?: string, when?: string): Rule {
  return { node, name, when };
}
