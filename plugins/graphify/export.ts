/** Writes the files that Graphify would, so that its commands and the tools built on it can read our graph. */

import { resolveInside, UserError } from 'spangraph/plugin';
import {
  communitiesOf,
  type ExportContext,
  type LinkRow,
  nodeLinkText,
  Rows,
  reportService,
  writeFolder,
} from 'spangraph/tool';
import { ID_PREFIX } from './notes.js';
import { LABELS_FILE } from './read.js';

const FILE_TYPES: Readonly<Record<string, string>> = { data: 'document', media: 'image' };
const SCORES = { EXTRACTED: 1, INFERRED: 0.8, AMBIGUOUS: 0.2 };
const CALL_MARKS: Readonly<Record<string, string>> = { function: '', test: '', method: '.', constructor: '.' };

function* nodesOf(rows: Rows): Generator<object> {
  for (const node of rows.nodes()) {
    const mark = CALL_MARKS[node.kind];
    yield {
      ...node,
      label: mark === undefined ? node.label : `${mark}${node.label}()`,
      file_type: FILE_TYPES[node.file_type] ?? node.file_type,
      ...(node.id.startsWith(ID_PREFIX) ? {} : { _origin: 'ast' }),
    };
  }
}

/** Its graph holds one edge between two nodes, so each pair keeps its first asserted link, or else a call. */
function* linksOf(rows: Rows): Generator<object> {
  const pairs = new Map<string, LinkRow>();
  for (const link of rows.links()) {
    const pair = `${link.source}\0${link.target}`;
    if (!pairs.has(pair) || (link.relation === 'calls' && link.confidence !== 'AMBIGUOUS')) pairs.set(pair, link);
  }
  for (const link of pairs.values()) {
    const isImported = [link.source, link.target].some((id) => id.startsWith(ID_PREFIX));
    yield { ...link, confidence_score: SCORES[link.confidence], weight: 1, ...(isImported ? {} : { _origin: 'ast' }) };
  }
}

export async function exportGraphify(context: ExportContext, out: string | undefined): Promise<{ wrote: string }> {
  const { project, graph } = context;
  const folder = out ?? resolveInside(project.root, 'graphify-out');
  const viewer = project.registry.all('exporters').find(({ format }) => format === 'html');
  let html: Iterable<string> | undefined;
  let whyNoPage = 'the viewer plugin is disabled';
  try {
    const result = await viewer?.export(context, { out: undefined });
    if (result && !('wrote' in result)) html = result;
  } catch (error) {
    // A graph may be too large for one page, and the other files are still of use.
    if (!(error instanceof UserError)) throw error;
    whyNoPage = error.message;
  }
  const communities = await communitiesOf(project, graph, { isCurrent: true });
  const report = await (await project.services(graph).useIfPresent(reportService))?.markdown({ isCurrent: true });
  const rows = await Rows.of(context);
  const head = {
    directed: true,
    multigraph: false,
    graph: {},
    hyperedges: [],
    built_at_commit: graph.meta.commit || undefined,
  };
  const { wrote } = writeFolder(folder, (files) => {
    files.write('graph.json', nodeLinkText(head, nodesOf(rows), linksOf(rows)));
    if (report) files.write('GRAPH_REPORT.md', [report]);
    if (html) files.write('graph.html', html);
    // Labels from an earlier run of Graphify would name the wrong communities.
    files.write(LABELS_FILE, [JSON.stringify(Object.fromEntries(communities.list.map(({ id, name }) => [id, name])))]);
  });
  const lacks = [
    !report && 'no GRAPH_REPORT.md: no plugin provides the report service',
    !html && `no graph.html: ${whyNoPage}`,
  ];
  return { wrote: [wrote, ...lacks].filter(Boolean).join('\n') };
}
