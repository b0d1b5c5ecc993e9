/** The `html` export: the viewer's page with the whole graph inside it. */
import type { Graph, Project } from 'spangraph/tool';
import { pageDocument } from './document.js';
import { graphReader } from './graph-reader.js';
import { loadAtlas } from './load-atlas.js';
import type { Embedded, Heading } from './model/reader.js';

function withPlainArrays(_: string, value: unknown): unknown {
  return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
}

export async function exportHtml(project: Project, graph: Graph, hasSource: boolean): Promise<string[]> {
  const { atlas } = await loadAtlas(project, graph);
  const reader = await graphReader(project, graph, atlas);
  const nodes = [...atlas.nodes.ids.keys()];
  const withSource = hasSource ? nodes : [];
  const files = withSource.filter((node) => atlas.isFile(node));
  const users = withSource.filter((node) => atlas.outgoing.count(node) > 0);
  const embedded: Embedded = {
    atlas: atlas.data,
    texts: nodes.map((node) => {
      const { signature, doc, startLine, endLine } = reader.headingOf(node) as Heading;
      return [signature, doc, startLine, endLine];
    }),
    sources: Object.fromEntries(files.map((node) => [node, reader.linesOf(node) ?? []])),
    sites: Object.fromEntries(
      users.map((node) => [node, reader.sitesOf(node).map((site) => [site.target, site.line])]),
    ),
  };
  return [pageDocument(JSON.stringify(embedded, withPlainArrays))];
}
