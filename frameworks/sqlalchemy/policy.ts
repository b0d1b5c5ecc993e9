import {
  asPreludeType,
  eachKnown,
  isDeclared,
  isKnown,
  type Linker,
  lentMember,
  type PolicyExtension,
  UNKNOWN,
  type Value,
} from 'spangraph/framework';
import { ROW } from './vocabulary.js';

const HOLDERS = ['Select', 'Query', 'Mapped', 'Iterable'];

function rowOf(value: Value, linker: Linker): Value {
  const row = HOLDERS.map((name) => asPreludeType(value, name, linker)).find(Boolean)?.args[0] ?? UNKNOWN;
  const inner = asPreludeType(value, 'Mapped', linker) ? rowOf(row, linker) : UNKNOWN;
  return isKnown(inner) ? inner : row;
}

export const policy: PolicyExtension = {
  member(query, linker, next) {
    const value = next();
    const { kind } = query.receiver;
    const isObject = kind === 'instance' || kind === 'variable' || kind === 'type';
    return (isObject && !isDeclared(value) && lentMember(query, linker)) || value;
  },
  operations: {
    [ROW]: eachKnown(rowOf),
  },
};
