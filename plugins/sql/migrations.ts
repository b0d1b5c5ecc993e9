/** Tables that migration scripts create: Rails, Alembic, Knex, Sequelize and Laravel. */
import type { FileBuilder } from 'spangraph/framework';
import { report } from './findings.js';

const CREATION = /^(?:create_table|createTable|create)\(?\s*['":](\w+)/;
/** `t.string "name"`, `table.text('name')`, `$table->text('name')` or `Column('name'`. */
const COLUMN = /(?:\b(?:t|table)(?:\.|->)(\w+)|\bColumn)\(? *['":](\w+).*/g;
const NOT_A_COLUMN = /index|unique|primary|^foreign(_key)?$|constraint|references|belongs_to|comment|morphs|engine/i;
const FOREIGN_KEY =
  /(?:\b(?:inTable|on|constrained)\(|\bto_table: *)['":](\w+)|ForeignKey(?:Constraint\(\[[^\]]*\], *\[|\()['"](\w+)\./g;
const RAILS_FOREIGN_KEY = /\badd_foreign_key[ (]['":](\w+)['"]?, *['":](\w+)/g;

export function findMigrations(file: FileBuilder): void {
  for (const { at, node } of file.references) {
    const table = node && CREATION.exec(file.text.slice(at.start, at.start + 200))?.[1];
    if (!node || !table) continue;
    if (file.text.slice(at.start, at.end) === 'create' && !node.text.startsWith('Schema::')) continue;
    report(file, at.start, { kind: 'table', table });
    const source = file.text.slice(at.start, node.end);
    for (const { 0: signature, 1: method = '', 2: column = '', index } of source.matchAll(COLUMN)) {
      if (NOT_A_COLUMN.test(method)) continue;
      report(file, at.start + index, { kind: 'column', table, column, signature: signature.slice(0, 200) });
    }
    for (const { 1: chained, 2: dotted = '', index } of source.matchAll(FOREIGN_KEY)) {
      report(file, at.start + index, { kind: 'foreign key', table, column: '', target: chained ?? dotted });
    }
  }
  for (const { 1: table = '', 2: target = '', index } of file.text.matchAll(RAILS_FOREIGN_KEY)) {
    report(file, index, { kind: 'foreign key', table, column: '', target });
  }
}
