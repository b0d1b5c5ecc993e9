/** The one link pass for all frameworks: statements in, route nodes with `handles` and `requests` edges out. */
import { type PassContext, type PassResult, SymbolFlag } from 'spangraph/framework';
import { RequestEdges } from './requests/edges.js';
import { servedRoutes } from './served.js';
import { symbolAt } from './statements.js';
import type { RouteTable } from './table.js';

export function linkRoutes(context: PassContext): PassResult {
  const { routes, unread } = servedRoutes(context);
  const nodes = routes.map(({ row, path, line, endLine }) => {
    const name = `${row.method} ${row.path}`;
    return { id: row.id, name, kind: 'route', path, line, endLine, flags: SymbolFlag.Entry, signature: name };
  });
  const handles = routes.flatMap(({ row, handler, line }) =>
    handler ? { from: row.id, to: symbolAt(context, handler), relation: 'handles', line } : [],
  );
  const data: RouteTable = { rows: routes.map(({ row }) => row), unread };
  const requests = routes.length > 0 ? new RequestEdges(context, routes) : undefined;
  return { nodes, edges: [...handles, ...(requests?.edges ?? [])], broken: requests?.broken ?? [], data };
}
