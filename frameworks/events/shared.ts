import type { Bus, Expr, FrameworkFile, SymbolDraft } from 'spangraph/framework';

/** Jobs that a clock or a host starts. Nothing in the code sends them. */
export const SCHEDULES: Bus = { name: 'schedules', carries: 'job' };

/** The declared type of a function's first parameter. */
export function firstParameterOf(file: FrameworkFile, handler: SymbolDraft): Expr | undefined {
  const signature = file.declarationAt(handler.nameStart)?.type;
  return signature?.op === 'signature' && signature.flags > 0 ? signature.args[1]?.args[0] : undefined;
}

/** The methods with a name that fits, each with its class. */
export function methodsNamed(file: FrameworkFile, name: RegExp): { method: SymbolDraft; owner: SymbolDraft }[] {
  return file.source.symbols.flatMap((method) => {
    const owner = method.kind === 'method' && name.test(method.name) ? file.ownerOf(method) : undefined;
    return owner ? { method, owner } : [];
  });
}
