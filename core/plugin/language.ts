import type { FileBuilder } from '../extract/file-builder.js';
import type { TemplateOptions, TemplateScope } from '../extract/template.js';
import type { Graph } from '../graph/graph.js';
import type { GraphSymbol } from '../graph/symbol.js';
import type { PolicyExtension } from '../link/extension.js';
import type { LinkPolicy } from '../link/policy.js';
import type { TestFile, TestRunner, TestSurroundings } from './tests.js';

export type FileCategory = 'code' | 'document' | 'data' | 'media';

/** The heavy half of a language, loaded when the first of its files is met. */
export interface LanguageImplementation {
  /** Records a file's symbols, declarations and references. It must depend on nothing but `file`. */
  extract(file: FileBuilder): void | Promise<void>;
  readonly policy?: LinkPolicy;
  /** Opens the outermost block of a template whose code is in this language. It follows `extract` of the same file. */
  template?(file: FileBuilder, options: TemplateOptions): Promise<TemplateScope>;
  /** How the project runs a test file, if that can be told. */
  testRunner?(file: TestFile, around: TestSurroundings): TestRunner | undefined;
  /** Whether only the repository's own code can use an exported symbol, as in a package that is never published. */
  isExportInternal?(symbol: GraphSymbol, graph: Graph): boolean;
}

/** A language, or a reader: the same contract serves formats that tree-sitter does not parse. */
export interface Language {
  readonly name: string;
  /** `code` unless said otherwise. */
  readonly category?: FileCategory;
  /** Lower case, with the dot. */
  readonly extensions?: readonly string[];
  /** Whole file names, which win over extensions. */
  readonly fileNames?: readonly string[];
  /** Interpreters, without a version, for files that have no extension. */
  readonly shebangs?: readonly string[];
  /** Claims files by path, ahead of names and extensions. */
  matches?(path: string): boolean;
  /** Where languages share an extension, one that has this hook takes the file only if it accepts the text. */
  recognizes?(text: string, path: string): boolean;
  /** The extractor reads `file.bytes`, and the file is not decoded or checked for being text. */
  readonly isBinary?: boolean;
  /** The extractor needs only the path, so the file is never read: media, or secrets. */
  readonly ignoresContent?: boolean;
  /** A size limit in bytes that replaces the `maxFileSize` setting. */
  readonly maxFileSize?: number;
  /** Files that the policy reads through `linker.readManifest`. `text` is given once the file has been read. */
  isManifest?(path: string, text?: string): boolean;
  /** Gives `file.isTest` its first value. Without this hook, code goes by the shared default: `tests/`, `a_test.x`... */
  isTestPath?(path: string, isByDefault: boolean): boolean;
  /** A function may be called with more arguments than it has parameters. */
  readonly ignoresExtraArguments?: boolean;
  /** Declarations for the standard library, in the language itself. Each is indexed as `<prelude>/NAME/FILE`. */
  readonly preludes?: readonly URL[];
  /** Other languages whose extractor or preludes this one needs. */
  readonly uses?: readonly string[];
  /** For the table of languages: how far calls are followed. */
  readonly calls?: 'resolved' | 'same-file' | 'none';
  load(): Promise<LanguageImplementation>;
}

/** What a wrapper is given first: the function that it stands in for, or a function that makes that one. */
export type WrapperArgument = 'function' | 'factory';

/** Declarations for a dependency, written in `language`. */
export interface Prelude {
  readonly language: string;
  readonly url: URL;
}

/**
 * Says what a library means. A file *uses* it if it passes `languages`, `packages` and `recognizes`. Its preludes and
 * its policy hold for the whole repository while any file uses it, and cost nothing otherwise.
 */
export interface Framework {
  /** The `disable` setting takes it, and a later framework of this name replaces this one. */
  readonly name: string;
  /** A name for a group of frameworks, by which they are all disabled or replaced at once. */
  readonly bundle?: string;
  /** The languages whose files it reads. All code, if absent. */
  readonly languages?: readonly string[];
  /** It runs only on files that import one of these, or something below one. On every file, if absent. */
  readonly packages?: readonly string[];
  /** Accepts a file by its text or path, for a library that need not be imported. */
  recognizes?(file: FileBuilder): boolean;
  /** Runs in the worker after the file's language, and adds findings for a link pass, or references of its own. */
  extract?(file: FileBuilder): void | Promise<void>;
  /** Each is indexed as `<prelude>/LANGUAGE/NAME/FILE`. */
  readonly preludes?: readonly Prelude[];
  /**
   * The library's functions that stand in for a function, by qualified name. A variable that is given such a call of a
   * function literal is one symbol, that function.
   */
  readonly wrappers?: Readonly<Record<string, WrapperArgument>>;
  /** Loads hooks that wrap the link policies of its `languages` and of its preludes' languages. */
  policy?(): Promise<PolicyExtension>;
}
