/** Lists what a name may stand for, in Kotlin's order: locals, each receiver's members and extensions, the top level. */
import {
  BUILTIN,
  boundExtensions,
  type Callable,
  capitalized,
  chooseFor,
  externalIn,
  type FunctionValue,
  guessFromWildcards,
  isCertain,
  isKnown,
  isOwnPackage,
  JvmTrait,
  type LinkedExpr,
  type Linker,
  MISSING,
  Names,
  operand,
  packageScope,
  resultOfChoice,
  Trait,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { COMPANION, Use } from './names.js';

const CALLED = [Names.Method, Names.Type, Names.Field];
const READ = [Names.Field, Names.Type];

function hasTrait({ declaration }: Callable, trait: number): boolean {
  return ((declaration?.traits ?? 0) & trait) !== 0;
}

function isDeclaredFunction(value: Value): value is FunctionValue {
  return value.kind === 'function' && !value.origin;
}

function keeping(value: Value, test: (callable: Callable) => boolean): Value {
  if (!isDeclaredFunction(value)) return value;
  const overloads = value.overloads.filter(test);
  return overloads.length > 0 ? { kind: 'function', overloads } : MISSING;
}

function withoutExtensions(value: Value): Value {
  return keeping(value, (callable) => !hasTrait(callable, JvmTrait.Extension));
}

function hasLibraryType(linker: Linker, value: Value): boolean {
  const type = linker.concrete(value);
  if (type.kind !== 'instance') return type.kind !== 'type';
  const isLibrary = (one: Value) => one.kind === 'instance' && one.declaration.file.isPrelude;
  return isLibrary(type) || linker.lineage(type).slice(0, -1).some(isLibrary);
}

/** An object's name is its instance too. */
export function asValue(value: Value): Value {
  const isObject =
    value.kind === 'type' && value.of.kind === 'instance' && value.of.declaration.traits & JvmTrait.Singleton;
  return isObject ? value.of : value;
}

/** The companions of a class and of its superclasses. */
export function companionsOf(linker: Linker, type: Value): Value[] {
  if (type.kind !== 'type' || type.of.kind !== 'instance') return [];
  return linker.lineage(type.of).flatMap((ancestor) => {
    if (ancestor.kind !== 'instance' || ancestor.declaration.file.isPrelude) return [];
    return linker.lookup(ancestor.declaration.members, COMPANION).map(({ type }) => asValue(linker.evaluate(type)));
  });
}

/** The package or class behind one place of a `kotlin.topLevel`, asked for `name`. */
export function importedFrom(linker: Linker, place: LinkedExpr, name: string, space: number, site: LinkedExpr): Value {
  const found = linker.member(linker.evaluate(place), name, site, space);
  if (place.op !== 'scope') return found.kind === 'external' ? { ...found, isGuess: false } : found;
  const packageName = place.name.slice(packageScope('').length);
  return found.kind === 'missing' && !isOwnPackage(linker, packageName) ? externalIn(packageName, name) : found;
}

export class Candidates {
  private readonly name: string;
  private readonly isCalled: boolean;
  private readonly spaces: readonly number[];
  private readonly topLevel: LinkedExpr;
  private extensions: Callable[][] | undefined;

  constructor(
    private readonly linker: Linker,
    private readonly site: LinkedExpr,
  ) {
    this.name = site.name;
    this.isCalled = site.flags === Use.Call || site.flags === Use.Reference;
    this.spaces = this.isCalled ? CALLED : READ;
    this.topLevel = operand(site, 2);
  }

  /** Certain answers, guesses and misses alike, the nearest first. */
  *all(): Generator<Value> {
    const { linker, site } = this;
    const local = linker.evaluate(operand(site));
    const explicit = site.args[3];
    if (explicit) {
      yield* this.through(asValue(linker.evaluate(explicit)));
      if (local.kind === 'function' && !local.overloads[0]?.declaration) yield local;
      yield* this.imports();
      // The prelude lists only some of the library's extensions, and they are all of the library's own types.
      yield this.fromWildcards(
        hasLibraryType(linker, linker.evaluate(explicit)) ? { ...BUILTIN, isOpaque: true } : MISSING,
      );
      return;
    }
    if (local.kind !== 'nothing') yield withoutExtensions(local);
    for (const receiver of this.receivers()) yield* this.through(receiver);
    for (const position of this.topLevel.args.keys()) {
      for (const space of this.spaces) yield withoutExtensions(this.inPlace(position, space));
    }
    yield* this.imports();
    yield this.fromWildcards(UNKNOWN);
  }

  /** A guess among the dependencies' packages that are imported whole, or `otherwise` if there are none. */
  private fromWildcards(otherwise: Value): Value {
    const { args, flags } = this.topLevel;
    const scopes = args.slice(flags + 1, -1).flatMap(({ op, name }) => (op === 'scope' ? [name] : []));
    const guess = guessFromWildcards(this.linker, this.name, scopes);
    return guess.kind === 'external' && guess.package !== 'kotlin'
      ? { ...guess, isOpaque: otherwise !== UNKNOWN }
      : otherwise;
  }

  private *receivers(): Generator<Value> {
    for (const expr of operand(this.site, 1).args) {
      const receiver = this.linker.evaluate(expr);
      if (receiver.kind !== 'nothing') yield receiver;
    }
  }

  private inPlace(position: number, space: number): Value {
    const { linker, topLevel, site } = this;
    return linker.member(linker.evaluate(operand(topLevel, position)), topLevel.name, site, space);
  }

  /** What single imports bring from dependencies: functions, classes and extensions alike. */
  private *imports(): Generator<Value> {
    const { linker, topLevel, site } = this;
    for (const place of topLevel.args.slice(0, topLevel.flags)) {
      const found = importedFrom(linker, place, topLevel.name, Names.Method | Names.Type | Names.Field, site);
      if (found.kind === 'external') yield found;
    }
  }

  private *through(receiver: Value): Generator<Value> {
    if (receiver.kind !== 'type') {
      yield* this.members(receiver);
      yield* this.extensionsOf(receiver);
      return;
    }
    const isStatic = (callable: Callable) => hasTrait(callable, Trait.Static);
    for (const found of this.members(receiver)) {
      const isInstanceField = found.origin && found.kind !== 'type' && !(found.origin.traits & Trait.Static);
      if (!isInstanceField) yield keeping(found, isStatic);
    }
    for (const companion of companionsOf(this.linker, receiver)) yield* this.through(companion);
  }

  private *members(receiver: Value): Generator<Value> {
    const { linker, name, site } = this;
    for (const space of this.spaces) {
      const found = withoutExtensions(linker.member(receiver, name, site, space));
      if (space === Names.Field && !this.isCalled && !isCertain(found)) yield this.javaProperty(receiver);
      yield found;
    }
  }

  /** A Java getter or setter, used as a property. */
  private javaProperty(receiver: Value): Value {
    const { linker, name, site } = this;
    const accessor = (method: string, arity: number) => {
      const found = linker.member(receiver, method, site);
      const fits = ({ signature, declaration }: Callable) =>
        signature.flags === arity &&
        declaration?.file.language === 'java' &&
        (method !== name || /^is[A-Z]/.test(name) || declaration.file.isPrelude);
      return isDeclaredFunction(found) ? found.overloads.find(fits) : undefined;
    };
    const getter = accessor(`get${capitalized(name)}`, 0) ?? accessor(name, 0);
    if (!getter) return MISSING;
    const setter =
      site.flags === Use.Write ? accessor(`set${capitalized(name.replace(/^is(?=[A-Z])/, ''))}`, 1) : undefined;
    return withOrigin(this.read({ kind: 'function', overloads: [getter] }), (setter ?? getter).declaration);
  }

  private read(getter: FunctionValue): Value {
    const choice = chooseFor(this.linker, getter, [], this.site);
    return withOrigin(resultOfChoice(this.linker, choice, this.site), choice.callable?.declaration);
  }

  private *extensionsOf(receiver: Value): Generator<Value> {
    this.extensions ??= this.findExtensions();
    // An import that names the extension, or its being private, is evidence of its use on a receiver of unknown type.
    const isMeant = (one: Callable) =>
      this.site.args.length > 3 && (this.topLevel.flags > 0 || hasTrait(one, Trait.Private));
    const isPlausible = (one: Callable) => !one.declaration?.file.isPrelude && (isKnown(receiver) || isMeant(one));
    for (const level of this.extensions) {
      for (const bound of boundExtensions(this.linker, level, receiver, this.site, isPlausible)) {
        yield bound.overloads[0]?.declaration?.space === Names.Field ? this.read(bound) : bound;
      }
    }
  }

  /** The extensions of this name that are in reach, the nearest first. */
  private findExtensions(): Callable[][] {
    const { linker, name, site, topLevel } = this;
    const space = this.isCalled ? Names.Method : Names.Field;
    const holders = [...this.receivers()].flatMap((one) => (one.kind === 'type' ? companionsOf(linker, one) : [one]));
    const levels = [
      [linker.evaluate(operand(site))],
      ...holders.map((holder) => [linker.member(holder, name, site, space)]),
      topLevel.args.slice(0, topLevel.flags).map((_, position) => this.inPlace(position, space)),
      ...topLevel.args.slice(topLevel.flags).map((_, position) => [this.inPlace(topLevel.flags + position, space)]),
    ];
    return levels
      .map((values) => values.flatMap((value) => (isDeclaredFunction(value) ? value.overloads : [])))
      .map((overloads) => overloads.filter((callable) => hasTrait(callable, JvmTrait.Extension)))
      .filter((level) => level.length > 0);
  }
}
