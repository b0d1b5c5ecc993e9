/** What goes to a worker, and the flat record that comes back. */
import type { SearchRecord } from '../search/gatherer.js';

export interface SourceBytes {
  readonly path: string;
  readonly bytes: Uint8Array;
  /** For a prelude, whose language is not detected. */
  readonly language?: string;
  /** Why it is not to be parsed. Its words are still wanted. */
  readonly skipped?: string;
}

export interface ExtractedFile {
  readonly path: string;
  /** The language or reader that took it, or ''. */
  readonly language: string;
  /** Why it has no facts, or ''. */
  readonly skipped: string;
  /** The reason may pass, as a timeout does, so the outcome must not be cached. */
  readonly isTransient?: boolean;
  /** Kept for a manifest, and for a file whose text cannot be read from its bytes. */
  readonly text?: string;
  /** Absent if it holds no text. */
  readonly content?: Content;
  readonly facts?: ExtractedFacts;
}

/** What is known of any file of text, whether or not it was parsed. */
export interface Content {
  readonly lines: number;
  readonly encoding: string;
  readonly isGenerated: boolean;
  /** As `wordKeysOf` gives them. */
  readonly wordKeys: string;
}

export interface ExtractedFacts {
  /** The language whose policy links it. */
  readonly linkLanguage: string;
  readonly category: string;
  readonly lines: number;
  readonly isTest: boolean;
  readonly structure: number;
  readonly diagnostic: string;
  /** The channels of its findings. */
  readonly channels: readonly string[];
  /** Its `SymbolRecord`s, as `packNodes` wrote them. */
  readonly nodes: string;
  readonly summary: Uint8Array;
  readonly uses: Uint8Array;
  /** The keys that it publishes, as the bytes of an `Int32Array`. */
  readonly published: Uint8Array;
  readonly search: SearchRecord;
  /** As `packRegions` wrote them. Absent if its own text was not parsed. */
  readonly regions?: Uint8Array;
}
