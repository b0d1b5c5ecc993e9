/**
 * Helpers for web frameworks and HTTP clients. A framework sees one file and makes statements about it. Their
 * routers, paths and handlers stay expressions: any may be defined in another file, and a link pass finds it.
 */

import type { Range, SymbolDraft } from '../../core/extract/drafts.js';
import { isSymbolDraft } from '../../core/extract/drafts.js';
import { type Expr, x } from '../../core/facts/expr.js';
import type { Framework } from '../../core/plugin/language.js';
import type { SyntaxNode } from '../../core/syntax/tree.js';
import { type Channel, defineChannel, isExpr } from './channel.js';
import { type ArgumentKey, Call, FrameworkFile } from './file.js';
import { inlineHandler, spelling } from './inline.js';

export const ROUTES_CHANNEL = 'route findings';
export const REQUESTS_CHANNEL = 'requests';

/** Text, an expression for it, or a list of alternatives. */
export type Text = string | Expr | readonly (string | Expr)[];

export interface RouterKind {
  /** Unless something mounts it, it is served at `/`. Any other router's prefix is then unknown. */
  readonly isApp?: boolean;
  /** The argument of its constructor that holds its prefix. A list is an argument and then a field of that. */
  readonly prefix?: readonly (ArgumentKey | readonly [ArgumentKey, string])[];
}

/** What the link pass must know of a framework. */
export interface Dialect {
  readonly name: string;
  /** The packages that its routers and decorators come from. */
  readonly packages?: readonly string[];
  /** Its routers' constructors and types, by the end of their qualified name. `default` is the package itself. */
  readonly routers?: Readonly<Record<string, RouterKind>>;
  /** Fields of a router that stand for the router. */
  readonly fields?: readonly string[];
  /** Packages that wrap a callback so that it gets its parent's router, without the prefix. */
  readonly unprefixed?: readonly string[];
  /**
   * By default one slash goes between a prefix and a path. `text` joins them as they are, and `trim` drops a trailing
   * slash. `resolve` is as `trim`, but a path that starts with a slash takes no prefix.
   */
  readonly joins?: 'text' | 'trim' | 'resolve';
  /** Its `routers` are clients, which a presumed request of any file may turn out to be made on. */
  readonly isClient?: boolean;
  /** Named sets of a handler class's members, each serving one HTTP method. A route picks a set with `dispatch`. */
  readonly dispatch?: Readonly<Record<string, readonly Action[]>>;
}

export interface Action {
  readonly member: string;
  readonly method: string;
  /** Follows the route's path. */
  readonly path?: string;
  /** The classes outside the repository that supply the member. */
  readonly bases?: readonly string[];
}

interface Placed {
  readonly at: Call | SymbolDraft | Range;
  /** The statement holds only if this turns out to come from one of the framework's packages. */
  readonly origin?: Expr | undefined;
}

export interface RouteOptions extends Placed {
  /** It must turn out to be a router of this framework. Without the key, the path starts at `/`. */
  readonly router?: Expr | undefined;
  /** Any method, if absent. */
  readonly method?: Text | undefined;
  readonly prefix?: Text | undefined;
  readonly path: Text | undefined;
  /** `file` is for a page whose whole file serves it. */
  readonly handler: Expr | SymbolDraft | 'file' | undefined;
  /** The `sharedRouter` whose `settings` apply. */
  readonly app?: Expr | undefined;
  /** Replaces the app's version. An empty text means that the route has no version. */
  readonly version?: Text | undefined;
  /** Unless a router gives it a known place, its paths are the app's `template`, filled with `tokens`. */
  readonly isConventional?: boolean;
  /** @deprecated A handler that is written in place is found without it. */
  readonly inline?: SyntaxNode | undefined;
  /** The name of a set of `Dialect.dispatch`, for a handler that may be a class. */
  readonly dispatch?: string | undefined;
  /** The path is a regular expression. */
  readonly isPattern?: boolean;
  /** Replace `[name]` in the full path. */
  readonly tokens?: Readonly<Record<string, string>>;
  /** It is a route only if some folder above its file holds one of these files. */
  readonly markers?: readonly string[] | undefined;
}

export interface MountOptions extends Placed {
  /** Without the key, the child is served at `/`. */
  readonly parent?: Expr | undefined;
  /** A router, or a list that holds some. */
  readonly child: Expr | undefined;
  readonly prefix?: Text | undefined;
  /** The prefix takes the place of the child's own. */
  readonly replaces?: boolean;
  /** `child` may be inside middleware, which takes what it wraps as its last argument. */
  readonly mayBeWrapped?: boolean;
  /** `prefix` may turn out to be middleware instead of a path. */
  readonly mayLackPrefix?: boolean;
  /** The prefix is a regular expression. */
  readonly isPattern?: boolean;
}

