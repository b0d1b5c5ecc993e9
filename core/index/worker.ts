/** The entry point of a pool thread: it extracts batches of files, and links batches against the store. */
import { workerData } from 'piscina';
import type { ExtractedFile, SourceBytes } from '../extract/extracted.js';
import { Extractor } from '../extract/extractor.js';
import { Languages } from '../extract/languages.js';
import { Registry, type RegistrySpec } from '../plugin/registry.js';
import { Database } from '../store/database.js';
import { IndexReader } from '../store/index-reader.js';
import type { PackedLinks } from '../store/link-rows.js';
import { messageOf } from '../util/errors.js';
import { Heartbeat } from './heartbeat.js';
import { LinkSession } from './link-session.js';
import { StoredFacts } from './stored-facts.js';

export interface ExtractTask {
  readonly batch: readonly SourceBytes[];
  readonly heartbeat: SharedArrayBuffer;
}

export interface LinkTask {
  readonly indexPath: string;
  /** Tasks with the same token see the same facts, and share a cache. */
  readonly token: string;
  readonly files: readonly number[];
}

// Under an MCP server stdout carries the protocol, and a plugin's logging must not break it.
console.log = console.error;

const registry = await Registry.load(workerData as RegistrySpec);
const extractor = new Extractor(registry);
let linking: { token: string; db: Database; session: LinkSession } | undefined;
let lastTask: Promise<unknown> = Promise.resolve();

/** A thread holds several tasks, but runs one at a time, so that a crash has one file to blame. */
function inTurn<Task, Result>(run: (task: Task) => Promise<Result>): (task: Task) => Promise<Result> {
  return (task) => {
    const result = lastTask.then(() => run(task));
    lastTask = result.catch(() => {});
    return result;
  };
}

async function extractBatch(task: ExtractTask): Promise<ExtractedFile[]> {
  const heartbeat = new Heartbeat(task.heartbeat);
  const results: ExtractedFile[] = [];
  try {
    for (const source of task.batch) {
      heartbeat.startFile(results.length);
      results.push(await extractor.extract(source, (plugin) => heartbeat.enterPlugin(plugin)));
    }
  } catch (error) {
    // After a WASM trap the parser's memory cannot be trusted. An uncaught error makes the pool replace this thread.
    await new Promise(() =>
      setImmediate(() => {
        throw new Error(messageOf(error));
      }),
    );
  }
  heartbeat.endBatch();
  return results;
}

async function linkBatch({ indexPath, token, files }: LinkTask): Promise<PackedLinks[]> {
  if (linking?.token !== token) {
    linking?.db.close();
    const db = new Database(indexPath);
    linking = {
      token,
      db,
      session: await LinkSession.start(new StoredFacts(new IndexReader(db)), new Languages(registry)),
    };
  }
  const { db, session } = linking;
  // Outside a transaction every read would take locks, and find its page cache dropped by the writer's last commit.
  db.exec('BEGIN');
  try {
    return files.map((file) => session.link(file));
  } finally {
    db.rollback();
  }
}

export const extract = inTurn(extractBatch);
export const link = inTurn(linkBatch);
export default extract;
