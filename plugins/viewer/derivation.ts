import type { Derivation } from 'spangraph/tool';
import type { Columns } from './columns.js';

export const columnsDerivation: Derivation<Columns> = {
  name: 'viewer columns',
  compute: async ({ graph }) => (await import('./columns.js')).columnsOf(graph),
};
