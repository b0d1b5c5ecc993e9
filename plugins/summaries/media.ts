/** The images and recordings that a model can take. */

import { closeSync, openSync, readSync } from 'node:fs';
import { resolveInside } from 'spangraph/plugin';
import { type Graph, type GraphSymbol, Image, isMedia, type Project, sizeOfMedia } from 'spangraph/tool';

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

export function isRecording(symbol: GraphSymbol): boolean {
  return isMedia(symbol) && RECORDING.test(symbol.path);
}

/** Its MIME type, if it is an image that a host's model can take. */
export function imageTypeOf(project: Project, symbol: GraphSymbol): string | undefined {
  if (!isMedia(symbol) || !IMAGE.test(symbol.path) || sizeOfMedia(project, symbol) > MAX_IMAGE_BYTES) return undefined;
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
