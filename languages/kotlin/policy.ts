/** How Kotlin links: Java's rules for types, with its own search for names and its own calls. */
import {
  argumentOf,
  chooseFor,
  Fit,
  type FunctionValue,
  firstCandidate,
  fit as fitOnJvm,
  isKnown,
  jvmPolicy,
  jvmTracing,
  type LinkedExpr,
  type Linker,
  type LinkPolicy,
  NOTHING,
  operand,
  ParameterFlag,
  parametersOf,
  primitiveOf,
  Space,
  standardType,
  Trait,
  typeArgumentsClash,
  typeOfParameter,
  UNKNOWN,
  unboxed,
  type Value,
} from 'spangraph/language';
import { asValue, Candidates, importedFrom } from './candidates.js';
import { Use } from './names.js';
import { choose } from './overloads.js';

const INTEGERS = new Set(['byte', 'short', 'int', 'long']);

function select(expr: LinkedExpr, linker: Linker): Value {
  const value = firstCandidate(new Candidates(linker, expr).all());
  return expr.flags === Use.Reference ? value : asValue(value);
}

/** Whether `::name` cannot take as many arguments as the function type that it is passed as. */
function hasOtherArity(reference: FunctionValue, parameter: Value, linker: Linker): boolean {
  const result = reference.overloads[0]?.signature.args[0];
  if (result?.op !== 'referencedResult' || operand(result, 2).op !== 'unknown') return false;
  const wanted = linker.functionOf(parameter, result)?.overloads[0];
  if (!wanted) return false;
  const args = parametersOf(wanted).map(() => argumentOf(UNKNOWN));
  const { problem, constructed, callable } = chooseFor(linker, linker.evaluate(operand(result)), args, result);
  return Boolean(problem) || (constructed?.kind === 'instance' && !callable && args.length > 0);
}

function fit(argument: Value, parameter: Value, linker: Linker): number {
  const [from, to] = [unboxed(linker.concrete(argument)), unboxed(parameter)];
  if (from && from === to) return Fit.Exact;
  if (from === 'int' && INTEGERS.has(to ?? '')) return Fit.Converted;
  if (from && primitiveOf(parameter)) return Fit.No;
  if (argument.kind === 'function' && hasOtherArity(argument, parameter, linker)) return Fit.No;
  // A lambda is an Any too.
  if (
    argument.kind === 'function' &&
    parameter.kind === 'instance' &&
    parameter.declaration.tag === 'java.lang.Object'
  ) {
    return Fit.Generic;
  }
  const cost = fitOnJvm(argument, parameter, linker);
  return cost < Fit.No && typeArgumentsClash(argument, parameter, linker, fitOnJvm) ? Fit.No : cost;
}

/** The receiver and the parameters of the function type that a lambda is expected to have. */
function expectedShape(expr: LinkedExpr, linker: Linker) {
  const expected = linker.evaluate(operand(expr));
  const callable = linker.functionOf(expected, expr)?.overloads[0];
  if (!callable) return undefined;
  const all = parametersOf(callable);
  const hasReceiver = ((all[0]?.flags ?? 0) & ParameterFlag.Receiver) !== 0;
  const types = all.map((parameter) => typeOfParameter(linker, callable, parameter));
  return { receiver: hasReceiver ? types.shift() : NOTHING, parameters: types };
}

/** Calling a functional interface's name makes one from a lambda. */
function expectedOfInterface(expr: LinkedExpr, linker: Linker, next: () => Value): Value {
  const expected = next();
  if (isKnown(expected) || operand(expr).op !== 'call') return expected;
  const made = linker.choose(operand(expr))[0]?.constructed;
  return made?.kind === 'instance' && made.declaration.traits & Trait.Interface ? made : expected;
}

const inherited = jvmPolicy.operations;

export const policy: LinkPolicy = {
  ...jvmPolicy,
  tracing: jvmTracing(3),
  callName: 'invoke',
  choose,
  // A `vararg` only breaks ties.
  restCost: 0.1,
  fit,
  operations: {
    ...inherited,
    select,
    imported: (expr, linker) => importedFrom(linker, operand(expr), expr.name, Space.Any, expr),
    expected: expectedOfInterface,
    targeted: (expr, linker, next) =>
      expectedOfInterface(expr, linker, () => inherited.targeted?.(expr, linker, next) ?? UNKNOWN),
    receiverOf: (expr, linker) => expectedShape(expr, linker)?.receiver ?? UNKNOWN,
    lambdaParameter: (expr, linker) => expectedShape(expr, linker)?.parameters[expr.flags] ?? UNKNOWN,
    it: (expr, linker) => {
      const shape = expectedShape(expr, linker);
      return shape ? (shape.parameters[0] ?? linker.evaluate(operand(expr, 1))) : UNKNOWN;
    },
    innermost: (expr, linker) => {
      const receiver = expr.args.find((one) => linker.evaluate(one).kind !== 'nothing');
      return receiver ? linker.evaluate(receiver) : UNKNOWN;
    },
    element: (expr, linker, next) => {
      const map = standardType(linker, 'Map', 'java.util');
      const entries = map && linker.upcast(linker.evaluate(operand(expr)), map.declaration);
      if (!entries) return inherited.element?.(expr, linker, next) ?? UNKNOWN;
      const set = linker.call(linker.member(entries, 'entrySet', expr), expr);
      return (set.kind === 'instance' && set.args[0]) || UNKNOWN;
    },
  },
};
