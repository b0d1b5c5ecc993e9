/** The graph as a page in a browser. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { defineService } from '../../../core/plugin/service.js';

/** It outlives any snapshot, so its provider reads the graph through `project`. Whoever mounts it guards it. */
export interface Viewer {
  /** Answers under `/graph` and `/api/graph`. Resolves to false, and writes nothing, if the path is not its own. */
  handle(request: IncomingMessage, response: ServerResponse): Promise<boolean>;
}

export const viewerService = defineService<Viewer>('viewer');
