/** What is known of dependencies: the prelude's declarations for a few, and the arguments of AVA's macros. */
import {
  type External,
  type ExternalName,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  type MemberQuery,
  operand,
  type Value,
} from 'spangraph/language';
import { DEPENDENCY_PREFIX } from '../names.js';

export function declaredByPrelude(owner: External, { name, space }: MemberQuery, linker: Linker): Value | undefined {
  if (owner.isStandard || owner.path !== owner.package) return undefined;
  const found = linker.lookup(DEPENDENCY_PREFIX + owner.path, name).filter((one) => one.space & space);
  return found.length > 0 ? linker.valueFrom(found, space) : undefined;
}

export function externalName({ scope, name }: LinkedDeclaration): ExternalName | undefined {
  if (!scope.startsWith(DEPENDENCY_PREFIX) || scope.includes('.')) return undefined;
  const owner = scope.slice(DEPENDENCY_PREFIX.length);
  return { package: owner, path: `${owner}.${name}`, isStandard: false };
}

/** In `test(title, macro, ...args)`, the arguments have the types that the `Macro<[...]>` lists. */
export function macroArgument(expected: LinkedExpr, linker: Linker): Value | undefined {
  const [callee, , macro] = operand(expected).args;
  const runner = callee && macro && expected.flags > 1 ? linker.evaluate(callee) : undefined;
  if (!macro || runner?.kind !== 'external' || runner.package !== 'ava') return undefined;
  const type = linker.evaluate(macro);
  const made = type.made && operand(type.made).op === 'apply' ? linker.evaluate(operand(type.made)) : type;
  const list = made.kind === 'external' ? made.args[0] : undefined;
  return list?.kind === 'tuple' ? list.parts[expected.flags - 2] : undefined;
}
