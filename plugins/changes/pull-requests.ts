/** Open pull requests, from GitHub's `gh` command. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { findProgram, messageOf } from 'spangraph/plugin';
import { tryGit } from 'spangraph/tool';
import { z } from 'zod';

const LIMIT = 30;
const TIMEOUT_MS = 20_000;

const pullRequest = z.object({
  number: z.number(),
  title: z.string(),
  changedFiles: z.number().optional(),
  headRefOid: z.string().optional(),
  files: z.array(z.object({ path: z.string() })).nullish(),
});

export type PullRequest = z.infer<typeof pullRequest> & {
  /** gh gives only the first 100 files. */
  readonly isCut: boolean;
};

/** `note` says why there are none, or not all. Paths are made relative to `root`. */
export async function openPullRequests(
  root: string,
  signal?: AbortSignal,
): Promise<{ requests: PullRequest[]; note: string }> {
  const args = [
    'pr',
    'list',
    '--state',
    'open',
    '--limit',
    String(LIMIT),
    '--json',
    Object.keys(pullRequest.shape).join(','),
  ];
  const env = { ...process.env, GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1', NO_COLOR: '1' };
  const gh = findProgram('gh');
  if (!gh) return { requests: [], note: 'pull requests are left out, as gh is not installed' };
  let stdout: string;
  try {
    ({ stdout } = await promisify(execFile)(gh, args, {
      cwd: root,
      env,
      signal,
      timeout: TIMEOUT_MS,
      maxBuffer: 1 << 26,
    }));
  } catch (error) {
    const [said] = String((error as { stderr?: string }).stderr || messageOf(error))
      .trim()
      .split('\n');
    return { requests: [], note: `pull requests are left out, as gh failed: ${said?.slice(0, 200)}` };
  }
  const prefix = (await tryGit(root, ['rev-parse', '--show-prefix']))?.trim() ?? '';
  try {
    const requests = z
      .array(pullRequest)
      .parse(JSON.parse(stdout))
      .map((request) => ({
        ...request,
        isCut: (request.changedFiles ?? 0) > (request.files?.length ?? 0),
        files: request.files
          ?.filter(({ path }) => path.startsWith(prefix))
          .map(({ path }) => ({ path: path.slice(prefix.length) })),
      }));
    return { requests, note: requests.length === LIMIT ? `only the newest ${LIMIT} pull requests were read` : '' };
  } catch {
    return { requests: [], note: 'pull requests are left out, as gh gave no list of them; update gh' };
  }
}
