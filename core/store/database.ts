/** The one adapter over SQLite. */
import { existsSync, statfsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, messageOf, UserError } from '../util/errors.js';
import { type Connection, connect, type Statement } from './driver.js';

/** Numbers bind as REAL, and a boolean would abort the process. */
export type SqlValue = string | number | Uint8Array | null;

export const IN_MEMORY = ':memory:';
const BUSY_TIMEOUT_MS = 10_000;
const MAX_WAL_BYTES = 32_000_000;
/** NFS, SMB, CIFS and SMB2, as Linux numbers them. */
const NETWORK_FILE_SYSTEMS = [0x6969, 0x517b, 0xff534d42, 0xfe534d42];

/** SQLite's log needs memory and locks that all users of a file share, which a network does not give. */
export function isOnNetwork(folder: string): boolean {
  if (process.platform === 'win32') return folder.startsWith('\\\\');
  if (!existsSync(folder)) return isOnNetwork(dirname(folder));
  return process.platform === 'linux' && NETWORK_FILE_SYSTEMS.includes(statfsSync(folder).type);
}

export function isCorruption(error: unknown): boolean {
  return (
    /^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error)) || /disk image is malformed|not a database/.test(messageOf(error))
  );
}

export function isBusy(error: unknown): boolean {
  return /^SQLITE_(BUSY|LOCKED)/.test(errorCode(error));
}

/** Says what to do about a disk that is full or read-only; other errors stay as they are. */
export function explainDiskError(error: unknown, folder: string): unknown {
  const code = errorCode(error);
  if (/^SQLITE_(PROTOCOL|IOERR_(SHMOPEN|SHMMAP|SHMLOCK|LOCK))/.test(code))
    return new UserError(`${folder} cannot hold a database, as on a network mount; set --out-dir to a local folder`);
  if (/^(SQLITE_(FULL|IOERR)|ENOSPC|EDQUOT|EFBIG)/.test(code)) {
    return new UserError(`could not write to ${folder}: the disk is full or failing; free some space and ask again`);
  }
  if (
    /^(SQLITE_(READONLY|CANTOPEN)|EACCES|EROFS|EPERM|ENOTDIR|EEXIST)/.test(code) ||
    /Unable to open/i.test(messageOf(error))
  ) {
    return new UserError(
      `cannot write to ${folder}; set SPANGRAPH_OUT_DIR or --out-dir to a folder that you can write`,
    );
  }
  return error;
}

export class Database {
  private readonly connection: Connection;
  private readonly statements = new Map<string, Statement>();
  private readonly inode: number | undefined;

  constructor(
    readonly path: string,
    private readonly busyTimeout = BUSY_TIMEOUT_MS,
  ) {
    this.connection = connect(path);
    this.connection.exec(`PRAGMA busy_timeout = ${busyTimeout}`);
    this.inode = path === IN_MEMORY ? undefined : statSync(path, { throwIfNoEntry: false })?.ino;
  }

  /** Whether the file was deleted or replaced since it was opened. */
  get isDetached(): boolean {
    return this.path !== IN_MEMORY && statSync(this.path, { throwIfNoEntry: false })?.ino !== this.inode;
  }

  /** Lets readers run beside the writer. `FULL` also survives a power cut. */
  useWriteAheadLog(synchronous: 'NORMAL' | 'FULL'): void {
    // Switching modes ignores the busy timeout, so processes that start together take turns.
    for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; ) {
      try {
        this.exec('PRAGMA journal_mode = WAL');
        break;
      } catch (error) {
        if (!isBusy(error) || Date.now() > deadline) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
      }
    }
    this.exec(`PRAGMA synchronous = ${synchronous}; PRAGMA journal_size_limit = ${MAX_WAL_BYTES}`);
  }

  exec(sql: string): void {
    this.connection.exec(sql);
  }

  withoutWaiting(sql: string): void {
    try {
      this.exec(`PRAGMA busy_timeout = 0; ${sql}`);
    } finally {
      this.exec(`PRAGMA busy_timeout = ${this.busyTimeout}`);
    }
  }

  /** Gives the number of rows changed. */
  run(sql: string, ...values: SqlValue[]): number {
    return this.prepare(sql, false).run(values);
  }

  rows<Row extends unknown[]>(sql: string, ...values: SqlValue[]): Row[] {
    return this.prepare(sql, true).all(values) as Row[];
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...values: SqlValue[]): Value | undefined {
    return this.rows<[Value | null]>(sql, ...values)[0]?.[0] ?? undefined;
  }

  /** Many rows without blobs. One JSON text crosses from SQLite several times faster than the rows would. */
  bulkRows<Row extends unknown[]>(columns: string, from: string, ...values: SqlValue[]): Row[] {
    return JSON.parse(
      this.value<string>(`SELECT json_group_array(json_array(${columns})) FROM ${from}`, ...values) ?? '[]',
    );
  }

  /** A blob column of all matching rows, end to end. */
  joinedBlobs(column: string, from: string, ...values: SqlValue[]): Uint8Array | undefined {
    return this.value(`SELECT CAST(group_concat(${column}, '') AS BLOB) FROM ${from}`, ...values);
  }

  transaction<Result>(work: () => Result): Result {
    this.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.exec('COMMIT');
      return result;
    } catch (error) {
      this.rollback();
      throw error;
    }
  }

  /** Ends the open transaction, unless SQLite already has, as it does on a full disk. */
  rollback(): void {
    if (this.connection.isInTransaction()) this.exec('ROLLBACK');
  }

  close(): void {
    this.statements.clear();
    this.connection.close();
  }

  private prepare(sql: string, isQuery: boolean): Statement {
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = this.connection.prepare(sql, isQuery);
      this.statements.set(sql, statement);
    }
    return statement;
  }
}
