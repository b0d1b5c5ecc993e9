/** Binds type variables: from type arguments, from defaults, or by inference from a call's arguments. */

import type { Linker } from './linker.js';
import { parametersOf, returnOf, typeOfParameter, typeParametersOf } from './signatures.js';
import { MAX_NESTING, substitute } from './substitution.js';
import {
  type Instance,
  instanceOf,
  isKnown,
  type LinkedExpr,
  mapUnion,
  NO_BINDINGS,
  operand,
  optionsOf,
  UNKNOWN,
  type Value,
  withOrigin,
} from './values.js';

export function boundOf(linker: Linker, variable: Value): Value {
  let value = variable;
  for (let step = 0; value.kind === 'variable'; step++) {
    value = step < MAX_NESTING ? linker.evaluate(operand(value.expr)) : UNKNOWN;
  }
  return value.kind === 'literal' || value.kind === 'tuple' ? value.type : value;
}

/** What a type parameter means when nothing says: its default, else its bound. */
export function fallbackOf(linker: Linker, parameter: LinkedExpr): Value {
  if (parameter.op !== 'typeVariable') return UNKNOWN;
  const fallback = linker.evaluate(operand(parameter, 1));
  return isKnown(fallback) ? fallback : linker.evaluate(operand(parameter));
}

function bind(linker: Linker, parameters: readonly LinkedExpr[], args: readonly Value[]): ReadonlyMap<string, Value> {
  if (parameters.length === 0) return NO_BINDINGS;
  const bindings = new Map<string, Value>();
  parameters.forEach((parameter, position) => {
    bindings.set(parameter.name, args[position] ?? substitute(fallbackOf(linker, parameter), bindings));
  });
  return bindings;
}

export function bindingsOf(linker: Linker, { declaration, args }: Instance): ReadonlyMap<string, Value> {
  return bind(linker, declaration.typeParameters, args);
}

/** A value of the type that `type` names. */
export function inhabitant(linker: Linker, type: Value): Value {
  return mapUnion(type, (option) => {
    if (option.kind === 'missing' || option.kind === 'scope') return UNKNOWN;
    if (option.kind !== 'type') return withOrigin(option, undefined);
    return withOrigin(substitute(option.of, bind(linker, option.parameters ?? [], [])), undefined);
  });
}

export function applyArguments(linker: Linker, generic: Value, args: readonly Value[]): Value {
  if (generic.kind === 'external') return { ...generic, args };
  if (generic.kind === 'function') {
    const overloads = generic.overloads.map((callable) => {
      const given = bind(linker, typeParametersOf(callable).slice(0, args.length), args);
      return { ...callable, bindings: new Map([...callable.bindings, ...given]) };
    });
    return { ...generic, overloads };
  }
  if (generic.kind !== 'type') return generic;
  const { of, parameters, origin } = generic;
  if (parameters?.length) return { kind: 'type', of: substitute(of, bind(linker, parameters, args)), origin };
  return of.kind === 'instance' ? { kind: 'type', of: instanceOf(of.declaration, args), origin } : generic;
}

/** Works out the `open` type variables by matching parameter types against arguments. The first match wins. */
export class Inference {
  readonly bindings = new Map<string, Value>();

  constructor(
    private readonly linker: Linker,
    private readonly open: ReadonlySet<string>,
    private readonly site: LinkedExpr,
  ) {}

  get isDone(): boolean {
    return this.bindings.size === this.open.size;
  }

  /** Whether matching against `pattern` could teach anything, so that other arguments need no evaluation. */
  wants(pattern: Value): boolean {
    if (pattern.kind === 'variable') return this.open.has(pattern.id) && !this.bindings.has(pattern.id);
    if (pattern.kind === 'instance' || pattern.kind === 'external') return pattern.args.some((arg) => this.wants(arg));
    if (pattern.kind === 'type') return this.wants(pattern.of);
    if ('parts' in pattern) return pattern.parts.some((part) => this.wants(part));
    return pattern.kind === 'function' || pattern.kind === 'shape';
  }

  match(pattern: Value, actual: Value, depth = 0): void {
    if (depth > 4 || !isKnown(actual) || actual.kind === 'nothing' || !this.wants(pattern)) return;
    const { linker, site } = this;
    const pairs = (patterns: readonly Value[], actuals: readonly Value[]) => {
      for (const [position, part] of patterns.entries()) this.match(part, actuals[position] ?? UNKNOWN, depth + 1);
    };
    switch (pattern.kind) {
      case 'variable':
        this.bindings.set(pattern.id, withOrigin(actual, undefined));
        return;
      case 'type':
        if (actual.kind === 'type' || actual.kind === 'external') pairs([pattern.of], [inhabitant(linker, actual)]);
        return;
      case 'union':
      case 'intersection': {
        // In `T | Promise<T>` the bare variable takes only what no other option explains.
        const bare = pattern.parts.filter((part) => part.kind === 'variable');
        for (const part of [...pattern.parts.filter((part) => part.kind !== 'variable'), ...bare]) {
          this.match(part, actual, depth + 1);
        }
        return;
      }
      case 'tuple':
        if (actual.kind === 'tuple') pairs(pattern.parts, actual.parts);
        return;
      case 'external':
        if (actual.kind === 'external' || actual.kind === 'instance') pairs(pattern.args, actual.args);
        return;
      case 'shape':
        for (const { name } of pattern.expr.args) {
          const field = linker.member(pattern, name, site);
          if (this.wants(field)) pairs([field], [linker.member(actual, name, site)]);
        }
        return;
      case 'instance': {
        const alike = linker.upcast(actual, pattern.declaration);
        if (alike) pairs(pattern.args, alike.args);
        else if (actual.kind === 'function') this.matchFunctions(pattern, actual, depth);
        return;
      }
      default:
        for (const option of optionsOf(actual)) this.matchFunctions(pattern, option, depth);
    }
  }

  private matchFunctions(pattern: Value, actual: Value, depth: number): void {
    const { linker, site } = this;
    const wanted = linker.functionOf(pattern, site)?.overloads[0];
    if (!wanted) return;
    const returns = returnOf(linker, wanted);
    if (actual.kind === 'type') this.match(returns, inhabitant(linker, actual), depth + 1);
    const given = linker.functionOf(actual, site)?.overloads[0];
    if (!given) return;
    if (this.wants(returns)) this.match(returns, returnOf(linker, given), depth + 1);
    const givenParameters = parametersOf(given);
    for (const [position, parameter] of parametersOf(wanted).entries()) {
      const other = givenParameters[position];
      const type = typeOfParameter(linker, wanted, parameter);
      if (other && this.wants(type)) this.match(type, typeOfParameter(linker, given, other), depth + 1);
    }
  }
}
