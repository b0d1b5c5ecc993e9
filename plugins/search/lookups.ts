/** Reads of the search index, remembered for a revision: questions keep meeting the same common words and files. */
import { cached } from 'spangraph/plugin';
import type { Graph, IndexedFile, Postings } from 'spangraph/tool';

const MAX_REMEMBERED = 2000;

export type Holders = ReturnType<Graph['search']['holders']>;

function remembered<Key, Value>(graph: Graph, owner: object, key: Key, read: () => Value): Value {
  const known = graph.memo(owner, () => new Map<Key, Value>());
  if (known.size > MAX_REMEMBERED) known.clear();
  return cached(known, key, read);
}

export function holdersOf(graph: Graph, term: string): Holders {
  return remembered(graph, holdersOf, term, () => graph.search.holders(term));
}

/** The file must have nodes. */
export function postingsOf(graph: Graph, { id }: IndexedFile): Postings {
  return remembered(graph, postingsOf, id, () => graph.search.postings(id) as Postings);
}

export function totalsOf(graph: Graph): ReturnType<Graph['search']['totals']> {
  return graph.memo(totalsOf, () => graph.search.totals());
}

/** BM25's inverse document frequency. */
export function rarity(holders: number, total: number): number {
  return Math.log(1 + (Math.max(0, total - holders) + 0.5) / (holders + 0.5));
}
