/** A function that is passed as an argument and kept in a field may run wherever that field is called. */
import { type Bus, type Expr, type FileBuilder, keysChannel, x } from 'spangraph/framework';

const STORED: Bus = { name: 'stored', carries: 'callback', keepsOneSide: true };
const CALLBACK =
  /(^|_)(cb|fn|func|callback|handler|listener|hook)(_t)?$|(Cb|Fn|Func|Callback|Handler|Listener|Hook)$|^on[A-Z_]/;

/** By its type where that is written as a function, and else by what it or its type is called. */
function isCallbackParameter({ op, name, args: [type] }: Expr): boolean {
  if (op !== 'argument' || !type) return false;
  return CALLBACK.test(name) || [type, ...type.args].some((one) => one.op === 'signature' || CALLBACK.test(one.name));
}

export function extract(file: FileBuilder): void {
  if (file.isTest) return;
  const note = (symbol: Expr, handler: Expr) =>
    keysChannel.report(file, { start: 0 }, { kind: 'receives', bus: STORED, symbol, handler });
  for (const { target, value } of file.holdings) if (isCallbackParameter(value)) note(target, value);
  for (const declaration of file.declarations) {
    const value = declaration.type.op === 'inferred' ? declaration.type.args[0] : declaration.type;
    if (declaration.symbol?.kind === 'field' && value && isCallbackParameter(value))
      note(x.declared(declaration), value);
  }
}
