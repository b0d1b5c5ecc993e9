import type { Graph } from '../../core/graph/graph.js';
import type { Project } from '../../core/project/project.js';
import { tryGit } from '../../core/scan/git.js';

function ago(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 120) return `${minutes} min ago`;
  return minutes < 2880 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / 1440)} days ago`;
}

/** The age of a graph that was just brought level with the files. */
export function graphAge(graph: Graph): string {
  return `up to date, last changed ${ago(graph.meta.builtAt)}`;
}

/** The age of a stored graph, in commits where git can tell: "built 3 commits ago". */
export async function storedAge(project: Project, graph: Graph): Promise<string> {
  const { commit, builtAt } = graph.meta;
  const count = /^[0-9a-f]+$/.test(commit)
    ? Number(await tryGit(project.root, ['rev-list', '--count', `${commit}..HEAD`]))
    : 0;
  return count > 0 ? `built ${count} commit${count === 1 ? '' : 's'} ago, ${ago(builtAt)}` : `built ${ago(builtAt)}`;
}
