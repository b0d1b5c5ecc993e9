/** Finds symbols from words or a name. */
import type { GraphSymbol } from '../../../core/graph/symbol.js';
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
  /** `hybrid` unless said otherwise. */
  readonly mode?: 'hybrid' | 'lexical' | 'semantic' | undefined;
}

export interface SearchResult {
  /** Best first. */
  readonly hits: readonly Hit[];
  /** How many symbols matched, within the limit or past it. */
  readonly total: number;
  /** What the result lacks, or ''. */
  readonly note: string;
}

export interface Search {
  find(request: SearchRequest): Promise<SearchResult>;
}

export const searchService = defineService<Search>('search');
