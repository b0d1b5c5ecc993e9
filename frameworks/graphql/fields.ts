import type { Bus } from 'spangraph/framework';

export const GRAPHQL: Bus = { name: 'graphql', carries: 'call' };
export const ROOT_TYPE = /^(Query|Mutation|Subscription)$/i;

/** Servers turn `all_notes` and `AllNotes` into `allNotes`. */
export function keyOf(root: string, field: string): string {
  return `${root}.${field.replaceAll('_', '')}`.toLowerCase();
}
