/** How well an argument converts to a parameter's type. */
import {
  CONSTRUCTOR,
  external,
  type Instance,
  isKnown,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  NO_BINDINGS,
  ParameterFlag,
  parametersOf,
  returnOf,
  sameType,
  sameValue,
  typeOfParameter,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { Binding, CONVERSION, CTrait, POINTER, STD_SCOPE } from '../model.js';

/** The ranks of conversion, best first. `Unsure` is no rank: it may turn out to be any of them. */
export const Rank = { Exact: 0, Promotion: 10, Conversion: 20, UserDefined: 40, Unsure: 100, No: 1000 } as const;

const SAME_NUMBERS: Readonly<Record<string, string>> = {
  size_t: 'unsigned long',
  uint64_t: 'unsigned long',
  uintptr_t: 'unsigned long',
  ssize_t: 'long',
  int64_t: 'long',
  ptrdiff_t: 'long',
  uint32_t: 'unsigned',
  int32_t: 'int',
  uint16_t: 'unsigned short',
  int16_t: 'short',
  uint8_t: 'unsigned char',
  int8_t: 'signed char',
};
const MAX_NESTING = 4;

export function isNumberName(name: string): boolean {
  return Object.hasOwn(SAME_NUMBERS, name);
}

export function primitiveOf(name: string, args: readonly Value[] = []): Value {
  const path = isNumberName(name) ? (SAME_NUMBERS[name] as string) : name;
  return { ...external({ package: '', path, isStandard: true }), args };
}

/** The name of a built-in type, or ''. */
export function primitiveName(value: Value): string {
  return value.kind === 'external' && !value.package && !value.isGuess && !value.isOpaque ? value.path : '';
}

export function pointeeOf(value: Value): Value | undefined {
  return value.kind === 'external' && value.path === POINTER ? (value.args[0] ?? UNKNOWN) : undefined;
}

function isEnum(value: Value): boolean {
  return value.kind === 'instance' && (value.declaration.traits & CTrait.Enum) !== 0;
}

function isStandard(value: Value, name: string): boolean {
  return value.kind === 'instance' && value.declaration.scope === STD_SCOPE && value.declaration.name === name;
}

export function isSameType(a: Value, b: Value, depth = 0): boolean {
  if (!isKnown(a) || !isKnown(b) || depth > MAX_NESTING) return false;
  if (a.kind === 'function') return b.kind === 'function';
  if (a.kind !== 'external' || b.kind !== 'external') return sameValue(a, b);
  return a.path === b.path && a.args.every((arg, at) => isSameType(arg, b.args[at] ?? UNKNOWN, depth + 1));
}

/** Whether two declarations may be of one function, although their parameters are spelled differently. */
export function haveSameParameters(a: LinkedDeclaration, b: LinkedDeclaration, linker: Linker): boolean {
  const listOf = (declaration: LinkedDeclaration) =>
    parametersOf({ signature: declaration.type, declaration, bindings: NO_BINDINGS, receiver: undefined });
  const [left, right] = [listOf(a), listOf(b)];
  const binding = Binding.Rvalue | Binding.MutableLvalue | Binding.ConstLvalue;
  if (left.length !== right.length || (a.traits ^ b.traits) & CTrait.Const) return false;
  return left.every((parameter, position) => {
    const other = right[position] as LinkedExpr;
    const [one, two] = [linker.evaluate(parameter), linker.evaluate(other)];
    if ((parameter.flags ^ other.flags) & binding) return false;
    if (one.kind === 'instance' && two.kind === 'instance') return sameType(one.declaration, two.declaration);
    return isSameType(one, two) || (one.kind === two.kind && one.kind !== 'external');
  });
}

export class Conversions {
  constructor(
    private readonly linker: Linker,
    private readonly site: LinkedExpr,
  ) {}

  /** At most one user-defined conversion applies, so `isNested` rules out another. */
  rank(given: Value, parameter: Value, isNested = false): number {
    if (parameter.kind === 'variable') return Rank.Exact;
    if (given.kind === 'tuple') return this.rankList(given.parts, parameter);
    const argument = this.linker.concrete(given);
    if (!isKnown(argument) || !isKnown(parameter)) return Rank.Unsure;
    const isZero = given.kind === 'literal' && given.text === '0';
    const standard = isZero && pointeeOf(parameter) ? Rank.Conversion : this.rankStandard(argument, parameter);
    if (standard !== Rank.No || isNested) return standard;
    return Math.min(this.rankConstruction(given, parameter), this.rankOperator(argument, parameter));
  }

  private rankStandard(argument: Value, parameter: Value): number {
    const [from, to] = [primitiveName(argument), primitiveName(parameter)];
    if (argument.kind === 'instance' && parameter.kind === 'instance') return this.rankClass(argument, parameter);
    if (isSameType(argument, parameter)) return Rank.Exact;
    const isForeign = (value: Value, name: string) => value.kind === 'external' && !name;
    if (isForeign(argument, from) || isForeign(parameter, to)) {
      // A library's type knows nothing of ours, unless it is a wrapper around one.
      const isOurs = parameter.kind === 'instance' && !parameter.declaration.file.isPrelude;
      return isOurs && argument.kind === 'external' && !argument.isOpaque ? Rank.No : Rank.Unsure;
    }
    const isFunction = (value: Value) => value.kind === 'function' || pointeeOf(value)?.kind === 'function';
    if (isFunction(argument) && isFunction(parameter)) return Rank.Exact;
    if (argument.kind === 'nothing') return to === POINTER || isFunction(parameter) ? Rank.Conversion : Rank.No;
    if (from === POINTER && to === POINTER) return this.rankPointee(pointeeOf(argument), pointeeOf(parameter));
    if (from === POINTER) return to === 'bool' ? Rank.Conversion + 5 : Rank.No;
    if (!to || to === POINTER || (!from && !isEnum(argument))) return Rank.No;
    const promotes = from === 'float' ? to === 'double' : to === 'int' && (!from || /bool|char|short/.test(from));
    return promotes ? Rank.Promotion : Rank.Conversion;
  }

  private rankPointee(pointee: Value = UNKNOWN, to: Value = UNKNOWN): number {
    const from = this.linker.concrete(pointee);
    if (to.kind === 'variable') return Rank.Exact;
    if (primitiveName(to) === 'void' && primitiveName(from) !== 'void') return Rank.Conversion + 4;
    if (!isKnown(from) || !isKnown(to)) return Rank.Unsure;
    const rank = this.rankStandard(from, to);
    return rank === Rank.Exact || rank === Rank.Unsure || to.kind === 'instance' ? rank : Rank.No;
  }

  private rankClass(argument: Instance, parameter: Instance): number {
    const lineage = this.linker.lineage(argument);
    const distance = lineage.findIndex(
      (one) => one.kind === 'instance' && sameType(one.declaration, parameter.declaration),
    );
    const base = lineage[distance];
    if (base?.kind !== 'instance') return lineage.some((one) => !isKnown(one)) ? Rank.Unsure : Rank.No;
    let rank = distance === 0 ? Rank.Exact : Rank.Conversion + Math.min(distance, 3) - 1;
    for (const [position, wanted] of parameter.args.entries()) {
      const given = base.args[position] ?? UNKNOWN;
      const inner = isKnown(given) && isKnown(wanted) ? this.rankPointee(given, wanted) : Rank.Exact;
      // A smart pointer to a subclass converts; other templates must have the very same arguments.
      if (inner !== Rank.Exact) rank = Math.max(rank, inner < Rank.Unsure ? Rank.UserDefined : inner);
    }
    return rank;
  }

  private rankList(items: readonly Value[], parameter: Value): number {
    if (parameter.kind === 'instance' && isStandard(parameter, 'initializer_list')) {
      return Math.max(Rank.Exact, ...items.map((item) => this.rank(item, parameter.args[0] ?? UNKNOWN, true)));
    }
    if (!primitiveName(parameter)) return Rank.Unsure;
    return items.length > 1 ? Rank.No : items[0] ? this.rank(items[0], parameter, true) : Rank.Exact;
  }

  /** Through a converting constructor of the parameter's class. */
  private rankConstruction(argument: Value, parameter: Value): number {
    if (parameter.kind !== 'instance') return Rank.No;
    if (isStandard(parameter, 'function')) {
      const isCallable =
        argument.kind === 'nothing' || this.linker.functionOf(pointeeOf(argument) ?? argument, this.site);
      return isCallable ? Rank.UserDefined : Rank.No;
    }
    const { members, supertypes, file } = parameter.declaration;
    const declared = this.linker.lookup(members, CONSTRUCTOR);
    // Such a class may inherit its constructors.
    if (declared.length === 0 && supertypes.length > 0 && !file.isPrelude) return Rank.Unsure;
    let best: number = Rank.No;
    for (const declaration of declared) {
      const callable = { signature: declaration.type, declaration, bindings: NO_BINDINGS, receiver: undefined };
      const [first, second] = parametersOf(callable);
      const needsMore = second && !(second.flags & (ParameterFlag.Optional | ParameterFlag.Rest));
      if (!first || needsMore || declaration.traits & CTrait.Explicit) continue;
      const type = typeOfParameter(this.linker, callable, first);
      const rank = type.kind === 'variable' ? Rank.Unsure : this.rank(argument, type, true);
      best = Math.min(best, Math.max(rank, Rank.UserDefined));
    }
    return best;
  }

  /** Through a conversion operator of the argument's class. */
  private rankOperator(argument: Value, parameter: Value): number {
    if (argument.kind !== 'instance') return Rank.No;
    const found = this.linker.member(argument, CONVERSION, this.site);
    if (found.kind !== 'function') return Rank.No;
    const ranks = found.overloads
      .filter(({ declaration }) => declaration && !(declaration.traits & CTrait.Explicit))
      .map((one) => this.rank(returnOf(this.linker, one), parameter, true));
    return Math.max(Rank.UserDefined, Math.min(Rank.No, ...ranks));
  }
}
