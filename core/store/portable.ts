/** What an index needs before it leaves its machine, and after it arrives on another. */
import { Database, IN_MEMORY } from './database.js';
import { PASS_FOLDER } from './index-reader.js';
import { NAME_INDEX, SCHEMA } from './schema.js';

/** These may quote an error, and with it a path. */
const MESSAGES = [
  ['files', 'skipped'],
  ['files', 'diagnostic'],
  ['unlinked', 'failure'],
];

/** Takes out the stamps of this disk's files, these folders' paths, and the search terms of deleted rows. */
export function makePortable(db: Database, folders: readonly string[]): void {
  db.transaction(() => {
    db.run("UPDATE files SET stamp = '' WHERE stamp <> 'prelude' AND instr(path, ?) <> 1", PASS_FOLDER);
    for (const folder of folders.filter(({ length }) => length > 1)) {
      for (const [table, column] of MESSAGES)
        db.run(`UPDATE ${table} SET ${column} = replace(${column}, ?1, '…') WHERE instr(${column}, ?1)`, folder);
    }
    for (const table of ['search', 'word_keys']) db.exec(`INSERT INTO ${table} (${table}) VALUES ('optimize')`);
  });
}

function schemaOf(db: Database): string {
  return JSON.stringify(db.rows("SELECT sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite_%' ORDER BY name"));
}

/** Whether it has just our tables, and so no trigger or view that would run with our statements. */
export function hasOurSchema(db: Database): boolean {
  const fresh = new Database(IN_MEMORY);
  try {
    fresh.exec(`${SCHEMA}; ${NAME_INDEX}`);
    return schemaOf(fresh) === schemaOf(db);
  } finally {
    fresh.close();
  }
}
