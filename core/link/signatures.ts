/** Reads the parts of an `x.signature`, and pairs arguments with parameters. */
import { ParameterFlag } from '../facts/expr.js';
import type { Argument } from './calls.js';
import type { Linker } from './linker.js';
import { substitute } from './substitution.js';
import { type Callable, type LinkedExpr, operand, UNKNOWN, type Value } from './values.js';

const TAKES_MANY = ParameterFlag.Rest | ParameterFlag.NamedRest;
const BY_NAME = ParameterFlag.NamedOnly | ParameterFlag.NamedRest;

/** The parameter that a bound receiver fills. */
export function receiverParameter({ signature, receiver }: Callable): LinkedExpr | undefined {
  const parameter = receiver && signature.flags > 0 ? signature.args[1] : undefined;
  return parameter && parameter.flags & ParameterFlag.Receiver ? parameter : undefined;
}

/** The parameters that a call's arguments fill. */
export function parametersOf(callable: Callable): readonly LinkedExpr[] {
  const { signature } = callable;
  return signature.op === 'signature'
    ? signature.args.slice(receiverParameter(callable) ? 2 : 1, signature.flags + 1)
    : [];
}

export function typeParametersOf({ signature }: Callable): readonly LinkedExpr[] {
  return signature.op === 'signature' ? signature.args.slice(signature.flags + 1) : [];
}

export function typeOfParameter(linker: Linker, callable: Callable, parameter: LinkedExpr): Value {
  return substitute(linker.evaluate(parameter), callable.bindings);
}

export function returnOf(linker: Linker, { signature, bindings }: Callable): Value {
  return signature.op === 'signature' ? substitute(linker.evaluate(operand(signature)), bindings) : UNKNOWN;
}

export interface Pairing {
  /** For each argument, the parameter that takes it. */
  readonly parameters: readonly (LinkedExpr | undefined)[];
  /** Why the arguments do not fit by number or name, or ''. */
  readonly problem: string;
}

/** Whether the arguments fit by number and name. Most calls are settled by counting, which allocates nothing. */
export function takesArguments(callable: Callable, args: readonly Argument[]): boolean {
  const { signature } = callable;
  if (signature.op !== 'signature' || args.some(isSpecial)) return !pairArguments(callable, args).problem;
  let left = args.length;
  for (let at = receiverParameter(callable) ? 2 : 1; at <= signature.flags; at++) {
    const { flags } = signature.args[at] as LinkedExpr;
    if (left > 0 && !(flags & BY_NAME)) left = flags & ParameterFlag.Rest ? 0 : left - 1;
    else if (!(flags & (ParameterFlag.Optional | TAKES_MANY))) return false;
  }
  return left === 0;
}

function isSpecial({ name, isSpread, fillsRest }: Argument): boolean {
  return name !== '' || isSpread || fillsRest === true;
}

export function pairArguments(callable: Callable, args: readonly Argument[]): Pairing {
  const all = parametersOf(callable);
  const isOneToOne =
    all.length === args.length && !args.some(isSpecial) && all.every(({ flags }) => !(flags & (TAKES_MANY | BY_NAME)));
  if (isOneToOne) return { parameters: all, problem: '' };
  const positional = all.filter(({ flags }) => !(flags & BY_NAME));
  let next = 0;
  const parameters = args.map(({ name }) => {
    if (name) return all.find((one) => one.name === name) ?? all.find(({ flags }) => flags & ParameterFlag.NamedRest);
    const parameter = positional[next];
    if (parameter && !(parameter.flags & ParameterFlag.Rest)) next++;
    return parameter;
  });
  if (callable.signature.op !== 'signature' || args.some(({ isSpread }) => isSpread))
    return { parameters, problem: '' };

  const extra = args[parameters.indexOf(undefined)];
  if (extra?.name) return { parameters, problem: `passes ${extra.name}, which is not a parameter` };
  if (extra) return { parameters, problem: `passes ${args.length} arguments for ${positional.length} parameters` };
  if (args.some(({ fillsRest }, at) => fillsRest && !((parameters[at]?.flags ?? 0) & ParameterFlag.Rest)))
    return { parameters, problem: 'spreads an array into a parameter that takes one value' };
  const required = all.filter(({ flags }) => !(flags & (ParameterFlag.Optional | TAKES_MANY)));
  const unfilled = required.filter((parameter) => !parameters.includes(parameter));
  if (unfilled.length === 0) return { parameters, problem: '' };
  const names = unfilled.map(({ name }) => name).join(', ');
  return {
    parameters,
    problem: `passes ${required.length - unfilled.length} of ${required.length} arguments, without ${names}`,
  };
}
