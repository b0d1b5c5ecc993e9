/**
 * A registry hands back what was put in under a key: `add({ kind: Kind.Api, value })` here, and `all(Kind.Api)` there.
 * What lies between is beyond tracing, so the constant joins the two sides.
 */
import { NO_SLOT } from '../../../core/facts/facts.js';
import { type LinkedDeclaration, type LinkedExpr, operand } from '../../../core/link/values.js';
import { isCall, type Term, writtenItems } from './terms.js';
import type { Tracer } from './tracer.js';

function constantIn(tracer: Tracer, expr: LinkedExpr): LinkedDeclaration | undefined {
  const isOfType = expr.op === 'member' && ['type', 'scope'].includes(tracer.valueOf(operand(expr)).kind);
  const origin = isOfType ? tracer.valueOf(expr).origin : undefined;
  return origin?.form === 'variable' && origin.slot !== NO_SLOT && !origin.file.isPrelude ? origin : undefined;
}

function holdsKey(tracer: Tracer, object: LinkedExpr, key: LinkedDeclaration): boolean {
  if (object.op === 'intersection') return object.args.some((part) => holdsKey(tracer, part, key));
  const values = object.op === 'shape' ? object.args.map((field) => operand(field)) : [];
  return values.some((value) => value.name === key.name && constantIn(tracer, value) === key);
}

/** The object literals that are handed to some call with the constant that a list was asked for by. */
export function registeredItems(tracer: Tracer, list: Term): LinkedExpr[] {
  const lookup = [...list.choices.values(), list.expr].findLast((call) => isCall(call) && call.args.length === 2);
  const key = lookup && constantIn(tracer, operand(lookup, 1));
  if (!key) return [];
  const calls = tracer.context.referencesNear([key]).flatMap(({ references }) => references.map(({ expr }) => expr));
  const given = calls.filter(isCall).flatMap(({ args }) => args.slice(1).flatMap((arg) => writtenItems(arg) ?? arg));
  return [...new Set(given)].filter((object) => holdsKey(tracer, object, key));
}
