/** Answers from a throwaway index of a few files, while a large project has none of its own yet. */
import { join } from 'node:path';
import type { Graph } from '../graph/graph.js';
import { Indexer, type IndexerOptions } from '../index/indexer.js';
import type { Registry } from '../plugin/registry.js';
import { partOf, type Sample, Sampler } from '../scan/sample.js';
import { counted } from '../util/counted.js';
import { makeTemporaryFolder, removeTemporaryFolder } from '../util/temporary.js';
import type { EngineApi } from './engine.js';
import { type Snapshot, Snapshots } from './snapshots.js';

/** A smaller project is built whole about as soon. */
const MIN_FILES = 300;

export interface Sampled {
  readonly read: number;
  readonly total: number;
  readonly isWhole: boolean;
}

/** The engine's half: it extracts the sample into `options.indexPath`, and links nothing. */
export async function indexSample(options: IndexerOptions, sample: Sample): Promise<Sampled | undefined> {
  const paths = await options.tree.list();
  if (paths.length < MIN_FILES) return undefined;
  const whole = new Indexer(options);
  const readerOf = (path: string) => whole.languages.candidates(path)[0];
  const listed = whole.wanted(paths).filter((path) => !readerOf(path)?.ignoresContent);
  const picked = await new Sampler(options.tree, listed, (path) => readerOf(path) !== undefined).pick(sample);
  if (!picked) return undefined;
  const indexer = new Indexer({ ...options, tree: partOf(options.tree, picked.paths) });
  try {
    await indexer.sync({ factsOnly: true });
  } finally {
    indexer.close();
  }
  return { read: picked.paths.length, total: listed.length, isWhole: picked.isWhole };
}

function caveatOf({ read, total, isWhole }: Sampled, isServer: boolean): string {
  const state = isServer ? 'the index is still being built' : 'there is no index yet (spangraph index builds it)';
  const rest = isWhole ? 'the others do not bear on this' : 'others bear on this too, so it is incomplete';
  return `${state}: only ${counted(read, 'file')} of ${total} parsed; ${rest}; routes and other links are missing`;
}

/** Undefined if the question must wait for the whole index. */
export async function withSample<Result>(
  { engine, registry, isServer }: { engine: EngineApi; registry: Registry; isServer: boolean },
  sample: Sample,
  work: (graph: Graph, caveat: string) => Promise<Result>,
): Promise<Result | undefined> {
  if (await engine.hasBeenBuilt()) return undefined;
  const folder = makeTemporaryFolder();
  const indexPath = join(folder, 'sample.db');
  const snapshots = new Snapshots(indexPath, registry);
  let snapshot: Snapshot | undefined;
  try {
    const sampled = await engine.syncSample(indexPath, sample);
    snapshot = sampled && snapshots.take();
    return sampled && snapshot && (await work(snapshot.graph, caveatOf(sampled, isServer)));
  } finally {
    snapshot?.release();
    snapshots.close();
    removeTemporaryFolder(folder);
  }
}
