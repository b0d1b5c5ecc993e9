/** Tells which exports no code outside the repository can use. */

import { parse } from 'jsonc-parser';
import { folderOf, foldersAbove, joinPath } from 'spangraph/plugin';
import type { Graph, GraphSymbol } from 'spangraph/tool';
import { objectOf } from './link/manifests.js';
import { DECLARATION_FILE } from './names.js';

/** What the frameworks that route by file take from a page, a layout or an endpoint, without an import. */
const CONVENTIONS = [
  /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|ALL)$/,
  /^(get(ServerSide|Static|Initial)(Props|Paths)|generate[A-Z]\w+|reportWebVitals|register|middleware|proxy|onRequest\w*)$/,
  /^(config|metadata|viewport|dynamic(Params)?|revalidate|runtime|maxDuration|prerender|ssr|csr|trailingSlash|entries)$/,
  /^((client)?(loader|action)|load|actions|match|meta|links|headers|handle\w*|shouldRevalidate|ErrorBoundary|Layout)$/i,
];
const ROUTED =
  /(^|\/)((pages|routes|params|functions)\/|(\+?(page|layout|server)|route|root|hooks|middleware|proxy|instrumentation)\.[^/]+$)/;

/** A package that has none of these offers nothing to import, and so is an application. */
const LIBRARY_FIELDS = [
  'main',
  'module',
  'exports',
  'types',
  'typings',
  'browser',
  'files',
  'peerDependencies',
  'publishConfig',
];

function isInPrivatePackage(path: string, graph: Graph): boolean {
  const [manifest] = foldersAbove(path).flatMap((folder) => graph.file(joinPath(folder, 'package.json')) ?? []);
  if (!manifest) return false;
  return graph.memo(`is private ${manifest.path}`, () => {
    const fields = objectOf(parse(graph.storedText(manifest) ?? ''));
    const hasIndex = graph.file(joinPath(folderOf(manifest.path), 'index.js')) !== undefined;
    return (
      fields.private === true || ('scripts' in fields && !hasIndex && !LIBRARY_FIELDS.some((key) => key in fields))
    );
  });
}

export function isExportInternal({ name, path, signature }: GraphSymbol, graph: Graph): boolean {
  // A default export is what a tool takes from a file that it finds by its place.
  if (name === 'default' || signature.startsWith('export default') || DECLARATION_FILE.test(path)) return false;
  if (ROUTED.test(path) && CONVENTIONS.some((names) => names.test(name))) return false;
  return isInPrivatePackage(path, graph);
}
