/** Which router an expression is, and the prefixes that it is served under. */

import type { Traced } from 'spangraph/framework';
import {
  argumentOf,
  type Choices,
  type Dialect,
  declarationOf,
  derive,
  type External,
  external,
  HOLE,
  isCall,
  isInPackage,
  type LinkedDeclaration,
  type LinkedExpr,
  NO_CHOICES,
  operand,
  optionsOf,
  type RouterKind,
  receiverOf,
  type Term,
  type Tracer,
  type Value,
} from 'spangraph/framework';
import { append, cached, foldersAbove } from 'spangraph/plugin';
import { below, joinPaths, pathOfPattern } from './paths.js';
import type { Stated } from './statements.js';

/** The call that made a router, the symbol that acts as one, or the name of a shared one. */
type Identity = LinkedExpr | LinkedDeclaration | string;

export interface Router extends Term {
  readonly identity: Identity;
  readonly dialect: Dialect | undefined;
  readonly kind?: RouterKind;
  readonly group?: Stated;
}

interface Mount {
  readonly statement: Stated;
  readonly choices: Choices;
}

const MAX_NESTING = 16;
const MAX_WRAPPERS = 6;
/** The arguments of middleware that are searched for one mount's router. Each may lead to many more. */
const MAX_WRAPPED = 24;
const MAX_PREFIXES = 200;
const APP: RouterKind = { isApp: true };

/** What a prelude declares stands for a dependency's name. */
function declaredOutside({ linker }: Tracer, value: Value): External[] {
  const declaration = declarationOf({ ...value, origin: undefined });
  const name = declaration?.file.isPrelude ? declaration.file.policy.externalName?.(declaration, linker) : undefined;
  return name ? [external(name)] : [];
}

/** What a value is outside the repository: itself, or the classes that it extends. */
export function externalsOf(tracer: Tracer, value: Value): External[] {
  return optionsOf(value).flatMap((option) => {
    const type = tracer.attempt(() => tracer.linker.concrete(option.kind === 'type' ? option.of : option));
    const lineage = type?.kind === 'instance' ? tracer.attempt(() => tracer.linker.lineage(type)) : type && [type];
    return (lineage ?? []).flatMap((one) => (one.kind === 'external' ? one : declaredOutside(tracer, one)));
  });
}

function comesFrom({ path }: External, packages: readonly string[] = []): boolean {
  return packages.some((name) => isInPackage(path, name));
}

function kindOf(external: External, { packages = [], routers = {} }: Dialect): RouterKind | undefined {
  if (!comesFrom(external, packages)) return undefined;
  const path = external.path.replace(/(\.default)?(\(\))?$/, '');
  if (packages.includes(path)) return routers[path] ?? routers.default;
  const isNamed = (name: string) => path.endsWith(name) && !/\w/.test(path.at(-name.length - 1) ?? '');
  return Object.entries(routers).find(([name]) => isNamed(name))?.[1];
}

function agree(a: Choices, b: Choices): boolean {
  return [...a].every(([key, chosen]) => (b.get(key) ?? chosen) === chosen);
}

export class Routers {
  private readonly groups = new Map<Identity, Stated[]>();
  private readonly mounts = new Map<Identity, Mount[]>();
  private readonly setPrefixes = new Map<Identity, Stated[]>();
  /** For a class, the subclasses that serve its routes. */
  private readonly heirs = new Map<Identity, Router[]>();
  private readonly mountingCalls = new Set<LinkedExpr>();
  private readonly knownPrefixes = new Map<Stated, Map<Choices, Traced[]>>();
  /** Mounts below a path, of something that is not known. */
  private readonly blindMounts: Stated[] = [];
  /** Callbacks that get their parent's router, by the stand-in for it. */
  private readonly unprefixed = new Set<LinkedExpr>();

