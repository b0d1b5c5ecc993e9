/** Finds, among very many overloads, those that name a type, so that a call or an override need not weigh them all. */
import { ParameterFlag } from '../facts/expr.js';
import { append } from '../util/collections.js';
import type { Argument } from './calls.js';
import type { Linker } from './linker.js';
import { parametersOf } from './signatures.js';
import { type Callable, type LinkedDeclaration, NO_BINDINGS, type Value } from './values.js';

export const MANY_OVERLOADS = 24;
/** Stands for every type that is not one of the repository's own. */
const ANY = '';

function typeKeyOf(type: Value): string {
  return type.kind === 'instance' && !type.declaration.file.isPrelude ? type.declaration.members : ANY;
}

/** The key of each parameter's type, for every overload of a name. */
function typeKeysOf(linker: Linker, scope: string, name: string): ReadonlyMap<LinkedDeclaration, string[]> | undefined {
  const keysOf = (declaration: LinkedDeclaration) =>
    parametersOf({ signature: declaration.type, declaration, bindings: NO_BINDINGS, receiver: undefined }).map((one) =>
      one.flags & ParameterFlag.Rest ? ANY : typeKeyOf(linker.evaluate(one)),
    );
  const collect = () => new Map(linker.lookup(scope, name).map((one) => [one, keysOf(one)]));
  return linker.sharedMemo(`overloads ${name} ${scope}`, collect);
}

/**
 * The items that have one of the wanted types, or no type of the repository, at the position where those are fewest.
 * The index is kept for each array of items. A position that wants nothing takes every item.
 */
function narrowed<Item>(
  linker: Linker,
  items: readonly Item[],
  declarationOf: (item: Item) => LinkedDeclaration | undefined,
  wanted: readonly (readonly string[])[],
): readonly Item[] {
  const groupsAt = (position: number) => {
    const groups = new Map<string, number[]>();
    for (const [index, declaration] of items.map(declarationOf).entries()) {
      const keys = declaration && typeKeysOf(linker, declaration.scope, declaration.name)?.get(declaration);
      append(groups, keys?.[position] ?? ANY, index);
    }
    return groups;
  };
  let fewest: number[] | undefined;
  for (const [position, keys] of wanted.entries()) {
    const groups = keys.length > 0 && linker.memo(items, `at ${position}`, () => groupsAt(position), undefined);
    const found = groups && [...new Set([ANY, ...keys])].flatMap((key) => groups.get(key) ?? []);
    if (found && found.length < (fewest ?? items).length) fewest = found;
  }
  return fewest?.sort((a, b) => a - b).map((index) => items[index] as Item) ?? items;
}

/** Where nothing converts to a type of the repository, only its subtypes fit a parameter that has it. */
export function overloadsTaking(linker: Linker, all: readonly Callable[], args: readonly Argument[]) {
  const wanted = args.map(({ value }) => {
    const type = value();
    const lineage = type.kind === 'instance' ? linker.lineage(type) : [];
    return lineage.every(({ kind }) => kind === 'instance' || kind === 'external') ? lineage.map(typeKeyOf) : [];
  });
  return narrowed(linker, all, ({ declaration }) => declaration, wanted);
}

/** Of what a lookup found, the methods that may have these parameter types. */
export function methodsWith(linker: Linker, found: readonly LinkedDeclaration[], types: readonly Value[]) {
  const wanted = types.map((type) => (type.kind === 'instance' ? [typeKeyOf(type)] : []));
  return narrowed(linker, found, (declaration) => declaration, wanted);
}
