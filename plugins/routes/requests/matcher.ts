/** Finds the routes that a request's path fits. */
import { HOLE, OPEN } from 'spangraph/framework';
import { append, cached } from 'spangraph/plugin';
import { fitOf, segmentsOf } from '../paths.js';
import { ANY, PAGE, type RouteRow, UNKNOWN_PART } from '../table.js';

/** A fit that rests on at least one fixed segment. */
const MIN_FIT = 50;
const UNKNOWN_BASE = /^[\uFFFE\uFFFF]+/;

interface Pattern {
  readonly row: RouteRow;
  readonly segments: readonly string[];
}

export interface Fit {
  readonly row: RouteRow;
  /** The base of the URL is not known. */
  readonly isInferred: boolean;
}

const isFixed = (segment: string) => !/[{\uFFFE\uFFFF]/.test(segment);

function takes({ method }: RouteRow, asked: string): boolean {
  return method === asked || method === ANY || asked === UNKNOWN_PART || asked === OPEN;
}

/** A route that takes the rest of a path, above other routes, only answers for what is missing there. */
function isFallback({ path }: RouteRow, rows: readonly RouteRow[]): boolean {
  const head = /^(.*)\{\*\w*\}$/.exec(path)?.[1];
  return head !== undefined && rows.filter((row) => row.path.startsWith(head) && !row.path.includes('{*')).length > 1;
}

function candidatesIn(index: ReadonlyMap<string, Pattern[]>, method: string, keys: readonly string[]): Pattern[] {
  return [...new Set(keys)].flatMap((key) => index.get(key) ?? []).filter(({ row }) => takes(row, method));
}

export class RouteMatcher {
  /** By each of their fixed segments. */
  private readonly bySegment = new Map<string, Pattern[]>();
  /** By their last fixed segment, or by '' if they have none. */
  private readonly byEnd = new Map<string, Pattern[]>();
  private readonly known = new Map<string, Fit[]>();

  constructor(rows: readonly RouteRow[]) {
    for (const row of rows.filter((one) => one.method !== PAGE && !isFallback(one, rows))) {
      const segments = segmentsOf(row.path.toLowerCase());
      const pattern = { row, segments };
      for (const key of new Set(segments.filter(isFixed))) append(this.bySegment, key, pattern);
      append(this.byEnd, segments.findLast(isFixed) ?? '', pattern);
    }
  }

  match(method: string, path: string, mayHaveBase: boolean): Fit[] {
    return cached(this.known, `${method} ${mayHaveBase} ${path}`, () => {
      const exact = path.toLowerCase().replaceAll(OPEN, HOLE);
      // Also try the URL without its end: an unknown right after a name is usually a query, and `.json` a format.
      const spellings = new Set([exact, exact.replace(/(?<=[a-z]{2})\uFFFF$|\.(json|xml|html|rss|atom|csv)$/, '')]);
      const fits =
        [...spellings].map((one) => this.fitting(method, one, mayHaveBase)).find((one) => one.length > 0) ?? [];
      const isUndecided = method === UNKNOWN_PART && new Set(fits.map(({ row }) => row.method)).size > 1;
      return isUndecided ? [] : fits;
    });
  }

  /** Whether some route has fixed text where the path is `OPEN`, so that callers may mean that one. */
  hasRival(method: string, path: string): boolean {
    const own = segmentsOf(path.toLowerCase().replace(UNKNOWN_BASE, ''));
    const escaped = own.join('/').replace(/[^\w/\uFFFE\uFFFF]/g, '\\$&');
    const source = escaped.replace(/\uFFFE+/g, '(.*)').replace(/\uFFFF+/g, '[^/]+');
    const pattern = new RegExp(`(?:^|/)${source}$`);
    return candidatesIn(this.bySegment, method, [own.findLast(isFixed) ?? '']).some(({ segments }) => {
      const [, ...filled] = pattern.exec(segments.join('/')) ?? [];
      return filled.some((text) => /\w/.test(text.replace(/\{[^}]*\}/g, '')));
    });
  }

  private fitting(method: string, path: string, mayHaveBase: boolean): Fit[] {
    const hasBase = UNKNOWN_BASE.test(path);
    const url = segmentsOf(path.replace(UNKNOWN_BASE, ''));
    const candidates = candidatesIn(this.byEnd, method, [...url, '']);
    const best = (fit: (segments: readonly string[]) => number) => {
      const fits = candidates.map(({ segments }) => fit(segments));
      const top = Math.max(path === '/' ? 1 : MIN_FIT, ...fits);
      return candidates.filter((_, index) => fits[index] === top).map(({ row }) => row);
    };
    const whole = best((segments) => fitOf(segments, url));
    if (whole.length > 0 || !(hasBase || mayHaveBase) || url.length === 0) {
      return whole.map((row) => ({ row, isInferred: hasBase || row.path.includes(UNKNOWN_PART) }));
    }
    // The unknown base is most likely a short run of fixed segments. If two bases are equally likely, neither wins.
    const tails = best((segments) => fitOf(segments.slice(-url.length), url));
    const costOf = (row: RouteRow) =>
      segmentsOf(row.path)
        .slice(0, -url.length)
        .reduce((cost, segment) => cost + (isFixed(segment) ? 1 : 100), 0);
    const least = Math.min(...tails.map(costOf), hasBase ? Number.POSITIVE_INFINITY : 99);
    const nearest = tails.filter((row) => costOf(row) === least);
    return new Set(nearest.map((row) => row.path)).size === 1 ? nearest.map((row) => ({ row, isInferred: true })) : [];
  }
}
