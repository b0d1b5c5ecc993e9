/**
 * Links each request to the routes that it fits. The edge starts at the innermost call that decides the route: a wrapper
 * that is handed its URL gets none, or else each of its callers would seem to reach every route.
 */
import {
  FILE_SLOT,
  OPEN,
  type PassBrokenSite,
  type PassContext,
  type PassEdge,
  type PassSymbol,
} from 'spangraph/framework';
import { append, cached } from 'spangraph/plugin';
import { segmentsOf } from '../paths.js';
import type { ServedRoute } from '../served.js';
import { lineKey, symbolAt } from '../statements.js';
import { UNKNOWN_PART } from '../table.js';
import { type Fit, RouteMatcher } from './matcher.js';
import { type Asked, type RequestSite, RequestSites } from './sites.js';
import { pathOfUrl } from './urls.js';

const MAX_WRAPPERS = 7;
const MAX_PRESUMED_WRAPPERS = 4;
/** Once a route fits, this many more levels of callers are checked for whether they mean another one. */
const MAX_DOUBTS = 2;
/** Bounds the work, however wrappers branch. */
const MAX_SITES = 20_000;
const UNKNOWNS = /[\uFFFE\uFFFF]+/g;

interface Link {
  readonly holder: RequestSite;
  readonly id: string;
  readonly isInferred: boolean;
}

export class RequestEdges {
  readonly broken: PassBrokenSite[] = [];
  /** By file, and then by line and route. */
  private readonly links = new Map<string, Map<string, Link>>();
  private readonly sites: RequestSites;
  private readonly matcher: RouteMatcher;
  private readonly handlers: ReadonlyMap<string, PassSymbol | undefined>;
  /** The URLs that are known to reach a real client, by line. */
  private readonly traced = new Map<string, string[]>();
  private readonly presumedLines: ReadonlySet<string>;
  private readonly answers = new Map<string, boolean[]>();
  private siteCount = 0;

  constructor(
    private readonly context: PassContext,
    routes: readonly ServedRoute[],
  ) {
    this.sites = new RequestSites(context);
    this.matcher = new RouteMatcher(routes.map(({ row }) => row));
    this.handlers = new Map(routes.map(({ row, handler }) => [row.id, handler && symbolAt(context, handler)]));
    const registrations = new Set(routes.map(lineKey));
    const direct = this.sites.direct();
    this.presumedLines = new Set(direct.filter(({ isPresumed }) => isPresumed).map(lineKey));
    for (const site of direct) if (!site.isPresumed) this.visit(site, site, []);
    for (const site of direct) {
      if (site.isPresumed && !registrations.has(lineKey(site)) && !this.isTraced(site)) this.visit(site, site, []);
    }
  }

  get edges(): PassEdge[] {
    return [...this.links].flatMap(([path, links]) => {
      const { file } = symbolAt(this.context, { path, slot: FILE_SLOT });
      return [...links.values()].flatMap(({ holder: { slot, line, test }, id, isInferred }) => {
        const request = { from: { file, slot }, to: id, relation: 'requests', line, isInferred };
        const handler = this.handlers.get(id);
        if (test === undefined || !handler) return request;
        return [request, { from: { file, slot: test }, to: handler, relation: 'tests', line, isInferred }];
      });
    });
  }

