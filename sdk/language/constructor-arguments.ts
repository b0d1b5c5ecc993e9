/**
 * Types a constructor's unannotated parameter by what the repository passes to it. Objects get their collaborators
 * this way, so without it most calls on fields in untyped code are only possible ones.
 */
import type { DeclarationDraft } from '../../core/extract/drafts.js';
import type { FileBuilder } from '../../core/extract/file-builder.js';
import { type Expr, x } from '../../core/facts/expr.js';
import type { Linker } from '../../core/link/linker.js';
import { pairArguments } from '../../core/link/signatures.js';
import {
  type LinkedExpr,
  operand,
  optionsOf,
  UNKNOWN,
  unionOf,
  type Value,
  withOrigin,
} from '../../core/link/values.js';

/** The custom operation for such a parameter. Its operand is the class, and its name is the parameter's. */
export const PASSED = 'passed';

/** A class that is made in many places is judged by the first of them. */
const MAX_SITES = 12;
/** A parameter that is given more classes than this takes anything. */
const MAX_CLASSES = 3;
const NEVER_OURS = new Set(['literal', 'concat', 'nothing', 'unknown', 'tuple', 'shape', 'signature', 'spread']);

function indexOf(language: string): string {
  return `${language}:constructions`;
}

/** Publishes a construction under the name that it gives the class. Tests stay out, as they pass stand-ins. */
export function publishConstruction(file: FileBuilder, className: string, call: Expr): void {
  const mayBeOurs = (arg: Expr) => !NEVER_OURS.has((arg.op === 'named' ? (arg.args[0] as Expr) : arg).op);
  if (file.isTest || !call.args.slice(1).some(mayBeOurs)) return;
  file.declare({ scope: indexOf(file.language), name: className, form: 'variable', type: call });
}

export function passedTo(type: DeclarationDraft, parameter: string): Expr {
  return x.inferred(x.custom(PASSED, [x.declared(type)], parameter));
}

export function evaluatePassed(expr: LinkedExpr, linker: Linker): Value {
  const { name: className } = operand(expr);
  const passed: Value[] = [];
  for (const { type: call } of linker.lookup(indexOf(expr.file.language), className).slice(0, MAX_SITES)) {
    for (const { callable, args, constructed } of linker.choose(call)) {
      if (!constructed || callable?.declaration?.file !== expr.file) continue;
      const position = pairArguments(callable, args).parameters.findIndex((one) => one?.name === expr.name);
      const argument = args[position];
      if (argument && !argument.isSpread) passed.push(...optionsOf(argument.value()));
    }
  }
  const classes = passed.flatMap((value) => {
    const type = linker.concrete(value);
    return type.kind === 'instance' && !type.declaration.file.isPrelude ? [withOrigin(type, undefined)] : [];
  });
  // Unseen callers may pass something else. With `UNKNOWN` in the union, calls on it are also possible sites.
  return optionsOf(unionOf(classes)).length > MAX_CLASSES ? UNKNOWN : unionOf([...classes, UNKNOWN]);
}
