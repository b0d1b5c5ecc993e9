/** Imported nodes were paid for, so they outlive their files until `prune` is asked to drop them. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Answer, line, type Project } from 'spangraph/tool';
import { changeKept, type End, PLUGIN_NAME, readKept } from './notes.js';

export function pruneImported(project: Project, isDryRun: boolean): Answer {
  const notes = project.notes(PLUGIN_NAME);
  const kept = readKept(notes);
  const paths = new Set([...kept.nodes, ...kept.edges.flatMap(({ from, to }) => [from, to])].map(({ path }) => path));
  const gone = new Set([...paths].filter((path) => path && !existsSync(join(project.root, path))));
  const nodes = kept.nodes.filter(({ path }) => gone.has(path));
  const ids = new Set(nodes.map(({ id }) => id));
  const isGone = ({ id, path }: End): boolean => ids.has(id) || gone.has(path);
  const edges = kept.edges.filter(({ from, to }) => isGone(from) || isGone(to));
  if (gone.size === 0) return {};
  if (!isDryRun) changeKept(notes, { nodes, edges });
  const what = `${nodes.length} imported nodes and ${edges.length} edges of ${gone.size} files that are gone`;
  return {
    imported: line(`${isDryRun ? 'would drop' : 'dropped'} ${what}`, { nodes: nodes.length, edges: edges.length }),
  };
}
