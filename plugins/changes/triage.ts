/** Ranks branches and pull requests by how much of the code their changes reach. */

import { cleanLabel, compareText, counted, groupBy, UsageError } from 'spangraph/plugin';
import {
  type Answer,
  communitiesOf,
  type Graph,
  type GraphSymbol,
  git,
  impactService,
  isInTests,
  line,
  type Project,
  resolveCommit,
  section,
  type ToolContext,
  tryGit,
} from 'spangraph/tool';
import { breaksIn, editedSymbols, someOf } from './assessment.js';
import { openPullRequests, type PullRequest } from './pull-requests.js';
import { compareCommits, mergeBase } from './revisions.js';

const MAX_BRANCHES = 20;
const DEPTH = 3;
const USUAL_BASES = ['main', 'master', 'trunk', 'develop'];

interface Candidate {
  readonly name: string;
  readonly title?: string;
  /** Absent for a pull request that was not fetched. */
  readonly commit?: string;
  readonly paths?: readonly string[];
}

interface Measured extends Candidate {
  readonly paths: readonly string[];
  /** Ids of the changed symbols. Absent where only the files are known. */
  readonly symbols?: readonly string[];
  /** The source symbols that are changed, or within `DEPTH` hops of one that is. */
  readonly radius: number;
  readonly broken?: number;
}

const knownCommit = (root: string, ref: string) => resolveCommit(root, ref).catch(() => undefined);

async function defaultBase(root: string): Promise<string> {
  const remote = (await tryGit(root, ['symbolic-ref', '--quiet', '--short', 'refs/remotes/origin/HEAD']))?.trim();
  for (const name of [...USUAL_BASES, ...(remote ? [remote] : [])]) if (await knownCommit(root, name)) return name;
  return 'HEAD';
}

/** Newest first. */
async function unmergedBranches(root: string, base: string): Promise<Candidate[]> {
  const format = '--format=%(objectname) %(refname:short)';
  const rows = await git(root, ['for-each-ref', '--sort=-committerdate', `--no-merged=${base}`, format, 'refs/heads']);
  return [...rows.matchAll(/^(\w+) (.+)$/gm)].map(([, commit, name = '']) => ({ name, commit }));
}

async function candidateOf(root: string, { number, title, headRefOid = '', files }: PullRequest): Promise<Candidate> {
  const commit = /^[\da-f]{40,64}$/.test(headRefOid) ? await knownCommit(root, headRefOid) : undefined;
  return { name: `#${number}`, title: cleanLabel(title), commit, paths: files?.map(({ path }) => path) ?? [] };
}

async function radiusOf(project: Project, graph: Graph, changed: readonly GraphSymbol[]): Promise<number> {
  const impact = await project.services(graph).use(impactService);
  const { reached } = impact.reach(changed, { direction: 'dependents', depth: DEPTH, filters: ['code'] });
  return [...changed, ...reached].filter(({ key }) => !isInTests(graph, key)).length;
}

async function measure(
  { project, graph }: ToolContext,
  candidate: Candidate,
  base: string,
): Promise<Measured | undefined> {
  const { commit, paths } = candidate;
  const fork = commit && (await mergeBase(project.root, base, commit));
  if (!fork)
    return (
      paths && {
        ...candidate,
        paths,
        radius: await radiusOf(
          project,
          graph,
          paths.flatMap((path) => graph.symbolsIn(path)),
        ),
      }
    );
  return compareCommits(project, fork, commit, async (comparison) => ({
    ...candidate,
    paths: comparison.files.map(({ path, before }) => before?.path ?? path),
    symbols: comparison.symbols.map(({ symbol, before }) => (before ?? symbol).id),
    radius: await radiusOf(project, comparison.head, editedSymbols(comparison)),
    broken: breaksIn(comparison).filter(({ isCertain }) => isCertain).length,
  }));
}

function overlapsAmong(all: readonly Measured[]) {
  const shared = (a: readonly string[] = [], b: readonly string[] = []) => {
    const others = new Set(b);
    return a.filter((item) => others.has(item));
  };
  return all
    .flatMap((a, index) =>
      all.slice(index + 1).map((b) => ({
        branches: [a.name, b.name],
        symbols: shared(a.symbols, b.symbols),
        files: shared(a.paths, b.paths),
      })),
    )
    .filter(({ files }) => files.length > 0)
    .sort((a, b) => b.symbols.length - a.symbols.length || b.files.length - a.files.length);
}

