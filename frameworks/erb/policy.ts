import {
  isDeclared,
  type LinkedExpr,
  type Linker,
  operand,
  type PolicyExtension,
  UNKNOWN,
  type Value,
  viewPolicy,
} from 'spangraph/framework';
import { NAME } from './vocabulary.js';

/** Its flag says that the name is a local by convention, even if nothing is known to pass it. */
function name(expr: LinkedExpr, linker: Linker): Value {
  const reader = () => linker.evaluate(operand(expr, 1));
  if (linker.evaluate(operand(expr)).kind !== 'missing') return reader();
  const methods = expr.args.slice(2).map((method) => linker.evaluate(method));
  return methods.find(isDeclared) ?? (expr.flags ? reader() : (methods.at(-1) ?? UNKNOWN));
}

export const policy: PolicyExtension = { operations: { ...viewPolicy.operations, [NAME]: name } };
