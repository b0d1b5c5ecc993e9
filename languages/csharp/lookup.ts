/** Lists what a name may stand for: members of the types around it, then each namespace and its usings. */
import {
  BUILTIN,
  boundExtensions,
  type Callable,
  type External,
  external,
  JvmTrait,
  type LinkedDeclaration,
  type LinkedExpr,
  type LinkedFile,
  type Linker,
  MISSING,
  operand,
  PACKAGE_MARKER,
  Space,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { extensionOf, folderOf } from 'spangraph/plugin';
import { visible } from './access.js';
import { CSharpTrait, GLOBAL_USINGS, namespaceScope, USE_BITS, Use } from './names.js';

/** What the SDK opens in every file of a project. */
const IMPLICIT_USINGS = [
  'System',
  'System.Collections.Generic',
  'System.IO',
  'System.Linq',
  'System.Threading',
  'System.Threading.Tasks',
].map(namespaceScope);
const EXTENSION_TRAITS = JvmTrait.Extension | CSharpTrait.ExtendsType | CSharpTrait.Property;
const PREFIX = namespaceScope('').length;

/** What one namespace, or its using directives, bring into reach. */
interface Level {
  readonly scopes: readonly string[];
  readonly staticClasses: readonly LinkedExpr[];
}

export function isStandard(namespace: string): boolean {
  return namespace === 'System' || namespace.startsWith('System.');
}

export function isOwnNamespace(linker: Linker, key: string): boolean {
  return linker.memo(key, 'own namespace', () => linker.lookup(key, PACKAGE_MARKER).length > 0, false);
}

/** A global using is taken to hold for the folder of its file, which is where a project keeps it. */
function globalUsings(linker: Linker, name: string, { path }: LinkedFile): LinkedExpr[] {
  const reaches = ({ file }: LinkedDeclaration) => {
    const folder = folderOf(file.path).replace(/(^|\/)Properties$/, '');
    // Those of a template hold for templates of its sort alone.
    const isOfSort = file.path.endsWith('.cs') || extensionOf(file.path) === extensionOf(path);
    return isOfSort && (folder === '' || path.startsWith(`${folder}/`));
  };
  return linker
    .lookup(GLOBAL_USINGS, name)
    .filter(reaches)
    .map(({ type }) => type);
}

export function levelsOf(linker: Linker, surroundings: LinkedExpr): readonly Level[] {
  const list = () =>
    surroundings.args.flatMap(({ op, name, args, file }) => {
      if (op !== 'level') return [];
      const usings = name || surroundings.flags ? args : [...args, ...globalUsings(linker, 'using', file)];
      const isNamespace = (using: LinkedExpr) => using.op === 'scope' || using.op === 'relative';
      const scopes = new Set([
        ...usings.filter(isNamespace).map((using) => using.name),
        ...(name ? [] : IMPLICIT_USINGS),
      ]);
      const opened = { scopes: [...scopes], staticClasses: usings.filter((using) => !isNamespace(using)) };
      return [{ scopes: [namespaceScope(name)], staticClasses: [] }, opened];
    });
  return linker.memo(surroundings, 'levels', list, []);
}

/** Whether a using opens a dependency's namespace, which may hold extension methods for any type. */
function opensDependency(linker: Linker, surroundings: LinkedExpr): boolean {
  const isForeign = ({ op, name }: LinkedExpr) =>
    op === 'scope' && !isStandard(name.slice(PREFIX)) && !isOwnNamespace(linker, name);
  const usings = surroundings.args.flatMap(({ op, args }) => (op === 'level' ? args : []));
  return [...usings, ...globalUsings(linker, 'using', surroundings.file)].some(isForeign);
}

export function typeIn(linker: Linker, scope: string, name: string, site: LinkedExpr): Value {
  const found = linker.lookup(scope, name);
  if (found.length === 0) return MISSING;
  return linker.valueFrom(
    visible(
      found.filter(({ form }) => form === 'type'),
      site,
      linker,
    ),
    Space.Type,
  );
}

/** Nothing says which using brought a dependency's name, so it has no package, and its path is as it is written. */
function foreignName(path: string): External {
  const root = path.split('.', 1)[0];
  const isQualified = path.includes('.') && (root === 'System' || root === 'Microsoft');
  const owner = isQualified ? path.slice(0, path.lastIndexOf('.')) : '';
  return { ...external({ package: owner, path, isStandard: !isQualified || root === 'System' }), isGuess: true };
}

export class Candidates {
  private readonly names: readonly string[];
  private readonly space: number;
  private readonly surroundings: LinkedExpr;

  constructor(
    private readonly linker: Linker,
    private readonly site: LinkedExpr,
    private readonly isCalled = false,
  ) {
    const use = site.flags & ((1 << USE_BITS) - 1);
    this.names = use === Use.Attribute ? [`${site.name}Attribute`, site.name] : [site.name];
    this.space = isCalled ? Space.Value : use === Use.Value ? Space.Value | Space.Type : Space.Type;
    this.surroundings = operand(site);
  }

  /** Certain answers, guesses and misses alike, the nearest first. */
  *all(): Generator<Value> {
    const receiver = this.site.args[1];
    for (const name of this.names)
      yield* receiver ? this.after(this.linker.evaluate(receiver), name) : this.alone(name);
  }

  private *alone(name: string): Generator<Value> {
    const { linker, site, space } = this;
    for (const self of this.surroundings.args.filter(({ op }) => op === 'own')) {
      const found = linker.member(linker.evaluate(self), name, site, space);
      // What is not called is far more often a dependency's class than a member inherited from one.
      if (this.isCalled || found.origin || (found.kind !== 'external' && found.kind !== 'unknown')) yield found;
    }
    for (const { scopes, staticClasses } of levelsOf(linker, this.surroundings)) {
      if (!this.isCalled) for (const scope of scopes) yield typeIn(linker, scope, name, site);
      for (const type of staticClasses) {
        const found = linker.member(linker.evaluate(type), name, site, space);
        if (this.isCalled || found.origin || found.kind !== 'external') yield found;
      }
    }
    if (this.isCalled) return;
    if (!this.surroundings.flags)
      for (const alias of globalUsings(linker, name, site.file)) yield linker.evaluate(alias);
    // It may be a namespace too, which shows only when a type follows it.
    yield { ...foreignName(site.name), isOpaque: space !== Space.Type };
  }

  private *after(receiver: Value, name: string): Generator<Value> {
    const { linker, site } = this;
    if (receiver.kind === 'scope') {
      const key = receiver.keys[0] ?? '';
      yield typeIn(linker, key, name, site);
      yield foreignName([key.slice(PREFIX), site.name].filter(Boolean).join('.'));
      return;
    }
    const mayBeNamespace = receiver.kind === 'external' && receiver.isGuess && !receiver.origin && !receiver.made;
    if (mayBeNamespace && !this.isCalled && !receiver.path.includes('(')) {
      for (const { op, name: outer } of this.surroundings.args) {
        if (op === 'level')
          yield typeIn(linker, namespaceScope(outer ? `${outer}.${receiver.path}` : receiver.path), name, site);
      }
      yield { ...foreignName(`${receiver.path}.${site.name}`), isOpaque: receiver.isOpaque };
      return;
    }
    yield linker.member(receiver, name, site, this.space);
    if (this.space === Space.Type) return;
    if (receiver.kind === 'type' || !this.isCalled) {
      yield* this.extensions(receiver, name);
      return;
    }
    // An undeclared name is a dependency's class, unless the class around it inherits from one.
    if (mayBeNamespace && this.isBareName(operand(site, 1)) && !this.inheritsFromDependency()) return;
    yield* this.extensions(receiver, name);
    if (opensDependency(linker, this.surroundings) || this.isCollection(receiver)) yield { ...BUILTIN, isOpaque: true };
  }

  private isBareName({ op, args }: LinkedExpr): boolean {
    return op === 'select' && args.length === 1;
  }

  private inheritsFromDependency(): boolean {
    const self = this.linker.evaluate(operand(this.surroundings));
    return self.kind === 'instance' && this.linker.lineage(self)[1]?.kind === 'external';
  }

  /** The prelude lists only some of LINQ. */
  private isCollection(receiver: Value): boolean {
    const type = this.linker.concrete(receiver);
    if (type.kind !== 'instance') return false;
    return this.linker.lineage(type).some((one) => one.kind === 'instance' && one.declaration.name === 'IEnumerable');
  }

  /** Extension methods where the name is called, and otherwise what extension properties give. */
  private *extensions(subject: Value, name: string): Generator<Value> {
    const { linker, site } = this;
    const receiver = subject.kind === 'type' ? subject.of : subject;
    const isTyped = receiver.kind === 'external' || linker.concrete(receiver).kind === 'instance';
    const isPlausible = ({ declaration }: Callable) => isTyped && this.isCalled && !declaration?.file.isPrelude;
    const wanted =
      JvmTrait.Extension |
      (subject.kind === 'type' ? CSharpTrait.ExtendsType : 0) |
      (this.isCalled ? 0 : CSharpTrait.Property);
    for (const { scopes } of levelsOf(linker, this.surroundings)) {
      const found = scopes
        .flatMap((scope) => linker.lookup(scope, name))
        .filter(({ traits }) => (traits & EXTENSION_TRAITS) === wanted);
      const value = linker.valueFrom(visible(found, site, linker));
      if (value.kind !== 'function') continue;
      for (const bound of boundExtensions(linker, value.overloads, receiver, site, isPlausible)) {
        yield this.isCalled ? bound : withOrigin(linker.call(bound, site), bound.overloads[0]?.declaration);
      }
    }
  }
}
