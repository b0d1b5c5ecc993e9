/** What stands below a type or a method, and which sites reach a member from there. */
import { type Graph, type GraphSymbol, relatives, type Site, sortSites } from 'spangraph/tool';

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

/** Whether a site reaches a member through an heir of its owner, or through a type below that one. */
export function isThrough(graph: Graph, heir: GraphSymbol, member: GraphSymbol): (site: Site) => boolean {
  const heirs = relatives(graph, heir, 'below');
  const isInside = ({ file, line }: Site) =>
    heirs.some(({ path, startLine, endLine }) => path === file.path && startLine <= line && line <= endLine);
  const lines = new Map<string, Set<number>>();
  return (site) => {
    const { file } = site;
    if (!lines.has(file.path))
      lines.set(file.path, new Set(heirs.flatMap(({ name }) => graph.linesThrough(file, name, member.name))));
    return lines.get(file.path)?.has(site.line) || isInside(site);
  };
}
