import {
  ancestryOf,
  asPreludeType,
  camelCase,
  eachKnown,
  type LinkedExpr,
  type Linker,
  NOTHING,
  operand,
  type PolicyExtension,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/framework';
import { Op } from './vocabulary.js';

const OPERATOR =
  /((Is)?(Not)?(Null|Empty|In|Like|Between|(Less|Greater)Than(Equal)?|Before|After|True|False|Near|Within|(Start|End)(ing|s)With|Contain(ing|s))|Is|(Is)?Not|Equals|Exists|(Matches)?Regex|Matches|Asc|Desc)?((All)?Ignor(e|ing)Case)?$/;

function entityOf(value: Value, linker: Linker, site: LinkedExpr): Value {
  if (value.kind === 'function') return entityOf(linker.call(value, site), linker, site);
  // The prelude lists only some of the repositories, which all take the entity first.
  const repository = ancestryOf(value, linker).findLast(
    (one) => one.kind === 'external' && /^org\.springframework\.data\..*Repository$/.test(one.path),
  );
  const holder = asPreludeType(value, 'Repository', linker) ?? asPreludeType(value, 'Iterable', linker) ?? repository;
  const held = holder && 'args' in holder ? holder.args[0] : asPreludeType(value, 'Map', linker)?.args[1];
  return held ?? withOrigin(value, undefined);
}

function fieldOf(entity: Value, name: string, linker: Linker): Value | undefined {
  const owners = ancestryOf(entity, linker).flatMap((one) => (one.kind === 'instance' ? one.declaration : []));
  const field = owners
    .flatMap(({ members }) => linker.lookup(members, camelCase(name)))
    .find(({ form }) => form === 'variable');
  return field && linker.valueFrom([field]);
}

/** As Spring Data does, it tries the whole name and then ever shorter heads: `AddressZipCode` is `address.zipCode`. */
function fieldsAlong(entity: Value, path: string, linker: Linker, site: LinkedExpr): Value[] | undefined {
  const humps = [...path.matchAll(/(?<=[^_])(?:_|(?=[A-Z]))|$/g)].reverse();
  for (const { 0: separator, index } of humps) {
    const field = path.lastIndexOf('_', index - 1) < 0 ? fieldOf(entity, path.slice(0, index), linker) : undefined;
    const tail = path.slice(index + separator.length);
    const rest = field && (tail ? fieldsAlong(entityOf(field, linker, site), tail, linker, site) : []);
    if (field && rest) return [field, ...rest];
  }
  return undefined;
}

function path(expr: LinkedExpr, linker: Linker): Value {
  const entity = linker.evaluate(operand(expr));
  // A field's own name may end like an operator, as `loggedIn` does.
  const parts =
    fieldsAlong(entity, expr.name.replace(OPERATOR, ''), linker, expr) ?? fieldsAlong(entity, expr.name, linker, expr);
  return parts ? { kind: 'union', parts } : NOTHING;
}

export const policy: PolicyExtension = {
  operations: {
    [Op.Entity]: eachKnown(entityOf),
    [Op.Root]: eachKnown((value, linker) => asPreludeType(value, 'Root', linker)?.args[0] ?? UNKNOWN),
    [Op.Path]: path,
  },
};
