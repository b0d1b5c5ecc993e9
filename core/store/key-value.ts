/** The two stores that each plugin has: notes, which are never lost, and a cache, which may be. */
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { UserError } from '../util/errors.js';
import { Database, explainDiskError, IN_MEMORY, isCorruption } from './database.js';

export interface KeyValueStore {
  get<Value>(key: string): Value | undefined;
  /** Every entry whose key starts with `prefix`, by key. */
  entries<Value>(prefix?: string): [string, Value][];
  set(key: string, value: unknown): void;
  /** Writes all or nothing. An undefined value deletes its key. */
  setMany(entries: Iterable<readonly [string, unknown]>): void;
  /** Grows with every write, by any process. */
  readonly revision: number;
}

/** Each step runs once, in order, and none is ever edited: `user_version` counts those applied. */
const MIGRATIONS = [
  `CREATE TABLE entries (owner TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (owner, key));
   CREATE TABLE revisions (owner TEXT PRIMARY KEY, revision INTEGER NOT NULL);`,
];

export function deleteDatabase(path: string): void {
  for (const suffix of ['-wal', '-shm', '']) rmSync(path + suffix, { force: true });
}

function decode<Value>(stored: string | Uint8Array): Value {
  return typeof stored === 'string' ? JSON.parse(stored) : deserialize(stored);
}

export class KeyValueFile {
  private db: Database | undefined;

  /** Notes hold JSON, which any release can read. A cache holds whatever `structuredClone` can. */
  private constructor(
    private readonly path: string,
    private readonly isDurable: boolean,
  ) {}

  static notes(outDir: string | undefined): KeyValueFile {
    return new KeyValueFile(outDir ? join(outDir, 'notes.db') : IN_MEMORY, true);
  }

  static cache(outDir: string | undefined): KeyValueFile {
    return new KeyValueFile(outDir ? join(outDir, 'cache.db') : IN_MEMORY, false);
  }

  of(owner: string): KeyValueStore {
    const use = this.use.bind(this);
    return {
      get: (key) => {
        const stored = use((db) =>
          db.value<string>('SELECT value FROM entries WHERE owner = ? AND key = ?', owner, key),
        );
        return stored === undefined ? undefined : decode(stored);
      },
      entries: (prefix = '') => {
        const sql = 'SELECT key, value FROM entries WHERE owner = ? AND key >= ? AND key < ? ORDER BY key';
        const rows = use((db) => db.rows<[string, string]>(sql, owner, prefix, `${prefix}\u{10FFFF}`));
        return rows.map(([key, stored]) => [key, decode(stored)]);
      },
      set: (key, value) => this.write(owner, [[key, value]]),
      setMany: (entries) => this.write(owner, [...entries]),
      get revision() {
        return use((db) => db.value<number>('SELECT revision FROM revisions WHERE owner = ?', owner)) ?? 0;
      },
    };
  }

  close(): void {
    this.db?.close();
    this.db = undefined;
  }

  private write(owner: string, entries: readonly (readonly [string, unknown])[]): void {
    if (entries.length === 0) return;
    const encode = this.isDurable ? JSON.stringify : serialize;
    this.use((db) =>
      db.transaction(() => {
        for (const [key, value] of entries) {
          if (value === undefined) db.run('DELETE FROM entries WHERE owner = ? AND key = ?', owner, key);
          else db.run('INSERT OR REPLACE INTO entries VALUES (?, ?, ?)', owner, key, encode(value));
        }
        db.run('INSERT INTO revisions VALUES (?, 1) ON CONFLICT DO UPDATE SET revision = revision + 1', owner);
      }),
    );
  }

  private use<Result>(work: (db: Database) => Result, isRetry = false): Result {
    try {
      if (this.db?.isDetached) this.close();
      this.db ??= this.open();
      return work(this.db);
    } catch (error) {
      if (!isCorruption(error) || isRetry) throw explainDiskError(error, dirname(this.path));
      this.close();
      if (this.isDurable)
        throw new UserError(`${this.path} is damaged and was left as it is; restore it from a backup, or move it away`);
      deleteDatabase(this.path);
      return this.use(work, true);
    }
  }

  private open(): Database {
    const db = new Database(this.path);
    const version = () => db.value<number>('PRAGMA user_version') ?? 0;
    if (version() > MIGRATIONS.length)
      throw new UserError(`${this.path} was written by a newer spangraph; upgrade to open it`);
    db.useWriteAheadLog(this.isDurable ? 'FULL' : 'NORMAL');
    if (version() < MIGRATIONS.length) {
      db.transaction(() =>
        db.exec(`${MIGRATIONS.slice(version()).join('\n')} PRAGMA user_version = ${MIGRATIONS.length}`),
      );
    }
    return db;
  }
}
