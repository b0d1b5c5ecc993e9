/** These functions are spread over many packages and receivers, so they are known by name rather than by a prelude. */
import {
  declarationOf,
  isKnown,
  type LinkedExpr,
  type Linker,
  operand,
  type PolicyExtension,
  type Value,
} from 'spangraph/framework';

const GIVES_DELEGATE =
  /^(inject|viewModels?|(activity|shared)ViewModels?|(hiltN|n)avGraphViewModels|koinNavGraphViewModel|navArgs)$/;
const GIVES_INSTANCE = /^(get|getViewModel|koinInject|koinViewModel|hiltViewModel|viewModel)$/;

/** The one type argument of a dependency's function of such a name. */
function injected(call: LinkedExpr, names: RegExp, linker: Linker): Value | undefined {
  const callee = call.op === 'call' ? operand(call) : undefined;
  if (callee?.op !== 'apply' || callee.args.length !== 2 || !names.test(operand(callee).name)) return undefined;
  if (declarationOf(linker.evaluate(callee))) return undefined;
  linker.markInferred();
  return [linker.evaluate(operand(callee, 1))].find(isKnown);
}

export const policy: PolicyExtension = {
  operations: {
    call: (expr, linker, next) => injected(expr, GIVES_INSTANCE, linker) ?? next(),
    // A delegated property is lowered as an index into its delegate.
    index: (expr, linker, next) => injected(operand(expr), GIVES_DELEGATE, linker) ?? next(),
  },
};
