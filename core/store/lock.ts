import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Database, isBusy } from './database.js';

const POLL_MS = 15;

/** Who holds a lock, as far as they said. */
function holderOf(card: string): string {
  try {
    return `process ${JSON.parse(readFileSync(card, 'utf8')).pid}`;
  } catch {
    return 'another process';
  }
}

/** Runs `work` as the only writer. The lock is SQLite's on an empty file, so the system frees it if its owner dies. */
export async function withLock<Result>(
  path: string,
  work: () => Promise<Result>,
  onWait?: (holder: string) => void,
): Promise<Result> {
  const lock = new Database(path, 0);
  const card = `${path}.holder`;
  try {
    for (;;) {
      try {
        lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
        break;
      } catch (error) {
        if (!isBusy(error)) throw error;
        onWait?.(holderOf(card));
        await sleep(POLL_MS);
      }
    }
    writeFileSync(card, JSON.stringify({ pid: process.pid }));
    return await work().finally(() => rmSync(card, { force: true }));
  } finally {
    lock.rollback();
    lock.close();
  }
}
