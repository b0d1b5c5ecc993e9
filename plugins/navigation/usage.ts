/** Counts, on this machine only, which symbols are asked about, for a small boost in `subgraph`. */
import { cached } from 'spangraph/plugin';
import type { GraphSymbol, Project } from 'spangraph/tool';

const NOTES = 'navigation';
const FLUSH_MS = 5000;
/** The boost is at most a half, and this many uses reach it. */
const MAX_COUNT = 8;

const unsaved = new Map<Project, Map<string, number>>();

/** A count is not worth failing or delaying an answer for, so it is saved later, and dropped if that fails. */
function flush(project: Project): void {
  const counts = unsaved.get(project) ?? [];
  unsaved.delete(project);
  try {
    const notes = project.notes(NOTES);
    notes.setMany([...counts].map(([key, count]) => [key, Math.min(MAX_COUNT, (notes.get<number>(key) ?? 0) + count)]));
  } catch {}
}

const closing = new WeakSet<Project>();

export function recordUse(project: Project, symbol: GraphSymbol): void {
  if (!closing.has(project)) project.onClose(() => flush(project));
  closing.add(project);
  const counts = cached(unsaved, project, () => {
    setTimeout(() => unsaved.has(project) && flush(project), FLUSH_MS).unref();
    return new Map<string, number>();
  });
  const key = `use:${symbol.id}`;
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** A factor from 1 to 1.5, by symbol id. */
export function usageBoosts(project: Project): Map<string, number> {
  const counts = new Map(project.notes(NOTES).entries<number>('use:'));
  for (const [key, count] of unsaved.get(project) ?? []) counts.set(key, (counts.get(key) ?? 0) + count);
  return new Map(
    [...counts].map(([key, count]) => [key.slice('use:'.length), 1 + Math.min(count, MAX_COUNT) / MAX_COUNT / 2]),
  );
}