  constructor(
    private readonly tracer: Tracer,
    statements: readonly Stated[],
    private readonly dialects: readonly Dialect[] = [...new Set(statements.map(({ dialect }) => dialect))],
  ) {
    const ofKind = (kind: Stated['kind']) => statements.filter((one) => one.kind === kind && this.isGenuine(one));
    const groups = ofKind('group');
    for (const group of groups) this.addGroup(group);
    for (const group of groups) this.bindCallback(group);
    for (const [first] of this.groups.values()) if (first) this.addHeir(first);
    for (const statement of ofKind('prefix')) {
      for (const { identity } of this.find(statement.router, NO_CHOICES, statement.dialect)) {
        append(this.setPrefixes, identity, statement);
      }
    }
    for (const statement of ofKind('mount')) {
      const children = this.childrenOf(statement, statement.child, NO_CHOICES);
      if (children.length === 0 && this.isBlind(statement)) this.blindMounts.push(statement);
      for (const { identity, choices } of children) {
        if (!this.parentsOf(statement, choices)) continue;
        append(this.mounts, identity, { statement, choices });
        this.mountingCalls.add(statement.call);
      }
    }
  }

  /** Whether a statement's decorator or function is the framework's own, and no namesake. */
  isGenuine({ origin, dialect, markers, file }: Stated): boolean {
    if (markers && this.markedFolder(file.path, markers) === undefined) return false;
    if (!origin) return true;
    const isOwn = (external: External) => comesFrom(external, dialect.packages);
    return externalsOf(this.tracer, this.tracer.valueOf(origin)).some(isOwn);
  }

  /** Whether the call behind a statement turned out to mount a router. */
  isMounted({ call }: Stated): boolean {
    return this.mountingCalls.has(call);
  }

  /** The routers that an expression or its items may be: those of one framework, or of any. */
  find(expr: LinkedExpr | undefined, choices: Choices, dialect?: Dialect, depth = 0): Router[] {
    if (!expr || depth > MAX_NESTING) return [];
    const terms = this.tracer.traceItems(expr, choices);
    const found = terms.flatMap((term) => this.recognize(term, dialect, depth));
    // Where a value leads nowhere, its declared type may still say what it is.
    return found.length > 0 || terms[0]?.expr === expr ? found : this.byType({ expr, choices }, dialect, true);
  }

  /** Each full prefix of a router, with `HOLE` where it is not known. */
  prefixesOf(router: Router, trail: readonly Stated[] = []): string[] {
    const base = router.group?.inherits ? this.basesOf(router.group).find(({ group }) => !group?.inherits) : undefined;
    const placed = this.placesOf(base ?? router, trail);
    const heirs = trail.length > MAX_NESTING ? [] : (this.heirs.get(router.identity) ?? []);
    const inherited = heirs.flatMap((heir) => {
      const own = this.ownPrefixes(heir).some(({ text }) => text) ? [{ text: '' }] : this.ownPrefixes(router);
      return this.placesOf(heir, trail).flatMap((head) => own.map(({ text }) => joinPaths(head, text, undefined)));
    });
    return inherited.length > 0 ? [...placed.filter((one) => !one.startsWith(HOLE)), ...inherited] : placed;
  }

  private childrenOf(
    mount: Stated,
    child: LinkedExpr | undefined,
    choices: Choices,
    seen = new Set<LinkedExpr>(),
  ): Router[] {
    if (!child || seen.has(child) || seen.add(child).size > MAX_WRAPPED) return [];
    const found = this.find(child, choices);
    if (found.length > 0 || !mount.mayBeWrapped || !this.mayWrap(child)) return found;
    return this.tracer.trace(child, choices).flatMap((term) => {
      // Tracing goes through the repository's own middleware, and ends at a dependency's.
      const passed = [...term.choices].filter(([key]) => !choices.has(key)).map(([, call]) => call);
      const wrapped = [...passed, term.expr].filter(isCall).map((call) => argumentOf(call, -1));
      return wrapped.flatMap((inner) => this.childrenOf(mount, inner, term.choices, seen));
    });
  }

