/** Node-link JSON, with one node or link on each line. */

import { UserError } from 'spangraph/plugin';
import { type ExportContext, nodeLinkText, Rows } from 'spangraph/tool';

/** About 30 MB, past which no client could use it as one message. */
const MAX_RESOURCE_NODES = 20_000;

export async function nodeLinkJson(context: ExportContext): Promise<Iterable<string>> {
  const rows = await Rows.of(context);
  return nodeLinkText({ directed: true, multigraph: true, graph: {} }, rows.nodes(), rows.links());
}

export async function graphResource(context: ExportContext): Promise<string> {
  const count = context.graph.nodeCount();
  if (count > MAX_RESOURCE_NODES) {
    throw new UserError(
      `the graph has ${count} nodes, and a resource holds at most ${MAX_RESOURCE_NODES}; run: spangraph export --out graph.json`,
    );
  }
  return [...(await nodeLinkJson(context))].join('');
}
