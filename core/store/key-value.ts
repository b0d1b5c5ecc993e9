/** The two stores that each plugin has: notes, which are never lost, and a cache, which may be. */
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { errorCode, UserError } from '../util/errors.js';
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

export interface OwnedEntry {
  /** The plugin's name. */
  readonly owner: string;
  readonly key: string;
  readonly value: unknown;
}

export interface NotesPlace {
  readonly path: string;
  /** Whether it is in git's folder, rather than beside the index. */
  readonly isInGit: boolean;
}

/** Each step runs once, in order, and none is ever edited: `user_version` counts those applied. */
const MIGRATIONS = [
  `CREATE TABLE entries (owner TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (owner, key));
   CREATE TABLE revisions (owner TEXT PRIMARY KEY, revision INTEGER NOT NULL);`,
];

export function deleteDatabase(path: string): void {
  try {
    for (const suffix of ['-wal', '-shm', '']) rmSync(path + suffix, { force: true });
  } catch (error) {
    // Windows refuses while any connection holds the file, and libsql lets go only at a garbage collection.
    if (errorCode(error) !== 'EBUSY' && (errorCode(error) !== 'EPERM' || process.platform !== 'win32')) throw error;
    throw new UserError(`${path} is a cache that must be replaced, but it is in use; stop spangraph, and delete it`);
  }
}

function decode<Value>(stored: string | Uint8Array): Value {
  return typeof stored === 'string' ? JSON.parse(stored) : deserialize(stored);
}

export class KeyValueFile {
  private db: Database | undefined;
  private isWriting = false;

  /** Notes hold JSON, which any release can read. A cache holds whatever `structuredClone` can. */
  private constructor(
    readonly path: string,
    private readonly isDurable: boolean,
    /** A file with a log cannot be read in a folder that cannot be written, as git's is in some sandboxes. */
    private readonly hasLog: boolean,
  ) {}

  static notes(place: NotesPlace | undefined): KeyValueFile {
    return new KeyValueFile(place?.path ?? IN_MEMORY, true, !place?.isInGit);
  }

  static cache(outDir: string | undefined): KeyValueFile {
    return new KeyValueFile(outDir ? join(outDir, 'cache.db') : IN_MEMORY, false, true);
  }

  /** What another thread needs to open the same notes. */
  get place(): NotesPlace {
    return { path: this.path, isInGit: !this.hasLog };
  }

  of(owner: string): KeyValueStore {
    const rows = this.rows.bind(this);
    return {
      get: (key) => {
        const [row] = rows<[string]>('SELECT value FROM entries WHERE owner = ? AND key = ?', owner, key);
        return row && decode(row[0]);
      },
      entries: (prefix = '') => {
        const sql = 'SELECT key, value FROM entries WHERE owner = ? AND key >= ? AND key < ? ORDER BY key';
        const found = rows<[string, string]>(sql, owner, prefix, `${prefix}\u{10FFFF}`);
        return found.map(([key, stored]) => [key, decode(stored)]);
      },
      set: (key, value) => this.write(owner, [[key, value]]),
      setMany: (entries) => this.write(owner, [...entries]),
      get revision() {
        return rows<[number]>('SELECT revision FROM revisions WHERE owner = ?', owner)[0]?.[0] ?? 0;
      },
    };
  }

  /** By owner and key. */
  all(): OwnedEntry[] {
    const rows = this.rows<[string, string, string]>('SELECT owner, key, value FROM entries ORDER BY owner, key');
    return rows.map(([owner, key, stored]) => ({ owner, key, value: decode(stored) }));
  }

  /** Makes one transaction of all that `work` reads and writes. */
  atomically<Result>(work: () => Result): Result {
    if (this.isWriting) return work();
    return this.use((db) => {
      this.isWriting = true;
      try {
        return db.transaction(work);
      } finally {
        this.isWriting = false;
        if (this.isDurable) emptyLog(db);
      }
    });
  }

  close(): void {
    if (this.db && this.isDurable && !this.db.isDetached) emptyLog(this.db);
    this.db?.close();
    this.db = undefined;
  }

  /** Reading makes no file. */
  private rows<Row extends unknown[]>(sql: string, ...values: string[]): Row[] {
    const exists = this.isWriting || this.path === IN_MEMORY || existsSync(this.path);
    return exists ? this.use((db) => db.rows<Row>(sql, ...values)) : [];
  }

  private write(owner: string, entries: readonly (readonly [string, unknown])[]): void {
    if (entries.length === 0) return;
    const encode = this.isDurable ? JSON.stringify : serialize;
    this.atomically(() => {
      const db = this.db as Database;
      for (const [key, value] of entries) {
        if (value === undefined) db.run('DELETE FROM entries WHERE owner = ? AND key = ?', owner, key);
        else db.run('INSERT OR REPLACE INTO entries VALUES (?, ?, ?)', owner, key, encode(value));
      }
      db.run('INSERT INTO revisions VALUES (?, 1) ON CONFLICT DO UPDATE SET revision = revision + 1', owner);
    });
  }

  private use<Result>(work: (db: Database) => Result, isRetry = false): Result {
    if (this.db && this.isWriting) return work(this.db);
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
    const folder = dirname(this.path);
    // Make only the last folder, so that the old path of a project that was moved away is not recreated.
    if (!existsSync(folder) && existsSync(dirname(folder))) mkdirSync(folder, { recursive: true });
    const db = new Database(this.path);
    const version = () => db.value<number>('PRAGMA user_version') ?? 0;
    if (version() > MIGRATIONS.length)
      throw new UserError(`${this.path} was written by a newer spangraph; upgrade to open it`);
    if (this.hasLog) db.useWriteAheadLog(this.isDurable ? 'FULL' : 'NORMAL');
    if (version() < MIGRATIONS.length) {
      db.transaction(() =>
        db.exec(`${MIGRATIONS.slice(version()).join('\n')} PRAGMA user_version = ${MIGRATIONS.length}`),
      );
    }
    return db;
  }
}

/** So that a copy of the one file is a whole backup. */
function emptyLog(db: Database): void {
  try {
    db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  } catch {
    // The notes are safe in the log, and the next write or close tries again.
  }
}
