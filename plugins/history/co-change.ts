/** Which files tend to change in the same commit. */

import { append, compareText, messageOf } from 'spangraph/plugin';
import { type CoChange, type CoChanges, type Graph, headCommit, type Project } from 'spangraph/tool';
import { recentCommits } from './commits.js';

const MIN_TOGETHER = 3;
const MIN_WEIGHT = 0.15;
/** A companion is missed only if it came along this often. */
const USUAL_SHARE = 0.5;

class CommitCounts implements CoChanges {
  private readonly commitsByFile = new Map<string, (readonly string[])[]>();

  constructor(
    commits: readonly (readonly string[])[],
    readonly failure = '',
  ) {
    for (const paths of commits) for (const path of paths) append(this.commitsByFile, path, paths);
  }

  partnersOf(file: string, graph: Graph): CoChange[] {
    const commits = this.commitsByFile.get(file) ?? [];
    const sums = new Map<string, { together: number; weight: number }>();
    let whole = 0;
    for (const paths of commits) {
      const weight = 1 / Math.sqrt(Math.max(1, paths.length - 1));
      whole += weight;
      for (const partner of paths) {
        const sum = sums.get(partner);
        sums.set(partner, { together: (sum?.together ?? 0) + 1, weight: (sum?.weight ?? 0) + weight });
      }
    }
    return [...sums]
      .map(([partner, { together, weight }]) => ({
        file,
        partner,
        together,
        commits: commits.length,
        weight: Math.round((100 * weight) / whole) / 100,
      }))
      .filter(
        ({ partner, together, weight }) =>
          partner !== file && together >= MIN_TOGETHER && weight >= MIN_WEIGHT && graph.file(partner),
      )
      .sort((a, b) => b.weight - a.weight || compareText(a.partner, b.partner));
  }

  leftAlone(files: readonly string[], graph: Graph): CoChange[] {
    const seen = new Set(files);
    const usual = files
      .flatMap((file) => this.partnersOf(file, graph))
      .filter(({ together, commits }) => together / commits >= USUAL_SHARE)
      .sort((a, b) => b.weight - a.weight);
    return usual.filter(({ partner }) => !seen.has(partner) && seen.add(partner));
  }

  edges(graph: Graph): CoChange[] {
    const files = [...this.commitsByFile.keys()].filter((path) => graph.file(path)).sort(compareText);
    const strongest = new Map<string, CoChange>();
    for (const edge of files.flatMap((file) => this.partnersOf(file, graph))) {
      const pair = [edge.file, edge.partner].sort(compareText).join('\0');
      if (edge.weight > (strongest.get(pair)?.weight ?? 0)) strongest.set(pair, edge);
    }
    return [...strongest.values()];
  }
}

const latest = new WeakMap<Project, { head: string; coChanges: Promise<CoChanges> }>();

/** Empty where there is no git or no commit. */
export async function coChangesOf(project: Project): Promise<CoChanges> {
  const head = await headCommit(project.root);
  const known = latest.get(project);
  if (known?.head === head) return known.coChanges;
  const commits = head ? recentCommits(project.root, head, project.cache('history')) : Promise.resolve([]);
  const coChanges = commits.then(
    (all) => new CommitCounts(all),
    (error: unknown) => new CommitCounts([], messageOf(error).split('\n')[0]),
  );
  latest.set(project, { head, coChanges });
  return coChanges;
}
