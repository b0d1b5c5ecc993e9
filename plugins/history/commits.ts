/** The files that recent commits touched, under their present paths. Cached, and extended when HEAD moves on. */
import { git, type KeyValueStore, tryGit } from 'spangraph/tool';

const MAX_COMMITS = 2000;
/** A commit with more files is a reformatting, an import or a sweep, and says nothing of what belongs together. */
const MAX_FILES = 25;
const CACHE_KEY = 'commits';

interface Log {
  /** Newest first. */
  readonly commits: readonly (readonly string[])[];
  /** What each older path has become; '' if it was deleted. */
  readonly fates: ReadonlyMap<string, string>;
}

interface Cached {
  readonly head: string;
  /** Deepening a clone adds history without moving HEAD. */
  readonly isShallow: boolean;
  readonly commits: Log['commits'];
}

function parseLog(output: string): Log {
  const fates = new Map<string, string>();
  const commits: string[][] = [];
  // With -z a commit is its marker, then a status and one path for each file, or two paths for a rename.
  const fields = output.split('\0').values();
  let touched: string[] = [];
  let earlier: [string, string][] = [];
  const finishCommit = () => {
    if (touched.length <= MAX_FILES) commits.push(touched.filter(Boolean));
    for (const [path, fate] of earlier) fates.set(path, fate);
    [touched, earlier] = [[], []];
  };
  for (const field of fields) {
    const status = field.trim();
    if (status === 'commit') finishCommit();
    if (!/^[A-Z]\d*$/.test(status)) continue;
    const first = fields.next().value ?? '';
    const path = status.startsWith('R') ? (fields.next().value ?? '') : first;
    const present = status === 'D' ? '' : (fates.get(path) ?? path);
    touched.push(present);
    if (status === 'D' || path !== first) earlier.push([first, present]);
  }
  finishCommit();
  return { commits: commits.filter((paths) => paths.length > 0), fates };
}

async function readLog(root: string, range: string): Promise<Log> {
  // A commit without a parent, as at the edge of a shallow clone, seems to add every file.
  const command = ['log', '--min-parents=1', '--no-merges', '--topo-order', `--max-count=${MAX_COMMITS}`];
  const form = ['--format=tformat:commit', '--name-status', '-z', '--relative', '--no-ext-diff', '--no-textconv'];
  // Finding renames needs contents, which a partial clone lacks.
  const output =
    (await tryGit(root, [...command, ...form, '-M', '-l200', range, '--'])) ??
    (await git(root, [...command, ...form, '--no-renames', range, '--']));
  return parseLog(output);
}

export async function recentCommits(root: string, head: string, cache: KeyValueStore): Promise<Log['commits']> {
  const isShallow = (await tryGit(root, ['rev-parse', '--is-shallow-repository']))?.trim() === 'true';
  const stored = cache.get<Cached>(CACHE_KEY);
  const last = stored && !isShallow && !stored.isShallow && /^[\da-f]+$/.test(stored.head) ? stored : undefined;
  if (last?.head === head) return last.commits;
  const continues = last && (await tryGit(root, ['merge-base', '--is-ancestor', last.head, head])) !== undefined;
  const { commits: latest, fates } = await readLog(root, continues ? `${last.head}..${head}` : head);
  const older = continues
    ? last.commits.map((paths) => paths.map((path) => fates.get(path) ?? path).filter(Boolean))
    : [];
  const commits = [...latest, ...older].slice(0, MAX_COMMITS);
  cache.set(CACHE_KEY, { head, isShallow, commits } satisfies Cached);
  return commits;
}
