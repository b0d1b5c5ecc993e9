/** Images, audio and video. Indexing never reads them, so the graph does not know when their content changes. */
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { contentHash, resolveInside } from 'spangraph/plugin';
import { type Graph, type GraphSymbol, Image, type Project } from 'spangraph/tool';

/** What OpenAI's transcription endpoint accepts. */
export const MAX_RECORDING_BYTES = 25_000_000;
/** Five megabytes as base64, which is as much as hosts pass to their models. */
const MAX_IMAGE_BYTES = 3_750_000;
const RECORDING = /\.(flac|m4a|mp3|mp4|mpeg|mpga|oga|ogg|wav|webm)$/i;
const IMAGE = /\.(png|jpe?g|gif|webp)$/i;
const SIGNATURE_BYTES = 12;
/** A host refuses the whole conversation over a mislabelled image, or a Git LFS pointer that is named like one. */
const SIGNATURES: Record<string, RegExp> = {
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8/,
  'image/webp': /^RIFF.{4}WEBP/s,
};

export function isMedia({ isFile, file }: GraphSymbol): boolean {
  return isFile && file.category === 'media';
}

export function isRecording(symbol: GraphSymbol): boolean {
  return isMedia(symbol) && RECORDING.test(symbol.path);
}

export function mediaIn(graph: Graph): readonly GraphSymbol[] {
  return graph.memo(mediaIn, () =>
    graph.files().flatMap(({ category, path }) => (category === 'media' && graph.symbolById(path)) || []),
  );
}

export function sizeOf(project: Project, { path }: GraphSymbol): number {
  return statSync(resolveInside(project.root, path), { throwIfNoEntry: false })?.size ?? 0;
}

/** `size hash`. A file is read once for each time that it changes. */
export function contentOfMedia(project: Project, { path }: GraphSymbol): string {
  const location = resolveInside(project.root, path);
  const stats = statSync(location, { throwIfNoEntry: false });
  // No model sees a larger file, and hashing a film would hold up every answer.
  if (!stats || stats.size > MAX_RECORDING_BYTES) return `${stats?.size} ${stats?.mtimeMs}`;
  const stamp = `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
  const cache = project.cache('summaries');
  const known = cache.get<{ stamp: string; content: string }>(path);
  if (known?.stamp === stamp) return known.content;
  const content = `${stats.size} ${contentHash(readFileSync(location))}`;
  cache.set(path, { stamp, content });
  return content;
}

/** Its MIME type, if it is an image that a host's model can take. */
export function imageTypeOf(project: Project, symbol: GraphSymbol): string | undefined {
  if (!isMedia(symbol) || !IMAGE.test(symbol.path) || sizeOf(project, symbol) > MAX_IMAGE_BYTES) return undefined;
  const start = Buffer.alloc(SIGNATURE_BYTES);
  try {
    const descriptor = openSync(resolveInside(project.root, symbol.path), 'r');
    readSync(descriptor, start);
    closeSync(descriptor);
  } catch {
    return undefined;
  }
  return Object.keys(SIGNATURES).find((type) => SIGNATURES[type]?.test(start.toString('latin1')));
}

export function imageOf(project: Project, graph: Graph, symbol: GraphSymbol): Image | undefined {
  const type = imageTypeOf(project, symbol);
  return type === undefined ? undefined : new Image(project.bytes(graph, symbol.path), type);
}
