import {
  asPreludeType,
  eachKnown,
  external,
  instanceOf,
  isDeclared,
  isKnown,
  type Linker,
  type MemberQuery,
  type PolicyExtension,
  Space,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/framework';
import { MODELS, ROW } from './vocabulary.js';

const CLIENT = '@prisma/client';
/** Where a schema's `output` usually puts the client, which is seldom in the repository. */
const GENERATED = /generated\/(prisma|client)|prisma\/(generated|client)/;
/** The generated types start with their model's name. */
const TYPE_SUFFIX =
  /(Unchecked)?(Where|OrderBy|Create|Update|Upsert|Delete|Find|Count|Select|Include|GetPayload|Aggregate|GroupBy)\w*$/;

function modelNamed(name: string, linker: Linker): Value | undefined {
  const [model] = linker.lookup(MODELS, name);
  return model && linker.valueFrom([model]);
}

function exported(path: string, name: string, linker: Linker): Value | undefined {
  if (path === CLIENT) return modelNamed(name, linker);
  if (path !== `${CLIENT}.Prisma`) return undefined;
  linker.markInferred();
  return modelNamed(name.replace(TYPE_SUFFIX, ''), linker);
}

function delegate({ receiver, name, site }: MemberQuery, linker: Linker): Value | undefined {
  const isClient =
    asPreludeType(receiver, 'PrismaClient', linker) ??
    (receiver.kind === 'external' && receiver.path === `${CLIENT}.Prisma.TransactionClient`);
  const model = isClient ? modelNamed(name.charAt(0).toUpperCase() + name.slice(1), linker) : undefined;
  if (model?.kind !== 'type') return undefined;
  const generic = linker.member(
    external({ package: CLIENT, path: CLIENT, isStandard: false }),
    'Delegate',
    site,
    Space.Type,
  );
  return generic.kind === 'type' && generic.of.kind === 'instance'
    ? instanceOf(generic.of.declaration, [model.of])
    : undefined;
}

function rowOf(value: Value, linker: Linker): Value {
  const holder = asPreludeType(value, 'Delegate', linker) ?? asPreludeType(value, 'Array', linker);
  const row = holder?.args[0] ?? (value.kind === 'type' ? value.of : value);
  return row.kind === 'instance' && row.declaration.scope === MODELS ? withOrigin(row, undefined) : UNKNOWN;
}

export const policy: PolicyExtension = {
  resolveModule(specifier, _, linker, next) {
    const found = next();
    const isAbsent = found.kind !== 'scope' && GENERATED.test(specifier) && linker.lookupAll(MODELS).length > 0;
    return isAbsent ? external({ package: CLIENT, path: CLIENT, isStandard: false }) : found;
  },
  member(query, linker, next) {
    const { receiver, name } = query;
    const value = (receiver.kind === 'external' && exported(receiver.path, name, linker)) || next();
    // A result may have fields that the schema lacks, such as `_count`.
    if (value.kind === 'missing' && isKnown(rowOf(receiver, linker))) return UNKNOWN;
    return (!isDeclared(value) && delegate(query, linker)) || value;
  },
  operations: {
    [ROW]: eachKnown(rowOf),
  },
};
