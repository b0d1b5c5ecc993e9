/** A relation is modelled as an external value whose one type argument is its row, and so is an uncalled query method. */

import {
  ancestryOf,
  columnOf,
  type External,
  eachKnown,
  external,
  isDeclared,
  type LinkedExpr,
  type Linker,
  type MemberQuery,
  mapUnion,
  operand,
  optionsOf,
  type PolicyExtension,
  plural,
  snakeCase,
  UNKNOWN,
  unionOf,
  type Value,
  withOrigin,
} from 'spangraph/framework';
import { wordSet } from 'spangraph/plugin';
import { APPLICATION, Op, Side, TABLE } from './vocabulary.js';

const RELATION = 'ActiveRecord.Relation';
const BASES = new Set(['ActiveRecord.Base', 'ApplicationRecord']);
const GIVES_RELATION = wordSet(`
  all where not or and rewhere invert_where merge order reorder reverse_order in_order_of limit offset select reselect
  distinct group regroup having joins left_joins left_outer_joins includes preload eager_load references missing associated
  none unscoped unscope only except excluding without extending from lock readonly strict_loading with with_recursive
  create_with annotate load load_async reload reset page per paginate to_a records reject filter sort_by sort reverse uniq
  compact shuffle find_each find_all each
`);
const GIVES_ROW = wordSet(`
  find find_by find_by! find_sole_by sole take take! first first! second third last last! create create! build
  find_or_create_by find_or_create_by! find_or_initialize_by create_or_find_by create_or_find_by! first_or_create
  first_or_create! first_or_initialize find_signed find_signed! authenticate_by detect min_by max_by sample []
`);
const YIELDS_ROWS = wordSet(`
  each_with_index each_with_object map flat_map filter_map collect any? all? none? count sum group_by index_by partition to_h
`);
const DYNAMIC_FINDER = /^find_by_(?!sql)/;
/** The methods that each column brings, around its name. */
const ATTRIBUTE_METHOD =
  /^(?:saved_change_to_|will_save_change_to_|restore_)?(\w+?)(?:_(?:previously_)?(?:changed|was)|_change|_before_last_save|_in_database)?[=?!]?$/;

function withRow(path: string, row: Value): External {
  return { ...external({ package: 'active_record', path, isStandard: false }), args: [row] };
}

/** The row that a relation, or one of its methods, carries. */
function carriedRow(value: Value): Value | undefined {
  return value.kind === 'external' && value.path.startsWith(RELATION) ? value.args[0] : undefined;
}

function isModel(value: Value, linker: Linker): boolean {
  return ancestryOf(value, linker).some((one) => one.kind === 'external' && BASES.has(one.path));
}

function rowOf(value: Value, linker: Linker, site: LinkedExpr): Value {
  if (value.kind === 'function') return mapUnion(linker.call(value, site), (one) => carriedRow(one) ?? one);
  const row = carriedRow(value) ?? (value.kind === 'type' ? value.of : value);
  return isModel(row, linker) ? withOrigin(row, undefined) : UNKNOWN;
}

/** A subclass has its parent's table, so each class of the lineage is tried. */
function column(row: Value, name: string, linker: Linker): Value | undefined {
  const spellings = new Set([name, ATTRIBUTE_METHOD.exec(name)?.[1] ?? name]);
  for (const model of ancestryOf(row, linker)) {
    if (model.kind !== 'instance') continue;
    const { declaration } = model;
    const table = linker.lookup(declaration.members, TABLE)[0]?.tag ?? plural(snakeCase(declaration.name));
    // A model in a module may have that module's name before its table's.
    const prefixed = `${snakeCase(declaration.scope.split('::').at(-1) ?? '')}_${table}`;
    for (const spelling of spellings) {
      const found = columnOf(declaration, prefixed, spelling, linker) ?? columnOf(declaration, table, spelling, linker);
      if (found) return found;
    }
  }
  return undefined;
}

function isQueryMethod(name: string): boolean {
  return GIVES_RELATION.has(name) || GIVES_ROW.has(name) || DYNAMIC_FINDER.test(name);
}

/** This goes by how it is written, as a project may reopen `Rails`. */
function applicationMember({ name, site }: MemberQuery, linker: Linker): Value | undefined {
  const reader = site.op === 'member' && operand(site).op === 'call' ? operand(operand(site)) : undefined;
  const found =
    reader?.name === 'application' && reader.args[0]?.name === 'Rails' ? linker.lookup(APPLICATION, name) : [];
  return found.length > 0 ? linker.valueFrom(found) : undefined;
}

function relationMember({ receiver, name, site }: MemberQuery, linker: Linker): Value | undefined {
  const row = receiver.kind === 'external' && receiver.path === RELATION ? receiver.args[0] : undefined;
  if (!row) return undefined;
  // A relation answers to its model's scopes and class methods.
  const own = linker.member({ kind: 'type', of: row }, name, site);
  return isDeclared(own) ? own : { ...withRow(`${RELATION}.${name}`, row), isOpaque: !isQueryMethod(name) };
}

function member(query: MemberQuery, linker: Linker, next: () => Value): Value {
  const { receiver, name, space } = query;
  if (space !== Side.Instance) return next();
  const value = applicationMember(query, linker) ?? relationMember(query, linker) ?? next();
  if (receiver.kind === 'external' || receiver.kind === 'scope' || isDeclared(value)) return value;
  if (receiver.kind !== 'type') return (isModel(receiver, linker) && column(receiver, name, linker)) || value;
  return isQueryMethod(name) && isModel(receiver, linker) ? withRow(`${RELATION}.${name}`, receiver.of) : value;
}

function resultOf(callee: Value, call: LinkedExpr, linker: Linker): Value | undefined {
  const row = carriedRow(callee);
  if (!row || callee.kind !== 'external') return undefined;
  linker.markInferred();
  const name = callee.path.slice(RELATION.length + 1);
  if (call.op === 'construct') return row;
  // `first(3)` gives several.
  const takesSeveral = /^(first|last|take|sample)$/.test(name) && call.args.length > 1;
  if (GIVES_RELATION.has(name) || takesSeveral) return withRow(RELATION, row);
  return isQueryMethod(name) ? row : undefined;
}

function call(expr: LinkedExpr, linker: Linker, next: () => Value): Value {
  const callees = optionsOf(linker.evaluate(operand(expr)));
  const results = callees.flatMap((callee) => resultOf(callee, expr, linker) ?? []);
  if (results.length === 0) return next();
  return unionOf(results.length < callees.length ? [...results, next()] : results);
}

/** The block of a query method, or of one that `Enumerable` gives a relation, takes a row. */
function parameterOf(expr: LinkedExpr, linker: Linker, next: () => Value): Value {
  const expected = operand(expr);
  if (expr.flags > 0 || expected.op !== 'expected') return next();
  const callee = operand(operand(expected));
  const takesRows = isQueryMethod(callee.name) || YIELDS_ROWS.has(callee.name);
  const rows = takesRows ? optionsOf(linker.evaluate(callee)).flatMap((one) => carriedRow(one) ?? []) : [];
  return rows.length > 0 ? unionOf(rows) : next();
}

export const policy: PolicyExtension = {
  member,
  operations: {
    call,
    construct: call,
    parameterOf,
    [Op.Relation]: (expr, linker) => withRow(RELATION, linker.evaluate(operand(expr))),
    [Op.Row]: eachKnown(rowOf),
  },
};
