/**
 * How far apart two symbols are for a reader: one leads to the other, or something leads to both. Using the same
 * things does not count, since twins always do, and neither does a path through a hub, which leads everywhere.
 */
import type { Graph, GraphSymbol } from 'spangraph/tool';

/** A symbol with more neighbours than this is a hub. */
export const HUB = 20;
/** Up to this many hops, a reader of one finds the other. */
const NEAR = 2;
const MAX_CLIMB = 3;
const MAX_VISITED = 40;

/** Its callers, what it overrides or implements, and its type. */
function leadingTo(graph: Graph, key: number): number[] {
  const calls = graph.incoming({ key }, graph.vocabulary.relationsThat('runs')).filter(({ file }) => !file.isTest);
  const callers = new Set(calls.map(({ sourceKey }) => sourceKey));
  const bases = graph.outgoing({ key }, ['overrides', 'implements']).map(({ targetKey }) => targetKey);
  return [...(callers.size > HUB ? [] : callers), ...bases];
}

function isDispatcher(graph: Graph, key: number): boolean {
  return (
    new Set(graph.outgoing({ key }, graph.vocabulary.relationsThat('runs')).map(({ targetKey }) => targetKey)).size >
    HUB
  );
}

/** Hops by key, to all that leads to a symbol. */
function climb(graph: Graph, symbol: GraphSymbol): Map<number, number> {
  const hops = new Map([[symbol.key, 0]]);
  for (const [key, depth] of hops) {
    if (depth === MAX_CLIMB || hops.size > MAX_VISITED) break;
    for (const above of leadingTo(graph, key)) if (!hops.has(above)) hops.set(above, depth + 1);
  }
  const parent = graph.parent(symbol);
  if (parent && !parent.isFile) hops.set(parent.key, 1);
  return hops;
}

/** Infinity if there is no such path within a few hops. */
function hopsBetween(graph: Graph, a: GraphSymbol, b: GraphSymbol): number {
  const aboveB = climb(graph, b);
  let least = Number.POSITIVE_INFINITY;
  for (const [key, up] of climb(graph, a)) {
    const down = aboveB.get(key);
    if (down === undefined || up + down >= least) continue;
    if (up === 0 || down === 0 || !isDispatcher(graph, key)) least = up + down;
  }
  return least;
}

export interface HiddenLink {
  readonly symbol: GraphSymbol;
  /** From 0 to 1; 0 if the backend gives none. */
  readonly similarity: number;
  readonly hops: number;
}

/** Undefined if the two are near each other. */
export function hiddenLink(
  graph: Graph,
  from: GraphSymbol,
  to: GraphSymbol,
  similarity: number,
): HiddenLink | undefined {
  const hops = hopsBetween(graph, from, to);
  return hops > NEAR ? { symbol: to, similarity, hops } : undefined;
}

export function describeLink({ similarity, hops }: HiddenLink): string {
  const alike = similarity > 0 ? `${Math.round(similarity * 100)}% alike, ` : '';
  return alike + (Number.isFinite(hops) ? `${hops} hops` : 'unlinked');
}

export function linkFigures({ similarity, hops }: HiddenLink): { similarity: number | null; hops: number | null } {
  return { similarity: Number(similarity.toFixed(2)) || null, hops: Number.isFinite(hops) ? hops : null };
}
