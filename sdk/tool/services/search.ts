/** Finds symbols from words or a name. */
import type { GraphSymbol, IndexedFile } from '../../../core/graph/symbol.js';
import { defineService } from '../../../core/plugin/service.js';

export interface Hit {
  readonly symbol: GraphSymbol;
  readonly score: number;
}

export interface SearchRequest {
  readonly query: string;
  readonly limit: number;
  readonly kind?: string | undefined;
  /** A file, a folder, or a .gitignore-style pattern. */
  readonly path?: string | undefined;
  readonly onlyTestFiles?: boolean;
  /** The answer is about one place in the code rather than a list of places, so tests count for less. */
  readonly isFocused?: boolean;
  /** `hybrid` unless said otherwise. */
  readonly mode?: 'hybrid' | 'lexical' | 'semantic' | undefined;
}

/** A place that the query names directly, by a path or by a frame of a stack trace. */
export interface Anchor {
  /** The file, if the query gives no line. */
  readonly symbol: GraphSymbol;
  /** 0 if the query gives none, or one that lies outside the function that it names. */
  readonly line: number;
}

/** A term of the query, as `termsIn` gives those of a text. */
export interface SearchTerm {
  readonly text: string;
  /** Its weight in the query, times its rarity in the project. */
  readonly worth: number;
  /** The terms of one idea are alternatives, such as `built` and `build`. */
  readonly idea: number;
  /** The query holds it, and it is no variant that the search added. */
  readonly isLiteral: boolean;
  /** Some file holds it. */
  readonly isKnown: boolean;
}

/** A line that a pasted text comes from. */
export interface TextMatch {
  readonly file: IndexedFile;
  readonly line: number;
  /** The line, as an answer shows it. */
  readonly text: string;
  /** The innermost symbol around it, if the file has any nodes. */
  readonly symbol: GraphSymbol | undefined;
  /** What leads from the text to the line, such as `key cart.confirm`; '' if the line holds the text itself. */
  readonly through: string;
}

export interface SearchResult {
  /** Best first. */
  readonly hits: readonly Hit[];
  /** How many symbols matched, within the limit or past it. */
  readonly total: number;
  /** What the result lacks, or ''. */
  readonly note: string;
  readonly terms: readonly SearchTerm[];
  /** Frames come innermost first. */
  readonly anchors: readonly Anchor[];
  /** The query is a pasted issue or trace rather than a question. */
  readonly isLong: boolean;
  /** It asks for tests or documents. */
  readonly isBeyondCode: boolean;
  /** The semantic backend's best matches, by key. */
  readonly byMeaning: readonly number[];
}

export interface Search {
  find(request: SearchRequest): Promise<SearchResult>;
  /** Where the messages, labels, keys and variables in a text come from, best first. */
  findText(text: string): Promise<readonly TextMatch[]>;
}

export const searchService = defineService<Search>('search');
