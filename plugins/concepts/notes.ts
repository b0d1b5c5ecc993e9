import { NoteKind } from 'spangraph/tool';
import type { ZodType, z as zod } from 'zod';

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

export function readingSchemas(z: typeof zod): Record<string, ZodType> {
  const text = z.string();
  const concept = z.object({ name: text, description: text, symbols: z.array(z.object({ id: text, path: text })) });
  const relation = z.object({ from: text, relation: text, to: text });
  return readings.schema(z, z.object({ concepts: z.array(concept), relations: z.array(relation) }));
}

export function conceptId(name: string): string {
  return `concept:${name.toLowerCase().replace(/[\s_-]+/g, ' ')}`;
}
