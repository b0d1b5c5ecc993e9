import {
  camelCase,
  declarationOf,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  NOTHING,
  operand,
  type PolicyExtension,
  scopeOf,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/framework';
import { folderOf } from 'spangraph/plugin';
import { MAPPERS, mappedScope, NAMED, STATE_MAPPER } from './names.js';

/** A module is known by the key that it is written under, or by its file or a folder of that. */
function isInModule({ tag, file }: LinkedDeclaration, module: string): boolean {
  return (tag ? [tag] : file.path.split(/[/.]/)).some((name) => camelCase(name) === camelCase(module));
}

/** A plain name means the asking module's own function, and otherwise the only one that there is. */
function candidates(expr: LinkedExpr, linker: Linker): readonly LinkedDeclaration[] {
  const [name = '', module] = expr.name.split('/').reverse();
  const found = linker.lookup(operand(expr).name, name);
  if (module) return found.filter((one) => isInModule(one, module));
  const inFile = found.filter(({ file }) => file === expr.file);
  const inFolder = found.filter(({ file }) => folderOf(file.path) === folderOf(expr.file.path));
  return [inFile, inFolder].find((some) => some.length > 0) ?? found;
}

/** The store calls the function with arguments of its own, so the value says only which one it is. */
function named(expr: LinkedExpr, linker: Linker): Value {
  const found = candidates(expr, linker);
  if (found.length !== 1) return found.length > 0 ? UNKNOWN : NOTHING;
  linker.markInferred();
  return withOrigin(UNKNOWN, declarationOf(linker.valueFrom(found)));
}

export const policy: PolicyExtension = {
  operations: {
    [NAMED]: named,
    call(expr, linker, next) {
      const { name } = operand(expr);
      const callee = MAPPERS.has(name) || name === STATE_MAPPER ? linker.evaluate(operand(expr)) : undefined;
      const isMapper = callee?.kind === 'external' && callee.package === 'vuex';
      if (!isMapper) return next();
      const mapped = scopeOf([mappedScope(expr.file.path, name)]);
      // State that is mapped by its name is no symbol, and must not count as absent.
      return name === STATE_MAPPER ? { kind: 'intersection', parts: [mapped, UNKNOWN] } : mapped;
    },
  },
};
