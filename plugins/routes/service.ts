import type { Graph, GraphSymbol, Routes } from 'spangraph/tool';
import { PASS, type RouteTable } from './table.js';
import { CLOSE_FIT, fitsOf, takesMethod } from './tool.js';

export function routesIn(graph: Graph): Routes {
  return {
    serving(url, method) {
      const rows = (graph.passData<RouteTable>(PASS)?.rows ?? []).filter((row) => takesMethod(row, method));
      const fits = fitsOf(rows, url);
      const best = fits.filter(({ fit }) => fit >= CLOSE_FIT && fit === fits[0]?.fit);
      return best.map(({ row }) => graph.passSymbols().get(row.id) as GraphSymbol);
    },
  };
}
