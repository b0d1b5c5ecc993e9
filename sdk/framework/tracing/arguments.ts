/** What a parameter holds: the argument of the chosen call, or of each call. */
import { CONSTRUCTOR } from '../../../core/facts/declaration.js';
import { ParameterFlag } from '../../../core/facts/expr.js';
import { declarationOf } from '../../../core/link/link-file.js';
import { pairArguments } from '../../../core/link/signatures.js';
import { type LinkedDeclaration, type LinkedExpr, operand } from '../../../core/link/values.js';
import { instanceIn, isSubtype, receiversIn } from './members.js';
import { type Choices, End, endAt, isCall, NO_CHOICES, receiverOf, type Term } from './terms.js';
import type { Tracer } from './tracer.js';

function firstParameterOf({ type }: LinkedDeclaration): number {
  return (type.args[1]?.flags ?? 0) & ParameterFlag.Receiver ? 1 : 0;
}

function isConstructor({ name, file }: LinkedDeclaration): boolean {
  return name === CONSTRUCTOR || name === file.policy.constructorName;
}

/** What a call passes for a parameter. Null if it surely passes nothing. */
function passedBy(tracer: Tracer, call: LinkedExpr, parameter: LinkedExpr): LinkedExpr | null | undefined {
  const choice = tracer.attempt(() => tracer.linker.choose(call))?.find(({ callable }) => callable);
  if (!choice?.callable) return undefined;
  // The call may be bound to an overload or to an overridden method, whose parameters stand in the same places.
  const declared = choice.callable.signature.args[parameter.flags + 1];
  const position = pairArguments(choice.callable, choice.args).parameters.indexOf(declared);
  if (declared && position >= 0) return call.args[position + 1];
  // An extension method gets its first argument as the receiver.
  const isPlainCall = operand(call).op === 'member' || operand(call).op === 'apply';
  const receiver = parameter.flags === 0 && !isPlainCall ? receiverOf(operand(call)) : undefined;
  const isOptional = (declared?.flags ?? 0) & ParameterFlag.Optional || call.args.length <= parameter.flags + 1;
  const mayBePassed = call.args.some(({ op }) => op === 'spread') || (declared?.flags ?? 0) & ParameterFlag.Receiver;
  return receiver ?? (isOptional && !mayBePassed ? null : undefined);
}

/** What the chosen call of a function passes for one of its parameters. */
export function chosenArgument(tracer: Tracer, parameter: LinkedExpr, choices: Choices): LinkedExpr | undefined {
  const owner = declarationOf(tracer.valueOf(operand(parameter, 1)));
  const call = owner && choices.get(owner);
  return (call && passedBy(tracer, call, parameter)) ?? undefined;
}

/** The calls of a constructor that made the receivers of the chosen calls: their own, or their classes' `super(...)`. */
function constructionsOf(tracer: Tracer, { choices }: Term, owner: LinkedDeclaration, depth: number): LinkedExpr[] {
  const receivers = receiversIn(choices);
  const runsIt = (call: LinkedExpr) =>
    tracer.attempt(() => tracer.linker.choose(call))?.some(({ callable }) => callable?.declaration === owner);
  const made = receivers.flatMap((expr) => tracer.follow({ expr, choices: NO_CHOICES }, depth)).map(({ expr }) => expr);
  const own = made.filter((expr) => isCall(expr) && runsIt(expr));
  if (own.length > 0) return own;
  const types = receivers.flatMap((expr) => instanceIn(tracer, tracer.valueOf(expr)) ?? []);
  return tracer.callsTo(owner).filter((call) => {
    const callee = tracer.valueOf(receiverOf(operand(call)) ?? operand(call));
    const heir = callee.kind === 'super' ? instanceIn(tracer, callee.self) : undefined;
    return heir && types.some((type) => isSubtype(tracer, type, heir));
  });
}

/** The calls whose arguments a parameter may hold. Undefined if `OpenTracing` leaves that to the callers. */
function callsFor(tracer: Tracer, term: Term, owner: LinkedDeclaration, depth: number) {
  if (!isConstructor(owner)) return tracer.open?.isOpen(owner) ? undefined : tracer.callsTo(owner);
  const own = constructionsOf(tracer, term, owner, depth);
  if (own.length > 0) return own;
  return tracer.open && tracer.callsTo(owner).length > 1 ? undefined : tracer.callsTo(owner);
}

export function argumentTerms(tracer: Tracer, term: Term, depth: number): Term[] {
  const { expr, choices } = term;
  const owner = declarationOf(tracer.valueOf(operand(expr, 1)));
  if (!owner) return [];
  const chosen = choices.get(owner);
  const calls = chosen ? [chosen] : callsFor(tracer, term, owner, depth);
  if (!calls) return [endAt(term, End.Open)];
  const given = calls.flatMap((call) => {
    const passed = passedBy(tracer, call, expr);
    const next = { expr: passed ?? operand(expr), choices: chosen ? choices : new Map(choices).set(owner, call) };
    if (passed !== null) return next;
    const defaults = tracer.follow(next, depth).filter(({ expr: { op } }) => op === 'literal' || isCall({ op }));
    return defaults.length > 0 ? defaults : endAt(next, End.Absent);
  });
  return expr.flags === firstParameterOf(owner) && !chosen ? [...tracer.passedTo(owner, choices), ...given] : given;
}
