/** Tables and columns that migration scripts create: Rails, Alembic, Knex, Sequelize and Laravel. */
import type { FileBuilder } from 'spangraph/framework';
import { declareColumn } from './declare.js';
import { report } from './findings.js';

const BLOCK = /^(create_table|createTable|create|change_table|alterTable|table)\(?\s*['":](\w+)/;
/** `t.string "name"`, `table.text('name')`, `$table->text('name')` or `Column('name'`. */
const COLUMN = /(?:\b(?:t|table)(?:\.|->)(\w+)|\bColumn)\(? *['":](\w+).*/g;
const NOT_A_COLUMN =
  /^(drop|remove|rename|change)|index|fullText|unique|primary|^foreign(_key)?$|constraint|references|belongs_to|comment|morphs|engine/i;
const FOREIGN_KEY =
  /(?:\b(?:inTable|on|constrained)\(|\bto_table: *)['":](\w+)|ForeignKey(?:Constraint\(\[[^\]]*\], *\[|\()['"](\w+)\./g;
const RAILS_FOREIGN_KEY = /\badd_foreign_key[ (]['":](\w+)['"]?, *['":](\w+)/g;
/** `add_column :users, :name` or `rename_column :users, :old, :name`. */
const RAILS_COLUMN =
  /^(?:add_column[ (]['":](\w+)['"]?|rename_column[ (]['":](\w+)['"]?, *['":]\w+['"]?), *['":](\w+).*/;

function addColumn(file: FileBuilder, table: string, name: string, start: number, text: string): void {
  const nameStart = start + text.search(new RegExp(`['":]${name}\\b`)) + 1;
  const symbol = declareColumn(file, table, {
    name,
    owner: table,
    node: { start, end: start + text.length },
    nameNode: { start: nameStart, end: nameStart + name.length },
    signature: text,
  });
  report(file, start, { kind: 'declared column', table }, symbol);
}

function readBlock(file: FileBuilder, table: string, start: number, end: number): void {
  const source = file.text.slice(start, end);
  for (const { 0: text, 1: method = '', 2: column = '', index } of source.matchAll(COLUMN)) {
    if (!NOT_A_COLUMN.test(method) && !text.includes('->change()')) addColumn(file, table, column, start + index, text);
  }
  for (const { 1: chained, 2: dotted = '', index } of source.matchAll(FOREIGN_KEY)) {
    report(file, start + index, { kind: 'foreign key', table, column: '', target: chained ?? dotted });
  }
}

export function findMigrations(file: FileBuilder): void {
  for (const { at, node } of file.references) {
    if (!node) continue;
    const head = file.text.slice(at.start, at.start + 200);
    const [text, added, renamed, column] = RAILS_COLUMN.exec(head) ?? [];
    if (text && column) addColumn(file, added ?? renamed ?? '', column, at.start, text);
    const [, verb = '', table] = BLOCK.exec(head) ?? [];
    if (!table || (/^(create|table)$/.test(verb) && !node.text.startsWith('Schema::'))) continue;
    if (verb.startsWith('create')) report(file, at.start, { kind: 'table', table });
    readBlock(file, table, at.start, node.end);
  }
  for (const { 1: table = '', 2: target = '', index } of file.text.matchAll(RAILS_FOREIGN_KEY)) {
    report(file, index, { kind: 'foreign key', table, column: '', target });
  }
}
