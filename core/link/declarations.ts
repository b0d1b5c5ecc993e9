/** Turns the declarations that a lookup found into a value. */
import { Trait } from '../facts/declaration.js';
import { Space } from '../facts/expr.js';
import type { Linker } from './linker.js';
import { nameIn } from './members.js';
import { substitute } from './substitution.js';
import {
  type Bindings,
  instanceOf,
  intersectionOf,
  isFound,
  isKnown,
  type LinkedDeclaration,
  MISSING,
  operand,
  scopeOf,
  UNKNOWN,
  unionOf,
  type Value,
  withOrigin,
} from './values.js';

/** An alias of any space forwards the one asked for, since one import can bring both a type and a value. */
function followAlias(linker: Linker, alias: LinkedDeclaration, space: number): Value {
  const target = alias.type;
  const forwards = target.flags === Space.Any && (target.op === 'member' || target.op === 'name');
  if (!forwards || space === Space.Any) return linker.evaluate(target);
  const follow = () =>
    target.op === 'name'
      ? nameIn(linker, target, space)
      : linker.member(linker.evaluate(operand(target)), target.name, target, space);
  return linker.memo(alias, `alias ${space}`, follow, UNKNOWN);
}

/** Several imports of one name are overloads if all are functions, else the first that resolves wins. */
function valueOfAliases(linker: Linker, aliases: readonly LinkedDeclaration[], space: number): Value {
  const values = aliases.map((alias) => followAlias(linker, alias, space));
  const found = values.filter(isFound);
  if (found.length < 2 || found.some((value) => value.kind !== 'function')) return found[0] ?? values[0] ?? MISSING;
  return { kind: 'function', overloads: found.flatMap((value) => (value.kind === 'function' ? value.overloads : [])) };
}

/** A declared type wins; without one, a variable assigned in several places may hold any of those values. */
function valueOfVariables(linker: Linker, variables: readonly LinkedDeclaration[], bindings: Bindings): Value {
  const typed = variables.find(({ type }) => type.op !== 'inferred' && type.op !== 'unknown');
  const origin = typed ?? (variables[0] as LinkedDeclaration);
  const values = (typed ? [typed] : variables).map(({ type }) => linker.evaluate(type));
  let value = substitute(unionOf(values.length > 1 ? values.filter(isKnown) : values), bindings);
  if (origin.members) value = intersectionOf([scopeOf([origin.members]), value]);
  return withOrigin(value, origin);
}

export function valueOfDeclarations(
  linker: Linker,
  found: readonly LinkedDeclaration[],
  space: number,
  bindings: Bindings,
  receiver: Value | undefined,
): Value {
  // A namespace that shares its name with a type or a function only adds members to it.
  const main = found.length > 1 ? (found.find(({ form }) => form !== 'namespace') ?? found[0]) : found[0];
  if (!main) return MISSING;
  const alike = found.length > 1 ? found.filter(({ form }) => form === main.form) : found;
  switch (main.form) {
    case 'function':
      return {
        kind: 'function',
        overloads: alike.map((declaration) => ({
          signature: declaration.type,
          declaration,
          bindings,
          receiver: declaration.traits & Trait.Static ? undefined : receiver,
        })),
      };
    case 'type':
      return { kind: 'type', of: instanceOf(main) };
    case 'typeAlias': {
      const of = substitute(linker.evaluate(main.type), bindings);
      return { kind: 'type', of, parameters: main.typeParameters, origin: main };
    }
    case 'namespace':
      return { kind: 'scope', keys: [main.members], declaration: main };
    case 'alias':
      return valueOfAliases(linker, alike, space);
    case 'variable':
      return valueOfVariables(linker, alike, bindings);
  }
}
