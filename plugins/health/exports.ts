/** Picks the exported symbols whose users must all be in the repository, and in sight of the graph. */
import { groupBy } from 'spangraph/plugin';
import type { Graph, GraphSymbol, IndexedFile } from 'spangraph/tool';

/** A file that no other uses is loaded by its place, as a page or a migration is, if at all. */
function isLoadedByName(graph: Graph, file: IndexedFile): boolean {
  return graph.sitesInto(file).some((site) => site.file !== file && !site.file.isTest && !site.is('loose'));
}

function isBarrel(graph: Graph, file: IndexedFile): boolean {
  const hasSymbols = graph.symbolsIn(file.path).some(({ isFile }) => !isFile);
  return !hasSymbols && graph.sitesFrom(file).every((site) => site.is('imports', 'loose'));
}

/** Whether a module is used as a value, itself or through barrels, so that its exports may be reached by key. */
function isUsedWhole(graph: Graph, file: IndexedFile, seen = new Set<IndexedFile>()): boolean {
  if (seen.has(file)) return false;
  seen.add(file);
  const module = graph.symbolById(file.path);
  return (module ? graph.incoming(module) : []).some((site) => {
    if (!site.is('imports')) return site.is('uses');
    // A barrel that nothing imports is a way in from outside.
    return isBarrel(graph, site.file) && (!isLoadedByName(graph, site.file) || isUsedWhole(graph, site.file, seen));
  });
}

export async function internalExports(graph: Graph, exported: readonly GraphSymbol[]): Promise<GraphSymbol[]> {
  const internal: GraphSymbol[][] = [];
  for (const [file, symbols] of groupBy(exported, (symbol) => symbol.file)) {
    const language = await graph.language(file.language)?.load();
    const own = symbols.filter((symbol) => language?.isExportInternal?.(symbol, graph));
    if (own.length > 0 && isLoadedByName(graph, file) && !isUsedWhole(graph, file)) internal.push(own);
  }
  return internal.flat();
}
