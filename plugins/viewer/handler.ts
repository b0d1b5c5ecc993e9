/** The viewer over HTTP: the page at `/graph` and its questions under `/api/graph`. Whoever mounts it guards it. */
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { UserError } from 'spangraph/plugin';
import { flowChartService, type Graph, type Project } from 'spangraph/tool';
import { pageDocument } from './document.js';
import { graphReader } from './graph-reader.js';
import { loadAtlas } from './load-atlas.js';
import { type Answers, QUESTIONS } from './model/answers.js';
import { BadQuestion } from './model/atlas.js';

const VIEWER_PATH = /^\/(?:graph|(api)\/graph(?:\/([^/]+))?)\/?$/;
const LAGGING = 'the map is catching up with recent edits';

let page: string | undefined;

function send(response: ServerResponse, status: number, body: string | object, headers?: OutgoingHttpHeaders): void {
  const isPage = typeof body === 'string';
  response.writeHead(status, {
    'content-type': `${isPage ? 'text/html' : 'application/json'}; charset=utf-8`,
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    'x-frame-options': 'DENY',
    ...headers,
  });
  response.end(isPage ? body : JSON.stringify(body));
}

async function flowOf(project: Project, graph: Graph, parameters: URLSearchParams): Promise<object> {
  const query = parameters.get('q');
  if (!query) throw new BadQuestion('flow needs q=QUESTION');
  try {
    return await (await project.services(graph).use(flowChartService)).chartOf(query, parameters.get('to') ?? '');
  } catch (error) {
    throw error instanceof UserError ? new BadQuestion(error.message) : error;
  }
}

function ask(project: Project, question: keyof Answers, parameters: URLSearchParams): Promise<object> {
  return project.withGraph(async (graph) => {
    if (question === 'flow') return flowOf(project, graph, parameters);
    const { atlas, columns } = await loadAtlas(project, graph);
    // Source and flows follow the files at once, also while the atlas lags.
    if (question === 'version') return { version: `${atlas.data.version}:${graph.meta.revision}` };
    const answer = QUESTIONS[question](atlas, parameters, await graphReader(project, graph, atlas));
    if (question !== 'scene') return answer;
    const gaps = graph.gaps().length;
    const notes = [
      columns.revision < graph.meta.revision && LAGGING,
      gaps > 0 && `${gaps} ${gaps === 1 ? 'file' : 'files'} skipped (see freshness)`,
    ];
    return { ...answer, notes: notes.filter(Boolean) };
  });
}

/** The handler resolves to false, and writes nothing, if the path is not the viewer's. */
export function viewerHandler(
  project: Project,
): (request: IncomingMessage, response: ServerResponse) => Promise<boolean> {
  return async ({ url = '', method }, response) => {
    const [path = ''] = url.split('?', 1);
    const [isOurs, isApi, question = 'scene'] = VIEWER_PATH.exec(path) ?? [];
    if (!isOurs) return false;
    if (method !== 'GET' && method !== 'HEAD') {
      send(response, 405, { error: 'use GET' }, { allow: 'GET, HEAD' });
    } else if (!isApi) {
      page ??= pageDocument();
      send(response, 200, page);
    } else if (!Object.hasOwn(QUESTIONS, question)) {
      send(response, 404, { error: `nothing is here; /api/graph has ${Object.keys(QUESTIONS).join(', ')}` });
    } else {
      try {
        send(response, 200, await ask(project, question as keyof Answers, new URLSearchParams(url.slice(path.length))));
      } catch (error) {
        if (!(error instanceof BadQuestion || error instanceof UserError)) throw error;
        // A `UserError` here is an index that is not ready, so the page asks again.
        send(response, error instanceof BadQuestion ? 400 : 503, { error: error.message });
      }
    }
    return true;
  };
}
