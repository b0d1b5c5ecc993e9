/** Matches types that mention type parameters against actual ones, and binds those parameters. */
import {
  type Bindings,
  type Instance,
  isKnown,
  isPreludeType,
  type LinkedExpr,
  type Linker,
  NO_BINDINGS,
  operand,
  parametersOf,
  returnOf,
  sameType,
  typeOfParameter,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/language';
import { resultOfCallable } from './calls.js';
import { asTrait, boundsOf, MAX_DEPTH, normalize } from './traits.js';
import { fill, hasHoles, isNamedType, isTrait, lastName, plain } from './types.js';

const NUMBER_TYPE = /^[iuf](\d+|size)$/;

function partsOf(bound: Value): readonly Value[] {
  return bound.kind === 'intersection' ? bound.parts : [bound];
}

export class Unifier {
  readonly bindings = new Map<string, Value>();
  /** False once a bound was taken on trust. */
  isProven = true;
  /** What the type variables around the open ones mean, which their bounds may mention. */
  outer: Bindings = NO_BINDINGS;
  private readonly boundsMet = new Set<string>();

  constructor(
    private readonly linker: Linker,
    private readonly open: readonly LinkedExpr[],
    private readonly depth = 0,
    private readonly site?: LinkedExpr,
  ) {}

  /** Whether matching against `pattern` could teach anything. */
  wants(pattern: Value): boolean {
    if (pattern.kind === 'variable')
      return this.isOpen(pattern.id) && hasHoles(this.bindings.get(pattern.id) ?? UNKNOWN);
    if (pattern.kind === 'instance' || pattern.kind === 'external') return pattern.args.some((arg) => this.wants(arg));
    if ('parts' in pattern) return pattern.parts.some((part) => this.wants(part));
    return pattern.kind === 'function' && this.open.length > 0;
  }

  /** Like `unify` for the type of an impl, where a trait means its `dyn` type and an unresolved type fits nothing. */
  unifySelf(pattern: Value, actual: Value): boolean {
    const [own = UNKNOWN] = partsOf(pattern);
    if (!isTrait(own)) return isKnown(own) && this.unify(own, actual);
    return partsOf(actual).some(
      (part) => isTrait(part) && sameType(part.declaration, own.declaration) && this.unify(own, part),
    );
  }

  /** Gives false only if the two surely differ. */
  unify(pattern: Value, given: Value): boolean {
    if (!isKnown(pattern) || !isKnown(given) || given.kind === 'nothing') return true;
    if (pattern.kind === 'variable' && this.isOpen(pattern.id)) {
      const known = this.bindings.get(pattern.id);
      this.bindings.set(pattern.id, known ? fill(known, given) : withOrigin(given, undefined));
      return true;
    }
    const actual = plain(given);
    if (actual.kind === 'external' && !isNamedType(actual)) return true;
    switch (pattern.kind) {
      case 'instance':
        if (given.kind === 'literal' && isPreludeType(actual, 'i32')) return NUMBER_TYPE.test(pattern.declaration.name);
        return this.unifyInstance(pattern, actual);
      case 'external':
        if (actual.kind !== 'external') return actual.kind !== 'instance' || isTrait(actual) || !isNamedType(pattern);
        return lastName(pattern.path) === lastName(actual.path) && this.unifyAll(pattern.args, actual.args);
      case 'tuple':
        return (
          actual.kind === 'tuple' &&
          actual.parts.length === pattern.parts.length &&
          this.unifyAll(pattern.parts, actual.parts)
        );
      case 'intersection':
        return pattern.parts.every((part) => this.meets(actual, part));
      case 'function':
        return this.meets(actual, pattern);
      default:
        return true;
    }
  }

  /** Checks the bounds of the parameters that are bound, which may bind others, as `F: Fn() -> T` does. */
  meetsBounds(): boolean {
    let isMet = true;
    for (let count = -1; count < this.boundsMet.size; ) {
      count = this.boundsMet.size;
      for (const parameter of this.open) {
        const actual = this.bindings.get(parameter.name);
        if (!actual || this.boundsMet.has(parameter.name)) continue;
        this.boundsMet.add(parameter.name);
        const bounds = this.linker.substitute(this.linker.evaluate(operand(parameter)), this.outer);
        for (const bound of partsOf(bounds)) isMet = this.meets(actual, bound) && isMet;
      }
    }
    return isMet;
  }

  /** `type` with its open parameters filled in; those that nothing has bound become unknown. */
  resolve(type: Value): Value {
    const all: Bindings = new Map(this.open.map(({ name }) => [name, this.bindings.get(name) ?? UNKNOWN]));
    return normalize(this.linker.substitute(type, all), this.linker, this.depth);
  }

  private isOpen(id: string): boolean {
    return this.open.some(({ name }) => name === id);
  }

  private unifyAll(patterns: readonly Value[], actuals: readonly Value[]): boolean {
    return patterns.every((pattern, position) => this.unify(pattern, actuals[position] ?? UNKNOWN));
  }

  private unifyInstance(pattern: Instance, actual: Value): boolean {
    if (actual.kind === 'instance' && sameType(pattern.declaration, actual.declaration)) {
      return this.unifyAll(pattern.args, actual.args);
    }
    if (isTrait(pattern)) return this.meets(actual, pattern);
    return isPreludeType(pattern, '__Projection') || isPreludeType(actual, '__Projection');
  }

  private meets(actual: Value, bound: Value): boolean {
    if (bound.kind === 'function') return this.meetsFunction(actual, bound);
    if (bound.kind !== 'instance') {
      this.isProven &&= !isKnown(bound);
      return true;
    }
    const { declaration } = bound;
    const isMarker = declaration.scope.endsWith('::marker') && declaration.file.isPrelude;
    if (isMarker) return true;
    const found = asTrait(actual, declaration, this.linker, this.depth + 1);
    if (found) {
      // A type may have a generic trait several times over, so arguments that differ refute nothing.
      this.unifyAll(bound.args, found.args);
      return true;
    }
    this.isProven = false;
    if (this.depth >= MAX_DEPTH) return true;
    // The preludes list few impls, and nothing lists those of a dependency.
    const type = plain(actual);
    const isOurs = type.kind === 'instance' ? !type.declaration.file.isPrelude : type.kind === 'variable';
    return declaration.file.isPrelude ? !isOurs : type.kind !== 'instance' && type.kind !== 'variable';
  }

  private meetsFunction(actual: Value, bound: Value & { kind: 'function' }): boolean {
    const { linker, site } = this;
    const isFunction = (value: Value) => value.kind === 'function';
    const callee = site ? linker.functionOf(actual, site) : (boundsOf(actual, linker) ?? [actual]).find(isFunction);
    const [wanted] = bound.overloads;
    const given = callee?.kind === 'function' ? callee.overloads[0] : undefined;
    if (!wanted || !given) return actual.kind !== 'instance' || actual.args.some(isFunction);
    const returns = returnOf(linker, wanted);
    if (!this.wants(returns)) return true;
    // A named function may be generic itself, as `Some` is.
    const args = () =>
      parametersOf(wanted).map((parameter) => this.resolve(typeOfParameter(linker, wanted, parameter)));
    this.unify(
      returns,
      site && given.declaration
        ? resultOfCallable(given, args(), site, linker, this.depth + 1)
        : returnOf(linker, given),
    );
    return true;
  }
}
