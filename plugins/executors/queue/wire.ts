/** How sources and facts are written for Redis, and checked when they come back. */
import { createHash } from 'node:crypto';
import type { ExtractedFile, SourceBytes } from 'spangraph/plugin';

const CHECKSUM_BYTES = 32;
const LENGTH_BYTES = 4;

/** JSON, followed by the byte arrays in it. V8's own format would tie every machine to one version of Node. */
export function pack(record: object): Buffer {
  const arrays: Uint8Array[] = [];
  const json = JSON.stringify(record, function (this: Record<string, unknown>, key, value) {
    // By now `value` has been through `toJSON`, which a Buffer has.
    const original = this[key];
    if (!(original instanceof Uint8Array)) return value;
    arrays.push(original);
    return { $bytes: original.length };
  });
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(Buffer.byteLength(json));
  return Buffer.concat([length, Buffer.from(json), ...arrays]);
}

export function unpack<Unpacked>(packed: Buffer): Unpacked {
  let at = LENGTH_BYTES + packed.readUInt32LE();
  return JSON.parse(packed.toString('utf8', LENGTH_BYTES, at), (_, value) => {
    if (typeof value?.$bytes !== 'number') return value;
    at += value.$bytes;
    if (at > packed.length) throw new RangeError('the record ends early');
    // A copy, as readers view these bytes as aligned integers.
    return new Uint8Array(packed.subarray(at - value.$bytes, at));
  });
}

/** A plain array spares a Buffer's `toJSON`, which would spell out every byte. */
export function packSource({ path, language, skipped, bytes }: SourceBytes): Buffer {
  return pack({ path, language, skipped, bytes: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length) });
}

/** Names the facts of a packed source under one set of plugins. */
export function identityOf(fingerprint: string, source: Buffer): string {
  return createHash('sha256').update(fingerprint).update(source).digest('base64url');
}

function checksumOf(identity: string, packed: Buffer): Buffer {
  return createHash('sha256').update(identity).update(packed).digest();
}

/** The checksum covers the identity, so facts pass only for the content and the plugins that they came from. */
export function seal(identity: string, file: ExtractedFile): Buffer {
  const packed = pack(file);
  return Buffer.concat([checksumOf(identity, packed), packed]);
}

function isWellFormed({ language, skipped, text = '', content, facts }: ExtractedFile): boolean {
  const areTexts = (...values: unknown[]) => values.every((value) => typeof value === 'string');
  if (!areTexts(language, skipped, text, content?.wordKeys ?? '')) return false;
  if (facts === undefined) return true;
  const { linkLanguage, category, diagnostic, channels, lines, structure, summary, uses, published, search } = facts;
  return (
    areTexts(linkLanguage, category, diagnostic, ...channels) &&
    [lines, structure].every(Number.isInteger) &&
    [summary, uses, published, search.postings].every((bytes) => bytes instanceof Uint8Array) &&
    published.length % Int32Array.BYTES_PER_ELEMENT === 0 &&
    JSON.parse(facts.nodes).every(Array.isArray)
  );
}

/** Undefined unless these are whole and well-formed facts for just this source. */
export function unseal(identity: string, path: string, sealed: Buffer | null | undefined): ExtractedFile | undefined {
  if (!sealed) return undefined;
  const packed = sealed.subarray(CHECKSUM_BYTES);
  if (!checksumOf(identity, packed).equals(sealed.subarray(0, CHECKSUM_BYTES))) return undefined;
  try {
    const file = unpack<ExtractedFile>(packed);
    return file.path === path && isWellFormed(file) ? file : undefined;
  } catch {
    return undefined;
  }
}
