/** Turns stored readings into nodes and edges, for as long as their sections are unchanged. */

import type { LinkPass, PassEdge, PassNode } from 'spangraph/framework';
import { cached } from 'spangraph/plugin';
import { contentOf, type GraphSymbol } from 'spangraph/tool';
import { conceptId, readings } from './notes.js';

export const conceptPass: LinkPass = {
  name: 'concepts',
  readsNotes: true,
  run(context) {
    const byPath = new Map<string, readonly GraphSymbol[]>();
    const symbolsIn = (path: string) => cached(byPath, path, () => context.symbolsIn(path));
    const find = ({ id, path }: { id: string; path: string }) => symbolsIn(path).find((symbol) => symbol.id === id);
    const nodes = new Map<string, PassNode>();
    const edges = new Map<string, PassEdge>();
    const relate = (from: string, relation: string, to: string | GraphSymbol) => {
      const line = nodes.get(from)?.line ?? 0;
      const key = [from, relation, typeof to === 'string' ? to : to.id].join('\n');
      edges.set(key, { from, to, relation, line, isInferred: true });
    };

    for (const note of readings.read(context.notes)) {
      const passage = find(note);
      if (!passage) continue;
      const members = symbolsIn(note.path).filter(({ parentKey }) => parentKey === passage.key);
      if (passage.file.hash !== note.fileHash && contentOf(passage, members) !== note.content) continue;
      const { path, line } = passage;
      for (const { name, description, symbols } of note.value.concepts) {
        const id = conceptId(name);
        cached(nodes, id, () => ({ id, name, kind: 'concept', path, line, doc: description }));
        edges.set(`${passage.id}\n${id}`, { from: passage, to: id, relation: 'describes', line, isInferred: true });
        for (const symbol of symbols.flatMap((one) => find(one) ?? [])) relate(id, 'relates_to', symbol);
      }
      for (const { from, relation, to } of note.value.relations) relate(conceptId(from), relation, conceptId(to));
    }
    return { nodes: [...nodes.values()], edges: [...edges.values()] };
  },
};