  /** A function, a method or an object of the repository is a handler or a setting, with no router inside. */
  private mayWrap(expr: LinkedExpr): boolean {
    const value = this.tracer.valueOf(expr);
    const declaration = declarationOf({ ...value, origin: undefined });
    if (value.kind === 'instance') return value.declaration.file.isPrelude;
    return isCall(expr) || !declaration || declaration.file.isPrelude;
  }

  private placesOf(router: Router, trail: readonly Stated[]): string[] {
    const own = this.ownPrefixes(router);
    const mounts = this.mounts.get(router.identity) ?? [];
    const all = mounts.filter(({ statement }) => !trail.includes(statement));
    const agreeing = all.filter(({ choices }) => agree(choices, router.choices));
    const { group } = router;
    if (trail.length > MAX_NESTING) return own.map(({ text }) => HOLE + text);
    const prefixes = own.flatMap(({ text, choices }) => {
      const mounted = (agreeing.length > 0 ? agreeing : all).flatMap(({ statement, choices: chosen }) =>
        this.mountPrefixes(statement, chosen).flatMap((at) => {
          const tail = statement.replaces && at.text ? at.text : joinPaths(at.text, text, statement.dialect.joins);
          return this.below(statement, at.choices, tail, trail);
        }),
      );
      if (mounted.length > 0) return mounted;
      if (group?.parent) return this.below(group, choices, text, trail);
      // A cycle of mounts adds no place.
      if (mounts.length > 0 && trail.length > 0) return [];
      return this.isAtRoot(router) ? text : joinPaths(HOLE, text, undefined);
    });
    return [...new Set(prefixes)].slice(0, MAX_PREFIXES);
  }

  private isBlind(mount: Stated): boolean {
    const { tracer } = this;
    const last = mount.child && tracer.traceItems(mount.child).at(-1);
    if (!last || mount.mayBeWrapped || tracer.valueOf(last.expr).kind !== 'unknown') return false;
    const isBelowPath = this.mountPrefixes(mount, NO_CHOICES).some(({ text }) => /\w|\/\uFFFF/.test(text));
    return isBelowPath && mount.parent !== undefined && this.parentsOf(mount, NO_CHOICES) !== undefined;
  }

  /** An app that nothing mounts is served at `/`, unless it may be what another app mounts unseen. */
  private isAtRoot({ kind, dialect, identity }: Router): boolean {
    const blind = typeof identity === 'string' ? [] : this.blindMounts.filter((mount) => mount.dialect === dialect);
    const isOwn = (mount: Stated) => this.isAbove(identity, mount, 0);
    return Boolean(kind?.isApp) && (blind.length === 0 || blind.some(isOwn));
  }

  private isAbove(identity: Identity, statement: Stated, depth: number): boolean {
    return (depth > MAX_WRAPPERS ? [] : (this.parentsOf(statement, NO_CHOICES) ?? [])).some((parent) => {
      const mounts = (this.mounts.get(parent.identity) ?? []).map((mount) => mount.statement);
      const outer = parent.group ? [parent.group, ...mounts] : mounts;
      return parent.identity === identity || outer.some((one) => this.isAbove(identity, one, depth + 1));
    });
  }

  private below(statement: Stated, choices: Choices, tail: string, trail: readonly Stated[]): string[] {
    if (!statement.parent) return [tail];
    return (this.parentsOf(statement, choices) ?? [])
      .flatMap((parent) => this.prefixesOf(parent, [...trail, statement]))
      .map((head) => below(head, tail, statement.dialect.joins));
  }

  /** Undefined if the statement names a parent that is no router. */
  private parentsOf({ parent, dialect }: Stated, choices: Choices, depth = 0): Router[] | undefined {
    const found = this.find(parent, choices, dialect, depth);
    return parent && found.length === 0 ? undefined : found;
  }

  private mountPrefixes(statement: Stated, choices: Choices): Traced[] {
    const known = cached(this.knownPrefixes, statement, () => new Map<Choices, Traced[]>());
    return cached(known, choices, () => this.tracePrefixes(statement, choices));
  }

