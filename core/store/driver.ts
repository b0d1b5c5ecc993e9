/** Chooses the SQLite library: Node's own where that is ready or libsql falls short, and else libsql. */
import { createRequire } from 'node:module';
import { messageOf, UserError } from '../util/errors.js';

export interface Statement {
  /** Gives the number of rows changed. */
  run(values: readonly unknown[]): number;
  all(values: readonly unknown[]): unknown[][];
}

export interface Connection {
  exec(sql: string): void;
  prepare(sql: string, isQuery: boolean): Statement;
  isInTransaction(): boolean;
  close(): void;
}

type Driver = (path: string) => Connection;

/** What we use of `node:sqlite`, which the types of our oldest Node lack. */
interface NodeDatabase {
  readonly isTransaction: boolean;
  exec(sql: string): void;
  prepare(sql: string): {
    run(...values: readonly unknown[]): { changes: number };
    all(...values: readonly unknown[]): unknown[][];
    setReturnArrays(isOn: boolean): void;
  };
  close(): void;
}

/** Node gives SQLite's errors by number. These are the ones that callers tell apart. */
const ERROR_NAMES: Readonly<Record<number, string>> = {
  5: 'BUSY',
  6: 'LOCKED',
  7: 'NOMEM',
  8: 'READONLY',
  10: 'IOERR',
  11: 'CORRUPT',
  13: 'FULL',
  14: 'CANTOPEN',
  15: 'PROTOCOL',
  26: 'NOTADB',
};

const require = createRequire(import.meta.url);

function libsqlDriver(): Driver {
  const Libsql: typeof import('libsql') = require('libsql');
  return (path) => {
    const db = new Libsql(path);
    return {
      exec: (sql) => void db.exec(sql),
      prepare(sql, isQuery) {
        const statement = db.prepare<unknown[]>(sql);
        if (isQuery) statement.raw();
        return {
          run: (values) => statement.run(values).changes,
          all: (values) => statement.all(values) as unknown[][],
        };
      },
      isInTransaction: () => db.inTransaction,
      close: () => void db.close(),
    };
  };
}

function withErrorNames<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const name = ERROR_NAMES[((error as { errcode?: number }).errcode ?? 0) & 0xff];
    throw name ? Object.assign(error as Error, { code: `SQLITE_${name}` }) : error;
  }
}

function nodeDriver(): Driver {
  const { DatabaseSync, StatementSync } = require('node:sqlite');
  // It came with FTS5, in Node 22.16.
  if (!StatementSync.prototype.setReturnArrays) throw new Error('node:sqlite is too old');
  return (path) => {
    const db: NodeDatabase = withErrorNames(() => new DatabaseSync(path));
    return {
      exec: (sql) => withErrorNames(() => db.exec(sql)),
      prepare(sql) {
        const statement = withErrorNames(() => db.prepare(sql));
        statement.setReturnArrays(true);
        return {
          run: (values) => withErrorNames(() => statement.run(...values).changes),
          all: (values) => withErrorNames(() => statement.all(...values)),
        };
      },
      isInTransaction: () => db.isTransaction,
      close: () => db.close(),
    };
  };
}

/**
 * Node's own library saves the writer a quarter of its time, but prints a warning before 24.15 and 25.7. Windows takes it
 * even so: libsql holds a file after `close()`, and Windows lets nobody replace a file that is held.
 */
function prefersNodeDriver(): boolean {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  return process.platform === 'win32' || major > 25 || (major === 25 && minor >= 7) || (major === 24 && minor >= 15);
}

function chooseDriver(): Driver {
  const failures: string[] = [];
  for (const load of prefersNodeDriver() ? [nodeDriver, libsqlDriver] : [libsqlDriver, nodeDriver]) {
    try {
      return load();
    } catch (error) {
      failures.push(messageOf(error).split('\n')[0] as string);
    }
  }
  throw new UserError(
    `no SQLite library loads on ${process.platform}-${process.arch} (${failures.join('; ')}); use Node 22.16 or newer, which has its own`,
  );
}

let driver: Driver | undefined;

export function connect(path: string): Connection {
  driver ??= chooseDriver();
  return driver(path);
}
