/** Seeds: an index that one machine built, for others to start from. Its facts are checked against their files. */
import { randomUUID } from 'node:crypto';
import { renameSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Indexer, type IndexerOptions } from '../index/indexer.js';
import { Database } from '../store/database.js';
import { IndexWriter } from '../store/index-writer.js';
import { deleteDatabase, KeyValueFile } from '../store/key-value.js';
import { hasOurSchema, makePortable } from '../store/portable.js';
import { errorCode, messageOf } from '../util/errors.js';
import { makeTemporaryFolder, removeTemporaryFolder } from '../util/temporary.js';
import { copyIndex } from './out-dir.js';
import { packSeed, unpackSeed } from './seed-file.js';

/** What became of the seed that the settings name. */
export interface SeedOutcome {
  readonly wasUsed: boolean;
  readonly message: string;
}

/** Makes a seed from the index that `options` describe, which stays as it is. */
export async function makeSeed(options: IndexerOptions): Promise<Uint8Array> {
  const folder = makeTemporaryFolder();
  const draft = join(folder, 'draft.db');
  const portable = join(folder, 'portable.db');
  // An update with no notes takes out whatever link passes made of them.
  const notes = KeyValueFile.notes(undefined);
  const seed = async (fingerprint: string) => void copyIndex(options.indexPath, draft, fingerprint);
  const indexer = new Indexer({ ...options, indexPath: draft, notes, seed });
  try {
    await indexer.sync();
    makePortable(indexer.store.db, [options.registry.root, homedir()]);
    indexer.store.copyTo(portable);
    return await packSeed(portable, indexer.fingerprint, (await options.head?.()) ?? '');
  } finally {
    indexer.close();
    notes.close();
    removeTemporaryFolder(folder);
  }
}

function adopt(path: string, fingerprint: string): void {
  const store = new IndexWriter(new Database(path));
  try {
    if (!hasOurSchema(store.db) || store.meta()?.fingerprint !== fingerprint) throw new Error('it holds no index');
    // Derived data is cached by id and revision, and two indexes from one seed diverge, so each needs its own id.
    store.setMeta({ id: randomUUID(), isLevel: 0 });
  } finally {
    store.db.close();
  }
}

function causeOf(error: unknown): string {
  const code = errorCode(error);
  if (code === 'ENOENT') return 'there is no such file';
  if (code === 'EISDIR') return 'it is a folder';
  return code.startsWith('Z_') || error instanceof SyntaxError ? 'it is damaged or cut short' : messageOf(error);
}

/** Puts the seed's index at `indexPath`. A seed that cannot be used costs only the time of a full build. */
export async function plantSeed(seedPath: string, indexPath: string, fingerprint: string): Promise<SeedOutcome> {
  const draft = `${indexPath}.copy`;
  try {
    const { commit } = await unpackSeed(seedPath, draft, fingerprint);
    adopt(draft, fingerprint);
    deleteDatabase(indexPath);
    renameSync(draft, indexPath);
    return { wasUsed: true, message: `started from the seed${commit && ` of commit ${commit.slice(0, 10)}`}` };
  } catch (error) {
    deleteDatabase(draft);
    return { wasUsed: false, message: `the index was built without the seed ${seedPath}, since ${causeOf(error)}` };
  }
}
