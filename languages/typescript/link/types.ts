/** Questions about values that the policy and its operations share. */
import {
  type Instance,
  inhabitant,
  instanceOf,
  isKnown,
  type LinkedDeclaration,
  type LinkedExpr,
  type Linker,
  mapUnion,
  returnOf,
  UNKNOWN,
  type Value,
} from 'spangraph/language';
import { GLOBAL_SCOPE, Member } from '../names.js';

const PRIMITIVES = new Set(['String', 'Number', 'Boolean']);

function preludeType(name: string, linker: Linker): LinkedDeclaration | undefined {
  return linker.lookup(GLOBAL_SCOPE, name).find(({ file, form }) => file.isPrelude && form === 'type');
}

/** A value as an instance of a type of the prelude, if it is one. */
export function asBuiltin(value: Value, name: string, linker: Linker): Instance | undefined {
  const type = preludeType(name, linker);
  return type && linker.upcast(value, type);
}

export function builtin(name: string, args: readonly Value[], linker: Linker): Value {
  const type = preludeType(name, linker);
  return type ? instanceOf(type, args) : UNKNOWN;
}

export function isPrimitive(value: Value): boolean {
  const type = value.kind === 'literal' ? value.type : value;
  return type.kind === 'instance' && type.declaration.file.isPrelude && PRIMITIVES.has(type.declaration.name);
}

/** What `new` makes of a class, of a constructor function, or of a type with a construct signature. */
export function madeBy(maker: Value, site: LinkedExpr, linker: Linker): Value {
  return mapUnion(maker, (option) => {
    const type = linker.concrete(option);
    if (type.kind === 'type' || type.kind === 'external') return inhabitant(linker, type);
    if (type.kind === 'function') return inhabitant(linker, linker.member(type, Member.Prototype, site));
    if (type.kind === 'intersection') {
      const parts = type.parts.map((part) => madeBy(part, site, linker)).filter(isKnown);
      return parts.length > 1 ? { kind: 'intersection', parts } : (parts[0] ?? UNKNOWN);
    }
    const signature = linker.member(type, Member.Construct, site);
    const callable = signature.kind === 'function' ? signature.overloads[0] : undefined;
    return callable ? returnOf(linker, callable) : UNKNOWN;
  });
}
