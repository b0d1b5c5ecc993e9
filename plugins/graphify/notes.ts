/** What is kept of Graphify's graphs, in notes, and the link pass that puts it back into every index. */

import { type LinkPass, type PassEndpoint, SymbolFlag } from 'spangraph/framework';
import { cached } from 'spangraph/plugin';
import type { GraphSymbol, KeyValueStore } from 'spangraph/tool';
import type { ZodType, z as zod } from 'zod';

export const PLUGIN_NAME = 'graphify';
/** Starts the id of every imported node. */
export const ID_PREFIX = 'graphify:';
const NODE_PREFIX = 'node:';
const EDGE_PREFIX = 'edge:';

export const RELATIONS = {
  rationale_for: 'explains why it is as it is (imported)',
  cites: 'cites a paper or document (imported)',
  conceptually_related_to: 'bears on it (imported)',
  semantically_similar_to: 'does or says something alike (imported)',
  shares_data_with: 'works on the same data (imported)',
  participates_in: 'belongs to a group or flow (imported)',
  possibly_related_to: 'a model was unsure of the tie (imported)',
};

export interface KeptNode {
  readonly id: string;
  readonly name: string;
  readonly kind: string;
  /** '' if it stands in no file of the project. */
  readonly path: string;
  readonly line: number;
  readonly doc: string;
}

/** A kept node by its id, or one of our own symbols by its id and file. */
export interface End {
  readonly id: string;
  readonly path?: string;
}

export interface KeptEdge {
  readonly from: End;
  readonly to: End;
  readonly relation: string;
  readonly line: number;
  readonly isInferred: boolean;
}

export interface Kept {
  readonly nodes: readonly KeptNode[];
  readonly edges: readonly KeptEdge[];
}

export function keptSchemas(z: typeof zod): Record<string, ZodType> {
  const [text, line] = [z.string(), z.number()];
  const end = z.object({ id: text, path: text.optional() });
  return {
    [NODE_PREFIX]: z.object({ id: text, name: text, kind: text, path: text, line, doc: text }),
    [EDGE_PREFIX]: z.object({ from: end, to: end, relation: text, line, isInferred: z.boolean() }),
  };
}

export function readKept(notes: KeyValueStore): Kept {
  return {
    nodes: notes.entries<KeptNode>(NODE_PREFIX).map(([, node]) => node),
    edges: notes.entries<KeptEdge>(EDGE_PREFIX).map(([, edge]) => edge),
  };
}

function entriesOf({ nodes, edges }: Kept): [string, unknown][] {
  return [
    ...nodes.map((node): [string, unknown] => [NODE_PREFIX + node.id, node]),
    ...edges.map((edge): [string, unknown] => [
      EDGE_PREFIX + JSON.stringify([edge.from.id, edge.relation, edge.to.id]),
      edge,
    ]),
  ];
}

/** Removes some and adds others, all or nothing. */
export function changeKept(notes: KeyValueStore, removed: Kept, added: Kept = { nodes: [], edges: [] }): void {
  notes.setMany(
    new Map([...entriesOf(removed).map(([key]): [string, unknown] => [key, undefined]), ...entriesOf(added)]),
  );
}

export const importedPass: LinkPass = {
  name: 'graphify',
  // With no channel, it runs only once there are notes.
  channels: [],
  readsNotes: true,
  run(context) {
    const { nodes, edges } = readKept(context.notes);
    const files = new Map<string, Map<string, GraphSymbol>>();
    const symbolsIn = (path: string) =>
      cached(files, path, () => new Map(context.symbolsIn(path).map((symbol) => [symbol.id, symbol])));
    const endpoint = ({ id, path }: End): PassEndpoint | undefined =>
      path === undefined ? id : symbolsIn(path).get(id);
    return {
      nodes: nodes.map((node) => {
        const file = node.path ? symbolsIn(node.path).get(node.path) : undefined;
        return {
          ...node,
          line: Math.min(node.line, file?.endLine ?? node.line),
          flags: file?.file.isTest ? SymbolFlag.Test : 0,
        };
      }),
      edges: edges.flatMap((edge) => {
        const [from, to] = [endpoint(edge.from), endpoint(edge.to)];
        return from && to ? { ...edge, from, to } : [];
      }),
    };
  },
};
