import {
  type LinkedExpr,
  type Linker,
  NOTHING,
  nearestTo,
  type PolicyExtension,
  unionOf,
  type Value,
} from 'spangraph/framework';
import { folded, KEYS, Op, SECTIONS } from './vocabulary.js';

function key({ name, file }: LinkedExpr, linker: Linker): Value {
  linker.markInferred();
  const parts = nearestTo(file, linker.lookup(KEYS, name)).map((one) => linker.valueFrom([one]));
  return parts.length > 0 ? { kind: 'union', parts } : NOTHING;
}

function section({ name }: LinkedExpr, linker: Linker): Value {
  const bound = linker.lookup(SECTIONS, SECTIONS).filter(({ supertypes: [path] }) => {
    const value = path && linker.evaluate(path);
    return value?.kind === 'literal' && folded(value.text) === name;
  });
  return unionOf(bound.map(({ type }) => linker.evaluate(type)));
}

export const policy: PolicyExtension = { operations: { [Op.Key]: key, [Op.Section]: section } };
