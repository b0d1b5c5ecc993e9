import {
  declarationOf,
  isFound,
  type LinkedExpr,
  type Linker,
  NOTHING,
  operand,
  type PolicyExtension,
  type Value,
  withOrigin,
} from 'spangraph/framework';
import { impliedScope, Op, propsScope } from './names.js';

/** A prop is the member of a declared type, the variable that takes it from `$props()`, or an `export let`. */
function prop(expr: LinkedExpr, linker: Linker): Value {
  const component = linker.evaluate(operand(expr));
  if (component.kind !== 'scope' || !component.path?.endsWith('.svelte')) return NOTHING;
  const [taken] = linker.lookup(propsScope(component.path), expr.name);
  if (taken) {
    const typed = linker.evaluate(taken.type);
    return declarationOf(typed)?.name === expr.name ? typed : linker.valueFrom([taken]);
  }
  const exported = linker.member(component, expr.name, expr);
  return isFound(exported) ? exported : NOTHING;
}

export const policy: PolicyExtension = {
  operations: {
    [Op.Prop]: prop,
    [Op.Current]: (expr, linker) =>
      withOrigin(linker.evaluate(operand(expr, 1)), linker.evaluate(operand(expr)).origin),
    name(expr, linker, next) {
      const implied = expr.file.path.endsWith('.svelte') ? linker.lookup(impliedScope(expr.file.path), expr.name) : [];
      return implied.length > 0 ? linker.valueFrom(implied) : next();
    },
  },
};
