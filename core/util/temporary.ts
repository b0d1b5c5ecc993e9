/** Folders for throwaway copies of an index. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function makeTemporaryFolder(): string {
  return mkdtempSync(join(tmpdir(), 'spangraph-'));
}

export function removeTemporaryFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // Windows refuses until the connection is garbage-collected. The system clears its temporary folder later.
  }
}
