/** The `html` export: the viewer's page with the whole graph inside it. */
import type { Graph, GraphSymbol, Project } from 'spangraph/tool';
import { pageDocument } from './document.js';
import { loadAtlas } from './load-atlas.js';
import type { Embedded } from './model/answers.js';
import { docOf, SUMMARY } from './node-text.js';

function withPlainArrays(_: string, value: unknown): unknown {
  return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
}

export async function exportHtml(project: Project, graph: Graph, hasSource: boolean): Promise<string[]> {
  const { atlas, columns } = await loadAtlas(project, graph);
  const annotations = await project.annotations(graph, [SUMMARY]);
  const symbolsByKey = new Map(Array.from(graph.allSymbols(), (symbol) => [symbol.key, symbol]));
  const symbols = Array.from(columns.keys, (key) => symbolsByKey.get(key) as GraphSymbol);
  const files = hasSource ? [...symbols.entries()].filter(([, { isFile }]) => isFile) : [];
  const embedded: Embedded = {
    atlas: atlas.data,
    texts: symbols.map((symbol) => [symbol.signature, docOf(symbol, annotations), symbol.startLine, symbol.endLine]),
    sources: Object.fromEntries(files.map(([node, { path }]) => [node, project.lines(graph, path)])),
  };
  return [pageDocument(JSON.stringify(embedded, withPlainArrays))];
}