  private tracePrefixes(statement: Stated, choices: Choices): Traced[] {
    const { tracer } = this;
    const { prefix, mayLackPrefix, isPattern } = statement;
    const isMiddleware = ({ expr }: Term) => isCall(expr) || tracer.valueOf(expr).kind === 'function';
    const texts = tracer.texts(prefix, choices);
    const isUnknown = texts.every(({ text }) => text === HOLE);
    if (prefix && mayLackPrefix && isUnknown && tracer.traceItems(prefix, choices).some(isMiddleware)) {
      return [{ text: '', choices }];
    }
    // A setting may have the same text by very many ways.
    const distinct = texts.length > MAX_NESTING ? [...new Map(texts.map((one) => [one.text, one])).values()] : texts;
    return isPattern ? distinct.map((one) => ({ ...one, text: pathOfPattern(one.text) })) : distinct;
  }

  private ownPrefixes({ identity, expr, choices, kind, group }: Router): Traced[] {
    const set = this.setPrefixes.get(identity);
    if (set) return set.flatMap(({ prefix }) => this.tracer.texts(prefix, choices));
    if (group && !this.unprefixed.has(expr)) return this.mountPrefixes(group, choices);
    for (const key of isCall(expr) ? (kind?.prefix ?? []) : []) {
      const [place, field] = typeof key === 'object' ? key : [key];
      const argument = argumentOf(expr, place);
      if (argument && field) return this.tracer.textsOf(this.tracer.traceField(argument, field, choices), choices);
      if (argument) return this.tracer.texts(argument, choices);
    }
    return [{ text: '', choices }];
  }

  private addGroup(group: Stated): void {
    const self = group.self ?? group.call;
    const identity = isCall(self) ? self : declarationOf(this.tracer.valueOf(self));
    // A call of the repository's own function only shares a name with the framework's.
    if (!identity || (isCall(self) && this.tracer.calleeOf(self))) return;
    append(this.groups, identity, group);
    this.tracer.stops.add(identity);
  }

  private basesOf({ self, dialect }: Stated): Router[] {
    return (self ? this.identitiesOf(self).slice(1) : []).flatMap((identity) => {
      const group = this.groups.get(identity)?.find((one) => one.dialect === dialect);
      return group?.self ? { expr: group.self, choices: NO_CHOICES, identity, dialect, group } : [];
    });
  }

  private addHeir(group: Stated): void {
    const bases = group.inherits ? [] : this.basesOf(group);
    const [heir] = bases.length > 0 ? this.find(group.self, NO_CHOICES, group.dialect) : [];
    if (heir) for (const { identity } of bases) append(this.heirs, identity, heir);
  }

  private bindCallback(group: Stated): void {
    const { tracer } = this;
    const bind = (expr: LinkedExpr, holder: LinkedExpr, router: LinkedExpr, under: Choices, depth: number) => {
      for (const { expr: callback, choices } of depth < 4 ? tracer.trace(expr, under) : []) {
        const value = tracer.valueOf(callback);
        const passed = { expr: router, choices };
        if (callback.op === 'signature') {
          const type = callback.flags > 0 ? operand(operand(callback, 1)) : undefined;
          if (type) tracer.pass(type.op === 'instance' ? type : operand(holder), passed);
        } else if (value.kind === 'function' && !isCall(callback)) {
          const declaration = value.overloads[0]?.declaration;
          if (declaration) tracer.pass(declaration, passed);
        } else if (isCall(callback) && callback.args[1] && value.kind !== 'instance') {
          const wrappers = externalsOf(tracer, tracer.valueOf(operand(callback)));
          const isUnprefixed = wrappers.some((wrapper) => comesFrom(wrapper, group.dialect.unprefixed));
          bind(callback.args[1], callback, isUnprefixed ? this.withoutPrefix(group) : router, choices, depth + 1);
        } else {
          const module = value.kind === 'instance' ? derive(callback, 'await', [callback]) : callback;
          if (tracer.valueOf(module).kind !== 'scope') continue;
          bind({ ...derive(callback, 'member', [module], 'default'), flags: 1 }, holder, router, choices, depth + 1);
        }
      }
    };
    const self = group.self ?? group.call;
    if (group.callback && this.groups.has(self)) bind(group.callback, group.call, self, NO_CHOICES, 0);
  }

