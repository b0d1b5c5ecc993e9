import { type LinkedExpr, type Linker, operand, type PolicyExtension, type Value } from 'spangraph/framework';

function isStore(value: Value): boolean {
  return value.kind === 'instance' && value.declaration.file.isPrelude && value.declaration.name === 'BoundStore';
}

/** `useStore((state) => state.save)` is that very member, which its type alone would not say. */
function call(expr: LinkedExpr, linker: Linker, next: () => Value): Value {
  const selector = expr.args.at(-1) as LinkedExpr;
  if (selector.op !== 'signature' || expr.args.length < 2) return next();
  const callee = operand(expr);
  const selects = isStore(linker.evaluate(callee)) || (callee.name === 'useStore' && expr.args.length === 3);
  return selects ? linker.evaluate(operand(selector)) : next();
}

export const policy: PolicyExtension = { operations: { call } };
