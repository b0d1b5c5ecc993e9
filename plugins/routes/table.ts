/** What the link pass leaves for the tool. */
export const PASS = 'routes';

/** The method of a route that takes them all. */
export const ANY = 'ANY';

/** The method of a route that a browser's own router serves. */
export const PAGE = 'PAGE';

/** Stands for a part of a path, or a method, that cannot be known without running the code. */
export const UNKNOWN_PART = '{?}';

export interface RouteRow {
  /** Of its node. */
  readonly id: string;
  readonly method: string;
  readonly path: string;
  readonly framework: string;
  /** For a handler that has no symbol: `(inline)`, a name in a dependency, or `(unknown)`. */
  readonly label?: string | undefined;
}

export interface RouteTable {
  readonly rows: readonly RouteRow[];
  /** Where a call seems to register a route, on something that is not known to be a router, as `path:line`. */
  readonly unread: readonly string[];
}
