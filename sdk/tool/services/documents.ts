/** Reads prose that is no file of the project, such as a page from the web. */
import type { Linker } from '../../../core/link/linker.js';
import type { LinkedDeclaration } from '../../../core/link/values.js';
import { defineService } from '../../../core/plugin/service.js';

/** Positions are offsets in the text. */
export interface ReadDocument {
  readonly headings: readonly { readonly title: string; readonly start: number }[];
  /** The symbols that it names. */
  readonly mentions: readonly { readonly symbol: LinkedDeclaration; readonly at: number }[];
}

/** Link passes use it, so its provider must do without `project` and `graph`. */
export interface Documents {
  read(markdown: string, linker: Linker): ReadDocument;
}

export const documentService = defineService<Documents>('documents');
