/** The vectors of a project's symbols: kept by content, and under a tag, so that two models never mix. */

import type { RunningBackend } from 'spangraph/backend';
import { chunks, digest, UserError } from 'spangraph/plugin';
import {
  type Graph,
  type GraphSymbol,
  type IndexedFile,
  type KeyValueStore,
  nodeKey,
  type Project,
} from 'spangraph/tool';
import type { Match } from '../lexical.js';
import { embedBatchSize } from '../settings.js';
import { type Chunk, chunksOf } from './spans.js';

/** Its vector shows whether the model behind a name is still the same. */
const PROBE = 'function parse(text) reads a configuration file and returns its settings';
const SAME_MODEL = 0.98;
/** Reading files holds up the serving thread, so it goes in rounds of this many chunks. */
const ROUND = 256;
const SCALE = 127;

type Embed = NonNullable<RunningBackend['embed']>;

/** One byte for each dimension, and the factor that gives it length 1. */
export interface Vector {
  readonly values: Int8Array;
  readonly factor: number;
}

interface FileVectors {
  readonly version: string;
  readonly chunks: readonly (Vector & { readonly slot: number; readonly digest: string })[];
}

interface PendingFile {
  readonly path: string;
  readonly version: string;
  readonly chunks: readonly Chunk[];
}

function quantize(numbers: ArrayLike<number>): Vector {
  const floats = Float64Array.from(numbers);
  const largest = floats.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  if (!Number.isFinite(largest)) throw new UserError('embed gave a vector that is not all numbers');
  const values = Int8Array.from(floats, (value) => Math.round((value * SCALE) / (largest || 1)));
  return { values, factor: 1 / (Math.sqrt(values.reduce((sum, value) => sum + value * value, 0)) || 1) };
}

function cosine(a: Vector, b: Vector): number {
  const { values } = a;
  const others = b.values;
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += (values[at] as number) * (others[at] as number);
  return sum * a.factor * b.factor;
}

async function vectorsOf(embed: Embed, ...[texts, purpose]: Parameters<Embed>): Promise<Vector[]> {
  const given = await embed(texts, purpose);
  if (!Array.isArray(given) || given.length !== texts.length || given.some((vector) => !vector?.length)) {
    throw new UserError(`embed must give one vector for each of its ${texts.length} texts`);
  }
  return given.map(quantize);
}

/** Another build may find other symbols in the same content. */
function versionOf(graph: Graph, { hash }: IndexedFile): string {
  return `${hash} ${graph.meta.fingerprint}`;
}

function isEmbeddable({ category }: IndexedFile): boolean {
  return category === 'code' || category === 'document';
}

export class VectorIndex {
  private readonly byPath: Map<string, FileVectors>;

  private constructor(
    private readonly project: Project,
    private readonly embed: Embed,
    private readonly store: KeyValueStore,
    readonly size: number,
  ) {
    this.byPath = new Map(store.entries<FileVectors>('file ').map(([key, file]) => [key.slice('file '.length), file]));
  }

  static async open(project: Project, embed: Embed, tag: string): Promise<VectorIndex> {
    const probe = (await vectorsOf(embed, [PROBE], 'code'))[0] as Vector;
    const store = project.cache(`vectors ${tag} ${probe.values.length}`);
    const known = store.get<Vector>('probe');
    const isSame = known && (cosine(known, probe) >= SAME_MODEL || known.values.join() === probe.values.join());
    if (!isSame) store.setMany([...store.entries().map(([key]) => [key, undefined] as const), ['probe', probe]]);
    return new VectorIndex(project, embed, store, probe.values.length);
  }

  /** How many files should have vectors, and those whose content has none yet. */
  backlog(graph: Graph): { total: number; missing: IndexedFile[] } {
    const files = graph.memo(isEmbeddable, () => graph.files().filter(isEmbeddable));
    return { total: files.length, missing: files.filter((file) => !this.chunksNow(graph, file)) };
  }

