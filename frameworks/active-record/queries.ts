/** The attributes and associations that the arguments of a query name. */

import {
  type Call,
  type Expr,
  type FileBuilder,
  names,
  pascalCase,
  singular,
  type Written,
  x,
} from 'spangraph/framework';
import { wordSet } from 'spangraph/plugin';
import { instanceNamed, rowOf } from './vocabulary.js';

const BY_KEY = wordSet(`
  where not rewhere find_by find_by! find_sole_by find_or_create_by find_or_create_by! find_or_initialize_by
  create_or_find_by create_or_find_by! create_with exists? delete_by destroy_by new build create create! update update!
  update_all update_columns assign_attributes insert insert! upsert
`);
/** These take names as symbols, and as the keys and values of nested hashes. */
const BY_SYMBOL = wordSet(`
  order reorder select reselect group pluck pick includes preload eager_load joins left_joins left_outer_joins missing
  associated count sum minimum maximum average touch
`);
const BY_FIRST = wordSet(`
  update_column update_attribute increment increment! decrement decrement! toggle toggle! increment_counter
  decrement_counter read_attribute write_attribute in_order_of
`);
const NESTS = /includes|load|joins/;

function namesKeys(file: FileBuilder, row: Expr, hash: Written): void {
  for (const { key, value } of hash.entries) {
    const member = names(file, row, key);
    // A nested hash is keyed by an association, or by a table.
    const joined = x.firstKnown([rowOf(member), rowOf(x.member(row, singular(key.text)))]);
    if (value.entries.length > 0) namesKeys(file, joined, value);
  }
}

function namesTree(file: FileBuilder, row: Expr, tree: Written, nests: boolean): void {
  if (tree.word) names(file, row, tree.word);
  for (const item of tree.items) namesTree(file, row, item, nests);
  for (const { key, value } of tree.entries) {
    const member = names(file, row, key);
    if (nests) namesTree(file, rowOf(member), value, nests);
  }
}

/** Strong parameters are by convention the attributes of the model that their key is named after. */
function readParameters(file: FileBuilder, call: Call, scope: string): void {
  const required =
    call.name === 'permit' ? call.chain.find(({ name }) => name === 'require')?.written.at(0).word : undefined;
  const lists = required
    ? [{ key: required, value: call.written }]
    : call.name === 'expect'
      ? call.written.entries
      : [];
  for (const { key, value } of lists) namesTree(file, rowOf(instanceNamed(pascalCase(key.text), scope)), value, false);
}

export function readQuery(file: FileBuilder, call: Call, scope: string): void {
  const { name, callee } = call;
  if (name === 'permit' || name === 'expect') readParameters(file, call, scope);
  if (!BY_KEY.has(name) && !BY_SYMBOL.has(name) && !BY_FIRST.has(name)) return;
  // Without a receiver, the callee's first place is `self`.
  const subject = call.expr.op === 'construct' ? callee : callee.args[0];
  const { written } = call;
  if (!subject || !written.node) return;
  const row = rowOf(subject);
  if (BY_KEY.has(name)) for (const hash of [written, written.at(0)]) namesKeys(file, row, hash);
  else namesTree(file, row, BY_FIRST.has(name) ? written.at(0) : written, NESTS.test(name));
}
