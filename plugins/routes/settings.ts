/** What an app's settings do to the path of a route: a global prefix, a version, a conventional template. */
import { HOLE, NO_CHOICES, snakeCase, type Tracer } from 'spangraph/framework';
import { groupBy } from 'spangraph/plugin';
import { methodsOf } from './methods.js';
import { finishPath, fitOf, joinPaths, segmentsOf } from './paths.js';
import type { Routers } from './routers.js';
import type { Stated } from './statements.js';
import { ANY } from './table.js';

/** `{name}`, `{name?}` or `{name:constraint=default}`. */
const PLACEHOLDER = /^\{(\w+)(?::([^=?}]*))?(?:=([^}]*))?(\?)?\}$/;
/** The route values that a template must hold if, and only if, the route has them. */
const SELECTORS = ['area', 'controller', 'action'];

const kebabCase = (word: string) => snakeCase(word).replaceAll('_', '-');

/** The whole path, and each shorter one that leaves out defaults. */
function filled(template: string, tokens: Readonly<Record<string, string>>): string[] {
  const parts = segmentsOf(template).map((text) => {
    const [, name = '', constraint = '', fallback, isOptional] = PLACEHOLDER.exec(text) ?? [];
    const value = Object.hasOwn(tokens, name) ? tokens[name] : undefined;
    const spelled = value && /slug|kebab/i.test(constraint) ? kebabCase(value) : value;
    const isDefault = value !== undefined && value === fallback;
    return { name, text: spelled ?? text, isDefault, isLoose: isDefault || (!value && Boolean(isOptional)) };
  });
  if (SELECTORS.some((name) => Object.hasOwn(tokens, name) !== parts.some((part) => part.name === name))) return [];
  const pathOf = (length: number) =>
    parts
      .slice(0, length)
      .map(({ text }) => text)
      .join('/');
  const short = parts.flatMap(({ isDefault }, at) =>
    isDefault && parts.slice(at).every(({ isLoose }) => isLoose) ? pathOf(at) : [],
  );
  return [pathOf(parts.length), ...short];
}

export class Settings {
  private readonly byApp: ReadonlyMap<string | undefined, Stated[]>;

  constructor(
    private readonly tracer: Tracer,
    private readonly routers: Routers,
    statements: readonly Stated[],
  ) {
    const own = statements.filter(({ kind }) => kind === 'settings');
    this.byApp = groupBy(own, ({ app }) => app && routers.sharedName(app));
  }

  /** The paths at which a route is served, given the one that its routers compose. */
  pathsOf(route: Stated, method: string, composed: string): string[] {
    const { app, router, tokens = {}, isConventional } = route;
    const settings = (app && this.byApp.get(this.routers.sharedName(app))) || [];
    const spell = settings.some(({ isKebabCase }) => isKebabCase) ? kebabCase : String;
    const written = composed.replace(/\[(\w+)\]/g, (token, name) =>
      Object.hasOwn(tokens, name) ? spell(tokens[name] as string) : token,
    );
    const templates =
      isConventional && (!router || composed.startsWith(HOLE)) ? this.textsOf(settings, 'template') : [];
    const conventional = templates.flatMap((template) => filled(template, tokens));
    return (conventional.length > 0 ? conventional : [written]).flatMap((path) => {
      const prefixes = this.textsOf(
        settings.filter((one) => !this.isExcepted(one, method, path)),
        'prefix',
      );
      const versioned = this.versionsOf(route, settings).map((version) => joinPaths(version, path, undefined));
      return (prefixes.length > 0 ? prefixes : ['']).flatMap((prefix) =>
        versioned.map((one) => joinPaths(prefix, one, undefined)),
      );
    });
  }

  private textsOf(settings: readonly Stated[], field: 'prefix' | 'template' | 'version' | 'versionPrefix'): string[] {
    return settings.flatMap((one) => (one[field] ? this.tracer.texts(one[field]).map(({ text }) => text) : []));
  }

  private versionsOf(route: Stated, settings: readonly Stated[]): string[] {
    const [start] = this.textsOf(settings, 'versionPrefix');
    const versions = this.textsOf(route.version ? [route] : settings, 'version');
    return start === undefined || versions.length === 0 ? [''] : versions.map((version) => version && start + version);
  }

  private isExcepted({ except }: Stated, method: string, path: string): boolean {
    const { tracer } = this;
    const segments = segmentsOf(finishPath(path, undefined));
    return (except ? tracer.traceItems(except) : []).some(({ expr, choices }) => {
      const [given] = expr.op === 'shape' ? tracer.traceField(expr, 'method', choices) : [];
      const isMethod = methodsOf(tracer, given?.expr, NO_CHOICES).some(
        ({ text }) => text === method || !/^[A-Z]+$/.test(text) || text === ANY,
      );
      const patterns = tracer
        .textsOf(tracer.traceField(expr, 'path', choices), choices)
        .filter(({ text }) => !text.includes(HOLE));
      const fits = (pattern: string) =>
        fitOf(segmentsOf(finishPath(pattern.replace('(.*)', '*'), undefined)), segments) >= 0;
      return isMethod && patterns.some(({ text }) => fits(text));
    });
  }
}
