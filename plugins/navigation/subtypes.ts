/** What stands below a type or a method. */
import { type Graph, type GraphSymbol, type Site, sortSites } from 'spangraph/tool';

/** The sites by which types extend a type, or methods replace a method, at any depth. */
export function subtypeSites(graph: Graph, symbol: GraphSymbol): Site[] {
  const relations = graph.vocabulary.relationsThat('subtypes', 'replaces');
  const found = new Map<number, Site>();
  const add = (above: { key: number }) => {
    for (const site of graph.incoming(above, relations))
      if (!found.has(site.sourceKey)) found.set(site.sourceKey, site);
  };
  add(symbol);
  for (const key of found.keys()) add({ key });
  return sortSites([...found.values()]);
}
