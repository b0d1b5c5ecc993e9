/**
 * Links each request to the routes that it fits. The edge starts at the innermost call that decides the route: a wrapper
 * that is handed its URL gets none, or else each of its callers would seem to reach every route.
 */
import { OPEN, type PassBrokenSite, type PassContext, type PassEdge } from 'spangraph/framework';
import { append } from 'spangraph/plugin';
import type { ServedRoute } from '../served.js';
import { symbolAt } from '../statements.js';
import { UNKNOWN_PART } from '../table.js';
import { type Fit, RouteMatcher } from './matcher.js';
import { type Asked, type RequestSite, RequestSites } from './sites.js';
import { pathOfUrl } from './urls.js';

const MAX_WRAPPERS = 7;
const MAX_PRESUMED_WRAPPERS = 4;
/** How far callers are asked whether they mean another route than one that fits already. */
const MAX_DOUBTS = 2;
/** Bounds the work, however wrappers branch. */
const MAX_SITES = 20_000;
const UNKNOWNS = /[\uFFFE\uFFFF]+/g;

const lineKey = ({ path, line }: { path: string; line: number }) => `${path}:${line}`;

export class RequestEdges {
  readonly broken: PassBrokenSite[] = [];
  private readonly found = new Map<string, PassEdge>();
  private readonly sites: RequestSites;
  private readonly matcher: RouteMatcher;
  private readonly routes: ReadonlyMap<string, ServedRoute>;
  /** The URLs that are known to reach a real client, by line. */
  private readonly traced = new Map<string, string[]>();
  private readonly visited = new Set<string>();

  constructor(
    private readonly context: PassContext,
    routes: readonly ServedRoute[],
  ) {
    this.sites = new RequestSites(context);
    this.matcher = new RouteMatcher(routes.map(({ row }) => row));
    this.routes = new Map(routes.map((route) => [route.row.id, route]));
    const registrations = new Set(routes.map(lineKey));
    const direct = this.sites.direct();
    for (const site of direct) if (!site.isPresumed) this.visit(site, site, []);
    for (const site of direct) {
      if (site.isPresumed && !registrations.has(lineKey(site)) && !this.isTraced(site)) this.visit(site, site, []);
    }
  }

  get edges(): PassEdge[] {
    return [...this.found.values()];
  }

  /** Whether a real client's wrappers led to this call with its URL intact, and so know more than a presumption. */
  private isTraced(site: RequestSite): boolean {
    const pieces = site.asked.flatMap(({ url }) => url.split(UNKNOWNS));
    const longest = pieces.reduce((a, b) => (b.length > a.length ? b : a)).replace(/^\//, '') || OPEN;
    return this.traced.get(lineKey(site))?.some((url) => url.includes(longest)) ?? false;
  }

  /** `holder` is the call that runs the request, and `inner` what fitted there. Tells whether one of those is meant. */
  private visit(site: RequestSite, holder: RequestSite, inner: readonly Fit[], doubts = 0): boolean {
    if (!site.isPresumed) for (const { url } of site.asked) append(this.traced, lineKey(site), url);
    const fits = site.asked.flatMap((asked) => this.fitsOf(asked));
    const isInner = ({ row }: Fit) => inner.some((fit) => fit.row === row);
    // Wrappers may reach one call by several ways.
    const key = `${lineKey(site)} ${lineKey(holder)} ${JSON.stringify(site.asked)}`;
    if (this.visited.has(key)) return fits.some(isInner);
    this.visited.add(key);
    const isShallow = site.chain.calls.length < (site.isPresumed ? MAX_PRESUMED_WRAPPERS : MAX_WRAPPERS);
    const mayClimb = isShallow && doubts < MAX_DOUBTS && this.visited.size < MAX_SITES;
    const callers = mayClimb && site.asked.some((asked) => this.isUndecided(asked)) ? this.sites.callersOf(site) : [];
    // The caller of a factory gives a part of the URL, but makes no request.
    const runsIt = site.wrapper?.path === site.path && site.wrapper.slot === site.slot;
    const meant = callers.map((caller) =>
      this.visit(caller, runsIt ? caller : holder, fits, doubts + Number(fits.length > 0)),
    );
    const isOverruled = callers.length > 0 && !meant.includes(true);
    const own = isOverruled ? site.asked.flatMap((asked) => (this.isUndecided(asked) ? [] : this.fitsOf(asked))) : fits;
    for (const fit of own) if (!isInner(fit)) this.link(holder, fit, site);
    if (fits.length === 0 && inner.length === 0 && callers.length === 0) this.strand(holder, site.asked);
    return own.some(isInner) || (fits.length === 0 && !isOverruled);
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
    const { line, path, test } = holder;
    const isInferred = isPresumed || fit.isInferred;
    const add = (edge: Omit<PassEdge, 'line'>) => {
      const key = `${lineKey(holder)} ${edge.relation} ${fit.row.id}`;
      if (!isInferred || !this.found.has(key)) this.found.set(key, { ...edge, line, isInferred });
    };
    add({ from: symbolAt(this.context, holder), to: fit.row.id, relation: 'requests' });
    const handler = this.routes.get(fit.row.id)?.handler;
    if (test === undefined || !handler) return;
    add({ from: symbolAt(this.context, { path, slot: test }), to: symbolAt(this.context, handler), relation: 'tests' });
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
