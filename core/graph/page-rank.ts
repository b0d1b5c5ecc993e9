/** PageRank over uses: a symbol matters if symbols that matter use it. */
import { SymbolFlag } from '../facts/facts.js';
import type { Derivation } from '../plugin/derived.js';
import { positionOf } from '../util/binary.js';
import type { Topology } from './topology.js';

const DAMPING = 0.85;
const ITERATIONS = 20;
/** Tests vote less, or a test helper would be the most important symbol of most projects. */
const TEST_WEIGHT = 0.2;
const IMPORT_WEIGHT = 0.2;
const OTHER_WEIGHT = 0.3;

export interface Ranks {
  readonly keys: Float64Array;
  /** Scaled so that the mean is 1. */
  readonly scores: Float32Array;
}

/** The weighted edges along which rank flows. Consecutive sites between the same two symbols become one edge. */
function flowsOf({ size, sources, targets, relations, relationNames, vocabulary }: Topology) {
  const byRelation = Float64Array.from(relationNames, (name) => {
    if (vocabulary.relationIs(name, 'restates')) return 0;
    if (vocabulary.relationIs(name, 'runs', 'subtypes')) return 1;
    return vocabulary.relationIs(name, 'imports') ? IMPORT_WEIGHT : OTHER_WEIGHT;
  });
  const from = new Int32Array(sources.length);
  const to = new Int32Array(sources.length);
  const weights = new Float32Array(sources.length);
  const totals = new Float64Array(size);
  let last = -1;
  for (let site = 0; site < sources.length; site++) {
    const source = sources[site] as number;
    const target = targets[site] as number;
    const weight = byRelation[relations[site] as number] ?? OTHER_WEIGHT;
    if (source < 0 || target < 0 || source === target || weight === 0) continue;
    if (last < 0 || from[last] !== source || to[last] !== target) last++;
    from[last] = source;
    to[last] = target;
    (weights[last] as number) += weight;
    (totals[source] as number) += weight;
  }
  // A symbol whose only use has a low weight passes on that share of its rank, and not all of it.
  const shares = weights.subarray(0, last + 1);
  for (let flow = 0; flow < shares.length; flow++) {
    (shares[flow] as number) *= DAMPING / Math.max(1, totals[from[flow] as number] as number);
  }
  return { from, to, shares };
}

function passOn({ from, to, shares }: ReturnType<typeof flowsOf>, scores: Float64Array, next: Float64Array): void {
  for (let flow = 0; flow < shares.length; flow++) {
    (next[to[flow] as number] as number) += (shares[flow] as number) * (scores[from[flow] as number] as number);
  }
}

function pageRank(topology: Topology): Ranks {
  const { size, keys, flags } = topology;
  const flows = flowsOf(topology);
  const base = new Float64Array(flags).map((flag) => (flag & SymbolFlag.Test ? TEST_WEIGHT : 1));
  let scores = base;
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const next = base.slice();
    passOn(flows, scores, next);
    scores = next;
  }
  const mean = scores.reduce((sum, score) => sum + score, 0) / size;
  return { keys, scores: new Float32Array(scores.map((score) => score / mean)) };
}

export const rankDerivation: Derivation<Ranks> = {
  name: 'rank',
  compute: ({ graph }) => pageRank(graph.topology()),
};

/** A symbol that is newer than the ranks gets a modest one. */
export function rankIn({ keys, scores }: Ranks, key: number): number {
  return scores[positionOf(keys, key)] ?? 0.5;
}
