/** A function that is passed as an argument and kept in a field may run wherever that field is called. */
import { type Bus, type Expr, type FileBuilder, keysChannel, x } from 'spangraph/framework';

const STORED: Bus = { name: 'stored', carries: 'callback', keepsOneSide: true };
const CALLBACK =
  /(^|_)(cb|fn|func|callback|handler|listener|hook)(_t)?$|(Cb|Fn|Func|Callback|Handler|Listener|Hook)$|^on[A-Z_]/;

/** By its type where that is written as a function, and else by what it or its type is called. */
function looksLikeCallback({ name, args: [type] }: Expr): boolean {
  const types = type ? [type, ...type.args] : [];
  return CALLBACK.test(name) || types.some((one) => one.op === 'signature' || CALLBACK.test(one.name));
}

export function extract(file: FileBuilder): void {
  if (file.isTest) return;
  let called: Set<string | undefined> | undefined;
  const isCalled = (name: string) => {
    called ??= new Set(file.references.map(({ expr }) => (expr.op === 'call' ? expr.args[0]?.name : undefined)));
    return called.has(name);
  };
  const note = (symbol: Expr, handler: Expr | undefined) => {
    const parameter = handler?.op === 'typed' ? handler.args[0] : handler;
    if (parameter?.op !== 'argument') return;
    const needsCall = !looksLikeCallback(parameter);
    if (!needsCall || isCalled(symbol.name))
      keysChannel.report(file, { start: 0 }, { kind: 'receives', bus: STORED, symbol, handler, needsCall });
  };
  for (const { target, value } of file.holdings) note(target, value);
  for (const declaration of file.declarations) {
    const { symbol, type } = declaration;
    if (symbol?.kind === 'field' && type.op === 'inferred') note(x.declared(declaration), type.args[0]);
  }
}
