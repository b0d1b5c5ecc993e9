/** Runs git with an argument list, and without any program that the repository's own config names. */
import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { isShortage, messageOf, UsageError, UserError } from '../util/errors.js';
import { findProgram } from '../util/programs.js';
import { relativeInside } from './boundary.js';
import { repositoryAround } from './repository.js';

const SAFE_CONFIG = [
  'core.fsmonitor=false',
  'core.hooksPath=/dev/null',
  'core.quotePath=false',
  'diff.external=',
  'log.showSignature=false',
  'protocol.allow=never',
].flatMap((setting) => ['-c', setting]);

/** Git sets these for hooks, where they would point at another repository or index. */
const INHERITED = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_PREFIX'];

/** Git will not work in a repository that another user owns. */
class GitRefusal extends UserError {}

/** Git did not get to answer, which says nothing about the repository. */
class GitInterruption extends UserError {}

export interface GitOptions {
  readonly input?: string;
  /** Under a hook of `git commit -a`, read the index that is about to be committed. */
  readonly readsHookIndex?: boolean;
}

export function lackingObjects(): UserError {
  return new UserError(
    'this partial clone lacks files of that commit, and spangraph fetches nothing; git diff --stat BASE [HEAD] fetches them',
  );
}

export async function isPartialClone(root: string): Promise<boolean> {
  return (await tryGit(root, ['config', '--get-regexp', '^remote\\..*\\.promisor$', 'true'])) !== undefined;
}

function failureOf(command: string | undefined, said: string): UserError {
  const refused = /(?:dubious ownership in repository at|unsafe repository \() ?'(.+)'/.exec(said)?.[1];
  if (refused) {
    return new GitRefusal(
      `git refuses ${refused}, as it has another owner; if you trust it, run: git config --global --add safe.directory ${refused}`,
    );
  }
  if (/promisor remote|lazy fetching disabled/.test(said)) return lackingObjects();
  const message = `git ${command} failed: ${said.split('\n')[0]}`;
  return isShortage(said) ? new GitInterruption(message) : new UserError(message);
}

/** The index that git named for a hook, if it is one of this repository. */
function hookIndexOf(root: string): string | undefined {
  const repository = repositoryAround(root);
  if (!repository || !process.env.GIT_INDEX_FILE) return undefined;
  const path = resolve(repository.top, process.env.GIT_INDEX_FILE);
  const isOurs = /^[^/]+$/.test(relativeInside(repository.gitDir, path) ?? '');
  return isOurs ? path : undefined;
}

/** Commands that print differences still need `--no-ext-diff --no-textconv`, and must not read the working tree. */
export function gitBytes(root: string, args: readonly string[], options: string | GitOptions = {}): Promise<Buffer> {
  const { input = '', readsHookIndex = false } = typeof options === 'string' ? { input: options } : options;
  const env: NodeJS.ProcessEnv = { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', LC_ALL: 'C' };
  for (const name of INHERITED) delete env[name];
  if (readsHookIndex) env.GIT_INDEX_FILE = hookIndexOf(root);
  return new Promise((resolve, reject) => {
    const program = findProgram('git');
    const notStarted = () => new UserError('git could not be started; install it and put it on PATH');
    if (!program) throw notStarted();
    const child = spawn(program, [...SAFE_CONFIG, '--no-pager', ...args], { cwd: root, env, windowsHide: true });
    child.on('error', (error) => reject(isShortage(error) ? failureOf(args[0], messageOf(error)) : notStarted()));
    // When the process is out of file descriptors, the child has no pipes.
    if (!child.stdout) return;
    const output: Buffer[] = [];
    const errors: Buffer[] = [];
    child.stdout.on('data', (chunk) => output.push(chunk));
    child.stderr.on('data', (chunk) => errors.push(chunk));
    child.on('close', (code, signal) => {
      if (code === 0) resolve(Buffer.concat(output));
      else if (signal) reject(new GitInterruption(`git ${args[0]} was ended by ${signal}; ask again`));
      else reject(failureOf(args[0], Buffer.concat(errors).toString().trim() || `exit code ${code}`));
    });
    // Git may exit without reading its input; `close` reports why.
    child.stdin.on('error', () => {}).end(input);
  });
}

export async function git(root: string, args: readonly string[], input?: string): Promise<string> {
  return (await gitBytes(root, args, input)).toString();
}

/** Like `git`, but undefined where it says no: no git, no repository, no such commit. */
export function tryGit(
  root: string,
  args: readonly string[],
  onRefusal?: (refusal: UserError) => void,
): Promise<string | undefined> {
  return git(root, args).catch((error: unknown) => {
    if (error instanceof GitInterruption || isShortage(error)) throw error;
    if (error instanceof GitRefusal) onRefusal?.(error);
    return undefined;
  });
}

export function splitNul(output: string): string[] {
  return output.split('\0').filter(Boolean);
}

/** The id of the commit that a user's ref names. */
export async function resolveCommit(root: string, ref: string): Promise<string> {
  if (ref.startsWith('-') || ref.includes('\0'))
    throw new UsageError(`"${ref}" is not a git ref; name a branch, tag or commit`);
  const commit = await tryGit(root, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`]);
  if (commit) return commit.trim();
  const isShallow = await tryGit(root, ['rev-parse', '--is-shallow-repository'], (refusal) => {
    throw refusal;
  });
  if (!isShallow)
    throw new UserError(`${root} is not in a git repository, or git is not installed; this needs git history`);
  if (!(await tryGit(root, ['rev-parse', '--verify', '--quiet', 'HEAD'])))
    throw new UserError('this repository has no commits yet; commit first');
  const fix = isShallow.startsWith('true')
    ? 'this clone is shallow, so try git fetch --unshallow'
    : 'name a branch, tag or commit';
  throw new UserError(`git does not know "${ref}"; ${fix}`);
}
