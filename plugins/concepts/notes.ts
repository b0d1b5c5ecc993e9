import { NoteKind } from 'spangraph/tool';

export const CONCEPT_RELATIONS = {
  depends_on: 'a concept needs another, as a model read it',
  part_of: 'a concept belongs to another, as a model read it',
  relates_to: 'a concept bears on another, or on code, as a model read it',
};

export interface Concept {
  readonly name: string;
  readonly description: string;
  /** The code that the passage ties it to. */
  readonly symbols: readonly { readonly id: string; readonly path: string }[];
}

/** What a model found in one section of a document. */
export interface Reading {
  readonly concepts: readonly Concept[];
  /** Their ends are names in `concepts`. */
  readonly relations: readonly { readonly from: string; readonly relation: string; readonly to: string }[];
}

export const readings = new NoteKind<Reading>('concepts', 'reading ');

export function conceptId(name: string): string {
  return `concept:${name.toLowerCase().replace(/[\s_-]+/g, ' ')}`;
}
