/** The `routes` tool. */

import { compareText, counted, nearWords, UsageError } from 'spangraph/plugin';
import {
  type Answer,
  type Graph,
  type GraphSymbol,
  type Labels,
  line,
  type Site,
  section,
  sortSites,
} from 'spangraph/tool';
import { finishPath, fitOf, segmentsOf } from './paths.js';
import { ANY, PASS, type RouteRow, type RouteTable, UNKNOWN_PART } from './table.js';

const MAX_MATCH = 2000;
/** With more routes than this, each names only its first clients. */
const FEW_ROUTES = 5;
/** A route that fits less closely does so by its parameters alone. */
export const CLOSE_FIT = 50;

interface Described {
  readonly node: GraphSymbol;
  readonly handler: GraphSymbol | undefined;
  readonly clients: readonly Site[];
}

function describe(graph: Graph, row: RouteRow): Described {
  const node = graph.passSymbols().get(row.id) as GraphSymbol;
  const handler = row.label ? undefined : graph.outgoing(node, ['handles'])[0]?.target;
  const clients = sortSites(graph.incoming(node, ['requests']));
  return { node, handler, clients: clients.sort((a, b) => Number(a.file.isTest) - Number(b.file.isTest)) };
}

const pathOf = (url: string): string => url.replace(/^\w+:\/\/[^/]*/, '').replace(/(?<!\{\w*)[?#].*/s, '');

export function takesMethod(row: RouteRow, method: string | undefined): boolean {
  return !method || [method, ANY, UNKNOWN_PART].includes(row.method);
}

/** The routes that a URL fits, closest first. */
export function fitsOf(rows: readonly RouteRow[], url: string): { row: RouteRow; fit: number }[] {
  const segments = segmentsOf(finishPath(pathOf(url), undefined));
  const fits = rows.map((row) => ({ row, fit: fitOf(segmentsOf(row.path), segments) }));
  return fits.filter(({ fit }) => fit >= 0).sort((a, b) => b.fit - a.fit);
}

/** The same, or else the routes whose path holds the text. */
function matching(rows: readonly RouteRow[], text: string): RouteRow[] {
  const path = pathOf(text);
  const fits = fitsOf(rows, text);
  const holding = rows.filter((row) => row.path.toLowerCase().includes(path.toLowerCase()));
  // A route of parameters alone fits nearly anything, so it does not hide those that hold the text.
  const close = fits.filter(({ fit }) => fit >= CLOSE_FIT || !/[^/]/.test(path));
  const isWord = !text.includes('/');
  const fitting = (close.length > 0 ? close : fits).map(({ row }) => row);
  return close.length > 0 && !isWord ? fitting : [...new Set([...holding, ...(isWord ? [] : fitting)])];
}

export function listRoutes(graph: Graph, input: { match: string | undefined; method: string | undefined }): Answer {
  if ((input.match?.length ?? 0) > MAX_MATCH)
    throw new UsageError(`match is over ${MAX_MATCH} characters; give one URL`);
  const [, leading, match = ''] = /^(?:([A-Za-z]+)\s+(?=\S))?(.*)$/s.exec(input.match?.trim() ?? '') ?? [];
  const method = (input.method || leading)?.toUpperCase();
  if (method && !/^[A-Z]+$/.test(method)) throw new UsageError('method must be one HTTP method, such as GET');

  const table = graph.passData<RouteTable>(PASS) ?? { rows: [], unread: [] };
  const all = table.rows.toSorted((a, b) => compareText(a.path, b.path));
  const found = match ? matching(all, match) : all;
  const rows = found.filter((row) => takesMethod(row, method));
  const shownClients = rows.length > FEW_ROUTES ? 2 : 20;

  const render = (row: RouteRow, labels: Labels) => {
    const { node, handler, clients } = describe(graph, row);
    const place = `${node.path}:${node.line}`;
    const isBeside = handler?.path === node.path && handler.startLine <= node.line && node.line <= handler.endLine;
    const served = handler ? `${labels.placed(handler)}${isBeside ? '' : `  at ${place}`}` : `${row.label}  ${place}`;
    const named = clients.slice(0, shownClients).map(({ source, file, line, confidence }) => {
      return `${source.isFile || file.isTest ? '' : `${source.qualifiedName} `}${file.path}:${line}${confidence === 'INFERRED' ? '~' : ''}`;
    });
    if (clients.length > named.length) named.push(`+${clients.length - named.length}`);
    return `${row.method} ${row.path}  ${served}${named.length > 0 ? `\n    requested by ${named.join(' · ')}` : ''}`;
  };
  const json = (row: RouteRow) => {
    const { node, handler, clients } = describe(graph, row);
    const { id, method, path, framework } = row;
    const requests = clients.map(({ source, file, line, confidence }) => ({
      caller: source.id,
      file: file.path,
      line,
      confidence,
    }));
    return {
      method,
      path,
      handler: handler?.id ?? row.label,
      file: node.path,
      line: node.line,
      framework,
      id,
      ...(requests.length > 0 && { requests }),
    };
  };
  const frameworks = [...new Set(rows.map(({ framework }) => framework))].sort().join(', ');
  const partial = rows.filter(({ path }) => path.includes(UNKNOWN_PART)).length;
  return {
    routes: section(rows, render, {
      title: `${rows.length} route${rows.length === 1 ? '' : 's'} (${frameworks})`,
      noun: 'routes',
      json,
      empty: whyNone(all, found, match),
    }),
    unknown: line(
      partial > 0
        ? `${UNKNOWN_PART} is a part that cannot be known without running the code; ${partial} of these have one`
        : '',
    ),
    unread: line(unreadNote(table.unread), table.unread),
    gaps: line(failuresOf(graph)),
  };
}

function whyNone(all: readonly RouteRow[], found: readonly RouteRow[], match: string): string {
  if (all.length === 0)
    return 'no route was found; those of tests, or of a framework that no plugin reads, do not show';
  if (found.length > 0)
    return `no route takes that method; there are ${[...new Set(found.map((row) => row.method))].join(', ')}`;
  const near = nearWords(match, [...new Set(all.map(({ path }) => path))]);
  return `none of ${all.length} routes fits${near.length > 0 ? `; near: ${near.join(', ')}` : '; leave out match to list them'}`;
}

function unreadNote(places: readonly string[]): string {
  if (places.length === 0) return '';
  const shown = `${places.slice(0, FEW_ROUTES).join(', ')}${places.length > FEW_ROUTES ? ', …' : ''}`;
  return `${counted(places.length, 'registration')} could not be read, as the router is not known: ${shown}`;
}

function failuresOf(graph: Graph): string {
  const failed = [
    ...graph.gaps().map(({ file, reason }) => ({ path: file.path, reason })),
    ...graph.allFiles().map(({ path, diagnostic }) => ({ path, reason: diagnostic })),
  ].filter(({ reason }) => /\bplugin \S+/.test(reason));
  const [first] = failed;
  return first
    ? `routes may be missing: ${first.path}: ${first.reason}${failed.length > 1 ? ` (and ${failed.length - 1} more files)` : ''}`
    : '';
}
