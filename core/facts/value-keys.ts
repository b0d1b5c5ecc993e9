/** The keys by which link passes depend on what a file says, and not on its lines or on the bodies around that. */
import { hashText, mix } from '../util/hash.js';
import { FactsDecoder } from './decode.js';
import type { Expr } from './expr.js';
import { differingKeys, keys } from './keys.js';

export interface EncodedFacts {
  readonly summary: Uint8Array | undefined;
  readonly uses: Uint8Array | undefined;
}

/** Two calls that are written alike make two objects, which passes tell apart. So each counts its twins before it. */
function hasher(): (expr: Expr) => number {
  const seen = new Map<Expr, number>();
  const twins = new Map<number, number>();
  return function hashOf(expr: Expr): number {
    const known = seen.get(expr);
    if (known !== undefined) return known;
    const shape = expr.args.map(hashOf).reduce(mix, mix(hashText(expr.name, hashText(expr.op)), expr.flags));
    const ordinal = twins.get(shape) ?? 0;
    if (expr.op === 'call' || expr.op === 'construct') twins.set(shape, ordinal + 1);
    seen.set(expr, mix(shape, ordinal));
    return mix(shape, ordinal);
  };
}

function digestsOf(path: string, { summary, uses }: EncodedFacts): Map<number, number> {
  const digests = new Map<number, number>();
  if (!summary || !uses) return digests;
  const decoder = new FactsDecoder(undefined, summary);
  const { findings, holdings } = decoder.uses(uses);
  if (findings.length + holdings.length === 0) return digests;
  const hashOf = hasher();
  // A finding may share an object with a declaration.
  const declared = decoder.all().reduce((hash, { type }) => mix(hash, hashOf(type)), 0);
  const add = (key: number, hashes: number[]) => digests.set(key, hashes.reduce(mix, digests.get(key) ?? declared));
  for (const { channel, from, data, exprs } of findings) {
    add(keys.findingsIn(path, channel), [from, hashText(data), ...exprs.map(hashOf)]);
  }
  for (const { target, value } of holdings) add(keys.holdingsIn(path, target.name), [hashOf(target), hashOf(value)]);
  return digests;
}

export function changedValueKeys(path: string, before: EncodedFacts, after: EncodedFacts): number[] {
  return differingKeys(digestsOf(path, before), digestsOf(path, after));
}
