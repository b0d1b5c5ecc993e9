/** The functions that run for a handler: itself, what it wraps, or some methods of its class. */
import {
  declarationOf,
  hasSymbol,
  isCall,
  type LinkedDeclaration,
  type LinkedExpr,
  operand,
  receiverOf,
  Space,
  type Term,
  type Tracer,
  type Value,
} from 'spangraph/framework';
import { classesOf } from './spots.js';

export interface Handler extends Term {
  /** Absent for a lambda that has no symbol. */
  readonly declaration?: LinkedDeclaration | undefined;
  readonly isMember?: boolean;
}

const MAX_WRAPPERS = 4;
/** These give a function that runs their first argument. */
const WRAPS_FIRST = /^(partial|debounce|throttle|once)$/;

function methodsOf(tracer: Tracer, value: Value, members: readonly string[]): LinkedDeclaration[] {
  return classesOf(tracer, value).flatMap((lineage) =>
    members.flatMap((name) => {
      const declared = lineage.flatMap((type) => tracer.linker.lookup(type.members, name));
      return declared.find((one) => one.form === 'function' && one.space & Space.Value && hasSymbol(one)) ?? [];
    }),
  );
}

function wrappedBy(call: LinkedExpr): LinkedExpr | undefined {
  const callee = operand(call);
  if (callee.name === 'bind') return receiverOf(callee);
  return WRAPS_FIRST.test(callee.name) ? call.args[1] : undefined;
}

export function handlersOf(tracer: Tracer, term: Term, members: readonly string[] = [], depth = 0): Handler[] {
  const at = (one: Term): Handler[] => {
    const value = tracer.valueOf(one.expr);
    const methods = methodsOf(tracer, value, members);
    if (methods.length > 0) return methods.map((declaration) => ({ ...one, declaration, isMember: true }));
    const declaration = isCall(one.expr) ? undefined : declarationOf(value);
    // A handler that was written in place is declared as a variable of its own.
    const isFunction = declaration?.form === 'function' || one.expr.op === 'declared';
    return hasSymbol(declaration) && isFunction && value.kind !== 'type' ? [{ ...one, declaration }] : [];
  };
  const own = term.expr.op === 'argument' ? [] : at(term);
  if (own.length > 0 || depth > MAX_WRAPPERS) return own;
  return tracer.traceItems(term.expr, term.choices).flatMap((end): Handler[] => {
    if (end.expr.op === 'signature')
      return [{ ...end, declaration: hasSymbol(end.variable) ? end.variable : undefined }];
    const inner = isCall(end.expr) ? wrappedBy(end.expr) : undefined;
    if (!inner) return at(end);
    const wrapped = handlersOf(tracer, { expr: inner, choices: end.choices }, members, depth + 1);
    return wrapped.map((one) =>
      one.declaration || !hasSymbol(end.variable) ? one : { ...one, declaration: end.variable },
    );
  });
}
