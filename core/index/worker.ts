/** The entry point of a pool thread: it extracts batches of files, and links batches against the store. */
import { workerData } from 'piscina';
import type { ExtractedFile, SourceBytes } from '../extract/extracted.js';
import { Extractor } from '../extract/extractor.js';
import { Languages } from '../extract/languages.js';
import { Registry, type RegistrySpec } from '../plugin/registry.js';
import { Database } from '../store/database.js';
import { IndexReader } from '../store/index-reader.js';
import { KeyValueFile, type NotesPlace } from '../store/key-value.js';
import type { PackedLinks } from '../store/link-rows.js';
import { messageOf } from '../util/errors.js';
import { Heartbeat } from './heartbeat.js';
import { LinkSession } from './link-session.js';
import { type PassOutput, runPass } from './passes.js';
import { StoredFacts } from './stored-facts.js';

export interface ExtractTask {
  readonly batch: readonly SourceBytes[];
  readonly heartbeat: SharedArrayBuffer;
}

interface ReadingTask {
  readonly indexPath: string;
  /** Tasks with the same token see the same facts, and share a cache. */
  readonly token: string;
}

export interface LinkTask extends ReadingTask {
  readonly files: readonly number[];
}

export interface PassTask extends ReadingTask {
  readonly name: string;
  readonly notes: NotesPlace;
}

interface Reader {
  readonly token: string;
  readonly store: IndexReader;
  readonly facts: StoredFacts;
  readonly session: LinkSession;
}

// Under an MCP server stdout carries the protocol, and a plugin's logging must not break it.
console.log = console.error;

const registry = await Registry.load(workerData as RegistrySpec);
const extractor = new Extractor(registry);
let reader: Reader | undefined;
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

async function reading<Result>(
  { indexPath, token }: ReadingTask,
  work: (reader: Reader) => Result | Promise<Result>,
): Promise<Result> {
  if (reader?.token !== token) {
    reader?.store.db.close();
    const store = new IndexReader(new Database(indexPath));
    const facts = new StoredFacts(store);
    reader = { token, store, facts, session: await LinkSession.start(facts, new Languages(registry)) };
  }
  const { db } = reader.store;
  // Outside a transaction every read would take locks, and find its page cache dropped by the writer's last commit.
  db.exec('BEGIN');
  try {
    return await work(reader);
  } finally {
    db.rollback();
  }
}

function linkBatch(task: LinkTask): Promise<PackedLinks[]> {
  return reading(task, ({ session }) => task.files.map((file) => session.link(file)));
}

function runOnePass(task: PassTask): Promise<PassOutput> {
  const notes = KeyValueFile.notes(task.notes);
  return reading(task, ({ store, facts, session }) =>
    runPass({ registry, store, facts, notes, dirty: new Set(store.dirty()), linker: session.linker }, task.name),
  ).finally(() => notes.close());
}

export const extract = inTurn(extractBatch);
export const link = inTurn(linkBatch);
export const pass = inTurn(runOnePass);
export default extract;
