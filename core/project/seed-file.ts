/** A seed on disk: one line of JSON that says what made it, and then an index, compressed with gzip. */
import { createReadStream, createWriteStream, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { VERSION } from '../util/version.js';

const FORMAT = 'spangraph seed';
const MAX_HEADER_BYTES = 1000;
const CHUNK = { chunkSize: 4_000_000, highWaterMark: 8_000_000 };

export interface SeedHeader {
  readonly format: string;
  readonly version: string;
  readonly fingerprint: string;
  readonly commit: string;
  /** The size of the index. */
  readonly bytes: number;
}

export async function packSeed(indexPath: string, fingerprint: string, commit: string): Promise<Uint8Array> {
  const header: SeedHeader = { format: FORMAT, version: VERSION, fingerprint, commit, bytes: statSync(indexPath).size };
  const packed = await pipeline(createReadStream(indexPath), createGzip(), buffer);
  return Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), packed]);
}

async function firstLineOf(path: string): Promise<string> {
  const file = await open(path);
  try {
    const start = (await file.read(Buffer.alloc(MAX_HEADER_BYTES))).buffer;
    return start.toString('utf8', 0, start.indexOf('\n') + 1);
  } finally {
    await file.close();
  }
}

/** Writes the seed's index to `indexPath`. It throws the reason if the seed does not fit or is not whole. */
export async function unpackSeed(seedPath: string, indexPath: string, fingerprint: string): Promise<SeedHeader> {
  const line = await firstLineOf(seedPath);
  if (!line.startsWith(`{"format":"${FORMAT}"`)) throw new Error('it is not what export --format seed writes');
  const header: SeedHeader = JSON.parse(line);
  if (header.version !== VERSION) throw new Error(`spangraph ${header.version} made it, and this is ${VERSION}`);
  if (header.fingerprint !== fingerprint)
    throw new Error('it was made by another build of spangraph, or with other plugins, options or maxFileSize');

  async function* withinStatedSize(chunks: AsyncIterable<Buffer>) {
    let left = header.bytes;
    for await (const chunk of chunks) {
      left -= chunk.length;
      if (!(left >= 0)) throw new Error('it is larger than its header says');
      yield chunk;
    }
  }
  const packed = createReadStream(seedPath, { start: Buffer.byteLength(line), highWaterMark: CHUNK.chunkSize });
  await pipeline(packed, createGunzip(CHUNK), withinStatedSize, createWriteStream(indexPath));
  return header;
}
