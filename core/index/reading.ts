/** Reads the files that may have changed and has them extracted, a batch at a time. */
import type { ExtractedFile, SourceBytes } from '../extract/extracted.js';
import type { Languages } from '../extract/languages.js';
import type { RunningExecutor } from '../plugin/derived.js';
import type { Tree } from '../scan/tree.js';
import type { FileRow } from '../store/index-reader.js';
import { errorCode, messageOf, UserError } from '../util/errors.js';
import { contentHash } from '../util/hash.js';
import { shrinkingBatches } from '../util/parallel.js';
import type { Suspect } from './changes.js';

const MIN_BATCH_BYTES = 50_000;
const MAX_BATCH_BYTES = 600_000;
/** Even an empty file costs about as much as this many bytes. */
const BYTES_PER_FILE = 2000;
/** Up to this size, a file that is too large to parse is still read for its words. */
const MAX_BYTES_FOR_WORDS = 8_000_000;

export interface Outcome {
  readonly path: string;
  readonly stamp: string;
  readonly hash: string;
  /** Absent if the stored facts still hold, and only the stamp is new. */
  readonly extracted?: ExtractedFile;
  /** For a manifest that was indexed before, the keys of the parts that changed. */
  readonly changedParts?: readonly number[];
}

export interface Reading {
  readonly tree: Tree;
  readonly languages: Languages;
  readonly rows: ReadonlyMap<string, FileRow>;
  readonly maxFileSize: number;
  /** Started only if something needs extracting. */
  executor(): Promise<RunningExecutor>;
}

export function batchesOf(suspects: readonly Suspect[], lanes: number): Suspect[][] {
  const weightOf = ({ entry }: Suspect) => Math.min(entry.size, MAX_BATCH_BYTES) + BYTES_PER_FILE;
  return shrinkingBatches(suspects, lanes, { least: MIN_BATCH_BYTES, most: MAX_BATCH_BYTES, weightOf });
}

/** After a failure, files are tried alone, so that only the one at fault is lost. */
export async function extractAll(executor: RunningExecutor, sources: readonly SourceBytes[]): Promise<ExtractedFile[]> {
  try {
    return await executor.extract(sources);
  } catch (error) {
    if (error instanceof UserError) throw error;
    const [{ path }] = sources as [SourceBytes];
    if (sources.length === 1)
      return [{ path, language: '', skipped: `its worker failed: ${messageOf(error)}`, isTransient: true }];
    const results: ExtractedFile[] = [];
    for (const source of sources) results.push(...(await extractAll(executor, [source])));
    return results;
  }
}

function withoutFacts({ rows, languages }: Reading, { path, entry }: Suspect, skipped: string): Outcome {
  const row = rows.get(path);
  const language = languages.candidates(path)[0]?.name ?? '';
  const isSame = row?.hash === '' && row.skipped === skipped;
  return { path, stamp: entry.stamp, hash: '', extracted: isSame ? undefined : { path, language, skipped } };
}

/** Undefined if it may be parsed, and '' if no language would have taken it anyway. */
function whyTooLarge({ languages, maxFileSize }: Reading, { path, entry }: Suspect): string | undefined {
  const [language] = languages.candidates(path);
  const limit = language?.maxFileSize ?? maxFileSize;
  if (entry.size <= limit) return undefined;
  return language ? `over ${limit} bytes${language.maxFileSize ? '' : '; raise maxFileSize to index it'}` : '';
}

export async function readBatch(reading: Reading, batch: readonly Suspect[]): Promise<Outcome[]> {
  const { tree, languages, rows } = reading;
  const outcomes: Outcome[] = [];
  const unread: Suspect[] = [];
  const pending: (Outcome & SourceBytes)[] = [];
  const consider = (suspect: Suspect, bytes: Uint8Array) => {
    const { path } = suspect;
    const { stamp } = suspect.entry;
    const hash = contentHash(bytes);
    if (hash === rows.get(path)?.hash) outcomes.push({ path, stamp, hash });
    else
      pending.push({ path, stamp, hash, bytes, skipped: bytes.length > 0 ? whyTooLarge(reading, suspect) : undefined });
  };

  for (const suspect of batch) {
    const { path, entry } = suspect;
    const [language] = languages.candidates(path);
    const tooLarge = whyTooLarge(reading, suspect);
    if (entry.skipped) outcomes.push(withoutFacts(reading, suspect, entry.skipped));
    else if (language?.ignoresContent) consider(suspect, new Uint8Array());
    else if (tooLarge !== undefined && entry.size > MAX_BYTES_FOR_WORDS)
      outcomes.push(withoutFacts(reading, suspect, tooLarge));
    else if (entry.stamp && entry.stamp === rows.get(path)?.hash)
      outcomes.push({ path, stamp: entry.stamp, hash: entry.stamp });
    else unread.push(suspect);
  }

  for (const [index, content] of (await tree.read(unread.map(({ path }) => path))).entries()) {
    const suspect = unread[index] as Suspect;
    if (!(content instanceof Error)) consider(suspect, content);
    else
      outcomes.push({
        ...withoutFacts(reading, suspect, `could not be read (${errorCode(content) || content.message})`),
        stamp: '',
      });
  }
  if (pending.length === 0) return outcomes;

  const results = await extractAll(
    await reading.executor(),
    pending.map(({ path, bytes, skipped }) => ({ path, bytes, skipped })),
  );
  return [
    ...outcomes,
    ...pending.map(({ path, stamp, hash }, index) => ({ path, stamp, hash, extracted: results[index] })),
  ];
}
