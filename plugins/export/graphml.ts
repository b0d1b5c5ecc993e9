/** GraphML, for Gephi, yEd, Cytoscape and NetworkX. */
import { type ExportContext, joined, Rows } from 'spangraph/tool';

const NODE_FIELDS = ['label', 'kind', 'file_type', 'source_file', 'source_location', 'end_line'];
const LINK_FIELDS = ['relation', 'confidence', 'source_file', 'source_location', 'lines'];
const WHOLE_NUMBERS = new Set(['end_line', 'community']);
/** XML 1.0 has no way to write these, even as references. */
const FORBIDDEN = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const ENTITIES: Readonly<Record<string, string>> = { '<': '&lt;', '>': '&gt;', '&': '&amp;', '"': '&quot;' };

function xml(value: unknown): string {
  return String(value)
    .replace(FORBIDDEN, '\ufffd')
    .replace(/[<>&"\t\n\r]/g, (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`);
}

/** The declarations of these fields, and a function that gives a row's values for them. */
function keysFor(element: 'node' | 'edge', fields: readonly string[]) {
  const ids = fields.map((field) => `${element[0]}_${xml(field)}`);
  const declare = (field: string, at: number) =>
    `<key id="${ids[at]}" for="${element}" attr.name="${xml(field)}" attr.type="${WHOLE_NUMBERS.has(field) ? 'int' : 'string'}"/>\n`;
  const dataOf = (row: object): string =>
    fields
      .map((field, at) => {
        const value = (row as Record<string, unknown>)[field];
        return value === undefined ? '' : `<data key="${ids[at]}">${xml(value)}</data>`;
      })
      .join('');
  return { declarations: fields.map(declare).join(''), dataOf };
}

function* graphmlText(rows: Rows): Generator<string> {
  const nodes = keysFor('node', [...NODE_FIELDS, ...rows.annotations.keys()]);
  const edges = keysFor('edge', LINK_FIELDS);
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n';
  yield `${nodes.declarations}${edges.declarations}<graph edgedefault="directed">\n`;
  yield* joined(rows.nodes(), (node) => `<node id="${xml(node.id)}">${nodes.dataOf(node)}</node>\n`);
  yield* joined(
    rows.links(),
    (link) => `<edge source="${xml(link.source)}" target="${xml(link.target)}">${edges.dataOf(link)}</edge>\n`,
  );
  yield '</graph>\n</graphml>\n';
}

export async function graphml(context: ExportContext): Promise<Iterable<string>> {
  return graphmlText(await Rows.of(context));
}
