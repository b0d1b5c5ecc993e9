/** Spans and sites come from the current graph, so they fit the text even while the atlas lags. */
import type { Graph, Project } from 'spangraph/tool';
import type { Atlas } from './model/atlas.js';
import type { Reader } from './model/reader.js';

/** The annotation that holds the one-line summaries which agents stored. */
const SUMMARY = 'summary';

export async function graphReader(project: Project, graph: Graph, atlas: Atlas): Promise<Reader> {
  const summaries = (await project.annotations(graph, [SUMMARY])).get(SUMMARY);
  const symbolAt = (node: number) => graph.symbolById(atlas.nodes.ids[node] as string);
  return {
    headingOf(node) {
      const symbol = symbolAt(node);
      if (!symbol) return undefined;
      const { signature, startLine, endLine } = symbol;
      return { signature, doc: [summaries?.of(symbol), symbol.doc].filter(Boolean).join('\n\n'), startLine, endLine };
    },
    linesOf: (node) => project.lines(graph, symbolAt(node)?.path ?? ''),
    sitesOf(node) {
      const symbol = symbolAt(node);
      return (symbol ? graph.outgoing(symbol) : []).flatMap(({ target: { id }, line }) => {
        const target = atlas.nodeOf(id);
        return target === undefined ? [] : { target, line };
      });
    },
  };
}