  private withoutPrefix(group: Stated): LinkedExpr {
    const twin = derive(group.call, group.call.op, group.call.args);
    this.unprefixed.add(twin);
    this.groups.set(twin, [group]);
    this.tracer.stops.add(twin);
    return twin;
  }

  private recognize(term: Term, wanted: Dialect | undefined, depth: number): Router[] {
    const { expr, choices } = term;
    if (expr.op === 'sharedRouter') return [{ ...term, identity: this.sharedName(expr), dialect: wanted, kind: APP }];
    const identities = this.identitiesOf(expr);
    const grouped = identities.flatMap((identity) => {
      const isReal = (group: Stated) =>
        group.dialect === (wanted ?? group.dialect) && this.parentsOf(group, choices, depth + 1);
      const group = this.groups.get(identity)?.find(isReal);
      return group ? { ...term, identity, dialect: group.dialect, group } : [];
    });
    // A class that is a router itself stands for its bases.
    if (grouped.length > 0) return grouped[0]?.identity === identities[0] ? grouped.slice(0, 1) : grouped;
    const typed = this.byType(term, wanted, false);
    const isField = expr.op === 'member' && this.dialects.some(({ fields }) => fields?.includes(expr.name));
    if (isField) return this.find(operand(expr), choices, wanted, depth + 1);
    if (typed.length > 0 || !isCall(expr)) return typed;
    // Routers are fluent: any other method is taken to give its receiver. A long chain is no deep nesting.
    const receiver = this.groups.has(expr) ? undefined : receiverOf(operand(expr));
    const owner = receiver && this.tracer.valueOf(receiver);
    // A package may act as a router, but its functions are no methods of that.
    if (!receiver || (owner?.kind === 'external' && !owner.made && owner.path === owner.package)) return [];
    return this.find(receiver, choices, wanted, isCall(receiver) ? depth : depth + 1);
  }

  /** A call, with the type that it constructs; or a symbol, and for a class those that it inherits routes from. */
  private identitiesOf(expr: LinkedExpr): Identity[] {
    if (isCall(expr)) return [expr, ...(expr.op === 'construct' ? this.identitiesOf(operand(expr)) : [])];
    const value = this.tracer.valueOf(expr);
    const type = value.kind === 'type' ? value.of : undefined;
    const bases = (type?.kind === 'instance' && this.tracer.attempt(() => this.tracer.linker.lineage(type))) || [];
    return [value, ...bases.slice(1)].flatMap((one) => declarationOf(one) ?? []);
  }

  private byType(term: Term, wanted: Dialect | undefined, isDeclared: boolean): Router[] {
    const { expr } = term;
    const value = this.tracer.valueOf(isCall(expr) && !isDeclared ? operand(expr) : expr);
    for (const external of externalsOf(this.tracer, value)) {
      for (const dialect of wanted ? [wanted] : this.dialects) {
        const kind = kindOf(external, dialect);
        if (kind)
          return [
            { ...term, identity: (value.kind === 'external' && !isCall(expr) && term.variable) || expr, dialect, kind },
          ];
      }
    }
    return [];
  }

  sharedName({ name, args, file }: LinkedExpr): string {
    return `${
      this.markedFolder(
        file.path,
        args.map((marker) => marker.name),
      ) ?? ''
    }:${name}`;
  }

  private markedFolder(path: string, markers: readonly string[]): string | undefined {
    const has = (folder: string, marker: string) => this.tracer.linker.hasFile(folder ? `${folder}/${marker}` : marker);
    return foldersAbove(path).find((folder) => markers.some((marker) => has(folder, marker)));
  }
}
