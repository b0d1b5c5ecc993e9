/** What a member holds: a field of a literal, or one of the object that the chosen calls were made on. */

import { SELF, showsValue } from '../../../core/facts/expr.js';
import type { Holding } from '../../../core/facts/facts.js';
import { declarationOf } from '../../../core/link/link-file.js';
import {
  type Instance,
  type LinkedDeclaration,
  type LinkedExpr,
  operand,
  type Value,
} from '../../../core/link/values.js';
import { chosenArgument } from './arguments.js';
import {
  argumentOf,
  at,
  type Choices,
  derive,
  End,
  endAt,
  isCall,
  receiverOf,
  type Term,
  writtenField,
} from './terms.js';
import type { Tracer } from './tracer.js';

function isSelf(value: Value): boolean {
  return value.kind === 'variable' && value.id === SELF;
}

export function instanceIn(tracer: Tracer, value: Value): Instance | undefined {
  const type = tracer.attempt(() => tracer.linker.concrete(value));
  return type?.kind === 'instance' ? type : undefined;
}

export function isSubtype(tracer: Tracer, type: Instance, of: Instance): boolean {
  return tracer.attempt(() => tracer.linker.upcast(type, of.declaration)) !== undefined;
}

/** The objects that the chosen calls were made on. */
export function receiversIn(choices: Choices): LinkedExpr[] {
  return [...choices.values()].filter(isCall).flatMap((call) => receiverOf(operand(call)) ?? []);
}

/** A receiver that is a parameter has the type of what the chosen call passes. */
function typeOfReceiver(tracer: Tracer, receiver: LinkedExpr, choices: Choices): Instance | undefined {
  const passed = receiver.op === 'argument' ? chosenArgument(tracer, receiver, choices) : undefined;
  return (passed && instanceIn(tracer, tracer.valueOf(passed))) ?? instanceIn(tracer, tracer.valueOf(receiver));
}

/** The class of `this`, or the subclass that the chosen calls show it to be. Nothing for any other object. */
function selfTypeOf(tracer: Tracer, object: LinkedExpr | undefined, choices: Choices): Instance | undefined {
  const value = object && tracer.valueOf(object);
  const declared = value && isSelf(value) ? instanceIn(tracer, value) : undefined;
  if (!declared) return undefined;
  const types = receiversIn(choices).flatMap((receiver) => typeOfReceiver(tracer, receiver, choices) ?? []);
  return types.reduce((best, type) => (isSubtype(tracer, type, best) ? type : best), declared);
}

/** The function that a call on `this` runs, in the subclass that the chosen calls show. */
export function overrideOf(tracer: Tracer, { expr, choices }: Term): LinkedDeclaration | undefined {
  const callee = operand(expr);
  const type = selfTypeOf(tracer, receiverOf(callee), choices);
  const member = type && tracer.attempt(() => tracer.linker.member(type, callee.name, callee));
  const declaration = member?.kind === 'function' && member.overloads.length === 1 && member.overloads[0]?.declaration;
  return declaration && !declaration.file.isPrelude ? declaration : undefined;
}

/** A member of `this` that has no value here is left to the callers, whose receivers may be of a subclass. */
export function openOnSelf(tracer: Tracer, term: Term): Term[] {
  return tracer.open && selfTypeOf(tracer, receiverOf(term.expr), term.choices) ? [endAt(term, End.Open)] : [];
}

function ownMember(tracer: Tracer, term: Term, type: Instance, depth: number): Term[] {
  const { expr, choices } = term;
  const value = tracer.attempt(() => tracer.linker.member(type, expr.name, expr));
  if (!value) return [];
  // A sibling class's assignments do not count. A subclass's count only if tracing cannot leave them to callers.
  const counts = ({ target }: Holding<LinkedExpr>) => {
    const assigner = selfTypeOf(tracer, receiverOf(target), new Map());
    return !assigner || isSubtype(tracer, type, assigner) || (!tracer.open && isSubtype(tracer, assigner, type));
  };
  const lineage = tracer.attempt(() => tracer.linker.lineage(type)) ?? [];
  const paths = lineage.flatMap((one) => (one.kind === 'instance' ? one.declaration.file.path : []));
  const held = tracer.held(term, value, { paths, counts });
  if (!tracer.open) return held;
  const ends = held.flatMap((one) => tracer.follow(one, depth));
  return ends.some((end) => showsValue(end.expr)) ? ends : [endAt({ expr, choices }, End.Open)];
}

/** A field of a literal, which may also be given by its position, in the order of the type's fields. */
function fieldIn(tracer: Tracer, object: LinkedExpr, name: string): LinkedExpr | undefined {
  const named = writtenField(object, name);
  if (named || object.op !== 'construct' || !object.file.policy.tracing?.hasPositionalFields) return named;
  const type = tracer.valueOf(object);
  const members = type.kind === 'instance' ? tracer.linker.lookupAll(type.declaration.members) : [];
  const position = members.filter(({ form }) => form === 'variable').findIndex((field) => field.name === name);
  return position < 0 ? undefined : argumentOf(object, position);
}

/** A field of a traced object. Empty if the object surely lacks it, and undefined if that is not known. */
export function fieldTerms(tracer: Tracer, object: Term, name: string, depth: number): Term[] | undefined {
  const { expr, choices } = object;
  if (expr.op === End.Open) return [object];
  if (expr.op === End.Absent || expr.op === 'nothing') return [];
  const field = fieldIn(tracer, expr, name);
  if (field) return at(object, field);
  if (expr.op !== 'intersection') return expr.op === 'shape' ? [] : undefined;
  // Of the objects that are spread into one, the first that has the field gives it.
  let isKnown = true;
  let open: Term[] = [];
  for (const part of expr.args) {
    const found = tracer.follow({ expr: part, choices }, depth).map((one) => fieldTerms(tracer, one, name, depth + 1));
    const fields = found.flatMap((one) => one ?? []);
    if (fields.some((one) => one.expr.op !== End.Open)) return fields;
    if (fields.length > 0) open = fields;
    isKnown &&= !found.includes(undefined);
  }
  return isKnown || open.length > 0 ? open : undefined;
}

export function memberTerms(tracer: Tracer, term: Term, of: LinkedExpr, depth: number): Term[] {
  const { expr, choices } = term;
  const self = selfTypeOf(tracer, of, choices);
  if (self) return ownMember(tracer, term, self, depth);
  const { kind } = tracer.valueOf(of);
  const isPlace = kind === 'scope' || kind === 'type' || kind === 'variable';
  const objects = isPlace ? [] : tracer.follow({ expr: of, choices }, depth);
  const found = objects.map((object) => fieldTerms(tracer, object, expr.name, depth));
  const fields = found.flatMap((one) => one ?? []);
  if (fields.length > 0) return fields;
  const value = tracer.valueOf(expr);
  const known = tracer.held(term, value);
  if (known.some((one) => showsValue(one.expr))) return known;
  // An empty object literal is usually filled later, so it does not prove that the field is absent.
  const isEmpty = ({ expr: { op, args } }: Term) => op === 'shape' && args.length === 0;
  if (found.length > 0 && !found.includes(undefined) && !objects.some(isEmpty)) return [endAt(term, End.Absent)];
  if (known.length > 0 || declarationOf(value)) return known;
  return objects.flatMap((object) => {
    const member = tracer.attempt(() => tracer.linker.member(tracer.linker.evaluate(object.expr), expr.name, expr));
    return member && declarationOf(member) ? { ...object, expr: derive(expr, 'member', [object.expr]) } : [];
  });
}
