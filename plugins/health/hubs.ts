/** Finds the files that an unusually large part of the source depends on. */
import { cached, compareText } from 'spangraph/plugin';
import type { Graph } from 'spangraph/tool';

const MIN_DEPENDENTS = 5;
/** A file stands out with this share of the source depending on it, or this many deviations above the mean. */
const HIGH_SHARE = 0.3;
const DEVIATIONS = 3;

export interface Hub {
  readonly file: string;
  readonly lines: number;
  /** Source files, without tests. */
  readonly dependents: number;
  readonly dependencies: number;
  /** Of the source files, in per cent. */
  readonly share: number;
}

export function findHubs(graph: Graph): Hub[] {
  const topology = graph.topology();
  const files = graph.files().filter(({ category, isTest }) => category === 'code' && !isTest);
  const isSource = new Set(files.map(({ id }) => id));
  const users = new Map<number, Set<number>>();
  const used = new Map<number, Set<number>>();
  for (const [site, target] of topology.targets.entries()) {
    const source = topology.sources[site] as number;
    if (source < 0 || target < 0) continue;
    const [from, to] = [topology.ownerOf(source), topology.ownerOf(target)];
    if (from === to || !isSource.has(from) || !isSource.has(to)) continue;
    cached(users, to, () => new Set()).add(from);
    cached(used, from, () => new Set()).add(to);
  }
  const counts = files.map(({ id }) => users.get(id)?.size ?? 0);
  const mean = counts.reduce((sum, count) => sum + count, 0) / files.length;
  const deviation = Math.sqrt(counts.reduce((sum, count) => sum + (count - mean) ** 2, 0) / files.length);
  const threshold = Math.max(MIN_DEPENDENTS, Math.min(files.length * HIGH_SHARE, mean + DEVIATIONS * deviation));
  return files
    .map(({ id, path, lines }, index) => {
      const dependents = counts[index] as number;
      const share = Math.round((100 * dependents) / files.length);
      return { file: path, lines, dependents, dependencies: used.get(id)?.size ?? 0, share };
    })
    .filter(({ dependents }) => dependents >= threshold)
    .sort((a, b) => b.dependents - a.dependents || compareText(a.file, b.file));
}
