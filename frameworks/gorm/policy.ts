import {
  external,
  type LinkedExpr,
  type Linker,
  operand,
  type PolicyExtension,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/framework';
import { MODEL } from './vocabulary.js';

const GORM = /^(gorm\.io|github\.com\/jinzhu)\/gorm\b/;

function isGorm(value: Value): boolean {
  return value.kind === 'external' && GORM.test(value.path);
}

/** `gorm.G[User](db)` starts a chain whose finishers give that type. */
function generic(call: LinkedExpr, linker: Linker): Value | undefined {
  let callee = operand(call);
  while (callee.op === 'member' && operand(callee).op === 'call') callee = operand(operand(callee));
  if (callee.name !== 'G' || callee.args.length !== 2 || !isGorm(linker.evaluate(operand(callee)))) return undefined;
  const type = linker.evaluate(operand(callee, 1));
  return type.kind === 'type' ? type.of : type;
}

export const policy: PolicyExtension = {
  operations: {
    call(expr, linker, next) {
      const { name } = operand(expr);
      const row = /^(First|Last|Take|Find)$/.test(name) ? generic(expr, linker) : undefined;
      if (!row) return next();
      const rows: Value = { ...external({ package: '', path: '[]', isStandard: true }), args: [row] };
      return { kind: 'tuple', parts: [name === 'Find' ? rows : row, UNKNOWN], type: UNKNOWN };
    },
    [MODEL](expr, linker) {
      const [chain, given] = [operand(expr), operand(expr, 1)];
      const typed = chain.op === 'call' ? generic(chain, linker) : undefined;
      if (typed || (chain !== given && !isGorm(linker.evaluate(chain)))) return typed ?? UNKNOWN;
      const value = linker.evaluate(given);
      const held = value.kind === 'tuple' ? value.type : value;
      return withOrigin(held.kind === 'external' ? (held.args[0] ?? UNKNOWN) : held, undefined);
    },
  },
};
