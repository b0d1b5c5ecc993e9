/** Images, audio and video. Indexing never reads them, so the graph does not know when their content changes. */
import { readFileSync, statSync } from 'node:fs';
import type { Graph } from '../../../core/graph/graph.js';
import type { GraphSymbol } from '../../../core/graph/symbol.js';
import type { Project } from '../../../core/project/project.js';
import { resolveInside } from '../../../core/scan/boundary.js';
import { contentHash } from '../../../core/util/hash.js';

const MAX_HASHED_BYTES = 25_000_000;

export function isMedia({ isFile, file }: GraphSymbol): boolean {
  return isFile && file.category === 'media';
}

export function mediaIn(graph: Graph): readonly GraphSymbol[] {
  return graph.memo(mediaIn, () =>
    graph.files().flatMap(({ category, path }) => (category === 'media' && graph.symbolById(path)) || []),
  );
}

export function sizeOfMedia(project: Project, { path }: GraphSymbol): number {
  return statSync(resolveInside(project.root, path), { throwIfNoEntry: false })?.size ?? 0;
}

/** `size hash`. A file is read once for each time that it changes. */
export function contentOfMedia(project: Project, { path }: GraphSymbol): string {
  const location = resolveInside(project.root, path);
  const stats = statSync(location, { throwIfNoEntry: false });
  // No model sees a larger file, and hashing a film would hold up every answer.
  if (!stats || stats.size > MAX_HASHED_BYTES) return `${stats?.size} ${stats?.mtimeMs}`;
  const stamp = `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
  const cache = project.cache('core:media');
  const known = cache.get<{ stamp: string; content: string }>(path);
  if (known?.stamp === stamp) return known.content;
  const content = `${stats.size} ${contentHash(readFileSync(location))}`;
  cache.set(path, { stamp, content });
  return content;
}