export interface GroupOptions extends Placed {
  /** The call that gives the new router, or the name of a symbol that acts as one. The call `at`, by default. */
  readonly self?: Expr;
  /** Without the key, only a mount gives it a place. */
  readonly parent?: Expr | undefined;
  readonly prefix?: Text | undefined;
  /** A function whose first parameter is the new router. */
  readonly callback?: Expr | undefined;
  /** The group is a class, and is mounted wherever the nearest router among its base classes is. */
  readonly inherits?: boolean;
  readonly isPattern?: boolean;
}

/** What an app says about all its routes. */
export interface SettingsOptions extends Placed {
  /** A `sharedRouter`. */
  readonly app: Expr;
  /** Goes before every path but those of `except`: a list of paths, or of objects with a `path` and a `method`. */
  readonly prefix?: Text | undefined;
  readonly except?: Expr | undefined;
  /** With this, a route's version is a segment of its path, as in `v1`. */
  readonly versionPrefix?: Text | undefined;
  readonly version?: Text | undefined;
  /** For conventional routes, such as `{controller=Home}/{action}/{id?}`. */
  readonly template?: Text | undefined;
  /** Tokens are spelled `like-this`. */
  readonly isKebabCase?: boolean;
}

export interface RequestOptions extends Placed {
  /** It must turn out to be one of the `routers`, whose prefix is then the base URL. */
  readonly router?: Expr | undefined;
  /** GET, if absent. */
  readonly method?: Text | undefined;
  readonly url: Text | undefined;
  /**
   * The call only looks like a request. Its `router` may be any framework's client. If it is none, the edge is inferred,
   * and there is one only if the URL has a slash and fits a route.
   */
  readonly isPresumed?: boolean;
}

export interface Statement extends Placed {
  readonly kind: 'route' | 'mount' | 'group' | 'prefix' | 'settings' | 'holds' | 'request';
}

/** A method and a path are served by a handler. */
export const route = (options: RouteOptions): Statement => ({ ...options, kind: 'route' });
/** One router is served below another. */
export const mount = (options: MountOptions): Statement => ({ ...options, kind: 'mount' });
/** Pass this as a group's `self` if the call returns its receiver, so that only its callback gets the new router. */
export const unnamedRouter = (): Expr => x.call(x.unknown);
/** A call makes a router from another, or a symbol acts as a router. */
export const group = (options: GroupOptions): Statement => ({ ...options, kind: 'group' });
/** A router is given a prefix after it was made. */
export const prefix = (options: Placed & { router: Expr | undefined; prefix: Text | undefined }): Statement => ({
  ...options,
  kind: 'prefix',
});
/** An app is given settings that change the paths of its routes. */
export const settings = (options: SettingsOptions): Statement => ({ ...options, kind: 'settings' });
/** A variable holds a value, or a function returns it, although its declared type hides that. */
export const holds = (options: Placed & { target: Expr; value: Expr }): Statement => ({ ...options, kind: 'holds' });
/** A client asks for a URL. */
export const request = (options: RequestOptions): Statement => ({ ...options, kind: 'request' });

/** A router that no value stands for. Files share it by name, within the nearest folder that has one of `markers`. */
export function sharedRouter(name: string, markers: readonly string[] = []): Expr {
  return x.custom(
    'sharedRouter',
    markers.map((marker) => x.literal(marker)),
    name,
  );
}

export interface FrameworkSpec extends Dialect {
  readonly languages?: readonly string[];
  /** Also reads the files that match, although they import none of `packages`: a router may be handed to them. */
  readonly alsoReads?: RegExp;
  extract(file: FrameworkFile): Iterable<Statement>;
}

const EXPRESSIONS = [
  'origin',
  'router',
  'parent',
  'child',
  'self',
  'callback',
  'target',
  'value',
  'handler',
  'method',
  'prefix',
  'path',
  'url',
  'app',
  'version',
  'versionPrefix',
  'except',
  'template',
] as const;

/** A statement as the link pass gets it. */
export interface RecordedStatement
  extends Readonly<Partial<Record<(typeof EXPRESSIONS)[number], Expr>>>,
    Pick<RouteOptions, 'dispatch' | 'isPattern' | 'markers' | 'tokens' | 'isConventional'>,
    Pick<SettingsOptions, 'isKebabCase'>,
    Pick<MountOptions, 'replaces' | 'mayLackPrefix' | 'mayBeWrapped'>,
    Pick<RequestOptions, 'isPresumed'>,
    Pick<GroupOptions, 'inherits'> {
  readonly kind: Statement['kind'];
  readonly framework: string;
  /** The call that it was read from. */
  readonly call: Expr;
  /** It belongs to its handler, and not to the symbol around it. */
  readonly isOwnHandler: boolean;
}

