/** What TypeScript and JavaScript tell the linker. */

import {
  type Argument,
  argumentsOf,
  type CallChoice,
  chooseFor,
  declarationOf,
  Fit,
  type ImpliedLink,
  isFound,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  type LinkPolicy,
  MISSING,
  NO_SLOT,
  operand,
  optionsOf,
  Trait,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { UNCHECKED } from '../names.js';
import { splitManifest } from './manifests.js';
import { hasOnlyDeclared, member } from './members.js';
import { resolveModule } from './modules.js';
import { operations, receiverOf } from './operations.js';
import { calledModule, externalName } from './packages.js';
import { tracing } from './tracing.js';
import { isPrimitive } from './types.js';

const ANY_ARGUMENTS: readonly Argument[] = [{ name: '', isSpread: true, value: () => UNKNOWN }];

/** A variable may have a wider type than the function that it starts out with, so its arguments are not counted. */
function withoutDoubtfulProblems(choices: CallChoice[]): CallChoice[] {
  if (!choices.some(({ problem }) => problem)) return choices;
  const isDirect = choices.length === 1 && !choices[0]?.callee.origin;
  return isDirect ? choices : choices.map((choice) => ({ ...choice, problem: '' }));
}

function callsAbsentMethod(call: LinkedExpr, linker: Linker): boolean {
  const callee = operand(call);
  if (call.file.language !== 'javascript' || callee.op !== 'member' || isFound(linker.evaluate(callee))) return false;
  const receiver = linker.evaluate(operand(callee));
  const { kind } = linker.concrete(receiver);
  return (kind === 'instance' || kind === 'type') && linker.member(receiver, callee.name, callee).kind === 'missing';
}

function choose(call: LinkedExpr, linker: Linker, next: () => CallChoice[]): CallChoice[] {
  const borrowed = receiverOf(call, 'call', 'apply');
  const target = borrowed && linker.evaluate(borrowed);
  if (target?.kind === 'function') return [chooseFor(linker, target, ANY_ARGUMENTS, call)];
  if (callsAbsentMethod(call, linker)) return [{ callee: MISSING, args: [] }];
  const callee = linker.evaluate(operand(call));
  const called = call.op === 'call' ? calledModule(callee, linker) : undefined;
  if (called) return [chooseFor(linker, called, argumentsOf(linker, call), call)];
  if (call.op !== 'construct') return withoutDoubtfulProblems(next());
  // `new` on an instance goes through a construct signature, and makes no object of that instance's own type.
  if (callee.kind === 'instance') return [{ callee: { kind: 'unknown', origin: callee.origin }, args: [] }];
  const type = callee.kind === 'intersection' ? callee.parts.find(({ kind }) => kind === 'type') : undefined;
  return type ? [chooseFor(linker, type, argumentsOf(linker, call), call)] : next();
}

/** A prelude tells overloads apart by an option, as in `{ observe: 'response' }`, which an argument must then show. */
function lacksOption(argument: Value, parameter: Value, linker: Linker): boolean {
  if (parameter.kind !== 'shape' || !parameter.expr.file.isPrelude) return false;
  return parameter.expr.args.some((field) => {
    const wanted = operand(field);
    const given = wanted.op === 'literal' ? linker.member(argument, field.name, field) : undefined;
    return given && (given.kind !== 'literal' || given.text !== wanted.name);
  });
}

/** Types are structural, so only primitives, functions and classes rule an argument out. */
function fit(argument: Value, parameter: Value, linker: Linker, next: () => number): number {
  if (lacksOption(argument, parameter, linker)) return Fit.No;
  const isObject = (value: Value) => value.kind === 'function' || value.kind === 'shape' || value.kind === 'tuple';
  if (isObject(argument) && isPrimitive(parameter)) return Fit.No;
  if (isPrimitive(argument) && isObject(parameter))
    return parameter.kind === 'shape' && parameter.expr.args.length === 0 ? Fit.Unsure : Fit.No;
  const cost = next();
  const isInterface = parameter.kind === 'instance' && (parameter.declaration.traits & Trait.Interface) !== 0;
  const mayMatch = isInterface && !isPrimitive(parameter) && argument.kind !== 'function' && !isPrimitive(argument);
  return cost === Fit.No && mayMatch ? Fit.Unsure : cost;
}

/** A function in an object literal implements the member that its expected type declares. */
function impliedLinks(from: LinkedDeclaration, linker: Linker, next: () => ImpliedLink[]): ImpliedLink[] {
  const expected = from.form === 'function' ? from.supertypes[0] : undefined;
  if (!expected) return next();
  const wanted = linker.evaluate(expected);
  return (wanted.origin ? [wanted] : optionsOf(wanted)).flatMap((value) => {
    const to = declarationOf(value);
    return to && to.name === from.name && to !== from ? [{ from, to, relation: 'overrides' }] : [];
  });
}

/** A prototype may be given any value. As instances they join the lineage, which is what guards against cycles. */
function asSupertypes(value: Value, linker: Linker): Value[] {
  const type = linker.concrete(value.kind === 'type' ? value.of : value);
  return type.kind === 'union' || type.kind === 'intersection'
    ? type.parts.flatMap((part) => asSupertypes(part, linker))
    : [type];
}

export const policy: LinkPolicy = {
  splitManifest,
  tracing,
  resolveModule,
  operations,
  member,
  choose,
  fit,
  impliedLinks,
  supertypes: (_, listed, linker) => listed.flatMap((value) => asSupertypes(value, linker)),
  externalName,
  lendsAlike: true,
  hasOnlyDeclared,
  inheritsConstructors: true,
  overloads: 'first',
  checksArity: ({ declaration }, _, from) =>
    from.language !== 'javascript' && declaration?.tag !== UNCHECKED && declaration?.slot !== NO_SLOT,
};
