import {
  asPreludeType,
  eachKnown,
  isDeclared,
  type LinkedExpr,
  type Linker,
  lentMember,
  type MemberQuery,
  operand,
  type PolicyExtension,
  UNKNOWN,
  type Value,
  withOrigin,
} from 'spangraph/framework';
import { MODELS, ROW } from './vocabulary.js';

/** The module that Sequelize's command line writes, which loads every model beside it. */
const REGISTRY = /(^|\/)models\/index\.[cm]?[jt]s$/;

/** `ModelStatic<M>` is the class of `M`. */
function classOf(value: Value): Value {
  const isStatic =
    value.kind === 'instance' && value.declaration.file.isPrelude && value.declaration.name === 'ModelStatic';
  return isStatic ? { kind: 'type', of: value.args[0] ?? UNKNOWN } : value;
}

function rowOf(value: Value, linker: Linker): Value {
  const type = classOf(value);
  const row = type.kind === 'type' ? type.of : (asPreludeType(type, 'Array', linker)?.args[0] ?? type);
  return asPreludeType(row, 'Model', linker) ? withOrigin(row, undefined) : UNKNOWN;
}

function registered(name: string, linker: Linker): Value | undefined {
  const [model, other] = linker.lookup(MODELS, name);
  return model && !other ? linker.evaluate(model.type) : undefined;
}

/** `sequelize.models`, the `models` that `associate` is handed, and the exports of the registry module. */
function isRegistry({ receiver, site }: MemberQuery): boolean {
  const home =
    receiver.kind === 'scope' ? receiver.path : receiver.kind === 'shape' ? receiver.expr.file.path : undefined;
  return REGISTRY.test(home ?? '') || (site.op === 'member' && operand(site).name === 'models');
}

function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name, site, space } = query;
  const type = classOf(receiver);
  if (type !== receiver) return linker.member(type, name, site, space);
  const value = next();
  if (isDeclared(value)) return value;
  if (isRegistry(query)) return registered(name, linker) ?? value;
  return (asPreludeType(receiver, 'Model', linker) && lentMember(query, linker)) || value;
}

/** `sequelize.define('User', ...)` and `sequelize.model('User')` give that model. */
function call(expr: LinkedExpr, linker: Linker, next: () => Value): Value {
  const [callee, label] = expr.args;
  const namesModel = label?.op === 'literal' && (callee?.name === 'define' || callee?.name === 'model');
  return (namesModel && registered(label.name, linker)) || next();
}

export const policy: PolicyExtension = {
  member,
  operations: {
    call,
    [ROW]: eachKnown(rowOf),
  },
};
