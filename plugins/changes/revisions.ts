/** Chooses the two ends of a comparison, and opens their graphs. */
import { counted } from 'spangraph/plugin';
import { type Graph, headCommit, type Project, resolveCommit, STAGED, sparseAbsences, tryGit } from 'spangraph/tool';
import { Comparison } from './comparison.js';
import { sameBlob } from './files.js';
import { sameAsWorking } from './working-blobs.js';

export interface Base {
  readonly commit: string;
  /** How to name it in an answer. */
  readonly label: string;
  readonly notes: readonly string[];
}

export const shortId = (commit: string): string => commit.slice(0, 8);

export async function mergeBase(root: string, ...commits: string[]): Promise<string | undefined> {
  return (await tryGit(root, ['merge-base', ...commits]))?.trim();
}

/** Where the checked-out work left `ref`, so that what others added to `ref` since does not count as removed. */
export async function baseOf(root: string, ref = 'HEAD'): Promise<Base> {
  const commit = await resolveCommit(root, ref);
  const head = await headCommit(root);
  const merging = (await tryGit(root, ['rev-parse', '--verify', '--quiet', 'MERGE_HEAD']))?.trim();
  const notes = merging ? ['a merge is in progress, and what it brings in counts as changed'] : [];
  const fork = commit === head || !head ? commit : await mergeBase(root, commit, head, ...(merging ? [merging] : []));
  if (!fork) notes.push(`git knows no commit that HEAD shares with ${ref} (a shallow clone?), so its tip is the base`);
  const absent = (await sparseAbsences(root)).length;
  if (absent > 0) notes.push(`${counted(absent, 'tracked file')} outside this sparse checkout went unchecked`);
  const label = !fork || fork === commit ? ref : `${shortId(fork)}, where this branch left ${ref}`;
  return { commit: fork ?? commit, label, notes };
}

type Work<Result> = (comparison: Comparison) => Result | Promise<Result>;

export function compareCommits<Result>(
  project: Project,
  base: string,
  head: string,
  work: Work<Result>,
): Promise<Result> {
  return project.withGraphAt(base, (before) =>
    project.withGraphAt(head, (after) => work(new Comparison(before, after, sameBlob))),
  );
}

export function compareWorking<Result>(
  project: Project,
  graph: Graph,
  { commit, staged }: { commit: string; staged: boolean },
  work: Work<Result>,
): Promise<Result> {
  const options = { isCheckedOutOnly: true };
  const compare = (before: Graph) =>
    staged
      ? project.withGraphAt(STAGED, (after) => work(new Comparison(before, after, sameBlob)), options)
      : work(new Comparison(before, graph, sameAsWorking(project)));
  return project.withGraphAt(commit, compare, options);
}
