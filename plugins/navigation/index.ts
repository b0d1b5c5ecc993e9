import { definePlugin } from 'spangraph/plugin';
import { callers } from './callers.js';
import { explain, neighbors, nodeDetails } from './details.js';
import { fetch } from './fetch.js';
import { path } from './path.js';
import { skeleton } from './skeleton.js';
import { subgraph } from './subgraph.js';

export default definePlugin({
  name: 'navigation',
  apiVersion: 1,
  description: 'Reads a symbol, and walks from it to its neighbours',
  // What this user asks about stays on their machine.
  sharedNotes: () => ({}),
  tools: [fetch, skeleton, callers, subgraph, neighbors, nodeDetails, explain, path],
});
