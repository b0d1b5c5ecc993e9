/** Links client calls to the routes that their URLs fit. */

import { HOLE, NO_CHOICES, type PassEdge, type Tracer } from 'spangraph/framework';
import { groupBy } from 'spangraph/plugin';
import { methodsOf } from './methods.js';
import { fitOf, joinPaths, segmentsOf } from './paths.js';
import type { Routers } from './routers.js';
import type { Stated } from './statements.js';
import { ANY, type RouteRow, UNKNOWN_PART } from './table.js';

/** A fit that rests on at least one fixed segment. */
const MIN_FIT = 50;
const ORIGIN = /^(?:[a-z\uFFFF]+:)?\/\/([^/:]*)[^/]*/;

interface Pattern {
  readonly row: RouteRow;
  readonly segments: readonly string[];
}

/** A URL's path, with a leading hole if its base is unknown. Nothing for a public host, which is somebody else's. */
function pathOfUrl(url: string): string | undefined {
  const host = ORIGIN.exec(url)?.[1] ?? '';
  if (host.includes('.') && !/^(127\.|0\.0\.0\.0)|\.(local|localhost|test)$/.test(host)) return undefined;
  // An unknown that follows a name directly is a query, as a rule.
  return url
    .replace(ORIGIN, '')
    .replace(/[?#].*/s, '')
    .replace(/([a-z]{2})\uFFFF$/, '$1');
}

class RouteMatcher {
  /** By their last fixed segment. */
  private readonly bySegment: Map<string, Pattern[]>;

  constructor(rows: readonly RouteRow[]) {
    const patterns = rows.map((row) => ({ row, segments: segmentsOf(row.path) }));
    const lastFixed = ({ segments }: Pattern) => segments.findLast((segment) => !segment.includes('{')) ?? '';
    this.bySegment = groupBy(patterns, lastFixed);
  }

  match(method: string, path: string): RouteRow[] {
    const hasBase = path.startsWith(HOLE);
    const url = segmentsOf(path.replace(/^\uFFFF+/, ''));
    const candidates = [...new Set([...url, ''])]
      .flatMap((segment) => this.bySegment.get(segment) ?? [])
      .filter(({ row }) => row.method === method || row.method === ANY || method === UNKNOWN_PART);
    const best = (fit: (segments: readonly string[]) => number) => {
      const fits = candidates.map(({ segments }) => fit(segments));
      const top = Math.max(url.length === 0 && !hasBase ? 1 : MIN_FIT, ...fits);
      return candidates.filter((_, index) => fits[index] === top).map(({ row }) => row);
    };
    const whole = best((segments) => fitOf(segments, url));
    if (whole.length > 0 || !hasBase || url.length === 0) return whole;
    // An unknown base may hold a prefix, but not a choice between several.
    const tails = best((segments) => fitOf(segments.slice(-url.length), url));
    return new Set(tails.map((row) => row.path)).size === 1 ? tails : [];
  }
}

export function requestEdges(tracer: Tracer, clients: Routers, requests: readonly Stated[], rows: readonly RouteRow[]) {
  const matcher = new RouteMatcher(rows);
  const edges = new Map<string, PassEdge>();
  for (const request of requests.filter((one) => clients.isGenuine(one))) {
    const found = clients.find(request.router, NO_CHOICES, request.dialect);
    const bases = request.router ? found.flatMap((client) => clients.prefixesOf(client)) : [''];
    for (const url of bases.length > 0 ? tracer.texts(request.url, NO_CHOICES) : []) {
      // Where a helper is handed the URL, the code that wrote it is the client too.
      const writer = tracer.writerOf(url);
      const paths = new Set(
        bases.map((base) => pathOfUrl(ORIGIN.test(url.text) ? url.text : joinPaths(base, url.text, undefined))),
      );
      for (const { text: method } of methodsOf(tracer, request.method, url.choices, 'GET')) {
        for (const path of paths) {
          const isInferred = path?.startsWith(HOLE) || method === UNKNOWN_PART;
          for (const { id } of path ? matcher.match(method, path) : []) {
            for (const { file, slot, line } of writer ? [request, writer] : [request]) {
              const edge = { from: { file, slot }, to: id, relation: 'requests', line, isInferred };
              edges.set(`${file.id} ${line} ${id}`, edge);
            }
          }
        }
      }
    }
  }
  return [...edges.values()];
}
