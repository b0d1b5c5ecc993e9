import { createHash } from 'node:crypto';

export const HASH_SEED = 0x811c9dc5 | 0;

/** A 32-bit FNV-1a hash of `text[start..end)`, continuing from `seed`. */
export function hashText(text: string, seed = HASH_SEED, start = 0, end = text.length): number {
  let hash = seed;
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** The id that git gives these bytes, so a file at a ref is compared without being read. */
export function contentHash(bytes: Uint8Array, algorithm: 'sha1' | 'sha256' = 'sha1'): string {
  return createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}