  /** Whether a real client's wrappers led to this call with its URL intact, and so know more than a presumption. */
  private isTraced(site: RequestSite): boolean {
    const pieces = site.asked.flatMap(({ url }) => url.split(UNKNOWNS));
    const longest = pieces.reduce((a, b) => (b.length > a.length ? b : a)).replace(/^\//, '') || OPEN;
    return this.traced.get(lineKey(site))?.some((url) => url.includes(longest)) ?? false;
  }

  /** `holder` is the call that runs the request, and `inner` what fitted there. Tells whether one of those is meant. */
  private visit(site: RequestSite, holder: RequestSite, inner: readonly Fit[], doubts = 0): boolean {
    const place = lineKey(site);
    // Where the wrappers have lost the method, the call's own spelling says more.
    const isLost = site.depth > 0 && site.asked.every(({ method }) => method === UNKNOWN_PART);
    if (isLost && this.presumedLines.has(place)) return true;
    if (!site.isPresumed) for (const { url } of site.asked) append(this.traced, place, url);
    // A caller that passes an empty string for a segment holds a variable that is filled later.
    const isEmptied = ({ row }: Fit) =>
      inner.some((fit) => segmentsOf(fit.row.path).length > segmentsOf(row.path).length);
    const fits = site.asked.flatMap((asked) => this.fitsOf(asked)).filter((fit) => !isEmptied(fit));
    const meant = this.askCallers(site, holder, fits, doubts);
    const isOverruled = meant.length > 0 && !meant.includes(true);
    const own = isOverruled ? site.asked.flatMap((asked) => (this.isUndecided(asked) ? [] : this.fitsOf(asked))) : fits;
    const isInner = ({ row }: Fit) => inner.some((fit) => fit.row === row);
    for (const fit of own) if (!isInner(fit)) this.link(holder, fit, site);
    if (fits.length === 0 && inner.length === 0 && meant.length === 0) this.strand(holder, site.asked);
    return own.some(isInner) || (fits.length === 0 && !isOverruled);
  }

  /** For each caller that has a say, whether it means one of `fits`. */
  private askCallers(site: RequestSite, holder: RequestSite, fits: readonly Fit[], doubts: number): boolean[] {
    const { depth, wrapper, asked, isPresumed } = site;
    const isShallow = depth < (isPresumed ? MAX_PRESUMED_WRAPPERS : MAX_WRAPPERS) && doubts < MAX_DOUBTS;
    if (!wrapper || !isShallow || this.siteCount > MAX_SITES || !asked.some((one) => this.isUndecided(one))) return [];
    if (isPresumed && asked.every(({ method }) => method === UNKNOWN_PART)) return [];
    // The caller of a factory gives a part of the URL, but makes no request.
    const runsIt = wrapper.path === site.path && wrapper.slot === site.slot;
    // Several calls in one wrapper may ask for the same.
    return cached(
      this.answers,
      JSON.stringify([wrapper.path, wrapper.slot, asked, isPresumed, runsIt || lineKey(holder)]),
      () => {
        const callers = this.sites.callersOf(wrapper);
        this.siteCount += callers.length;
        const doubted = doubts + Number(fits.length > 0);
        return callers.map((caller) => this.visit(caller, runsIt ? caller : holder, fits, doubted));
      },
    );
  }

  private fitsOf({ method, url, mayHaveBase }: Asked): Fit[] {
    const path = method === OPEN ? undefined : pathOfUrl(url);
    const fits = path ? this.matcher.match(method, path, mayHaveBase) : [];
    return method === UNKNOWN_PART ? fits.map((fit) => ({ ...fit, isInferred: true })) : fits;
  }

  private isUndecided(asked: Asked): boolean {
    const { method, url } = asked;
    const path = pathOfUrl(url) ?? url;
    if (method === OPEN) return true;
    return path.includes(OPEN) && (this.fitsOf(asked).length === 0 || this.matcher.hasRival(method, path));
  }

  private link(holder: RequestSite, fit: Fit, { isPresumed }: RequestSite): void {
    const links = cached(this.links, holder.path, () => new Map<string, Link>());
    const key = `${holder.line} ${fit.row.id}`;
    const isInferred = isPresumed || fit.isInferred;
    if (!isInferred || !links.has(key)) links.set(key, { holder, id: fit.row.id, isInferred });
  }

  /** Keeps a request that fits nothing, so that a change which takes its route away is seen to break it. */
  private strand(holder: RequestSite, asked: readonly Asked[]): void {
    const names = asked.flatMap(({ method, url }) => {
      const path = pathOfUrl(url);
      return path && /\w/.test(path) ? `${method} ${path}`.replace(UNKNOWNS, UNKNOWN_PART) : [];
    });
    const [name] = names;
    if (name) this.broken.push({ from: symbolAt(this.context, holder), line: holder.line, name, relation: 'requests' });
  }
}
