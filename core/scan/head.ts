/** The commit that is checked out. Every update asks, and starting git from a large process takes tens of milliseconds. */
import { tryGit } from './git.js';
import { type Repository, readGitFile, repositoryAround } from './repository.js';

const COMMIT = /^[\da-f]{40,64}$/;
const BRANCH = /^ref: (refs\/heads(?:\/\w[\w.-]*)+)$/;

/** Undefined for all but the usual layout: a packed branch and a new repository are left to git. */
function readHead({ gitDir, commonDir }: Repository): string | undefined {
  const head = readGitFile(gitDir, 'HEAD');
  const branch = BRANCH.exec(head)?.[1];
  return COMMIT.exec(branch ? readGitFile(commonDir, branch) : head)?.[0];
}

/** '' where there is none. */
export async function headCommit(root: string): Promise<string> {
  const repository = repositoryAround(root);
  if (!repository) return '';
  return readHead(repository) ?? (await tryGit(root, ['rev-parse', '--verify', '--quiet', 'HEAD']))?.trim() ?? '';
}
