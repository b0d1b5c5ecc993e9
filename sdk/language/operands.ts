import type { Linker } from '../../core/link/linker.js';
import { type LinkedExpr, operand, type Value } from '../../core/link/values.js';

/** The value of an operation's first operand. */
export function firstValue(expr: LinkedExpr, linker: Linker): Value {
  return linker.evaluate(operand(expr));
}