  /** Embeds what is missing, saving as it goes, and gives the number of texts that it embedded. */
  async update(signal: AbortSignal, progress: (done: number, total: number) => void): Promise<number> {
    let embedded = 0;
    for (;;) {
      signal.throwIfAborted();
      const round = await this.project.withGraph((graph) => this.nextRound(graph, progress));
      if (round.length === 0) return embedded;
      const known = new Map<string, Vector>(
        round.flatMap(({ path }) => this.byPath.get(path)?.chunks ?? []).map((chunk) => [chunk.digest, chunk]),
      );
      const texts = new Set(round.flatMap((one) => one.chunks.map(({ text }) => text)));
      const fresh = [...texts].filter((text) => !known.has(digest(text)));
      for (const batch of chunks(fresh, this.project.settings.get(embedBatchSize))) {
        const vectors = await this.vectorsOf(batch, 'code');
        signal.throwIfAborted();
        for (const [index, text] of batch.entries()) known.set(digest(text), vectors[index] as Vector);
      }
      embedded += fresh.length;
      this.save(round, known);
    }
  }

  async ofQuery(text: string): Promise<Vector> {
    return (await this.vectorsOf([text], 'query'))[0] as Vector;
  }

  ofSymbol(graph: Graph, { file, slot }: GraphSymbol): Vector | undefined {
    return this.chunksNow(graph, file)?.find((chunk) => chunk.slot === slot);
  }

  /** The nearest symbols. A file's cosines are multiplied by its weight. */
  nearest(graph: Graph, vector: Vector, weightOf: (file: IndexedFile) => number, limit: number): Match[] {
    const byScore = (a: Match, b: Match) => b.score - a.score;
    let best: Match[] = [];
    let floor = 0;
    for (const file of graph.files()) {
      const weight = weightOf(file);
      for (const chunk of (weight > 0 && this.chunksNow(graph, file)) || []) {
        const score = weight * cosine(vector, chunk);
        if (score > floor) best.push({ key: nodeKey(file.id, chunk.slot), score });
      }
      if (best.length < limit * 8) continue;
      best = best.sort(byScore).slice(0, limit * 2);
      floor = best.at(-1)?.score ?? 0;
    }
    const seen = new Set<number>();
    return best
      .sort(byScore)
      .filter(({ key }) => !seen.has(key) && seen.add(key))
      .slice(0, limit);
  }

  private chunksNow(graph: Graph, file: IndexedFile): FileVectors['chunks'] | undefined {
    const stored = this.byPath.get(file.path);
    return stored?.version === versionOf(graph, file) ? stored.chunks : undefined;
  }

  private async vectorsOf(...args: Parameters<Embed>): Promise<Vector[]> {
    const vectors = await vectorsOf(this.embed, ...args);
    const odd = vectors.find(({ values }) => values.length !== this.size);
    if (odd) throw new UserError(`its vectors changed size from ${this.size} to ${odd.values.length}; use one model`);
    return vectors;
  }

  private nextRound(graph: Graph, progress: (done: number, total: number) => void): PendingFile[] {
    const { total, missing } = this.backlog(graph);
    progress(total - missing.length, total);
    const gone = [...this.byPath.keys()].filter((path) => !graph.file(path));
    for (const path of gone) this.byPath.delete(path);
    this.store.setMany(gone.map((path) => [`file ${path}`, undefined]));

    const round: PendingFile[] = [];
    let count = 0;
    for (const file of missing.sort((a, b) => Number(a.isTest) - Number(b.isTest))) {
      const own = chunksOf(graph, file.path, this.project.lines(graph, file.path));
      round.push({ path: file.path, version: versionOf(graph, file), chunks: own });
      count += own.length + 1;
      if (count >= ROUND) break;
    }
    return round;
  }

  private save(round: readonly PendingFile[], known: ReadonlyMap<string, Vector>): void {
    const entries = round.map(({ path, version, chunks: own }): [string, FileVectors] => {
      const stored = own.map(({ slot, text }) => ({
        ...(known.get(digest(text)) as Vector),
        slot,
        digest: digest(text),
      }));
      return [path, { version, chunks: stored }];
    });
    this.store.setMany(entries.map(([path, file]) => [`file ${path}`, file]));
    for (const [path, file] of entries) this.byPath.set(path, file);
  }
}