/** Each file that has statements also describes their frameworks, so the pass needs no list of those. */
export type HttpFinding = RecordedStatement | { readonly kind: 'dialect'; readonly dialect: Dialect };

export const routesChannel = defineChannel<HttpFinding>(ROUTES_CHANNEL);
export const requestsChannel = defineChannel<HttpFinding>(REQUESTS_CHANNEL);
/** One for each `route` statement, in their order. Lines stand apart, so that moving a route composes no path again. */
export const spansChannel = defineChannel<{ endLine: number }>('route spans');
/** The dialect of each client that a file uses. */
export const clientsChannel = defineChannel<{ dialect: Dialect }>('http clients');
const channelFor = ({ kind }: Statement) => (kind === 'request' ? requestsChannel : routesChannel);

/** A statement that gives one of these as undefined lacks what it is about, as a call without a receiver does. */
const ESSENTIAL = new Set(['router', 'parent', 'child', 'path', 'url']);
const REQUIRED: Record<Statement['kind'], readonly string[]> = {
  route: ['path'],
  mount: ['child'],
  group: [],
  prefix: ['router'],
  settings: ['app'],
  holds: ['target', 'value'],
  request: ['url'],
};

function expressionOf(value: unknown, field: string): Expr {
  if (typeof value === 'string') return x.literal(value);
  if (Array.isArray(value)) return x.tuple(value.map((item) => expressionOf(item, field)));
  if (isExpr(value)) return value;
  throw new TypeError(`${field} must be text or an expression, such as call.argument(0)`);
}

/** A handler that is written in place becomes a symbol, named by the method and the path as they are written. */
function namedHandler(file: FrameworkFile, { at }: Statement, fields: Partial<RecordedStatement>): Expr | undefined {
  const { method, path, handler } = fields;
  const key = `${spelling(method).toUpperCase()} ${spelling(path) || '/'}`;
  const isAlone = at instanceof Call && handler !== undefined && at.args.includes(handler);
  return inlineHandler(file, handler, key, isAlone ? at : undefined)?.expr ?? handler;
}

function record(file: FrameworkFile, framework: string, statement: Statement): boolean {
  const { kind, at, inline, ...fields }: Statement & Record<string, unknown> = { ...statement };
  if (!Object.hasOwn(REQUIRED, kind)) throw new TypeError('extract must yield what route(), mount() or group() gives');
  if (typeof at?.start !== 'number') throw new TypeError(`${kind}() needs at: the call that it was read from`);
  const lacking = REQUIRED[kind].find((field) => !(field in fields));
  if (lacking) throw new TypeError(`${kind}() needs ${lacking}`);
  if (Object.entries(fields).some(([field, value]) => value === undefined && ESSENTIAL.has(field))) return false;

  const from = isSymbolDraft(fields.handler) ? fields.handler : undefined;
  const isOwnHandler = from !== undefined || fields.handler === 'file';
  if (isOwnHandler) fields.handler = undefined;
  for (const field of EXPRESSIONS) {
    if (fields[field] !== undefined) fields[field] = expressionOf(fields[field], `${field} of ${kind}()`);
  }
  if (kind === 'route') fields.handler = namedHandler(file, statement, fields);
  const start = isSymbolDraft(at) ? at.nameStart : at.start;
  const end = at instanceof Call ? at.node.end : at.end;
  const recorded: RecordedStatement = {
    ...fields,
    kind,
    framework,
    call: at instanceof Call ? at.expr : x.unknown,
    isOwnHandler,
  };
  channelFor(statement).report(file.source, { start }, recorded, from);
  if (kind === 'route')
    spansChannel.report(file.source, { start }, { endLine: file.source.lines.lineAt(Math.max(start, end - 1)) });
  return true;
}

export function defineFramework(spec: FrameworkSpec): Framework {
  const { languages, alsoReads, extract, ...dialect } = spec;
  const { name, packages } = dialect;
  return {
    name,
    languages,
    packages: alsoReads ? undefined : packages,
    extract(source) {
      const file = FrameworkFile.of(source);
      const isImported = file.imports(packages ?? []);
      if (packages && !isImported && !alsoReads?.test(source.text)) return;
      if (dialect.isClient) clientsChannel.report(source, { start: 0 }, { dialect });
      const statements = extract(file);
      if (!statements?.[Symbol.iterator]) throw new TypeError('extract must be a generator, or return a list');
      const channels = new Set<Channel<HttpFinding>>();
      for (const statement of statements) {
        const isRequest = statement?.kind === 'request';
        // An app that a test builds serves nobody.
        if (source.isTest && !isRequest) continue;
        if (record(file, name, statement)) channels.add(channelFor(statement));
      }
      for (const channel of channels) channel.report(source, { start: 0 }, { kind: 'dialect', dialect });
    },
  };
}
