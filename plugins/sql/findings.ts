/** What files tell the link pass. Tables and columns of schema files are declarations instead. */
import { defineChannel, type FileBuilder, type SymbolDraft } from 'spangraph/framework';

export type Access = 'reads' | 'writes';

export type SqlFinding =
  /** `words` may name its columns. A table that nothing defines gets a node only from a use that `isCertain`. */
  | { kind: 'use'; table: string; relation: Access | 'references'; words?: string[]; isCertain?: boolean }
  /** One that is declared apart from its table. */
  | { kind: 'foreign key'; table: string; column: string; target: string }
  /** Code that creates a table, or a column of one. */
  | { kind: 'table'; table: string }
  | { kind: 'column'; table: string; column: string; signature: string }
  /** The symbol of a column that a migration script declares. */
  | { kind: 'declared column'; table: string }
  /** A symbol that stands for a table's rows. `client` is its property on a generated client. */
  | { kind: 'model'; table: string; name: string; isGuess?: boolean; client?: string }
  /** A symbol that gives access to a model's table. `table` holds unless the model names its own. */
  | { kind: 'repository'; model: string; table?: string }
  | { kind: 'client'; property: string; relation: Access | 'references' };

export const sqlChannel = defineChannel<SqlFinding & { isTest: boolean }>('sql');

export function report(file: FileBuilder, offset: number, finding: SqlFinding, from?: SymbolDraft): void {
  sqlChannel.report(file, { start: offset }, { ...finding, isTest: file.isTest }, from);
}
