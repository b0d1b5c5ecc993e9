import {
  asPreludeType,
  eachKnown,
  external,
  instanceOf,
  isDeclared,
  isKnown,
  type LinkedExpr,
  type Linker,
  lentMember,
  type MemberQuery,
  mapUnion,
  operand,
  type PolicyExtension,
  UNKNOWN,
  unionOf,
  type Value,
  withOrigin,
} from 'spangraph/framework';
import { setting } from './settings.js';
import { Op, QUERY_PARAMETER, ROW_PARAMETER, Scopes, SUBJECT } from './vocabulary.js';

/** What generic views, model forms and model serializers have of their model. */
const GIVES_ROWS = new Set(['get_queryset', 'filter_queryset']);
const GIVES_ROW = new Set(['get_object', 'save']);
const HOLDS_ROW = new Set(['object', 'instance']);
const AUTH_MODELS = external({ package: 'django', path: 'django.contrib.auth.models', isStandard: false });

function rowOf(value: Value, linker: Linker): Value {
  const query = asPreludeType(value, 'ValuesQuerySet', linker) ?? asPreludeType(value, 'QuerySet', linker);
  if (query) return query.args[0] ?? UNKNOWN;
  if (!asPreludeType(value, 'Model', linker)) return UNKNOWN;
  return withOrigin(value.kind === 'type' ? value.of : value, undefined);
}

function managerOf(row: Value, site: LinkedExpr, linker: Linker): Value {
  return withOrigin(linker.member(row, '_default_manager', site), undefined);
}

/** A row of the model that a view, a form or a serializer is about. */
function subjectOf(holder: Value, site: LinkedExpr, linker: Linker): Value | undefined {
  const self = holder.kind === 'super' ? holder.self : holder;
  const subject = linker.member(self, SUBJECT, site);
  return subject.origin && isKnown(subject) ? withOrigin(subject, undefined) : undefined;
}

function argument(expr: LinkedExpr, linker: Linker, next: () => Value): Value {
  const value = next();
  const isQuery = QUERY_PARAMETER.test(expr.name) && !isKnown(rowOf(value, linker));
  const isRow = ROW_PARAMETER.test(expr.name) && !isKnown(value);
  const [subject] = isQuery || isRow ? linker.lookup(operand(operand(expr, 1)).name, SUBJECT) : [];
  const row = subject ? linker.evaluate(subject.type) : UNKNOWN;
  if (!isKnown(row)) return value;
  return isQuery ? managerOf(row, expr, linker) : row;
}

function userModel(site: LinkedExpr, linker: Linker): Value {
  const label = setting('AUTH_USER_MODEL', site, linker);
  if (!label) return linker.member(AUTH_MODELS, 'User', site);
  const [model] = label.kind === 'literal' ? linker.lookup(Scopes.Models, label.text.toLowerCase()) : [];
  return model ? linker.evaluate(model.type) : UNKNOWN;
}

function userOf(site: LinkedExpr, linker: Linker): Value {
  const model = userModel(site, linker);
  return model.kind === 'type' ? model.of : UNKNOWN;
}

function addedMember(query: MemberQuery, linker: Linker): Value | undefined {
  const { receiver, name, site } = query;
  if (asPreludeType(receiver, 'Model', linker)) {
    // Dependencies add managers such as `all_objects`.
    return name.endsWith('_objects') ? managerOf(receiver, site, linker) : lentMember(query, linker);
  }
  if (HOLDS_ROW.has(name)) return subjectOf(receiver, site, linker);
  if (!asPreludeType(receiver, 'Manager', linker)) return undefined;
  // A manager's methods give the queryset that it makes, though the prelude says that they give the manager.
  const rows = linker.call(linker.member(receiver, 'get_queryset', site), site);
  const found = asPreludeType(rows, 'Manager', linker) ? undefined : linker.member(rows, name, site);
  return found && isDeclared(found) ? found : undefined;
}

function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name, site } = query;
  if (name === 'user' && site.args[0]?.name === 'request' && (receiver.kind === 'external' || !isKnown(receiver))) {
    linker.markInferred();
    return userOf(site, linker);
  }
  if (receiver.kind === 'external') {
    const isSetting = receiver.path === 'django.conf.settings' && name === name.toUpperCase();
    return (isSetting && setting(name, site, linker)) || next();
  }
  const value = next();
  const isObject = receiver.kind === 'instance' || receiver.kind === 'variable' || receiver.kind === 'type';
  return (isObject && !isDeclared(value) && /^(?!__)\w/.test(name) && addedMember(query, linker)) || value;
}

/** A function that takes one model, or one query, and gives a query that it does not describe, queries that model. */
function withModelGiven(result: Value, call: LinkedExpr, linker: Linker): Value {
  const given = call.args.slice(1).flatMap((argument) => {
    const value = linker.evaluate(argument);
    return value.kind === 'type' || asPreludeType(value, 'QuerySet', linker) ? rowOf(value, linker) : [];
  });
  const [row, other] = given.filter(isKnown);
  if (!row || other || result.kind !== 'instance') return result;
  linker.markInferred();
  return instanceOf(result.declaration, [row]);
}

function call(expr: LinkedExpr, linker: Linker, next: () => Value): Value {
  const result = next();
  const callee = operand(expr);
  if (result.kind === 'instance') {
    const isBare = result.declaration.name === 'QuerySet' && !isKnown(result.args[0] ?? UNKNOWN);
    return isBare ? withModelGiven(result, expr, linker) : result;
  }
  if (result.kind !== 'external') return result;
  if (result.path === 'django.contrib.auth.get_user_model()') return [userModel(expr, linker)].find(isKnown) ?? result;
  if (callee.op !== 'member' || !(GIVES_ROWS.has(callee.name) || GIVES_ROW.has(callee.name))) return result;
  const row = subjectOf(linker.evaluate(operand(callee)), expr, linker);
  if (!row) return result;
  return GIVES_ROW.has(callee.name) ? row : withOrigin(linker.member(row, 'objects', expr), undefined);
}

export const policy: PolicyExtension = {
  member,
  operations: {
    call,
    argument,
    [Op.Row]: eachKnown(rowOf),
    [Op.Manager]: (expr, linker) =>
      mapUnion(linker.evaluate(operand(expr)), (manager) =>
        manager.kind === 'instance' && !manager.args.some(isKnown) && asPreludeType(manager, 'QuerySet', linker)
          ? instanceOf(manager.declaration, [linker.evaluate(operand(expr, 1))])
          : manager,
      ),
    [Op.Managed]: ({ name }, linker) => {
      const model = unionOf(linker.lookup(Scopes.Managed, name).map(({ type }) => linker.evaluate(type)));
      return model.kind === 'instance' ? model : UNKNOWN;
    },
    [Op.User]: userOf,
  },
};
