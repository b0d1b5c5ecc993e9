import {
  isDeclared,
  isKnown,
  type LinkedExpr,
  type Linker,
  operand,
  optionsOf,
  type PolicyExtension,
  sameValue,
  UNKNOWN,
  type Value,
  viewPolicy,
} from 'spangraph/framework';
import { NAME, RECORD } from './vocabulary.js';

/** Its flag says that the name is a local by convention, even if nothing is known to pass it. */
function name(expr: LinkedExpr, linker: Linker): Value {
  const reader = () => linker.evaluate(operand(expr, 1));
  if (linker.evaluate(operand(expr)).kind !== 'missing') return reader();
  const methods = expr.args.slice(2).map((method) => linker.evaluate(method));
  return methods.find(isDeclared) ?? (expr.flags ? reader() : (methods.at(-1) ?? UNKNOWN));
}

/** A list of mixed records may be sorted into partials by a test that the linker cannot follow. */
function record(expr: LinkedExpr, linker: Linker): Value {
  const [passed, usual] = [linker.evaluate(operand(expr)), linker.evaluate(operand(expr, 1))];
  const fits = !isKnown(passed) || optionsOf(passed).some((one) => sameValue(one, usual));
  return usual.kind === 'instance' && fits ? usual : isKnown(passed) ? passed : UNKNOWN;
}

export const policy: PolicyExtension = { operations: { ...viewPolicy.operations, [NAME]: name, [RECORD]: record } };