/** Gives the names of the communities that a change touches, the most touched first. */
async function communityNamer({ project, graph }: ToolContext): Promise<(change: Measured) => string[]> {
  const communities = await communitiesOf(project, graph);
  return ({ symbols = [], paths }) => {
    const known = symbols.flatMap((id) => graph.symbolById(id) ?? []);
    const nodes = known.length > 0 ? known : paths.flatMap((path) => graph.symbolById(path) ?? []);
    const groups = [...groupBy(nodes, ({ key }) => communities.of(key))].sort((a, b) => b[1].length - a[1].length);
    return groups.flatMap(([id]) => communities.list[id ?? -1]?.name ?? []);
  };
}

async function candidatesFor({ project: { root }, host }: ToolContext, named: readonly string[], base: string) {
  if (named.length > MAX_BRANCHES)
    throw new UsageError(`branches has ${named.length} names; give at most ${MAX_BRANCHES}`);
  if (named.length > 0) {
    const resolved = [...new Set(named)].map(
      async (name): Promise<Candidate> => ({ name, commit: await resolveCommit(root, name) }),
    );
    return { candidates: await Promise.all(resolved), notes: [] };
  }
  const { requests, note } = await openPullRequests(root, host.signal);
  const pulls = await Promise.all(requests.map((request) => candidateOf(root, request)));
  const local = (await unmergedBranches(root, base)).filter(
    ({ commit }) => !pulls.some((pull) => pull.commit === commit),
  );
  const cut =
    local.length > MAX_BRANCHES ? `only the newest ${MAX_BRANCHES} of ${local.length} branches were read` : '';
  const partlyKnown = requests
    .filter(({ isCut }, index) => isCut && !pulls[index]?.commit)
    .map(
      ({ number, changedFiles }) =>
        `gh gave only some of the ${changedFiles} files of #${number}, so it may reach more; fetch it`,
    );
  return { candidates: [...pulls, ...local.slice(0, MAX_BRANCHES)], notes: [note, ...partlyKnown, cut] };
}

export async function triage(
  context: ToolContext,
  input: { branches: string[] | undefined; base: string | undefined },
): Promise<Answer> {
  const { project, host } = context;
  const baseName = input.base ?? (await defaultBase(project.root));
  const base = await resolveCommit(project.root, baseName);
  const { candidates, notes } = await candidatesFor(context, input.branches ?? [], base);
  const measured: Measured[] = [];
  for (const [index, candidate] of candidates.entries()) {
    host.signal?.throwIfAborted();
    host.progress?.(index, candidates.length, `reading ${candidate.name}`);
    const one = await measure(context, candidate, base);
    if (one) measured.push(one);
    else notes.push(`${candidate.name} shares no known commit with ${baseName}`);
  }
  measured.sort((a, b) => b.radius - a.radius || compareText(a.name, b.name));
  const communitiesIn = measured.length > 0 ? await communityNamer(context) : () => [];
  const rows = measured.map((one) => {
    const { name, title, radius, broken, paths, symbols } = one;
    return {
      name,
      title,
      blast_radius: radius,
      broken,
      files: paths.length,
      symbols: symbols?.length,
      communities: communitiesIn(one),
    };
  });
  const render = ({ name, title, blast_radius, broken, files, symbols, communities }: (typeof rows)[number]) =>
    [
      `${name}${title ? ` "${title}"` : ''}  reaches ${symbols === undefined ? 'at most ' : ''}${blast_radius}`,
      symbols === undefined
        ? `${counted(files, 'file')}, not fetched`
        : `${counted(symbols, 'symbol')} in ${counted(files, 'file')}`,
      broken && `BREAKS ${counted(broken, 'reference')}`,
      communities.length > 0 && `in ${someOf(communities)}`,
    ]
      .filter(Boolean)
      .join(' · ');
  return {
    base: baseName,
    branches: section(rows, render, {
      title: `against ${baseName}, by the symbols that each reaches`,
      empty: `no branch has commits that ${baseName} lacks`,
      weight: 3,
    }),
    overlaps: section(
      overlapsAmong(measured),
      ({ branches, symbols, files }) =>
        `${branches.join(' and ')}  both change ${someOf(symbols.length > 0 ? symbols : files)}`,
      { title: 'overlaps' },
    ),
    notes: line(notes.filter(Boolean).join('; ')),
  };
}
